//! POST requests to one URL, on a connection that stays open.

use anyhow::Result;
use ureq::Agent;
use ureq::http::{HeaderMap, HeaderName, Request, Uri, header};

pub struct Poster {
    agent: Agent,
    url: Uri,
    headers: HeaderMap,
}

impl Poster {
    pub fn new(url: &str, content_type: &str) -> Result<Self> {
        let agent = Agent::config_builder().proxy(None).http_status_as_error(false).build().into();
        Ok(Self {
            agent,
            url: url.parse()?,
            headers: HeaderMap::from_iter([(header::CONTENT_TYPE, content_type.parse()?)]),
        })
    }

    pub fn set_header(&mut self, name: &'static str, value: &str) -> Result<()> {
        self.headers.insert(HeaderName::from_static(name), value.parse()?);
        Ok(())
    }

    /// Gives the body of the response, whatever its status.
    pub fn post(&mut self, body: Vec<u8>) -> Result<Vec<u8>> {
        let mut request = Request::post(&self.url).body(body)?;
        request.headers_mut().clone_from(&self.headers);
        Ok(self.agent.run(request)?.body_mut().with_config().read_to_vec()?)
    }
}
