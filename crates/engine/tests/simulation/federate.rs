//! A federate's end of a Federate Protocol session, and the checks on all that it receives.

use std::collections::{BTreeMap, VecDeque};

use bytes::{Buf, Bytes};
use wshla_api::*;
use wshla_fedpro::message::{Encoded, decode_callback, decode_response};
use wshla_fedpro::{Frame, FrameType, NO_NUMBER, Outgoing, SendLog};

/// How many calls may be unanswered. Back-pressure works by filling this.
const WINDOW: usize = 16;

/// The handles of the test's FOM.
#[derive(Clone, Copy)]
pub struct Handles {
    pub car: ObjectClassHandle,
    pub reliable: AttributeHandle,
    pub best_effort: AttributeHandle,
}

/// Checks that each object's numbered values arrive in order, and the reliable ones without a gap.
#[derive(Default)]
pub struct Reflections {
    /// The number that comes next.
    next: BTreeMap<(ObjectInstanceHandle, AttributeHandle), u32>,
    /// How many best-effort values gave way to newer ones.
    pub conflated: usize,
}

impl Reflections {
    pub fn check(&mut self, callback: &Callback, handles: Handles) {
        let Callback::ReflectAttributeValues { object, values, .. } = callback else { return };
        for (attribute, value) in values.iter() {
            let number = u32::from_be_bytes(value.as_chunks().0[0]);
            let expected = self.next.insert((*object, attribute), number + 1).unwrap_or(0);
            assert!(number == expected || number > expected && attribute == handles.best_effort, "{number} {expected}");
            self.conflated += (number - expected) as usize;
        }
    }

    /// Whether both attributes of so many objects have their last value.
    pub fn are_complete(&self, objects: usize, messages: u32) -> bool {
        self.next.values().filter(|next| **next == messages).count() == 2 * objects
    }
}

pub struct Federate {
    log: SendLog,
    /// It waits for the resume status, and must send nothing.
    is_resuming: bool,
    unanswered: BTreeMap<u32, Service>,
    /// Callbacks that have been read from the link, and that the federate's program has not taken.
    untaken: VecDeque<(u32, Callback)>,
    pub object: Option<ObjectInstanceHandle>,
    pub reflections: Reflections,
}

pub fn to_vec(mut frames: Outgoing) -> Vec<u8> {
    frames.copy_to_bytes(frames.remaining()).into()
}

impl Federate {
    pub fn new(session: u64) -> Self {
        let (is_resuming, unanswered, untaken, object, reflections) = Default::default();
        Self { log: SendLog::new(session, 1), is_resuming, unanswered, untaken, object, reflections }
    }

    pub fn has_room(&self) -> bool {
        self.unanswered.len() < WINDOW
    }

    pub fn is_answered(&self) -> bool {
        self.unanswered.is_empty()
    }

    pub fn call(&mut self, call: Call) {
        let mut encoded = Encoded::default();
        let number = self.log.push_message(FrameType::CallRequest, None, encoded.call(&call, None).unwrap());
        self.unanswered.insert(number as u32, call.service());
    }

    /// Has the server send the responses that it is delaying.
    pub fn heartbeat(&mut self) {
        self.log.push(FrameType::Heartbeat, None, &[]);
    }

    pub fn take_callbacks(&mut self, most: usize, handles: Handles) {
        for (number, callback) in self.untaken.drain(..most.min(self.untaken.len())) {
            self.reflections.check(&callback, handles);
            self.log.push(FrameType::CallbackResponse, Some(number), &[]);
        }
    }

    pub fn transmit(&mut self) -> Vec<u8> {
        let mut frames = Outgoing::default();
        if !self.is_resuming {
            self.log.take(&mut frames);
        }
        to_vec(frames)
    }

    /// Gives the number of the last frame received, for the resume request.
    pub fn start_resume(&mut self) -> u32 {
        self.is_resuming = true;
        self.log.last_received
    }

    /// Gives the bytes that must be sent again, if the frame completes a resume.
    pub fn receive(&mut self, buffer: &Bytes, frame: Frame<'_>) -> Vec<u8> {
        if frame.kind.is_hla() {
            let last = std::mem::replace(&mut self.log.last_received, frame.number);
            assert!(last == NO_NUMBER || frame.number > last, "frame {} after frame {last}", frame.number);
            self.log.confirm(frame.last_received);
        }
        match frame.kind {
            FrameType::ResumeStatus => {
                self.is_resuming = false;
                return to_vec(self.log.replay(frame.words::<2>().unwrap().0[1]).unwrap());
            }
            FrameType::CallResponse => {
                let ([number], payload) = frame.words().unwrap();
                let service = self.unanswered.remove(&number).expect("a call has one response");
                if let Reply::Object(object) = decode_response(buffer, payload, service, TimeType::Float64).unwrap() {
                    self.object = Some(object);
                }
            }
            FrameType::CallbackRequest => {
                let callback = decode_callback(buffer, frame.payload, TimeType::Float64).unwrap();
                self.untaken.push_back((frame.number, callback));
            }
            _ => {}
        }
        Vec::new()
    }
}
