//! `wshla serve`, `token`, `demo` and `bench`, run as a user would.

mod data_dir;
#[cfg(unix)]
mod journal;
#[cfg(unix)]
mod signals;

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, ChildStderr, ChildStdout, Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;
use wshla_client::*;

const FOM: &str =
    "(FED (interactions (class InteractionRoot reliable receive (class Load reliable receive (parameter Data)))))";
const LONG: Duration = Duration::from_secs(60);

fn wshla(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wshla"));
    command.args(arguments.split(' ')).env_remove("WSHLA_TOKEN").env_remove("WSHLA_DATA_DIR");
    command
}

/// Standard output, or standard error if it fails.
fn run(command: &mut Command) -> Result<String, String> {
    let output = command.output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() { Ok(out) } else { Err(errors) }
}

fn serving(folder: &TempDir, configuration: impl AsRef<[u8]>) -> Command {
    std::fs::write(folder.path().join("wshla.toml"), configuration).unwrap();
    let mut command = wshla("serve --listen 127.0.0.1:0 --log debug --data-dir data --config wshla.toml");
    command.current_dir(folder);
    command
}

struct Served {
    process: Child,
    output: BufReader<ChildStdout>,
    log: BufReader<ChildStderr>,
    url: String,
}

impl Served {
    fn start(folder: &TempDir, configuration: impl AsRef<[u8]>) -> Self {
        Self::spawn(&mut serving(folder, configuration)).ready()
    }

    fn spawn(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (output, log) = (process.stdout.take().unwrap(), process.stderr.take().unwrap());
        Self { output: BufReader::new(output), log: BufReader::new(log), process, url: String::new() }
    }

    fn ready(mut self) -> Self {
        self.url = self.last_word();
        self
    }

    /// Skips the log up to a line with this text, and gives that line.
    fn logged(&mut self, text: &str) -> String {
        (&mut self.log).lines().map(Result::unwrap).find(|line| line.contains(text)).expect(text)
    }

    fn last_word(&mut self) -> String {
        (&mut self.output).lines().next().unwrap().unwrap().split(' ').next_back().unwrap().into()
    }

    fn join(&self, name: &str) -> Ambassador {
        self.join_with(name, &Options::default())
    }

    fn join_with(&self, name: &str, options: &Options) -> Ambassador {
        let rti = Ambassador::open(&self.url, options).unwrap();
        rti.connect(None, None).unwrap();
        _ = rti.create_federation_execution(
            "f",
            [FomModule::File { name: "f.fed".into(), content: FOM.into() }],
            None,
            None,
        );
        rti.join_federation_execution(name, "test", "f", []).map(|_| rti).unwrap()
    }

    #[cfg(unix)]
    fn signal(&self, name: &str) {
        run(Command::new("sh").args(["-c", &format!("kill -{name} {}", self.process.id())])).unwrap();
    }

    #[cfg(unix)]
    fn terminate(&mut self) {
        self.signal("TERM");
        assert!(self.process.wait().unwrap().success());
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = (self.process.kill(), self.process.wait());
    }
}

fn until(rti: &Ambassador, kind: CallbackKind) -> Callback {
    std::iter::repeat_with(|| rti.next_callback(LONG).unwrap().unwrap())
        .find(|callback| callback.kind() == kind)
        .unwrap()
}

#[test]
fn a_fault_in_the_configuration_names_its_file_and_line() {
    let folder = tempfile::tempdir().unwrap();
    for (text, cause) in
        [("\nlissen = 'a'", "lissen"), ("[limits]\nfederations = -1", "-1"), ("\nresume-window = -1", "negative")]
    {
        let error = run(&mut serving(&folder, text)).unwrap_err();
        assert!(error.contains("wshla.toml") && error.contains("line 2") && error.contains(cause), "{error}");
    }
    assert!(run(&mut serving(&folder, "idle-timeout = 1e19")).unwrap_err().contains("a timeout may be"));
    assert!(run(&mut serving(&folder, "allow-origins = ['example.org']")).unwrap_err().contains("needs its scheme"));
}

#[test]
fn a_configuration_as_windows_saves_it_is_obeyed() {
    let text = "\u{FEFF}[limits]\r\nfederations = 0\r\n";
    for bytes in [text.into(), Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))] {
        let folder = tempfile::tempdir().unwrap();
        let server = Served::start(&folder, bytes);
        let error = connect(&server.url).unwrap().create_federation_execution("f", [], None, None).unwrap_err();
        assert!(error.to_string().contains("limit of 0"), "{error}");
    }
}

#[cfg(unix)]
#[test]
fn sigterm_finishes_the_save_and_tells_the_federates() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Served::start(&folder, "");
    let rti = server.join("a");
    rti.request_federation_save("last", None).unwrap();
    until(&rti, CallbackKind::InitiateFederateSave);
    rti.federate_save_begun().unwrap();
    rti.federate_save_complete().unwrap();
    server.terminate();
    let reason = "the server is shutting down".into();
    assert_eq!(until(&rti, CallbackKind::ConnectionLost), Callback::ConnectionLost { reason });

    let server = Served::start(&folder, "");
    let rti = server.join("a");
    rti.request_federation_restore("last").unwrap();
    assert_eq!(rti.next_callback(LONG).unwrap().unwrap().kind(), CallbackKind::RequestFederationRestoreSucceeded);
}

#[cfg(unix)]
#[test]
fn tokens_are_issued_listed_and_revoked_and_never_logged() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Served::start(&folder, "tokens = true");
    let file = server.last_word();
    let admin = std::fs::read_to_string(&file).unwrap();
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&std::fs::metadata(file).unwrap()) & 0o777, 0o600);
    let token = |arguments: &str, token: &str| {
        run(wshla(&format!("token {arguments}")).env("WSHLA_URL", &server.url).env("WSHLA_TOKEN", token))
    };
    assert!(token("list", "").unwrap_err().contains("needs a token"));
    let issued = token("issue --role observer --federation f --name \u{1b}[2J", &admin).unwrap();
    let listed = token("list", &admin).unwrap();
    assert!(listed.contains(r#"["f"]"#) && listed.contains("observer") && !listed.contains('\u{1b}'), "{listed}");
    assert!(token("list", &issued).unwrap_err().contains("needs the role admin"));
    token(&format!("revoke {}", issued.trim()), &admin).unwrap();
    assert!(token("list", &issued).unwrap_err().contains("no such token"));
    assert_eq!(serde_json::from_str::<Vec<Value>>(&token("list --json", &admin).unwrap()).unwrap().len(), 1);

    server.terminate();
    let mut log = String::new();
    (&mut server.output).chain(&mut server.log).read_to_string(&mut log).unwrap();
    assert!(
        log.contains("revoked")
            && [admin, issued].iter().all(|token| !log.contains(token.trim().rsplit('_').next().unwrap()))
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_stalled_subscriber_costs_the_server_no_more_than_its_bound() {
    const EVICT_MIB: usize = 24;
    let folder = tempfile::tempdir().unwrap();
    // The pages of a journal's log would count as resident, though the system can take them back.
    let server = Served::start(&folder, format!("journal = 'off'\n[limits]\nevict-bytes = \"{EVICT_MIB} MiB\""));
    let peak_mib = || {
        let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
        status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap().parse::<usize>().unwrap() >> 10
    };
    let (sender, stalled, before) = (server.join("sender"), server.join("stalled"), peak_mib());
    let class = sender.get_interaction_class_handle("Load").unwrap();
    let data = sender.get_parameter_handle(class, "Data").unwrap();
    sender.publish_interaction_class(class).unwrap();
    stalled.subscribe_interaction_class(class, false).unwrap();
    // Over ten times the limit, in values that are copied and in values that are shared.
    for size in [8 << 10, 56 << 10].repeat(4000) {
        sender.send_interaction(class, [(data, vec![0; size])], "", None).unwrap();
    }
    sender.flush().unwrap();
    assert!(peak_mib() - before < 2 * EVICT_MIB + 16, "from {before} to {} MiB", peak_mib());
    assert!(
        matches!(until(&stalled, CallbackKind::ConnectionLost), Callback::ConnectionLost { reason } if reason.contains("evicted"))
    );
}

#[test]
fn the_demo_steps_a_federate_on_each_binding() {
    let output = run(&mut wshla("demo --steps 40")).unwrap();
    for binding in ["tcp", "ws", "json-ws", "json-http", "soap"] {
        let has_row = |line: &str| line.split_whitespace().skip(1).take(3).eq([binding, "40", "160"]);
        assert!(output.lines().any(has_row), "{output}");
    }
}

#[test]
fn every_workload_runs_on_every_binding() {
    let workloads = [
        ("pingpong", "p99_us"),
        ("stream", "deliveries_per_s"),
        ("lockstep", "steps_per_s"),
        ("objects", "seconds"),
        ("join", "seconds"),
        ("grants", "steps_per_s"),
        ("phold", "events_per_s"),
        ("late", "longest_us"),
    ];
    for via in ["tcp", "ws", "wss", "soap", "json-http", "json-ws"] {
        for (workload, figure) in workloads {
            let output = run(&mut wshla(&format!(
                "bench --json --via {via} --workload {workload} --count 8{}",
                if workload == "join" { " --federates 2" } else { "" }
            )));
            assert!(serde_json::from_str::<Value>(&output.unwrap()).unwrap()[figure].as_f64() > Some(0.0));
        }
    }
}

#[cfg(unix)]
#[test]
fn service_reports_for_a_file_go_to_the_log() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Served::start(&folder, "");
    let rti = server.join("audited");
    rti.set_service_reporting_switch(true).unwrap();
    rti.reserve_object_instance_name("unwritten").unwrap();
    rti.set_send_service_reports_to_file_switch(true).unwrap();
    rti.get_object_class_handle("line\nbreak").unwrap_err();
    drop(rti);
    server.terminate();
    let log = std::io::read_to_string(&mut server.log).unwrap();
    let report = log.lines().find(|line| line.contains("getObjectClassHandle")).unwrap();
    assert!(["audited", "break", "NameNotFound"].iter().all(|part| report.contains(part)), "{report}");
    assert!(!log.contains("unwritten"));
}
