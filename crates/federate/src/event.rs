//! The events that a federate receives.

use serde::{Deserialize, Serialize};
use wshla_client::*;

use crate::{Attributes, Object, Parameters};

/// A callback, with names in place of handles. Callbacks that only answer the federate's own methods, such as a grant,
/// are left out.
#[derive(Clone, Debug)]
pub enum Event {
    Discovered(Object),
    Updated {
        object: Object,
        values: Attributes,
        envelope: Envelope,
    },
    Removed {
        object: Object,
        envelope: Envelope,
    },
    /// Only a directed interaction has a target.
    Interaction {
        values: Parameters,
        target: Option<Object>,
        envelope: Envelope,
    },
    Ownership {
        change: Change,
        object: Object,
        attributes: Vec<String>,
        tag: Tag,
    },
    /// An object has left this federate's region, or has come back. See [`Object::is_in_scope`].
    Scope {
        object: Object,
        is_in_scope: bool,
    },
    /// Any other callback, as the standard has it.
    Other(Callback),
}

/// What has happened to the ownership of some attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    /// Another federate asks this one to release them.
    Wanted,
    /// This federate can acquire them.
    Offered,
    /// This federate now owns them.
    Acquired,
    /// This federate has asked for them, and will not get them.
    Denied,
}

/// A received message's tag, time and other details.
#[derive(Clone, Debug, Default)]
pub struct Envelope {
    pub tag: Tag,
    pub time: Option<LogicalTime>,
    pub producer: Option<FederateHandle>,
    pub sent_order: OrderType,
    pub received_order: OrderType,
    pub retraction: Option<MessageRetractionHandle>,
    /// A removal has none.
    pub transportation: Option<TransportationTypeHandle>,
    pub regions: Option<Vec<ConveyedRegion>>,
}

/// A time that a federate has been granted, and the events on its way there.
#[derive(Clone, Debug)]
pub struct Step {
    pub time: LogicalTime,
    pub events: Vec<Event>,
}
