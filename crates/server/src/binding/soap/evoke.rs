//! `evokeMultipleCallbacks`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use wshla_api::Result;
use wshla_engine::{Session, SessionInput};

use super::{Call, write};
use crate::backend::SessionHandle;

/// The key under which a session keeps whether its callbacks are disabled.
const DISABLED: &str = "disabled";
/// How long an evoke waits for a callback unless it asks for longer. The timer ends it at its next millisecond.
const USUAL_WAIT: Duration = Duration::from_nanos(1);

/// How far a session's callbacks have been evoked. Those of the last response are kept until the next evoke.
#[derive(Default)]
pub struct Evoked {
    is_disabled: bool,
    /// The number of the last callback that was sent.
    last: u64,
    /// The number before those of the last response, and a flag that is set if its connection has failed.
    unconfirmed: Option<(u64, Arc<AtomicBool>)>,
}

impl Evoked {
    pub fn recovered(session: &SessionHandle) -> Self {
        let is_disabled = session.kept(DISABLED).unwrap_or_default();
        Self { is_disabled, last: session.read(Session::last_delivered), unconfirmed: None }
    }

    pub fn last(&self) -> u64 {
        self.last
    }

    fn last_arrived(&mut self) -> u64 {
        if let Some((before, _)) = self.unconfirmed.take().filter(|(_, has_failed)| has_failed.load(Ordering::Relaxed))
        {
            self.last = before;
        }
        self.last
    }
}

impl Call<'_> {
    pub(super) fn enable_callbacks(self, is_enabled: bool) {
        self.session.state.evoked.lock().is_disabled = !is_enabled;
        self.session.engine.keep(DISABLED, &!is_enabled);
    }

    pub(super) async fn evoke(self, most: i64, out: &mut Vec<u8>) -> Result<()> {
        let (engine, evoked) = (&self.session.engine, &self.session.state.evoked);
        let (arrived, most) = {
            let mut evoked = evoked.lock();
            (evoked.last_arrived(), if evoked.is_disabled { 0 } else { usize::try_from(most).unwrap_or(0) })
        };
        engine.acknowledge(arrived)?;
        if engine.read(Session::last_delivered) > arrived {
            engine.handle(SessionInput::Delivered(arrived))?;
        }
        let wait = if most > 0 { self.headers.wait.unwrap_or(USUAL_WAIT) } else { Duration::ZERO };
        self.session.wait_for_callback(self.context, arrived, wait).await?;
        let mut evoked = evoked.lock();
        let before = evoked.last;
        let callbacks = engine.fetch(before, most)?;
        evoked.last += callbacks.len() as u64;
        engine.handle(SessionInput::Seen(evoked.last))?;
        // A numbered evoke is repeated from its stored answer instead.
        if self.headers.sequence.is_none() && !callbacks.is_empty() {
            let (peer, engine, last) = (&self.context.info.peer, Arc::clone(engine), evoked.last);
            evoked.unconfirmed = Some((before, peer.track_response()));
            peer.when_written(move || engine.run_soon(move |engine| _ = engine.handle(SessionInput::Delivered(last))));
        }
        let pending = engine.read(Session::last_queued).saturating_sub(evoked.last);
        drop(evoked);
        write::evoked(out, &callbacks, pending);
        Ok(())
    }
}
