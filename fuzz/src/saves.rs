//! The input is a whole save file, or else a body, which is given the FOM's names and a right checksum. A save that is
//! taken must give a federation that runs, and whose own save restores.

use std::sync::LazyLock;
use std::time::Duration;

use prost::Message;
use wshla_api::Call::*;
use wshla_api::*;
use wshla_fom::{Fom, Module};
use wshla_rti::{CallbackSeq, Event, Federation, JoinRequest, Limits, MemberId};

const FIRST: &[u8] = include_bytes!("../../crates/rti/tests/rti/version-1.save");

/// The fields of a body that hold the FOM.
#[derive(Message)]
struct Parts {
    #[prost(bytes, tag = 4)]
    names: Vec<u8>,
    #[prost(bytes, repeated, tag = 5)]
    modules: Vec<Vec<u8>>,
}

/// Splits a file's body into the fields of the FOM, and the state.
fn split(file: &[u8]) -> (Vec<u8>, Vec<u8>) {
    let body = &file[20..file.len() - 4];
    let fom = Parts::decode(body).unwrap().encode_to_vec();
    let start = body.windows(fom.len()).position(|window| window == fom).unwrap();
    let state = [&body[..start], &body[start + fom.len()..]].concat();
    (fom, state)
}

static FOM_FIELDS: LazyLock<Vec<u8>> = LazyLock::new(|| split(FIRST).0);

static TOWN: LazyLock<Fom> = LazyLock::new(|| {
    let module = Module::parse("town.xml", include_bytes!("../../crates/rti/tests/rti/town.xml")).unwrap();
    Fom::new(None, Edition::Hla4, vec![module]).unwrap()
});

struct Town {
    rti: Federation,
    members: [MemberId; 2],
    latest: CallbackSeq,
    disk: Vec<u8>,
    refusal: Option<String>,
}

impl Town {
    fn new(disk: Vec<u8>) -> Self {
        let mut rti = Federation::new("town".into(), TOWN.clone(), TimeType::Integer64, Limits::default());
        let members = ["a", "b"].map(|name| {
            let (name, federate_type) = (Some(name.into()), "model".into());
            rti.join(JoinRequest { name, federate_type, ..JoinRequest::default() }).unwrap().0
        });
        Self { rti, members, latest: CallbackSeq::default(), disk, refusal: None }
    }

    fn call(&mut self, member: MemberId, call: Call) {
        _ = self.rti.call(member, call);
        loop {
            self.rti.drain(|delivery| self.latest = delivery.seq.unwrap_or(self.latest));
            match self.rti.next_event() {
                Some(Event::Load { ticket, .. }) => self.refusal = self.rti.loaded(ticket, Ok(self.disk.clone())),
                Some(Event::Store { ticket, snapshot, .. }) => {
                    (self.disk, _) = (snapshot, self.rti.stored(ticket, Ok(())))
                }
                Some(Event::Left(_) | Event::Report { .. }) => {}
                None => break,
            }
        }
        self.members.into_iter().for_each(|member| self.rti.acknowledge(member, self.latest, self.latest));
    }

    fn all_call(&mut self, calls: impl IntoIterator<Item = Call>) {
        for call in calls {
            self.members.into_iter().for_each(|member| self.call(member, call.clone()));
        }
    }

    fn restore(&mut self) -> Result<(), String> {
        self.call(self.members[0], RequestFederationRestore { label: "s".into() });
        self.refusal.take().map_or(Ok(()), Err).map(|()| self.all_call([FederateRestoreComplete {}]))
    }

    fn save(&mut self) {
        self.call(self.members[0], RequestFederationSave { label: "s".into(), time: None });
        self.all_call([TimeAdvanceRequest { time: 3.into() }, FederateSaveBegun {}, FederateSaveComplete {}]);
    }

    /// Uses all that a federation holds, and leaves some of each kind behind.
    fn work(&mut self) {
        let fom = self.rti.fom().clone();
        for class in ["Vehicle.Car", "HLAmanager.HLAfederate", "HLAmanager.HLAfederation"]
            .map(|name| fom.object_class_named(name).unwrap())
        {
            let (class, mut attributes, tag) = (class.handle(), class.attributes().to_vec(), Tag::default());
            attributes.retain(|attribute| fom.attribute(*attribute).unwrap().name() != "HLAcurrentFDD");
            self.all_call([
                PublishObjectClassAttributes { class, attributes: attributes.clone() },
                SubscribeObjectClassAttributes { class, attributes: attributes.clone(), rate: None, passive: false },
                RequestClassAttributeValueUpdate { class, attributes, tag },
            ]);
        }
        let car = fom.object_class_named("Vehicle.Car").unwrap();
        self.all_call([RegisterObjectInstance { class: car.handle(), name: Some("taxi".into()) }]);
        self.all_call([RegisterObjectInstance { class: car.handle(), name: None }]);
        for number in 1..=6 {
            let (object, region) = (ObjectInstanceHandle::from_number(number), RegionHandle::from_number(number));
            let (attributes, tag, time) = (car.attributes()[1..3].to_vec(), Tag::default, Some(20.into()));
            let values = attributes.iter().map(|attribute| (*attribute, "1")).collect();
            self.all_call([
                UpdateAttributeValues { object, values, tag: tag(), time },
                AttributeOwnershipAcquisition { object, attributes: attributes.clone(), tag: tag() },
                AttributeOwnershipDivestitureIfWanted { object, attributes: attributes[..1].into(), tag: tag() },
                NegotiatedAttributeOwnershipDivestiture { object, attributes, tag: tag() },
                CommitRegionModifications { regions: vec![region] },
                DeleteRegion { region },
                Retract {
                    retraction: MessageRetractionHandle::from_bytes(&[0, 0, 0, 1, 0, 0, 0, number as u8]).unwrap(),
                },
            ]);
            if number > 4 {
                self.all_call([DeleteObjectInstance { object, tag: tag(), time }]);
            }
        }
        self.all_call([QueryLits {}, QueryLookahead {}]);
    }
}

pub fn run(input: &[u8]) {
    let mut file = input.to_vec();
    if !input.starts_with(b"WSHLA") {
        file = [&FIRST[..12], &(FOM_FIELDS.len() + input.len()).to_be_bytes(), &FOM_FIELDS, input].concat();
        file.extend(crc32fast::hash(&file).to_be_bytes());
    }
    let mut town = Town::new(file);
    town.rti.open_tap();
    if town.restore().is_err() {
        return;
    }
    town.work();
    town.rti.set_clock(Duration::from_secs(5));
    town.save();
    town.restore().unwrap();
    town.all_call([
        SynchronizationPointAchieved { label: "pending".into(), successfully: true },
        NextMessageRequest { time: 30.into() },
        DisableTimeConstrained {},
        ResignFederationExecution { action: ResignAction::CancelThenDeleteThenDivest },
    ]);
    assert!(town.rti.members().is_empty());
}

pub fn seeds() -> Vec<Vec<u8>> {
    let mut town = Town::new(FIRST.into());
    town.restore().unwrap();
    town.work();
    town.save();
    vec![FIRST[..64].into(), split(FIRST).1, split(&town.disk).1]
}
