//! `wshla tail`.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{BufWriter, Write, stdout};

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::value::RawValue;
use wshla_tool::block_on;
use wshla_tool::remote::{Remote, path};
use wshla_tool::terminal::{positive, printable};

#[derive(clap::Args)]
pub struct Options {
    /// [default: the server's only one]
    federation: Option<String>,
    /// An object or interaction class, with its subclasses (repeatable)
    #[arg(long, value_name = "NAME")]
    class: Vec<String>,
    /// An attribute; interactions then come only if --class names them (repeatable)
    #[arg(long, value_name = "NAME")]
    attribute: Vec<String>,
    /// One object, and the interactions that are directed at it
    #[arg(long, value_name = "NAME")]
    object: Option<String>,
    /// One kind of traffic
    #[arg(long, value_name = "KIND", value_parser = ["objects", "interactions"])]
    only: Option<String>,
    /// Leave out what is sent in regions outside this range (repeatable)
    #[arg(long, value_name = "DIMENSION:LOWER:UPPER")]
    region: Vec<String>,
    /// Print only the latest update of each object, this many times a second
    #[arg(long, value_name = "RATE", value_parser = positive)]
    max_rate: Option<f64>,
    /// Print this many interactions a second at most, and count the others
    #[arg(long, value_name = "RATE", value_parser = positive)]
    max_interaction_rate: Option<f64>,
    /// Leave values as bytes
    #[arg(long)]
    raw: bool,
    /// End after this many lines [default: with the federation]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    #[command(flatten)]
    remote: Remote,
    /// Print each event as a line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Event<'a> {
    event: &'a str,
    at: f64,
    #[serde(borrow)]
    class: Cow<'a, str>,
    #[serde(borrow)]
    object: Cow<'a, str>,
    #[serde(borrow)]
    federate: Cow<'a, str>,
    time: Option<&'a RawValue>,
    tag: Option<&'a RawValue>,
    values: Option<&'a RawValue>,
    retraction: &'a str,
    interactions: u64,
    reason: &'a str,
}

impl Event<'_> {
    fn line(&self) -> String {
        let millisecond = (self.at * 1e3) as u64;
        let [hour, minute, second] =
            [(3_600_000, 24), (60_000, 60), (1000, 60)].map(|(unit, of)| millisecond / unit % of);
        let mut line = match self.event {
            "gap" => return "This stream fell behind, and starts again with the objects that exist.".into(),
            "skipped" => return format!("{} interactions were over the rate.", self.interactions),
            "end" => return format!("The stream is over: {}.", self.reason),
            kind => format!("{hour:02}:{minute:02}:{second:02}.{:03} {kind:<11}", millisecond % 1000),
        };
        let [time, tag, values] = [self.time, self.tag, self.values].map(|json| json.map_or("", RawValue::get));
        let retracted = if self.event == "retract" { self.retraction } else { "" };
        let parts = [("", &*self.class), ("", &self.object), ("", retracted), ("from ", &self.federate), ("at ", time)];
        for (lead, text) in parts.into_iter().chain([("tag ", tag), ("", values)]).filter(|(_, text)| !text.is_empty())
        {
            _ = write!(line, " {lead}{text}");
        }
        line
    }
}

pub fn run(options: Options) -> Result<()> {
    let list = |items: &[String]| (!items.is_empty()).then(|| items.join(","));
    let query = [
        ("class", list(&options.class)),
        ("attribute", list(&options.attribute)),
        ("region", list(&options.region)),
        ("object", options.object),
        ("only", options.only),
        ("maxRate", options.max_rate.map(|rate| rate.to_string())),
        ("maxInteractionRate", options.max_interaction_rate.map(|rate| rate.to_string())),
        ("raw", Some(options.raw.to_string())),
    ];
    let path = path(&options.remote.federation(options.federation)?, "stream", &query);
    block_on(async {
        let mut body = options.remote.open("GET", &path, None).await?;
        let (mut unread, mut left) = (Vec::new(), options.count.unwrap_or(u64::MAX));
        let mut out = BufWriter::with_capacity(1 << 16, stdout().lock());
        loop {
            let piece = options.remote.next_piece(&mut body).await?;
            let whole = piece.iter().rposition(|byte| *byte == b'\n').map_or(0, |end| unread.len() + end + 1);
            unread.extend_from_slice(&piece);
            for data in str::from_utf8(&unread[..whole])?.lines().filter_map(|line| line.strip_prefix("data: ")) {
                let line: Cow<'_, _> =
                    if options.json { data.into() } else { serde_json::from_str::<Event<'_>>(data)?.line().into() };
                writeln!(out, "{}", printable(&line))?;
                left -= 1;
                if data.starts_with(r#"{"event":"end""#) {
                    let reason = out.flush().map(|()| serde_json::from_str::<Event<'_>>(data))??.reason;
                    ensure!(reason == wshla_traffic::DESTROYED, "{}", printable(reason));
                    return Ok(());
                } else if left == 0 {
                    return Ok(out.flush()?);
                }
            }
            unread.drain(..whole);
            out.flush()?;
        }
    })
}
