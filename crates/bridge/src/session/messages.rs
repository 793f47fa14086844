//! Handles the messages from the other side.

use std::rc::Rc;

use foldhash::HashSet;
use wshla_client::{Call, Callback, Tag};
use wshla_tool::delivery::SentAs;

use super::{Result, Session};
use crate::channel::{Message, Original};

impl Session<'_> {
    pub(super) async fn handle_messages(&mut self, messages: Vec<Message>) -> Result {
        let is_open = self.is_open();
        let (mut messages, mut registered) = (messages.into_iter(), HashSet::default());
        while let Some(message) = messages.next() {
            match message {
                Message::Hello { from, to, model } => self.on_hello(from, to, model).await?,
                Message::Gone => self.on_peer_lost().await?,
                Message::Probe(probe, answer_guard) => self.loop_detector.relay(*probe, answer_guard),
                _ if !is_open => {}
                Message::Callback(callback) => self.forward(callback, false).await?,
                Message::AtOriginal(callback) => self.forward(callback, true).await?,
                Message::Removed(object) => self.delete(object, Tag::default(), SentAs::default()).await?,
                Message::Discovered(original) if registered.contains(&Rc::as_ptr(&original)) => {}
                Message::Discovered(original) => {
                    let discoveries = self.discoveries(original, messages.as_slice());
                    registered = discoveries.iter().map(Rc::as_ptr).collect();
                    self.register(discoveries).await?;
                }
                Message::Request { object, attributes, tag } => {
                    if self.originals.contains_key(&object) && !attributes.is_empty() {
                        self.rti.call(Call::RequestInstanceAttributeValueUpdate { object, attributes, tag }).await?;
                    }
                }
                Message::Restored => {
                    self.send_to_peer(Message::SyncPoints(self.points.full_update()));
                    self.routes.request_values(&self.rti).await?;
                }
                Message::SyncPoints(update) => {
                    self.points.on_peer_update(&self.rti, update).await?;
                    self.backoff.reset();
                }
                Message::TimeBounds(bounds) => {
                    self.clock.iter_mut().for_each(|clock| clock.on_peer_update(bounds));
                    self.backoff.reset();
                }
            }
        }
        Ok(())
    }

    /// Collects a discovered object and the following ones that can be registered in the same round trip. It stops at
    /// one that needs the name or the handle of an object whose removal comes in between.
    fn discoveries(&self, first: Rc<Original>, following: &[Message]) -> Vec<Rc<Original>> {
        let (mut names, mut removed) = (HashSet::default(), HashSet::default());
        let mut discoveries = vec![Rc::clone(&first)];
        names.insert(first.name.as_str());
        for message in following {
            match message {
                Message::Callback(Callback::RemoveObjectInstance { object, .. }) | Message::Removed(object) => {
                    removed.insert(*object);
                    names.extend(self.mirrors.name_of(*object));
                }
                Message::Discovered(next) if removed.contains(&next.object) || !names.insert(&next.name) => break,
                Message::Discovered(next) => discoveries.push(Rc::clone(next)),
                _ => {}
            }
        }
        discoveries
    }
}
