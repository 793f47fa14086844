//! Synchronization points.
//!
//! A point that is announced on one side is registered on the other. Each side polls its MOM until every federate but
//! the bridge has achieved the point, which is then *reached* on that side. The bridge then achieves it on the other
//! side. Only when it has completed there does the bridge achieve it on the first side, and pass on whether it
//! succeeded. In a tree of bridges this moves inward from the leaves and out again, so no federation goes on before all
//! have arrived.
//!
//! In a loop each bridge would wait for the next. So a bridge that has closed a loop waits for no other bridge, and
//! achieves the point on both sides once both have reached it.
//!
//! A side without a MOM never counts as reached. The point then completes there first, so the other side needs a MOM.

use std::collections::{BTreeMap, VecDeque};

use wshla_client::*;

use self::PointState::*;
use super::mom::Mom;
use super::rti::Rti;
use super::{NAME, log};

#[derive(Clone, Copy, PartialEq)]
enum PointState {
    Registering,
    /// The label is in use for a set of federates without the bridge.
    Refused,
    Announced,
    /// The MOM's report is still to come.
    Asked,
    Reached,
    Achieved {
        /// The other side waits to hear that it has completed.
        is_awaited: bool,
    },
}

/// A point on the other side. A label can be used again, so there may be several with one label.
pub struct PeerPoint {
    tag: Tag,
    is_reached: bool,
}

/// What one side tells the other about its points.
pub enum PointUpdate {
    /// All points that the bridge has not achieved. They replace all earlier updates.
    All(Vec<(String, PeerPoint)>),
    Announced(String, Tag),
    Reached(String),
    /// The flag says whether every federate succeeded.
    Completed(String, bool),
}

/// This side's pending points, as its RTI has them.
#[derive(Clone, Default)]
pub struct LocalPoints(BTreeMap<String, (PointState, Tag)>);

pub struct SyncPoints {
    own: FederateHandle,
    /// If both sides reach a point at once, it completes on the first one first.
    is_first: bool,
    pub is_in_loop: bool,
    pub ours: LocalPoints,
    /// The other side's points that the bridge has not achieved here. It is `None` until [`PointUpdate::All`] has come.
    theirs: Option<BTreeMap<String, VecDeque<PeerPoint>>>,
}

impl SyncPoints {
    pub fn new(own: FederateHandle, is_first: bool) -> Self {
        Self { own, is_first, is_in_loop: false, ours: LocalPoints::default(), theirs: None }
    }

    pub fn needs_polling(&self, has_mom: bool) -> bool {
        self.ours.0.values().any(|(state, _)| *state == Refused || *state == Announced && has_mom)
    }

    pub async fn poll(&mut self, rti: &Rti, mom: Option<&Mom>) -> Result<()> {
        for (label, (state, tag)) in &mut self.ours.0 {
            match (*state, mom) {
                (Announced, Some(mom)) => *state = mom.request_report(rti, label).await.map(|()| Asked)?,
                (Refused, _) => *state = register(rti, label, tag).await?,
                _ => {}
            }
        }
        Ok(())
    }

    fn state(&mut self, label: &str) -> Option<&mut PointState> {
        self.ours.0.get_mut(label).map(|(state, _)| state)
    }

    /// Returns the update to send to the other side, which must be sent before [`Self::proceed`] is called.
    pub fn announced(&mut self, label: String, tag: Tag) -> PointUpdate {
        self.ours.0.insert(label.clone(), (Announced, tag.clone()));
        PointUpdate::Announced(label, tag)
    }

    pub fn refused(&mut self, label: &str) {
        if let Some(state @ Registering) = self.state(label) {
            *state = Refused;
        }
    }

    pub async fn reported(
        &mut self,
        rti: &Rti,
        label: String,
        pending: &[FederateHandle],
    ) -> Result<Option<PointUpdate>> {
        let Some((state @ Asked, _)) = self.ours.0.get_mut(&label) else { return Ok(None) };
        *state = Announced;
        for &federate in pending.iter().filter(|federate| **federate != self.own) {
            let name = rti.call_and_wait::<String>(Call::GetFederateName { federate });
            if !(self.is_in_loop && name.await.is_ok_and(|name| name.starts_with(NAME))) {
                return Ok(None);
            }
        }
        *state = Reached;
        self.proceed(rti, &label).await?;
        Ok(Some(PointUpdate::Reached(label)))
    }

    pub async fn synchronized(
        &mut self,
        rti: &Rti,
        label: String,
        failed: &[FederateHandle],
    ) -> Result<Option<PointUpdate>> {
        let is_awaited = matches!(self.ours.0.remove(&label), Some((Achieved { is_awaited: true }, _)));
        if !is_awaited && failed.iter().any(|federate| *federate != self.own) {
            log(&format!("warning: a federate failed at the point {label:?}, which the other side has already passed"));
        }
        self.proceed(rti, &label).await?;
        Ok(is_awaited.then_some(PointUpdate::Completed(label, failed.is_empty())))
    }

    pub async fn on_peer_update(&mut self, rti: &Rti, update: PointUpdate) -> Result<()> {
        match (update, &mut self.theirs) {
            (PointUpdate::All(all), _) => self.replace_theirs(rti, all).await,
            (_, None) => Ok(()),
            (PointUpdate::Announced(label, tag), Some(theirs)) => {
                theirs.entry(label.clone()).or_default().push_back(PeerPoint { tag, is_reached: false });
                self.proceed(rti, &label).await
            }
            (PointUpdate::Reached(label), Some(theirs)) => {
                theirs.get_mut(&label).and_then(VecDeque::back_mut).into_iter().for_each(|one| one.is_reached = true);
                self.proceed(rti, &label).await
            }
            (PointUpdate::Completed(label, successfully), _) => match self.state(&label) {
                Some(Reached) => self.achieve(rti, &label, successfully, false).await,
                _ => Ok(()),
            },
        }
    }

    async fn replace_theirs(&mut self, rti: &Rti, all: Vec<(String, PeerPoint)>) -> Result<()> {
        let mut theirs: BTreeMap<_, _> = all.into_iter().map(|(label, one)| (label, VecDeque::from([one]))).collect();
        for (label, (state, _)) in &mut self.ours.0 {
            // If the point is reached there, it is the one for which the bridge has achieved this one. Otherwise it is
            // a new point with the same label.
            if let Achieved { is_awaited: is_awaited @ true } = state {
                *is_awaited =
                    theirs.get(label).is_some_and(|points| points[0].is_reached) && theirs.remove(label).is_some();
            }
        }
        for label in self.theirs.insert(theirs).keys().cloned().collect::<Vec<_>>() {
            self.proceed(rti, &label).await?;
        }
        Ok(())
    }

    /// Registers or achieves a point, if its state on the other side calls for that.
    pub async fn proceed(&mut self, rti: &Rti, label: &str) -> Result<()> {
        let Some(theirs) = self.theirs.as_ref().and_then(|theirs| theirs.get(label)?.front()) else { return Ok(()) };
        let may_achieve = match self.ours.0.get(label) {
            None => {
                self.ours.0.insert(label.into(), (register(rti, label, &theirs.tag).await?, theirs.tag.clone()));
                false
            }
            Some((Announced | Asked, _)) => !self.is_in_loop,
            Some((Reached, _)) => self.is_first || self.is_in_loop,
            Some(_) => false,
        };
        if may_achieve && theirs.is_reached { self.achieve(rti, label, true, !self.is_in_loop).await } else { Ok(()) }
    }

    async fn achieve(&mut self, rti: &Rti, label: &str, successfully: bool, is_awaited: bool) -> Result<()> {
        self.state(label).into_iter().for_each(|state| *state = Achieved { is_awaited });
        if let Some(theirs) = &mut self.theirs
            && let Some(points) = theirs.get_mut(label)
        {
            points.pop_front();
            if points.is_empty() {
                theirs.remove(label);
            }
        }
        rti.call(Call::SynchronizationPointAchieved { label: label.into(), successfully }).await
    }

    pub fn forget_theirs(&mut self) {
        self.theirs = None;
    }

    /// An update with all the points that the bridge has not achieved here.
    pub fn full_update(&self) -> PointUpdate {
        let open = self.ours.0.iter().filter_map(|(label, (state, tag))| {
            let one = PeerPoint { tag: tag.clone(), is_reached: *state == Reached };
            matches!(state, Announced | Asked | Reached).then(|| (label.clone(), one))
        });
        PointUpdate::All(open.collect())
    }
}

async fn register(rti: &Rti, label: &str, tag: &Tag) -> Result<PointState> {
    let (label, tag) = (label.into(), tag.clone());
    rti.call(Call::RegisterFederationSynchronizationPoint { label, tag, federates: None }).await?;
    Ok(Registering)
}
