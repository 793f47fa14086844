//! A federate's membership of a federation on another RTI.

use std::sync::Arc;

use foldhash::HashSet;
use futures_util::future::{OptionFuture, join_all};
use wshla_api::*;
use wshla_engine::{Denied, Names, Privilege, Request, controls_others, interaction_sent};
use wshla_fom::Fom;

use super::translator::{HandleTranslator, ResolvedNames, Subject, deleted_by};
use super::upstream::Response;
use super::{Connector, Upstream};
use crate::backend::{Federate, Join, Membership};

pub struct Remote {
    pub upstream: Arc<Upstream>,
    /// For a federate that uses names, those of its present call.
    names: Option<ResolvedNames>,
    /// What this server must refuse, because the other RTI would not.
    denied: Denied,
    /// The interaction classes that are known to control nobody, until a restore changes their handles.
    checked_classes: HashSet<InteractionClassHandle>,
}

/// A call of a federate that uses names, on its way to the other RTI.
pub struct StartedCall {
    response: Response,
    fom: Arc<Fom>,
    subject: Subject,
    deleted: Option<ObjectInstanceHandle>,
}

impl Connector {
    pub async fn join(
        &self,
        upstream: Arc<Upstream>,
        federate: &mut Federate,
        Join { name, federate_type, federation, modules, request, .. }: Join,
        denied: Denied,
    ) -> Result<(Reply, Membership)> {
        let sent = self.prepare_modules(&upstream, modules).await?;
        let modules = sent.modules.clone();
        let call = Call::JoinFederationExecution { name, federate_type, federation: federation.clone(), modules };
        let joined = upstream.call_and_respond(&call, request).await;
        if joined.as_ref().is_err_and(|refusal| refusal.kind() == ExceptionKind::FederationExecutionDoesNotExist) {
            self.forget_given(&upstream, &federation);
        }
        let (reply, mut names) = (joined?, None);
        self.note_given(&upstream, &federation, &sent).await;
        if let Some(translator) = &upstream.translator {
            if let Err(refusal) = translator.follow(&federation, &sent, upstream.extensions).await {
                _ = upstream.call(&Call::ResignFederationExecution { action: ResignAction::NoAction }).await;
                federate.end_membership();
                return Err(refusal);
            }
            names = Some(translator.resolve(None, Vec::new()).await?);
        }
        tracing::info!(federation, binding = federate.origin.binding, "joined upstream");
        let remote = Remote { upstream, names, denied, checked_classes: HashSet::default() };
        Ok((reply, Membership::new(federate, federation, Some(remote))))
    }
}

/// A send reports a bad class with another exception than the support services do.
fn as_undefined(refusal: Exception) -> Exception {
    match refusal.kind() {
        ExceptionKind::InvalidInteractionClassHandle => {
            Exception::new(ExceptionKind::InteractionClassNotDefined, refusal.message())
        }
        _ => refusal,
    }
}

impl Remote {
    pub fn translator(&self) -> &Arc<HandleTranslator> {
        self.upstream.translator.as_ref().expect("the federate uses names")
    }

    pub fn names(&self) -> &ResolvedNames {
        self.names.as_ref().expect("the federate uses names")
    }

    /// Whether a call can be sent behind those that are unanswered, with no other work before or after it.
    #[inline]
    fn can_pipeline(&self, call: &Call) -> bool {
        match call {
            Call::ResignFederationExecution { .. } => false,
            _ if self.denied.is_empty() => true,
            Call::FederateRestoreComplete {} => false,
            _ => match interaction_sent(call) {
                Some((class, _)) => self.checked_classes.contains(&class),
                None => self.denied.check_saving(call).is_ok(),
            },
        }
    }

    #[inline]
    pub fn try_forward(&self, call: &Call, request: Request) -> bool {
        self.can_pipeline(call) && {
            self.upstream.forward(call, request);
            true
        }
    }

    /// Answers the request if the call succeeds.
    pub async fn call(&mut self, call: Call, request: Option<Request>) -> Result<Reply> {
        let upstream = &self.upstream;
        if self.can_pipeline(&call) {
            let response = upstream.start_pipelined(&call, |_| {}).await?;
            upstream.write_if_awaited([&response]);
            return response.wait().await;
        }
        self.denied.check_saving(&call)?;
        let class = interaction_sent(&call).map(|(class, _)| class);
        if let Some(class) = class
            && let Reply::Name(name) =
                upstream.call(&Call::GetInteractionClassName { class }).await.map_err(as_undefined)?
            && controls_others(name.trim_start_matches("HLAinteractionRoot."), || false)
        {
            self.denied.check(Privilege::ControlOthers)?;
        }
        // The session upstream ends with the membership, and any call that is unanswered by then would fail.
        let is_resign = call.service() == Service::ResignFederationExecution;
        OptionFuture::from(is_resign.then(|| upstream.wait_for_all())).await;
        // Callbacks that have come before a resign get their names while those can still be asked for.
        let resigning = upstream.translator.as_ref().filter(|_| is_resign);
        OptionFuture::from(resigning.map(|translator| translator.catch_up())).await;
        upstream.wait_for_pipelined().await?;
        let reply = upstream.call_and_respond(&call, request).await?;
        OptionFuture::from(resigning.map(|translator| translator.drain())).await;
        match class {
            Some(class) => _ = self.checked_classes.insert(class),
            None => self.checked_classes.clear(),
        }
        Ok(reply)
    }

    pub async fn prepare_names(&mut self, object: Option<&str>, federates: Vec<String>) -> Result<()> {
        self.upstream.forward_acknowledgements();
        self.names = Some(self.translator().resolve(object, federates).await?);
        Ok(())
    }

    pub async fn call_named(&mut self, call: Call) -> Result<(Reply, Names)> {
        let started = self.start_named(call).await;
        self.finish_named(vec![started]).await.remove(0)
    }

    pub async fn start_named(&mut self, call: Call) -> Result<StartedCall> {
        let fom = Arc::clone(&self.names().fom);
        let (call, subject) = self.translator().translate_call(&fom, &call).await?;
        let deleted = deleted_by(&call);
        let response = match self.can_pipeline(&call) {
            true => self.upstream.start_pipelined(&call, self.translator().note_start(&call)).await?,
            false => Response::Known(Box::pin(self.call(call, None)).await?),
        };
        Ok(StartedCall { response, fom, subject, deleted })
    }

    /// The names in all the results are asked for together.
    pub async fn finish_named(&self, calls: Vec<Result<StartedCall>>) -> Vec<Result<(Reply, Names)>> {
        self.upstream.write_if_awaited(calls.iter().flatten().map(|call| &call.response));
        let finish = async |call: Result<StartedCall>| {
            let StartedCall { response, fom, subject, deleted } = call?;
            Ok((self.translator().translate_reply(fom, subject, response.wait().await?).await?, deleted))
        };
        // An earlier result may need the name of an object that a later call has deleted.
        let forget_deleted = |(result, deleted): (_, Option<_>)| {
            deleted.inspect(|object| self.translator().forget_object(*object));
            result
        };
        let finished: Vec<Result<_>> = join_all(calls.into_iter().map(finish)).await;
        finished.into_iter().map(|finished| finished.map(forget_deleted)).collect()
    }

    pub async fn name_joined(&self, reply: Reply) -> Result<(Reply, Names)> {
        self.translator().translate_reply(Arc::clone(&self.names().fom), Default::default(), reply).await
    }
}
