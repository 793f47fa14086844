//! One side's work from a join until it is lost. It handles its RTI's callbacks and the other side's messages in turn.

mod callbacks;
mod forwarding;
mod handshake;
mod messages;
mod registration;
mod saves;

use std::convert::Infallible;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::anyhow;
use foldhash::{HashMap, HashSet};
use handshake::Peer;
use saves::Snapshot;
use wshla_client::{ExceptionKind, FederateHandle, Joined, ObjectInstanceHandle, TimeType};
use wshla_federate::MemorySaves;
use wshla_fom::FddSubscription;
use wshla_tool::model::Model;

use super::backoff::PollBackoff;
use super::channel::{ChannelEnd, Message, Original};
use super::clock::Clock;
use super::loop_detection::LoopDetector;
use super::mirrors::Mirrors;
use super::mom::Mom;
use super::regulators::Regulators;
use super::routes::Routes;
use super::rti::Rti;
use super::side::{Failure, Settings};
use super::stats::Stats;
use super::sync_points::SyncPoints;

/// How many callbacks, or messages, are handled before the other kind gets its turn.
const BATCH: usize = 2048;
/// How long the MOM may take to send the FOM.
const MOM_TIMEOUT: Duration = Duration::from_secs(30);
const REMEMBERED_SAVES: usize = 8;
const IDLE: Duration = Duration::from_secs(1);

type Result<T = ()> = std::result::Result<T, Failure>;
type Originals = HashMap<ObjectInstanceHandle, Rc<Original>>;

pub struct Session<'a> {
    rti: Rti,
    number: u64,
    here: &'a Settings,
    there: &'a Settings,
    channel: &'a ChannelEnd,
    stats: &'a mut Stats,
    federate: FederateHandle,
    time_type: TimeType,
    /// `None` if the RTI lacks the MOM's classes.
    mom: Option<Mom>,
    regulators: Regulators,
    model: Option<Rc<Model>>,
    peer: Option<Peer>,
    routes: Routes,
    warned: HashSet<String>,
    originals: Originals,
    mirrors: Mirrors,
    points: SyncPoints,
    loop_detector: LoopDetector,
    clock: Option<Clock>,
    backoff: PollBackoff,
    saves: MemorySaves<Snapshot>,
}

impl<'a> Session<'a> {
    pub async fn run(
        rti: Rti,
        Joined { federate, time_type }: Joined,
        number: u64,
        here: &'a Settings,
        there: &'a Settings,
        channel: &'a ChannelEnd,
        stats: &'a mut Stats,
    ) -> Result<Infallible> {
        let clock = match here.lookahead {
            Some(lookahead) => Some(Clock::start(&rti, time_type, lookahead, here.is_first).await?),
            None => None,
        };
        let (mom, backoff, points) =
            (Mom::follow(&rti).await?, PollBackoff::new(), SyncPoints::new(federate, here.is_first));
        let follows_regulators = here.lookahead == Some(0.0) && mom.is_some();
        let regulators = if follows_regulators { Regulators::follow(&rti).await? } else { Regulators::default() };
        let (model, peer, routes, warned, originals, mirrors, loop_detector) = Default::default();
        let saves = MemorySaves::new(REMEMBERED_SAVES, true);
        #[rustfmt::skip]
        let mut session = Self {
            rti, number, here, there, channel, stats, federate, time_type, mom, regulators, model, peer, routes, warned,
            originals, mirrors, points, loop_detector, clock, backoff, saves,
        };
        session.prepare().await?;
        loop {
            session.run_once().await?;
        }
    }

    /// Waits for the FOM and the time roles, and starts the handshake with the other side.
    async fn prepare(&mut self) -> Result {
        let mut since = Instant::now();
        let discovery_timeout =
            self.mom.as_ref().map(|_| FddSubscription::discovery_timeout(self.here.given_fom.is_some()));
        while !self.is_prepared() || self.saves.is_suspended() {
            let timeout = if self.has_mom() { MOM_TIMEOUT } else { discovery_timeout.unwrap_or_default() };
            if self.model.is_some() || self.saves.is_suspended() {
                since = Instant::now();
            } else if since.elapsed() >= timeout {
                self.use_given_fom().await?;
                continue;
            }
            let wait = if self.model.is_some() { IDLE } else { timeout.saturating_sub(since.elapsed()).min(IDLE) };
            if let Some(callback) = self.rti.next_callback(wait).await? {
                self.handle_callback(callback).await?;
            }
        }
        self.send_hello();
        Ok(())
    }

    fn has_mom(&self) -> bool {
        self.mom.as_ref().is_some_and(|mom| mom.subscription.has_mom())
    }

    /// Goes on without a MOM.
    async fn use_given_fom(&mut self) -> Result {
        let flag = if self.here.is_first { "--module" } else { "--other-module" };
        let Some(fom) = self.here.given_fom.clone() else {
            return Err(Failure::Permanent(anyhow!(
                "its RTI has no MOM that tells the FOM; give the modules with {flag}"
            )));
        };
        if self.here.lookahead == Some(0.0) {
            let cause = "its RTI has no MOM, which a timed bridge needs unless it has a lookahead; give --lookahead";
            return Err(Failure::Permanent(anyhow!(cause)));
        }
        match self.load_model(&fom).await {
            Err(error) if error.kind() == ExceptionKind::NameNotFound => {
                Err(Failure::Permanent(anyhow!("its FOM lacks a part of what {flag} gives: {error}")))
            }
            model => model.map(|model| self.model = Some(model)).map_err(Failure::from),
        }
    }

    /// During a save or a restore the RTI sends only callbacks about that, which need no room in the channel.
    fn may_take_callbacks(&self) -> bool {
        self.saves.is_suspended() || self.channel.has_room()
    }

    fn needs_polling(&self) -> bool {
        !self.saves.is_suspended()
            && (self.clock.is_some()
                || self.points.needs_polling(self.has_mom())
                || self.loop_detector.has_unanswered())
    }

    async fn run_once(&mut self) -> Result {
        let mut is_busy = self.take_callbacks().await?;
        if !self.saves.is_suspended() {
            let messages = self.channel.take(BATCH);
            is_busy |= !messages.is_empty();
            self.handle_messages(messages).await?;
            if !self.loop_detector.is_idle() && self.loop_detector.proceed(&self.rti, self.federate, self.here).await? {
                self.on_no_loop().await?;
            }
        }
        if self.needs_polling()
            && (self.backoff.time_left().is_zero() || self.clock.as_ref().is_some_and(Clock::can_advance))
        {
            self.points.poll(&self.rti, self.mom.as_ref().filter(|mom| mom.subscription.has_mom())).await?;
            if let Some(clock) = &mut self.clock
                && clock.poll(&self.rti, &self.regulators).await?
            {
                self.backoff.reset();
            }
            self.backoff.schedule_next();
            is_busy = true;
        }
        if is_busy {
            tokio::task::yield_now().await;
            return Ok(());
        }
        let timeout = if self.needs_polling() { self.backoff.time_left() } else { IDLE };
        let callback = tokio::select! {
            callback = self.rti.next_callback(timeout), if self.may_take_callbacks() => callback?,
            () = tokio::time::sleep(timeout), if !self.may_take_callbacks() => None,
            () = self.channel.notified() => None,
        };
        match callback {
            Some(callback) => self.handle_callback(callback).await,
            None => Ok(()),
        }
    }

    /// Handles up to a batch of waiting callbacks. Returns whether there may be more.
    async fn take_callbacks(&mut self) -> Result<bool> {
        for _ in 0..BATCH {
            if !self.may_take_callbacks() {
                return Ok(false);
            }
            let Some(callback) = self.rti.next_callback(Duration::ZERO).await? else {
                // During a save the RTI may hold back messages with timestamps below the LITS.
                let clock = self.clock.as_mut().filter(|_| !self.saves.is_suspended());
                if let Some(bounds) = clock.and_then(Clock::take_unsent_bounds) {
                    self.send_to_peer(Message::TimeBounds(bounds));
                }
                return Ok(false);
            };
            self.handle_callback(callback).await?;
        }
        Ok(true)
    }

    #[inline]
    fn send_to_peer(&self, message: Message) {
        if self.is_open() {
            self.channel.send(message);
        }
    }

    fn model(&self) -> &Rc<Model> {
        self.model.as_ref().expect("the session has been prepared")
    }

    /// Whether the FOM has come, and the time roles if the bridge needs them.
    fn is_prepared(&self) -> bool {
        self.model.is_some() && self.clock.as_ref().is_none_or(Clock::has_roles)
    }
}
