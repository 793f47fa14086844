//! Rebuilding the engines whose journals an earlier server has left.

use std::collections::BTreeSet;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use wshla_checkpoint::Checkpoint;
use wshla_engine::{Engine, RULES};

use crate::checkpoint_file::{self, Head, LogHead, this_boot};
use crate::folder::{Folder, open_private};
use crate::log::{Header, LogReader};
use crate::{Journal, Journals, Mode};

/// A log is given up once this many servers have died while they replayed it.
const MOST_ATTEMPTS: u8 = 5;

/// Why a federation is not recovered.
enum Refusal {
    /// Its journal is whole, but is outdated or may be. The files are deleted.
    Outdated(&'static str),
    /// The files are kept.
    Unusable(String),
}

fn in_file(file: &'static str) -> impl Fn(io::Error) -> Refusal {
    move |cause| Refusal::Unusable(format!("its {file} cannot be read: {cause}"))
}

impl Journals {
    /// Gives each federation that can be recovered with a new journal, and logs why any other cannot. It fails only if an
    /// old journal cannot be taken out of use. This blocks.
    pub fn recover(self: &Arc<Self>) -> io::Result<Vec<(Engine, Option<Journal>)>> {
        let (mut names, mut recovered) = (BTreeSet::new(), Vec::new());
        for folder in Folder::all_in(&self.root)? {
            let (started, (federation, newest)) = (Instant::now(), newest_checkpoint(&folder));
            // A crash can come between the start of a journal and the removal of the one that it replaces.
            let is_replaced = federation.clone().is_some_and(|name| !names.insert(name));
            let federation = federation.as_deref().unwrap_or("(unknown)");
            let rebuilt = newest.filter(|_| !is_replaced).map(|newest| {
                let panicked = |_| Refusal::Unusable("a fault in the RTI has stopped its replay".into());
                catch_unwind(AssertUnwindSafe(|| rebuild(&folder, newest?))).map_err(panicked)?
            });
            match rebuilt {
                Some(Ok(engine)) if !engine.has_ended() => {
                    let journal = self.start_after(&engine, Some(&folder));
                    tracing::info!(federation, federates = engine.stats().members, took = ?started.elapsed(), "recovered");
                    recovered.push((engine, journal));
                }
                Some(Err(Refusal::Unusable(cause))) => {
                    let files = folder.set_aside()?;
                    tracing::error!(federation, ?files, "not recovered: {cause}");
                    continue;
                }
                Some(Err(Refusal::Outdated(cause))) => tracing::error!(federation, "not recovered: {cause}"),
                Some(Ok(_)) | None => {}
            }
            folder.remove_durably()?;
        }
        Ok(recovered)
    }
}

type Newest = Result<(Head, Checkpoint), Refusal>;

/// The federation's name, if it can be read, and the later of the checkpoints that are whole. There is none if the first
/// was never finished. The other may be torn, but if it was whole once, the log no longer reaches back to the earlier.
fn newest_checkpoint(folder: &Folder) -> (Option<String>, Option<Newest>) {
    let paths = folder.checkpoints().into_iter().filter(|path| path.exists());
    let mut files = Vec::from_iter(paths.map(|path| checkpoint_file::open(&path)));
    files.sort_by_key(|file| file.as_ref().ok().and_then(|file| Some(file.head.log.as_ref()?.position)));
    let (name, mut newest) = (files.iter().flatten().next().map(|file| file.head.federation.clone()), None);
    for file in files.into_iter().rev() {
        match file.and_then(|file| Ok((file.head.clone(), file.read()?))) {
            Ok((head, checkpoint)) => return (Some(head.federation.clone()), Some(Ok((head, checkpoint)))),
            Err(cause) => newest = newest.or(Some(Err(in_file("checkpoint")(cause)))),
        }
    }
    (name, newest)
}

fn rebuild(folder: &Folder, (head, checkpoint): (Head, Checkpoint)) -> Result<Engine, Refusal> {
    let load = move || wshla_checkpoint::decode::<Engine>(&checkpoint).map_err(in_file("checkpoint"));
    let Some(LogHead { position, mode, rules, boot }) = head.log else { return load() };
    let has_rebooted = boot.is_none() || boot != this_boot();
    if !folder.log().exists() {
        return Err(Refusal::Outdated("it has no log, so it had ended or was unprotected"));
    } else if has_rebooted && mode != Mode::Sync {
        return Err(Refusal::Outdated(
            "the machine has been restarted, which may have lost the end of its log; --journal sync survives that",
        ));
    } else if rules != RULES {
        return Err(Refusal::Outdated(
            "another build of wshla has written its log; before an upgrade, stop the server with wshla suspend",
        ));
    }
    let file = open_private(&folder.log()).map_err(in_file("log"))?;
    let header = Header::read(&file, position).map_err(in_file("log"))?;
    if header.attempts >= MOST_ATTEMPTS {
        return Err(Refusal::Unusable(format!("the server has died {MOST_ATTEMPTS} times while it replayed its log")));
    }
    // On a full disk, the federation can still go on unprotected.
    _ = header.count_attempt(&file);
    let (mut engine, mut log) = (load()?, LogReader::open(&folder.log(), position).map_err(in_file("log"))?);
    while log.position < header.end {
        match log.next(header.end) {
            // A power loss leaves any part of what had not been synced. No output has depended on that.
            Err(cause)
                if has_rebooted && log.position >= header.synced && cause.kind() == io::ErrorKind::InvalidData =>
            {
                break;
            }
            record => engine.replay(record.map_err(in_file("log"))?).map_err(in_file("log"))?,
        }
    }
    Ok(engine)
}
