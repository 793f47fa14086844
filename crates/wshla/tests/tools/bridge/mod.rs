//! `bridge`, between the federations "east" and "west".

mod choosing;
mod links;
mod mirroring;
mod points;
mod rings;
mod saves;
mod time;
mod vendor;

use std::collections::{BTreeMap, HashMap};
use std::process::ChildStderr;

use super::*;

const ROAD: &str = include_str!("../../../../server/tests/server/fom.xml");

/// The same classes as [`ROAD`], with other handles.
fn other_road() -> String {
    let tree = "<objectClass><name>Tree</name><attribute><name>Height</name></attribute></objectClass>";
    let horn = "<interactionClass><name>Horn</name><parameter><name>Pitch</name></parameter></interactionClass>";
    ROAD.replacen("<name>HLAobjectRoot</name>", &format!("<name>HLAobjectRoot</name>{tree}"), 1).replacen(
        "<name>HLAinteractionRoot</name>",
        &format!("<name>HLAinteractionRoot</name>{horn}"),
        1,
    )
}

fn file(content: &str) -> FomModule {
    FomModule::File { name: "road.xml".into(), content: content.to_owned().into() }
}

/// A running bridge, and what it has said.
struct Bridge {
    process: Running,
    errors: BufReader<ChildStderr>,
    said: String,
}

impl Bridge {
    fn of(mut process: Running) -> Self {
        Self { errors: BufReader::new(process.0.stderr.take().unwrap()), process, said: String::new() }
    }

    #[track_caller]
    fn until_it_says(&mut self, text: &str, times: usize) {
        while self.said.matches(text).count() < times {
            assert_ne!(self.errors.read_line(&mut self.said).unwrap(), 0, "it ended, having said: {}", self.said);
        }
    }

    fn ready(mut self) -> Self {
        self.until_it_says("Mirroring", 2);
        self
    }

    /// Its summary.
    fn stop(mut self) -> Value {
        assert!(Command::new("kill").arg(self.process.0.id().to_string()).status().unwrap().success());
        let out = std::io::read_to_string(self.process.0.stdout.take().unwrap()).unwrap();
        assert!(self.process.0.wait().unwrap().success());
        serde_json::from_str(&out).unwrap()
    }
}

impl World {
    /// With a data directory.
    fn with(change: impl FnOnce(&mut Config)) -> Self {
        let (mut config, folder) = (Config::on_any_port(), tempfile::tempdir().unwrap());
        config.data_dir = Some(folder.path().into());
        change(&mut config);
        Self { server: Server::start(config).unwrap(), folder }
    }

    fn create(&self, federation: &str, fom: &str, time: &str) {
        connect(&self.server.url()).unwrap().create_federation_execution(federation, [file(fom)], None, time).unwrap();
    }

    /// With both federations, whose handles differ.
    fn divided() -> Self {
        let world = Self::with(|_| {});
        world.create("east", ROAD, "");
        world.create("west", &other_road(), "");
        world
    }

    fn bridge(&self, flags: &str) -> Bridge {
        Bridge::of(self.start(format!("bridge east west --json {flags}").trim()))
    }

    /// The bridge as a federation's server sees it.
    fn bridge_in(&self, federation: &str) -> Value {
        let federates = self.json_lines(&format!("ls {federation} --json")).remove(0);
        federates.as_array().unwrap().iter().find(|one| one["federateType"] == "wshla bridge").unwrap().clone()
    }

    fn enter(&self, federation: &str, name: &str) -> Peer {
        let federate = self.join_to(federation, name);
        federate
            .subscribe_object_class_attributes(federate.car, [federate.place, federate.cargo], None, false)
            .unwrap();
        federate.subscribe_interaction_class(federate.chat, false).unwrap();
        let (own, names, cars, chats) = Default::default();
        Peer { federate, own, names, cars, chats }
    }
}

/// A federate that knows the others' cars, and provides the cargo of its own.
struct Peer {
    federate: Federate,
    own: HashMap<ObjectInstanceHandle, (String, u32)>,
    names: HashMap<ObjectInstanceHandle, String>,
    /// The cargo of each car that it has discovered.
    cars: BTreeMap<String, Option<u32>>,
    /// The tags of the interactions that it has received.
    chats: Vec<String>,
}

impl std::ops::Deref for Peer {
    type Target = Federate;

    fn deref(&self) -> &Federate {
        &self.federate
    }
}

impl Peer {
    fn add(&mut self, name: &str, cargo: u32) -> ObjectInstanceHandle {
        self.pipeline().reserve_object_instance_name(name).unwrap();
        let car = self.register_object_instance(self.car, name).unwrap();
        self.own.insert(car, (name.into(), cargo));
        self.load(car, cargo);
        car
    }

    fn load(&mut self, car: ObjectInstanceHandle, cargo: u32) {
        self.own.get_mut(&car).unwrap().1 = cargo;
        self.update_attribute_values(car, [(self.cargo, cargo.to_be_bytes())], "", None).unwrap();
    }

    fn scrap(&mut self, car: ObjectInstanceHandle) {
        self.own.remove(&car);
        self.delete_object_instance(car, "scrap", None).unwrap();
    }

    /// What the other side should know.
    fn fleet(&self) -> BTreeMap<String, Option<u32>> {
        self.own.values().map(|(name, cargo)| (name.clone(), Some(*cargo))).collect()
    }

    fn take(&mut self, timeout: Duration) -> Option<Callback> {
        let callback = self.next_callback(timeout).unwrap()?;
        match &callback {
            Callback::DiscoverObjectInstance { object, name, .. } => {
                assert_eq!(self.cars.insert(name.clone(), None), None);
                self.names.insert(*object, name.clone());
            }
            Callback::ReflectAttributeValues { object, values, .. } => {
                if let Some(cargo) = values.get(self.cargo) {
                    *self.cars.get_mut(&self.names[object]).unwrap() =
                        Some(u32::from_be_bytes(cargo.try_into().unwrap()));
                }
            }
            Callback::RemoveObjectInstance { object, .. } => _ = self.cars.remove(&self.names.remove(object).unwrap()),
            Callback::ProvideAttributeValueUpdate { object, attributes, .. } => {
                if let Some((_, cargo)) = self.own.get(object).filter(|_| attributes.contains(&self.cargo)) {
                    self.load(*object, *cargo);
                }
            }
            Callback::ReceiveInteraction { tag, .. } => self.chats.push(String::from_utf8_lossy(tag).into()),
            _ => {}
        }
        Some(callback)
    }

    /// The next callback with this name.
    #[track_caller]
    fn next(&mut self, name: &str) -> Callback {
        loop {
            let callback = self.take(LONG).expect(name);
            if callback.kind().name() == name {
                return callback;
            }
        }
    }

    /// The names of the callbacks that come before an interaction which another sends now.
    fn callbacks_before_word_from(&mut self, other: &Peer) -> Vec<&'static str> {
        other.say("word", None);
        let names = std::iter::repeat_with(|| self.take(LONG).unwrap().kind().name());
        names.take_while(|name| *name != "receiveInteraction").collect()
    }
}

/// Lets both take callbacks until something holds.
#[track_caller]
fn run_until(east: &mut Peer, west: &mut Peer, holds: impl Fn(&Peer, &Peer) -> bool) {
    let start = Instant::now();
    while !holds(east, west) {
        assert!(start.elapsed() < LONG, "east knows {:?}, and west {:?}", east.cars, west.cars);
        for peer in [&mut *east, &mut *west] {
            while peer.take(Duration::from_millis(1)).is_some() {}
        }
    }
}

#[track_caller]
fn agree(east: &mut Peer, west: &mut Peer) {
    run_until(east, west, |east, west| east.cars == west.fleet() && west.cars == east.fleet());
}
