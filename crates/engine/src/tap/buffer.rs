//! The traffic that one tap has collected and its watcher has not read.

use std::collections::VecDeque;
use std::mem::{replace, swap, take};
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use wshla_api::*;
use wshla_checkpoint::attached::Attached;
use wshla_fom::Fom;
use wshla_rti::Federation;
use wshla_traffic::{Event, Frame, Header, Kind, Module};

use super::filter::{CompiledFilter, Filter};
use super::naming::{Context, number_of};

/// With a maximum rate, how many different sets of attributes may wait for one object.
const HELD_SETS: usize = 16;
/// About how much of a snapshot one batch has.
const SNAPSHOT_BATCH_BYTES: usize = 1 << 20;

/// The traffic that a tap has collected since it was last read.
pub struct Batch {
    pub frames: Bytes,
    pub fom: Arc<Fom>,
    /// The interactions that were over the maximum rate.
    pub skipped: u64,
    /// The snapshot of objects and values is not complete yet, and the traffic waits behind it.
    pub is_in_snapshot: bool,
}

impl Batch {
    pub fn events(&self) -> impl Iterator<Item = Event<'_>> {
        let mut rest = &self.frames[..];
        let frames = std::iter::from_fn(move || Frame::take(&mut rest).ok()?);
        frames.filter_map(|frame| if let Frame::Event(event) = frame { Event::decode(event).ok() } else { None })
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum TapState {
    #[default]
    Open,
    /// It has passed its limit, and collects no more.
    Overflowed,
    /// The federation has ended.
    Ended,
}

#[derive(Default, Serialize, Deserialize)]
pub struct TapBuffer {
    pub state: TapState,
    filter: Filter,
    compiled: CompiledFilter,
    #[serde(with = "wshla_checkpoint::shared::optional")]
    fom: Option<Arc<Fom>>,
    /// The time of day at which the federation's clock read zero.
    epoch: u64,
    #[serde(with = "serde_bytes")]
    frames: Vec<u8>,
    limit: usize,
    snapshot: Option<Snapshot>,
    /// It is a recorder's, which has yet to be told that the snapshot is complete, if need be by an empty batch.
    owes_end_of_snapshot: bool,
    /// The size of the slices of the snapshot that were last asked for. The limit does not count them, since one object
    /// may be larger than that. `None` while they are written.
    exempt_bytes: Option<usize>,
    /// By the numbers in their handles, which take less room.
    objects: HashMap<u32, Object>,
    /// The objects that have updates held back, each with the frame of the latest update of each set of attributes,
    /// oldest first.
    held: HashMap<u32, Vec<(AttributeNumbers, Vec<u8>)>>,
    /// The order in which those objects were first held back. Some may have been let through since.
    due: Vec<u32>,
    /// A token bucket: how many more interactions may pass, and when that was worked out.
    tokens: (f64, Duration),
    skipped: u64,
    pub unconfirmed: Unconfirmed,
}

/// The batches that have been read from a resumable tap, and not confirmed.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Unconfirmed {
    /// The size of all batches before them.
    pub offset: u64,
    pub batches: VecDeque<Attached>,
}

impl Unconfirmed {
    pub fn confirm(&mut self, offset: u64) {
        while let Some(batch) = self.batches.pop_front_if(|batch| self.offset + batch.len() as u64 <= offset) {
            self.offset += batch.len() as u64;
        }
    }
}

type AttributeNumbers = SmallVec<[u32; 4]>;

/// A snapshot of the objects and their values, while it is under way. It is read before the traffic.
#[derive(Serialize, Deserialize)]
struct Snapshot {
    /// The time of all its events.
    at: u64,
    #[serde(with = "serde_bytes")]
    frames: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct Object {
    name: Box<str>,
    /// The numbers in the handles. That of the producer is 0 if there is none.
    class: u32,
    producer: u32,
    /// It passes the filter. Otherwise it is known only as the target of interactions.
    is_followed: bool,
    is_shown: bool,
}

#[inline]
fn number(object: &ObjectInstanceHandle) -> u32 {
    object.number().unwrap_or(0)
}

impl Object {
    #[inline]
    fn event<'a>(&'a self, kind: Kind, at: u64, context: &'a Context) -> Event<'a> {
        let class = context.object_class(ObjectClassHandle::from_number(self.class));
        Event { kind, at, class, object: &self.name, ..Event::default() }
    }

    #[cold]
    fn show(&mut self, at: u64, context: &Context, frames: &mut Vec<u8>) {
        self.is_shown = true;
        let federate = context.federate((self.producer > 0).then(|| FederateHandle::from_number(self.producer)));
        Event { federate, ..self.event(Kind::Discover, at, context) }.write_frame(frames);
    }
}

fn release(held: impl IntoIterator<Item = (AttributeNumbers, Vec<u8>)>, frames: &mut Vec<u8>) {
    held.into_iter().for_each(|(_, frame)| frames.extend_from_slice(&frame));
}

impl TapBuffer {
    pub(super) fn new(filter: Filter, limit: usize) -> Self {
        Self { filter, limit, ..Self::default() }
    }

    /// Tells whether the filter lets any object through.
    pub(super) fn start(&mut self, federation: &Federation, wall_clock: u64) -> Result<bool> {
        self.filter.classes.iter_mut().for_each(|name| *name = federation.fom().expand_last_name(name).into());
        self.compiled = self.filter.compile(federation.fom())?;
        self.set_wall_clock(wall_clock, federation.clock());
        self.tokens = (f64::INFINITY, federation.clock());
        if self.filter.is_recording {
            let header = Header {
                federation: federation.name().into(),
                time_implementation: federation.time_type().name().into(),
                edition: if federation.fom().edition() == Edition::Evolved { 2010 } else { 2025 },
            };
            Frame::Header(header).write(&mut self.frames);
        }
        self.take_fom(federation.fom());
        self.start_snapshot(federation.clock());
        Ok(self.compiled.follows_objects())
    }

    /// What has been collected so far stays ahead of the snapshot.
    fn start_snapshot(&mut self, clock: Duration) {
        self.end_snapshot();
        self.snapshot = Some(Snapshot { at: self.epoch + clock.as_nanos() as u64, frames: take(&mut self.frames) });
    }

    fn end_snapshot(&mut self) {
        if let Some(mut snapshot) = self.snapshot.take() {
            snapshot.frames.append(&mut self.frames);
            self.frames = snapshot.frames;
        }
    }

    fn snapshot_bytes(&self) -> usize {
        self.snapshot.as_ref().map_or(0, |snapshot| snapshot.frames.len())
    }

    /// Whether it is open, and a part of the snapshot may be still to come.
    pub fn is_in_snapshot(&self) -> bool {
        self.state == TapState::Open && self.snapshot.is_some()
    }

    /// Whether the next batch has room for another slice of the snapshot.
    pub fn has_room_for_slice(&self) -> bool {
        self.snapshot_bytes() < self.limit.min(SNAPSHOT_BATCH_BYTES)
    }

    pub fn is_recording(&self) -> bool {
        self.filter.is_recording
    }

    /// See [`Filter::resumable`].
    pub fn resumable(&self) -> Option<&str> {
        self.filter.resumable.as_deref()
    }

    /// Ties the federation's clock to the time of day. The two part when no server runs the federation.
    pub fn set_wall_clock(&mut self, wall_clock: u64, clock: Duration) {
        self.epoch = self.epoch.max(wall_clock.saturating_sub(clock.as_nanos() as u64));
    }

    pub fn start_slice(&mut self) {
        self.exempt_bytes = None;
    }

    pub fn end_slice(&mut self, is_last: bool) {
        self.exempt_bytes = Some(self.snapshot_bytes());
        if is_last {
            self.end_snapshot();
        }
    }

    fn take_fom(&mut self, fom: &Arc<Fom>) {
        let before = self.fom.replace(Arc::clone(fom));
        if self.filter.is_recording {
            let mim = fom.mim().filter(|_| before.is_none()).map(|mim| (mim, true));
            let modules = fom.modules().iter().skip(before.map_or(0, |before| before.modules().len()));
            for (module, is_mim) in mim.into_iter().chain(modules.map(|module| (module, false))) {
                Frame::Module(Module { name: module.name().into(), text: module.text().into(), is_mim })
                    .write(&mut self.frames);
            }
        }
    }

    pub(super) fn renew(&mut self, context: &Context, was_restored: bool) {
        if self.state != TapState::Open {
            return;
        }
        if self.fom.as_ref().is_none_or(|fom| !Arc::ptr_eq(fom, &context.fom)) {
            // A FOM only grows, so every name is still found.
            self.compiled = self.filter.compile(&context.fom).unwrap_or_default();
            self.take_fom(&context.fom);
        }
        if was_restored {
            self.release();
            Event { kind: Kind::Restore, at: self.at(context), ..Event::default() }.write_frame(&mut self.frames);
            self.start_snapshot(context.clock);
        }
    }

    pub(super) fn end(&mut self) {
        if self.state == TapState::Open {
            self.release();
            self.state = TapState::Ended;
        }
    }

    #[inline]
    pub fn is_idle(&self) -> bool {
        self.frames.is_empty()
            && self.due.is_empty()
            && self.skipped == 0
            && self.state == TapState::Open
            && self.snapshot.is_none()
            && !self.owes_end_of_snapshot
    }

    /// Lets the updates through that the maximum rate has held back.
    fn release(&mut self) {
        for object in self.due.drain(..) {
            release(self.held.remove(&object).unwrap_or_default(), &mut self.frames);
        }
    }

    pub fn take(&mut self, with_held_updates: bool) -> Option<Batch> {
        if self.state != TapState::Open {
            self.end_snapshot();
        }
        let is_in_snapshot = self.snapshot.is_some();
        if with_held_updates && !is_in_snapshot {
            self.release();
        }
        let (frames, skipped) = match &mut self.snapshot {
            Some(snapshot) => (&mut snapshot.frames, 0),
            None => (&mut self.frames, take(&mut self.skipped)),
        };
        let ends_snapshot = self.owes_end_of_snapshot && !is_in_snapshot;
        self.owes_end_of_snapshot = is_in_snapshot && self.filter.is_recording;
        let fom = self.fom.clone().filter(|_| !frames.is_empty() || skipped > 0 || ends_snapshot)?;
        let room = Vec::with_capacity(frames.len().min(1 << 22).next_power_of_two());
        self.exempt_bytes = Some(0);
        let mut frames = replace(frames, room);
        // A recorder's batches may have to wait, and their limit does not count spare room.
        if self.filter.is_recording && frames.capacity() > 2 * frames.len() {
            frames.shrink_to_fit();
        }
        let frames = Bytes::from(frames);
        self.unconfirmed.batches.extend(self.filter.resumable.is_some().then(|| Attached(frames.clone())));
        Some(Batch { frames, fom, skipped, is_in_snapshot })
    }

    #[inline]
    fn at(&self, context: &Context) -> u64 {
        self.epoch + context.clock.as_nanos() as u64
    }

    #[inline]
    pub(super) fn offer(&mut self, callback: &Callback, is_snapshot: bool, context: &Context) {
        let unread = self.frames.len() + self.snapshot_bytes();
        if self.state != TapState::Open || self.exempt_bytes.is_some_and(|exempt| unread - exempt > self.limit) {
            self.state = TapState::Overflowed;
        } else if let Some(mut snapshot) = self.snapshot.take_if(|_| is_snapshot) {
            swap(&mut self.frames, &mut snapshot.frames);
            self.write(callback, snapshot.at, context);
            swap(&mut self.frames, &mut snapshot.frames);
            self.snapshot = Some(snapshot);
        } else {
            self.write(callback, self.at(context), context);
        }
    }

    fn write(&mut self, callback: &Callback, at: u64, context: &Context) {
        match callback {
            Callback::ReflectAttributeValues { regions: Some(regions), .. }
            | Callback::ReceiveInteraction { regions: Some(regions), .. }
                if !self.compiled.takes_regions(regions, &context.fom) => {}
            Callback::ReflectAttributeValues { object, values, .. } => {
                self.update(number(object), values, callback, at, context)
            }
            Callback::ReceiveInteraction { class, values, .. } => {
                self.interaction(*class, None, values, callback, context);
            }
            Callback::ReceiveDirectedInteraction { class, object, values, .. } => {
                self.interaction(*class, Some(object), values, callback, context);
                if !self.compiled.follows_objects() {
                    self.objects.clear();
                }
            }
            &Callback::DiscoverObjectInstance { object: handle, class, ref name, producer } => {
                let is_followed =
                    self.compiled.takes_object(class) && self.filter.object.as_ref().is_none_or(|only| only == name);
                let mut object = Object {
                    name: name.as_str().into(),
                    class: class.number().unwrap_or(0),
                    producer: producer.and_then(|producer| producer.number()).unwrap_or(0),
                    is_followed,
                    is_shown: false,
                };
                // With a region in the filter, an object is shown only once one of its updates is in that region.
                if is_followed && self.compiled.window.is_none() {
                    object.show(at, context, &mut self.frames);
                }
                self.objects.insert(number(&handle), object);
            }
            Callback::RemoveObjectInstance { object: handle, .. } => {
                if let Some(object) = self.objects.remove(&number(handle)).filter(|object| object.is_shown) {
                    release(self.held.remove(&number(handle)).unwrap_or_default(), &mut self.frames);
                    let mut event = object.event(Kind::Remove, at, context);
                    context.describe(callback, &mut event);
                    event.write_frame(&mut self.frames);
                }
            }
            Callback::RequestRetraction { retraction } => {
                self.release();
                let retraction = number_of(retraction);
                Event { kind: Kind::Retract, at, retraction, ..Event::default() }.write_frame(&mut self.frames);
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn update(&mut self, id: u32, values: &AttributeValues, callback: &Callback, at: u64, context: &Context) {
        let Some(object) = self.objects.get_mut(&id).filter(|object| object.is_followed) else { return };
        let wanted = || values.numbered().filter(|(number, _)| self.compiled.takes_attribute(*number));
        if !self.filter.attributes.is_empty() && wanted().next().is_none() {
            return;
        }
        if !object.is_shown {
            object.show(at, context, &mut self.frames);
        }
        let is_state = matches!(callback, Callback::ReflectAttributeValues { producer: None, .. });
        let write = |object: &Object, out: &mut Vec<u8>| {
            let mut event = object.event(if is_state { Kind::State } else { Kind::Update }, at, context);
            for (number, value) in wanted() {
                event.values.push((context.fom.attributes()[number as usize - 1].name(), value));
            }
            context.describe(callback, &mut event);
            event.write_frame(out);
        };
        if is_state || self.filter.max_rate.is_none() {
            return write(object, &mut self.frames);
        }
        let held = self.held.entry(id).or_default();
        if held.is_empty() {
            self.due.push(id);
        }
        let set: SmallVec<_> = wanted().map(|(number, _)| number).collect();
        let mut frame = match held.iter().position(|(older, _)| *older == set) {
            Some(index) => held.remove(index).1,
            None if held.len() == HELD_SETS => {
                release(held.drain(..), &mut self.frames);
                Vec::new()
            }
            None => Vec::new(),
        };
        frame.clear();
        write(object, &mut frame);
        held.push((set, frame));
    }

    fn interaction(
        &mut self,
        class: InteractionClassHandle,
        target: Option<&ObjectInstanceHandle>,
        values: &ParameterValues,
        callback: &Callback,
        context: &Context,
    ) {
        let object = target.and_then(|target| self.objects.get(&number(target))).map_or("", |object| &object.name);
        if !self.compiled.takes_interaction(class) || self.filter.object.as_ref().is_some_and(|only| only != object) {
            return;
        }
        if let Some(rate) = self.filter.max_interaction_rate {
            let (left, since) = self.tokens;
            let left = (left + rate * (context.clock - since).as_secs_f64()).min(rate.max(1.0));
            self.tokens = (if left < 1.0 { left } else { left - 1.0 }, context.clock);
            if left < 1.0 {
                self.skipped += 1;
                return;
            }
        }
        let (fom, at) = (&context.fom, self.at(context));
        let class = fom.interaction_class(class).map_or("", |class| class.path());
        let mut event = Event { kind: Kind::Interaction, at, class, object, ..Event::default() };
        event
            .values
            .extend(values.numbered().map(|(number, value)| (fom.parameters()[number as usize - 1].name(), value)));
        context.describe(callback, &mut event);
        event.write_frame(&mut self.frames);
    }
}
