//! What the two sides tell each other, in order, through a queue of bounded size each way.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use tokio::sync::Notify;
use wshla_client::*;

use super::clock::Horizon;
use super::model::Model;
use super::points::News;
use super::rings::Probe;

/// A side takes no more callbacks while this much of its own waits for the other. Its RTI then slows the senders.
const ROOM_BYTES: usize = 16 << 20;

/// An object of the side that discovered it, in that side's handles.
pub struct Original {
    pub object: ObjectInstanceHandle,
    pub class: ObjectClassHandle,
    pub name: String,
}

pub enum Message {
    /// The sender has joined, its FOM has grown, or it has found no ring. Only from then on does it name the session `to`,
    /// for which alone all that follows is meant.
    Hello {
        from: u64,
        to: Option<u64>,
        model: Rc<Model>,
    },
    /// The sender's session is over.
    Gone,
    Discovered(Rc<Original>),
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
    Points(News),
    /// Another bridge's, with the receipt to drop when it has been answered.
    Probe(Box<Probe>, Rc<()>),
    Horizon(Horizon),
}

impl Message {
    #[inline]
    fn weight(&self) -> usize {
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

/// What both sides know of one direction, across their sessions.
#[derive(Default)]
pub struct Flow {
    /// The full names of the classes that go this way.
    pub classes: RefCell<BTreeSet<String>>,
    /// The interactions that one side has received and the other has not sent on. With none under way, they are lost.
    pub unsent: Cell<u64>,
    /// How many of those the operator has been told of.
    pub reported: Cell<u64>,
}

#[derive(Default)]
struct Inbox {
    flow: Flow,
    messages: RefCell<VecDeque<Message>>,
    bytes: Cell<usize>,
    /// Tells its owner of a message here, or of room in the other inbox.
    bell: Notify,
}

pub struct End {
    ours: Rc<Inbox>,
    theirs: Rc<Inbox>,
    is_in_ring: Rc<Cell<bool>>,
}

pub fn pair() -> [End; 2] {
    let (one, other) = (Rc::<Inbox>::default(), Rc::<Inbox>::default());
    let first = End { ours: Rc::clone(&one), theirs: Rc::clone(&other), is_in_ring: Rc::default() };
    let second = End { ours: other, theirs: one, is_in_ring: Rc::clone(&first.is_in_ring) };
    [first, second]
}

impl End {
    #[inline]
    pub fn inward(&self) -> &Flow {
        &self.ours.flow
    }

    #[inline]
    pub fn outward(&self) -> &Flow {
        &self.theirs.flow
    }

    /// Notes that other bridges connect the two federations too.
    pub fn note_ring(&self) {
        self.is_in_ring.set(true);
    }

    pub fn is_in_ring(&self) -> bool {
        self.is_in_ring.get()
    }

    /// Never waits, so that two sides cannot wait for each other.
    #[inline]
    pub fn send(&self, message: Message) {
        if self.theirs.bytes.replace(self.theirs.bytes.get() + message.weight()) == 0 {
            self.theirs.bell.notify_one();
        }
        self.theirs.messages.borrow_mut().push_back(message);
    }

    #[inline]
    pub fn has_room(&self) -> bool {
        self.theirs.bytes.get() < ROOM_BYTES
    }

    /// Takes some messages. Only the last can be one that changes what the others mean.
    pub fn take(&self, most: usize) -> Vec<Message> {
        let mut messages = self.ours.messages.borrow_mut();
        let turn = messages.iter().take(most).position(|one| matches!(one, Message::Hello { .. } | Message::Gone));
        let count = turn.map_or(most.min(messages.len()), |turn| turn + 1);
        let taken: Vec<_> = messages.drain(..count).collect();
        let bytes: usize = taken.iter().map(Message::weight).sum();
        if self.ours.bytes.replace(self.ours.bytes.get() - bytes) >= ROOM_BYTES {
            self.theirs.bell.notify_one();
        }
        taken
    }

    /// Waits until there may be a message, or room.
    pub async fn news(&self) {
        self.ours.bell.notified().await;
    }

    /// Drops all that comes, for a side that has no session.
    pub async fn discard(&self) -> std::convert::Infallible {
        loop {
            while !self.take(usize::MAX).is_empty() {}
            self.news().await;
        }
    }
}
