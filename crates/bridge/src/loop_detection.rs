//! Finds out whether the bridge would close a loop of bridges (a *ring*, in messages to the operator), before it
//! forwards anything.
//!
//! A side sends a *probe* into its own federation, with the classes that it is to forward from there. Each other bridge
//! there relays the probe to its far side. If it arrives at the first bridge's other side, there is a second path
//! between the two federations.
//!
//! A probe travels as the tag of a synchronization point among a federation's bridges. Each bridge achieves that point
//! only when the point that it registered on its far side has completed. So when the first point completes, the search
//! is over.
//!
//! A side records its classes before it lists the other bridges. So of two bridges that start at once, at least one
//! sees the other.
//!
//! An RTI of the 2010 edition cannot list its members. There the bridge reserves an object name that only one bridge can
//! have. A federation with only one bridge is in no loop.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::{Rc, Weak};
use std::time::{Duration, Instant};

use anyhow::anyhow;
use foldhash::HashSet;
use wshla_client::*;

use super::channel::{ChannelEnd, Message};
use super::rti::Rti;
use super::side::{Failure, Settings};
use super::{NAME, log};

/// A pseudo-class for synchronization points, which every bridge forwards both ways.
const POINTS: &str = "points";
/// A pseudo-class for time, which timed bridges with no lookahead forward.
const TIME: &str = "time";
/// How long others may take to answer before the operator is told.
const WARNING_DELAY: Duration = Duration::from_secs(3);
/// How many entries [`LoopDetector::forwarded`] may have.
const MAX_FORWARDED: usize = 1 << 16;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Probe {
    id: u64,
    /// Which side of its bridge sent it.
    is_from_first: bool,
    /// The id and the description of the bridge that sent it, and of each that it has crossed.
    path: Vec<(u64, String)>,
    /// Each class with the *leg* of the path that the probe is on. A message would arrive twice if the probe reaches
    /// the other side by going against the class's direction (leg 0, back to a source), then with it (leg 1, to a
    /// destination), and then against it again (leg 2). Any leg may be empty.
    classes: BTreeMap<String, u8>,
}

#[derive(PartialEq)]
enum SearchState {
    Due,
    Listing,
    /// With the names of the other bridges.
    Listed(Vec<String>),
    /// With the label of its point.
    Registered(String),
    Answered,
}

/// A probe that this side is to send into its federation.
struct Search {
    probe: Probe,
    state: SearchState,
    /// Set for another bridge's probe. The other side answers that probe once this is dropped, which also happens when
    /// the session is lost.
    answer_guard: Option<Rc<()>>,
}

#[derive(Default)]
pub struct LoopDetector {
    searches: Vec<Search>,
    is_listing: bool,
    /// The bridge has reserved the name, so there are no others to list.
    is_alone: bool,
    /// The labels of the probes that were announced here. Each is answered once its guard has been dropped.
    unanswered: Vec<(String, Weak<()>)>,
    /// The id, class and leg of each probe that has been relayed, since a probe can come by many paths.
    forwarded: HashSet<(u64, String, u8)>,
    /// When to tell the operator of the wait.
    warn_at: Option<Instant>,
}

pub fn is_probe(label: &str) -> bool {
    label.starts_with(NAME)
}

fn loop_error(probe: &Probe, shared: &str) -> Failure {
    let others: Vec<_> = probe.path[1..].iter().map(|(_, description)| description.as_str()).collect();
    let consequence = match shared.split_once('.') {
        Some((_, class)) => format!("{class} would arrive twice, or go round without end; choose other classes"),
        None => "timed bridges with no lookahead would wait for each other for ever; give --lookahead".into(),
    };
    Failure::Permanent(anyhow!(
        "it would close a ring with {}, in which {consequence}, or stop a bridge",
        others.join(" and ")
    ))
}

pub fn second_bridge() -> Failure {
    Failure::Permanent(anyhow!("it has another bridge, and its RTI cannot list members to show that they form no ring"))
}

impl LoopDetector {
    /// Records the outgoing classes of this side, and starts a search for a loop of them.
    pub fn start(&mut self, mut classes: BTreeSet<String>, here: &Settings, channel: &ChannelEnd) {
        classes.insert(POINTS.into());
        classes.extend((here.lookahead == Some(0.0)).then(|| TIME.into()));
        channel.outward().classes.replace(classes.clone());
        let (path, classes) = (vec![(here.id, here.description.clone())], classes.into_iter().map(|one| (one, 0)));
        let probe = Probe { id: rand::random(), is_from_first: here.is_first, path, classes: classes.collect() };
        self.cancel_own();
        self.searches.push(Search { probe, state: SearchState::Due, answer_guard: None });
        self.warn_at = Some(Instant::now() + WARNING_DELAY);
    }

    /// Ends this side's own search.
    pub fn cancel_own(&mut self) {
        self.searches.retain(|search| search.answer_guard.is_some());
        self.warn_at = None;
    }

    /// Starts a search for a probe that the other side has passed on.
    pub fn relay(&mut self, probe: Probe, answer_guard: Rc<()>) {
        self.searches.push(Search { probe, state: SearchState::Due, answer_guard: Some(answer_guard) });
    }

    pub fn announced(
        &mut self,
        label: String,
        tag: &[u8],
        here: &Settings,
        channel: &ChannelEnd,
    ) -> Result<(), Failure> {
        let answer_guard = Rc::new(());
        self.unanswered.push((label, Rc::downgrade(&answer_guard)));
        let Ok(mut probe) = serde_json::from_slice::<Probe>(tag) else { return Ok(()) };
        match probe.path.iter().position(|(id, _)| *id == here.id) {
            Some(0) if probe.is_from_first != here.is_first => {
                channel.set_in_loop();
                let shared = probe.classes.keys().find(|class| *class != POINTS);
                return shared.map_or(Ok(()), |shared| Err(loop_error(&probe, shared)));
            }
            Some(_) => return Ok(()),
            None => probe.path.push((here.id, here.description.clone())),
        }
        if self.forwarded.len() > MAX_FORWARDED {
            self.forwarded.clear();
        }
        let (against, with) = (channel.inward().classes.borrow(), channel.outward().classes.borrow());
        probe.classes.retain(|class, leg| {
            let next = (*leg..3).find(|leg| if *leg == 1 { with.contains(class) } else { against.contains(class) });
            next.inspect(|next| *leg = *next).is_some_and(|leg| self.forwarded.insert((probe.id, class.clone(), leg)))
        });
        if !probe.classes.is_empty() {
            channel.send(Message::Probe(Box::new(probe), answer_guard));
        }
        Ok(())
    }

    pub fn listed(&mut self, members: Vec<MemberInfo>, here: &Settings) {
        let others = members.into_iter().filter(|one| one.federate_type == NAME && one.name != here.name);
        let others: Vec<_> = others.map(|one| one.name).collect();
        self.is_listing = false;
        self.in_state(SearchState::Listing).for_each(|state| *state = SearchState::Listed(others.clone()));
    }

    pub fn name_reserved(&mut self, here: &Settings) {
        self.is_alone = true;
        self.listed(Vec::new(), here);
    }

    /// A bridge has left since it was listed.
    pub fn refused(&mut self, label: String) {
        self.in_state(SearchState::Registered(label)).for_each(|state| *state = SearchState::Due);
    }

    pub fn synchronized(&mut self, label: String) {
        self.in_state(SearchState::Registered(label)).for_each(|state| *state = SearchState::Answered);
    }

    /// Starts every search again, since a restore has removed their synchronization points.
    pub fn restart(&mut self) {
        self.forwarded.clear();
        for search in &mut self.searches {
            (search.probe.id, search.state) = (rand::random(), SearchState::Due);
        }
    }

    fn in_state(&mut self, wanted: SearchState) -> impl Iterator<Item = &mut SearchState> {
        self.searches.iter_mut().map(|search| &mut search.state).filter(move |state| **state == wanted)
    }

    pub fn has_unanswered(&self) -> bool {
        !self.unanswered.is_empty()
    }

    pub fn is_idle(&self) -> bool {
        self.unanswered.is_empty() && self.searches.is_empty()
    }

    /// Makes the calls that are due. Returns whether this side's own search has just ended without finding a harmful
    /// loop.
    pub async fn proceed(&mut self, rti: &Rti, own: FederateHandle, here: &Settings) -> Result<bool> {
        for (label, _) in
            self.unanswered.extract_if(.., |(_, answer_guard)| answer_guard.strong_count() == 0).collect::<Vec<_>>()
        {
            match rti.call_and_wait::<()>(Call::SynchronizationPointAchieved { label, successfully: true }).await {
                Err(error) if error.kind() == ExceptionKind::SynchronizationPointLabelNotAnnounced => {}
                outcome => outcome?,
            }
        }
        for search in &mut self.searches {
            if let SearchState::Listed(others) = &search.state {
                search.state = register(rti, &search.probe, own, others).await?;
            }
        }
        if self.is_alone {
            self.in_state(SearchState::Due).for_each(|state| *state = SearchState::Answered);
        }
        if !self.is_listing && self.in_state(SearchState::Due).map(|state| *state = SearchState::Listing).count() > 0 {
            self.is_listing = true;
            let list = Call::ListFederationExecutionMembers { federation: here.join.federation.clone() };
            match rti.call_and_wait::<()>(list).await {
                Err(Error::Refused(refusal)) if refusal.kind() == ExceptionKind::RtiInternalError => {
                    rti.call_and_wait::<()>(Call::ReserveObjectInstanceName { name: NAME.into() }).await?;
                }
                listed => listed?,
            }
        }
        let answered = self.searches.extract_if(.., |search| search.state == SearchState::Answered);
        let is_over = answered.filter(|search| search.answer_guard.is_none()).count() > 0;
        if self.warn_at.take_if(|due| is_over || *due < Instant::now()).is_some() && !is_over {
            log(&format!("Waiting for the other bridges of {}, to learn whether they form a ring.", here.title));
        }
        Ok(is_over)
    }
}

async fn register(rti: &Rti, probe: &Probe, own: FederateHandle, others: &[String]) -> Result<SearchState> {
    if others.is_empty() {
        return Ok(SearchState::Answered);
    }
    let mut federates = vec![own];
    for name in others {
        match rti.call_and_wait::<FederateHandle>(Call::GetFederateHandle { name: name.clone() }).await {
            Err(error) if error.kind() == ExceptionKind::NameNotFound => {}
            found => federates.push(found?),
        }
    }
    let label = format!("{NAME} probe {:016x}", rand::random::<u64>());
    let (tag, federates) = (Tag::from(&serde_json::to_vec(probe).expect("its keys are text")[..]), Some(federates));
    rti.call(Call::RegisterFederationSynchronizationPoint { label: label.clone(), tag, federates }).await?;
    Ok(SearchState::Registered(label))
}
