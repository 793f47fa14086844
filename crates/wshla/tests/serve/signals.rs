//! Servers that are frozen, stopped or told to reload, and federates that are killed.

use std::fs;
use std::time::Duration;

use wshla_client::*;

use crate::{LONG, Served, run, serving, until, wshla};

fn impatient(seconds: f64) -> Options {
    Options { response_timeout: Duration::from_secs_f64(seconds), ..Options::default() }
}

#[test]
fn every_client_of_a_frozen_server_reports_the_loss() {
    let folders = [0; 3].map(|_| tempfile::tempdir().unwrap());
    let (server, other) = (Served::start(&folders[0], "ping-interval = 0.1"), Served::start(&folders[1], ""));
    let gateway = Served::start(&folders[2], format!("upstream = {:?}\nresponse-timeout = 4", server.url));
    let [calling, listening] = ["calling", "listening"].map(|name| server.join_with(name, &impatient(4.0)));
    let (behind_gateway, _opposite) = (gateway.join("behind"), other.join("opposite"));
    let tool = |arguments: &str| {
        let mut command = wshla(&format!("{arguments} --response-timeout 4 --url {}", server.url));
        Served::spawn(command.current_dir(&folders[0]))
    };
    let [mut bridge, mut recorder, mut tail] =
        [&format!("bridge f f --other-url {}", other.url), "record f f.mcap", "tail f"].map(tool);
    let status = || run(&mut wshla(&format!("top f --count 1 --json --url {}", server.url))).unwrap();
    while !["wshla bridge", r#""watchers":2"#].iter().all(|text| status().contains(text)) {}

    server.signal("STOP");
    let silent = "has not answered for 4s";
    let error = calling.query_logical_time().unwrap_err();
    assert!(error.kind() == ExceptionKind::NotConnected && error.to_string().contains(silent), "{error}");
    for rti in [listening, behind_gateway] {
        let lost = until(&rti, CallbackKind::ConnectionLost);
        assert!(matches!(&lost, Callback::ConnectionLost { reason } if reason.contains(silent)), "{lost:?}");
    }
    for tool in [&mut bridge, &mut recorder, &mut tail] {
        tool.logged(silent);
    }
    assert_eq!([recorder, tail].map(|mut tool| tool.process.wait().unwrap().code()), [Some(1); 2]);
}

#[test]
fn a_client_keeps_its_link_while_the_server_reads_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Served::start(&folder, "");
    // Its loss marks the end of a pause that is longer than any of the client's timeouts for TCP.
    let (sender, timer) = (server.join("sender"), server.join_with("timer", &impatient(25.0)));
    let class = sender.get_interaction_class_handle("Load").unwrap();
    let data = sender.get_parameter_handle(class, "Data").unwrap();
    sender.publish_interaction_class(class).unwrap();
    sender.wait(sender.send_interaction(class, [(data, [0])], "", None).unwrap()).unwrap();

    server.signal("STOP");
    std::thread::scope(|scope| {
        scope.spawn(|| {
            (0..200).for_each(|_| _ = sender.send_interaction(class, [(data, vec![0; 100_000])], "", None).unwrap());
            sender.resign_federation_execution(ResignAction::NoAction).unwrap();
        });
        assert!(matches!(timer.next_callback(LONG), Ok(Some(Callback::ConnectionLost { .. }))));
        server.signal("CONT");
    });
    server.logged("joined");
    let next = server.logged(r#"federate="sender""#);
    assert!(next.contains("resigned federation"), "{next}");
}

#[test]
fn a_recorder_that_was_suspended_for_longer_than_its_timeout_goes_on() {
    let folders = [0; 2].map(|_| tempfile::tempdir().unwrap());
    let (server, frozen) = (Served::start(&folders[0], ""), Served::start(&folders[1], ""));
    // The loss of the timer's server marks the end of the suspension.
    let (member, timer) = (server.join("member"), frozen.join_with("timer", &impatient(4.0)));
    let mut command = wshla(&format!("record f f.mcap --response-timeout 3 --url {}", server.url));
    let mut recorder = Served::spawn(command.current_dir(&folders[0]));
    recorder.logged("Recording");
    [&recorder, &frozen].iter().for_each(|process| process.signal("STOP"));
    until(&timer, CallbackKind::ConnectionLost);
    recorder.signal("CONT");
    member.resign_federation_execution(ResignAction::NoAction).unwrap();
    member.destroy_federation_execution("f").unwrap();
    assert!(recorder.process.wait().unwrap().success());
}

#[test]
fn every_tool_says_that_a_killed_federates_link_is_closed() {
    let folders = [0; 2].map(|_| tempfile::tempdir().unwrap());
    let mut server = Served::start(&folders[0], "resume-window = 1000");
    let (waiting, gateway) =
        (server.join("waiting"), Served::start(&folders[1], format!("upstream = {:?}", server.url)));
    let [regulating, _idle] = ["regulating", "idle"].map(|name| gateway.join(name));
    regulating.enable_time_regulation(1.0).unwrap();
    until(&regulating, CallbackKind::TimeRegulationEnabled);
    waiting.enable_time_constrained().unwrap();
    until(&waiting, CallbackKind::TimeConstrainedEnabled);
    waiting.time_advance_request(5.0).and_then(|_| waiting.flush()).unwrap();

    drop(gateway);
    (0..2).for_each(|_| _ = server.logged("link closed; it is resigned in 1000s unless it resumes"));
    let output = |arguments: &str| run(&mut wshla(&format!("{arguments} --url {}", server.url))).unwrap();
    for table in [output("ls f"), output("top f --count 1")] {
        let closed = table.lines().filter(|line| line.contains("(link closed, resigned in "));
        let mut names: Vec<_> = closed.filter_map(|line| line.split_whitespace().next()).collect();
        names.sort_unstable();
        assert_eq!(names, ["idle", "regulating"], "{table}");
    }
    let why = output("why f");
    assert!(
        why.contains(r#"  The link of "regulating" closed "#) && why.contains("\nThe link of \"idle\" closed "),
        "{why}"
    );
}

#[test]
fn sigterm_tells_a_recorder_and_a_watcher_that_the_federation_was_cut_short() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Served::start(&folder, "");
    let _member = server.join("member");
    let command = |arguments: &str| wshla(&format!("{arguments} --url {}", server.url));
    let tools = ["record f f.mcap", "tail f"].map(|tool| Served::spawn(command(tool).current_dir(&folder)));
    while !run(&mut command("top f --count 1 --json")).unwrap().contains(r#""watchers":2"#) {}
    server.terminate();
    for mut tool in tools {
        tool.logged("the federation was cut short: the server is shutting down");
        assert_eq!(tool.process.wait().unwrap().code(), Some(1));
    }
    run(wshla("export f.mcap").current_dir(&folder)).unwrap();
}

#[test]
fn sighup_reloads_the_certificate_and_keeps_the_old_one_if_the_new_is_unusable() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let install = |name: &str| {
        let made = rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
        let (certificate, key) = (made.cert.pem(), made.signing_key.serialize_pem());
        for (name, content) in [(name, &certificate), ("cert.pem", &certificate), ("key.pem", &key)] {
            fs::write(file(name), content).unwrap();
        }
    };
    install("old.pem");
    let mut server = Served::spawn(&mut serving(&folder, "tls-cert = 'cert.pem'\ntls-key = 'key.pem'")).ready();
    let url = server.url.replace("http", "tls");
    let open = |trusted: &str| Ambassador::open(&url, &Options { ca: Some(file(trusted)), ..Options::default() });
    let before = open("old.pem").unwrap();

    install("new.pem");
    server.signal("HUP");
    server.logged("the certificate was reloaded");
    assert!(open("new.pem").is_ok() && open("old.pem").is_err());
    before.connect(None, None).unwrap();

    fs::copy(file("old.pem"), file("cert.pem")).unwrap();
    server.signal("HUP");
    assert!(server.logged("the old certificate stays in use").contains("cert.pem"));
    open("new.pem").unwrap();
}
