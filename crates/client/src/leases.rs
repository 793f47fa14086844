//! The client's side of [leased handles](wshla_api::lease).

use std::ops::Range;

use wshla_api::Reply;
use wshla_api::lease::{Leased, rest_of_block};

#[derive(Default)]
pub struct Leases([Lease; 2]);

#[derive(Default)]
struct Lease {
    numbers: Range<u32>,
    /// The last call that has left the choice to the RTI. Earlier ones that are unanswered take numbers from the same
    /// lease, so only this one's result tells what is left.
    open_call: Option<u64>,
}

impl Leases {
    pub fn take(&mut self, kind: Leased) -> Option<u32> {
        self.0[kind as usize].numbers.next()
    }

    /// Notes a call for which the RTI chooses the handle.
    pub fn leave_to_rti(&mut self, kind: Leased, call: u64) {
        self.0[kind as usize] = Lease { numbers: 0..0, open_call: Some(call) };
    }

    pub fn on_response(&mut self, call: u64, reply: &Reply) {
        let (kind, number) = match reply {
            Reply::Object(object) => (Leased::Objects, object.number()),
            Reply::Region(region) => (Leased::Regions, region.number()),
            _ => return,
        };
        let lease = &mut self.0[kind as usize];
        if lease.open_call == Some(call) {
            lease.numbers = number.map(rest_of_block).unwrap_or_default();
        }
    }
}
