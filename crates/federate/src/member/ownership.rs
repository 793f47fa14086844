//! Handing attributes from one federate to another.

use wshla_client::generic::Wait;
use wshla_client::*;

use super::{JoinedFederate, ask_all, tell};
use crate::Object;

impl<W: Wait> JoinedFederate<W> {
    /// Those of the attributes that this federate owns, or those that it does not. The RTI is asked, since the standard
    /// services change ownership too.
    async fn sift(&self, object: &Object, all: Vec<AttributeHandle>, owned: bool) -> Result<Vec<AttributeHandle>> {
        let question = |&attribute| Call::IsAttributeOwnedByFederate { object: object.handle(), attribute };
        let answers = ask_all::<bool>(&self.rti, all.iter().map(question).collect()).await?;
        let kept = |(attribute, answer): (_, Result<bool>)| answer.map(|is| (is == owned).then_some(attribute));
        all.into_iter().zip(answers).filter_map(|pair| kept(pair).transpose()).collect()
    }

    pub async fn owned(&self, object: &Object) -> Result<Vec<String>> {
        self.check_known(object)?;
        let class = self.object_class(object.class().name()).await?;
        Ok(class.names(&self.sift(object, class.handles(&[""; 0])?, true).await?))
    }

    pub async fn acquire(&self, object: &Object, attributes: &[impl AsRef<str>]) -> Result<()> {
        self.check_known(object)?;
        let class = self.object_class(object.class().name()).await?;
        let chosen = self.state().published_objects.get(class.name()).filter(|_| attributes.is_empty()).cloned();
        let wanted = match chosen {
            Some(published) => {
                [class.privilege()].into_iter().chain(class.with_values(class.handles(&published)?)).collect()
            }
            None => class.handles(attributes)?,
        };
        let attributes = self.sift(object, wanted, false).await?;
        if attributes.is_empty() {
            return Ok(());
        }
        // Once it is the owner, there is nobody to ask.
        self.ask_for_stale(true).await?;
        tell(&self.rti, Call::PublishObjectClassAttributes { class: class.handle(), attributes: attributes.clone() })
            .await?;
        let (object, tag) = (object.handle(), Tag::default());
        tell(&self.rti, Call::AttributeOwnershipAcquisition { object, attributes, tag }).await
    }

    pub async fn release(&self, object: &Object, attributes: &[impl AsRef<str>]) -> Result<()> {
        self.check_known(object)?;
        let handles = self.object_class(object.class().name()).await?.handles(attributes)?;
        let attributes = if attributes.is_empty() { self.sift(object, handles, true).await? } else { handles };
        let (object, tag) = (object.handle(), Tag::default());
        tell(&self.rti, Call::UnconditionalAttributeOwnershipDivestiture { object, attributes, tag }).await
    }
}
