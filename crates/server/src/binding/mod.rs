//! The bindings, which turn bytes into calls and callbacks into bytes. They hold no rule of HLA.

mod fedpro;
mod json;
mod named;
mod soap;

use std::sync::Arc;

use axum::Router;

use crate::http::api::Api;

/// The sessions of each binding. Every HTTP request has this among its extensions.
#[derive(Default)]
pub struct Bindings {
    pub fedpro: Arc<fedpro::Sessions>,
    json: named::Sessions<json::State>,
    soap: named::Sessions<soap::State>,
}

impl Bindings {
    /// Adds the bindings' routes to the API, and serves the document that describes all of its routes.
    pub fn router(&self, api: Api) -> Router {
        json::router(api).merge(fedpro::routes(Arc::clone(&self.fedpro))).merge(soap::routes())
    }
}
