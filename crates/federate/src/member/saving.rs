//! Taking part in saves and restores, whoever starts them.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use wshla_client::generic::Wait;
use wshla_client::*;

use super::time::ROLL_CALL;
use super::{JoinedFederate, ask, tell};
use crate::Event;
use crate::saved::{Loaded, Saved};
use crate::saves::Place;
use crate::state::Awaited;

/// A step that the RTI refuses is of a save or a restore that has failed meanwhile, and a callback will say so.
async fn report(rti: &generic::Core<impl Wait>, step: Call) -> Result<()> {
    match tell(rti, step).await {
        Err(Error::Refused(_)) => Ok(()),
        outcome => outcome,
    }
}

fn failure(doing: &str, place: &Place, cause: impl Display) -> Exception {
    exception!(RtiInternalError, "this federate could not {doing} {}: {cause}", place.path.display())
}

impl<W: Wait> JoinedFederate<W> {
    fn place_of(&self, label: &str, name: &str) -> Result<Place, Exception> {
        let folder = self.keeping.folder.as_deref();
        let missing =
            || exception!(RtiInternalError, "to take part in saves and restores, join with a folder for `saves`");
        Ok(Place::new(folder.ok_or_else(missing)?, &self.federation, label, name))
    }

    pub async fn save(&self, label: &str) -> Result<()> {
        self.place_of(label, "")?;
        let earlier = self.state().saves.requested.replace(label.into());
        let asked = tell(&self.rti, Call::RequestFederationSave { label: label.into(), time: None }).await;
        asked.inspect_err(|_| self.state().saves.requested = earlier)
    }

    /// Closing or restoring would drop a save that has only been asked for.
    pub(super) fn check_saved(&self) -> Result<()> {
        let Some(label) = self.state().saves.requested.clone() else { return Ok(()) };
        let remedy = "advance or take events until its outcome has come";
        Err(exception!(SaveInProgress, "the save {label:?} has not been made; {remedy}").into())
    }

    pub async fn restore(&self, label: &str, federates: usize) -> Result<()> {
        self.place_of(label, "")?;
        self.check_saved()?;
        let outcomes = |state: &crate::state::State| (state.saves.restores, state.saves.failed_restores);
        let before = outcomes(&self.state());
        if federates > 1 {
            self.synchronize(&format!("restore {label}"), federates).await?;
        }
        let refused = |cause| Err(exception!(RtiInternalError, "the save {label:?} was not restored: {cause}").into());
        // Each asks, so that each learns of a refusal. Whoever comes second waits for the outcome of the first.
        loop {
            let request = Call::RequestFederationRestore { label: label.into() };
            let patience = match self.request(request, Awaited::Restore, Duration::MAX).await {
                Ok(Some(0)) => {
                    return refused(
                        "there is none, or other federates have joined than it has; the RTI's log says which",
                    );
                }
                Ok(_) => Duration::MAX,
                Err(error) if error.kind() == ExceptionKind::RestoreInProgress => ROLL_CALL,
                Err(error) => return Err(error),
            };
            match self.until(patience, |state| Some(outcomes(state)).filter(|now| *now != before)).await? {
                Some((restores, _)) if restores != before.0 => return Ok(()),
                Some(_) => return refused("another federate failed in its part, or left"),
                None => {}
            }
        }
    }

    /// Does this federate's part, and returns whether the callback is an event.
    pub(super) async fn take_part(&self, callback: &Callback) -> Result<bool> {
        match callback {
            Callback::InitiateFederateSave { label, .. } => {
                self.state().saves.is_suspended = true;
                report(&self.rti, Call::FederateSaveBegun {}).await?;
                let is_done = self.note_outcome(self.write(label));
                let step = if is_done { Call::FederateSaveComplete {} } else { Call::FederateSaveNotComplete {} };
                report(&self.rti, step).await.map(|()| false)
            }
            Callback::FederationSaved {} | Callback::FederationNotSaved { .. } => {
                let is_saved = matches!(callback, Callback::FederationSaved {});
                let saves = &mut self.state().saves;
                saves.requested = None;
                let draft = saves.draft.take();
                if let Some((place, cause)) =
                    draft.and_then(|place| place.settle(is_saved).err().map(|why| (place, why)))
                {
                    saves.failure = Some(failure("write", &place, cause));
                }
                saves.is_suspended = false;
                Ok(true)
            }
            Callback::InitiateFederateRestore { label, name, federate } => {
                let read = self.read(label, name);
                let is_done = self
                    .note_outcome(read.map(|files| self.state().saves.seat = Some((name.clone(), *federate, files))));
                let step = if is_done { Call::FederateRestoreComplete {} } else { Call::FederateRestoreNotComplete {} };
                report(&self.rti, step).await.map(|()| false)
            }
            Callback::FederationRestored {} => {
                let outcome = self.take_seat().await;
                let state = &mut *self.state();
                match outcome {
                    Err(earlier @ Error::Earlier { .. }) => return Err(earlier),
                    // The others have gone back, so this federate cannot go on as it was, and stays suspended.
                    Err(Error::Refused(cause)) => state.end = Some(cause),
                    Ok(()) => {
                        (state.saves.seat, state.saves.is_suspended) = (None, false);
                        state.saves.requested = None;
                        state.saves.restores += 1;
                        state.backlog.push_front(Event::Other(callback.clone()));
                    }
                }
                Ok(false)
            }
            Callback::FederationNotRestored { .. } => {
                let saves = &mut self.state().saves;
                (saves.seat, saves.is_suspended) = (None, false);
                saves.failed_restores += 1;
                Ok(true)
            }
            _ => {
                self.state().saves.is_suspended = true;
                Ok(false)
            }
        }
    }

    /// A federate that has no folder declines, which is no failure of its own.
    fn note_outcome(&self, outcome: Result<(), Exception>) -> bool {
        match &outcome {
            Err(cause) if self.keeping.folder.is_none() => {
                tracing::warn!("{:?} declines: {}", self.name(), cause.message())
            }
            Err(cause) => self.state().saves.failure = Some(cause.clone()),
            Ok(()) => {}
        }
        outcome.is_ok()
    }

    fn write(&self, label: &str) -> Result<(), Exception> {
        let place = self.place_of(label, &self.name())?;
        let model = self.keeping.model.as_ref().map(|model| model.save()).transpose();
        let model = model.map_err(|cause| failure("save its state to", &place, cause))?;
        let saved = Saved::of(&self.state(), model);
        place.write(&saved).map_err(|cause| failure("write", &place, cause))?;
        self.state().saves.draft = Some(place);
        Ok(())
    }

    fn read(&self, label: &str, name: &str) -> Result<Arc<[Saved]>, Exception> {
        let (place, fom) = (self.place_of(label, name)?, self.fom());
        if !self.keeping.is_typed && name != self.name() {
            return Err(failure("use", &place, "it is another's; join with the same name, or with a federate type"));
        }
        let files = place.read().map_err(|cause| failure("read", &place, cause))?;
        for saved in &files {
            let objects = saved.object_classes().map(|class| fom.object_class_named(class).err());
            let interactions = saved.interaction_classes().map(|class| fom.interaction_class_named(class).err());
            if let Some(missing) = objects.chain(interactions).flatten().next() {
                return Err(failure(
                    "use",
                    &place,
                    format_args!("{}; join with the save's modules", missing.message()),
                ));
            }
        }
        Ok(files.into())
    }

    async fn take_seat(&self) -> Result<()> {
        let unusable = |cause: &dyn Display| exception!(RtiInternalError, "this federate was not restored: {cause}");
        let seat = self.state().saves.seat.clone();
        let (name, handle, files) = seat.ok_or_else(|| unusable(&"it had declined"))?;
        let (time, time_type) = (ask::<LogicalTime>(&self.rti, Call::QueryLogicalTime {}).await?, self.time_type());
        let mut fitting = files.iter().filter(|saved| saved.fits(time_type, time));
        let saved = fitting
            .next()
            .ok_or_else(|| unusable(&format_args!("its file is of another save than the RTI's, at {time}")))?;
        if fitting.next().is_some() {
            let remedy = "if that save succeeded, delete the .json file, and otherwise the .draft";
            return Err(unusable(&format_args!("it stopped during a later save with this label; {remedy}")).into());
        }
        let mut classes = Loaded::default();
        for class in saved.object_classes() {
            classes.objects.insert(class, self.object_class(class).await?);
        }
        for class in saved.interaction_classes() {
            classes.interactions.insert(class, self.interaction_class(class).await?);
        }
        if let (Some(model), Some(bytes)) = (&self.keeping.model, &saved.model) {
            model.restore(&bytes.0).map_err(|cause| unusable(&cause))?;
        }
        let state = &mut *self.state();
        (state.name, state.handle) = (name, handle);
        Ok(saved.apply(state, &classes)?)
    }

    fn time_type(&self) -> TimeType {
        self.state().clock.time_type
    }
}
