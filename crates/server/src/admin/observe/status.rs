//! How a federation stands, and why it waits.

use std::net::SocketAddr;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wshla_engine::{Engine, Origin, Session};
use wshla_rti::TimeControl;
use wshla_rti::inspect::{self, Declarations, Operation, Point, Source, Stall};

use crate::auth::Role;
use crate::backend::Execution;
use crate::http::api::Json;
use crate::http::{Context, Failure, Fault, InPath, InQuery, not_found};
use crate::runtime::wall_clock;

/// The most federates whose links or backlogs are remarked on, for each stall and apart from the stalls.
const REMARKS: usize = 8;

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    name: String,
    /// The server's time of day, in seconds since 1970.
    at: f64,
    time_implementation: &'static str,
    objects: usize,
    watchers: usize,
    federates: Vec<Federate>,
    points: Vec<Point>,
    operation: Option<Operation>,
    last_save: Option<String>,
    control: TimeControl,
    /// Null unless its journal has failed. Then it is why the federation would not survive a crash.
    unprotected: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Federate {
    #[serde(flatten)]
    status: inspect::Federate,
    binding: &'static str,
    tls: bool,
    /// Null unless an admin asks.
    address: Option<SocketAddr>,
    /// The size of the callbacks that it has not taken.
    backlog_bytes: usize,
    /// Null unless its link has closed, and it has not resumed.
    closed_link: Option<LinkStatus>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct LinkStatus {
    /// Since it closed.
    seconds: f64,
    /// The seconds after which the federate is resigned, unless it resumes.
    resigned_in: f64,
}

impl LinkStatus {
    fn of(session: &Session, now: Duration) -> Option<Self> {
        let link = session.closed_link()?;
        Some(Self {
            seconds: now.saturating_sub(link.since).as_secs_f64(),
            resigned_in: link.time_left(now).as_secs_f64(),
        })
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// Leaves out the waits that are shorter.
    seconds: Option<f64>,
    /// The federate that does not receive an attribute.
    federate: Option<String>,
    /// The attribute that it does not receive.
    attribute: Option<String>,
    /// The name of the object that has the attribute.
    object: Option<String>,
    /// A class, to ask about all its objects.
    class: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Explanation {
    /// What federates wait for, the oldest wait first.
    Stalls {
        stalls: Vec<Stall>,
        /// On the federates whose links are closed, and that are the culprits of no stall.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        remarks: Vec<String>,
    },
    /// Why the federate does not receive the attribute.
    Reception { sentences: Vec<String> },
}

pub async fn status(context: Context, name: InPath<String>) -> Result<Json<Status>, Failure> {
    let execution = context.enter_federation(&name?.0, Role::Observer, "look").await?;
    let is_admin = context.principal()?.permissions.role == Role::Admin;
    let looked = execution.read(|engine| {
        let mut status = engine.federation()?.status(execution.now());
        let with_session = |status: inspect::Federate| {
            let session = engine.session_of(&status.name)?;
            let (Origin { binding, is_secure: tls, address }, backlog_bytes) =
                (session.origin()?, session.backlog_bytes());
            let (address, closed_link) = (is_admin.then_some(address), LinkStatus::of(session, execution.now()));
            Some(Federate { status, binding, tls, address, backlog_bytes, closed_link })
        };
        let federates = status.federates.drain(..).filter_map(with_session).collect();
        Ok((status, federates, engine.stats().taps as usize))
    });
    let (status, federates, watchers) = looked.map_err(not_found)?;
    Ok(Json::new(Status {
        name: status.name,
        at: wall_clock() as f64 / 1e9,
        time_implementation: status.time_implementation,
        objects: status.objects,
        watchers,
        federates,
        points: status.points,
        operation: status.operation,
        last_save: status.last_save,
        unprotected: execution.read_journal(|journal| journal.failure().map(String::from)).flatten(),
        control: status.control,
    }))
}

pub async fn declarations(context: Context, name: InPath<String>) -> Result<Json<Vec<Declarations>>, Failure> {
    let execution = context.enter_federation(&name?.0, Role::Observer, "look").await?;
    Ok(Json::new(execution.read_federation(|federation| Ok(federation.all_declarations())).map_err(not_found)?))
}

pub async fn why(
    context: Context,
    name: InPath<String>,
    question: InQuery<Question>,
) -> Result<Json<Explanation>, Failure> {
    let execution = context.enter_federation(&name?.0, Role::Observer, "look").await?;
    let Question { seconds, federate, attribute, object, class } = question?.0;
    match (federate, attribute, object, class) {
        (None, None, None, None) => stalls(&execution, seconds.unwrap_or(0.0)),
        (Some(federate), Some(attribute), Some(object), None) => {
            reception(&execution, &federate, Source::Object(&object), &attribute)
        }
        (Some(federate), Some(attribute), None, Some(class)) => {
            reception(&execution, &federate, Source::Class(&class), &attribute)
        }
        _ => Err(Fault::Malformed("give a federate, an attribute, and either an object or a class".into()).into()),
    }
}

fn link_remark(engine: &Engine, name: &str, now: Duration) -> Option<String> {
    let LinkStatus { seconds, resigned_in } = LinkStatus::of(engine.session_of(name)?, now)?;
    let (seconds, left) = (seconds.floor(), resigned_in.ceil());
    Some(format!("The link of {name:?} closed {seconds} s ago. It is resigned in {left} s unless it resumes."))
}

/// Why a federate may not be acting.
fn session_remark(engine: &Engine, name: &str, now: Duration) -> Option<String> {
    link_remark(engine, name, now).or_else(|| {
        let bytes = engine.session_of(name).map(Session::backlog_bytes).filter(|bytes| *bytes > 0)?;
        Some(format!("{name:?} has not acknowledged {bytes} bytes of callbacks: it may be busy, stopped or cut off."))
    })
}

fn stalls(execution: &Execution, seconds: f64) -> Result<Json<Explanation>, Failure> {
    let least = Duration::try_from_secs_f64(seconds).map_err(|cause| Fault::Malformed(format!("seconds: {cause}")))?;
    let explanation = execution.read(|engine| {
        let (federation, now) = (engine.federation()?, execution.now());
        let mut stalls = federation.stalls(least, now);
        for stall in &mut stalls {
            let remark = |name: &String| session_remark(engine, name, now);
            stall.sentences.extend(stall.culprits.iter().filter_map(remark).take(REMARKS));
        }
        let is_culprit = |name: &String| stalls.iter().any(|stall| stall.culprits.contains(name));
        let remark = |name: String| link_remark(engine, &name, now).filter(|_| !is_culprit(&name));
        let remarks = federation.members().into_iter().filter_map(|member| remark(member.name)).take(REMARKS).collect();
        Ok(Explanation::Stalls { stalls, remarks })
    });
    Ok(Json::new(explanation.map_err(not_found)?))
}

fn reception(
    execution: &Execution,
    name: &str,
    source: Source<'_>,
    attribute: &str,
) -> Result<Json<Explanation>, Failure> {
    let sentences = execution.read(|engine| {
        let mut sentences = engine.federation()?.why_not_received(name, source, attribute)?;
        sentences.extend(session_remark(engine, name, execution.now()));
        Ok(sentences)
    });
    Ok(Json::new(Explanation::Reception { sentences: sentences.map_err(not_found)? }))
}
