//! Names and typed values for a federate whose federation is on another RTI, which knows only handles and bytes.
//!
//! The FOM comes from that RTI's MOM, and each name from its support services, when it is first needed.

mod following;

use std::collections::VecDeque;
use std::sync::Arc;

use following::Following;
use parking_lot::Mutex;
use tokio::sync::{mpsc, watch};
use wshla_api::*;
use wshla_fom::Fom;
use wshla_net::Route;

use super::dictionary::{Dictionary, Question, Section, cast, handle_in};
use super::link::Link;
use super::translation::{Subject, Translation};
use crate::host::Host;
use crate::proxy::{KnownObject, Letter, Names, Naming};

pub struct Interpreter {
    host: Arc<Host>,
    link: Arc<Link>,
    edition: Edition,
    dictionary: Mutex<Dictionary>,
    following: Mutex<Option<Following>>,
    fom: watch::Sender<Option<Result<Arc<Fom>>>>,
    node: Option<(Route, String)>,
    /// Counts the callbacks that are done with.
    interpreted: watch::Sender<u64>,
}

/// What the names in one call mean. A binding resolves names without waiting, so they are looked up ahead.
pub struct Glossary {
    pub fom: Arc<Fom>,
    pub object: Result<KnownObject>,
    pub federates: Vec<(String, Result<FederateHandle>)>,
}

impl Naming for Dictionary {
    fn object_name(&self, object: ObjectInstanceHandle) -> Option<String> {
        self.name(Section::Objects, cast(object)).map(String::from)
    }

    fn federate_name(&self, federate: FederateHandle) -> Option<&str> {
        self.name(Section::Federates, federate)
    }
}

impl Interpreter {
    pub(super) fn new(host: Arc<Host>, link: Arc<Link>, edition: Edition, node: Option<(Route, String)>) -> Arc<Self> {
        let (dictionary, following, fom, interpreted) = Default::default();
        Arc::new(Self { host, link, edition, dictionary, following, fom, node, interpreted })
    }

    async fn ask_for(&self, section: Section, name: &str) -> Result<FederateHandle> {
        handle_in(self.link.ask(&Question::Handle(section, name.into()).call()).await?)
    }

    /// Repeats a pass until the other RTI has answered all that it needs to know.
    async fn settle<T>(
        &self,
        fom: &Fom,
        is_inward: bool,
        subject: Subject,
        mut pass: impl FnMut(&mut Translation<'_>) -> T,
    ) -> Result<T> {
        loop {
            let questions = {
                let (dictionary, questions) = (&self.dictionary.lock(), Vec::new());
                let mut translation = Translation { dictionary, fom, is_inward, subject, questions, fault: None };
                let outcome = pass(&mut translation);
                if translation.questions.is_empty() {
                    return translation.fault.map_or(Ok(outcome), Err);
                }
                translation.questions
            };
            let answers = Box::pin(self.link.ask_all(questions.iter().map(Question::call))).await;
            let mut dictionary = self.dictionary.lock();
            questions.into_iter().zip(answers).try_for_each(|(question, answer)| dictionary.learn(question, answer))?;
        }
    }

    /// Looks up the object and the federates that a call names.
    pub async fn glossary(&self, object: Option<&str>, federates: Vec<String>) -> Result<Glossary> {
        let fom = self.current_fom()?;
        let find = |translation: &mut Translation<'_>| {
            let object = translation.handle(Section::Objects, object?)?;
            let class = translation.known_class(object)?;
            Some((object, translation.own_object_class(class)?.handle()))
        };
        let object = self.settle(&fom, false, Subject::default(), find).await.map(Option::unwrap_or_default);
        let mut glossary = Glossary { fom, object, federates: Vec::new() };
        // These are asked for each time, since another federate can take the name of one that has resigned.
        for name in federates {
            let found = self.ask_for(Section::Federates, &name).await;
            glossary.federates.push((name, found));
        }
        Ok(glossary)
    }

    /// Puts the other RTI's handles in a call.
    pub async fn outward(&self, fom: &Fom, call: &Call) -> Result<(Call, Subject)> {
        let pass = |translation: &mut Translation<'_>| {
            let mut call = self.sparing_fdd(fom, call.clone());
            call.edit(translation);
            (call, translation.subject)
        };
        let (call, subject) = self.settle(fom, false, Subject::default(), pass).await?;
        if let Some(discovery) = self.reveal(&call) {
            Box::pin(self.deliver(&discovery)).await;
        }
        Ok((call, subject))
    }

    /// Notes what a call from [`Self::outward`] has changed, and puts the proxy's handles in its result.
    pub async fn inward(
        &self,
        mut fom: Arc<Fom>,
        call: &Call,
        subject: Subject,
        reply: Reply,
    ) -> Result<(Reply, Names)> {
        match (call, &reply) {
            (Call::DeleteObjectInstance { object, .. } | Call::LocalDeleteObjectInstance { object }, _) => {
                self.dictionary.lock().forget_object(*object);
            }
            (
                Call::RegisterObjectInstance { class, name }
                | Call::RegisterObjectInstanceWithRegions { class, name, .. },
                Reply::Object(object),
            ) => self.dictionary.lock().enter_object(*object, *class, name.as_deref()),
            _ => {}
        }
        if matches!(reply, Reply::Done(()) | Reply::Retraction(_)) {
            return Ok((reply, Names::default()));
        }
        loop {
            let pass = |translation: &mut Translation<'_>| {
                let mut reply = reply.clone();
                reply.edit(translation);
                let names = Names::of_reply(&reply, &fom, translation.dictionary);
                (reply, names)
            };
            match self.settle(&fom, true, subject, pass).await {
                Err(_) if Box::pin(self.refresh(&fom)).await => fom = self.current_fom()?,
                outcome => return outcome,
            }
        }
    }

    /// Delivers callbacks until they end, and acknowledges those that the federate has passed.
    pub(super) async fn run(&self, mut callbacks: mpsc::UnboundedReceiver<(u32, Callback)>) {
        // An object keeps its name until the federate has passed its removal.
        let (mailbox, mut removals) = (&self.link.mailbox, VecDeque::new());
        loop {
            let due = self.link.state.lock().unacknowledged.front().map(|(number, _)| *number);
            tokio::select! {
                biased;
                next = callbacks.recv() => {
                    let Some((number, mut callback)) = next else { return };
                    if self.screen(&mut callback).await {
                        self.deliver(&callback).await;
                    }
                    let posted = self.link.owe_acknowledgement(number);
                    self.interpreted.send_modify(|count| *count += 1);
                    if let Callback::RemoveObjectInstance { object, .. } = callback {
                        removals.push_back((posted, object));
                    }
                }
                () = mailbox.passed(due.unwrap_or(u64::MAX)) => {
                    if mailbox.why_closed().is_some() {
                        return;
                    }
                    self.link.catch_up();
                    self.link.write();
                }
            }
            while let Some((_, object)) = removals.pop_front_if(|(posted, _)| *posted <= mailbox.last_passed()) {
                self.dictionary.lock().forget_object(object);
            }
        }
    }

    /// Learns from a callback. Returns whether anything of it is for the federate.
    async fn screen(&self, callback: &mut Callback) -> bool {
        match callback {
            Callback::DiscoverObjectInstance { object, class, name, .. } => {
                self.dictionary.lock().enter_object(*object, *class, Some(name));
            }
            // Its removal must arrive even if its name cannot be had.
            Callback::RemoveObjectInstance { object, .. } if self.dictionary.lock().object_name(*object).is_none() => {
                let name = self.decode(Section::Objects, object.as_bytes()).await.unwrap_or_else(|| object.to_string());
                self.dictionary.lock().enter(Section::Objects, &name, cast(*object));
            }
            Callback::FederationRestored {} => Box::pin(self.start_over()).await,
            _ => {}
        }
        self.hide_following(callback).await
    }

    /// A restore brings back the handles of the save. The objects are asked for now, while the RTI still knows them.
    async fn start_over(&self) {
        let outdated = std::mem::take(&mut *self.dictionary.lock());
        let questions = Vec::from_iter(outdated.objects().map(|name| Question::Handle(Section::Objects, name.into())));
        let answers = self.link.ask_all(questions.iter().map(Question::call)).await;
        questions
            .into_iter()
            .zip(answers)
            .for_each(|(question, answer)| _ = self.dictionary.lock().learn(question, answer));
        self.follow_again(&outdated).await;
    }

    /// Waits until all that the other RTI has had to say so far is in the mailbox.
    pub async fn catch_up(&self) {
        _ = self.link.ask(&Call::GetOrderName { order: OrderType::Receive }).await;
        self.drain().await;
    }

    /// The same, for what has arrived here.
    pub async fn drain(&self) {
        let due = self.link.state.lock().handed_on;
        _ = self.interpreted.subscribe().wait_for(|count| *count >= due).await;
    }

    pub(super) fn stop(&self) {
        self.interpreted.send_replace(u64::MAX);
    }

    async fn deliver(&self, callback: &Callback) {
        let letter = async {
            let fom = self.current_fom()?;
            let pass = |translation: &mut Translation<'_>| {
                let mut callback = callback.clone();
                callback.edit(translation);
                Letter::new(callback, Some((&fom, translation.dictionary)))
            };
            self.settle(&fom, true, Subject::default(), pass).await
        };
        let cause = match letter.await {
            Ok(letter) => return self.link.post(&letter),
            Err(cause) => cause,
        };
        match cause.kind() {
            // The federate has resigned since, or the object has been deleted and its removal follows.
            ExceptionKind::FederateNotExecutionMember | ExceptionKind::ObjectInstanceNotKnown => {}
            _ if self.link.is_over() => {}
            _ => self.link.mailbox.close(&format!("a {} has no names in the FOM: {cause}", callback.kind().name())),
        }
    }

    /// The other RTI's handle for a name, for SOAP's helpers.
    pub async fn encode(&self, section: Section, name: &str) -> Result<Vec<u8>> {
        Ok(self.ask_for(section, name).await?.as_bytes().into())
    }

    /// The reverse of [`Self::encode`].
    pub async fn decode(&self, section: Section, bytes: &[u8]) -> Option<String> {
        let question = Question::Name(section, Handle::from_bytes(bytes)?);
        self.link.ask(&question.call()).await.and_then(String::from_reply).ok()
    }
}
