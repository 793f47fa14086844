//! A federation with a host that keeps its saves in memory.

use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use wshla_api::*;
use wshla_fom::{Fom, Module};
use wshla_rti::{CallbackSeq, Event, Federation, JoinRequest, Limits, MemberId};

use crate::federate::Federate;

/// The model of most stories.
pub fn town() -> Module {
    Module::parse("town.xml", include_bytes!("town.xml")).unwrap()
}

/// A module of 2025 with this content.
pub fn module(name: &str, content: &str) -> Module {
    let text = format!(r#"<objectModel xmlns="http://standards.ieee.org/IEEE1516-2025">{content}</objectModel>"#);
    Module::parse(name, text.as_bytes()).unwrap()
}

/// A module with one object class, which has these attributes.
pub fn class_module(class: &str, attributes: &[impl AsRef<str>]) -> Module {
    let attributes = attributes.iter().map(|name| format!("<attribute><name>{}</name></attribute>", name.as_ref()));
    let class_xml = format!("<objectClass><name>{class}</name>{}</objectClass>", attributes.collect::<String>());
    module(class, &format!("<objects><objectClass><name>HLAobjectRoot</name>{class_xml}</objectClass></objects>"))
}

fn test_data() -> PathBuf {
    std::env::var_os("WSHLA_TEST_DATA").expect("WSHLA_TEST_DATA must name the folder of test data").into()
}

/// The modules in a folder of real FOMs.
pub fn real_modules(folder: &str) -> Vec<Module> {
    let files = test_data().join("foms").join(folder).read_dir().unwrap();
    let mut files: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files.iter().map(|path| Module::parse(&path.to_string_lossy(), &std::fs::read(path).unwrap()).unwrap()).collect()
}

/// The callbacks that a member or tap has been sent.
#[derive(Default)]
pub struct Inbox {
    pub callbacks: Vec<Callback>,
    pub latest: CallbackSeq,
    /// It reports no progress until it is told to.
    pub lags: bool,
}

pub struct Host {
    pub rti: Federation,
    pub inboxes: BTreeMap<MemberId, Rc<RefCell<Inbox>>>,
    /// Saves by label. If there is no disk, storing fails.
    pub disk: Option<BTreeMap<String, Vec<u8>>>,
    /// Storage requests wait in `jobs` until this is off.
    pub disk_is_slow: bool,
    jobs: Vec<Event>,
    /// Why the last restore was refused.
    pub refusal: Option<String>,
    /// The receivers of each delivery so far, and whether it may be conflated.
    pub deliveries: Vec<(usize, bool)>,
    /// What stories call their objects.
    pub labels: BTreeMap<ObjectInstanceHandle, String>,
    /// After so many inputs, and again and again, the federation is replaced by its own checkpoint.
    pub reloads_every: Option<usize>,
    inputs: usize,
    clock: Duration,
}

impl Host {
    /// Takes out everything that the last input caused.
    pub fn pump(&mut self) {
        loop {
            self.rti.drain(|delivery| {
                self.deliveries.push((delivery.to.len(), delivery.may_conflate));
                for mut inbox in delivery.to.iter().map(|to| self.inboxes[to].borrow_mut()) {
                    inbox.callbacks.push(delivery.callback.clone());
                    inbox.latest = inbox.latest.max(delivery.seq.unwrap_or_default());
                }
            });
            while let Some(event) = self.rti.next_event() {
                match event {
                    Event::Left(member) => _ = self.inboxes.remove(&member),
                    job => self.jobs.push(job),
                }
            }
            match self.jobs.pop_if(|_| !self.disk_is_slow) {
                Some(Event::Store { ticket, label, snapshot }) => {
                    let written = self.disk.as_mut().map(|disk| _ = disk.insert(label, snapshot));
                    self.rti.stored(ticket, written.ok_or("the disk is full".into()));
                }
                Some(Event::Report { .. }) => {}
                Some(Event::Load { ticket, label }) => {
                    let read = self.disk.as_ref().and_then(|disk| disk.get(&label)).cloned();
                    self.refusal = self.rti.loaded(ticket, read.ok_or("there is no such save".into()));
                }
                _ => break,
            }
        }
        self.inputs += 1;
        if self.reloads_every.is_some_and(|every| self.inputs.is_multiple_of(every)) {
            self.rti = wshla_checkpoint::decode(&wshla_checkpoint::encode(&self.rti, &|| false).unwrap()).unwrap();
        }
        for (member, inbox) in self.inboxes.iter().filter(|(_, inbox)| !inbox.borrow().lags) {
            self.rti.acknowledge(*member, inbox.borrow().latest, inbox.borrow().latest);
            self.rti.report_backlog(*member, 0, 0);
        }
    }
}

#[derive(Clone)]
pub struct World(Rc<RefCell<Host>>);

impl World {
    pub fn create(modules: Vec<Module>, time_type: TimeType, limits: Limits) -> Self {
        let fom = Fom::new(None, Edition::Hla4, modules).unwrap();
        let rti = Federation::new("town".into(), fom, time_type, limits);
        let (inboxes, disk_is_slow, jobs, refusal, deliveries, labels, clock) = Default::default();
        let (disk, reloads_every, inputs) = (Some(BTreeMap::new()), None, 0);
        let host =
            Host { rti, inboxes, disk, disk_is_slow, jobs, refusal, deliveries, labels, reloads_every, inputs, clock };
        Self(Rc::new(RefCell::new(host)))
    }

    pub fn of(modules: Vec<Module>) -> Self {
        Self::create(modules, TimeType::Integer64, Limits::default())
    }

    pub fn new() -> Self {
        Self::of(vec![town()])
    }

    /// With the named switches on, or off if the name starts with `!`.
    pub fn switched(switches: &str) -> Self {
        let element =
            |name: &str| format!(r#"<{} isEnabled="{}"/>"#, name.trim_start_matches('!'), !name.starts_with('!'));
        let table: String = switches.split_whitespace().map(element).collect();
        Self::of(vec![town(), module("switches.xml", &format!("<switches>{table}</switches>"))])
    }

    /// Another federation, on the same disk.
    pub fn succeeded_by(&self, next: Self) -> Self {
        next.host().disk = self.host().disk.clone();
        next.host().labels = self.host().labels.clone();
        next
    }

    pub fn host(&self) -> RefMut<'_, Host> {
        self.0.borrow_mut()
    }

    pub fn fom(&self) -> std::sync::Arc<Fom> {
        self.host().rti.fom().clone()
    }

    /// Gives the federation an input, and takes out what that causes.
    pub fn input<T>(&self, input: impl FnOnce(&mut Federation) -> T) -> T {
        let mut host = self.host();
        let outcome = input(&mut host.rti);
        host.pump();
        outcome
    }

    fn add_inbox(&self, id: MemberId, handle: FederateHandle) -> Federate {
        let inbox = Rc::<RefCell<Inbox>>::default();
        assert!(self.host().inboxes.insert(id, inbox.clone()).is_none(), "two in one slot");
        self.host().pump();
        Federate { world: self.clone(), id, handle, inbox }
    }

    pub fn try_join(
        &self,
        name: &str,
        federate_type: &str,
        edition: Edition,
        modules: Vec<Module>,
    ) -> Result<Federate> {
        let joiner = JoinRequest {
            name: Some(name.into()),
            federate_type: federate_type.into(),
            edition,
            modules,
            ..JoinRequest::default()
        };
        self.admit(joiner)
    }

    /// Joins a federate that asks for extensions, such as `"currentValues step=1"`.
    pub fn join_with(&self, name: &str, settings: &str) -> Federate {
        let setting = |word: &str| format!("wshla.{word}{};", if word.contains('=') { "" } else { "=true" });
        let extensions = Extensions::parse(&settings.split_whitespace().map(setting).collect::<String>());
        let (name, federate_type) = (Some(name.into()), "model".into());
        self.admit(JoinRequest { name, federate_type, extensions, ..JoinRequest::default() }).unwrap()
    }

    pub fn admit(&self, joiner: JoinRequest) -> Result<Federate> {
        let (id, joined) = self.host().rti.join(joiner)?;
        Ok(self.add_inbox(id, joined.federate))
    }

    pub fn join_as(&self, name: &str, edition: Edition) -> Federate {
        self.try_join(name, "model", edition, Vec::new()).unwrap()
    }

    pub fn join(&self, name: &str) -> Federate {
        self.join_as(name, Edition::Hla4)
    }

    /// Joins federates named a, b, c and so on.
    pub fn federates<const N: usize>(&self) -> [Federate; N] {
        std::array::from_fn(|index| self.join(&char::from(b'a' + index as u8).to_string()))
    }

    pub fn tap(&self) -> Federate {
        let id = self.host().rti.open_tap();
        self.add_inbox(id, FederateHandle::default())
    }

    pub fn close_tap(&self, tap: &Federate) {
        self.input(|rti| rti.close_tap(tap.id));
        self.host().inboxes.remove(&tap.id);
    }

    pub fn wait_ms(&self, milliseconds: u64) {
        self.host().clock += Duration::from_millis(milliseconds);
        let now = self.host().clock;
        self.input(|rti| rti.set_clock(now));
    }

    /// Runs the work that is due at once, and tells how many slices that took.
    pub fn finish_slices(&self) -> usize {
        let is_due = |host: &Host| host.rti.next_timer().is_some_and(|timer| timer <= host.clock);
        (0..).take_while(|_| is_due(&self.host())).map(|_| self.wait_ms(0)).count()
    }
}
