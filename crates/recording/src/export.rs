//! `wshla export`.

use std::borrow::Cow;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use foldhash::HashSet;
use indexmap::IndexMap;
use indicatif::ProgressBar;
use serde_json::value::RawValue;
use wshla_fom::Fom;
use wshla_tool::terminal::{printable, progress};
use wshla_traffic::{Event, ValueTypes, write_json};

use super::reader::Reader;

const COLUMNS: [&str; 11] =
    ["number", "at", "event", "class", "object", "federate", "time", "order", "tag", "field", "value"];

#[derive(clap::Args)]
pub struct Options {
    /// The recording
    file: PathBuf,
    /// The file to create [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// [default: csv if the output's name ends so, and else jsonl]
    #[arg(long)]
    format: Option<Format>,
    /// Only this class and its subclasses (repeatable)
    #[arg(long, value_name = "NAME")]
    class: Vec<String>,
    /// Leave values as bytes
    #[arg(long)]
    raw: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// A line of JSON for each event
    Jsonl,
    /// A row for each value, and for each field of a record
    Csv,
}

pub fn run(options: Options) -> Result<()> {
    let mut reader = Reader::open(&options.file)?;
    let extension = options.output.as_ref().and_then(|path| path.extension());
    let is_csv = options
        .format
        .map_or(extension.is_some_and(|end| end.eq_ignore_ascii_case("csv")), |format| format == Format::Csv);
    let out: Box<dyn Write> = match &options.output {
        Some(path) => Box::new(super::create(path)?),
        None => Box::new(io::stdout().lock()),
    };
    let mut out = BufWriter::with_capacity(1 << 18, out);
    let is_on_screen = options.output.is_none() && io::stdout().is_terminal();
    let progress = if is_on_screen { ProgressBar::hidden() } else { progress("Exporting", Some(reader.size)) };
    if is_csv {
        // Without the byte order mark, some spreadsheets guess another encoding.
        write!(out, "\u{feff}{}\r\n", COLUMNS.join(","))?;
    }
    let (mut known, mut text, mut number) = (None::<(usize, Fom, HashSet<String>)>, Vec::new(), 0u64);
    while reader.advance()? {
        let (_, fom, chosen) = match &mut known {
            Some(known) if known.0 == reader.module_count() => known,
            stale => {
                let fom = reader.fom()?;
                let chosen: HashSet<_> = options.class.iter().flat_map(|name| paths_below(&fom, name)).collect();
                if let Some(lost) = stale.as_ref().and_then(|(_, _, before)| before.difference(&chosen).min()) {
                    check_classes(&fom, &options.class)?;
                    bail!(
                        "a later module has another class of the same name as {lost:?}; give --class its dotted name"
                    );
                }
                stale.insert((reader.module_count(), fom, chosen))
            }
        };
        let (event, fom) = (reader.event()?, (!options.raw).then_some(&*fom));
        number += 1;
        if number % 1024 == 0 {
            progress.set_position(reader.offset);
        }
        if !options.class.is_empty() && !chosen.contains(event.class) {
            continue;
        }
        text.clear();
        if is_csv {
            write_rows(number, &event, fom, &mut text)?;
            out.write_all(&text)?;
        } else {
            write_json(&event, fom, &mut text);
            writeln!(out, "{}", printable(str::from_utf8(&text)?))?;
        }
    }
    out.flush()?;
    drop(progress);
    reader.warn_if_cut_short();
    check_classes(&reader.fom()?, &options.class)
}

fn check_classes(fom: &Fom, names: &[String]) -> Result<()> {
    Ok(names.iter().try_for_each(|name| fom.classes_named(name).map(drop))?)
}

/// The classes with this name and their subclasses, as events name them.
fn paths_below(fom: &Fom, name: &str) -> Vec<String> {
    let (object, interaction) = fom.classes_named(name).unwrap_or_default();
    let objects = fom.object_classes().iter().filter(|class| {
        object.is_some_and(|above| fom.object_lineage(class.handle()).any(|one| one.handle() == above.handle()))
    });
    let interactions = fom.interaction_classes().iter().filter(|class| {
        let mut lineage = fom.interaction_lineage(class.handle());
        interaction.is_some_and(|above| lineage.any(|one| one.handle() == above.handle()))
    });
    objects.map(|class| class.path().into()).chain(interactions.map(|class| class.path().into())).collect()
}

/// Whether a spreadsheet leaves text as it is, and takes it for no formula, number, truth value or date.
fn stays_text(text: &str) -> bool {
    const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let is_month = text.get(..3).is_some_and(|start| MONTHS.iter().any(|month| month.eq_ignore_ascii_case(start)));
    let is_date = is_month && text.ends_with(|c: char| c.is_ascii_digit());
    let is_truth = ["true", "false"].iter().any(|truth| truth.eq_ignore_ascii_case(text.trim_end()));
    text.chars().next().is_none_or(|first| first.is_alphabetic() || matches!(first, '[' | '{')) && !is_date && !is_truth
}

/// Text is always quoted, since some spreadsheets part cells at semicolons or tabs.
fn put_text(row: &mut Vec<u8>, text: &str) {
    if !text.is_empty() {
        // A NUL cuts a cell short, and an escape would command a terminal.
        let is_unfit = |c: char| c.is_control() && !matches!(c, '\t' | '\n' | '\r');
        let text = if text.contains(is_unfit) { printable(text) } else { text.into() };
        let quoted: Cow<'_, _> = if text.contains('"') { text.replace('"', r#""""#).into() } else { text };
        let mark = if stays_text(&quoted) { "\"" } else { "\"'" };
        [mark, &quoted, "\""].iter().for_each(|part| row.extend_from_slice(part.as_bytes()));
    }
}

fn write_rows(number: u64, event: &Event<'_>, fom: Option<&Fom>, rows: &mut Vec<u8>) -> Result<()> {
    let mut lead = Vec::with_capacity(256);
    write!(lead, "{number},{}.{:06},{}", event.at / 1_000_000_000, event.at / 1000 % 1_000_000, event.kind.name())?;
    for name in [event.class, event.object, event.federate] {
        lead.push(b',');
        put_text(&mut lead, name);
    }
    match event.time {
        Some(time) => write!(lead, ",{time},{},", if event.is_timestamp_ordered { "TimeStamp" } else { "Receive" })?,
        None => lead.extend_from_slice(b",,,"),
    }
    let mut json = Vec::new();
    match str::from_utf8(event.tag) {
        Ok(tag) => put_text(&mut lead, tag),
        Err(_) => {
            ValueTypes::Raw.write("", event.tag, &mut json);
            put_text(&mut lead, str::from_utf8(&json)?);
        }
    }
    lead.push(b',');
    let types = ValueTypes::of(event, fom);
    for (name, value) in &event.values {
        json.clear();
        types.write(name, value, &mut json);
        write_field(&lead, name, str::from_utf8(&json)?, rows)?;
    }
    if event.values.is_empty() {
        rows.extend(lead.iter().chain(b",\r\n"));
    }
    Ok(())
}

/// A record becomes a row for each of its fields. An array stays JSON.
fn write_field(lead: &[u8], field: &str, json: &str, rows: &mut Vec<u8>) -> Result<()> {
    if json.starts_with("{\"") {
        let fields: IndexMap<String, &RawValue> = serde_json::from_str(json)?;
        return fields
            .iter()
            .try_for_each(|(name, json)| write_field(lead, &format!("{field}.{name}"), json.get(), rows));
    }
    rows.extend_from_slice(lead);
    put_text(rows, field);
    rows.push(b',');
    match json.as_bytes().first() {
        Some(b'"') => put_text(rows, &serde_json::from_str::<String>(json)?),
        Some(b'[' | b'{') => put_text(rows, json),
        _ => rows.extend_from_slice(json.as_bytes()),
    }
    rows.extend_from_slice(b"\r\n");
    Ok(())
}
