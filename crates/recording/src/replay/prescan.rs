//! A first pass over a recording, which collects what a replay must know before it starts.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use foldhash::{HashMap, HashSet};
use wshla_api::{LogicalTime, TimeType};
use wshla_tool::terminal::progress;
use wshla_traffic::{Event, Kind, Region};

use crate::reader::Reader;

#[derive(Default)]
pub struct Prescan {
    /// How many events are to be played.
    pub events: u64,
    pub time_type: TimeType,
    /// A restore takes time back, so under time management nothing after it can be played.
    pub ends_at_restore: bool,
    /// The attributes that are updated, by class.
    pub attributes: BTreeMap<String, BTreeSet<String>>,
    pub interactions: BTreeSet<String>,
    /// The directed interactions: the class of the target, and the class of the interaction.
    pub directed: BTreeSet<(String, String)>,
    /// The class of each object by its name.
    pub objects: HashMap<String, String>,
    pub dimensions: BTreeSet<String>,
    /// The regions of each object's first update that has any, encoded as an event, by the position of its discovery.
    first_regions: HashMap<u64, Vec<u8>>,
    /// The position of the discovery of each object that has not been updated in a region yet.
    without_region: HashMap<String, u64>,
    /// The retracted messages: the number of restores before each, and its retraction number.
    pub retracted: HashSet<(u32, u64)>,
    /// The position and timestamp of each message in timestamp order whose timestamp is less than all later ones.
    least_times: Vec<(u64, LogicalTime)>,
}

/// The MOM's interactions are not replayed, since they are commands to the RTI about the recorded federates.
pub fn is_mom_interaction(event: &Event<'_>) -> bool {
    event.kind == Kind::Interaction && event.class.split('.').next() == Some("HLAmanager")
}

fn insert(set: &mut BTreeSet<String>, name: &str) {
    if !set.contains(name) {
        set.insert(name.into());
    }
}

impl Prescan {
    pub fn read(reader: &mut Reader, is_timed: bool) -> Result<Self> {
        let (mut prescan, mut restores) = (Self { time_type: reader.time_type, ..Self::default() }, 0);
        let progress = progress("Reading", Some(reader.size));
        while reader.advance()? {
            let event = reader.event()?;
            match event.kind {
                Kind::Restore if !prescan.least_times.is_empty() => {
                    prescan.ends_at_restore = true;
                    break;
                }
                Kind::Restore => restores += 1,
                Kind::Retract => _ = prescan.retracted.insert((restores, event.retraction)),
                _ if is_mom_interaction(&event) => {}
                _ => prescan.record(&event, is_timed),
            }
            if prescan.events % 4096 == 0 {
                progress.set_position(reader.offset);
            }
            prescan.events += 1;
        }
        Ok(prescan)
    }

    fn record(&mut self, event: &Event<'_>, is_timed: bool) {
        event.regions.iter().flatten().for_each(|range| insert(&mut self.dimensions, range.dimension));
        if event.kind == Kind::Discover {
            self.without_region.insert(event.object.into(), self.events);
            self.objects.insert(event.object.into(), event.class.into());
            self.attributes.entry(event.class.into()).or_default();
        } else if event.kind != Kind::Interaction {
            let attributes = self.attributes.get_mut(event.class);
            attributes.into_iter().for_each(|set| event.values.iter().for_each(|(name, _)| insert(set, name)));
            if !event.regions.is_empty()
                && let Some(discovery) = self.without_region.remove(event.object)
            {
                let regions = Event { regions: event.regions.clone(), ..Event::default() };
                regions.encode(self.first_regions.entry(discovery).or_default());
            }
        } else if let Some(target) = self.objects.get(event.object) {
            self.directed.insert((target.clone(), event.class.into()));
        } else {
            insert(&mut self.interactions, event.class);
        }
        if let Some(time) = event.time.filter(|_| is_timed && event.is_timestamp_ordered) {
            while self.least_times.pop_if(|(_, later)| *later >= time).is_some() {}
            self.least_times.push((self.events, time));
        }
    }

    /// The first regions of the object that is discovered at this position.
    pub fn first_regions(&self, position: u64) -> Result<Vec<Region<'_>>> {
        Ok(Event::decode(self.first_regions.get(&position).map_or(&[], Vec::as_slice))?.regions)
    }

    /// The least timestamp among the messages in timestamp order from this position on.
    pub fn least_time(&self, position: u64) -> Option<LogicalTime> {
        self.least_times.get(self.least_times.partition_point(|(at, _)| *at < position)).map(|(_, time)| *time)
    }
}
