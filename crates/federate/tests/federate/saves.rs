use std::path::Path;
use std::sync::{Arc, Mutex};

use super::regions::km;
use super::*;

/// Alice drives a car out of Bob's region and back, and Bob notes what he sees. She saves in the step at 2.
pub fn exercise(folder: &Path, restores: bool, before_steps: fn(&Server)) -> Vec<String> {
    let server = Server::start(Config { data_dir: Some(folder.join("rti")), ..Config::on_any_port() }).unwrap();
    let join = |name, state| {
        let federate = road(&server, name).module(STRETCHES).step(1).saves(folder).state(state).connect().unwrap();
        if restores {
            federate.restore("two/2", 2).unwrap();
        }
        federate
    };
    let alice = || {
        let alice = join("alice", Arc::new(Mutex::new(())));
        if !restores {
            alice.synchronize("subscribed", 2).unwrap();
            alice.register_in("Car", Some("red"), &km(0..1)).unwrap();
            alice.register("Car", Some("blue")).unwrap();
        }
        let car = alice.object("red").unwrap();
        for time in alice.steps(6).map(|step| step.unwrap().time.as_f64()) {
            let position = car.get::<f64>("Position").unwrap().unwrap_or_default() as u32 + 1;
            let at = if time == 3.0 { 50 } else { position };
            alice.place(&car, &km(at..at + 1)).unwrap();
            alice.update(&car, &json!({ "Position": position })).unwrap();
            if time == 2.0 {
                alice.delete(&alice.object("blue").unwrap()).unwrap();
                alice.send("Radio", &json!({ "Text": "saving" })).unwrap();
                alice.save("two/2").unwrap();
            }
        }
    };
    let seen = Arc::new(Mutex::new(Vec::new()));
    std::thread::scope(|scope| {
        scope.spawn(alice);
        let bob = join("bob", seen.clone());
        before_steps(&server);
        if !restores {
            bob.subscribe_objects_in("Car", &[], &km(0..10)).unwrap();
            bob.subscribe_interactions("Radio").unwrap();
            bob.synchronize("subscribed", 2).unwrap();
        }
        for step in bob.steps(6).map(Result::unwrap) {
            let timed = |event: &&Event| !matches!(event, Event::Other(_) | Event::Discovered(_));
            let events =
                step.events.iter().filter(timed).map(|event| format!("{}: {}", step.time.as_f64(), told(event)));
            seen.lock().unwrap().extend(events);
        }
    });
    seen.lock().unwrap().clone()
}

#[test]
fn new_federates_on_a_new_server_go_on_from_a_save_as_the_old_ones_did() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = exercise(folder.path(), false, |_| {});
    assert_eq!(exercise(folder.path(), true, |_| {}), first);
    // This one travels in receive order.
    first.retain(|line| !line.ends_with(r#"{"Text":"saving"}"#));
    let at = |time: u32| format!(r#"{time}: red {{"Position":{time}.0}}"#);
    let [lost, leaves, enters] = ["3: lost blue", "4: red leaves", "5: red enters"].map(String::from);
    assert_eq!(first, [at(1), at(2), at(3), lost, leaves, enters, r#"5: red {"Position":4.0}"#.into(), at(5)]);
}

#[test]
fn a_restore_in_a_loop_of_steps_takes_back_time_objects_values_and_waiting_events() {
    let (server, folder) = (server(), tempfile::tempdir().unwrap());
    let alice = road(&server, "alice").step(1).saves(folder.path()).connect().unwrap();
    alice.subscribe_interactions("Radio").unwrap();
    let (kept, gone) = (alice.register("Car", None).unwrap(), alice.register("Car", Some("gone")).unwrap());
    let (mut log, mut later) = (Vec::new(), None);
    for step in alice.steps(4).map(Result::unwrap) {
        let time = step.time.as_f64();
        let events = Vec::from_iter(step.events.iter().map(told)).join(" ");
        log.push(format!("{time} {:?} {events}", kept.get::<f64>("Position").unwrap()).trim().to_owned());
        alice.update(&kept, &json!({ "Position": time })).unwrap();
        if time == 1.0 {
            let bob = road(&server, "bob").connect().unwrap();
            bob.send("Radio", &json!({ "Text": "hi" })).and_then(|()| bob.close()).unwrap();
            alice.save("one").unwrap();
        } else if time == 3.0 && later.is_none() {
            alice.delete(&gone).unwrap();
            later = alice.register("Car", None).ok();
            alice.restore("one", 1).unwrap();
        }
    }
    let [saved, restored] =
        [r#"2 Some(1.0) {"Text":"hi"} federationSaved"#, r#"2 Some(1.0) federationRestored {"Text":"hi"}"#];
    assert_eq!(log[1..], ["1 Some(0.0)", saved, "3 Some(2.0)", restored, "3 Some(2.0)"]);
    assert_eq!((later.unwrap().exists(), alice.objects().len(), alice.object("gone").is_some()), (false, 2, true));
}

#[test]
fn a_federate_without_a_folder_declines_and_holds_nobody_up() {
    let (server, folder) = (server(), tempfile::tempdir().unwrap());
    let alice = road(&server, "alice").saves(folder.path()).connect().unwrap();
    let bob = road(&server, "bob").step(1).connect().unwrap();
    assert!(refusal(bob.save("noon")).ends_with("join with a folder for `saves`"));
    alice.save("noon").unwrap();
    assert_eq!(Vec::from_iter(bob.advance(1).unwrap().events.iter().map(told)), ["federationNotSaved"]);
    expect(&alice, &["federationNotSaved"]);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_part_that_fails_says_why_and_spares_the_earlier_save() {
    let (server, folder) = (server(), tempfile::tempdir().unwrap());
    let state = Arc::new(Mutex::new(1.0));
    let alice = road(&server, "alice").saves(folder.path()).state(state.clone()).connect().unwrap();
    assert!(refusal(alice.restore("noon", 1)).contains("there is none"));
    alice.save("noon").unwrap();
    expect(&alice, &["federationSaved"]);
    *state.lock().unwrap() = f64::NAN;
    alice.save("noon").unwrap();
    assert!(refusal(alice.next_event(LONG)).contains("could not save its state"));
    expect(&alice, &["federationNotSaved"]);
    alice.restore("noon", 1).unwrap();
    assert_eq!(*state.lock().unwrap(), 1.0);

    std::fs::remove_file(folder.path().join("road.noon.alice.json")).unwrap();
    assert!(refusal(alice.restore("noon", 1)).contains("road.noon.alice.json: No such file"));
    alice.register("Car", None).unwrap();
}

#[test]
fn a_restore_with_the_file_of_another_run_is_refused_and_changes_nothing() {
    let (servers, folder) = ([server(), server()], tempfile::tempdir().unwrap());
    let runs = [(&servers[0], 1), (&servers[1], 2)].map(|(server, fuel)| {
        let state = Arc::new(Mutex::new(fuel));
        let alice = road(server, "alice").saves(folder.path()).state(state.clone()).connect().unwrap();
        alice.save("at 12:00").unwrap();
        expect(&alice, &["federationSaved"]);
        *state.lock().unwrap() += 10;
        (alice, state)
    });
    assert!(refusal(runs[0].0.restore("at 12:00", 1)).contains("it is of another save with this label"));
    runs[1].0.restore("at 12:00", 1).unwrap();
    assert_eq!(runs.each_ref().map(|(_, state)| *state.lock().unwrap()), [11, 2]);
    runs[0].0.register("Car", None).unwrap();
}

/// The released version made these files in the first run of [`exercise`].
#[test]
fn a_save_of_version_1_restores() {
    let (released, folder) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved-by-0.1.0"), tempfile::tempdir().unwrap());
    let mut folders = vec![released.clone()];
    while let Some(next) = folders.pop() {
        let copy = folder.path().join(next.strip_prefix(&released).unwrap());
        if next.is_dir() {
            std::fs::create_dir_all(copy).unwrap();
            folders.extend(next.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else {
            std::fs::copy(next, copy).unwrap();
        }
    }
    let (mut restored, mut fresh) = (exercise(folder.path(), true, |_| {}), exercise(folder.path(), false, |_| {}));
    for seen in [&mut restored, &mut fresh] {
        seen.retain(|line| !line.ends_with(r#"{"Text":"saving"}"#));
    }
    assert_eq!(restored, fresh);
}

#[test]
fn a_save_that_was_only_asked_for_is_not_dropped_in_silence() {
    let (server, folder) = (server(), tempfile::tempdir().unwrap());
    let alice = road(&server, "alice").step(1).saves(folder.path()).connect().unwrap();
    alice.save("end").unwrap();
    assert!(refusal(alice.restore("end", 1)).contains("has not been made"));
    assert!(refusal(alice.close()).contains("has not been made"));
}

#[cfg(unix)]
#[test]
fn any_label_gives_a_private_file_and_a_doubtful_draft_is_not_guessed_at() {
    use std::os::unix::fs::PermissionsExt;
    let (server, folder, label) = (server(), tempfile::tempdir().unwrap(), "учения".repeat(20));
    let alice = road(&server, "alice").saves(folder.path()).connect().unwrap();
    alice.save(&label).unwrap();
    expect(&alice, &["federationSaved"]);
    let file = std::fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    alice.restore(&label, 1).unwrap();
    std::fs::copy(&file, file.with_extension("draft")).unwrap();
    assert!(refusal(alice.restore(&label, 1)).contains("stopped during a later save"));
}

#[test]
fn a_federate_without_a_type_takes_no_part_but_its_own() {
    let (server, folder) = (server(), tempfile::tempdir().unwrap());
    let join = |name| road(&server, name).saves(folder.path());
    let alice = join("alice").connect().unwrap();
    alice.save("noon").unwrap();
    expect(&alice, &["federationSaved"]);
    alice.close().unwrap();
    assert!(refusal(join("bob").connect().unwrap().restore("noon", 1)).contains("it is another's"));
    let mut nameless = join("");
    nameless.name = None;
    assert!(refusal(nameless.connect().map(drop)).contains("needs a name"));
}
