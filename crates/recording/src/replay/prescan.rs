//! A first reading of a recording, for what a replay must know before it starts.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use foldhash::{HashMap, HashSet};
use wshla_api::{LogicalTime, TimeType};
use wshla_tool::terminal::progress;
use wshla_traffic::{Event, Kind, Region};

use crate::reader::Reader;

#[derive(Default)]
pub struct Survey {
    /// How many events are to be played.
    pub events: u64,
    pub time_type: TimeType,
    /// A restore takes time back, so under time management nothing after it can be played.
    pub ends_at_restore: bool,
    /// The attributes that are updated, by class.
    pub attributes: BTreeMap<String, BTreeSet<String>>,
    pub interactions: BTreeSet<String>,
    /// The class of a target, with that of an interaction.
    pub directed: BTreeSet<(String, String)>,
    /// The class of each object by its name.
    pub objects: HashMap<String, String>,
    pub dimensions: BTreeSet<String>,
    /// The first regions that each object was updated in, as an event with nothing else, by its discovery's position.
    first_regions: HashMap<u64, Vec<u8>>,
    /// The position of the discovery of each object that has not been updated in a region yet.
    unplaced: HashMap<String, u64>,
    /// The messages that were taken back, each after how many restores.
    pub retracted: HashSet<(u32, u64)>,
    /// The position and timestamp of each message in timestamp order that no later one undercuts or equals.
    floors: Vec<(u64, LogicalTime)>,
}

/// The MOM's interactions are commands to the RTI about federates of the past.
pub fn is_command(event: &Event<'_>) -> bool {
    event.kind == Kind::Interaction && event.class.split('.').next() == Some("HLAmanager")
}

fn note(set: &mut BTreeSet<String>, name: &str) {
    if !set.contains(name) {
        set.insert(name.into());
    }
}

impl Survey {
    pub fn of(reader: &mut Reader, is_timed: bool) -> Result<Self> {
        let (mut survey, mut restores) = (Self { time_type: reader.time_type, ..Self::default() }, 0);
        let progress = progress("Reading", Some(reader.size));
        while reader.advance()? {
            let event = reader.event()?;
            match event.kind {
                Kind::Restore if !survey.floors.is_empty() => {
                    survey.ends_at_restore = true;
                    break;
                }
                Kind::Restore => restores += 1,
                Kind::Retract => _ = survey.retracted.insert((restores, event.retraction)),
                _ if is_command(&event) => {}
                _ => survey.note(&event, is_timed),
            }
            if survey.events % 4096 == 0 {
                progress.set_position(reader.offset);
            }
            survey.events += 1;
        }
        Ok(survey)
    }

    fn note(&mut self, event: &Event<'_>, is_timed: bool) {
        event.regions.iter().flatten().for_each(|range| note(&mut self.dimensions, range.dimension));
        if event.kind == Kind::Discover {
            self.unplaced.insert(event.object.into(), self.events);
            self.objects.insert(event.object.into(), event.class.into());
            self.attributes.entry(event.class.into()).or_default();
        } else if event.kind != Kind::Interaction {
            let attributes = self.attributes.get_mut(event.class);
            attributes.into_iter().for_each(|set| event.values.iter().for_each(|(name, _)| note(set, name)));
            if !event.regions.is_empty()
                && let Some(discovery) = self.unplaced.remove(event.object)
            {
                let regions = Event { regions: event.regions.clone(), ..Event::default() };
                regions.encode(self.first_regions.entry(discovery).or_default());
            }
        } else if let Some(target) = self.objects.get(event.object) {
            self.directed.insert((target.clone(), event.class.into()));
        } else {
            note(&mut self.interactions, event.class);
        }
        if let Some(time) = event.time.filter(|_| is_timed && event.is_timestamp_ordered) {
            while self.floors.pop_if(|(_, later)| *later >= time).is_some() {}
            self.floors.push((self.events, time));
        }
    }

    /// Where the object that is discovered at this position is first updated.
    pub fn first_regions(&self, position: u64) -> Result<Vec<Region<'_>>> {
        Ok(Event::decode(self.first_regions.get(&position).map_or(&[], Vec::as_slice))?.regions)
    }

    /// The least timestamp among the messages in timestamp order from this position on.
    pub fn floor(&self, position: u64) -> Option<LogicalTime> {
        self.floors.get(self.floors.partition_point(|(at, _)| *at < position)).map(|(_, time)| *time)
    }
}
