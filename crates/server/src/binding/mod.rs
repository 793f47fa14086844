//! The bindings, which turn bytes into calls and callbacks into bytes. They hold no rule of HLA.

mod fedpro;
mod json;
mod named;
mod soap;

use std::sync::Arc;

use axum::Router;

use crate::backend::SessionHandle;
use crate::http::api::Api;
use crate::proxy::Proxy;
use crate::state::ServerState;

/// The sessions of each binding. Every HTTP request has this among its extensions.
#[derive(Default)]
pub struct Bindings {
    pub fedpro: Arc<fedpro::Sessions>,
    json: named::Sessions<json::State>,
    soap: named::Sessions<soap::State>,
}

impl Bindings {
    /// Has a session of a recovered federation wait for its federate to resume, or else ends it.
    pub fn adopt(&self, server: &Arc<ServerState>, session: Arc<SessionHandle>) {
        let Some(proxy) = Proxy::recovered(Arc::clone(server), session) else { return };
        if !proxy.session.uses_names {
            self.fedpro.adopt(proxy);
        } else if let Some(state) = json::State::recovered(&proxy.session) {
            self.json.adopt(proxy, state);
        } else {
            let state = soap::State::recovered(&proxy.session);
            self.soap.adopt(proxy, state);
        }
    }

    /// Adds the bindings' routes to the API, and serves the document that describes all of its routes.
    pub fn router(&self, api: Api) -> Router {
        json::router(api).merge(fedpro::routes(Arc::clone(&self.fedpro))).merge(soap::routes())
    }
}
