//! One membership of a federation. It takes turns at its RTI's callbacks and at the other side's messages.

mod callbacks;
mod meeting;
mod messages;
mod saves;

use std::convert::Infallible;
use std::rc::Rc;
use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet};
use meeting::Peer;
use saves::Snapshot;
use wshla_client::{FederateHandle, Joined, ObjectInstanceHandle, TimeType};
use wshla_federate::MemorySaves;

use super::channel::{End, Message, Original};
use super::clock::Clock;
use super::mirrors::Mirrors;
use super::model::Model;
use super::mom::Mom;
use super::pace::Pace;
use super::points::Points;
use super::repeater::Repeater;
use super::rings::Rings;
use super::roster::Roster;
use super::routes::Routes;
use super::rti::Rti;
use super::side::{Fault, Settings};
use super::tally::Tally;

/// How many callbacks or messages make a turn.
const TURN: usize = 2048;
/// How long the MOM may take to send the FOM.
const MOM_PATIENCE: Duration = Duration::from_secs(30);
const REMEMBERED_SAVES: usize = 8;
const IDLE: Duration = Duration::from_secs(1);

type Result<T = ()> = std::result::Result<T, Fault>;
type Originals = HashMap<ObjectInstanceHandle, Rc<Original>>;

pub struct Session<'a> {
    rti: Rti,
    number: u64,
    here: &'a Settings,
    there: &'a Settings,
    end: &'a End,
    tally: &'a mut Tally,
    federate: FederateHandle,
    time_type: TimeType,
    mom: Mom,
    roster: Roster,
    model: Option<Rc<Model>>,
    peer: Option<Peer>,
    routes: Routes,
    warned: HashSet<String>,
    originals: Originals,
    mirrors: Mirrors,
    points: Points,
    rings: Rings,
    clock: Option<Clock>,
    pace: Pace,
    saves: MemorySaves<Snapshot>,
}

impl<'a> Session<'a> {
    pub async fn run(
        rti: Rti,
        Joined { federate, time_type }: Joined,
        number: u64,
        here: &'a Settings,
        there: &'a Settings,
        end: &'a End,
        tally: &'a mut Tally,
    ) -> Result<Infallible> {
        let clock = match here.lookahead {
            Some(lookahead) => Some(Clock::start(&rti, time_type, lookahead, here.is_first).await?),
            None => None,
        };
        let roster = if here.lookahead == Some(0.0) { Roster::follow(&rti).await? } else { Roster::default() };
        let (mom, pace, points) = (Mom::follow(&rti).await?, Pace::new(), Points::new(federate, here.is_first));
        let (model, peer, routes, warned, originals, mirrors, rings) = Default::default();
        let saves = MemorySaves::new(REMEMBERED_SAVES, true);
        #[rustfmt::skip]
        let mut session = Self {
            rti, number, here, there, end, tally, federate, time_type, mom, roster, model, peer, routes, warned,
            originals, mirrors, points, rings, clock, pace, saves,
        };
        session.prepare().await?;
        loop {
            session.take_turn().await?;
        }
    }

    /// Waits for the FOM and the time roles, and greets the other side.
    async fn prepare(&mut self) -> Result {
        let mut since = Instant::now();
        while self.model.is_none() || self.saves.is_suspended() || !self.clock.as_ref().is_none_or(Clock::has_roles) {
            match self.rti.next_callback(IDLE).await? {
                Some(callback) => self.heed(callback).await?,
                None if self.model.is_some() || self.saves.is_suspended() => since = Instant::now(),
                None if since.elapsed() < MOM_PATIENCE => {}
                None => return Err(Fault::Lasting(anyhow::anyhow!("its MOM does not send HLAcurrentFDD, the FOM"))),
            }
        }
        self.greet();
        Ok(())
    }

    /// During a save or restore the RTI sends nothing but its outcome, which needs no room.
    fn may_listen(&self) -> bool {
        self.saves.is_suspended() || self.end.has_room()
    }

    fn needs_polling(&self) -> bool {
        !self.saves.is_suspended() && (self.clock.is_some() || self.points.needs_polling() || self.rings.owes_answers())
    }

    async fn take_turn(&mut self) -> Result {
        let mut is_busy = self.listen().await?;
        if !self.saves.is_suspended() {
            let messages = self.end.take(TURN);
            is_busy |= !messages.is_empty();
            self.obey(messages).await?;
            if !self.rings.is_idle() && self.rings.go_on(&self.rti, self.federate, self.here).await? {
                self.clear().await?;
            }
        }
        if self.needs_polling()
            && (self.pace.time_left().is_zero() || self.clock.as_ref().is_some_and(Clock::can_advance))
        {
            self.points.poll(&self.rti, &self.mom).await?;
            if let Some(clock) = &mut self.clock
                && clock.poll(&self.rti, &self.roster).await?
            {
                self.pace.stir();
            }
            self.pace.rest();
            is_busy = true;
        }
        if is_busy {
            tokio::task::yield_now().await;
            return Ok(());
        }
        let patience = if self.needs_polling() { self.pace.time_left() } else { IDLE };
        let callback = tokio::select! {
            callback = self.rti.next_callback(patience), if self.may_listen() => callback?,
            () = tokio::time::sleep(patience), if !self.may_listen() => None,
            () = self.end.news() => None,
        };
        match callback {
            Some(callback) => self.heed(callback).await,
            None => Ok(()),
        }
    }

    /// Heeds the callbacks that have come, up to a turn of them. Tells whether there may be more.
    async fn listen(&mut self) -> Result<bool> {
        for _ in 0..TURN {
            if !self.may_listen() {
                return Ok(false);
            }
            let Some(callback) = self.rti.next_callback(Duration::ZERO).await? else {
                // A save may keep back messages that lie before the horizon.
                if let Some(horizon) = self.clock.as_mut().filter(|_| !self.saves.is_suspended()).and_then(Clock::news)
                {
                    self.tell(Message::Horizon(horizon));
                }
                return Ok(false);
            };
            self.heed(callback).await?;
        }
        Ok(true)
    }

    #[inline]
    fn tell(&self, message: Message) {
        if self.is_open() {
            self.end.send(message);
        }
    }

    fn model(&self) -> &Rc<Model> {
        self.model.as_ref().expect("the session has been prepared")
    }

    #[inline]
    fn repeater(&mut self) -> Repeater<'_> {
        let Self { rti, end, mirrors, tally, routes, model, here, there, time_type, clock, .. } = self;
        let (model, floor) = (model.as_ref().expect("the session has been prepared"), clock.as_ref().map(Clock::floor));
        Repeater { rti, mirrors, tally, flow: end.inward(), routes, model, here, there, time_type: *time_type, floor }
    }
}
