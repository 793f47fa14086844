//! Current values: the RTI keeps the state of each object, and serves it to the members that have asked for that.
//!
//! An object's [`Cache`](crate::object::Cache) has the values that are final. Its [`History`] has the updates in
//! timestamp order that some member has still to reach, or that may yet be retracted. It also has the registrations, moves,
//! deletions and handovers of stepped members, each stamped with the member's next step.
//!
//! Such a member is left out when an object is rerouted. Instead its *view* of the object, which is whether it knows the
//! object and which attributes are in its scope, is updated on its own, at the member's position in the history. Two
//! invariants follow:
//!
//! - For each attribute in its scope, the member has the value in effect at its position, and the later updates are in
//!   its queue. Both are established when the attribute comes into scope.
//! - The queue of a stepped member has the next entry that can change its view of an object. So the view at a grant
//!   depends only on the entries up to that time, all of which exist by then, and on the member's own subscriptions.
//!
//! A change of subscription can concern any number of objects. They wait in the member's [`Backlog`], and are served as
//! fast as the member takes callbacks. It is granted no time meanwhile.

mod answers;
mod backlog;
mod fold;
mod handover;
mod history;
mod interactions;
mod placement;
mod steps;
mod values;
mod view;

use std::collections::BTreeSet;

pub(crate) use backlog::Backlog;
use history::SpareHistories;
pub(crate) use history::{Entry, EntryKind, History};
pub(crate) use placement::{Location, Placement};
use serde::{Deserialize, Serialize};
pub(crate) use view::ObjectView;

use crate::MemberId;
use crate::time::TimeQueue;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct CurrentValues {
    /// How many members have asked for current values.
    pub members: usize,
    /// Those whose backlogs are not empty.
    backlogged: BTreeSet<MemberId>,
    /// The number of each entry's object, by the entry's time.
    entries: TimeQueue,
    /// The keys in [`Time::held`](crate::time::Time::held) of the interactions that are kept.
    pub interactions: TimeQueue,
    /// The memory that the entries and those interactions take.
    kept_bytes: usize,
    #[serde(skip)]
    spare_histories: SpareHistories,
}
