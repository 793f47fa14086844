//! Requests saves and restores, and keeps the federate's part of each in a file.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use wshla_client::extensions::SAVE_ID_SEPARATOR;
use wshla_client::generic::Wait;
use wshla_client::*;

use super::JoinedFederate;
use super::time::POLL_INTERVAL;
use crate::Event;
use crate::saves::SaveFile;
use crate::saves::format::SavedState;
use crate::saves::protocol::{SaveStore, take_part};
use crate::state::Awaited;

fn failure(doing: &str, file: &SaveFile, cause: impl Display) -> Exception {
    exception!(RtiInternalError, "this federate could not {doing} {}: {cause}", file.path.display())
}

impl<W: Wait> JoinedFederate<W> {
    fn save_file(&self, label: &str, name: &str) -> Result<SaveFile, Exception> {
        let folder = self.shared.save_config.folder.as_deref();
        let missing =
            || exception!(RtiInternalError, "to take part in saves and restores, join with a folder for `saves`");
        Ok(SaveFile::new(folder.ok_or_else(missing)?, &self.shared.federation, label, name))
    }

    pub async fn save(&self, label: &str) -> Result<()> {
        self.save_file(label, "")?;
        let earlier = self.state().saves.requested.replace(label.into());
        let asked = self.call(Call::RequestFederationSave { label: label.into(), time: None }).await;
        asked.inspect_err(|_| self.state().saves.requested = earlier)
    }

    /// Fails while a requested save has not been made, since closing or restoring would drop it.
    pub(super) fn check_saved(&self) -> Result<()> {
        let Some(label) = self.state().saves.requested.clone() else { return Ok(()) };
        let remedy = "advance or take events until its outcome has come";
        Err(exception!(SaveInProgress, "the save {label:?} has not been made; {remedy}").into())
    }

    pub async fn restore(&self, label: &str, federates: usize) -> Result<()> {
        self.save_file(label, "")?;
        self.check_saved()?;
        let outcomes = |state: &crate::state::State| (state.saves.restores, state.saves.failed_restores);
        let before = outcomes(&self.state());
        if federates > 1 {
            self.synchronize(&format!("restore {label}"), federates).await?;
        }
        let refused = |cause| Err(exception!(RtiInternalError, "the save {label:?} was not restored: {cause}").into());
        // Every caller makes the request, so that each learns of a refusal. A later one waits for the outcome of the
        // first.
        loop {
            let request = Call::RequestFederationRestore { label: label.into() };
            let timeout = match self.request(request, Awaited::Restore, Duration::MAX).await {
                Ok(Some(0)) => {
                    return refused(
                        "there is none, or other federates have joined than it has; the RTI's log says which",
                    );
                }
                Ok(_) => Duration::MAX,
                Err(error) if error.kind() == ExceptionKind::RestoreInProgress => POLL_INTERVAL,
                Err(error) => return Err(error),
            };
            match self.until(timeout, |state| Some(outcomes(state)).filter(|now| *now != before)).await? {
                Some((restores, _)) if restores != before.0 => return Ok(()),
                Some(_) => return refused("another federate failed in its part, or left"),
                None => {}
            }
        }
    }

    /// Handles a callback about saves, and returns whether it is an event too.
    pub(super) async fn take_part(&self, callback: &Callback) -> Result<bool> {
        if !take_part(&self.rti, &mut FileStore(self), callback).await? {
            // Only the callbacks that end a save or a restore are events.
            return Ok(!self.state().saves.is_suspended);
        }
        let outcome = self.apply_loaded().await;
        let state = &mut *self.state();
        match outcome {
            Err(earlier @ Error::Earlier { .. }) => return Err(earlier),
            // The others have gone back, so this federate cannot go on as it was, and stays suspended.
            Err(Error::Refused(cause)) => state.end = Some(cause),
            Ok(()) => {
                (state.saves.loaded, state.saves.is_suspended, state.saves.requested) = (None, false, None);
                state.saves.restores += 1;
                state.backlog.push_front(Event::Other(callback.clone()));
            }
        }
        Ok(false)
    }

    /// A federate that has no folder declines, which is no failure of its own.
    fn record_outcome(&self, outcome: Result<(), Exception>) -> bool {
        match &outcome {
            Err(cause) if self.shared.save_config.folder.is_none() => {
                tracing::warn!("{:?} declines: {}", self.name(), cause.message())
            }
            Err(cause) => self.state().saves.failure = Some(cause.clone()),
            Ok(()) => {}
        }
        outcome.is_ok()
    }

    /// Parts a callback's label into the save's id, which is empty if the RTI gives none, and the label itself.
    fn split_label<'a>(&self, label: &'a str) -> (&'a str, &'a str) {
        label.split_once(SAVE_ID_SEPARATOR).filter(|_| self.state().extensions.save_ids).unwrap_or(("", label))
    }

    fn write(&self, label: &str) -> Result<(), Exception> {
        let (id, label) = self.split_label(label);
        let file = self.save_file(label, &self.name())?;
        let model = self.shared.save_config.model.as_ref().map(|model| model.save()).transpose();
        let model = model.map_err(|cause| failure("save its state to", &file, cause))?;
        let saved = SavedState::of(&self.state(), id, model);
        file.write(&saved).map_err(|cause| failure("write", &file, cause))?;
        self.state().saves.draft = Some(file);
        Ok(())
    }

    fn read(&self, label: &str, name: &str) -> Result<Arc<[SavedState]>, Exception> {
        let (id, label) = self.split_label(label);
        let (file, fom) = (self.save_file(label, name)?, self.fom());
        if !self.shared.save_config.is_typed && name != self.name() {
            return Err(failure("use", &file, "it is another's; join with the same name, or with a federate type"));
        }
        let mut files = file.read().map_err(|cause| failure("read", &file, cause))?;
        files.retain(|saved| saved.save_id == id || !self.state().extensions.save_ids);
        if files.is_empty() {
            let remedy =
                "put back the file that was written with the RTI's, and give each server's saves their own folder";
            return Err(failure("use", &file, format_args!("it is of another save with this label; {remedy}")));
        }
        for saved in &files {
            let objects = saved.object_classes().filter(|path| fom.classes_at(path).0.is_none());
            let interactions = saved.interaction_classes().filter(|path| fom.classes_at(path).1.is_none());
            if let Some(missing) = objects.chain(interactions).next() {
                let cause = format_args!("the FOM has no class {missing:?}; join with the save's modules");
                return Err(failure("use", &file, cause));
            }
        }
        Ok(files.into())
    }

    async fn apply_loaded(&self) -> Result<()> {
        let unusable = |cause: &dyn Display| exception!(RtiInternalError, "this federate was not restored: {cause}");
        let loaded = self.state().saves.loaded.clone();
        let (name, handle, files) = loaded.ok_or_else(|| unusable(&"it had declined"))?;
        let time = self.rti.call_and_wait::<LogicalTime>(Call::QueryLogicalTime {}).await?;
        let time_type = self.state().clock.time_type;
        let mut matching = files.iter().filter(|saved| saved.matches_time(time_type, time));
        let saved = matching
            .next()
            .ok_or_else(|| unusable(&format_args!("its file is of another save than the RTI's, at {time}")))?;
        if matching.next().is_some() {
            let remedy = "if that save succeeded, delete the .json file, and otherwise the .draft";
            return Err(unusable(&format_args!("it stopped during a later save with this label; {remedy}")).into());
        }
        // These stay cached, since only a callback changes the FOM, and no other is taken meanwhile.
        for class in saved.object_classes() {
            self.object_class_at(class).await?;
        }
        for class in saved.interaction_classes() {
            self.interaction_class_at(class).await?;
        }
        if let (Some(model), Some(bytes)) = (&self.shared.save_config.model, &saved.model) {
            model.restore(&bytes.0).map_err(|cause| unusable(&cause))?;
        }
        let missed = {
            let state = &mut *self.state();
            (state.name, state.handle) = (name, handle);
            saved.apply(state)?
        };
        for (object, attributes) in missed {
            self.request_values(object, attributes).await?;
        }
        Ok(())
    }
}

/// Keeps a federate's parts in its folder for saves.
struct FileStore<'a, W>(&'a JoinedFederate<W>);

impl<W: Wait> SaveStore for FileStore<'_, W> {
    fn suspend(&mut self) {
        self.0.state().saves.is_suspended = true;
    }

    fn write_draft(&mut self, label: &str) -> bool {
        self.0.record_outcome(self.0.write(label))
    }

    fn end_save(&mut self, is_saved: bool) {
        let saves = &mut self.0.state().saves;
        (saves.requested, saves.is_suspended) = (None, false);
        if let Some(file) = saves.draft.take()
            && let Err(cause) = file.finish(is_saved)
        {
            saves.failure = Some(failure("write", &file, cause));
        }
    }

    fn load(&mut self, label: &str, name: &str, federate: FederateHandle) -> bool {
        let files = self.0.read(label, name);
        self.0.record_outcome(files.map(|files| self.0.state().saves.loaded = Some((name.into(), federate, files))))
    }

    fn cancel_restore(&mut self) {
        let saves = &mut self.0.state().saves;
        (saves.loaded, saves.is_suspended) = (None, false);
        saves.failed_restores += 1;
    }
}
