//! One run of a case: a fresh server and its federates, each in a process of its own.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::federate::Timing;
use super::{Case, Workload, relay};
use crate::clients::Binding;

/// The results of a run by name, such as `p50_us`.
pub type Figures = BTreeMap<&'static str, f64>;

/// Kills a child process when dropped.
struct ChildGuard(Child);

impl Drop for ChildGuard {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

fn spawn(command: &mut Command) -> Result<(ChildGuard, BufReader<ChildStdout>)> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let output = BufReader::new(child.stdout.take().expect("it is piped"));
    Ok((ChildGuard(child), output))
}

fn read_line(output: &mut impl BufRead) -> Result<String> {
    let mut line = String::new();
    ensure!(output.read_line(&mut line)? > 0, "a process of the benchmark has failed");
    Ok(line)
}

/// A server with a data directory of its own.
struct ServerProcess {
    process: ChildGuard,
    url: String,
    /// The URL for its federates, which may be a relay's.
    federates_url: String,
    ca_file: PathBuf,
    _data: TempDir,
}

fn serve(case: Case, options: &[&str]) -> Result<ServerProcess> {
    let data = tempfile::tempdir()?;
    std::fs::write(data.path().join("wshla.toml"), if case.beside_stream { "threads = 1" } else { "" })?;
    let serve = ["serve", "--listen", "127.0.0.1:0", "--log", "error", "--data-dir", ".", "--config", "wshla.toml"];
    let mut command = Command::new(std::env::current_exe()?);
    let (process, mut output) =
        spawn(command.args(serve).args(options).env_remove("WSHLA_CLUSTER").current_dir(&data))?;
    let url = read_line(&mut output)?.split_whitespace().last().context("the server gave no URL")?.to_owned();
    let ca_file = data.path().join(if options.contains(&"--cluster") { "tls/cluster-ca.pem" } else { "tls/ca.pem" });
    let federates_url = match url.split_once("://").filter(|_| case.delay_ms > 0) {
        Some((scheme, address)) => {
            format!("{scheme}://{}", relay::start(address.parse()?, Duration::from_millis(case.delay_ms.into()))?)
        }
        None => url.clone(),
    };
    Ok(ServerProcess { process, url, federates_url, ca_file, _data: data })
}

/// `rti_options` are for the first server.
pub fn run(case: Case, hop: Option<&str>, rti_options: &[&str]) -> Result<Figures> {
    let cluster = Vec::from_iter(hop.filter(|hop| *hop != "gateway").into_iter().flat_map(|nats| ["--cluster", nats]));
    let (rti_server, name) =
        (serve(case, &[&cluster[..], rti_options].concat())?, format!("bench-{}", rand::random::<u32>()));
    let gateway = ["--upstream", &rti_server.url];
    let hop_server = hop.map(|_| serve(case, if cluster.is_empty() { &gateway } else { &cluster })).transpose()?;
    let (server, servers) = (&rti_server.process, [&rti_server, hop_server.as_ref().unwrap_or(&rti_server)]);
    let background = Case::new(Workload::Stream, Binding::Ws, 2, 256, Some(1 << 31))?;
    let background =
        case.beside_stream.then(|| Federation::join(&format!("busy-{name}"), background, servers)).transpose()?;
    let mut federation = Federation::join(&name, case, servers)?;
    let before = peak_mib(server);
    let _background = background.map(|mut background| background.start().map(|()| background)).transpose()?;
    federation.start()?;
    let timing = |(index, line): (u32, Result<String>)| Ok((index, serde_json::from_str(&line?)?));
    let timings: BTreeMap<u32, Timing> =
        federation.reports.iter().take(case.federates as usize).map(timing).collect::<Result<_>>()?;
    let mut figures = figures(case, &timings.into_values().collect::<Vec<_>>())?;
    figures.extend(processor_seconds(server).map(|seconds| ("server_cpu_s", seconds)));
    if let Some((before, peak)) = before.zip(peak_mib(server)) {
        figures.insert("server_peak_mib", peak);
        let each = (peak - before) * 1024.0 / f64::from(case.count);
        figures.extend((case.workload == Workload::Idle).then_some(("kib_per_federate", each)));
    }
    Ok(figures)
}

struct Federation {
    federates: Vec<ChildGuard>,
    reports: mpsc::Receiver<(u32, Result<String>)>,
}

impl Federation {
    /// The first federate connects to the first server, and the others to the second.
    fn join(name: &str, case: Case, servers: [&ServerProcess; 2]) -> Result<Self> {
        let (mut federates, (report, reports)) = (Vec::new(), mpsc::channel());
        for index in 0..case.federates {
            let (mut command, ServerProcess { federates_url: url, ca_file, .. }) =
                (Command::new(std::env::current_exe()?), servers[usize::from(index > 0)]);
            command.args(["bench-federate", url, name, &index.to_string(), &serde_json::to_string(&case)?]);
            let (federate, mut output) = spawn(command.env("WSHLA_CA", ca_file))?;
            read_line(&mut output)?;
            federates.push(federate);
            // Any federate may be the one that fails, and the others would then wait for ever.
            let report = report.clone();
            std::thread::spawn(move || report.send((index, read_line(&mut output))));
        }
        Ok(Self { federates, reports })
    }

    fn start(&mut self) -> Result<()> {
        let mut inputs = self.federates.iter_mut().filter_map(|federate| federate.0.stdin.as_mut());
        Ok(inputs.try_for_each(|input| writeln!(input))?)
    }
}

fn figures(case: Case, timings: &[Timing]) -> Result<Figures> {
    let start = timings.iter().map(|timing| timing.start).fold(f64::MAX, f64::min);
    let seconds = timings.iter().map(|timing| timing.end - start).fold(0.0, f64::max);
    let rate = f64::from(case.count) / seconds;
    let [sent, received] = [0, 1].map(|kind| timings.iter().map(|timing| timing.events[kind]).sum::<u64>());
    ensure!(sent == received, "{sent} events were sent and {received} received");
    Ok(match case.workload {
        Workload::Phold => [("events_per_s", received as f64 / seconds), ("seconds", seconds)].into(),
        Workload::Late => [
            ("seconds", timings[2].end - timings[2].start),
            ("p99_us", timings[0].p99 * 1e6),
            ("longest_us", timings[0].longest * 1e6),
        ]
        .into(),
        Workload::Idle => Figures::new(),
        Workload::Pingpong | Workload::Paced => {
            [("p50_us", timings[0].p50 * 1e6), ("p99_us", timings[0].p99 * 1e6)].into()
        }
        Workload::Stream => [("deliveries_per_s", rate * f64::from(case.federates - 1)), ("seconds", seconds)].into(),
        Workload::Lockstep | Workload::Crowd | Workload::Grants => [("steps_per_s", rate), ("seconds", seconds)].into(),
        Workload::Objects => [("seconds", seconds)].into(),
        Workload::Join => [("seconds", timings.iter().map(|timing| timing.end - timing.start).sum())].into(),
    })
}

/// The peak resident memory of a process, which only Linux reports.
fn peak_mib(process: &ChildGuard) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", process.0.id())).ok()?;
    let kib: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kib / 1024.0)
}

/// The processor time of a process's present threads, which only Linux reports.
fn processor_seconds(process: &ChildGuard) -> Option<f64> {
    let nanoseconds = |thread: std::fs::DirEntry| {
        std::fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').next()?.parse::<f64>().ok()
    };
    let threads = std::fs::read_dir(format!("/proc/{}/task", process.0.id())).ok()?;
    threads.flatten().filter_map(nanoseconds).reduce(|sum, more| sum + more).map(|sum| sum / 1e9)
}
