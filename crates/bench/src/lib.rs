//! `wshla bench`. The `runner` starts a server and a process for each `federate`, which uses one of the
//! [`clients`].

pub mod clients;
mod federate;
mod payload;
mod phold;
pub mod relay;
mod runner;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;
pub use federate::{FederateOptions, run_federate};
use runner::Figures;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::clients::Binding;

#[derive(clap::Args)]
pub struct Options {
    /// Run one workload [default: the whole table]
    #[arg(long)]
    workload: Option<Workload>,
    /// The binding [default: ws for one workload, and each for the table]
    #[arg(long)]
    via: Option<Binding>,
    /// How many federates take part [default: as the workload needs, or 200 for join]
    #[arg(long, requires = "workload", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    federates: Option<u32>,
    /// The size of each value
    #[arg(long, default_value_t = 16, requires = "workload")]
    bytes: usize,
    /// How many round trips, updates, steps, objects or idle federates [default: enough for a steady figure]
    #[arg(long, requires = "workload", value_parser = clap::value_parser!(u32).range(1..=1 << 31))]
    count: Option<u32>,
    /// Carry values over JSON as base64, not as typed arrays of 32-bit integers
    #[arg(long)]
    raw: bool,
    /// Make each registration return its handle, as the standard APIs do
    #[arg(long, requires = "workload")]
    blocking: bool,
    /// Meanwhile, flood another federation on the same thread of the server
    #[arg(long, requires = "workload")]
    beside_stream: bool,
    /// Put another server between all federates but the first and their RTI: a gateway, or a node on this NATS server
    #[arg(long, value_name = "gateway|NATS-URL")]
    hop: Option<String>,
    /// Make the server a gateway to the RTI of this C++ library, which must be running
    #[arg(long, value_name = "FILE", conflicts_with_all = ["hop", "journal"])]
    upstream_library: Option<PathBuf>,
    /// The local settings designator for that library
    #[arg(long, value_name = "TEXT", requires = "upstream_library")]
    upstream_settings: Option<String>,
    /// The server's journal, which is in the folder for temporary files [default: local, or off in a cluster]
    #[arg(long, value_parser = ["off", "local", "sync"])]
    journal: Option<String>,
    /// Add this many milliseconds to the round trip between each federate and its server
    #[arg(long, value_name = "MS", default_value_t = 0, requires = "workload", value_parser = clap::value_parser!(u32).range(..=10_000))]
    delay: u32,
    /// Give the median of this many runs
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    repeat: u32,
    /// Print JSON: one object a line
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Workload {
    /// One federate sends an interaction and another answers it
    Pingpong,
    /// As pingpong, with a pause of 1 ms before each round trip
    Paced,
    /// One federate updates an attribute reliably and all the others reflect it
    Stream,
    /// All regulate and are constrained, and each sends one timestamped update a step
    Lockstep,
    /// As lockstep, with 2,000 objects for each federate
    Crowd,
    /// One federate registers objects and another discovers them
    Objects,
    /// Federates connect and join one after another
    Join,
    /// As lockstep, with no updates
    Grants,
    /// Events go from federate to federate at random, under nextMessageRequest
    Phold,
    /// One federate discovers the objects that exist, while two others time round trips
    Late,
    /// Federates join and do nothing, and the server's memory is measured
    Idle,
}

impl Workload {
    /// Whether each of its count takes a round trip at least.
    fn waits_each_time(self) -> bool {
        !matches!(self, Self::Stream | Self::Objects | Self::Late | Self::Join)
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Case {
    workload: Workload,
    via: Binding,
    federates: u32,
    bytes: usize,
    count: u32,
    raw: bool,
    blocking: bool,
    beside_stream: bool,
    delay_ms: u32,
}

/// The rows of the table: a workload, its federates and its bytes.
const TABLE: [(Workload, u32, usize); 14] = [
    (Workload::Pingpong, 2, 16),
    (Workload::Pingpong, 2, 1 << 10),
    (Workload::Paced, 2, 64),
    (Workload::Stream, 2, 16),
    (Workload::Stream, 2, 256),
    (Workload::Stream, 2, 4 << 10),
    (Workload::Stream, 2, 64 << 10),
    (Workload::Stream, 9, 256),
    (Workload::Lockstep, 2, 16),
    (Workload::Lockstep, 8, 16),
    (Workload::Lockstep, 32, 16),
    (Workload::Crowd, 4, 64),
    (Workload::Objects, 2, 16),
    (Workload::Join, 200, 16),
];

impl Case {
    fn new(workload: Workload, via: Binding, federates: u32, bytes: usize, count: Option<u32>) -> Result<Self> {
        ensure!(bytes >= payload::HEADER_BYTES, "--bytes must be at least {}", payload::HEADER_BYTES);
        ensure!(bytes <= 32 << 20, "--bytes may be at most {}", 32 << 20);
        let others = federates as usize - 1;
        match workload {
            Workload::Pingpong | Workload::Paced | Workload::Objects => {
                ensure!(others == 1, "this workload has 2 federates")
            }
            Workload::Stream | Workload::Phold => ensure!(others > 0, "this workload needs at least 2 federates"),
            Workload::Late => ensure!(others == 2, "this workload has 3 federates"),
            Workload::Idle => ensure!(others == 0, "give the number of idle federates with --count"),
            Workload::Lockstep | Workload::Crowd | Workload::Grants | Workload::Join => {}
        }
        let default_count = match workload {
            Workload::Pingpong => 5_000,
            Workload::Paced => 3_000,
            Workload::Crowd => 100 / via.count_divisor(),
            Workload::Stream => (1 << 30) / (bytes + 512) / others / via.count_divisor(),
            Workload::Phold => 2_000 / federates as usize,
            Workload::Lockstep | Workload::Grants => 20_000 / federates as usize / via.count_divisor().min(4),
            Workload::Objects | Workload::Late => 100_000,
            Workload::Idle => 1_000,
            Workload::Join => 1,
        };
        let (count, raw) = (count.unwrap_or(default_count.max(1) as u32), !bytes.is_multiple_of(4));
        ensure!(workload != Workload::Crowd || count <= 1_000_000, "a crowd takes at most 1000000 steps");
        Ok(Self { workload, via, federates, bytes, count, raw, blocking: false, beside_stream: false, delay_ms: 0 })
    }

    /// How many objects each federate updates in a step.
    fn updates_per_step(self) -> u32 {
        match self.workload {
            Workload::Lockstep => 1,
            Workload::Crowd => 2_000,
            _ => 0,
        }
    }

    fn median(self, repeat: u32, hop: Option<&str>, rti_options: &[&str]) -> Result<Figures> {
        let runs = (0..repeat).map(|_| runner::run(self, hop, rti_options)).collect::<Result<Vec<_>>>()?;
        let median = |name: &&'static str| {
            let mut values: Vec<_> = runs.iter().map(|run| run[name]).collect();
            values.sort_by(f64::total_cmp);
            (*name, values[values.len() / 2])
        };
        Ok(runs[0].keys().map(median).collect())
    }

    fn summary(self, figures: &Figures) -> String {
        match self.workload {
            Workload::Pingpong => format!("{:.0} µs p50, {:.0} µs p99", figures["p50_us"], figures["p99_us"]),
            Workload::Paced => {
                let time = figures.get("server_cpu_s").map(|time| format!(", server's processor time {time:.3} s"));
                format!("{:.0} µs p50{}", figures["p50_us"], time.unwrap_or_default())
            }
            Workload::Stream => format!("{:.0} deliveries/s", figures["deliveries_per_s"]),
            Workload::Phold => format!("{:.0} events/s", figures["events_per_s"]),
            Workload::Late => {
                format!("{:.3} s; the longest round trip took {:.0} µs", figures["seconds"], figures["longest_us"])
            }
            Workload::Idle => {
                figures.get("kib_per_federate").map_or("only Linux tells".into(), |each| format!("{each:.1} KiB each"))
            }
            Workload::Lockstep | Workload::Crowd | Workload::Grants => format!("{:.0} steps/s", figures["steps_per_s"]),
            Workload::Objects | Workload::Join => {
                let peak = figures.get("server_peak_mib").map(|peak| format!(", server's peak {peak:.0} MiB"));
                format!("{:.3} s{}", figures["seconds"], peak.unwrap_or_default())
            }
        }
    }
}

pub fn run(options: Options) -> Result<()> {
    let cases = match options.workload {
        Some(workload) => {
            let federates = options.federates.unwrap_or(match workload {
                Workload::Join => 200,
                Workload::Crowd => 4,
                Workload::Late => 3,
                Workload::Idle => 1,
                _ => 2,
            });
            // The usual counts would take minutes.
            let count = options.count.or((options.delay > 0 && workload.waits_each_time()).then_some(40));
            vec![Case::new(workload, options.via.unwrap_or(Binding::Ws), federates, options.bytes, count)?]
        }
        None => {
            let bindings =
                Binding::value_variants().iter().filter(|via| options.via.is_none_or(|wanted| wanted == **via));
            let rows = |via: &Binding| {
                TABLE.map(|(workload, federates, bytes)| Case::new(workload, *via, federates, bytes, None))
            };
            bindings.flat_map(rows).collect::<Result<_>>()?
        }
    };
    // Each server runs in a folder of its own.
    let library = options.upstream_library.as_ref().map(std::path::absolute).transpose()?;
    let library = library.map(|file| file.to_string_lossy().into_owned());
    let flags = [
        ("--journal", &options.journal),
        ("--upstream-library", &library),
        ("--upstream-settings", &options.upstream_settings),
    ];
    let rti_options =
        Vec::from_iter(flags.iter().filter_map(|(flag, value)| Some([*flag, value.as_deref()?])).flatten());
    rlimit::increase_nofile_limit(u64::MAX)?;
    if !options.json {
        println!("{:<10}{:<10}{:>10}{:>8}{:>9}  result", "via", "workload", "federates", "bytes", "count");
    }
    for case @ Case { workload, via, federates, bytes, count, raw, .. } in cases {
        let Options { blocking, beside_stream, delay: delay_ms, .. } = options;
        let case = Case { raw: raw || options.raw, blocking, beside_stream, delay_ms, ..case };
        let figures = case.median(options.repeat, options.hop.as_deref(), &rti_options)?;
        if options.json {
            let mut line = json!(case);
            figures.iter().for_each(|(name, value)| line[name] = json!(value));
            println!("{line}");
        } else {
            let (via, workload) = (via.name(), format!("{workload:?}").to_lowercase());
            println!("{via:<10}{workload:<10}{federates:>10}{bytes:>8}{count:>9}  {}", case.summary(&figures));
        }
    }
    Ok(())
}
