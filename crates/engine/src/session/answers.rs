//! The answers to a session's latest numbered calls, so that a call that is sent again runs only once.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use wshla_api::{Exception, Reply, Result, exception};
use wshla_checkpoint::attached::Attached;

use crate::named_callback::{Names, heap_bytes};

/// Older answers are forgotten past this size. The latest is always kept.
const KEPT_BYTES: usize = 8 << 20;

/// A call's sequence number, and a checksum that tells a repeat from another call with the same number.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct CallId(u64, u32);

impl CallId {
    /// `describe` gives the call as a series of texts. A later release must give the same.
    pub fn new(sequence: u64, describe: impl FnOnce(&mut dyn FnMut(&str))) -> Self {
        let mut checksum = crc32fast::Hasher::new();
        // No text has that byte.
        describe(&mut |text| [text.as_bytes(), &[0xFF]].into_iter().for_each(|bytes| checksum.update(bytes)));
        Self(sequence, checksum.finalize())
    }
}

/// The engine keeps the result of a call that it runs in the same input, so no crash can come between the two.
#[derive(Clone, Serialize, Deserialize)]
pub enum Answer {
    Done,
    /// With names, if it has a handle that needs one.
    Reply(Box<(Reply, Option<Box<Names>>)>),
    Refusal(Exception),
    /// The response to any other call, as its binding has written it.
    Written(Box<(u16, Attached)>),
}

impl Answer {
    /// The call's result, or else the status and the body that its binding has written.
    pub fn into_result(self) -> Result<Result<(Reply, Names)>, (u16, bytes::Bytes)> {
        match self {
            Self::Done => Ok(Ok((Reply::Done(()), Names::default()))),
            Self::Reply(reply) => Ok(Ok((reply.0, reply.1.map(|names| *names).unwrap_or_default()))),
            Self::Refusal(refusal) => Ok(Err(refusal)),
            Self::Written(written) => Err((written.0, written.1.0)),
        }
    }

    /// Its approximate size in memory.
    fn bytes(&self) -> usize {
        let boxed = match self {
            Self::Done => 0,
            Self::Reply(reply) => {
                size_of_val(&**reply) + heap_bytes(&reply.0) + reply.1.as_ref().map_or(0, |names| names.bytes())
            }
            Self::Refusal(refusal) => size_of::<String>() + refusal.message().len(),
            Self::Written(written) => size_of_val(&**written) + written.1.len(),
        };
        size_of::<(CallId, Self)>() + boxed
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Answers {
    /// Sorted by sequence number.
    kept: VecDeque<(CallId, Answer)>,
    /// Counted anew after a checkpoint has been read, since sizes in memory differ between builds.
    #[serde(skip)]
    bytes: Option<usize>,
    /// The highest number whose answer has been forgotten.
    forgotten: Option<u64>,
}

impl Answers {
    fn position(&self, sequence: u64) -> usize {
        match self.kept.back() {
            Some((CallId(last, _), _)) if *last >= sequence => self.kept.partition_point(|(kept, _)| kept.0 < sequence),
            _ => self.kept.len(),
        }
    }

    /// `None` if the call is new. It fails for a call so old that its answer may have been forgotten, and for one
    /// that has the number of another.
    pub fn get(&self, CallId(sequence, checksum): CallId) -> Result<Option<&Answer>> {
        if self.forgotten >= Some(sequence) {
            return Err(exception!(
                RtiInternalError,
                "the answer to call {sequence} is no longer kept; it was not run again"
            ));
        }
        match self.kept.get(self.position(sequence)).filter(|(kept, _)| kept.0 == sequence) {
            Some((kept, answer)) if kept.1 == checksum => Ok(Some(answer)),
            Some(_) => Err(exception!(
                RtiInternalError,
                "another call has had the sequence number {sequence}, so this one was not run; give each call a new number"
            )),
            None => Ok(None),
        }
    }

    pub fn insert(&mut self, id: CallId, answer: Answer) {
        let bytes = self.bytes.get_or_insert_with(|| self.kept.iter().map(|(_, kept)| kept.bytes()).sum());
        *bytes += answer.bytes();
        while *bytes > KEPT_BYTES
            && let Some((oldest, answer)) = self.kept.pop_front()
        {
            (self.forgotten, *bytes) = (self.forgotten.max(Some(oldest.0)), *bytes - answer.bytes());
        }
        self.kept.insert(self.position(id.0), (id, answer));
    }
}
