//! Answers look-ups of FOM names without a round trip, if the RTI has applied [`Extensions::fom_names`].
//!
//! A look-up that cannot be answered here goes to the RTI, behind a request for the RTI's table of names. So the first
//! look-up brings the table, and one of a later module's names brings the new table.

use wshla_api::*;
use wshla_fom::NameTable;

#[derive(Default)]
pub struct Lookups {
    is_offered: bool,
    table: Option<NameTable>,
    is_requesting: bool,
    /// How many of the calls in flight [outdate the table](outdates_table) if they succeed.
    outdating_calls: usize,
}

/// With service reporting on, the RTI sends no table, so that it sees each look-up.
#[inline]
fn outdates_table(service: Service) -> bool {
    use Service::*;
    matches!(service, JoinFederationExecution | ResignFederationExecution | Disconnect | SetServiceReportingSwitch)
}

impl Lookups {
    #[inline]
    pub fn answer(&self, call: &Call) -> Option<Reply> {
        self.table.as_ref().filter(|_| NameTable::is_lookup(call) && self.outdating_calls == 0)?.answer(call)
    }

    /// The request to send ahead of a call that has not been answered here.
    #[inline]
    pub fn request_before(&mut self, call: &Call) -> Option<Call> {
        let is_due = NameTable::is_lookup(call) && self.is_offered && !self.is_requesting;
        self.is_requesting |= is_due;
        is_due.then(|| NameTable::request(self.table.as_ref()))
    }

    #[inline]
    pub fn on_send(&mut self, service: Service) {
        self.outdating_calls += usize::from(outdates_table(service));
    }

    /// `is_internal` tells the session's own calls from the federate's.
    #[inline]
    pub fn on_response(&mut self, service: Service, is_internal: bool, result: &Result<Reply>) {
        if outdates_table(service) {
            self.outdating_calls -= 1;
            self.table.take_if(|_| result.is_ok());
        } else if is_internal && service == Service::GetObjectClassName {
            self.take_table(result);
        } else if let Ok(Reply::Configuration(result)) = result {
            self.is_offered = Extensions::parse(&result.message).fom_names;
        }
    }

    #[cold]
    fn take_table(&mut self, result: &Result<Reply>) {
        self.is_requesting = false;
        match result {
            Ok(Reply::Name(unchanged)) if unchanged.is_empty() => {}
            Ok(Reply::Name(table)) => {
                self.table = NameTable::decode(table);
                // A table that cannot be read would otherwise be sent again for each look-up.
                self.is_offered = self.table.is_some();
            }
            _ => self.table = None,
        }
    }

    #[inline]
    pub fn on_callback(&mut self, callback: &Callback) {
        if let Callback::FederateResigned { .. } | Callback::ConnectionLost { .. } = callback {
            self.table = None;
        }
    }
}
