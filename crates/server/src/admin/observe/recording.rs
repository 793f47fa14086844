//! The recorder's stream, and the requests by which a recorder lets the server forget it.

use std::sync::Arc;

use axum::response::Response;
use futures_util::{StreamExt, stream};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::auth::Role;
use crate::backend::RecordingId;
use crate::http::api::Empty;
use crate::http::{Context, Failure, Fault, InPath, InQuery, not_found, stream_response};

const ID_BYTES: usize = 64;

#[derive(Deserialize, JsonSchema)]
pub struct Start {
    /// Any text that the recorder makes up, of at most 64 bytes. With it, the stream can be resumed.
    id: Option<String>,
    /// Resumes after so many bytes of frames, not counting ticks.
    #[serde(default)]
    offset: u64,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Taken {
    id: String,
    /// How many bytes of frames the recorder has, not counting ticks. Without it, the recording ends.
    offset: Option<u64>,
}

pub async fn serve(context: Context, name: InPath<String>, start: InQuery<Start>) -> Result<Response, Failure> {
    let name = name?.0;
    context.check(Role::Observer, Some(&name), "record")?;
    let Start { id, offset } = start?.0;
    if id.as_ref().map_or(offset > 0, |id| id.len() > ID_BYTES) {
        return Err(Fault::Malformed(format!("a resume needs an id of at most {ID_BYTES} bytes")).into());
    }
    let backend = Arc::clone(&context.server.backend);
    // The tap must be open before the response says so.
    if let Ok(execution) = backend.local().find(&name) {
        execution.enter().await;
    }
    let reader = backend.read_recording(name, context.principal()?, id, offset).map_err(not_found)?;
    let frames = stream::unfold(reader, async |mut reader| Some((stream::iter(reader.next().await?), reader)));
    Ok(stream_response(wshla_traffic::MEDIA_TYPE, frames.flatten()))
}

pub async fn confirm(context: Context, name: InPath<String>, taken: InQuery<Taken>) -> Result<Empty<204>, Failure> {
    let federation = name?.0;
    context.check(Role::Observer, Some(&federation), "record")?;
    let Taken { id, offset } = taken?.0;
    let id = RecordingId { federation, principal: context.principal()?.id.clone(), id };
    let recording = context.server.backend.local().find_recording(&id).map_err(not_found)?;
    offset.map_or_else(|| recording.release(), |offset| recording.confirm(offset));
    Ok(Empty)
}
