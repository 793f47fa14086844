//! A server that is killed, suspended or out of disk space, and the next one on its port.

use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;
use wshla_client::*;

use crate::{Served, run, serving, until, wshla};

fn restart(server: Served, folder: &TempDir) -> Served {
    let mut command = wshla(&format!("serve --data-dir data --listen {}", server.url.trim_start_matches("http://")));
    drop(server);
    Served::spawn(command.current_dir(folder)).ready()
}

fn load(rti: &Ambassador) -> (InteractionClassHandle, ParameterHandle) {
    let class = rti.get_interaction_class_handle("Load").unwrap();
    rti.publish_interaction_class(class).and_then(|()| rti.subscribe_interaction_class(class, false)).unwrap();
    rti.flush().unwrap();
    (class, rti.get_parameter_handle(class, "Data").unwrap())
}

fn get(server: &Served, path: &str) -> String {
    ureq::Agent::from(ureq::Agent::config_builder().proxy(None).build())
        .get(format!("{}{path}", server.url))
        .call()
        .unwrap()
        .body_mut()
        .read_to_string()
        .unwrap()
}

#[test]
fn federates_and_a_recorder_have_every_message_once_through_kills_and_suspensions() {
    const EACH: u32 = 2000;
    let folder = tempfile::tempdir().unwrap();
    let mut server = Served::start(&folder, "");
    let (sender, receiver) = (server.join("sender"), server.join("receiver"));
    let ((class, data), _) = (load(&sender), load(&receiver));
    let mut recorder = Served::spawn(wshla(&format!("record f f.mcap --url {}", server.url)).current_dir(&folder));
    recorder.logged("Recording");
    let tag = |number: u32| number.to_string();
    for round in 0..9 {
        let numbers = round * EACH..(round + 1) * EACH;
        // They are still under way when the server stops.
        numbers
            .clone()
            .for_each(|number| _ = sender.send_interaction(class, [(data, [0; 1000])], &tag(number), None).unwrap());
        match round % 3 {
            0 => server.process.kill().unwrap(),
            1 => server.signal("USR2"),
            _ => assert!(
                run(&mut wshla(&format!("suspend --url {}", server.url)))
                    .unwrap()
                    .starts_with("Suspended 1 federation.")
            ),
        }
        assert_eq!(server.process.wait().unwrap().success(), round % 3 > 0);
        server = restart(server, &folder);
        for number in numbers {
            let received = until(&receiver, CallbackKind::ReceiveInteraction);
            assert!(
                matches!(&received, Callback::ReceiveInteraction { tag: got, .. } if **got == *tag(number).as_bytes())
            );
        }
    }
    [&sender, &receiver].iter().for_each(|rti| rti.resign_federation_execution(ResignAction::NoAction).unwrap());
    sender.destroy_federation_execution("f").unwrap();
    assert!(recorder.process.wait().unwrap().success());
    let exported = run(wshla("export f.mcap --raw").current_dir(&folder)).unwrap();
    let events = Vec::from_iter(exported.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    assert!(events.iter().map(|event| event["tag"].as_str().unwrap()).eq((0..9 * EACH).map(tag)));
    assert!(events.is_sorted_by_key(|event| event["at"].as_f64()));
}

#[test]
fn sigterm_leaves_no_journal_and_a_server_without_one_refuses_to_suspend() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Served::start(&folder, "");
    let _rti = server.join("a");
    server.terminate();
    assert_eq!(std::fs::read_dir(folder.path().join("data/journals")).unwrap().count(), 0);

    let mut server = Served::start(&folder, "journal = 'off'");
    let rti = server.join("a");
    assert!(run(&mut wshla(&format!("suspend --url {}", server.url))).unwrap_err().contains("keeps no journal"));
    server.signal("USR2");
    assert_eq!(
        until(&rti, CallbackKind::ConnectionLost),
        Callback::ConnectionLost { reason: "the server is shutting down".into() }
    );
    assert!(server.process.wait().unwrap().success());
    let gateway = "journal = 'sync'\nupstream = 'tcp://127.0.0.1:1'";
    assert!(run(&mut serving(&folder, gateway)).unwrap_err().contains("neither a gateway nor a node"));
}

#[test]
fn with_no_room_on_the_disk_a_federation_goes_on_unprotected_and_is_not_recovered() {
    let folder = tempfile::tempdir().unwrap();
    // No file may pass 2 or 4 MiB, as the shell counts.
    let script = "trap '' XFSZ; ulimit -f 4096; exec \"$0\" serve --listen 127.0.0.1:0 --data-dir data";
    let mut command = Command::new("sh");
    let mut server =
        Served::spawn(command.args(["-c", script, env!("CARGO_BIN_EXE_wshla")]).current_dir(&folder)).ready();
    let sender = server.join("sender");
    let (class, data) = load(&sender);
    let mut recorder = Served::spawn(wshla(&format!("record f f.mcap --url {}", server.url)).current_dir(&folder));
    recorder.logged("Recording");
    recorder.signal("STOP");
    assert!(get(&server, "/metrics").contains("wshla_unprotected{federation=\"f\"} 0"));
    sender.send_interaction(class, [(data, vec![0; 6 << 20])], "", None).unwrap();
    sender.flush().unwrap();
    assert!(server.logged("unprotected").contains("File too large"));
    assert!(get(&server, "/metrics").contains("wshla_unprotected{federation=\"f\"} 1"));
    assert!(get(&server, "/v1/federations/f/status").contains(r#""unprotected":"File too large"#));
    // The checkpoint holds the event, which the recorder has not taken.
    let refusal = run(&mut wshla(&format!("suspend --url {}", server.url))).unwrap_err();
    assert!(refusal.contains("the checkpoint of \"f\" cannot be written"), "{refusal}");
    sender.query_logical_time().unwrap();
    let server = restart(server, &folder);
    assert_eq!(get(&server, "/v1/federations").trim(), "[]");
    until(&sender, CallbackKind::ConnectionLost);
}

#[test]
fn the_log_says_why_a_damaged_journal_is_not_recovered_and_its_federates_are_told() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Served::start(&folder, "");
    let rti = server.join("a");
    server.process.kill().and_then(|()| server.process.wait()).unwrap();
    let journal = std::fs::read_dir(folder.path().join("data/journals")).unwrap().next().unwrap().unwrap().path();
    std::fs::write(journal.join("log"), [7; 5000]).unwrap();
    let mut server = restart(server, &folder);
    let line = server.logged("not recovered");
    assert!(line.contains("its log cannot be read") && line.contains(r#""f""#) && line.contains(".failed"), "{line}");
    until(&rti, CallbackKind::ConnectionLost);
}
