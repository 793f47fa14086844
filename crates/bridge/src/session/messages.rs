//! What a session does about each message of the other side.

use std::rc::Rc;

use foldhash::HashSet;
use wshla_client::{Call, Callback};

use super::{Result, Session};
use crate::channel::{Message, Original};

impl Session<'_> {
    pub(super) async fn obey(&mut self, messages: Vec<Message>) -> Result {
        let is_open = self.is_open();
        let (mut messages, mut registered) = (messages.into_iter(), HashSet::default());
        while let Some(message) = messages.next() {
            match message {
                Message::Hello { from, to, model } => self.meet(from, to, model).await?,
                Message::Gone => self.part().await?,
                Message::Probe(probe, receipt) => self.rings.spread(*probe, receipt),
                _ if !is_open => {}
                Message::Callback(callback) => self.repeater().repeat(callback, false).await?,
                Message::AtOriginal(callback) => self.repeater().repeat(callback, true).await?,
                Message::Discovered(original) if registered.contains(&Rc::as_ptr(&original)) => {}
                Message::Discovered(original) => {
                    let newcomers = self.newcomers(original, messages.as_slice());
                    registered = newcomers.iter().map(Rc::as_ptr).collect();
                    self.repeater().register(newcomers).await?;
                }
                Message::Request { object, attributes, tag } => {
                    if self.originals.contains_key(&object) && !attributes.is_empty() {
                        self.rti.tell(Call::RequestInstanceAttributeValueUpdate { object, attributes, tag }).await?;
                    }
                }
                Message::Restored => {
                    self.tell(Message::Points(self.points.retell()));
                    self.routes.request_values(&self.rti).await?;
                }
                Message::Points(news) => {
                    self.points.hear(&self.rti, news).await?;
                    self.pace.stir();
                }
                Message::Horizon(horizon) => {
                    self.clock.iter_mut().for_each(|clock| clock.hear(horizon));
                    self.pace.stir();
                }
            }
        }
        Ok(())
    }

    /// An object, and those after it that can be registered in the same round trip: up to one that needs the name or
    /// the handle of an object that is removed on the way.
    fn newcomers(&self, first: Rc<Original>, following: &[Message]) -> Vec<Rc<Original>> {
        let (mut names, mut removed) = (HashSet::default(), HashSet::default());
        let mut newcomers = vec![Rc::clone(&first)];
        names.insert(first.name.as_str());
        for message in following {
            match message {
                Message::Callback(Callback::RemoveObjectInstance { object, .. }) => {
                    removed.insert(*object);
                    names.extend(self.mirrors.name_of(*object));
                }
                Message::Discovered(next) if removed.contains(&next.object) || !names.insert(&next.name) => break,
                Message::Discovered(next) => newcomers.push(Rc::clone(next)),
                _ => {}
            }
        }
        newcomers
    }
}
