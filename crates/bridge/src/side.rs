//! One side of the bridge. It waits for its federation, runs a [`Session`] there, and joins again when that is lost.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::time::{sleep, timeout};
use wshla_client::generic::Yielding;
use wshla_client::{Call, ExceptionKind, Joined, ResignAction};
use wshla_federate::Join;
use wshla_fom::Fom;

use super::channel::{ChannelEnd, Message};
use super::log;
use super::rti::Rti;
use super::selection::ClassSelection;
use super::session::Session;
use super::stats::Stats;

/// The first and the longest delay between attempts to join. The delay doubles each time.
const RETRY_DELAYS: (Duration, Duration) = (Duration::from_millis(20), Duration::from_secs(1));
/// How long to wait for the RTI to confirm a resignation.
const RESIGN_TIMEOUT: Duration = Duration::from_secs(5);

pub struct Settings {
    /// Identifies the bridge. Both of its sides have the same id.
    pub id: u64,
    /// Names this bridge in other bridges' error messages.
    pub description: String,
    pub join: Join,
    /// Names the federation in messages to the operator.
    pub title: String,
    pub name: String,
    /// How long to wait while the name is taken. By then an RTI has dropped the session of a bridge that was killed.
    pub name_timeout: Duration,
    /// From `--module`. It stands for the FOM if the RTI has no MOM.
    pub given_fom: Option<Arc<Fom>>,
    pub selection: ClassSelection,
    pub is_first: bool,
    /// Set if the bridge is time-managed.
    pub lookahead: Option<f64>,
}

/// Why a session ended, or did not begin.
pub enum Failure {
    /// Joining again may succeed.
    Transient(String),
    /// The federate name is in use, by a lost session of this bridge or by another bridge.
    NameTaken,
    Permanent(anyhow::Error),
}

impl From<wshla_client::Error> for Failure {
    fn from(error: wshla_client::Error) -> Self {
        match error.kind() {
            ExceptionKind::Unauthorized | ExceptionKind::InvalidCredentials => Self::Permanent(error.into()),
            ExceptionKind::FederateNameAlreadyInUse => Self::NameTaken,
            _ => Self::Transient(error.exception().message().into()),
        }
    }
}

pub struct Side<'a> {
    here: &'a Settings,
    there: &'a Settings,
    channel: ChannelEnd,
    rti: Option<Rti>,
    stats: Stats,
}

impl<'a> Side<'a> {
    pub fn new(here: &'a Settings, there: &'a Settings, channel: ChannelEnd) -> Self {
        Self { here, there, channel, rti: None, stats: Stats::default() }
    }

    /// Runs until an error occurs that only the operator can fix.
    pub async fn run(&mut self) -> anyhow::Error {
        let (title, mut delay, mut last_reason) = (&self.here.title, Duration::ZERO, String::new());
        let (mut number, mut has_joined, mut taken_since) = (0, false, None);
        loop {
            number += 1;
            self.leave().await;
            let joined = tokio::select! {
                joined = join(self.here, &mut self.rti, delay) => joined,
                never = self.channel.discard() => match never {},
            };
            delay = (delay * 2).clamp(RETRY_DELAYS.0, RETRY_DELAYS.1);
            let (error, status) = match joined {
                Ok((rti, joined)) => {
                    let began = Instant::now();
                    let session =
                        Session::run(rti, joined, number, self.here, self.there, &self.channel, &mut self.stats);
                    let Err(error) = session.await;
                    self.channel.send(Message::Gone);
                    if began.elapsed() > RETRY_DELAYS.1 {
                        delay = Duration::ZERO;
                    }
                    last_reason.clear();
                    has_joined = true;
                    (error, format!("Joining {title} again"))
                }
                Err(error) => (error, format!("Waiting for {title}")),
            };
            let reason = match error {
                Failure::Permanent(error) => return error.context(format!("cannot bridge {title}")),
                Failure::Transient(reason) => reason,
                Failure::NameTaken => {
                    let reason = format!("it has a {:?} already; give a second bridge another --name", self.here.name);
                    if !has_joined && taken_since.get_or_insert_with(Instant::now).elapsed() > self.here.name_timeout {
                        return anyhow::anyhow!("cannot bridge {title}: {reason}");
                    }
                    if has_joined { "its RTI has not dropped the lost session yet".into() } else { reason }
                }
            };
            if reason != last_reason {
                log(&format!("{status}: {reason}"));
                last_reason = reason;
            }
        }
    }

    /// Resigns if that is possible, and counts the interactions that the RTI has not confirmed as lost.
    pub async fn leave(&mut self) {
        if let Some(rti) = &self.rti {
            _ = timeout(RESIGN_TIMEOUT, rti.leave()).await;
            let unconfirmed = rti.unconfirmed();
            self.stats.interactions -= unconfirmed;
            self.channel.inward().unsent.update(|unsent| unsent + unconfirmed);
        }
        self.rti = None;
    }

    /// The counts of what was forwarded to this side. Call it once both sides have left.
    pub fn into_stats(self) -> Stats {
        Stats { lost: self.channel.inward().unsent.get(), ..self.stats }
    }
}

/// The bridge always joins under the same name. The RTI therefore admits it only after dropping a lost session and its
/// mirrors, which the new session would otherwise discover and send back.
async fn join(settings: &Settings, current: &mut Option<Rti>, delay: Duration) -> Result<(Rti, Joined), Failure> {
    sleep(delay).await;
    let rti = current.insert(Rti::new(settings.join.open(Yielding).await?)).clone();
    let joined = settings.join.join_existing(&rti.core).await?;
    rti.call(Call::SetAutomaticResignDirective { value: ResignAction::CancelThenDeleteThenDivest }).await?;
    Ok((rti, joined))
}
