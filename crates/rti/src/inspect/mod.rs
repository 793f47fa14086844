//! Read-only views of a federation for its operator. They cost nothing until they are called.
//!
//! A function that reports ages takes `now`, the present reading of the clock that [`Federation::set_clock`] is given.

mod declarations;
mod objects;
mod reception;
mod status;
mod tapping;
mod waits;
mod why;

use std::time::Duration;

pub use declarations::{Declaration, Declarations};
pub use objects::{Attribute, Listing, Object, Search};
pub use reception::Source;
pub use status::{Federate, Operation, Point, Status};
pub use tapping::{Cause, Window};
pub use waits::Kind;
pub use why::Stall;

use crate::{Federation, MemberId};

/// How many federates a sentence names.
const NAMED: usize = 8;

impl Federation {
    fn name_of(&self, member: MemberId) -> &str {
        self.members.get(member).map_or("RTI", |member| &member.name)
    }

    fn names_of(&self, members: impl IntoIterator<Item = MemberId>) -> Vec<String> {
        members.into_iter().map(|member| self.name_of(member).into()).collect()
    }

    /// Such as `"a", "b" and 3 others`.
    fn list(&self, members: &[MemberId]) -> String {
        let mut names: Vec<_> = members.iter().take(NAMED).map(|id| format!("{:?}", self.name_of(*id))).collect();
        names.extend((members.len() > NAMED).then(|| format!("{} more", members.len() - NAMED)));
        match names.split_last() {
            Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
            _ => names.concat(),
        }
    }
}

/// In seconds.
fn age(since: Duration, now: Duration) -> f64 {
    now.saturating_sub(since).as_secs_f64()
}

/// Such as `4.2 s` or `3 min 10 s`.
fn age_in_words(since: Duration, now: Duration) -> String {
    match age(since, now) as u64 {
        ..60 => format!("{:.1} s", age(since, now)),
        seconds @ ..3600 => format!("{} min {} s", seconds / 60, seconds % 60),
        seconds => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    }
}
