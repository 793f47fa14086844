//! Handing attributes from one federate to another.

use wshla_client::generic::{CallMode, Wait};
use wshla_client::*;

use super::JoinedFederate;
use crate::Object;

/// Keeps the attributes that this federate owns, or those that it does not.
fn by_ownership(attributes: &[AttributeHandle], ownership: Vec<bool>, owned: bool) -> Vec<AttributeHandle> {
    attributes.iter().zip(ownership).filter(|(_, is_owned)| *is_owned == owned).map(|(it, _)| *it).collect()
}

impl<W: Wait> JoinedFederate<W> {
    /// Asks the RTI whether this federate owns each of some attributes.
    async fn query_ownership(&self, of: &Object, attributes: &[AttributeHandle]) -> Result<Vec<bool>> {
        let call = |&attribute| Call::IsAttributeOwnedByFederate { object: of.handle(), attribute };
        self.rti.call_all_and_wait::<bool>(attributes.iter().map(call).collect()).await?.into_iter().collect()
    }

    /// As [`Self::query_ownership`], without asking the RTI if the client knows.
    async fn ownership(&self, of: &Object, attributes: &[AttributeHandle]) -> Result<Vec<bool>> {
        match self.rti.known_ownership(of.handle(), attributes) {
            Some(known) => Ok(known),
            None => self.query_ownership(of, attributes).await,
        }
    }

    pub async fn owned(&self, object: &Object) -> Result<Vec<String>> {
        self.check_known(object)?;
        let class = self.object_class_at(object.class().name()).await?;
        let all = class.handles(&[""; 0])?;
        Ok(class.names(&by_ownership(&all, self.query_ownership(object, &all).await?, true)))
    }

    pub async fn acquire(&self, object: &Object, attributes: &[impl AsRef<str>]) -> Result<()> {
        self.check_known(object)?;
        let class = self.object_class_at(object.class().name()).await?;
        let chosen = self.state().published_objects.get(class.name()).filter(|_| attributes.is_empty()).cloned();
        let wanted = match chosen {
            Some(published) => {
                [class.privilege()].into_iter().chain(class.without_privilege(class.handles(&published)?)).collect()
            }
            None => class.handles(attributes)?,
        };
        let attributes = by_ownership(&wanted, self.ownership(object, &wanted).await?, false);
        if attributes.is_empty() {
            return Ok(());
        }
        self.call(Call::PublishObjectClassAttributes { class: class.handle(), attributes: attributes.clone() }).await?;
        let (object, tag) = (object.handle(), Tag::default());
        self.call(Call::AttributeOwnershipAcquisition { object, attributes, tag }).await
    }

    pub async fn release(&self, object: &Object, attributes: &[impl AsRef<str>]) -> Result<()> {
        self.check_known(object)?;
        let handles = self.object_class_at(object.class().name()).await?.handles(attributes)?;
        let attributes = if attributes.is_empty() {
            by_ownership(&handles, self.ownership(object, &handles).await?, true)
        } else {
            handles
        };
        let (object, tag) = (object.handle(), Tag::default());
        let mut divest = Call::UnconditionalAttributeOwnershipDivestiture { object, attributes, tag };
        self.observed.call::<()>(&mut divest, CallMode::Checked).await.map(drop)
    }
}
