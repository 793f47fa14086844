//! The errors of a call.

use wshla_api::{Exception, ExceptionKind, Service};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Error {
    /// This call failed.
    #[error(transparent)]
    Refused(#[from] Exception),
    /// A pipelined call had failed, so this one was not made. It can be made again.
    #[error("an earlier {} failed: {exception}", service.name())]
    Earlier { service: Service, exception: Exception },
}

impl Error {
    pub fn exception(&self) -> &Exception {
        let (Self::Refused(exception) | Self::Earlier { exception, .. }) = self;
        exception
    }

    pub fn kind(&self) -> ExceptionKind {
        self.exception().kind()
    }
}
