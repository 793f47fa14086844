//! Handing attributes from one federate to another.

use wshla_client::generic::{CallMode, Wait};
use wshla_client::*;

use super::JoinedFederate;
use crate::Object;

impl<W: Wait> JoinedFederate<W> {
    /// Keeps the attributes that this federate owns, or those that it does not, as the RTI says.
    async fn by_ownership(&self, of: &Object, all: Vec<AttributeHandle>, owned: bool) -> Result<Vec<AttributeHandle>> {
        let call = |&attribute| Call::IsAttributeOwnedByFederate { object: of.handle(), attribute };
        let answers = self.rti.call_all_and_wait::<bool>(all.iter().map(call).collect()).await?;
        let keep = |(attribute, answer): (_, Result<bool>)| answer.map(|is| (is == owned).then_some(attribute));
        all.into_iter().zip(answers).filter_map(|pair| keep(pair).transpose()).collect()
    }

    /// As [`Self::by_ownership`], without asking the RTI if the client knows.
    async fn by_known_ownership(
        &self,
        of: &Object,
        all: Vec<AttributeHandle>,
        owned: bool,
    ) -> Result<Vec<AttributeHandle>> {
        match self.rti.known_ownership(of.handle(), &all) {
            Some(known) => Ok(all.into_iter().zip(known).filter(|(_, is)| *is == owned).map(|(it, _)| it).collect()),
            None => self.by_ownership(of, all, owned).await,
        }
    }

    pub async fn owned(&self, object: &Object) -> Result<Vec<String>> {
        self.check_known(object)?;
        let class = self.object_class_at(object.class().name()).await?;
        Ok(class.names(&self.by_ownership(object, class.handles(&[""; 0])?, true).await?))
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
        let attributes = self.by_known_ownership(object, wanted, false).await?;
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
        let attributes =
            if attributes.is_empty() { self.by_known_ownership(object, handles, true).await? } else { handles };
        let (object, tag) = (object.handle(), Tag::default());
        let mut divest = Call::UnconditionalAttributeOwnershipDivestiture { object, attributes, tag };
        self.observed.call::<()>(&mut divest, CallMode::Checked).await.map(drop)
    }
}
