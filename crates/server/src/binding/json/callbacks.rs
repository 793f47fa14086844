//! Callbacks over plain HTTP: by long poll, or as server-sent events.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::http::header::ACCEPT;
use axum::http::{HeaderMap, HeaderName};
use axum::response::Response;
use bytes::Bytes;
use schemars::JsonSchema;
use serde::Deserialize;
use tokio_util::sync::CancellationToken;
use wshla_api::Result;
use wshla_engine::{NamedCallback, Session, SessionInput};

use super::caller::Options;
use super::{State, header, number_in, write};
use crate::binding::Bindings;
use crate::binding::named::{CallbackConnection, Pushed, SessionGuard};
use crate::http::{
    Context, EVENT_STREAM, Failure, InQuery, SESSION, event_stream_response, json_response, waiting_time,
};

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
    bindings: Extension<Arc<Bindings>>,
    context: Context,
    poll: InQuery<Poll>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let poll = poll?.0;
    let id = header(&headers, &SESSION).or(poll.session.as_deref());
    let session = bindings.json.find(&context, id, context.server.config.idle_timeout).await?;
    if !header(&headers, &ACCEPT).is_some_and(|accepted| accepted.contains(EVENT_STREAM)) {
        let mut body = Vec::new();
        poll.answer(&context, &session, &mut body).await?;
        return Ok(json_response(body));
    }
    let after = number_in(&headers, &HeaderName::from_static("last-event-id"))?.or(poll.after);
    session.set_acknowledges(false);
    let feed = Feed::open(&context, session, after)?;
    let ping_interval = context.server.config.ping_interval;
    let next = move |mut feed: Feed| async move { Some((feed.events(ping_interval).await?, feed)) };
    Ok(event_stream_response(futures_util::stream::unfold(feed, next)))
}

impl Poll {
    pub async fn answer(&self, context: &Context, session: &SessionGuard<State>, out: &mut Vec<u8>) -> Result<()> {
        let engine = &session.engine;
        let after = self.after.unwrap_or_else(|| engine.read(Session::last_dropped));
        engine.acknowledge(after)?;
        session.wait_for_callback(context, after, self.wait.map_or(USUAL_WAIT, waiting_time)).await?;
        let callbacks = engine.fetch(after, self.limit.map_or(usize::MAX, NonZeroUsize::get))?;
        engine.handle(SessionInput::Seen(after + callbacks.len() as u64))?;
        write_batch(out, after, &callbacks, session.state.options);
        Ok(())
    }
}

fn write_batch(out: &mut Vec<u8>, after: u64, callbacks: &[Arc<NamedCallback>], options: Options) {
    out.extend_from_slice(br#"{"callbacks":"#);
    write::sequence(out, *b"[]", (after + 1..).zip(callbacks), |out, (number, named)| {
        write::callback(out, number, named, options);
    });
    out.extend_from_slice(br#","last":"#);
    write::plain(out, &(after + callbacks.len() as u64));
    out.push(b'}');
}

impl Pushed for State {
    const CONTENT_TYPE: &str = "application/json";

    fn push_body(&self, after: u64, callbacks: &[Arc<NamedCallback>], _: u64) -> Bytes {
        let mut body = Vec::new();
        write_batch(&mut body, after, callbacks, self.options);
        body.into()
    }
}

/// The callbacks of a session as they are pushed down one connection.
pub struct Feed {
    pub session: SessionGuard<State>,
    /// The number of the last callback that has been handed to the connection.
    sent: u64,
    /// Cancelled when another connection takes over.
    pub superseded: CancellationToken,
    _connection: CallbackConnection<State>,
}

impl Feed {
    pub fn open(context: &Context, session: SessionGuard<State>, after: Option<u64>) -> Result<Self> {
        let sent = after.unwrap_or_else(|| session.engine.read(Session::last_dropped));
        session.engine.fetch(sent, 0)?;
        session.engine.acknowledge(sent)?;
        Ok(Self {
            superseded: session.state.take_over(),
            _connection: session.callback_connection(context),
            session,
            sent,
        })
    }

    /// Waits for something to push. All that was pushed before must have been written.
    pub async fn ready(&self) {
        if !self.session.acknowledges() {
            _ = self.session.engine.handle(SessionInput::Written(self.sent));
        }
        self.session.engine.wait_for_callback(self.sent).await;
    }

    /// Lets `push` write each callback that is waiting, given its number. Returns whether there was any.
    pub fn take(&mut self, mut push: impl FnMut(u64, &dyn Fn(&mut Vec<u8>))) -> bool {
        // Those that have been acknowledged meanwhile, by a poll, are gone.
        self.sent = self.sent.max(self.session.engine.read(Session::last_dropped));
        let callbacks = self.session.engine.fetch(self.sent, usize::MAX).unwrap_or_default();
        for named in &callbacks {
            self.sent += 1;
            push(self.sent, &|out| write::callback(out, self.sent, named, self.session.state.options));
        }
        !callbacks.is_empty()
    }

    /// The next piece of an event stream, until that ends.
    async fn events(&mut self, ping_interval: Duration) -> Option<Vec<u8>> {
        let ready = self.superseded.run_until_cancelled(tokio::time::timeout(ping_interval, self.ready())).await?;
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
        (any || self.session.is_alive()).then_some(events)
    }
}
