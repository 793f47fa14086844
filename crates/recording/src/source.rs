//! The recorder's stream from the server, through one link after another.

use std::time::Duration;

use anyhow::{Result, anyhow};
use http_body_util::BodyExt;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use wshla_net::Incoming;
use wshla_tool::remote::{Refused, Remote, path};
use wshla_traffic::Frame;

/// A new link is tried after so long a silence. The server sends a tick ten times a second.
const LONGEST_SILENCE: Duration = Duration::from_secs(10);
const RESUME_PAUSE: Duration = Duration::from_millis(100);
/// The server is told how much has been taken after so many bytes, or else after so long.
const CONFIRM_BYTES: u64 = 4 << 20;
const CONFIRM_INTERVAL: Duration = Duration::from_secs(1);
/// How long a request may take that only saves the server some memory.
const CONFIRM_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Source<'a> {
    remote: &'a Remote,
    federation: &'a str,
    id: String,
    link: Link,
    /// Bytes that have come, of which those before `taken` have been given out.
    received: Vec<u8>,
    taken: usize,
    /// The size of all frames that have been given out, apart from ticks.
    offset: u64,
    confirmed: (u64, Instant),
}

enum Link {
    Open(Incoming),
    /// With the reason, and the time at which it is given up.
    Broken(String, Instant),
}

/// Whether a request has failed for another reason than that the server has refused it.
pub fn is_unanswered(failure: &anyhow::Error) -> bool {
    failure.downcast_ref::<Refused>().is_none_or(|refused| refused.status.is_server_error())
}

fn resource(federation: &str, id: &str, offset: Option<u64>) -> String {
    path(federation, "recording", &[("id", Some(id.into())), ("offset", offset.map(|offset| offset.to_string()))])
}

impl<'a> Source<'a> {
    pub async fn open(remote: &'a Remote, federation: &'a str) -> Result<Self> {
        let id = format!("{:016x}", getrandom::u64().map_err(|cause| anyhow!("no random number: {cause}"))?);
        let link = Link::Open(remote.open("GET", &resource(federation, &id, None), None).await?);
        Ok(Self {
            remote,
            federation,
            id,
            link,
            received: Vec::new(),
            taken: 0,
            offset: 0,
            confirmed: (0, Instant::now()),
        })
    }

    /// The next of the frames that have come.
    pub fn next_frame(&mut self) -> Result<Option<Frame<'_>>> {
        let mut rest = &self.received[self.taken..];
        let frame = Frame::take(&mut rest)?;
        let len = self.received.len() - self.taken - rest.len();
        self.taken += len;
        self.offset += if matches!(frame, Some(Frame::Tick(_))) { 0 } else { len as u64 };
        Ok(frame)
    }

    /// Waits for more, once all frames have been taken. Cancelling it loses nothing.
    pub async fn receive(&mut self) -> Result<()> {
        self.received.drain(..std::mem::take(&mut self.taken));
        let (unconfirmed, since) = (self.offset - self.confirmed.0, self.confirmed.1);
        if unconfirmed >= CONFIRM_BYTES || unconfirmed > 0 && since.elapsed() >= CONFIRM_INTERVAL {
            tokio::spawn(self.confirmation(Some(self.offset)));
            self.confirmed = (self.offset, Instant::now());
        }
        let options = self.remote.client_options();
        let (limit, patience) = (options.response_timeout, LONGEST_SILENCE.min(options.response_timeout / 2));
        loop {
            let Link::Open(body) = &mut self.link else {
                self.resume().await?;
                continue;
            };
            let (cause, window) = match timeout(patience, body.frame()).await {
                Ok(Some(Ok(piece))) => {
                    self.received.extend_from_slice(&piece.into_data().unwrap_or_default());
                    return Ok(());
                }
                Ok(_) => ("the link to the server has broken".into(), options.resume_window),
                Err(_) => (format!("the server has not answered for {limit:?}"), limit - patience),
            };
            self.received.clear();
            self.link = Link::Broken(cause, Instant::now() + window.min(options.resume_window));
        }
    }

    async fn resume(&mut self) -> Result<()> {
        let Link::Broken(cause, deadline) = &self.link else { return Ok(()) };
        let resource = resource(self.federation, &self.id, Some(self.offset));
        let attempts = async {
            loop {
                match self.remote.open("GET", &resource, None).await {
                    Err(failure) if is_unanswered(&failure) => sleep(RESUME_PAUSE).await,
                    outcome => return outcome,
                }
            }
        };
        let body = timeout_at(*deadline, attempts).await.map_err(|_| anyhow!("{cause}"))?;
        self.link = Link::Open(body.map_err(|refusal| refusal.context(cause.clone()))?);
        Ok(())
    }

    fn confirmation(&self, offset: Option<u64>) -> impl Future<Output = ()> + use<> {
        let (remote, resource) = (self.remote.clone(), resource(self.federation, &self.id, offset));
        async move { _ = timeout(CONFIRM_TIMEOUT, remote.open("DELETE", &resource, None)).await }
    }

    /// Tells the server that it need keep nothing more.
    pub async fn close(self) {
        if matches!(self.link, Link::Open(_)) {
            self.confirmation(None).await;
        }
    }
}
