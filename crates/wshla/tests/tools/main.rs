//! The operator's commands, run as a user would, against a server with the federation "road".

#[path = "../../../server/tests/server/harness/adapter.rs"]
mod adapter;
mod bridge;
mod config;
mod demo;
mod export;
mod looking;
mod names;
mod recording;
#[path = "../../../server/tests/server/harness/relay.rs"]
mod relay;

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;
use wshla_client::*;
use wshla_server::{Config, Server};

/// No test waits this long unless it is failing.
const LONG: Duration = Duration::from_secs(60);

struct World {
    server: Server,
    folder: TempDir,
}

/// A command that is still running. It does not outlive its test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

impl Running {
    /// Standard output, or standard error if it has failed.
    fn end(mut self) -> Result<String, String> {
        let out = std::io::read_to_string(self.0.stdout.take().unwrap()).unwrap();
        let errors = std::io::read_to_string(self.0.stderr.take().unwrap()).unwrap();
        if self.0.wait().unwrap().success() { Ok(out) } else { Err(errors) }
    }
}

impl World {
    fn new() -> Self {
        Self { server: Server::start(Config::on_any_port()).unwrap(), folder: tempfile::tempdir().unwrap() }
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn start(&self, arguments: &str) -> Running {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wshla"));
        command.args(arguments.split(' ')).env("WSHLA_URL", self.server.url()).current_dir(&self.folder);
        Running(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    fn run(&self, arguments: &str) -> Result<String, String> {
        self.start(arguments).end()
    }

    fn json_lines(&self, arguments: &str) -> Vec<Value> {
        self.run(arguments).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Starts to record "road", and waits until the server has accepted that.
    fn record(&self, file: &str) -> Running {
        let mut recorder = self.start(&format!("record road {file}"));
        BufReader::new(recorder.0.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        recorder
    }

    /// Creates the federation if need be.
    fn join(&self, name: &str) -> Federate {
        let rti = connect(&self.server.url()).unwrap();
        let content = include_str!("../../../server/tests/server/fom.xml").into();
        _ = rti.create_federation_execution("road", [FomModule::File { name: "road.xml".into(), content }], None, None);
        self.join_to("road", name)
    }

    fn join_to(&self, federation: &str, name: &str) -> Federate {
        let rti = connect(&self.server.url()).unwrap();
        rti.join_federation_execution(name, "test", federation, []).unwrap();
        let (car, chat) =
            (rti.get_object_class_handle("Car").unwrap(), rti.get_interaction_class_handle("Chat").unwrap());
        let [place, cargo] = ["Place", "Cargo"].map(|name| rti.get_attribute_handle(car, name).unwrap());
        rti.publish_object_class_attributes(car, [place, cargo]).unwrap();
        rti.publish_interaction_class(chat).unwrap();
        Federate { text: rti.get_parameter_handle(chat, "Text").unwrap(), rti, car, place, cargo, chat }
    }

    fn destroy(&self, federates: impl IntoIterator<Item = Federate>) {
        federates.into_iter().for_each(|one| one.resign_federation_execution(ResignAction::DeleteObjects).unwrap());
        connect(&self.server.url()).unwrap().destroy_federation_execution("road").unwrap();
    }
}

struct Federate {
    rti: Ambassador,
    car: ObjectClassHandle,
    place: AttributeHandle,
    cargo: AttributeHandle,
    chat: InteractionClassHandle,
    text: ParameterHandle,
}

impl std::ops::Deref for Federate {
    type Target = Ambassador;

    fn deref(&self) -> &Ambassador {
        &self.rti
    }
}

impl Federate {
    /// The callbacks before the next one with this name.
    fn until(&self, name: &str) -> Vec<Callback> {
        let callbacks = std::iter::repeat_with(|| self.next_callback(LONG).unwrap().expect(name));
        callbacks.take_while(|callback| callback.kind().name() != name).collect()
    }

    fn in_time(self, lookahead: f64) -> Self {
        self.enable_time_constrained().unwrap();
        self.until("timeConstrainedEnabled");
        self.enable_time_regulation(lookahead).unwrap();
        self.until("timeRegulationEnabled");
        self
    }

    fn register(&self, name: &str) -> ObjectInstanceHandle {
        self.reserve_object_instance_name(name).unwrap();
        self.until("objectInstanceNameReservationSucceeded");
        self.register_object_instance(self.car, name).unwrap()
    }

    fn drive(&self, car: ObjectInstanceHandle, metres: u8, time: Option<f64>) {
        let place = [1, 0, 0, 0, 0, 0, 0, metres];
        self.update_attribute_values(car, [(self.place, place)], "", time.map(LogicalTime::from)).unwrap();
        self.flush().unwrap();
    }

    fn say(&self, text: &str, time: Option<f64>) -> Option<MessageRetractionHandle> {
        let value = [&(text.len() as u32).to_be_bytes(), text.as_bytes()].concat();
        self.wait(self.send_interaction(self.chat, [(self.text, value)], text, time.map(LogicalTime::from)).unwrap())
            .unwrap()
    }
}

#[track_caller]
fn eventually(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < LONG, "it never came to hold");
    }
}
