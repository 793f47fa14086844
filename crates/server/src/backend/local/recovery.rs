//! Leaving the federations to the next server, and taking them over from the last.
//!
//! A recovered federation *awaits a resume* until one of its members has resumed. Its federates may have been stopped and
//! started anew meanwhile, and such a fresh run must never be mixed with it.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use tokio::time::{sleep, timeout};
use wshla_api::{Exception, exception};
use wshla_engine::Input;
use wshla_journal::{Mode, Suspension};

use super::spool::Piece;
use super::{Execution, Local, attach_recorders};
use crate::backend::SessionHandle;
use crate::runtime::wall_clock;

/// How long after a recovery creates and joins wait for a resume. Pitch's clients try to resume every 5 s.
const LONGEST_WAIT: Duration = Duration::from_secs(6);

pub const CREATED_ANEW: &str =
    "the server was restarted, and the federation was created anew before any federate resumed";
const DROPPED: &str = "the server was restarted, and no federate resumed";

pub fn not_resumed(name: &str) -> Exception {
    exception!(
        FederationExecutionDoesNotExist,
        "{name:?} is left from before the server's restart, and none of its federates has resumed; create it anew"
    )
}

fn has_members(execution: &Execution) -> bool {
    execution.summary().is_ok_and(|summary| !summary.members.is_empty())
}

impl Local {
    /// Runs the federations that the last server has left, and gives their sessions, those of members first. This blocks.
    pub fn recover(&self) -> io::Result<Vec<Arc<SessionHandle>>> {
        let recovered = if self.config.can_keep_journal() { self.journals.recover()? } else { Vec::new() };
        let (mut sessions, mut spooled) = (Vec::new(), Piece::left_in(&self.data_dir));
        for (engine, journal) in recovered {
            let ids = engine.session_ids();
            let execution = self.run(&mut self.executions.lock(), engine, journal, None);
            _ = execution.handle(Input::Recovered { wall_clock: wall_clock() });
            sessions.extend(ids.into_iter().map(|id| SessionHandle::recovered(&execution, id)));
            self.recover_recordings(&execution, &mut spooled);
            self.follow_up(execution);
        }
        sessions.sort_by_key(|session| session.read(|session| session.member().is_none()));
        Ok(sessions)
    }

    /// Gives a recovered federation to the recorders that wait for its name once it has resumed, or else drops it.
    fn follow_up(&self, execution: Arc<Execution>) {
        let (recorders, config) = (Arc::clone(&self.recorders), Arc::clone(&self.config));
        let [mut for_resume, mut for_members] = [(); 2].map(|()| self.changes.subscribe());
        Arc::clone(&execution.placement).spawn(async move {
            let all_lost = async {
                sleep(config.resume_window).await;
                until(&mut for_members, || !has_members(&execution)).await;
            };
            tokio::select! {
                () = until(&mut for_resume, || !execution.awaits_resume()) => {}
                () = all_lost => drop(execution.handle(Input::EndUnlessResumed { reason: DROPPED })),
            }
            match execution.read(|engine| engine.failure().map(String::from)) {
                Some(reason) => tracing::warn!(federation = execution.name, "dropped: {reason}"),
                None if execution.is_over() => {}
                None => attach_recorders(&recorders, &execution, &config),
            }
        });
    }

    /// Waits while the federation of this name awaits a resume, and gives it if none has come in time.
    pub(super) async fn wait_for_resume(&self, name: &str) -> Option<Arc<Execution>> {
        let execution = self.find(name).ok().filter(|execution| execution.awaits_resume())?;
        let (left, mut changes) = (LONGEST_WAIT.saturating_sub(execution.time_here()), self.changes.subscribe());
        _ = timeout(left, until(&mut changes, || !execution.awaits_resume() || !has_members(&execution))).await;
        execution.awaits_resume().then_some(execution)
    }

    /// Stops all output, and writes a checkpoint of each federation. If one fails, all go on. This blocks.
    pub fn suspend(&self) -> Result<usize, String> {
        let gate = &self.journals.gate;
        if self.journals.mode() == Mode::Off {
            return Err("it keeps no journal".into());
        }
        self.wait_for_ended_recordings()?;
        if !gate.hold() {
            return Err("it is being suspended already".into());
        }
        let suspensions =
            Execution::prepare_suspension(self.executions.lock().values()).inspect_err(|_| gate.release())?;
        self.data_dir.is_suspended.store(true, Ordering::Relaxed);
        gate.close();
        Ok(suspensions.into_iter().map(Suspension::keep).count())
    }
}

/// Waits for a condition that only a change to the listings can bring about.
async fn until(changes: &mut tokio::sync::watch::Receiver<u64>, is_met: impl Fn() -> bool) {
    while !is_met() && changes.changed().await.is_ok() {}
}
