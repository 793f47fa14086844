//! Callbacks over plain HTTP: by long poll, or as server-sent events.

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use axum::body::Body;
use axum::extract::Query;
use axum::extract::rejection::QueryRejection;
use axum::http::header::{ACCEPT, CONTENT_TYPE};
use axum::http::{HeaderMap, HeaderName};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use schemars::JsonSchema;
use serde::Deserialize;
use tokio_util::sync::CancellationToken;
use wshla_api::Result;

use super::caller::Options;
use super::{Failure, SESSION, State, header, number_in, write};
use crate::binding::PING_INTERVAL;
use crate::binding::http::{Context, json_response};
use crate::binding::named::{Pushed, Visit, waiting_time};
use crate::proxy::Letter;

const EVENT_STREAM: &str = "text/event-stream";
/// Below the idle timeouts of common proxies.
pub const USUAL_WAIT: Duration = Duration::from_secs(20);

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Poll {
    /// Acknowledges the callbacks up to this number. Without it, those not yet acknowledged come again.
    after: Option<u64>,
    /// The longest to wait for a callback, in seconds, up to 300.
    #[schemars(range(min = 0), extend("default" = USUAL_WAIT.as_secs()))]
    wait: Option<f64>,
    /// The most callbacks to give.
    limit: Option<NonZeroUsize>,
    /// The session, for a client such as a browser's `EventSource`, which can set no header.
    session: Option<String>,
}

pub async fn serve(
    context: Context,
    poll: Result<Query<Poll>, QueryRejection>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let (Query(poll), bindings) = (poll?, &context.bindings);
    let id = header(&headers, &SESSION).or(poll.session.as_deref());
    let session = bindings.json_sessions.visit(&context, id, bindings.host.config.idle_timeout)?;
    if !header(&headers, &ACCEPT).is_some_and(|accepted| accepted.contains(EVENT_STREAM)) {
        let mut body = Vec::new();
        poll.answer(&session, &mut body).await?;
        return Ok(json_response(body));
    }
    let after = number_in(&headers, &HeaderName::from_static("last-event-id"))?.or(poll.after);
    session.state.acknowledges.store(false, Ordering::Relaxed);
    let feed = Feed::open(session, after)?;
    let events = futures_util::stream::unfold((feed, true), async |(mut feed, is_first)| {
        // Something must go first, or some clients would not hand over the head of the response.
        let events = if is_first { b":\n\n".into() } else { feed.events().await? };
        Some((Ok::<_, Infallible>(events), (feed, false)))
    });
    let head = [(CONTENT_TYPE, EVENT_STREAM), (HeaderName::from_static("x-accel-buffering"), "no")];
    Ok((head, Body::from_stream(events)).into_response())
}

/// Acknowledges the callbacks up to a number that the federate has given.
pub async fn acknowledge(session: &Visit<State>, number: u64) -> Result<()> {
    session.mailbox.check_fetched(number)?;
    session.mailbox.acknowledge(number);
    session.seat.lock().await.0.catch_up();
    Ok(())
}

impl Poll {
    pub async fn answer(&self, session: &Visit<State>, out: &mut Vec<u8>) -> Result<()> {
        let mailbox = &session.mailbox;
        let after = self.after.unwrap_or_else(|| mailbox.dropped());
        acknowledge(session, after).await?;
        let wait = self.wait.map_or(USUAL_WAIT, waiting_time);
        if !wait.is_zero() {
            _ = tokio::time::timeout(wait, mailbox.letters_after(after)).await;
        }
        let letters = mailbox.fetch(after, self.limit.map_or(usize::MAX, NonZeroUsize::get))?;
        let last = after + letters.len() as u64;
        mailbox.see(last);
        write_batch(out, after, &letters, session.state.options);
        Ok(())
    }
}

fn write_batch(out: &mut Vec<u8>, after: u64, letters: &[Arc<Letter>], options: Options) {
    out.extend_from_slice(br#"{"callbacks":"#);
    write::sequence(out, *b"[]", (after + 1..).zip(letters), |out, (number, letter)| {
        write::callback(out, number, letter, options);
    });
    out.extend_from_slice(br#","last":"#);
    write::plain(out, &(after + letters.len() as u64));
    out.push(b'}');
}

impl Pushed for State {
    const CONTENT_TYPE: &str = "application/json";

    fn push_body(&self, after: u64, letters: &[Arc<Letter>], _: u64) -> Bytes {
        let mut body = Vec::new();
        write_batch(&mut body, after, letters, self.options);
        body.into()
    }
}

/// The callbacks of a session as they are pushed down one connection.
pub struct Feed {
    pub session: Visit<State>,
    /// The number of the last callback that has been handed to the connection.
    sent: u64,
    /// Cancelled when another connection takes over.
    pub superseded: CancellationToken,
}

impl Feed {
    pub fn open(session: Visit<State>, after: Option<u64>) -> Result<Self> {
        let sent = after.unwrap_or_else(|| session.mailbox.dropped());
        session.mailbox.fetch(sent, 0)?;
        session.mailbox.acknowledge(sent);
        Ok(Self { superseded: session.state.take_over(), session, sent })
    }

    /// Waits for something to push. All that was pushed before must have been written.
    pub async fn ready(&self) {
        if !self.session.state.acknowledges.load(Ordering::Relaxed) {
            self.session.mailbox.hand_over(self.sent);
        }
        self.session.mailbox.letters_after(self.sent).await;
    }

    /// Lets `push` write each callback that is waiting, given its number. Returns whether there was any.
    pub fn take(&mut self, mut push: impl FnMut(u64, &dyn Fn(&mut Vec<u8>))) -> bool {
        // Those that have been acknowledged meanwhile, by a poll, are gone.
        self.sent = self.sent.max(self.session.mailbox.dropped());
        let letters = self.session.mailbox.fetch(self.sent, usize::MAX).unwrap_or_default();
        for letter in &letters {
            self.sent += 1;
            push(self.sent, &|out| write::callback(out, self.sent, letter, self.session.state.options));
        }
        !letters.is_empty()
    }

    /// The next piece of an event stream, until that ends.
    async fn events(&mut self) -> Option<Vec<u8>> {
        let ready = self.superseded.run_until_cancelled(tokio::time::timeout(PING_INTERVAL, self.ready())).await?;
        if self.superseded.is_cancelled() {
            return None;
        }
        if ready.is_err() {
            return Some(b":\n\n".into());
        }
        let mut events = Vec::new();
        let any = self.take(|number, write_callback| {
            events.extend_from_slice(b"id: ");
            write::plain(&mut events, &number);
            events.extend_from_slice(b"\ndata: ");
            write_callback(&mut events);
            events.extend_from_slice(b"\n\n");
        });
        (any || self.session.mailbox.why_closed().is_none()).then_some(events)
    }
}
