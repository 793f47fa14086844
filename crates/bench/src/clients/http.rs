//! Blocking POST requests to one URL, on a connection that stays open.

use std::time::Duration;

use anyhow::Result;
use tokio::runtime::{Builder, Runtime};
use wshla_net::http::{HeaderMap, Request, header};
use wshla_net::{HttpClient, Network, Route};

pub struct HttpEndpoint {
    /// Runs only inside [`Self::post`], so a request never leaves the caller's thread.
    runtime: Runtime,
    client: HttpClient,
    path: String,
    /// Sent with every request.
    pub headers: HeaderMap,
}

impl HttpEndpoint {
    pub fn new(url: &str, content_type: &str) -> Result<Self> {
        // Connecting takes a second thread, and one process may hold thousands of idle federates.
        let runtime = Builder::new_current_thread().enable_io().thread_keep_alive(Duration::ZERO).build()?;
        let route = Route::new(url, &Network::default())?;
        let headers = HeaderMap::from_iter([(header::CONTENT_TYPE, content_type.parse()?)]);
        Ok(Self { runtime, path: route.target.clone(), client: HttpClient::new(route), headers })
    }

    /// Gives the body of the response, whatever its status.
    pub fn post(&mut self, body: Vec<u8>) -> Result<Vec<u8>> {
        let request =
            self.headers.iter().fold(Request::post("/"), |request, (name, value)| request.header(name, value));
        Ok(self.runtime.block_on(self.client.send(request, &self.path, body.into()))?.into_body().into())
    }
}
