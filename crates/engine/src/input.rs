//! All that goes into an engine, and all that comes out.

use std::borrow::Cow;
use std::sync::Arc;

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use wshla_api::{Call, Callback, Reply, Result};
use wshla_fedpro::link_report::LinkClosure;
use wshla_fedpro::{Outgoing, ProtocolError, ResumeRequest};
use wshla_rti::{JoinRequest, TimeCommand};

use crate::named_callback::NamedCallback;
use crate::privileges::Denied;
use crate::session::{CallId, Origin, Request, Session, Settings};
use crate::session_table::SessionId;
use crate::tap::{Batch, Filter, TapId, TapState};

/// Something that changes an engine. It gives [`Output::None`] unless it names another output.
#[derive(Serialize, Deserialize)]
pub enum Input<'a> {
    /// Adds a session. Gives [`Output::Attached`].
    Attach(Box<Session>),
    /// Takes a session out. If its federate is still joined, it is lost. Gives [`Output::Detached`].
    Detach(SessionId),
    Session(SessionId, #[serde(borrow)] SessionInput<'a>),
    /// The time of [`Engine::next_timer`](crate::Engine::next_timer) has come.
    Timer,
    /// The result of an [`Event::Store`].
    Stored {
        ticket: u64,
        result: Result<(), String>,
    },
    /// The result of an [`Event::Load`]. It fails with the reason if the save cannot be restored.
    Loaded {
        ticket: u64,
        result: Result<Bytes, String>,
    },

    /// An operator resigns a federate.
    Evict {
        federate: &'a str,
    },
    /// An operator starts a save.
    Save {
        label: String,
    },
    /// An operator starts a restore.
    Restore {
        label: String,
        snapshot: Bytes,
    },
    /// An operator pauses, steps or paces logical time.
    ControlTime(TimeCommand),
    /// Ends the federation, unless a federate is joined.
    Destroy,
    /// An operator ends the federation, and so the sessions of its members.
    ForceDestroy,
    /// The same, for a cause that nobody in the federation has chosen.
    End {
        reason: &'a str,
    },

    /// Keeps text for [`Engine::note`](crate::Engine::note).
    Note {
        key: &'a str,
        text: &'a str,
    },
    /// The engine has been rebuilt in another process, which has none of its links, watchers or work on storage. It asks for
    /// that work again, and [awaits a resume](crate::Engine::awaits_resume). `wall_clock` is as for a tap.
    Recovered {
        wall_clock: u64,
    },
    /// Ends a federation that still awaits a resume.
    EndUnlessResumed {
        reason: &'a str,
    },

    /// Starts to collect traffic, up to `limit` unread bytes. `wall_clock` is the present in nanoseconds since 1970.
    /// Gives [`Output::TapOpened`].
    OpenTap {
        filter: Box<Filter>,
        limit: usize,
        wall_clock: u64,
    },
    /// Takes what a tap has collected, with or without the updates that its maximum rate holds back. While
    /// its snapshot is under way, this gives the next part of that. Gives [`Output::Traffic`].
    ReadTap {
        tap: TapId,
        with_held_updates: bool,
    },
    /// A resumable tap need no longer keep so many bytes from the start of its batches.
    ConfirmTap {
        tap: TapId,
        offset: u64,
    },
    CloseTap(TapId),
}

/// An input that concerns one session.
#[derive(Serialize, Deserialize)]
pub enum SessionInput<'a> {
    Configure(Settings),
    /// Keeps text for [`Session::note`], or with `None` forgets it.
    Note {
        key: &'a str,
        text: Option<&'a str>,
    },
    /// Gives [`Output::Reply`].
    Join(Box<JoinInput>),
    /// Queues callbacks that do not come from this engine's federation.
    Callbacks(Cow<'a, [Callback]>),
    /// Answers a call that the server has run, and that has no result. Its callback is queued in the same input, so no crash
    /// can come between the two.
    Done {
        request: Option<Request>,
        id: Option<CallId>,
        report: Option<Box<Callback>>,
    },
    /// Queues one callback that does not come from this engine's federation, with the names for its handles.
    NamedCallback(Arc<NamedCallback>),
    /// Ends the callbacks with `connectionLost`. A federate that is still joined is resigned and reported as lost.
    Close {
        reason: &'a str,
    },
    /// The same, after dropping the callbacks that have not been sent.
    Abort {
        reason: &'a str,
    },
    /// The federate's link has closed, or with `None` has been replaced by a new one.
    Link(Option<LinkClosure>),

    /// Federate Protocol: whole frames from the federate. The engine stops at the first that is the server's to handle,
    /// and gives [`Output::Unhandled`].
    #[serde(skip)]
    Receive(&'a Bytes),
    /// Federate Protocol: refuses a call that was too large to be read.
    RefuseOversized {
        number: u32,
        fault: String,
    },
    /// Federate Protocol: answers one of [`Unhandled::Calls`].
    Respond(Request, Cow<'a, Result<Reply>>),
    /// Federate Protocol: answers an [`Unhandled::Heartbeat`].
    AnswerHeartbeat(u32),
    /// Federate Protocol: queues a heartbeat response that answers no heartbeat, to show that the server is alive.
    KeepAlive,
    /// Federate Protocol: answers an [`Unhandled::Terminate`]. A federate that is still joined is lost.
    ConfirmTermination,
    /// Federate Protocol: moves one batch of frames to the buffer, if any must be sent now.
    #[serde(skip)]
    Transmit(&'a mut Outgoing),
    /// Federate Protocol: starts a new link with the resume status and all frames after the one that the federate last
    /// received. If either side lacks frames that the other has missed, it fails.
    #[serde(skip)]
    Resume {
        request: ResumeRequest,
        out: &'a mut Outgoing,
    },

    /// SOAP and JSON: a member's call. If it is numbered, its [answer](Session::answer) is kept. Gives [`Output::Reply`].
    #[serde(skip)]
    Call(&'a mut Call, Option<CallId>),
    /// SOAP and JSON: keeps the status and the body of the response to a numbered call, unless that has an answer already.
    /// If the response has callbacks, this stands for [`Self::Delivered`] too.
    Remember {
        id: CallId,
        status: u16,
        body: Bytes,
        last_callback: Option<u64>,
    },
    /// SOAP: the callbacks up to this number have reached the federate, as far as the server can tell. After a crash, the
    /// next evoke starts behind them.
    Delivered(u64),
    /// SOAP and JSON: reads callbacks that follow the one with this number, which stay in the queue. Gives
    /// [`Output::Callbacks`].
    Fetch {
        after: u64,
        most: usize,
    },
    /// SOAP and JSON: the federate counts as having seen the callbacks up to this number, but they are still kept.
    Seen(u64),
    /// SOAP and JSON: the callbacks up to this number have been written to a federate that acknowledges nothing. They
    /// leave its backlog, and the latest of them are kept for a resume.
    Written(u64),
    /// SOAP and JSON: the federate has the callbacks up to this number, so they are dropped.
    Acknowledge(u64),
}

#[derive(Serialize, Deserialize)]
pub struct JoinInput {
    pub joiner: JoinRequest,
    pub origin: Origin,
    /// The id of its token.
    pub principal: String,
    pub denied: Denied,
    /// On the Federate Protocol, the request that a successful join answers, ahead of the first callback.
    pub request: Option<Request>,
    /// On SOAP and JSON, a numbered call whose answer is to be kept.
    pub id: Option<CallId>,
}

/// The direct result of an input.
pub enum Output {
    None,
    Attached(SessionId),
    Detached(Box<Session>),
    Reply(Reply),
    Callbacks(Vec<Arc<NamedCallback>>),
    /// Work for the server, and the frames after that, which the engine must be given again.
    Unhandled(Unhandled, Bytes),
    TapOpened(TapId),
    Traffic(Option<Batch>, TapState),
}

/// Frames that the engine leaves to the server.
pub enum Unhandled {
    /// Calls that need no membership, or any calls of a federate that is no member of this engine's federation. Only the
    /// last of them can change the session's [`Settings`].
    Calls(Vec<(Request, Call)>),
    /// A heartbeat of a federate that is no member here. Its federation may be on another RTI, which must answer first.
    Heartbeat(u32),
    Terminate,
    /// The frame breaks the protocol.
    Invalid(ProtocolError),
    /// The responses that the federate has not read are over the limit.
    Overflow,
}

/// Something that the server must act on.
#[derive(Debug, PartialEq)]
pub enum Event {
    /// The session may have something to send, or may have been closed or unblocked.
    SessionChanged(SessionId),
    /// A tap that was empty has something to read.
    TapChanged,
    Joined {
        federate: String,
        origin: Origin,
    },
    Resigned {
        federate: String,
    },
    Lost {
        federate: String,
        reason: String,
    },
    /// A member's link has closed, or with `None` has been replaced by a new one.
    Link {
        federate: String,
        closure: Option<LinkClosure>,
    },
    /// The federation no longer [awaits a resume](crate::Engine::awaits_resume).
    Resumed,
    Ended,
    /// Store the snapshot durably under the label, and answer with [`Input::Stored`].
    Store {
        ticket: u64,
        label: String,
        snapshot: Bytes,
    },
    /// Fetch the snapshot with the label, and answer with [`Input::Loaded`].
    Load {
        ticket: u64,
        label: String,
    },
    /// Log a service report of a federate whose `sendServiceReportsToFile` is on.
    Report {
        federate: String,
        service: &'static str,
        arguments: String,
        outcome: String,
    },
}
