//! Registers mirrors, and finds names for them.

use std::rc::Rc;

use wshla_client::*;
use wshla_tool::delivery::SentAs;
use wshla_tool::registration::{is_name_taken, reservable};

use super::Session;
use crate::channel::Original;
use crate::log;
use crate::mirrors::{Mirror, Mirrors};

impl Session<'_> {
    /// Registers objects under these names, in one round trip. Returns those whose name was taken.
    ///
    /// It does not wait for the callback of a reservation, which may be queued behind traffic for which the channel has
    /// no room.
    async fn try_names(&mut self, wanted: Vec<(Rc<Original>, Option<String>)>) -> Result<Vec<Rc<Original>>> {
        let (mut started, mut refused) = (Vec::new(), Vec::new());
        for (original, name) in wanted {
            let Some(route) = self.routes.objects.get(&original.class).filter(|route| route.comes_in) else { continue };
            if let Some(name) = name.clone() {
                self.rti.call(Call::ReserveObjectInstanceName { name }).await?;
            }
            let pending =
                self.rti.call_pipelined(Call::RegisterObjectInstance { class: route.class, name: name.clone() });
            started.push((pending.await?, original, Rc::clone(route), name));
        }
        for (pending, original, route, reserved) in started {
            match self.rti.core.wait::<ObjectInstanceHandle>(pending).await {
                Err(error) if is_name_taken(&error) => refused.push(original),
                outcome => {
                    let deliveries = Default::default();
                    self.mirrors.insert(Mirror { object: outcome?, original, route, reserved, deliveries });
                    self.stats.objects += 1;
                }
            }
        }
        Ok(refused)
    }

    /// Registers mirrors. One whose name is taken gets the other federation's name as well, or else one from the RTI.
    pub async fn register(&mut self, mut originals: Vec<Rc<Original>>) -> Result<()> {
        originals.retain(|original| !self.mirrors.all.contains_key(&original.object));
        // An RTI that reserves in the background has done so by the second try.
        for _ in 0..2 {
            let wanted = originals.iter().map(|one| (Rc::clone(one), reservable(&one.name).map(String::from)));
            originals = self.try_names(wanted.collect()).await?;
        }
        let longer = |original: &Original| format!("{}@{}", original.name, self.there.join.federation);
        if let Some(first) = originals.first().filter(|_| self.stats.renamed == 0) {
            let (name, title, longer) = (&first.name, &self.here.title, longer(first));
            log(&format!("warning: the name {name:?} is taken in {title}, so such mirrors are named like {longer:?}"));
        }
        self.stats.renamed += originals.len() as u64;
        let wanted = originals.iter().map(|one| (Rc::clone(one), Some(longer(one)))).collect();
        let nameless = self.try_names(wanted).await?.into_iter().map(|original| (original, None)).collect();
        self.try_names(nameless).await.map(drop)
    }

    /// Deletes and registers mirrors until they have the same originals as `wanted`. A mirror whose class has gained
    /// attributes is registered again, since the bridge would not own those.
    pub async fn reconcile(&mut self, wanted: &Mirrors) -> Result<()> {
        let is_wanted = |mirror: &&Mirror| {
            let route = self.routes.objects.get(&mirror.original.class);
            wanted.all.get(&mirror.original.object).is_some_and(|one| Rc::ptr_eq(&one.original, &mirror.original))
                && route.is_some_and(|route| route.fields.len() == mirror.route.fields.len())
        };
        let stale = self.mirrors.all.values().filter(|mirror| !is_wanted(mirror)).map(|mirror| mirror.original.object);
        for original in stale.collect::<Vec<_>>() {
            self.delete(original, Tag::default(), SentAs::default()).await?;
        }
        self.register(wanted.all.values().map(|mirror| Rc::clone(&mirror.original)).collect()).await
    }
}
