//! Finds out whether the bridge would close a ring, before anything crosses it.
//!
//! A side sends a *probe* into its own federation, with the classes that it wants to take out. Each other bridge there
//! carries it on to its far side. If it arrives at the first bridge's other side, there is a second way.
//!
//! A probe travels as the tag of a synchronization point among a federation's bridges. Each achieves that only when the
//! point that it registered on its far side has completed. So when the first point completes, the search is over.
//!
//! A side states its classes before it looks for other bridges. Of two that start at once, at least one sees the other.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::{Rc, Weak};
use std::time::{Duration, Instant};

use anyhow::anyhow;
use foldhash::HashSet;
use wshla_client::*;

use super::channel::{End, Message};
use super::rti::Rti;
use super::side::{Fault, Settings};
use super::{NAME, say};

/// In place of a class: every bridge carries these, both ways.
const POINTS: &str = "points";
/// In place of a class: what timed bridges with no lookahead carry.
const TIME: &str = "time";
/// How long others may take to answer before the operator is told.
const PATIENCE: Duration = Duration::from_secs(3);
/// How many entries [`Rings::passed`] may have.
const REMEMBERED: usize = 1 << 16;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Probe {
    id: u64,
    /// The side that sent it.
    is_from_first: bool,
    /// The id and the description of the bridge that sent it, and of each that it has crossed.
    path: Vec<(u64, String)>,
    /// Each class with its *leg*. A message would come twice if the probe gets there by going against its flow (leg 0,
    /// to its source), then with it (1, to where it ends), and against it again (2). Any leg may be empty.
    classes: BTreeMap<String, u8>,
}

#[derive(PartialEq)]
enum Stage {
    Due,
    Listing,
    /// With the names of the other bridges.
    Listed(Vec<String>),
    /// With the label of its point.
    Registered(String),
    Answered,
}

/// A probe that this side is to spread in its federation.
struct Search {
    probe: Probe,
    stage: Stage,
    /// For another bridge's probe. The other side answers for it once this is dropped, as it also is with a lost session.
    receipt: Option<Rc<()>>,
}

#[derive(Default)]
pub struct Rings {
    searches: Vec<Search>,
    is_listing: bool,
    /// The labels of the probes that were announced here, with their receipts.
    owed: Vec<(String, Weak<()>)>,
    /// The id, class and leg of what has been carried on, since a probe can come by many ways.
    passed: HashSet<(u64, String, u8)>,
    /// When to tell the operator of the wait.
    complaint: Option<Instant>,
}

pub fn is_probe(label: &str) -> bool {
    label.starts_with(NAME)
}

fn refusal(probe: &Probe, shared: &str) -> Fault {
    let others: Vec<_> = probe.path[1..].iter().map(|(_, description)| description.as_str()).collect();
    let harm = match shared.split_once('.') {
        Some((_, class)) => format!("{class} would arrive twice, or go round without end; choose other classes"),
        None => "timed bridges with no lookahead would wait for each other for ever; give --lookahead".into(),
    };
    Fault::Lasting(anyhow!("it would close a ring with {}, in which {harm}, or stop a bridge", others.join(" and ")))
}

impl Rings {
    /// States the classes that go out from this side, and starts a search for them.
    pub fn start(&mut self, mut classes: BTreeSet<String>, here: &Settings, end: &End) {
        classes.insert(POINTS.into());
        classes.extend((here.lookahead == Some(0.0)).then(|| TIME.into()));
        end.outward().classes.replace(classes.clone());
        let (path, classes) = (vec![(here.id, here.description.clone())], classes.into_iter().map(|one| (one, 0)));
        let probe = Probe { id: rand::random(), is_from_first: here.is_first, path, classes: classes.collect() };
        self.give_up();
        self.searches.push(Search { probe, stage: Stage::Due, receipt: None });
        self.complaint = Some(Instant::now() + PATIENCE);
    }

    /// Ends this side's own search.
    pub fn give_up(&mut self) {
        self.searches.retain(|search| search.receipt.is_some());
        self.complaint = None;
    }

    /// Spreads a probe that the other side has carried over.
    pub fn spread(&mut self, probe: Probe, receipt: Rc<()>) {
        self.searches.push(Search { probe, stage: Stage::Due, receipt: Some(receipt) });
    }

    pub fn announced(&mut self, label: String, tag: &[u8], here: &Settings, end: &End) -> Result<(), Fault> {
        let receipt = Rc::new(());
        self.owed.push((label, Rc::downgrade(&receipt)));
        let Ok(mut probe) = serde_json::from_slice::<Probe>(tag) else { return Ok(()) };
        match probe.path.iter().position(|(id, _)| *id == here.id) {
            Some(0) if probe.is_from_first != here.is_first => {
                end.note_ring();
                let shared = probe.classes.keys().find(|class| *class != POINTS);
                return shared.map_or(Ok(()), |shared| Err(refusal(&probe, shared)));
            }
            Some(_) => return Ok(()),
            None => probe.path.push((here.id, here.description.clone())),
        }
        if self.passed.len() > REMEMBERED {
            self.passed.clear();
        }
        let (against, with) = (end.inward().classes.borrow(), end.outward().classes.borrow());
        probe.classes.retain(|class, leg| {
            let next = (*leg..3).find(|leg| if *leg == 1 { with.contains(class) } else { against.contains(class) });
            next.inspect(|next| *leg = *next).is_some_and(|leg| self.passed.insert((probe.id, class.clone(), leg)))
        });
        if !probe.classes.is_empty() {
            end.send(Message::Probe(Box::new(probe), receipt));
        }
        Ok(())
    }

    pub fn listed(&mut self, members: Vec<MemberInfo>, here: &Settings) {
        let others = members.into_iter().filter(|one| one.federate_type == NAME && one.name != here.name);
        let others: Vec<_> = others.map(|one| one.name).collect();
        self.is_listing = false;
        self.at(Stage::Listing).for_each(|stage| *stage = Stage::Listed(others.clone()));
    }

    /// A bridge has left since it was listed.
    pub fn refused(&mut self, label: String) {
        self.at(Stage::Registered(label)).for_each(|stage| *stage = Stage::Due);
    }

    pub fn synchronized(&mut self, label: String) {
        self.at(Stage::Registered(label)).for_each(|stage| *stage = Stage::Answered);
    }

    /// A restore has taken the points away.
    pub fn restart(&mut self) {
        self.passed.clear();
        for search in &mut self.searches {
            (search.probe.id, search.stage) = (rand::random(), Stage::Due);
        }
    }

    fn at(&mut self, wanted: Stage) -> impl Iterator<Item = &mut Stage> {
        self.searches.iter_mut().map(|search| &mut search.stage).filter(move |stage| **stage == wanted)
    }

    pub fn owes_answers(&self) -> bool {
        !self.owed.is_empty()
    }

    pub fn is_idle(&self) -> bool {
        self.owed.is_empty() && self.searches.is_empty()
    }

    /// Makes the calls that are due. Tells whether this side's own search has just ended, with no ring to refuse.
    pub async fn go_on(&mut self, rti: &Rti, own: FederateHandle, here: &Settings) -> Result<bool> {
        for (label, _) in self.owed.extract_if(.., |(_, receipt)| receipt.strong_count() == 0).collect::<Vec<_>>() {
            match rti.ask::<()>(Call::SynchronizationPointAchieved { label, successfully: true }).await {
                Err(error) if error.kind() == ExceptionKind::SynchronizationPointLabelNotAnnounced => {}
                outcome => outcome?,
            }
        }
        for search in &mut self.searches {
            if let Stage::Listed(others) = &search.stage {
                search.stage = register(rti, &search.probe, own, others).await?;
            }
        }
        if !self.is_listing && self.at(Stage::Due).map(|stage| *stage = Stage::Listing).count() > 0 {
            self.is_listing = true;
            rti.tell(Call::ListFederationExecutionMembers { federation: here.join.federation.clone() }).await?;
        }
        let answered = self.searches.extract_if(.., |search| search.stage == Stage::Answered);
        let is_over = answered.filter(|search| search.receipt.is_none()).count() > 0;
        if self.complaint.take_if(|due| is_over || *due < Instant::now()).is_some() && !is_over {
            say(&format!("Waiting for the other bridges of {}, to learn whether they form a ring.", here.title));
        }
        Ok(is_over)
    }
}

async fn register(rti: &Rti, probe: &Probe, own: FederateHandle, others: &[String]) -> Result<Stage> {
    if others.is_empty() {
        return Ok(Stage::Answered);
    }
    let mut federates = vec![own];
    for name in others {
        match rti.ask::<FederateHandle>(Call::GetFederateHandle { name: name.clone() }).await {
            Err(error) if error.kind() == ExceptionKind::NameNotFound => {}
            found => federates.push(found?),
        }
    }
    let label = format!("{NAME} probe {:016x}", rand::random::<u64>());
    let (tag, federates) = (Tag::from(&serde_json::to_vec(probe).expect("its keys are text")[..]), Some(federates));
    rti.tell(Call::RegisterFederationSynchronizationPoint { label: label.clone(), tag, federates }).await?;
    Ok(Stage::Registered(label))
}
