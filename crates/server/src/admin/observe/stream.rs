//! Interest streams: what a tap sees, decoded, as server-sent events.

use std::sync::Arc;
use std::time::Duration;

use axum::response::Response;
use futures_util::stream;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wshla_api::RangeBounds;
use wshla_engine::{Batch, Filter, Only};
use wshla_rti::TimeSchema;

use crate::auth::{Principal, Role};
use crate::backend::{TapItem, Watcher};
use crate::http::schemas::{Bytes, Values};
use crate::http::{Context, Failure, Fault, InPath, InQuery, event_stream_response, excerpt, not_found};
use crate::runtime::run_blocking;

/// About one update a day.
const LEAST_RATE: f64 = 1e-5;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct StreamQuery {
    /// Object and interaction classes, separated by commas. Their subclasses are included.
    class: Option<String>,
    /// Attributes, separated by commas. Interactions then come only if `class` names them.
    attribute: Option<String>,
    /// One object, and the interactions that are directed at it.
    object: Option<String>,
    /// One kind of traffic.
    #[schemars(with = "Option<String>", extend("enum" = ["objects", "interactions"]))]
    only: Option<Only>,
    /// Ranges as DIMENSION:LOWER:UPPER, separated by commas.
    region: Option<String>,
    /// How often a second the latest update of each object is let through.
    #[schemars(range(min = LEAST_RATE))]
    max_rate: Option<f64>,
    /// How many interactions a second are let through. The others are counted.
    #[schemars(range(min = LEAST_RATE))]
    max_interaction_rate: Option<f64>,
    /// Leaves values as bytes.
    #[serde(default)]
    raw: bool,
}

#[derive(JsonSchema)]
#[schemars(untagged)]
#[expect(dead_code, reason = "only its schema is used")]
pub enum Event {
    Traffic(Box<TrafficEvent>),
    Stream(StreamEvent),
}

// `wshla_traffic::write_json` writes this.
/// Something that has happened in the federation. The members that do not apply to it are left out.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
pub struct TrafficEvent {
    #[schemars(extend("enum" = wshla_traffic::Kind::ALL.map(|kind| kind.name())))]
    event: String,
    /// When the server read it, in seconds since 1970.
    at: f64,
    #[schemars(flatten)]
    details: Option<TrafficDetails>,
}

#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct TrafficDetails {
    class: String,
    /// For an interaction, the object that it is directed at.
    object: String,
    /// The sender.
    federate: String,
    transportation: String,
    time: TimeSchema,
    #[schemars(extend("enum" = ["Receive", "TimeStamp"]))]
    order: String,
    /// The id by which a retraction names the message.
    retraction: String,
    regions: Vec<Vec<Range>>,
    tag: Bytes,
    values: Values,
}

#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct Range {
    dimension: String,
    lower: u32,
    upper: u32,
}

/// Something that has happened to the stream itself.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum StreamEvent {
    /// `maxInteractionRate` has kept so many interactions out.
    Skipped {
        interactions: u64,
    },
    /// Events were dropped, because the reader fell behind.
    Gap,
    End {
        reason: String,
    },
}

impl StreamEvent {
    fn encode(&self) -> Vec<u8> {
        format!("data: {}\n\n", serde_json::to_string(self).expect("its keys are text")).into()
    }
}

fn items(list: Option<&str>) -> impl Iterator<Item = &str> {
    list.unwrap_or_default().split(',').map(str::trim).filter(|item| !item.is_empty())
}

fn range(text: &str) -> Result<(String, RangeBounds), Fault> {
    let parsed = || {
        let [upper, lower, dimension] = text.rsplitn(3, ':').collect::<Vec<_>>().try_into().ok()?;
        let bounds = RangeBounds { lower: lower.parse().ok()?, upper: upper.parse().ok()? };
        (bounds.lower < bounds.upper).then(|| (dimension.into(), bounds))
    };
    let form = "DIMENSION:LOWER:UPPER, with whole numbers and LOWER below UPPER";
    parsed().ok_or_else(|| Fault::Malformed(format!("a range of a region is {form}, not {:?}", excerpt(text))))
}

impl StreamQuery {
    fn filter(self) -> Result<Filter, Fault> {
        for (name, rate) in [("maxRate", self.max_rate), ("maxInteractionRate", self.max_interaction_rate)] {
            if rate.is_some_and(|rate| !(LEAST_RATE..f64::INFINITY).contains(&rate)) {
                return Err(Fault::Malformed(format!("{name} is how many a second, from {LEAST_RATE} up")));
            }
        }
        Ok(Filter {
            classes: items(self.class.as_deref()).map(String::from).collect(),
            attributes: items(self.attribute.as_deref()).map(String::from).collect(),
            region: items(self.region.as_deref()).map(range).collect::<Result<_, _>>()?,
            object: self.object,
            only: self.only,
            max_rate: self.max_rate,
            max_interaction_rate: self.max_interaction_rate,
            is_recording: false,
            resumable: None,
        })
    }
}

pub async fn serve(context: Context, name: InPath<String>, query: InQuery<StreamQuery>) -> Result<Response, Failure> {
    let (execution, query) = (context.enter_federation(&name?.0, Role::Observer, "watch").await?, query?.0);
    let is_raw = query.raw;
    let watcher = Watcher::open(&execution, query.filter()?, &context.server.config.limits).map_err(not_found)?;
    let (principal, ping_interval) = (Arc::clone(context.principal()?), context.server.config.ping_interval);
    let pieces = stream::unfold(Some((watcher, principal)), move |state| async move {
        let (mut watcher, principal) = state?;
        Some(match next_piece(&mut watcher, &principal, ping_interval, is_raw).await {
            Ok(piece) => (piece, Some((watcher, principal))),
            Err(reason) => (StreamEvent::End { reason }.encode(), None),
        })
    });
    Ok(event_stream_response(pieces))
}

/// Fails with the reason why the stream ends.
async fn next_piece(
    watcher: &mut Watcher,
    principal: &Principal,
    ping_interval: Duration,
    is_raw: bool,
) -> Result<Vec<u8>, String> {
    match tokio::time::timeout(ping_interval, watcher.next()).await {
        _ if principal.is_revoked() => Err("the token was revoked".into()),
        Err(_) => Ok(b":\n\n".into()),
        Ok(None) => Err(watcher.failure().unwrap_or_else(|| wshla_traffic::DESTROYED.into())),
        Ok(Some(TapItem::Gap)) => Ok(StreamEvent::Gap.encode()),
        // Decoding must not take a federation's thread.
        Ok(Some(TapItem::Batch(batch))) => {
            run_blocking(move || Ok(render(&batch, is_raw))).await.map_err(|_| "a fault".into())
        }
    }
}

fn render(batch: &Batch, is_raw: bool) -> Vec<u8> {
    let mut out = Vec::with_capacity(2 * batch.frames.len());
    for event in batch.events() {
        out.extend_from_slice(b"data: ");
        wshla_traffic::write_json(&event, (!is_raw).then_some(&batch.fom), &mut out);
        out.extend_from_slice(b"\n\n");
    }
    if batch.skipped > 0 {
        out.extend(StreamEvent::Skipped { interactions: batch.skipped }.encode());
    }
    out
}
