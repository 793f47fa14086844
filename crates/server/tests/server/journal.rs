//! Federates whose server is replaced by another, after a suspension or a crash.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::Duration;

use serde_json::json;
use tempfile::TempDir;
use wshla_client::*;
use wshla_server::{Config, JournalMode, Server};
use wshla_traffic::{Event, Frame};

use crate::harness::*;

/// One server after another, behind a relay that stands for their port.
struct Site {
    server: Server,
    folder: TempDir,
    relay: Relay,
    config: Config,
    /// Those that count as dead.
    former: Vec<(Server, TempDir)>,
}

fn copy(from: &Path, to: &Path) {
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        match entry.file_type().unwrap().is_dir() {
            true => fs::create_dir(&target).map(|()| copy(&entry.path(), &target)).unwrap(),
            false => _ = fs::copy(entry.path(), target).unwrap(),
        }
    }
}

fn start(config: &Config, folder: &TempDir) -> Server {
    Server::start(Config { data_dir: Some(folder.path().into()), ..config.clone() }).unwrap()
}

impl Site {
    fn new(configure: impl FnOnce(&mut Config)) -> Self {
        let (mut config, folder) = (Config::on_any_port(), tempfile::tempdir().unwrap());
        configure(&mut config);
        let server = start(&config, &folder);
        Self { relay: Relay::to(server.address()), server, folder, config, former: Vec::new() }
    }

    fn with_road(configure: impl FnOnce(&mut Config)) -> Self {
        let site = Self::new(configure);
        site.connect().create_federation_execution("road", [fom()], None, None).unwrap();
        site
    }

    fn url(&self) -> String {
        self.relay.url("http")
    }

    /// Goes past the relay.
    fn connect(&self) -> Ambassador {
        connect(&self.server.url()).unwrap()
    }

    fn join(&self, name: &str) -> Federate {
        Federate::join(connect(&self.relay.url("ws")).unwrap(), name)
    }

    fn status(&self) -> (u16, serde_json::Value) {
        Json::new(&self.server.url()).get("/v1/federations/road/status")
    }

    /// Starts the next server on what this one has on its disk now. Nothing may be under way. Links stay down.
    fn crash(&mut self) {
        let (folder, stopped) = (tempfile::tempdir().unwrap(), self.relay.state.flow.write());
        copy(self.folder.path(), folder.path());
        self.relay.state.is_down.store(true, Ordering::Relaxed);
        self.relay.cut();
        drop(stopped);
        let server = start(&self.config, &folder);
        self.former.push((std::mem::replace(&mut self.server, server), std::mem::replace(&mut self.folder, folder)));
    }

    fn suspend(&mut self) {
        self.relay.state.is_down.store(true, Ordering::Relaxed);
        self.server.suspend().unwrap();
        self.server = Server::start(Config::on_any_port()).unwrap();
        self.server = start(&self.config, &self.folder);
    }

    fn let_resume(&self) {
        *self.relay.state.server.lock() = Some(self.server.address());
        self.relay.state.is_down.store(false, Ordering::Relaxed);
    }

    /// Crashes in even rounds, and suspends in the others.
    fn restart(&mut self, round: u8) {
        if round.is_multiple_of(2) {
            self.crash()
        } else {
            self.suspend()
        }
        self.let_resume();
    }
}

/// The same session on a new connection, since the relay has cut the old ones.
fn anew(site: &Site, client: &Json) -> Json {
    let mut fresh = Json::new(&site.url());
    (fresh.headers, fresh.last) = (client.headers.clone(), client.last);
    fresh
}

fn heard(soap: &Soap) -> Vec<String> {
    Soap::texts(&soap.evoke(100), "userSuppliedTag").into_iter().map(String::from).collect()
}

#[test]
fn federates_on_every_binding_lose_and_repeat_nothing() {
    for journal in [JournalMode::Local, JournalMode::Sync] {
        let mut site = Site::with_road(|config| config.journal = Some(journal));
        let (a, b) = (site.join("a"), site.join("b").subscribed());
        let (mut json, mut soap) = (Json::join(&site.url(), "json"), Soap::join(&site.url(), "soap"));
        for round in 0..4 {
            a.say(&round.to_string());
            a.flush().unwrap();
            site.restart(round);
            (json, soap.http) = (anew(&site, &json), anew(&site, &soap.http));
            assert_eq!(b.hear(), round.to_string());
            assert_eq!(json.until("receiveInteraction")["values"]["Text"], round.to_string());
            assert_eq!(heard(&soap).len(), 1, "round {round}");
            // Once this is answered, the server has noted that it has written the callback.
            soap.ok("queryLogicalTime", "");
        }
        assert!(heard(&soap).is_empty() && site.status().1["federates"].as_array().unwrap().len() == 4);
    }
}

#[test]
fn a_numbered_call_that_is_sent_again_to_the_next_server_gets_its_first_answer() {
    let mut site = Site::with_road(|_| {});
    let (a, mut json, mut soap) = (site.join("a"), Json::join(&site.url(), "json"), Soap::join(&site.url(), "soap"));
    a.say("once");
    a.flush().unwrap();
    let answers = |json: &Json, soap: &Soap| {
        let register = |number, class| {
            json.with("wshla-sequence", number).call("registerObjectInstance", json!({ "class": class }))
        };
        let (object, unknown, unpublished) = (register(1, "Car"), register(2, "Cat"), register(3, "HLAobjectRoot"));
        let deleted = json.with("wshla-sequence", 4).ok("deleteObjectInstance", json!({ "object": object.1 }));
        let by_soap = [soap.with("sequence", 1).ok("enableTimeConstrained", ""), soap.with("sequence", 2).evoke(100)];
        (object, unknown, unpublished, deleted, by_soap)
    };
    let first = answers(&json, &soap);
    assert!(first.0.1.is_string() && first.1.0 != 200 && first.4[1].contains("receiveInteraction"), "{first:?}");
    for round in 0..2 {
        site.restart(round);
        (json, soap.http) = (anew(&site, &json), anew(&site, &soap.http));
        assert_eq!(answers(&json, &soap), first);
    }
    assert!(!soap.with("sequence", 3).evoke(100).contains("receiveInteraction"));
    assert_eq!(site.status().1["objects"], 0);
}

#[test]
fn a_save_goes_on_and_so_do_the_description_and_the_pause() {
    let mut site = Site::with_road(|_| {});
    let (a, admin) = (site.join("a"), Json::new(&site.server.url()));
    assert!(admin.request("PUT", "/v1/federations/road/about", r#"{"description":"kept"}"#).0 < 300);
    assert_eq!(admin.request("POST", "/v1/federations/road/time", r#"{"action":"pause"}"#).0, 200);
    a.request_federation_save("noon", None).unwrap();
    a.until("initiateFederateSave");
    site.restart(0);
    a.federate_save_begun().unwrap();
    site.restart(1);
    a.federate_save_complete().unwrap();
    a.until("federationSaved");
    assert_eq!(site.status().1["control"]["mode"], "paused");
    assert_eq!(Json::new(&site.server.url()).get("/v1/federations/road").1["description"], "kept");
    a.resign_federation_execution(ResignAction::NoAction).unwrap();
    site.restart(0);
    a.destroy_federation_execution("road").unwrap();
    site.restart(1);
    assert_eq!(site.status().0, 404);
}

#[test]
fn a_fresh_run_waits_for_a_resume_and_replaces_a_federation_that_has_none() {
    let mut site = Site::with_road(|_| {});
    let (old, other_relay) = (site.join("a"), Relay::to(site.server.address()));
    // It resumes, but is no member.
    let resigned = Federate::join(connect(&other_relay.url("ws")).unwrap(), "resigned");
    resigned.resign_federation_execution(ResignAction::NoAction).unwrap();
    site.crash();
    *other_relay.state.server.lock() = Some(site.server.address());
    other_relay.cut();
    resigned.list_federation_executions().unwrap();
    let fresh = site.connect();
    let refused = fresh.join_federation_execution("b", "test", "road", []).unwrap_err();
    assert!(
        refused.kind() == ExceptionKind::FederationExecutionDoesNotExist && refused.to_string().contains("restart")
    );
    fresh.create_federation_execution("road", [fom()], None, None).unwrap();
    fresh.join_federation_execution("a", "test", "road", []).unwrap();
    site.let_resume();
    old.until("connectionLost");
    assert_eq!(site.status().1["federates"].as_array().unwrap().len(), 1);
}

#[test]
fn once_a_member_has_resumed_others_can_join_but_take_no_name() {
    let mut site = Site::with_road(|_| {});
    let (_resuming, _absent) = (site.join("a"), Federate::join(site.connect(), "absent"));
    site.crash();
    let late = site.connect();
    std::thread::scope(|scope| {
        let creating = scope.spawn(|| late.create_federation_execution("road", [fom()], None, None));
        site.let_resume();
        assert_eq!(refusal(creating.join().unwrap()), ExceptionKind::FederationExecutionAlreadyExists);
    });
    assert_eq!(
        refusal(late.join_federation_execution("absent", "test", "road", [])),
        ExceptionKind::FederateNameAlreadyInUse
    );
    late.join_federation_execution("late", "test", "road", []).unwrap();
}

#[test]
fn a_federation_that_nobody_resumes_is_dropped_with_its_journal() {
    let mut site = Site::with_road(|config| config.resume_window = Duration::from_millis(200));
    let _gone = Federate::join(site.connect(), "a");
    site.crash();
    eventually(|| site.status().0 == 404 && fs::read_dir(site.folder.path().join("journals")).unwrap().count() == 0);
}

#[test]
fn a_journal_holds_no_token_and_one_that_was_revoked_meanwhile_cannot_resume() {
    let mut site = Site::new(|config| config.tokens = true);
    let tokens = [(); 2].map(|()| site.server.issue_admin_token().unwrap());
    let [kept, revoked] = [0, 1].map(|index| {
        let rti = Ambassador::open(&site.relay.url("ws"), &Options::default()).unwrap();
        let configuration =
            RtiConfiguration { settings: format!("wshla.token={}", tokens[index]), ..Default::default() };
        rti.connect(configuration.clone(), None).unwrap();
        _ = rti.create_federation_execution("road", [fom()], None, None);
        rti.join_federation_execution("first", "test", "road", []).unwrap();
        // Its session now stays in the federation's engine, and its next connect goes through that.
        rti.resign_federation_execution(ResignAction::NoAction).and_then(|()| rti.disconnect()).unwrap();
        rti.connect(configuration, Credentials::password(&tokens[index])).unwrap();
        Federate::join(rti, &index.to_string())
    });
    let journal = fs::read_dir(site.folder.path().join("journals")).unwrap().next().unwrap().unwrap().path();
    let content = ["log", "checkpoint-0"].map(|name| fs::read(journal.join(name)).unwrap()).concat();
    assert!(tokens.iter().all(|token| !String::from_utf8_lossy(&content).contains(token.rsplit('_').next().unwrap())));

    let path = site.folder.path().join("tokens.json");
    let mut file: serde_json::Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    file["tokens"].as_array_mut().unwrap().retain(|token| !tokens[1].contains(token["id"].as_str().unwrap()));
    fs::write(path, file.to_string()).unwrap();
    site.restart(0);
    kept.query_logical_time().unwrap();
    revoked.until("connectionLost");
    let id = tokens[0].split('_').nth(1).unwrap();
    Json::new(&site.server.url()).bearing(&tokens[0]).request("DELETE", &format!("/v1/tokens/{id}"), "");
    kept.until("connectionLost");
}

#[test]
fn callbacks_are_pushed_again_by_the_next_server() {
    let endpoint = Endpoint::new();
    let mut site = Site::with_road(|config| config.push_hosts = vec![endpoint.address()]);
    let connected =
        Json::new(&site.url()).ok("connect", json!({ "configuration": { "settings": endpoint.setting() } }));
    let client = Json::new(&site.url()).with("wshla-session", connected["session"].as_str().unwrap());
    client.ok("joinFederationExecution", json!({ "federateType": "test", "federation": "road" }));
    client.ok("enableTimeConstrained", json!({}));
    let unanswered = endpoint.next();
    client.ok("enableTimeRegulation", json!({ "lookahead": 1 }));
    site.suspend();
    assert_eq!(endpoint.next().answer("200 OK"), unanswered.body);
    assert!(endpoint.next().answer("200 OK").contains("timeRegulationEnabled"));
    // Only a request of its own shows that the same process is still there.
    assert!(site.status().1["federates"][0]["closedLink"].is_object());
    site.let_resume();
    anew(&site, &client).ok("queryLogicalTime", json!({}));
    assert!(site.status().1["federates"][0]["closedLink"].is_null());
}

#[test]
fn a_recorder_that_lags_past_memory_resumes_with_the_next_server() {
    let mut site = Site::with_road(|config| config.limits.slow_bytes = 64 << 10);
    let (a, mut offset, mut texts) = (site.join("a"), 0, Vec::new());
    let open = |site: &Site, offset| {
        let path = format!("/v1/federations/road/recording?id=one&offset={offset}");
        Json::new(&site.server.url()).send("GET", &path, "").into_body().into_reader()
    };
    drop(open(&site, 0));
    for round in 0..3 {
        (0..100).for_each(|number| a.say(&format!("{:9000}", round * 100 + number)));
        a.flush().unwrap();
        eventually(|| fs::read_dir(site.folder.path().join("spool")).is_ok_and(|files| files.count() > 0));
        site.restart(1);
        // It takes half of what it has missed, and in the end the rest.
        let (mut stream, mut unread) = (open(&site, offset), Vec::new());
        while texts.len() < if round < 2 { round * 100 + 50 } else { 300 } {
            let mut rest = &unread[..];
            match Frame::take(&mut rest).unwrap() {
                None => assert!(stream.by_ref().take(10).read_to_end(&mut unread).unwrap() > 0),
                Some(frame) => {
                    offset += if matches!(frame, Frame::Tick(_)) { 0 } else { unread.len() - rest.len() };
                    if let Frame::Event(event) = frame {
                        texts.push(Event::decode(event).unwrap().values[0].1.to_vec());
                    }
                    unread = rest.into();
                }
            }
        }
        let confirmed = format!("/v1/federations/road/recording?id=one&offset={offset}");
        assert_eq!(Json::new(&site.server.url()).request("DELETE", &confirmed, "").0, 204);
    }
    assert!(texts.into_iter().eq((0..300).map(|number| ascii(&format!("{number:9000}")))));
    eventually(|| fs::read_dir(site.folder.path().join("spool")).unwrap().count() == 0);
}

/// It has a member on each binding and a recorder. JSON's has registered a car and sent a chat, and a save has been asked for.
#[test]
fn a_checkpoint_of_version_1_is_resumed_on_every_binding() {
    let folder = tempfile::tempdir().unwrap();
    let journal = folder.path().join("journals/1");
    fs::create_dir_all(&journal)
        .and_then(|()| fs::write(journal.join("checkpoint-0"), include_bytes!("suspended-version-1")))
        .unwrap();
    let server = start(&Config::on_any_port(), &folder);
    let json = Json::new(&server.url()).with("wshla-session", "21a3cd173395e496180cf0047f0f5932");
    let soap = Soap {
        http: Json::new(&server.url()).with("cookie", "wshla-session=0715ce323b916b0f1c1806efa871124e"),
        header: String::new(),
    };
    let mut frames = Raw { session: 3424675015230693209, next: 3, last_received: 3, ..Raw::dial(server.address()) };

    assert_eq!(json.with("wshla-sequence", 1).ok("registerObjectInstance", json!({ "class": "Car" })), "HLAobject5");
    soap.with("sequence", 1).ok("enableTimeConstrained", "");
    assert!(soap.evoke(100).contains("receiveInteraction"));
    assert_eq!(frames.resume(server.address()).word(0), 0);
    let (_, status) = json.get("/v1/federations/road/status");
    assert!(status["objects"] == 1 && status["operation"]["label"] == "noon", "{status}");
    assert_eq!(json.get("/v1/federations/road").1["description"], "kept");
    let mut start = Vec::new();
    let recording = json.send("GET", "/v1/federations/road/recording?id=one&offset=0", "").into_body().into_reader();
    assert_eq!(recording.take(1).read_to_end(&mut start).unwrap(), 1);
    assert!(start == b"h" && json.get("/v1/federations/road/status").1["watchers"] == 1);
}
