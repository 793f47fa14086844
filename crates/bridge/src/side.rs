//! One side over its whole life: it waits for its federation, runs a session there, and starts again when that is lost.

use std::time::{Duration, Instant};

use tokio::time::{sleep, timeout};
use wshla_client::generic::Yielding;
use wshla_client::{Call, ExceptionKind, Joined, ResignAction};
use wshla_federate::{Join, leave};

use super::channel::{End, Message};
use super::choice::Choice;
use super::rti::Rti;
use super::say;
use super::session::Session;
use super::tally::Tally;

/// The pause between attempts to join doubles from the one to the other.
const PAUSES: (Duration, Duration) = (Duration::from_millis(20), Duration::from_secs(1));
/// How long it waits for an RTI to take its resignation.
const FAREWELL: Duration = Duration::from_secs(5);

pub struct Settings {
    /// The same on both sides, and for no other bridge.
    pub id: u64,
    /// The bridge, as the messages of others name it.
    pub description: String,
    pub join: Join,
    /// The federation, as messages name it.
    pub title: String,
    pub name: String,
    pub choice: Choice,
    pub is_first: bool,
    /// Set if the bridge is time-managed.
    pub lookahead: Option<f64>,
}

/// Why a session ended, or did not begin.
pub enum Fault {
    /// Joining again may mend it.
    Passing(String),
    /// By a lost session of this bridge, or by another bridge.
    NameTaken,
    Lasting(anyhow::Error),
}

impl From<wshla_client::Error> for Fault {
    fn from(error: wshla_client::Error) -> Self {
        match error.kind() {
            ExceptionKind::Unauthorized | ExceptionKind::InvalidCredentials => Self::Lasting(error.into()),
            ExceptionKind::FederateNameAlreadyInUse => Self::NameTaken,
            _ => Self::Passing(error.exception().message().into()),
        }
    }
}

pub struct Side<'a> {
    here: &'a Settings,
    there: &'a Settings,
    end: End,
    rti: Option<Rti>,
    tally: Tally,
}

impl<'a> Side<'a> {
    pub fn new(here: &'a Settings, there: &'a Settings, end: End) -> Self {
        Self { here, there, end, rti: None, tally: Tally::default() }
    }

    /// Returns only what the operator has to mend.
    pub async fn run(&mut self) -> anyhow::Error {
        let (title, mut pause, mut said) = (&self.here.title, Duration::ZERO, String::new());
        let (mut number, mut has_joined, mut taken_since) = (0, false, None);
        loop {
            number += 1;
            self.leave().await;
            let joined = tokio::select! {
                joined = join(self.here, &mut self.rti, pause) => joined,
                never = self.end.discard() => match never {},
            };
            pause = (pause * 2).clamp(PAUSES.0, PAUSES.1);
            let (fault, news) = match joined {
                Ok((rti, joined)) => {
                    let began = Instant::now();
                    let session = Session::run(rti, joined, number, self.here, self.there, &self.end, &mut self.tally);
                    let Err(fault) = session.await;
                    self.end.send(Message::Gone);
                    if began.elapsed() > PAUSES.1 {
                        pause = Duration::ZERO;
                    }
                    said.clear();
                    has_joined = true;
                    (fault, format!("Joining {title} again"))
                }
                Err(fault) => (fault, format!("Waiting for {title}")),
            };
            let why = match fault {
                Fault::Lasting(error) => return error.context(format!("cannot bridge {title}")),
                Fault::Passing(why) => why,
                Fault::NameTaken => {
                    let why = format!("it has a {:?} already; give a second bridge another --name", self.here.name);
                    // By then an RTI has dropped the session of a bridge that was killed.
                    let patience = 2 * self.here.join.options.resume_window;
                    if !has_joined && taken_since.get_or_insert_with(Instant::now).elapsed() > patience {
                        return anyhow::anyhow!("cannot bridge {title}: {why}");
                    }
                    if has_joined { "its RTI has not dropped the lost session yet".into() } else { why }
                }
            };
            if why != said {
                say(&format!("{news}: {why}"));
                said = why;
            }
        }
    }

    /// Resigns if it can, and takes what the RTI has not confirmed off the tally.
    pub async fn leave(&mut self) {
        if let Some(rti) = &self.rti {
            _ = timeout(FAREWELL, leave(&rti.core, None)).await;
            let unconfirmed = rti.unconfirmed();
            self.tally.interactions -= unconfirmed;
            self.end.inward().unsent.update(|unsent| unsent + unconfirmed);
        }
        self.rti = None;
    }

    /// What has crossed to this side, once both have left.
    pub fn into_tally(self) -> Tally {
        Tally { lost: self.end.inward().unsent.get(), ..self.tally }
    }
}

/// The name is always the same. The RTI therefore lets the bridge in only once it has dropped a lost session with its
/// mirrors, which the new one would otherwise discover and send back.
async fn join(settings: &Settings, kept: &mut Option<Rti>, pause: Duration) -> Result<(Rti, Joined), Fault> {
    sleep(pause).await;
    let rti = kept.insert(Rti::new(settings.join.open(Yielding).await?)).clone();
    let joined = settings.join.join_existing(&rti.core).await?;
    rti.tell(Call::SetAutomaticResignDirective { value: ResignAction::CancelThenDeleteThenDivest }).await?;
    Ok((rti, joined))
}
