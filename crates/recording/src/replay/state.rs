//! How far a replay has come, and its next step. A copy of this is what it saves.
//!
//! Under time management the replay is one federate with no lookahead, in place of all that were recorded. Their
//! timestamps do not rise through the file, so a message in timestamp order waits here until no later event can come
//! before it. Those with equal timestamps then go out in the order in which the RTI delivered them, and the replay
//! advances to the next timestamp and no further.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use anyhow::{Context, Result};
use foldhash::HashMap;
use wshla_client::{Ambassador, LogicalTime, ObjectInstanceHandle, Pending};
use wshla_tool::registration::reservable;
use wshla_traffic::{Event, Kind};

use super::places::Placement;
use super::stage::{Actor, Stage};
use super::survey::{Survey, is_command};

/// How many registrations may be under way.
const REGISTRATIONS: usize = 4096;

/// A message that waits for its time. The fields are in the order that decides which goes first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Cue {
    /// Times are never negative, so their encodings are in their order.
    time: [u8; 8],
    depth: u32,
    sender: String,
    position: u64,
    role: Option<usize>,
    event: Vec<u8>,
}

/// One object of the recording, from its discovery to its removal.
#[derive(Clone, Default)]
struct Role {
    /// `None` before its registration is answered, and after its deletion.
    actor: Option<Actor>,
    /// The latest timestamp of its messages in timestamp order.
    last: Option<LogicalTime>,
    /// Its removal has been read.
    is_over: bool,
    /// It was discovered again when its removal was retracted.
    is_back: bool,
}

#[derive(Clone)]
pub struct Performance {
    /// How many events have been read.
    pub position: u64,
    /// The replay's logical time, if it regulates.
    pub now: Option<LogicalTime>,
    pub is_advancing: bool,
    stage: Stage,
    cues: BinaryHeap<Reverse<Cue>>,
    roles: Vec<Role>,
    /// The latest role with each name.
    names: HashMap<String, usize>,
    restores: u32,
}

/// Registrations that have not been answered, and the first values that wait for them.
#[derive(Default)]
pub struct Entrances {
    registrations: Vec<(usize, Pending<ObjectInstanceHandle>, Placement)>,
    states: Vec<(usize, Vec<u8>)>,
}

impl Performance {
    pub fn new(stage: Stage) -> Self {
        let (cues, roles, names) = Default::default();
        Self { position: 0, now: None, is_advancing: false, stage, cues, roles, names, restores: 0 }
    }

    pub fn is_over(&self, survey: &Survey) -> bool {
        self.position == survey.events && self.cues.is_empty()
    }

    /// Sends a message whose time has come, or asks for the next time. Tells whether there was such a thing to do.
    pub fn keep_time(&mut self, rti: &Ambassador, survey: &Survey, entrances: &mut Entrances) -> Result<bool> {
        let Some(now) = self.now else { return Ok(false) };
        let floor = survey.floor(self.position).map(LogicalTime::encode);
        let ready = self.cues.peek().map(|cue| cue.0.time).filter(|time| floor.is_none_or(|floor| *time < floor));
        match ready.or(floor) {
            Some(next) if next > now.encode() => {
                self.settle(rti, entrances)?;
                self.advance(rti, survey.time_type.decode(next))?;
            }
            _ if ready.is_some() => {
                let Reverse(cue) = self.cues.pop().expect("one is ready");
                self.settle(rti, entrances)?;
                self.play(cue.role, &Event::decode(&cue.event)?)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The "available" form leaves it free to send at that very time.
    pub fn advance(&mut self, rti: &Ambassador, time: LogicalTime) -> Result<()> {
        self.is_advancing = true;
        Ok(rti.time_advance_request_available(time)?)
    }

    /// Takes the next event of the recording.
    pub fn take(&mut self, rti: &Ambassador, survey: &Survey, entrances: &mut Entrances, encoded: &[u8]) -> Result<()> {
        let mut event = Event::decode(encoded)?;
        self.position += 1;
        self.restores += u32::from(event.kind == Kind::Restore);
        let is_retracted = event.retraction != 0 && survey.retracted.contains(&(self.restores, event.retraction));
        if is_retracted || matches!(event.kind, Kind::Retract | Kind::Restore) || is_command(&event) {
            return Ok(());
        } else if event.kind == Kind::Discover {
            return self.enter(rti, survey, entrances, &event);
        }
        let unknown = || format!("the recording tells of an object {:?} before its discovery", event.object);
        let role = (!event.object.is_empty())
            .then(|| self.names.get(event.object).copied().with_context(unknown))
            .transpose()?;
        event.is_timestamp_ordered &= self.now.is_some();
        if let Some((number, role)) = role.map(|number| (number, &mut self.roles[number])) {
            match event.kind {
                Kind::State if role.is_back => return Ok(()),
                Kind::State => {
                    entrances.states.push((number, encoded.into()));
                    return Ok(());
                }
                // In receive order it could overtake updates that wait for a slow federate's time.
                Kind::Remove if !event.is_timestamp_ordered && role.last.is_some() => {
                    event.time = if role.last > self.now { role.last } else { self.now };
                    (event.is_timestamp_ordered, event.depth) = (true, u32::MAX);
                }
                _ if event.is_timestamp_ordered && event.time > role.last => role.last = event.time,
                _ => {}
            }
            role.is_over |= event.kind == Kind::Remove;
        }
        match event.time.filter(|_| event.is_timestamp_ordered) {
            Some(time) => {
                let (depth, sender, mut bytes) =
                    (event.depth, event.federate.into(), Vec::with_capacity(encoded.len()));
                event.encode(&mut bytes);
                self.cues.push(Reverse(Cue {
                    time: time.encode(),
                    depth,
                    sender,
                    position: self.position,
                    role,
                    event: bytes,
                }));
                Ok(())
            }
            None => self.settle(rti, entrances).and_then(|()| self.play(role, &event)),
        }
    }

    fn enter(&mut self, rti: &Ambassador, survey: &Survey, entrances: &mut Entrances, event: &Event<'_>) -> Result<()> {
        let (class, earlier) = (event.class, self.names.get(event.object).copied());
        if let Some(role) = earlier.map(|number| &mut self.roles[number]).filter(|role| !role.is_over) {
            role.is_back = true;
            return Ok(());
        }
        let (number, name) = (self.roles.len(), reservable(event.object));
        self.names.insert(event.object.into(), number);
        self.roles.push(Role::default());
        let at = self.stage.first_placement(class, &survey.first_regions(self.position - 1)?)?;
        match name.filter(|_| earlier.is_some()) {
            Some(name) => self.roles[number].actor = Some(Actor::new(self.stage.register_again(class, name, &at)?, at)),
            None => entrances.registrations.push((number, self.stage.register(class, name, &at)?, at)),
        }
        if entrances.registrations.len() >= REGISTRATIONS { self.settle(rti, entrances) } else { Ok(()) }
    }

    /// Waits for the registrations, and sends their first values.
    #[inline]
    pub fn settle(&mut self, rti: &Ambassador, entrances: &mut Entrances) -> Result<()> {
        for (role, pending, placement) in entrances.registrations.drain(..) {
            self.roles[role].actor = Some(Actor::new(rti.wait(pending)?, placement));
        }
        entrances.states.drain(..).try_for_each(|(role, state)| self.play(Some(role), &Event::decode(&state)?))
    }

    /// What is stamped later than its object's deletion reaches nobody, and is left out.
    fn play(&mut self, role: Option<usize>, event: &Event<'_>) -> Result<()> {
        match (event.kind, role.map(|role| &mut self.roles[role].actor)) {
            (Kind::Interaction, None) => self.stage.send(None, event),
            (Kind::Interaction, Some(Some(target))) => self.stage.send(Some(target.handle), event),
            (Kind::Remove, Some(actor)) => actor.take().map_or(Ok(()), |actor| self.stage.remove(actor, event)),
            (_, Some(Some(actor))) => self.stage.update(actor, event),
            _ => Ok(()),
        }
    }
}
