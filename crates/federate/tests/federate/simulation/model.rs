//! A simple model of what each federate should know. It keeps every call, and knows nothing of queues or regions' indexes.

use std::collections::BTreeMap;
use std::ops::Range;

/// The time from which a call counts. One without a time counts at once, for everyone.
pub type Due = Option<f64>;

#[derive(Clone, Debug)]
pub struct Write {
    pub attribute: &'static str,
    pub value: i32,
    pub due: Due,
    pub writer: usize,
    /// By a later owner's write that is not after it, or by one without a time.
    is_replaced: bool,
    pub is_released: bool,
}

#[derive(Clone, Default, Debug)]
pub struct Car {
    pub writes: Vec<Write>,
    /// The first is its registration. Without a place it is everywhere.
    moves: Vec<(Due, Option<u32>)>,
    pub deletion: Option<Due>,
    /// The federate that each attribute was last known to belong to.
    pub owners: BTreeMap<&'static str, usize>,
    pub has_changed_hands: bool,
    /// It belongs to stepped federates only, and the painter may take its colour alone.
    pub is_shared: bool,
}

impl Car {
    pub fn write(&mut self, attribute: &'static str, value: i32, due: Due, writer: usize) {
        for earlier in self.writes.iter_mut().filter(|earlier| earlier.attribute == attribute) {
            earlier.is_replaced |= due.is_none() || earlier.is_released && earlier.due >= due;
        }
        self.writes.push(Write { attribute, value, due, writer, is_replaced: false, is_released: false });
    }

    pub fn place(&mut self, place: Option<u32>, due: Due) {
        self.moves.retain(|(earlier, _)| due.is_some() && *earlier <= due);
        self.moves.push((due, place));
    }

    /// The value that a federate has at a time. Its own writes count at once.
    pub fn value(&self, attribute: &str, reader: usize, time: f64) -> Option<i32> {
        let counts = |write: &&Write| !write.is_replaced && (write.due <= Some(time) || write.writer == reader);
        let writes = self.writes.iter().filter(|write| write.attribute == attribute).filter(counts);
        writes.max_by(|a, b| a.due.partial_cmp(&b.due).unwrap()).map(|write| write.value)
    }

    /// Whether a value is a former owner's own, which it may hold until its time although it has been replaced.
    pub fn may_hold(&self, value: Option<i32>, reader: usize, time: f64) -> bool {
        self.writes.iter().any(|write| {
            Some(write.value) == value && write.writer == reader && write.is_replaced && write.due > Some(time)
        })
    }

    /// Whether it is in a region, if the moves up to a time have taken effect.
    pub fn is_in(&self, region: &Option<Range<u32>>, time: f64) -> bool {
        let place = self.moves.iter().rfind(|(due, _)| *due <= Some(time));
        place.is_some_and(|(_, place)| place.zip(region.as_ref()).is_none_or(|(place, region)| region.contains(&place)))
    }

    pub fn is_deleted(&self, time: f64) -> bool {
        self.deletion.is_some_and(|due| due <= Some(time))
    }
}
