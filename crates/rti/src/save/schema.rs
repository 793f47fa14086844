//! The body of a snapshot, as Protocol Buffers messages. `docs/saves.md` gives the rules for changing them.
//!
//! A federate, object or region is given by the number in its handle, where federate 0 is the RTI. Anything of the FOM
//! is given by its position in [`Names`], counted from 1. A time is its standard encoding, read as a whole number. An
//! enumeration of the standard has its number in the Federate Protocol.

use bytes::Bytes;

macro_rules! messages {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $tag:literal $field:ident: $type:ty = [$($kind:tt)+],)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, PartialEq, prost::Message)]
        pub struct $name { $($(#[$field_doc])* #[prost($($kind)+, tag = $tag)] pub $field: $type,)* }
    )*};
}

/// The number of [`Snapshot::objects`].
pub const OBJECTS_FIELD: u32 = 12;

messages! {
    Snapshot {
        1 label: String = [string],
        2 time: Option<u64> = [uint64, optional],
        3 time_type: String = [string],
        4 names: Names = [message, required],
        5 modules: Vec<Module> = [message, repeated],
        /// The federation's switches that are on, by their names in a FOM.
        6 switches: Vec<String> = [string, repeated],
        /// The name of every federate that has ever joined, from handle 1 on. One that is forgotten is empty.
        7 federate_names: Vec<String> = [string, repeated],
        8 members: Vec<Member> = [message, repeated],
        9 points: Vec<Point> = [message, repeated],
        10 regions: Vec<Region> = [message, repeated],
        11 routings: Vec<RoutingState> = [message, repeated],
        12 objects: Vec<Object> = [message, repeated],
        13 reservations: Vec<Reservation> = [message, repeated],
        /// In the order in which they were sent.
        14 held: Vec<Held> = [message, repeated],
        15 retractable: Vec<Sent> = [message, repeated],
        16 last_object: u32 = [uint32],
        17 last_region: u32 = [uint32],
        /// Only in a save that numbers the messages of all members together: the last number.
        18 last_retraction: u64 = [uint64],
        /// Present if time was paused or paced: the time at which it is restored paused.
        19 paused_at: Option<u64> = [uint64, optional],
        /// How many messages the RTI has sent in timestamp order in an owner's place.
        20 answers: u64 = [uint64],
        /// How many objects federates have registered under a name. If absent, all may have had one.
        21 name_uses: Option<u32> = [uint32, optional],
    }

    /// What the FOM's handles stood for. Classes have their full names.
    Names {
        1 object_classes: Vec<String> = [string, repeated],
        2 attributes: Vec<ClassMember> = [message, repeated],
        3 interaction_classes: Vec<String> = [string, repeated],
        4 parameters: Vec<ClassMember> = [message, repeated],
        5 dimensions: Vec<String> = [string, repeated],
        6 transportations: Vec<String> = [string, repeated],
        7 rates: Vec<String> = [string, repeated],
    }

    ClassMember {
        1 class: u32 = [uint32],
        2 name: String = [string],
    }

    Module {
        1 name: String = [string],
        2 text: String = [string],
    }

    Member {
        1 federate: u32 = [uint32],
        2 federate_type: String = [string],
        3 switches: Vec<String> = [string, repeated],
        4 automatic_resign: u32 = [uint32],
        5 time: TimeState = [message, required],
        6 publications: Vec<Publication> = [message, repeated],
        7 subscriptions: Vec<Subscription> = [message, repeated],
        8 directed: Vec<Directed> = [message, repeated],
        9 defaults: Vec<ClassDefault> = [message, repeated],
        /// The withheld callbacks, each a `CallbackRequest` of the Federate Protocol.
        10 withheld: Vec<Bytes> = [bytes = "bytes", repeated],
        11 counts: Vec<Count> = [message, repeated],
        /// Its `HLAfederate` object and that object's region.
        12 object: u32 = [uint32],
        13 region: u32 = [uint32],
        14 next_serial: u32 = [uint32],
        15 report_period_ms: u64 = [uint64],
        16 granted_ms: u64 = [uint64],
        17 advancing_ms: u64 = [uint64],
        /// The id that it was given for this save, if it had asked for one.
        18 save_id: String = [string],
        19 has_unsubscribed: bool = [bool],
        /// The number of its last timestamped message. Without it, `last_retraction` counts.
        20 timestamped_sends: Option<u64> = [uint64, optional],
    }

    TimeState {
        1 now: u64 = [uint64],
        2 before: u64 = [uint64],
        3 least_request: u64 = [uint64],
        4 least_incoming: u64 = [uint64],
        5 regulation: Option<Regulation> = [message, optional],
        6 constrained: bool = [bool],
        7 constraint_requested: bool = [bool],
        8 asynchronous: bool = [bool],
        9 request: Option<u64> = [uint64, optional],
        /// 0 to 4: time advance, that "available", next message, that "available", flush queue.
        10 request_kind: u32 = [uint32],
        /// The timestamp and causal depth of the latest message that it got in timestamp order.
        11 cause: Option<u64> = [uint64, optional],
        12 cause_depth: u32 = [uint32],
        /// Its queue had been emptied up to this time.
        13 released: u64 = [uint64],
    }

    Regulation {
        1 lookahead: u64 = [uint64],
        /// The greatest time plus lookahead so far.
        2 lookahead_end: u64 = [uint64],
        /// The time after the last that it has given up for good.
        3 closed: u64 = [uint64],
    }

    Topic {
        1 class: u32 = [uint32],
        2 is_interaction: bool = [bool],
    }

    Qos {
        1 transportation: u32 = [uint32],
        2 order: u32 = [uint32],
    }

    Publication {
        1 topic: Topic = [message, required],
        2 attributes: Vec<u32> = [uint32, repeated],
        3 advised: bool = [bool],
        4 qos: Option<Qos> = [message, optional],
    }

    Subscription {
        1 topic: Topic = [message, required],
        2 attributes: Vec<u32> = [uint32, repeated],
        3 region: Option<u32> = [uint32, optional],
        4 passive: bool = [bool],
        5 rate: Option<u32> = [uint32, optional],
    }

    Directed {
        1 object_class: u32 = [uint32],
        2 interaction_class: u32 = [uint32],
        /// Absent for a publication.
        3 universal: Option<bool> = [bool, optional],
    }

    ClassDefault {
        1 class: u32 = [uint32],
        2 attributes: Vec<u32> = [uint32, repeated],
        3 qos: Qos = [message, required],
    }

    Count {
        /// The number of a [`Count`](crate::mom::Count).
        1 kind: u32 = [uint32],
        2 transportation: u32 = [uint32],
        3 class: u32 = [uint32],
        4 number: u64 = [uint64],
    }

    Point {
        1 label: String = [string],
        2 tag: Vec<u8> = [bytes = "vec"],
        3 takes_late_joiners: bool = [bool],
        4 moving: Vec<u32> = [uint32, repeated],
        5 achieved: Vec<u32> = [uint32, repeated],
        6 failed: Vec<u32> = [uint32, repeated],
    }

    /// A range that has not been set has 0 as its upper bound.
    Range {
        1 dimension: u32 = [uint32],
        2 lower: u32 = [uint32],
        3 upper: u32 = [uint32],
    }

    Ranges {
        1 ranges: Vec<Range> = [message, repeated],
    }

    Region {
        1 region: u32 = [uint32],
        2 creator: u32 = [uint32],
        3 specified: Vec<Range> = [message, repeated],
        4 committed: Option<Ranges> = [message, optional],
    }

    /// The routing state that many objects share.
    RoutingState {
        1 class: u32 = [uint32],
        /// 0 if it is live, 1 if its deletion may yet be retracted, 2 if it is deleted.
        2 lifecycle: u32 = [uint32],
        3 ownerships: Vec<Ownership> = [message, repeated],
        4 viewers: Vec<Viewer> = [message, repeated],
        5 advised: Vec<Advice> = [message, repeated],
        6 offers: Vec<Offer> = [message, repeated],
        7 confirming: Vec<u32> = [uint32, repeated],
        8 acquisitions: Vec<AcquisitionRequest> = [message, repeated],
        9 ever_owned: Vec<u32> = [uint32, repeated],
        /// The attributes whose last owner was stepped.
        10 stepped: Vec<u32> = [uint32, repeated],
        /// The attributes whose values the RTI has asked for.
        11 asked: Vec<u32> = [uint32, repeated],
    }

    Ownership {
        1 attributes: Vec<u32> = [uint32, repeated],
        2 owner: u32 = [uint32],
        3 qos: Qos = [message, required],
    }

    Viewer {
        1 federate: u32 = [uint32],
        2 known_class: u32 = [uint32],
        /// 0 until a remove is sent to it, 1 until it has seen that, then 2. 3 after a local delete.
        3 knowledge: u32 = [uint32],
        4 scope: Vec<u32> = [uint32, repeated],
        5 knows_scope: bool = [bool],
        6 offered: Vec<u32> = [uint32, repeated],
        7 has_updated: bool = [bool],
        8 has_reflected: bool = [bool],
        /// The attributes of its scope that it wants at a reduced rate.
        9 reduced: Vec<Advice> = [message, repeated],
    }

    /// Attributes whose updates are wanted at a rate.
    Advice {
        1 attributes: Vec<u32> = [uint32, repeated],
        2 rate: Option<u32> = [uint32, optional],
    }

    Offer {
        1 attributes: Vec<u32> = [uint32, repeated],
        2 tag: Vec<u8> = [bytes = "vec"],
    }

    AcquisitionRequest {
        1 attributes: Vec<u32> = [uint32, repeated],
        2 acquirer: u32 = [uint32],
        3 if_available: bool = [bool],
        4 tag: Vec<u8> = [bytes = "vec"],
        /// The time from which it counts, between stepped federates.
        5 due: Option<u64> = [uint64, optional],
        /// The owner is still to be asked.
        6 is_unannounced: bool = [bool],
    }

    Object {
        1 object: u32 = [uint32],
        /// A position in `routings`, counted from 0.
        2 routing: u32 = [uint32],
        3 producer: u32 = [uint32],
        4 name: Option<String> = [string, optional],
        5 regions: Vec<Association> = [message, repeated],
        /// The final values, as the Federate Protocol's `AttributeHandleValueMap`.
        6 values: Bytes = [bytes = "bytes"],
        /// Where its attributes are, other than in the default region.
        7 placement: Vec<Location> = [message, repeated],
        /// No value has been dropped.
        8 is_complete: bool = [bool],
    }

    Location {
        1 attributes: Vec<u32> = [uint32, repeated],
        /// Absent for the default region.
        2 ranges: Option<Ranges> = [message, optional],
        /// Present if the ranges are those of a former owner: the time at which it gave the attributes up.
        3 kept_since: Option<u64> = [uint64, optional],
    }

    Association {
        1 attributes: Vec<u32> = [uint32, repeated],
        2 region: u32 = [uint32],
    }

    Reservation {
        1 name: String = [string],
        2 holder: u32 = [uint32],
        3 lapsed: bool = [bool],
    }

    /// A message that waits for constrained federates, or is in an object's history.
    Held {
        /// 0 for a reflection, 1 for an interaction, 2 for a remove, 3 for another change in the history.
        1 kind: u32 = [uint32],
        2 receivers: Vec<u32> = [uint32, repeated],
        3 producer: u32 = [uint32],
        /// Its object, or the target of a directed interaction.
        4 object: Option<u32> = [uint32, optional],
        /// The registered class, or the class that was sent.
        5 class: u32 = [uint32],
        6 received_class: u32 = [uint32],
        /// The Federate Protocol's `AttributeHandleValueMap` or `ParameterHandleValueMap`.
        7 values: Bytes = [bytes = "bytes"],
        8 tag: Vec<u8> = [bytes = "vec"],
        9 transportation: u32 = [uint32],
        10 regions: Vec<Ranges> = [message, repeated],
        11 time: Option<u64> = [uint64, optional],
        /// Present if it was sent in timestamp order.
        12 retraction: Option<u32> = [uint32, optional],
        /// These three order it among the others. Without `due` it waits in receive order.
        13 due: Option<u64> = [uint64, optional],
        14 depth: u32 = [uint32],
        15 sender_name: String = [string],
        /// It is or was kept: in its object's history, or as an interaction.
        16 is_kept: bool = [bool],
        /// Present if it still is.
        17 entry: Option<Entry> = [message, optional],
    }

    Entry {
        /// 0 to 7: update, move, deletion, request, release, transfer, denial, interaction.
        1 kind: u32 = [uint32],
        2 attributes: Vec<u32> = [uint32, repeated],
        /// Where the attributes were before a move or a deletion.
        3 former: Vec<Location> = [message, repeated],
        /// The federate whose request is denied.
        4 denied: u32 = [uint32],
        /// The attributes that have been given up since an update.
        5 released: Vec<u32> = [uint32, repeated],
        /// The federates that an interaction has been queued for or given to.
        6 recipients: Vec<u32> = [uint32, repeated],
    }

    /// A message that its sender may still retract.
    Sent {
        1 retraction: u32 = [uint32],
        2 sender: u32 = [uint32],
        3 time: u64 = [uint64],
        4 reached: Vec<u32> = [uint32, repeated],
        5 deletes: Option<u32> = [uint32, optional],
        6 updates: Option<u32> = [uint32, optional],
        7 attributes: Vec<u32> = [uint32, repeated],
    }
}
