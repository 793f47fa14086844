//! A WebSocket that resumes a session of another node of the cluster, and from then on carries its messages as they are.

use std::sync::Arc;

use futures_util::{Sink, Stream, StreamExt, TryStreamExt};
use serde_json::Value;
use tungstenite::client::IntoClientRequest;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, Result};

use crate::cluster::{ForwardedIdentity, Node};
use crate::http::Context;

/// The other node whose session a message resumes.
pub async fn node_for(context: &Context, message: &Message) -> Option<Arc<Node>> {
    let message: Value = serde_json::from_str(message.to_text().ok().filter(|text| text.contains("resume"))?).ok()?;
    let first = message.get(0).unwrap_or(&message);
    context.node_of_session(first["params"]["session"].as_str().filter(|_| first["method"] == "resume")?).await
}

pub async fn run(
    context: &Context,
    (node, identity): (Arc<Node>, ForwardedIdentity),
    first: Message,
    to_client: impl Sink<Message, Error = tungstenite::Error>,
    from_client: impl Stream<Item = Result<Message>>,
) -> Result<()> {
    let mut request = format!("ws://{}/v1/rpc", node.route.authority).into_client_request()?;
    request.headers_mut().insert(ForwardedIdentity::HEADER, node.sign(identity).try_into()?);
    let carry = async {
        let config = WebSocketConfig::default().max_message_size(None).max_frame_size(None);
        let (far, _) =
            tokio_tungstenite::client_async_with_config(request, node.route.open().await?, Some(config)).await?;
        let (to_node, from_node) = far.split();
        let from_client = futures_util::stream::iter([Ok(first)]).chain(from_client);
        // A result shows that the session is a real one.
        let peer = &context.info.peer;
        let is_proof = |message: &Message| message.to_text().is_ok_and(|text| text.contains(r#","result":"#));
        let from_node = from_node.inspect_ok(|message| {
            _ = (peer.is_unauthenticated() && is_proof(message)).then(|| peer.set_authenticated())
        });
        tokio::select! { ended = from_client.forward(to_node) => ended, ended = from_node.forward(to_client) => ended }
    };
    node.gone.run_until_cancelled(carry).await.unwrap_or(Ok(()))
}
