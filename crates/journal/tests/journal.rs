//! Journals in a folder, and what recovery makes of them after a crash, a power loss or damage.

use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use wshla_api::*;
use wshla_engine::*;
use wshla_fom::{Fom, Module};
use wshla_journal::{Journal, Journals, Mode};
use wshla_rti::{Federation, JoinRequest};

const FOM: &str = "(FED (objects (class ObjectRoot (class Car (attribute Cargo reliable receive)))))";
/// Where the first record starts in a log.
const FIRST_RECORD: u64 = 4096 + 8;

/// A federation whose one member registers and updates objects.
struct Running {
    engine: Engine,
    journal: Journal,
    session: SessionId,
    car: (ObjectClassHandle, AttributeHandle),
}

impl Running {
    fn start(journals: &Arc<Journals>, name: &str) -> Self {
        let fom = Fom::new(None, Edition::Hla4, vec![Module::from_text("road.fed", FOM).unwrap()]).unwrap();
        let class = fom.object_class_named("Car").unwrap();
        let car = (class.handle(), class.attribute_named("Cargo").unwrap());
        let mut engine = Engine::new(Federation::new(name.into(), fom, TimeType::Float64, Default::default()));
        let limits = Limits { best_effort_bytes: 1 << 20, slow_bytes: 1 << 20, evict_bytes: 1 << 30, burst_bytes: 0 };
        let Ok(Output::Attached(session)) = engine.handle(Duration::ZERO, Input::Attach(Session::for_names(limits)))
        else {
            panic!()
        };
        let mut running = Self { journal: journals.start(&engine).unwrap(), engine, session, car };
        let origin = Origin { binding: "soap", is_secure: false, address: ([127, 0, 0, 1], 1).into() };
        let (joiner, principal, denied) = (JoinRequest::default(), String::new(), Denied::default());
        let join = JoinInput { joiner, origin, principal, denied, request: None, id: None };
        running.handle(Duration::ZERO, Input::Session(session, SessionInput::Join(join.into())));
        running.call(Call::PublishObjectClassAttributes { class: car.0, attributes: vec![car.1] });
        running
    }

    fn handle(&mut self, now: Duration, input: Input<'_>) -> Output {
        self.journal.append(now, &input);
        let output = self.engine.handle(now, input).unwrap();
        while self.engine.next_event().is_some() {}
        self.journal.keep_short(&self.engine);
        output
    }

    fn call(&mut self, mut call: Call) -> Output {
        self.handle(Duration::ZERO, Input::Session(self.session, SessionInput::Call(&mut call, None)))
    }

    fn register(&mut self) -> ObjectInstanceHandle {
        let registered = self.call(Call::RegisterObjectInstance { class: self.car.0, name: None });
        if let Output::Reply(Reply::Object(object)) = registered { object } else { panic!() }
    }

    fn update(&mut self, object: ObjectInstanceHandle, bytes: usize) {
        let values = [(self.car.1, vec![7; bytes])].into();
        self.call(Call::UpdateAttributeValues { object, values, tag: Tag::default(), time: None });
    }

    /// Writes a long record, and waits until a checkpoint has made that needless.
    fn force_checkpoint(&mut self, object: ObjectInstanceHandle) {
        let (started, mut longest) = (Instant::now(), 0);
        while self.journal.log_bytes() >= longest {
            longest = self.journal.log_bytes();
            self.update(object, if longest <= 64 << 20 { 64 << 10 } else { 1 });
            assert!(started.elapsed() < Duration::from_secs(120) && self.journal.failure().is_none());
        }
    }
}

fn journals(root: &TempDir, mode: Mode) -> Arc<Journals> {
    Journals::new(root.path().into(), mode).unwrap()
}

/// Each federation's name, and how many calls it has had.
fn recover(root: &TempDir) -> Vec<(String, u64)> {
    let summary = |(engine, _): (Engine, _)| (engine.federation().unwrap().name().into(), engine.stats().calls);
    journals(root, Mode::Local).recover().unwrap().into_iter().map(summary).collect()
}

/// The oldest comes first.
fn folders(root: &TempDir) -> Vec<PathBuf> {
    let mut all = Vec::from_iter(fs::read_dir(root).unwrap().map(|entry| entry.unwrap().path()));
    all.sort();
    all
}

fn overwrite(path: &Path, offset: u64, bytes: &[u8]) {
    let mut file = File::options().write(true).open(path).unwrap();
    file.seek(SeekFrom::Start(offset)).and_then(|_| file.write_all(bytes)).unwrap();
}

/// Changes a word in the first line of a checkpoint, and mends its checksum.
fn change_head(folder: &Path, key: &str, text: &str) {
    let path = folder.join("checkpoint-0");
    let mut bytes = fs::read(&path).unwrap();
    let start = bytes.windows(key.len()).position(|window| window == key.as_bytes()).unwrap() + key.len();
    bytes[start..start + text.len()].copy_from_slice(text.as_bytes());
    let (content, checksum) = bytes.split_last_chunk_mut().unwrap();
    *checksum = crc32fast::hash(content).to_le_bytes();
    fs::write(path, bytes).unwrap();
}

/// Waits until output could leave.
fn pass_gate(journals: &Journals) {
    let Some(ticket) = journals.gate.ticket() else { return };
    while journals.gate.poll(ticket, &mut Context::from_waker(Waker::noop())).is_pending() {
        std::thread::yield_now();
    }
}

#[test]
fn a_crash_loses_no_input_and_an_ended_federation_does_not_come_back() {
    let root = tempfile::tempdir().unwrap();
    let journals = journals(&root, Mode::Local);
    let [mut kept, ended] = ["kept", "ended"].map(|name| Running::start(&journals, name));
    kept.register();
    ended.journal.end();
    journals.finish();
    for _ in 0..10 {
        assert_eq!(recover(&root), [("kept".into(), 2)]);
    }
    #[cfg(unix)]
    for path in [folders(&root).remove(0)].iter().flat_map(|it| [it.into(), it.join("log"), it.join("checkpoint-0")]) {
        assert_eq!(
            std::os::unix::fs::MetadataExt::mode(&fs::metadata::<&PathBuf>(&path).unwrap()) & 0o077,
            0,
            "{path:?}"
        );
    }
    assert_eq!(folders(&root).len(), 1);
}

#[test]
fn the_size_of_a_journal_does_not_grow_with_the_run() {
    let root = tempfile::tempdir().unwrap();
    let mut running = Running::start(&journals(&root, Mode::Local), "road");
    let object = running.register();
    (0..40).for_each(|_| running.force_checkpoint(object));
    let files = fs::read_dir(&folders(&root)[0]).unwrap();
    let size: u64 = files.map(|file| file.unwrap().metadata().unwrap().len()).sum();
    let calls = running.engine.stats().calls;
    assert!(size < calls * (64 << 10) / 4, "{size} bytes after {calls} calls");
    assert_eq!(recover(&root), [("road".into(), calls)]);
}

/// It takes far longer to encode than a federation may wait.
#[test]
fn a_large_federation_gets_its_checkpoints_from_a_replay_on_another_thread() {
    let root = tempfile::tempdir().unwrap();
    let mut running = Running::start(&journals(&root, Mode::Local), "road");
    let object = (0..60_000).map(|_| running.register()).last().unwrap();
    (0..2).for_each(|_| running.force_checkpoint(object));
    let (engine, _) = journals(&root, Mode::Off).recover().unwrap().remove(0);
    assert_eq!(engine.federation().unwrap().status(Duration::ZERO).objects, 60_000);
    assert!(engine.stats().calls == running.engine.stats().calls && folders(&root).is_empty());
}

#[test]
fn a_record_or_a_checkpoint_that_was_being_written_is_left_out() {
    let root = tempfile::tempdir().unwrap();
    let running = Running::start(&journals(&root, Mode::Local), "road");
    let folder = folders(&root).remove(0);
    overwrite(&folder.join("log"), FIRST_RECORD + running.journal.log_bytes(), b"\x20\0\0\0half a record");
    fs::write(folder.join("checkpoint-1"), &fs::read(folder.join("checkpoint-0")).unwrap()[..500]).unwrap();
    fs::create_dir(root.path().join("5")).and_then(|()| fs::write(root.path().join("5/unfinished"), "{")).unwrap();
    assert_eq!(recover(&root), [("road".into(), 1)]);
    assert_eq!(folders(&root).len(), 1);
}

#[test]
fn damage_ends_one_federation_and_its_files_are_kept() {
    let shorten = |path: PathBuf, len| File::options().write(true).open(path).unwrap().set_len(len).unwrap();
    let damages: [&dyn Fn(&Path); 8] = [
        &|folder| overwrite(&folder.join("log"), FIRST_RECORD + 30, b"?"),
        &|folder| overwrite(&folder.join("log"), 0, &[1]),
        &|folder| overwrite(&folder.join("log"), 16, &[5]),
        &|folder| shorten(folder.join("log"), FIRST_RECORD + 30),
        &|folder| shorten(folder.join("log"), 0),
        &|folder| overwrite(&folder.join("checkpoint-0"), 900, b"????"),
        &|folder| shorten(folder.join("checkpoint-0"), 0),
        &|folder| change_head(folder, r#""version":"#, "9"),
    ];
    for (number, damage) in damages.into_iter().enumerate() {
        let root = tempfile::tempdir().unwrap();
        let journals = journals(&root, Mode::Local);
        drop(["damaged", "whole"].map(|name| Running::start(&journals, name)));
        let folder = folders(&root).remove(0);
        damage(&folder);
        for _ in 0..2 {
            assert_eq!(recover(&root), [("whole".into(), 1)], "damage {number}");
        }
        assert!(folder.with_extension("failed").join("checkpoint-0").exists(), "damage {number}");
    }
}

#[test]
fn a_log_of_a_build_with_other_rules_is_not_replayed() {
    let root = tempfile::tempdir().unwrap();
    Running::start(&journals(&root, Mode::Local), "road");
    change_head(&folders(&root)[0], r#""rules":""#, "other");
    assert!(recover(&root).is_empty() && folders(&root).is_empty());
}

#[test]
fn an_earlier_checkpoint_never_stands_in_for_a_damaged_one_once_its_log_is_gone() {
    let root = tempfile::tempdir().unwrap();
    let mut running = Running::start(&journals(&root, Mode::Local), "road");
    let object = running.register();
    running.force_checkpoint(object);
    (0..20).for_each(|_| running.update(object, 64 << 10));
    overwrite(&folders(&root)[0].join("checkpoint-1"), 900, b"????");
    assert_eq!(recover(&root), []);
}

#[cfg(target_os = "linux")]
#[test]
fn after_a_reboot_only_a_synced_log_is_replayed_and_its_torn_tail_is_cut_off() {
    for (mode, torn_from, expected) in
        [(Mode::Local, 3, None), (Mode::Sync, 3, Some(5)), (Mode::Sync, 2, Some(3)), (Mode::Sync, 0, None)]
    {
        let root = tempfile::tempdir().unwrap();
        let journals = journals(&root, mode);
        let mut running = Running::start(&journals, "road");
        let mut ends = vec![running.journal.log_bytes()];
        for is_answered in [true, true, false, false] {
            running.register();
            is_answered.then(|| pass_gate(&journals));
            ends.push(running.journal.log_bytes());
        }
        assert_eq!(journals.gate.ticket().is_some(), mode == Mode::Sync);
        let folder = folders(&root).remove(0);
        change_head(&folder, r#""boot":""#, "other");
        if torn_from < 3 {
            overwrite(&folder.join("log"), FIRST_RECORD + ends[torn_from] + 10, &[0xEE; 8]);
        }
        assert_eq!(recover(&root).pop().map(|(_, calls)| calls), expected, "{mode:?} {torn_from}");
    }
}

#[test]
fn a_suspended_federation_needs_no_log_and_a_suspension_that_is_given_up_leaves_nothing() {
    let root = tempfile::tempdir().unwrap();
    let journals = journals(&root, Mode::Local);
    let mut running = Running::start(&journals, "road");
    assert!(journals.gate.hold() && !journals.gate.hold());
    let (ticket, context) = (journals.gate.ticket().unwrap(), &mut Context::from_waker(Waker::noop()));
    drop(running.journal.prepare_suspension(&running.engine).unwrap());
    assert!(folders(&root).len() == 1 && journals.gate.poll(ticket, context).is_pending());
    journals.gate.release();
    assert!(matches!(journals.gate.poll(ticket, context), Poll::Ready(Ok(()))));

    running.register();
    running.journal.prepare_suspension(&running.engine).unwrap().keep();
    change_head(&folders(&root)[0], r#""rules":""#, "other");
    assert_eq!(recover(&root), [("road".into(), 2)]);
    assert_eq!(folders(&root).len(), 1);
}

/// A file system that copies on writing reports a full disk in the same way.
#[cfg(unix)]
#[test]
fn a_log_that_can_no_longer_be_written_is_never_replayed_and_a_new_one_is_started_later() {
    let root = tempfile::tempdir().unwrap();
    let journals = journals(&root, Mode::Local);
    let mut running = Running::start(&journals, "road");
    let log = folders(&root)[0].join("log");
    File::options().write(true).open(&log).unwrap().set_len(4096).unwrap();
    running.register();
    assert!(running.journal.failure().unwrap().contains("cannot be written") && !log.exists());

    let started = Instant::now();
    while running.journal.failure().is_some() {
        running.handle(Duration::from_secs(10) + 100 * started.elapsed(), Input::Timer);
        assert!(started.elapsed() < Duration::from_secs(60));
    }
    running.register();
    journals.finish();
    assert_eq!(recover(&root), [("road".into(), 3)]);
}

/// The simulations of the RTI and the engine have made these. They were chosen for having the most kinds of state.
#[test]
fn checkpoints_of_version_1_open_and_their_federations_go_on() {
    let root = tempfile::tempdir().unwrap();
    for entry in
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-1")).unwrap().map(Result::unwrap)
    {
        let folder = root.path().join(entry.file_name());
        fs::create_dir(&folder)
            .and_then(|()| fs::copy(entry.path().join("checkpoint-0"), folder.join("checkpoint-0")))
            .unwrap();
    }
    let mut found = Vec::new();
    for (mut engine, _) in journals(&root, Mode::Off).recover().unwrap().into_iter().rev() {
        let status = engine.federation().unwrap().status(engine.now());
        found.push((status.federates.len(), status.operation.is_some()));
        engine.handle(engine.now(), Input::Recovered { wall_clock: 0 }).unwrap();
        for federate in &status.federates {
            engine.handle(engine.now(), Input::Evict { federate: &federate.name }).unwrap();
        }
        engine.handle(engine.now(), Input::Destroy).unwrap();
    }
    assert_eq!(found, [(3, false), (4, false), (4, true), (5, false), (4, true), (4, true), (4, false), (4, false)]);
}
