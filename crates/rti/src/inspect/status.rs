//! The status of the federates, their time, the synchronization points and the saves.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;
use wshla_api::{Edition, LogicalTime};

use super::age;
use crate::mom::Count;
use crate::save::SaveProgress;
use crate::time::Advance;
use crate::{Federation, MemberId, TimeControl, TimeSchema};

pub struct Status {
    pub name: String,
    pub time_implementation: &'static str,
    pub objects: usize,
    pub federates: Vec<Federate>,
    pub points: Vec<Point>,
    pub operation: Option<Operation>,
    pub last_save: Option<String>,
    pub control: TimeControl,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Federate {
    pub name: String,
    pub federate_type: String,
    pub edition: u16,
    pub updates: u64,
    pub reflections: u64,
    pub interactions_sent: u64,
    pub interactions_received: u64,
    /// The size of the messages that wait for it to advance, or for a save to end.
    pub held_bytes: usize,
    #[schemars(with = "TimeSchema")]
    pub time: LogicalTime,
    /// Set while it regulates.
    #[schemars(with = "Option<TimeSchema>")]
    pub lookahead: Option<LogicalTime>,
    pub constrained: bool,
    /// Set while it waits for a grant, as `request` is.
    #[schemars(with = "Option<TimeSchema>")]
    pub requested: Option<LogicalTime>,
    /// The service that it has asked to advance with.
    pub request: Option<&'static str>,
    pub holds_time_back: bool,
    /// Since its last request or grant.
    pub seconds: f64,
}

#[derive(Serialize, JsonSchema)]
pub struct Point {
    pub label: String,
    pub achieved: Vec<String>,
    pub awaited: Vec<String>,
    pub seconds: f64,
}

/// A save or restore that has not ended.
#[derive(Serialize, JsonSchema)]
pub struct Operation {
    #[schemars(extend("enum" = ["save", "restore"]))]
    pub kind: &'static str,
    pub label: String,
    pub awaited: Vec<String>,
    pub seconds: f64,
}

impl Advance {
    fn service(self) -> &'static str {
        match self {
            Self::Time => "timeAdvanceRequest",
            Self::TimeAvailable => "timeAdvanceRequestAvailable",
            Self::NextMessage => "nextMessageRequest",
            Self::NextMessageAvailable => "nextMessageRequestAvailable",
            Self::Flush => "flushQueueRequest",
        }
    }
}

impl Federation {
    pub fn status(&self, now: Duration) -> Status {
        let points = self.points.iter().map(|(label, point)| Point {
            label: label.clone(),
            achieved: self.names_of(point.waiting.keys().copied()),
            awaited: self.names_of(point.moving.iter().copied()),
            seconds: age(point.since, now),
        });
        let operation = self.operation().map(|operation| Operation {
            kind: if operation.is_restore { "restore" } else { "save" },
            label: operation.label.into(),
            awaited: self
                .names_of(operation.steps.iter().filter(|(_, step)| *step != SaveProgress::Done).map(|(id, _)| *id)),
            seconds: age(operation.since, now),
        });

        Status {
            name: self.name.clone(),
            time_implementation: self.time.kind.name(),
            objects: self.count_tapped_objects(),
            federates: self.members.iter().map(|(id, _)| self.federate_status(id, now)).collect(),
            points: points.collect(),
            operation,
            last_save: self.saves.last.as_ref().map(|request| request.label.clone()),
            control: self.time_control_at(now),
        }
    }

    fn federate_status(&self, id: MemberId, now: Duration) -> Federate {
        let member = &self.members[id];
        let total = |count| self.mom.counters.total(id, count);
        Federate {
            name: member.name.to_string(),
            federate_type: member.kind.clone(),
            edition: if member.edition == Edition::Evolved { 2010 } else { 2025 },
            updates: total(Count::Updates),
            reflections: total(Count::Reflections),
            interactions_sent: total(Count::InteractionsSent) + total(Count::DirectedSent),
            interactions_received: total(Count::InteractionsReceived) + total(Count::DirectedReceived),
            held_bytes: member.queue.bytes,
            time: self.time.logical(member.time.now),
            lookahead: self.lookahead(id).map(|lookahead| self.time.logical(lookahead)),
            constrained: member.time.is_constrained(),
            requested: member.time.request.map(|request| self.time.logical(request.time)),
            request: member.time.request.map(|request| request.kind.service()),
            holds_time_back: self.holds_time_back(id),
            seconds: age(member.record.since, now),
        }
    }
}
