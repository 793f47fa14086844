//! The sessions of an engine, and which of them need attention after an input.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use wshla_checkpoint::Slab;

use crate::session::Session;

/// Names a session in one engine. It is given out again once the session has been detached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SessionId(pub(crate) usize);

#[derive(Default, Serialize, Deserialize)]
pub struct SessionTable {
    /// Each with a flag that says whether it is in `changed`.
    all: Slab<(Box<Session>, bool)>,
    #[serde(skip)]
    changed: VecDeque<SessionId>,
    /// Those that have closed, and whose federates may still be joined.
    #[serde(skip)]
    pub closed: Vec<SessionId>,
}

impl SessionTable {
    pub fn insert(&mut self, session: Box<Session>) -> SessionId {
        SessionId(self.all.insert((session, false)))
    }

    pub fn remove(&mut self, id: SessionId) -> Box<Session> {
        self.changed.retain(|changed| *changed != id);
        self.all.remove(id.0).0
    }

    pub fn ids(&self) -> Vec<SessionId> {
        self.all.iter().map(|(key, _)| SessionId(key)).collect()
    }

    /// Gives a session for a change that the server is to hear of.
    #[inline]
    pub fn mark_changed(&mut self, id: SessionId) -> &mut Session {
        let (session, is_listed) = &mut self.all[id.0];
        if !std::mem::replace(is_listed, true) {
            self.changed.push_back(id);
        }
        session
    }

    #[inline]
    pub fn next_changed(&mut self) -> Option<SessionId> {
        self.changed.pop_front().inspect(|id| self.all[id.0].1 = false)
    }
}

impl Index<SessionId> for SessionTable {
    type Output = Session;

    #[inline]
    fn index(&self, id: SessionId) -> &Session {
        &self.all[id.0].0
    }
}

impl IndexMut<SessionId> for SessionTable {
    #[inline]
    fn index_mut(&mut self, id: SessionId) -> &mut Session {
        &mut self.all[id.0].0
    }
}
