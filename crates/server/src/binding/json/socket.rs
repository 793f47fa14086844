//! JSON-RPC over a WebSocket, with callbacks pushed as notifications.

use std::io;
use std::sync::Arc;

use axum::Extension;
use axum::extract::Request;
use axum::response::Response;
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{FutureExt, SinkExt, StreamExt};
use serde::Deserialize;
use tokio_tungstenite::WebSocketStream;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tungstenite::{Message, Utf8Bytes};
use wshla_api::exception;

use super::callbacks::Feed;
use super::caller::{Caller, Options};
use super::rpc::{self, Methods, Rpc};
use super::splice;
use crate::binding::Bindings;
use crate::cluster::ForwardedIdentity;
use crate::http::{self, Context, Failure, Fault, InQuery};
use crate::runtime::{SHUTTING_DOWN, Stream, close_gracefully, every, maybe};
use crate::state::ServerState;

/// A client that does not read its responses is no longer read once they add up to this much.
const UNWRITTEN_BYTES: usize = 16 << 20;
/// How many messages that have already come are handled before anything is written.
const BURST: usize = 256;
/// Messages are read ahead of their turn until they add up to this much.
const READ_AHEAD_BYTES: usize = 4 << 20;

type Sink = SplitSink<WebSocketStream<Box<dyn Stream>>, Message>;
type Messages = SplitStream<WebSocketStream<Box<dyn Stream>>>;

struct RpcSocket {
    /// For another node of the cluster, if the socket resumes a session of that node.
    identity: ForwardedIdentity,
    caller: Caller,
    feed: Option<Feed>,
    responses: Vec<Message>,
    response_bytes: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Resume {
    session: String,
    after: Option<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Acknowledge {
    number: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Attributes {
    class: String,
}

pub async fn open(
    Extension(bindings): Extension<Arc<Bindings>>,
    context: Context,
    options: InQuery<Options>,
    request: Request,
) -> Result<Response, Failure> {
    let server = Arc::clone(&context.server);
    let caller = Caller::new(bindings, context.clone(), options?.0, server.config.resume_window);
    let socket = RpcSocket {
        identity: context.forwarded_identity(request.headers()),
        caller,
        feed: None,
        responses: Vec::new(),
        response_bytes: 0,
    };
    Ok(http::upgrade(&context, request, |stream| async move {
        server.runtime.shutdown_tasks.track_future(socket.run(&server, stream)).await.map_err(io::Error::other)
    })?)
}

impl Methods for RpcSocket {
    async fn run(&mut self, rpc: &Rpc<'_>, out: &mut Vec<u8>) -> Result<(), Fault> {
        match &*rpc.method {
            "acknowledge" => {
                self.caller.session()?.engine.acknowledge(rpc.parse::<Acknowledge>()?.number)?;
                self.caller.session()?.set_acknowledges(true);
            }
            "attributes" => {
                return Ok(self.caller.describe_object_class(&rpc.parse::<Attributes>()?.class, out).await?);
            }
            "resume" if self.feed.is_some() => {
                return Err(exception!(AlreadyConnected, "this socket has a session").into());
            }
            "resume" => {
                let Resume { session, after } = rpc.parse()?;
                self.caller.use_session(&session).await;
                self.feed = Some(Feed::open(&self.caller.context, self.caller.session()?.clone(), after)?);
            }
            method => {
                let outcome = rpc.call(&mut self.caller, out).await;
                if matches!(method, "connect" | "disconnect") && outcome.is_ok() {
                    self.feed = self
                        .caller
                        .session()
                        .ok()
                        .map(|session| Feed::open(&self.caller.context, session.clone(), None))
                        .transpose()?;
                }
                return outcome;
            }
        }
        out.extend_from_slice(b"null");
        Ok(())
    }

    fn caller(&mut self) -> &mut Caller {
        &mut self.caller
    }
}

fn text(json: Vec<u8>) -> Message {
    Message::text(String::from_utf8(json).expect("JSON is UTF-8"))
}

fn close(code: CloseCode, reason: &str) -> Message {
    Message::Close(Some(CloseFrame { code, reason: reason[..reason.floor_char_boundary(120)].into() }))
}

/// Takes the text messages that have already come, so that their calls can share a round trip to another RTI. It also
/// returns whatever else it has come upon.
fn arrived_texts(messages: &mut Messages) -> (Vec<Utf8Bytes>, Option<Option<tungstenite::Result<Message>>>) {
    let (mut texts, mut bytes) = (Vec::new(), 0);
    while bytes < READ_AHEAD_BYTES {
        match messages.next().now_or_never() {
            Some(Some(Ok(Message::Text(text)))) => {
                bytes += size_of::<Utf8Bytes>() + text.len();
                texts.push(text);
            }
            other => return (texts, other),
        }
    }
    (texts, None)
}

async fn write(mut sink: Sink, messages: Vec<Message>) -> tungstenite::Result<Sink> {
    for message in messages {
        sink.feed(message).await?;
    }
    sink.flush().await.map(|()| sink)
}

impl RpcSocket {
    /// Reads while it writes, since a client may do nothing but write for a long time.
    async fn run(mut self, server: &ServerState, stream: Box<dyn Stream>) -> tungstenite::Result<()> {
        let limit = Some(server.config.limits.message_bytes);
        let config =
            WebSocketConfig::default().read_buffer_size(16 << 10).max_message_size(limit).max_frame_size(limit);
        let (sink, mut messages) = WebSocketStream::from_raw_socket(stream, Role::Server, Some(config)).await.split();
        let (mut idle, mut writing) = (Some(sink), std::pin::pin!(None));
        let mut ping = every(server.config.ping_interval);
        let mut shutdown = std::pin::pin!(server.runtime.shutdown.cancelled());
        let mut close_frame = None;
        loop {
            if let Some(sink) = idle.take() {
                let mut batch = self.outgoing();
                match close_frame.take_if(|_| batch.is_empty()) {
                    Some(close_frame) => {
                        drop(self);
                        let socket = write(sink, vec![close_frame]).await?.reunite(messages).expect("one socket");
                        return Ok(Box::pin(close_gracefully(socket.into_inner(), u64::MAX)).await?);
                    }
                    None if batch.is_empty() => idle = Some(sink),
                    None => writing.set(Some(write(sink, std::mem::take(&mut batch)))),
                }
            }
            // A blocked sender is not read. That cannot deadlock, since its receivers catch up without its help.
            let is_blocked = self.caller.is_blocked();
            let may_read = !is_blocked && self.response_bytes < UNWRITTEN_BYTES && close_frame.is_none();
            tokio::select! {
                biased;
                sink = maybe(writing.as_mut().as_pin_mut()) => {
                    idle = Some(sink?);
                    writing.set(None);
                }
                () = self.caller.wait_for_receivers(), if is_blocked => {}
                () = maybe(self.feed.as_ref().map(|feed| feed.superseded.cancelled())) => return Ok(()),
                () = maybe(self.feed.as_ref().map(Feed::ready)), if idle.is_some() => {}
                message = messages.next(), if may_read => {
                    let mut next = Some(message);
                    for count in 1..=BURST {
                        match next.take() {
                            None => break,
                            Some(None) => return Ok(()),
                            Some(Some(Ok(message))) => {
                                if self.caller.session.is_err()
                                    && let Some(node) = Box::pin(splice::node_for(&self.caller.context, &message)).await
                                    && let Some(sink) = &mut idle
                                {
                                    let far = (node, self.identity.clone());
                                    match Box::pin(splice::run(&self.caller.context, far, message, sink, &mut messages)).await {
                                        // A message that is too large is refused as on any other socket.
                                        Err(fault @ tungstenite::Error::Capacity(_)) => next = Some(Some(Err(fault))),
                                        ended => return ended,
                                    }
                                    continue;
                                }
                                let mut later = Vec::new();
                                if count < BURST && self.caller.is_remote() {
                                    (later, next) = arrived_texts(&mut messages);
                                }
                                self.handle(message, &later).await;
                            }
                            Some(Some(Err(tungstenite::Error::Io(cause)))) => return Err(cause.into()),
                            Some(Some(Err(tungstenite::Error::Capacity(fault)))) => close_frame = Some(close(CloseCode::Size, &fault.to_string())),
                            Some(Some(Err(fault))) => close_frame = Some(close(CloseCode::Protocol, &fault.to_string())),
                        }
                        if count < BURST && next.is_none() && !self.caller.is_blocked() && close_frame.is_none() {
                            next = messages.next().now_or_never();
                        }
                    }
                    tokio::task::yield_now().await;
                }
                // A blocked sender's own pings are not read, so it gets a pong without asking.
                _ = ping.tick(), if idle.is_some() => {
                    self.responses.extend([Message::Ping(Default::default()), Message::Pong(Default::default())]);
                }
                () = &mut shutdown, if close_frame.is_none() => {
                    self.feed.iter().for_each(|feed| feed.session.engine.close(SHUTTING_DOWN));
                    close_frame = Some(close(CloseCode::Away, SHUTTING_DOWN));
                }
            }
        }
    }

    /// Answers a message, and then the `later` ones.
    async fn handle(&mut self, message: Message, later: &[Utf8Bytes]) {
        let later = Vec::from_iter(later.iter().map(Utf8Bytes::as_str));
        let response = match &message {
            Message::Text(request) => rpc::answer(request, &later, self).await,
            Message::Binary(request) => match str::from_utf8(request) {
                Ok(request) => rpc::answer(request, &later, self).await,
                Err(cause) => rpc::parse_error(cause.to_string()),
            },
            _ => Vec::new(),
        };
        self.push_response(response);
        for (index, request) in later.iter().enumerate() {
            let response = rpc::answer(request, &later[index + 1..], self).await;
            self.push_response(response);
        }
    }

    fn push_response(&mut self, response: Vec<u8>) {
        if !response.is_empty() {
            self.response_bytes += response.len();
            self.responses.push(text(response));
        }
    }

    /// The responses, and then the callbacks, some of which those calls have caused.
    fn outgoing(&mut self) -> Vec<Message> {
        let mut batch = std::mem::take(&mut self.responses);
        self.response_bytes = 0;
        let Some(feed) = &mut self.feed else { return batch };
        let is_closed = feed.session.engine.is_closed();
        let any = feed.take(|_, write_callback| {
            let mut notification = Vec::with_capacity(batch.last().map_or(512, |last| last.len() + 64));
            notification.extend_from_slice(br#"{"jsonrpc":"2.0","method":"callback","params":"#);
            write_callback(&mut notification);
            notification.push(b'}');
            batch.push(text(notification));
        });
        if is_closed && !any {
            self.feed = None;
        }
        batch
    }
}
