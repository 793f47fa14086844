//! The answers to the MOM's requests.

use std::collections::BTreeMap;

use wshla_api::*;
use wshla_fom::Module;

use super::Count;
use super::command::{Command, Fault};
use super::encoding::{Input, Value, array, count, flag, handle, handles, integer, record, text};
use super::report::Parameters;
use crate::id::{ClassId, FederateId, InteractionId, TransportationId};
use crate::model::Topic;
use crate::{Federation, MemberId};

/// Counts by the number of an object or interaction class.
fn class_counts(counts: &BTreeMap<u32, u64>) -> Value {
    array(counts.iter().map(|(class, number)| record([handle(ClassId(*class).handle()), count(*number)])))
}

impl Federation {
    pub(super) fn answer_about_federate(&mut self, member: MemberId, command: &Command) -> Result<(), Fault> {
        let (about, record) = (Some(self.members[member].federate), &self.members[member].record);
        let report = command.name.replacen("HLArequest", "HLAreport", 1);
        let counted = |count| self.mom.counters.by_class(member, count, TransportationId::RELIABLE);
        let objects = |counts| vec![("HLAobjectInstanceCounts", class_counts(&counts))];
        let parameters = match &command.name["HLArequest".len()..] {
            "ObjectInstancesThatCanBeDeleted" => objects(self.deletable(member)),
            "ObjectInstancesUpdated" => objects(counted(Count::ObjectsUpdated)),
            "ObjectInstancesReflected" => objects(counted(Count::ObjectsReflected)),
            "ObjectInstanceInformation" => self.information(member, command.handle("HLAobjectInstance")?),
            "FOMmoduleData" => module_data(&record.modules, command)?,
            subject => {
                self.answer_in_several(member, subject, &report);
                return Ok(());
            }
        };
        self.report(about, &report, |_, _| parameters.clone());
        Ok(())
    }

    fn answer_in_several(&mut self, member: MemberId, subject: &str, report: &str) {
        let (counted, parameter) = match subject {
            "Publications" => return self.report_publications(member),
            "Subscriptions" => return self.report_subscriptions(member),
            "UpdatesSent" => (Count::Updates, "HLAupdateCounts"),
            "ReflectionsReceived" => (Count::Reflections, "HLAreflectCounts"),
            "InteractionsSent" => (Count::InteractionsSent, "HLAinteractionCounts"),
            "InteractionsReceived" => (Count::InteractionsReceived, "HLAinteractionCounts"),
            "DirectedInteractionsSent" => (Count::DirectedSent, "HLAinteractionCounts"),
            "DirectedInteractionsReceived" => (Count::DirectedReceived, "HLAinteractionCounts"),
            _ => unreachable!("the standard MIM has no request for {subject}"),
        };
        let (fom, about) = (self.model.fom.clone(), Some(self.members[member].federate));
        // The reports are interactions too, so all is counted before any is sent.
        let by = |handle| class_counts(&self.mom.counters.by_class(member, counted, TransportationId::of(handle)));
        let all: Vec<_> = fom.transportations().iter().map(|kind| (kind, by(kind.handle()))).collect();
        for (kind, counts) in all {
            self.report(about, report, |_, edition| {
                let transportation =
                    if edition == Edition::Evolved { text(kind.name()) } else { handle(kind.handle()) };
                vec![("HLAtransportation", transportation), (parameter, counts.clone())]
            });
        }
    }

    fn information(&self, member: MemberId, object: ObjectInstanceHandle) -> Parameters {
        let mut parameters = vec![("HLAobjectInstance", handle(object))];
        let mut owned = Vec::new();
        if let Ok((id, known)) = self.known(member, object) {
            let routing = &self.objects[id].routing;
            owned = self.handles(id, &routing.owned_by(member));
            parameters.push(("HLAregisteredClass", handle(routing.class.handle())));
            parameters.push(("HLAknownClass", handle(known.handle())));
        }
        parameters.push(("HLAownedInstanceAttributeList", handles(owned)));
        parameters
    }

    /// Sends a report for each entry, or one that says there are none.
    fn report_classes(&mut self, federate: FederateId, report: &str, entries: Vec<(ClassId, Parameters)>) {
        let number = ("HLAnumberOfClasses", count(entries.len()));
        if entries.is_empty() {
            self.report(Some(federate), report, |_, _| vec![number.clone()]);
        }
        for (class, mut parameters) in entries {
            parameters.extend([number.clone(), ("HLAobjectClass", handle(class.handle()))]);
            self.report(Some(federate), report, |_, _| parameters.clone());
        }
    }

    fn report_directed(&mut self, federate: FederateId, report: &str, pairs: &[(ClassId, InteractionId)]) {
        let entries = pairs.chunk_by(|(a, _), (b, _)| a == b).map(|same| {
            (same[0].0, vec![("HLAinteractionClassList", handles(same.iter().map(|(_, class)| class.handle())))])
        });
        self.report_classes(federate, report, entries.collect());
    }

    fn report_publications(&mut self, id: MemberId) {
        let (member, mut classes, mut interactions) = (&self.members[id], Vec::new(), Vec::new());
        for &topic in &member.topics {
            match (topic, self.declarations[topic].publishers.get(&id)) {
                (Topic::Object(class), Some(publication)) => {
                    let attributes = handles(self.model.handles(class, &publication.attributes));
                    classes.push((class, vec![("HLAattributeList", attributes)]));
                }
                (Topic::Interaction(class), Some(_)) => interactions.push(handle(class.handle())),
                (_, None) => {}
            }
        }
        let (federate, directed) = (member.federate, Vec::from_iter(member.directed.published.iter().copied()));
        let list = ("HLAinteractionClassList", array(interactions));
        self.report(Some(federate), "HLAreportInteractionPublication", |_, _| vec![list.clone()]);
        self.report_classes(federate, "HLAreportObjectClassPublication", classes);
        self.report_directed(federate, "HLAreportDirectedInteractionPublication", &directed);
    }

    fn report_subscriptions(&mut self, id: MemberId) {
        let (member, mut classes, mut interactions) = (&self.members[id], Vec::new(), Vec::new());
        for &topic in &member.topics {
            let Some(subscription) = self.declarations[topic].subscribers.get(&id) else { continue };
            let active = subscription.anywhere.select(|options| !options.passive);
            let passive = &subscription.anywhere.all() - &active;
            for (is_active, set) in [(true, active), (false, passive)].into_iter().filter(|(_, set)| !set.is_empty()) {
                match topic {
                    Topic::Interaction(class) => interactions.push(record([handle(class.handle()), flag(is_active)])),
                    Topic::Object(class) => {
                        let rate = subscription.rate(&set, &self.model).map(|rate| self.model.rate_name(rate));
                        let rate = ("HLAmaxUpdateRate", text(rate.unwrap_or("HLAdefault")));
                        let list = ("HLAattributeList", handles(self.model.handles(class, &set)));
                        classes.push((class, vec![("HLAactive", flag(is_active)), rate, list]));
                    }
                }
            }
        }
        let (federate, directed) = (member.federate, Vec::from_iter(member.directed.subscribed.keys().copied()));
        let list = ("HLAinteractionClassList", array(interactions));
        self.report(Some(federate), "HLAreportInteractionSubscription", |_, _| vec![list.clone()]);
        self.report_classes(federate, "HLAreportObjectClassSubscription", classes);
        self.report_directed(federate, "HLAreportDirectedInteractionSubscription", &directed);
    }

    pub(super) fn answer_about_federation(&mut self, command: &Command) -> Result<(), Fault> {
        let report = command.name.replacen("HLArequest", "HLAreport", 1);
        match &command.name["HLArequest".len()..] {
            "SynchronizationPoints" => self.report(None, &report, |federation, _| {
                vec![("HLAsyncPoints", array(federation.points.keys().map(|label| text(label))))]
            }),
            "SynchronizationPointStatus" => {
                // The request of 2010 has no parameter, so it is about every point.
                let named = command.optional("HLAsyncPointName", Input::text)?;
                for label in named.map_or_else(|| self.points.keys().cloned().collect(), |label| vec![label]) {
                    self.report(None, &report, |federation, _| federation.point_status(&label));
                }
            }
            "FOMmoduleData" => {
                let parameters = module_data(self.model.fom.modules(), command)?;
                self.report(None, &report, |_, _| parameters.clone());
            }
            "MIMdata" => self.report(None, &report, |federation, edition| {
                vec![("HLAMIMdata", text(&federation.model.fom.mim_text(edition)))]
            }),
            subject => unreachable!("the standard MIM has no request for {subject}"),
        }
        Ok(())
    }

    fn point_status(&self, label: &str) -> Parameters {
        const MOVING_TO_POINT: u32 = 2;
        const WAITING_FOR_REST: u32 = 3;
        let statuses = self.members.iter().filter_map(|(id, member)| {
            let point = self.points.get(label)?;
            let is_moving = point.moving.contains(&id);
            let status = if is_moving { MOVING_TO_POINT } else { point.waiting.get(&id).map(|_| WAITING_FOR_REST)? };
            Some(record([handle(member.federate.handle()), integer(status)]))
        });
        vec![("HLAsyncPointName", text(label)), ("HLAsyncPointFederates", array(statuses))]
    }
}

fn module_data(modules: &[Module], command: &Command) -> Result<Parameters, Fault> {
    let index = command.required("HLAFOMmoduleIndicator", Input::integer)?;
    let Some(module) = modules.get(index as usize) else {
        let cause = format!("there are {} modules, counted from 0, so none has the index {index}", modules.len());
        return Err(Fault::Parameter(cause));
    };
    Ok(vec![("HLAFOMmoduleIndicator", integer(index)), ("HLAFOMmoduleData", text(module.text()))])
}
