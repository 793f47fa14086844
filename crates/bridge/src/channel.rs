//! The messages between the two sides, with a bounded queue in each direction.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use tokio::sync::Notify;
use wshla_client::*;
use wshla_tool::model::Model;

use super::clock::TimeBounds;
use super::loop_detection::Probe;
use super::sync_points::PointUpdate;

/// A side takes no more callbacks while this many bytes of its messages wait. Its RTI then slows the senders.
const CAPACITY_BYTES: usize = 16 << 20;

/// An object that one side has discovered and the other mirrors. The handles are those of the discovering side.
pub struct Original {
    pub object: ObjectInstanceHandle,
    pub class: ObjectClassHandle,
    pub name: String,
}

pub enum Message {
    /// Sent when the sender has joined, when its FOM has grown, and when it has found no loop. From the last of these
    /// on, `to` is the number of the receiver's session, and all later messages are meant for that session alone.
    Hello {
        from: u64,
        to: Option<u64>,
        model: Rc<Model>,
    },
    /// The sender's session is over.
    Gone,
    Discovered(Rc<Original>),
    /// A restore has taken this object away.
    Removed(ObjectInstanceHandle),
    /// A reflection, interaction or removal, in the sender's handles.
    Callback(Callback),
    /// An interaction that is directed at a mirror, with the original's handle in its place.
    AtOriginal(Callback),
    /// A request for values, in the receiver's handles.
    Request {
        object: ObjectInstanceHandle,
        attributes: Vec<AttributeHandle>,
        tag: Tag,
    },
    /// The sender has been restored. Its mirrors need all their values, and it has forgotten the receiver's points.
    Restored,
    SyncPoints(PointUpdate),
    /// Another bridge's probe, and the guard to drop once it has been answered.
    Probe(Box<Probe>, Rc<()>),
    TimeBounds(TimeBounds),
}

impl Message {
    #[inline]
    fn size(&self) -> usize {
        use Callback::*;
        let (Self::Callback(callback) | Self::AtOriginal(callback)) = self else { return size_of::<Self>() };
        size_of::<Self>()
            + match callback {
                ReflectAttributeValues { values, tag, .. } => values.packed().len() + tag.len(),
                ReceiveInteraction { values, tag, .. } | ReceiveDirectedInteraction { values, tag, .. } => {
                    values.packed().len() + tag.len()
                }
                _ => 0,
            }
    }
}

/// The state of one direction. Both sides share it, and it outlasts their sessions.
#[derive(Default)]
pub struct Direction {
    /// The full names of the classes that go this way.
    pub classes: RefCell<BTreeSet<String>>,
    /// How many interactions one side has received and the other has not sent on. Once the queue is empty, those are
    /// lost.
    pub unsent: Cell<u64>,
    /// How many of those the operator has been told of.
    pub reported: Cell<u64>,
}

#[derive(Default)]
struct Queue {
    direction: Direction,
    messages: RefCell<VecDeque<Message>>,
    bytes: Cell<usize>,
    /// Wakes the receiver when this queue gets a message, or the opposite queue gets room.
    notify: Notify,
}

pub struct ChannelEnd {
    ours: Rc<Queue>,
    theirs: Rc<Queue>,
    is_in_loop: Rc<Cell<bool>>,
}

pub fn pair() -> [ChannelEnd; 2] {
    let (one, other) = (Rc::<Queue>::default(), Rc::<Queue>::default());
    let first = ChannelEnd { ours: Rc::clone(&one), theirs: Rc::clone(&other), is_in_loop: Rc::default() };
    let second = ChannelEnd { ours: other, theirs: one, is_in_loop: Rc::clone(&first.is_in_loop) };
    [first, second]
}

impl ChannelEnd {
    #[inline]
    pub fn inward(&self) -> &Direction {
        &self.ours.direction
    }

    #[inline]
    pub fn outward(&self) -> &Direction {
        &self.theirs.direction
    }

    /// Records that other bridges connect the two federations too.
    pub fn set_in_loop(&self) {
        self.is_in_loop.set(true);
    }

    pub fn is_in_loop(&self) -> bool {
        self.is_in_loop.get()
    }

    /// Never waits, so that two sides cannot wait for each other.
    #[inline]
    pub fn send(&self, message: Message) {
        if self.theirs.bytes.replace(self.theirs.bytes.get() + message.size()) == 0 {
            self.theirs.notify.notify_one();
        }
        self.theirs.messages.borrow_mut().push_back(message);
    }

    #[inline]
    pub fn has_room(&self) -> bool {
        self.theirs.bytes.get() < CAPACITY_BYTES
    }

    /// Takes up to `most` messages. It stops after a `Hello` or `Gone`, which changes what later messages mean.
    pub fn take(&self, most: usize) -> Vec<Message> {
        let mut messages = self.ours.messages.borrow_mut();
        let boundary = messages.iter().take(most).position(|one| matches!(one, Message::Hello { .. } | Message::Gone));
        let count = boundary.map_or(most.min(messages.len()), |boundary| boundary + 1);
        let taken: Vec<_> = messages.drain(..count).collect();
        let bytes: usize = taken.iter().map(Message::size).sum();
        if self.ours.bytes.replace(self.ours.bytes.get() - bytes) >= CAPACITY_BYTES {
            self.theirs.notify.notify_one();
        }
        taken
    }

    /// Waits until there may be a message, or room.
    pub async fn notified(&self) {
        self.ours.notify.notified().await;
    }

    /// Drops every message, while this side has no session.
    pub async fn discard(&self) -> std::convert::Infallible {
        loop {
            while !self.take(usize::MAX).is_empty() {}
            self.notified().await;
        }
    }
}
