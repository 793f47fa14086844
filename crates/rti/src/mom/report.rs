//! Sending the MOM's reports, and the unrequested ones: of services, exceptions and lost federates.

use std::sync::Arc;

use wshla_api::catalogue::Signature;
use wshla_api::*;

use super::PREDEFINED;
use super::argument::{Arguments, NULL};
use super::encoding::{Value, array, flag, handle, integer, record, text};
use crate::id::{FederateId, InteractionId};
use crate::model::Topic;
use crate::object::{Body, Message};
use crate::switches::Switch;
use crate::{Event, Federation, MemberId, refuse};

/// Parameters by name.
pub(super) type Parameters = Vec<(&'static str, Value)>;

const SERVICE_REPORT: &str = "HLAreportServiceInvocation";
/// The most of a service's arguments that is written down.
const WRITTEN_BYTES: usize = 1024;

/// A service's name in reports, such as `TimeAdvanceGrant`.
fn title(signature: &Signature) -> String {
    let (first, rest) = signature.name.split_at(1);
    first.to_ascii_uppercase() + rest
}

pub(super) fn exception_text(exception: &Exception, edition: Edition) -> Value {
    text(&format!("{}: {}", exception.kind().name_in(edition), exception.message()))
}

impl Federation {
    fn report_class(&self, of_federate: bool, name: &str) -> InteractionId {
        let subject = if of_federate { "HLAfederate" } else { "HLAfederation" };
        let class = self.model.fom.interaction_class_named(&format!("HLAmanager.{subject}.HLAreport.{name}"));
        InteractionId::of(class.expect(PREDEFINED).handle())
    }

    /// Sends a report about a federate, or about the federation.
    pub(super) fn report(
        &mut self,
        about: Option<FederateId>,
        name: &str,
        build: impl Fn(&Self, Edition) -> Parameters,
    ) {
        self.report_in_group(about, None, name, build);
    }

    fn report_in_group(
        &mut self,
        about: Option<FederateId>,
        group: Option<ServiceGroup>,
        name: &str,
        build: impl Fn(&Self, Edition) -> Parameters,
    ) {
        let class = self.report_class(about.is_some(), name);
        let regions = about.map(|federate| Arc::from([self.point_of(federate, group)]));
        for edition in [Edition::Evolved, Edition::Hla4] {
            self.add_interaction_recipients(MemberId::RTI, class, regions.as_deref(), |members, receiver| {
                let receiver = &members[receiver];
                receiver.edition == edition && !(name == SERVICE_REPORT && receiver.has(Switch::ServiceReporting))
            });
            if self.recipients.is_empty() {
                continue;
            }
            let subject = about.map(|federate| ("HLAfederate", handle(federate.handle())));
            let values = subject
                .into_iter()
                .chain(build(self, edition))
                .map(|(name, value)| (self.model.interaction(class).parameter_named(name).expect(PREDEFINED), value));
            let body = Body::Interaction { sent: class, class, target: None, values: values.collect() };
            self.send(&mut Message { regions: regions.clone(), ..Message::plain(body) });
        }
    }

    pub(crate) fn report_lost(&mut self, id: MemberId, reason: &str) {
        self.report(Some(self.members[id].federate), "HLAreportFederateLost", |federation, _| {
            let member = &federation.members[id];
            vec![
                ("HLAfederateName", text(&member.name)),
                ("HLAtimeStamp", federation.time_value(Some(member.time.now))),
                ("HLAfaultDescription", text(reason)),
            ]
        });
    }

    /// Runs a call of a member, and reports it or its exception if the member's switches say so.
    pub(crate) fn invoke_and_report(
        &mut self,
        id: MemberId,
        call: Call,
        perform: impl FnOnce(&mut Self, Call) -> Result<Reply>,
    ) -> Result<Reply> {
        let (member, signature) = (&self.members[id], call.service().signature());
        let (federate, serial, reports_exceptions) =
            (member.federate, member.record.serial, member.has(Switch::ExceptionReporting));
        let supplied = member.has(Switch::ServiceReporting).then(|| call.clone());
        self.members[id].record.serial = serial.wrapping_add(supplied.is_some().into());
        let outcome = perform(self, call);
        if let Some(call) = supplied {
            self.report_service(federate, serial, signature, || Arguments::of(|to| call.write(to)), &outcome);
        }
        if let Some(exception) = outcome.as_ref().err().filter(|_| reports_exceptions) {
            self.report(Some(federate), "HLAreportException", |_, edition| {
                vec![("HLAservice", text(&title(signature))), ("HLAexception", exception_text(exception, edition))]
            });
        }
        outcome
    }

    /// Notes a callback, to be reported after it has gone out.
    pub(crate) fn note_callback(&mut self, receiver: MemberId, callback: &Callback) {
        let Some(member) = self.members.get(receiver).filter(|member| member.has(Switch::ServiceReporting)) else {
            return;
        };
        self.mom.unreported.push_back((member.federate, callback.clone()));
        self.must_propagate = true;
    }

    /// Sends the service reports of callbacks. The loop ends, because a member with service reporting on receives no
    /// service reports, not even as a superclass.
    pub(crate) fn report_callbacks(&mut self) {
        while let Some((federate, callback)) = self.mom.unreported.pop_front() {
            let Some(member) = self.members.with_handle(federate) else { continue };
            let serial = self.members[member].record.serial;
            self.members[member].record.serial = serial.wrapping_add(1);
            let arguments = || Arguments::of(|to| callback.write(to));
            self.report_service(federate, serial, callback.kind().signature(), arguments, &Ok(Reply::Done(())));
        }
    }

    fn report_service(
        &mut self,
        federate: FederateId,
        serial: u32,
        signature: &Signature,
        supplied: impl Fn() -> Arguments,
        outcome: &Result<Reply>,
    ) {
        let member = self.members.with_handle(federate).map(|member| &self.members[member]);
        if let Some(member) = member.filter(|member| member.has(Switch::SendServiceReportsToFile)) {
            let list = |arguments: Arguments| {
                let text = Vec::from_iter(arguments.0.into_iter().map(|(_, value)| value)).join(", ");
                text[..text.floor_char_boundary(WRITTEN_BYTES)].to_owned()
            };
            let outcome =
                outcome.as_ref().map_or_else(ToString::to_string, |reply| list(Arguments::of(|to| reply.write(to))));
            let (federate, arguments) = (member.name.to_string(), list(supplied()));
            self.events.push_back(Event::Report { federate, service: signature.name, arguments, outcome });
        }
        self.report_in_group(Some(federate), Some(signature.group), SERVICE_REPORT, |_, edition| {
            let encode = |((kind, value), name): ((u32, String), &&str)| match edition {
                Edition::Evolved => text(&value),
                Edition::Hla4 => record([integer(kind), text(name), text(&value)]),
            };
            let returned = Arguments::of(|to| outcome.as_ref().unwrap_or(&Reply::Done(())).write(to)).0.into_iter();
            let exception = outcome.as_ref().err().map_or_else(|| text(""), |error| exception_text(error, edition));
            let mut parameters = vec![
                ("HLAservice", text(&title(signature))),
                ("HLAsuccessIndicator", flag(outcome.is_ok())),
                ("HLAsuppliedArguments", array(supplied().0.into_iter().zip(signature.arguments).map(encode))),
                ("HLAexception", exception),
                ("HLAserialNumber", integer(serial & i32::MAX as u32)),
            ];
            if edition == Edition::Evolved {
                let returned = returned.filter(|(kind, _)| *kind != NULL).zip(&["result"]).map(encode);
                parameters.push(("HLAreturnedArguments", array(returned)));
            } else {
                parameters.push(("HLAserviceType", (signature.group.number() as u16).to_be_bytes().into()));
                parameters.push(("HLAreturnedArgument", record(returned.zip(&["result"]).map(encode))));
            }
            parameters
        });
    }

    pub(crate) fn check_may_subscribe(&self, member: MemberId, class: InteractionId) -> Result<()> {
        if self.members[member].has(Switch::ServiceReporting) && class == self.report_class(true, SERVICE_REPORT) {
            refuse!(
                FederateServiceInvocationsAreBeingReportedViaMom,
                "this federate's services are being reported, so it cannot get {SERVICE_REPORT}; turn reporting off"
            );
        }
        Ok(())
    }

    pub(crate) fn check_may_be_reported(&self, member: MemberId) -> Result<()> {
        let reports = Topic::Interaction(self.report_class(true, SERVICE_REPORT));
        if self.declarations[reports].subscribers.contains_key(&member) {
            refuse!(
                ReportServiceInvocationsAreSubscribed,
                "the federate subscribes to {SERVICE_REPORT}, so it cannot be reported on; unsubscribe first"
            );
        }
        Ok(())
    }
}
