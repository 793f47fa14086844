//! Output for people: safe text, tables and progress.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::{self, Write};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::Value;
use tabwriter::TabWriter;

/// Escapes the characters that could move the cursor, command the terminal or reverse the direction of the text. JSON
/// keeps its meaning.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if text.bytes().fold(true, |is_plain, byte| is_plain & (b' '..=b'~').contains(&byte)) {
        return text.into();
    }
    let mut safe = String::with_capacity(text.len());
    text.chars().for_each(|c| if is_unsafe(c) { _ = write!(safe, "\\u{:04x}", u32::from(c)) } else { safe.push(c) });
    safe.into()
}

pub fn print_line(text: &str) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", printable(text))?)
}

/// A value of the JSON API as a cell: text without its quotes, and nothing as a dash.
pub fn cell(value: &Value) -> String {
    match value {
        Value::Null => "-".into(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// The items of a list in the JSON API.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn table<const N: usize>(heads: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> Result<String> {
    let mut table = TabWriter::new(Vec::new());
    for row in [heads.map(String::from)].into_iter().chain(rows) {
        writeln!(table, "{}", row.each_ref().map(|cell| printable(cell)).join("\t"))?;
    }
    Ok(String::from_utf8(table.into_inner()?)?)
}

/// A progress bar on standard error, which is shown only if that is a terminal.
pub fn progress(label: &'static str, length: Option<u64>) -> ProgressBar {
    let template = match length {
        Some(_) => "{prefix} {wide_bar} {percent}%, {eta} left {msg}",
        None => "{prefix} {elapsed_precise} {human_pos} events {msg}",
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.with_style(style).with_prefix(label).with_finish(ProgressFinish::AndClear)
}

/// Parses an argument that must be a finite number greater than zero.
pub fn positive(text: &str) -> Result<f64> {
    let number: f64 = text.parse()?;
    anyhow::ensure!(number > 0.0 && number < 1e12, "it must be greater than 0, and less than 1e12");
    Ok(number)
}
