//! Explains each wait, by following the chain of federates that hold it back.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;

use super::waits::{Kind, MissingCall, Wait};
use super::{NAMED, age, age_in_words};
use crate::{Federation, MemberId};

/// The most stalls that are explained, and about the most sentences for each.
const STALLS: usize = 20;
const SENTENCES: usize = 24;

/// Something that federates wait for.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Stall {
    pub kind: Kind,
    pub seconds: f64,
    pub waiting: Vec<String>,
    /// The federates at the ends of the chain, which must act for the wait to end.
    pub culprits: Vec<String>,
    /// The chain is a cycle.
    pub deadlock: bool,
    pub sentences: Vec<String>,
}

impl Federation {
    /// The waits that have lasted at least `least` by `now`, the oldest first.
    pub fn stalls(&self, least: Duration, now: Duration) -> Vec<Stall> {
        let waits = self.waits(now);
        let mut wait_of = BTreeMap::new();
        for (index, wait) in waits.iter().enumerate().rev() {
            // An offer keeps nobody from going on.
            if wait.kind != Kind::Ownership || !wait.holders.is_empty() {
                wait_of.extend(wait.waiting.iter().map(|member| (*member, index)));
            }
        }
        let is_old = |index: &usize| now.saturating_sub(waits[*index].since) >= least;
        let mut old: Vec<_> = (0..waits.len()).filter(is_old).collect();
        old.sort_by_key(|index| waits[*index].since);
        old.iter().take(STALLS).map(|index| self.explain(*index, &waits, &wait_of, now)).collect()
    }

    fn explain(&self, start: usize, waits: &[Wait], wait_of: &BTreeMap<MemberId, usize>, now: Duration) -> Stall {
        let first = &waits[start];
        let waited = age_in_words(first.since, now);
        let mut sentences = vec![match &first.waiting[..] {
            [] => format!("For {waited}, nobody has got through {}.", first.subject),
            [_] => format!("{} has waited {waited} for {}.", self.list(&first.waiting), first.subject),
            all => format!("{} have waited {waited} for {}.", self.list(all), first.subject),
        }];
        let (mut chain, mut met) = (vec![start], BTreeSet::new());
        let (mut ends, mut intermediaries, mut has_remark) = (Vec::new(), Vec::new(), false);
        let mut position = 0;
        while let Some(wait) = chain.get(position).map(|index| &waits[*index]) {
            position += 1;
            // Holders share a sentence if they have the same call to make and wait for the same thing.
            let mut groups = BTreeMap::<_, Vec<_>>::new();
            for &(holder, missing) in wait.holders.iter().filter(|(holder, _)| met.insert(*holder)) {
                let next = wait_of.get(&holder).copied();
                // A federate is free to go on while it waits for ownership.
                let is_end = next.is_none_or(|next| waits[next].kind == Kind::Ownership);
                if is_end {
                    ends.push(holder)
                } else {
                    intermediaries.push(holder)
                }
                chain.extend(next.filter(|next| !chain.contains(next)));
                let has_own_facts = missing == MissingCall::Advance && self.members[holder].time.request.is_none();
                groups.entry((next, missing, has_own_facts.then_some(holder))).or_default().push(holder);
            }
            for (index, ((next, missing, _), holders)) in groups.iter().enumerate() {
                if index == NAMED {
                    sentences.push(format!("So do {} more.", groups.values().skip(NAMED).flatten().count()));
                    break;
                }
                let (verb, who) = if holders.len() == 1 { ("holds", "it") } else { ("hold", "each") };
                let (names, missing) = (self.list(holders), self.missing_in_words(holders[0], *missing, now));
                let next = next.map_or(String::new(), |next| format!(", but itself waits for {}", waits[next].subject));
                sentences.push(format!("{names} {verb} back {}: {who} {missing}{next}.", wait.subject));
            }
            has_remark |= wait.remark.is_some();
            sentences.extend(wait.remark.clone().filter(|remark| !sentences.contains(remark)));
        }
        sentences.truncate(SENTENCES);
        let deadlock = ends.is_empty() && !has_remark;
        if deadlock {
            let anyone = self.any_of(&mut intermediaries);
            sentences.push(format!("This is a deadlock, unless {anyone} can go on while waiting."));
            ends = intermediaries;
        }
        Stall {
            kind: first.kind,
            seconds: age(first.since, now),
            waiting: self.names_of(first.waiting.iter().copied()),
            culprits: self.names_of(ends),
            deadlock,
            sentences,
        }
    }

    /// Reduces a cycle to the members that could break it, and names them. A member that waits for a grant cannot
    /// withdraw its request.
    fn any_of(&self, cycle: &mut Vec<MemberId>) -> String {
        if cycle.iter().any(|id| self.members[*id].time.request.is_none()) {
            cycle.retain(|id| self.members[*id].time.request.is_none());
        }
        format!("{}{}", if cycle.len() > 1 { "one of " } else { "" }, self.list(cycle))
    }

    /// Completes "it".
    fn missing_in_words(&self, holder: MemberId, missing: MissingCall, now: Duration) -> String {
        use MissingCall::*;
        let member = &self.members[holder];
        match missing {
            Advance if member.time.request.is_some() => "regulates time".into(),
            Advance => {
                let [time, lookahead] =
                    [member.time.now, self.lookahead(holder).unwrap_or_default()].map(|time| self.time.logical(time));
                let age = age_in_words(member.record.since, now);
                format!("regulates at time {time} with lookahead {lookahead}, and has not asked to advance for {age}")
            }
            Achievement => "has not called synchronizationPointAchieved".into(),
            AdvanceToSave if member.time.request.is_some() => "must first reach the time of the save".into(),
            AdvanceToSave => "is time-constrained, and so is told to save only once it asks to advance".into(),
            SaveBegun => "was told to save, and has not called federateSaveBegun".into(),
            SaveComplete => "has begun to save, and has not called federateSaveComplete".into(),
            RestoreComplete => "was told to restore, and has not called federateRestoreComplete".into(),
            Release => "is the owner, was asked to release it, and has neither divested nor refused".into(),
            Confirmation => "has offered it, and has not called confirmDivestiture".into(),
        }
    }
}
