//! How a federation stands, and why it waits.

use std::sync::Arc;
use std::time::Duration;

use axum::response::Response;
use serde::Deserialize;
use serde_json::json;
use wshla_rti::inspect::Source;

use super::answer;
use crate::access::Role;
use crate::binding::http::Context;
use crate::binding::json::{Asked, Failure, Named, not_found};
use crate::binding::named::Fault;
use crate::host::{Execution, wall_clock};

/// The most culprits of one stall whose links are remarked on.
const REMARKS: usize = 8;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// Leaves out the waits that are younger.
    seconds: Option<f64>,
    federate: Option<String>,
    attribute: Option<String>,
    object: Option<String>,
    class: Option<String>,
}

pub async fn status(context: Context, name: Named<String>) -> Result<Response, Failure> {
    let execution = context.federation(&name?.0, Role::Observer, "look")?;
    let is_admin = context.pass()?.grant.role == Role::Admin;
    let looked = execution.inspect(|federation, link| {
        let status = federation.status(execution.now());
        Ok((status.federates.iter().map(|federate| link(&federate.name)).collect::<Vec<_>>(), status))
    });
    let (links, status) = looked.map_err(not_found)?;
    let mut status = json!(status);
    for (index, link) in links.into_iter().enumerate().filter_map(|(index, link)| Some((index, link?))) {
        let federate = &mut status["federates"][index];
        federate["binding"] = link.origin.binding.into();
        federate["tls"] = link.origin.is_secure.into();
        federate["address"] = json!(link.origin.address.filter(|_| is_admin));
        federate["backlogBytes"] = link.backlog_bytes.into();
    }
    status["at"] = (wall_clock() as f64 / 1e9).into();
    status["watchers"] = execution.watchers().into();
    answer(&status)
}

pub async fn declarations(context: Context, name: Named<String>) -> Result<Response, Failure> {
    let execution = context.federation(&name?.0, Role::Observer, "look")?;
    answer(&execution.read(|federation| federation.all_declarations()).map_err(not_found)?)
}

pub async fn why(context: Context, name: Named<String>, question: Asked<Question>) -> Result<Response, Failure> {
    let execution = context.federation(&name?.0, Role::Observer, "look")?;
    let Question { seconds, federate, attribute, object, class } = question?.0;
    match (federate, attribute, object, class) {
        (None, None, None, None) => stalls(&execution, seconds.unwrap_or(0.0)),
        (Some(federate), Some(attribute), Some(object), None) => {
            reception(&execution, &federate, Source::Object(&object), &attribute)
        }
        (Some(federate), Some(attribute), None, Some(class)) => {
            reception(&execution, &federate, Source::Class(&class), &attribute)
        }
        _ => Err(Fault::Malformed("give a federate, an attribute, and either an object or a class".into()).into()),
    }
}

fn backlog_remark(name: &str, bytes: usize) -> String {
    format!("{name:?} has not acknowledged {bytes} bytes of callbacks: it may be busy, stopped or cut off.")
}

fn stalls(execution: &Arc<Execution>, seconds: f64) -> Result<Response, Failure> {
    let least = Duration::try_from_secs_f64(seconds).map_err(|cause| Fault::Malformed(format!("seconds: {cause}")))?;
    let stalls = execution.inspect(|federation, link| {
        let mut stalls = federation.stalls(least, execution.now());
        for stall in &mut stalls {
            let remark = |name: &String| {
                link(name).filter(|link| link.backlog_bytes > 0).map(|link| backlog_remark(name, link.backlog_bytes))
            };
            stall.sentences.extend(stall.culprits.iter().filter_map(remark).take(REMARKS));
        }
        Ok(stalls)
    });
    answer(&json!({ "stalls": stalls.map_err(not_found)? }))
}

fn reception(execution: &Arc<Execution>, name: &str, source: Source<'_>, attribute: &str) -> Result<Response, Failure> {
    let sentences = execution.inspect(|federation, link| {
        let mut sentences = federation.why_not_received(name, source, attribute)?;
        let backlog = link(name).map(|link| link.backlog_bytes).filter(|bytes| *bytes > 0);
        sentences.extend(backlog.map(|bytes| backlog_remark(name, bytes)));
        Ok(sentences)
    });
    answer(&json!({ "sentences": sentences.map_err(not_found)? }))
}
