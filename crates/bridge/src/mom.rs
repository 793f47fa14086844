//! What the bridge learns from the MOM: the FOM, and who has yet to achieve a synchronization point.

use std::sync::Arc;

use anyhow::Context;
use wshla_client::unicode::decode as text;
use wshla_client::*;
use wshla_federate::{InteractionClass, fom_follower};
use wshla_fom::{FddSubscription, Fom};

use super::rti::Rti;

const REQUEST: &str = "HLAinteractionRoot.HLAmanager.HLAfederation.HLArequest.HLArequestSynchronizationPointStatus";
const REPORT: &str = "HLAinteractionRoot.HLAmanager.HLAfederation.HLAreport.HLAreportSynchronizationPointStatus";
/// `MovingToSyncPoint`, of `HLAsyncPointStatus`.
const MOVING: u32 = 2;

pub struct Mom {
    pub subscription: FddSubscription,
    request: (InteractionClassHandle, ParameterHandle),
    pub report: InteractionClassHandle,
    reported_label: ParameterHandle,
    reported_federates: ParameterHandle,
}

fn take_number(bytes: &mut &[u8]) -> Option<u32> {
    Some(u32::from_be_bytes(bytes.split_off(..4)?.try_into().ok()?))
}

impl Mom {
    /// Subscribes, and asks for the FOM. Gives `None` if the RTI lacks the classes.
    pub async fn follow(rti: &Rti) -> Result<Option<Self>> {
        let Some(subscription) = fom_follower(&rti.core).await? else { return Ok(None) };
        let mim = Arc::new(Fom::standard().clone());
        let classes = match InteractionClass::load_all(&rti.core, &mim, &[REQUEST, REPORT]).await {
            Err(error) if error.kind() == ExceptionKind::NameNotFound => return Ok(None),
            classes => classes?,
        };
        let [request, report] = [0, 1].map(|index| classes[index].handle());
        rti.call(Call::PublishInteractionClass { class: request }).await?;
        rti.call(Call::SubscribeInteractionClass { class: report, passive: false }).await?;
        for call in subscription.calls() {
            rti.call(call).await?;
        }
        let [label, reported_label] =
            [0, 1].map(|index| classes[index].field("HLAsyncPointName").map(|field| field.handle));
        let reported_federates = classes[1].field("HLAsyncPointFederates")?.handle;
        Ok(Some(Self {
            subscription,
            request: (request, label?),
            report,
            reported_label: reported_label?,
            reported_federates,
        }))
    }

    /// The FOM that a callback carries, unless it is the one that is known.
    pub fn fom_in(&mut self, callback: &Callback, known: Option<&Fom>) -> anyhow::Result<Option<Fom>> {
        let Some(text) = self.subscription.fdd_in(callback) else { return Ok(None) };
        let module = FddSubscription::module(&text).context("cannot read the FOM")?;
        if known.is_some_and(|known| known.modules().contains(&module)) {
            return Ok(None);
        }
        Ok(Some(Fom::new(None, Edition::Hla4, vec![module]).context("cannot read the FOM")?))
    }

    pub async fn request_report(&self, rti: &Rti, label: &str) -> Result<()> {
        let (class, values) = (self.request.0, [(self.request.1, unicode::encode(label))].into());
        rti.call(Call::SendInteraction { class, values, tag: Tag::default(), time: None }).await
    }

    /// The label in a report, and the federates that have not achieved that point.
    pub fn read_report(&self, values: &ParameterValues) -> Option<(String, Vec<FederateHandle>)> {
        let (label, mut list) = (text(values.get(self.reported_label)?)?, values.get(self.reported_federates)?);
        let mut not_achieved = Vec::new();
        for _ in 0..take_number(&mut list)? {
            let size = take_number(&mut list)? as usize;
            let federate = FederateHandle::from_bytes(&list.split_off(..size.checked_next_multiple_of(4)?)?[..size])?;
            not_achieved.extend((take_number(&mut list)? == MOVING).then_some(federate));
        }
        Some((label, not_achieved))
    }
}
