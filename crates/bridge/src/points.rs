//! Synchronization points.
//!
//! A point that is announced on one side is registered on the other. Each side asks its MOM until all but the bridge have
//! achieved it: it is then *reached*. The bridge achieves it on the other side, and only when it has completed there does
//! it achieve it on the first, with that side's success. In a tree of bridges this moves inward from the leaves and out
//! again, so no federation goes on before all have arrived.
//!
//! In a ring each would wait for the next. So a bridge that has closed one waits for no other bridge, and achieves the
//! point on both sides once both have reached it.

use std::collections::{BTreeMap, VecDeque};

use wshla_client::*;

use super::mom::Mom;
use super::rti::Rti;
use super::{NAME, say};

#[derive(Clone, Copy, PartialEq)]
enum Stage {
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

/// One use of a label on the other side.
pub struct Use {
    tag: Tag,
    is_reached: bool,
}

/// What one side tells the other.
pub enum News {
    /// The points that the bridge has not achieved, in place of all that was told before.
    All(Vec<(String, Use)>),
    Announced(String, Tag),
    Reached(String),
    /// With whether every federate succeeded.
    Completed(String, bool),
}

/// This side's pending points, as its RTI has them.
#[derive(Clone, Default)]
pub struct Pending(BTreeMap<String, (Stage, Tag)>);

pub struct Points {
    own: FederateHandle,
    /// If both sides reach a point at once, it completes on the first one first.
    is_first: bool,
    pub is_in_ring: bool,
    pub ours: Pending,
    /// The uses that the bridge has not achieved here. It is `None` until [`News::All`] has come.
    theirs: Option<BTreeMap<String, VecDeque<Use>>>,
}

impl Points {
    pub fn new(own: FederateHandle, is_first: bool) -> Self {
        Self { own, is_first, is_in_ring: false, ours: Pending::default(), theirs: None }
    }

    pub fn needs_polling(&self) -> bool {
        self.ours.0.values().any(|(stage, _)| matches!(stage, Stage::Refused | Stage::Announced))
    }

    pub async fn poll(&mut self, rti: &Rti, mom: &Mom) -> Result<()> {
        for (label, (stage, tag)) in &mut self.ours.0 {
            match stage {
                Stage::Announced => *stage = mom.ask_about(rti, label).await.map(|()| Stage::Asked)?,
                Stage::Refused => *stage = register(rti, label, tag).await?,
                _ => {}
            }
        }
        Ok(())
    }

    fn stage(&mut self, label: &str) -> Option<&mut Stage> {
        self.ours.0.get_mut(label).map(|(stage, _)| stage)
    }

    /// Gives what to tell the other side, before [`Self::go_on`].
    pub fn announced(&mut self, label: String, tag: Tag) -> News {
        self.ours.0.insert(label.clone(), (Stage::Announced, tag.clone()));
        News::Announced(label, tag)
    }

    pub fn refused(&mut self, label: &str) {
        if let Some(stage @ Stage::Registering) = self.stage(label) {
            *stage = Stage::Refused;
        }
    }

    pub async fn reported(&mut self, rti: &Rti, label: String, laggards: &[FederateHandle]) -> Result<Option<News>> {
        let Some((stage @ Stage::Asked, _)) = self.ours.0.get_mut(&label) else { return Ok(None) };
        *stage = Stage::Announced;
        for &federate in laggards.iter().filter(|federate| **federate != self.own) {
            let name = rti.ask::<String>(Call::GetFederateName { federate });
            if !(self.is_in_ring && name.await.is_ok_and(|name| name.starts_with(NAME))) {
                return Ok(None);
            }
        }
        *stage = Stage::Reached;
        self.go_on(rti, &label).await?;
        Ok(Some(News::Reached(label)))
    }

    pub async fn synchronized(&mut self, rti: &Rti, label: String, failed: &[FederateHandle]) -> Result<Option<News>> {
        let is_awaited = matches!(self.ours.0.remove(&label), Some((Stage::Achieved { is_awaited: true }, _)));
        if !is_awaited && failed.iter().any(|federate| *federate != self.own) {
            say(&format!("warning: a federate failed at the point {label:?}, which the other side has already passed"));
        }
        self.go_on(rti, &label).await?;
        Ok(is_awaited.then_some(News::Completed(label, failed.is_empty())))
    }

    pub async fn hear(&mut self, rti: &Rti, news: News) -> Result<()> {
        match (news, &mut self.theirs) {
            (News::All(all), _) => self.start_over(rti, all).await,
            (_, None) => Ok(()),
            (News::Announced(label, tag), Some(theirs)) => {
                theirs.entry(label.clone()).or_default().push_back(Use { tag, is_reached: false });
                self.go_on(rti, &label).await
            }
            (News::Reached(label), Some(theirs)) => {
                theirs.get_mut(&label).and_then(VecDeque::back_mut).into_iter().for_each(|one| one.is_reached = true);
                self.go_on(rti, &label).await
            }
            (News::Completed(label, successfully), _) => match self.stage(&label) {
                Some(Stage::Reached) => self.achieve(rti, &label, successfully, false).await,
                _ => Ok(()),
            },
        }
    }

    async fn start_over(&mut self, rti: &Rti, all: Vec<(String, Use)>) -> Result<()> {
        let mut theirs: BTreeMap<_, _> = all.into_iter().map(|(label, one)| (label, VecDeque::from([one]))).collect();
        for (label, (stage, _)) in &mut self.ours.0 {
            // A use that is reached there is the one for which the bridge has achieved it here. Any other is a new one.
            if let Stage::Achieved { is_awaited: is_awaited @ true } = stage {
                *is_awaited =
                    theirs.get(label).is_some_and(|uses| uses[0].is_reached) && theirs.remove(label).is_some();
            }
        }
        for label in self.theirs.insert(theirs).keys().cloned().collect::<Vec<_>>() {
            self.go_on(rti, &label).await?;
        }
        Ok(())
    }

    /// Registers or achieves a point, if the other side's use of it calls for that.
    pub async fn go_on(&mut self, rti: &Rti, label: &str) -> Result<()> {
        let Some(theirs) = self.theirs.as_ref().and_then(|theirs| theirs.get(label)?.front()) else { return Ok(()) };
        let may_achieve = match self.ours.0.get(label) {
            None => {
                self.ours.0.insert(label.into(), (register(rti, label, &theirs.tag).await?, theirs.tag.clone()));
                false
            }
            Some((Stage::Announced | Stage::Asked, _)) => !self.is_in_ring,
            Some((Stage::Reached, _)) => self.is_first || self.is_in_ring,
            Some(_) => false,
        };
        if may_achieve && theirs.is_reached { self.achieve(rti, label, true, !self.is_in_ring).await } else { Ok(()) }
    }

    async fn achieve(&mut self, rti: &Rti, label: &str, successfully: bool, is_awaited: bool) -> Result<()> {
        self.stage(label).into_iter().for_each(|stage| *stage = Stage::Achieved { is_awaited });
        if let Some(theirs) = &mut self.theirs
            && let Some(uses) = theirs.get_mut(label)
        {
            uses.pop_front();
            if uses.is_empty() {
                theirs.remove(label);
            }
        }
        rti.tell(Call::SynchronizationPointAchieved { label: label.into(), successfully }).await
    }

    pub fn forget_theirs(&mut self) {
        self.theirs = None;
    }

    /// All that the other side needs to know of the points here.
    pub fn retell(&self) -> News {
        let open = self.ours.0.iter().filter_map(|(label, (stage, tag))| {
            let one = Use { tag: tag.clone(), is_reached: *stage == Stage::Reached };
            matches!(stage, Stage::Announced | Stage::Asked | Stage::Reached).then(|| (label.clone(), one))
        });
        News::All(open.collect())
    }
}

async fn register(rti: &Rti, label: &str, tag: &Tag) -> Result<Stage> {
    let (label, tag) = (label.into(), tag.clone());
    rti.tell(Call::RegisterFederationSynchronizationPoint { label, tag, federates: None }).await?;
    Ok(Stage::Registering)
}
