//! Remembers names and handles. Other RTIs look them up locally, so many federates do so in every update and callback.

use foldhash::HashMap;
use wshla_client::generic::ObjectHash;
use wshla_client::*;

use crate::handle::{from_number, to_number};

/// A look-up: its service, its handles and its name.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Question(Service, [u64; 2], String);

impl Question {
    /// `None` unless the call's result stays the same while the federate is joined, or while it knows the object.
    pub fn of(call: &Call) -> Option<Self> {
        use Call::*;
        let (handles, name) = match call {
            GetObjectClassHandle { name }
            | GetInteractionClassHandle { name }
            | GetDimensionHandle { name }
            | GetTransportationTypeHandle { name }
            | GetOrderType { name }
            | GetObjectInstanceHandle { name } => ([0, 0], &**name),
            GetAttributeHandle { class, name } => ([to_number(*class), 0], &**name),
            GetParameterHandle { class, name } => ([to_number(*class), 0], &**name),
            GetObjectClassName { class } => ([to_number(*class), 0], ""),
            GetInteractionClassName { class } => ([to_number(*class), 0], ""),
            GetAttributeName { class, attribute } => ([to_number(*class), to_number(*attribute)], ""),
            GetParameterName { class, parameter } => ([to_number(*class), to_number(*parameter)], ""),
            GetDimensionName { dimension } | GetDimensionUpperBound { dimension } => ([to_number(*dimension), 0], ""),
            GetTransportationTypeName { transportation } => ([to_number(*transportation), 0], ""),
            GetOrderName { order } => ([*order as u64, 0], ""),
            GetObjectInstanceName { object } | GetKnownObjectClassHandle { object } => ([to_number(*object), 0], ""),
            _ => return None,
        };
        Some(Self(call.service(), handles, name.into()))
    }
}

#[derive(Default)]
pub struct Lookups {
    answers: HashMap<Question, Reply>,
    /// The questions about each object, by the number of its handle.
    by_object: HashMap<u64, Vec<Question>>,
    /// The class and the name of each discovered object.
    discovered: std::collections::HashMap<ObjectInstanceHandle, (u64, Box<str>), ObjectHash>,
    /// The object whose removal is being delivered. OpenRTI lets that callback ask for its name and class.
    removed: Option<(ObjectInstanceHandle, (u64, Box<str>))>,
    /// Rises whenever something is forgotten, so that an answer which has crossed that is not kept.
    version: u64,
}

impl Lookups {
    /// The answer, or else the version to give to [`Self::keep`].
    pub fn get(&self, question: &Question) -> Result<Reply, u64> {
        let Question(service, [object, _], _) = question;
        let discovered = || {
            let object = from_number(*object);
            let removed = || self.removed.as_ref().filter(|(removed, _)| *removed == object).map(|(_, facts)| facts);
            self.discovered.get(&object).or_else(removed)
        };
        let answer = match service {
            Service::GetObjectInstanceName => discovered().map(|(_, name)| Reply::Name(name.to_string())),
            Service::GetKnownObjectClassHandle => {
                discovered().map(|(class, _)| Reply::ObjectClass(from_number(*class)))
            }
            _ => None,
        };
        answer.or_else(|| self.answers.get(question).cloned()).ok_or(self.version)
    }

    pub fn discover(&mut self, object: ObjectInstanceHandle, class: ObjectClassHandle, name: &str) {
        self.discovered.insert(object, (to_number(class), name.into()));
    }

    /// As [`Self::forget_object`], but the name and the class stay until [`Self::end_removal`].
    pub fn begin_removal(&mut self, object: ObjectInstanceHandle) {
        self.removed = self.discovered.remove_entry(&object);
        self.forget_object(object);
    }

    pub fn end_removal(&mut self) {
        self.removed = None;
    }

    pub fn keep(&mut self, question: Question, answer: &Reply, version: u64) {
        if version != self.version {
            return;
        }
        let object = match (&question, answer) {
            (_, Reply::Object(object)) => Some(to_number(*object)),
            (Question(Service::GetObjectInstanceName | Service::GetKnownObjectClassHandle, [object, _], _), _) => {
                Some(*object)
            }
            _ => None,
        };
        object.inspect(|object| self.by_object.entry(*object).or_default().push(question.clone()));
        self.answers.insert(question, answer.clone());
    }

    pub fn forget_object(&mut self, object: ObjectInstanceHandle) {
        self.version += 1;
        self.discovered.remove(&object);
        for question in self.by_object.remove(&to_number(object)).unwrap_or_default() {
            self.answers.remove(&question);
        }
    }

    pub fn forget_all(&mut self) {
        *self = Self { version: self.version + 1, ..Self::default() };
    }
}
