//! The position of a replay, and the order in which it sends events. A save keeps a copy of this state.
//!
//! Under time management the replay is one federate with no lookahead, in place of all that were recorded. Their
//! timestamps do not rise through the file, so a message in timestamp order waits here until no later event can come
//! before it. Messages with equal timestamps then go out in the order in which the RTI delivered them, and the replay
//! advances to the next timestamp and no further.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use anyhow::{Context, Result};
use foldhash::HashMap;
use wshla_client::{LogicalTime, ObjectInstanceHandle, Pending};
use wshla_tool::registration::reservable;
use wshla_traffic::{Event, Kind};

use super::emitter::{Emitter, RegisteredObject};
use super::prescan::{Prescan, is_mom_interaction};
use super::regions::UpdateRegions;

/// How many registrations may be in flight.
const MAX_REGISTRATIONS: usize = 4096;

/// A message that waits for its time. The fields are in the order that decides which goes first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct PendingMessage {
    /// Times are never negative, so their encodings sort as they do.
    time: [u8; 8],
    depth: u32,
    sender: String,
    position: u64,
    object: Option<usize>,
    event: Vec<u8>,
}

/// One object of the recording, from its discovery to its removal.
#[derive(Clone, Default)]
struct ReplayedObject {
    /// `None` before its registration is answered, and after its deletion.
    registered: Option<RegisteredObject>,
    /// The latest timestamp of its messages in timestamp order.
    last_time: Option<LogicalTime>,
    /// Its removal has been read.
    is_removed: bool,
    /// It was discovered again when its removal was retracted.
    is_rediscovered: bool,
}

#[derive(Clone)]
pub struct ReplayState<'a> {
    /// How many events have been read.
    pub position: u64,
    /// The replay's logical time, if it regulates.
    pub now: Option<LogicalTime>,
    pub is_advancing: bool,
    prescan: &'a Prescan,
    emitter: Emitter<'a>,
    pending: BinaryHeap<Reverse<PendingMessage>>,
    objects: Vec<ReplayedObject>,
    /// The index of the latest object with each name.
    names: HashMap<String, usize>,
    restores: u32,
    /// Registrations that have not been answered, and the first values that wait for them. A save has none.
    registrations: Vec<(usize, Pending<ObjectInstanceHandle>, UpdateRegions)>,
    first_values: Vec<(usize, Vec<u8>)>,
}

impl<'a> ReplayState<'a> {
    pub fn new(prescan: &'a Prescan, emitter: Emitter<'a>) -> Self {
        let (position, now, is_advancing, pending, objects, names, restores, registrations, first_values) =
            Default::default();
        Self {
            position,
            now,
            is_advancing,
            prescan,
            emitter,
            pending,
            objects,
            names,
            restores,
            registrations,
            first_values,
        }
    }

    pub fn is_over(&self) -> bool {
        self.position == self.prescan.events && self.pending.is_empty()
    }

    /// Sends a message whose time has come, or requests the next time. Returns whether it did either.
    pub fn send_or_advance(&mut self) -> Result<bool> {
        let Some(now) = self.now else { return Ok(false) };
        let least_time = self.prescan.least_time(self.position).map(LogicalTime::encode);
        let first = self.pending.peek().map(|message| message.0.time);
        let ready = first.filter(|time| least_time.is_none_or(|least| *time < least));
        match ready.or(least_time) {
            Some(next) if next > now.encode() => {
                self.finish_registrations()?;
                self.advance(self.prescan.time_type.decode(next))?;
            }
            _ if ready.is_some() => {
                let Reverse(message) = self.pending.pop().expect("one is ready");
                self.finish_registrations()?;
                self.play(message.object, &Event::decode(&message.event)?)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The "available" form lets the replay still send at the granted time.
    pub fn advance(&mut self, time: LogicalTime) -> Result<()> {
        self.is_advancing = true;
        Ok(self.emitter.rti.time_advance_request_available(time)?)
    }

    /// Sends the next event of the recording, or queues it until its time.
    pub fn process(&mut self, encoded: &[u8]) -> Result<()> {
        let mut event = Event::decode(encoded)?;
        self.position += 1;
        self.restores += u32::from(event.kind == Kind::Restore);
        let is_retracted = event.retraction != 0 && self.prescan.retracted.contains(&(self.restores, event.retraction));
        if is_retracted || matches!(event.kind, Kind::Retract | Kind::Restore) || is_mom_interaction(&event) {
            return Ok(());
        } else if event.kind == Kind::Discover {
            return self.register(&event);
        }
        let unknown = || format!("the recording tells of an object {:?} before its discovery", event.object);
        let object = (!event.object.is_empty())
            .then(|| self.names.get(event.object).copied().with_context(unknown))
            .transpose()?;
        event.is_timestamp_ordered &= self.now.is_some();
        if let Some((index, object)) = object.map(|index| (index, &mut self.objects[index])) {
            match event.kind {
                Kind::State if object.is_rediscovered => return Ok(()),
                Kind::State => {
                    self.first_values.push((index, encoded.into()));
                    return Ok(());
                }
                // In receive order the removal could overtake updates that wait for a slow federate's time.
                Kind::Remove if !event.is_timestamp_ordered && object.last_time.is_some() => {
                    event.time = if object.last_time > self.now { object.last_time } else { self.now };
                    (event.is_timestamp_ordered, event.depth) = (true, u32::MAX);
                }
                _ if event.is_timestamp_ordered && event.time > object.last_time => object.last_time = event.time,
                _ => {}
            }
            object.is_removed |= event.kind == Kind::Remove;
        }
        match event.time.filter(|_| event.is_timestamp_ordered) {
            Some(time) => {
                let (time, depth, sender) = (time.encode(), event.depth, event.federate.into());
                let (position, mut bytes) = (self.position, Vec::with_capacity(encoded.len()));
                event.encode(&mut bytes);
                self.pending.push(Reverse(PendingMessage { time, depth, sender, position, object, event: bytes }));
                Ok(())
            }
            None => self.finish_registrations().and_then(|()| self.play(object, &event)),
        }
    }

    fn register(&mut self, event: &Event<'_>) -> Result<()> {
        let (class, earlier) = (event.class, self.names.get(event.object).copied());
        if let Some(object) = earlier.map(|index| &mut self.objects[index]).filter(|object| !object.is_removed) {
            object.is_rediscovered = true;
            return Ok(());
        }
        let (index, name) = (self.objects.len(), reservable(event.object));
        self.names.insert(event.object.into(), index);
        self.objects.push(ReplayedObject::default());
        let regions = self.emitter.first_regions(class, &self.prescan.first_regions(self.position - 1)?)?;
        match name.filter(|_| earlier.is_some()) {
            Some(name) => {
                let handle = self.emitter.register_again(class, name, &regions)?;
                self.objects[index].registered = Some(RegisteredObject::new(handle, regions));
            }
            None => self.registrations.push((index, self.emitter.register(class, name, &regions)?, regions)),
        }
        if self.registrations.len() >= MAX_REGISTRATIONS { self.finish_registrations() } else { Ok(()) }
    }

    /// Waits for the registrations, and sends their first values.
    #[inline]
    pub fn finish_registrations(&mut self) -> Result<()> {
        for (object, pending, regions) in self.registrations.drain(..) {
            self.objects[object].registered = Some(RegisteredObject::new(self.emitter.rti.wait(pending)?, regions));
        }
        let first_values = std::mem::take(&mut self.first_values);
        first_values.into_iter().try_for_each(|(object, values)| self.play(Some(object), &Event::decode(&values)?))
    }

    /// Sends an event. One whose timestamp is after its object's deletion would reach nobody, and is left out.
    fn play(&mut self, object: Option<usize>, event: &Event<'_>) -> Result<()> {
        match (event.kind, object.map(|object| &mut self.objects[object].registered)) {
            (Kind::Interaction, None) => self.emitter.send(None, event),
            (Kind::Interaction, Some(Some(target))) => self.emitter.send(Some(target.handle), event),
            (Kind::Remove, Some(slot)) => slot.take().map_or(Ok(()), |object| self.emitter.remove(object, event)),
            (_, Some(Some(registered))) => self.emitter.update(registered, event),
            _ => Ok(()),
        }
    }
}
