//! Finds the request and this server's headers in a SOAP 1.1 envelope.

use std::time::Duration;

use super::ENVELOPE;
use super::tree::{Element, Namespace};
use crate::http::{excerpt, waiting_time};

/// The names of the headers in [`super::HEADERS`].
const NAMES: [&str; 3] = ["session", "sequence", "wait"];

pub struct Headers<'a> {
    pub session: Option<&'a str>,
    pub sequence: Option<u64>,
    pub wait: Option<Duration>,
}

/// A fault of the envelope: its code and its text.
pub type Unreadable = (&'static str, String);

pub fn open<'a>(envelope: &'a Element<'a>) -> Result<(Headers<'a>, &'a Element<'a>), Unreadable> {
    if envelope.name != "Envelope" {
        return Err(("Client", format!("the body is <{}>, not a SOAP envelope", excerpt(envelope.name))));
    }
    if envelope.namespace != Namespace::Envelope {
        return Err(("VersionMismatch", format!("this API takes SOAP 1.1, whose namespace is {ENVELOPE}")));
    }
    let (header, body) = match &envelope.children[..] {
        [header, rest @ ..] if header.is(Namespace::Envelope, "Header") => (&header.children[..], rest),
        all => (&[][..], all),
    };
    let headers = headers(header)?;
    match body {
        [body] if body.is(Namespace::Envelope, "Body") && body.children.len() == 1 => Ok((headers, &body.children[0])),
        _ => {
            let parts = "an optional Header, then a Body that holds one operation, and nothing else";
            Err(("Client", format!("the envelope must have {parts}; both are in the namespace {ENVELOPE}")))
        }
    }
}

fn headers<'a>(entries: &'a [Element<'a>]) -> Result<Headers<'a>, Unreadable> {
    let entries = || entries.iter().filter(|entry| !entry.is_for_another_actor);
    let is_ours = |entry: &Element<'_>| NAMES.iter().any(|name| entry.is(Namespace::Headers, name));
    if let Some(unknown) = entries().find(|entry| entry.must_understand && !is_ours(entry)) {
        return Err(("MustUnderstand", format!("the header {} is unknown", excerpt(unknown.name))));
    }
    let [session, sequence, wait] = NAMES.map(|name| {
        let mut given = entries().filter(|entry| entry.is(Namespace::Headers, name) && !entry.is_nil);
        match (given.next(), given.next()) {
            (only, None) => Ok(only),
            _ => Err(("Client", format!("the header {name} is given twice"))),
        }
    });
    Ok(Headers {
        session: session?.map(|entry| entry.text.trim()).filter(|id| !id.is_empty()),
        sequence: sequence?.map(number).transpose()?,
        wait: wait?.map(number).transpose()?.map(waiting_time),
    })
}

fn number<T: std::str::FromStr>(entry: &Element<'_>) -> Result<T, Unreadable> {
    entry.text.trim().parse().map_err(|_| ("Client", format!("the header {} must be a number", entry.name)))
}
