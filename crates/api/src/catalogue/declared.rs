//! Which exceptions each edition declares for a service. A federate is given no other, since it could not catch it.

use super::Service;
use crate::ExceptionKind::{self, *};
use crate::{Edition, Exception};

impl Service {
    /// The names of the exceptions that an edition's Java and C++ APIs declare for the service. Some may repeat.
    pub fn declared_exceptions(self, edition: Edition) -> impl Iterator<Item = &'static str> {
        let declared =
            self.exceptions().filter(move |kind| !self.is_only_in_wsdl(*kind) && !self.lacks(*kind, edition));
        declared.map(move |kind| kind.name_in(edition))
    }

    /// The names of the faults that IEEE's WSDL declares for the service. Some may repeat.
    pub fn soap_faults(self) -> impl Iterator<Item = &'static str> {
        let declared = self.exceptions().filter(move |kind| !self.lacks(*kind, Edition::Evolved));
        declared.map(|kind| kind.name_in(Edition::Evolved))
    }

    /// Whether only the other edition has this exception for the service.
    fn lacks(self, kind: ExceptionKind, edition: Edition) -> bool {
        use Service::*;
        match edition {
            Edition::Evolved => matches!(
                (self, kind),
                (_, Unauthorized | InvalidCredentials)
                    | (GetAutomaticResignDirective | SetAutomaticResignDirective, SaveInProgress | RestoreInProgress)
            ),
            Edition::Hla4 => matches!(
                (self, kind),
                (Connect, InvalidLocalSettingsDesignator) | (SetAutomaticResignDirective, InvalidResignAction)
            ),
        }
    }

    fn is_only_in_wsdl(self, kind: ExceptionKind) -> bool {
        use Service::*;
        matches!(
            (self, kind),
            (GetKnownObjectClassHandle | GetObjectInstanceName, InvalidObjectInstanceHandle)
                | (GetRangeBounds | SetRangeBounds, InvalidDimensionHandle)
        )
    }
}

impl Exception {
    /// The exception that a federate of this edition is given for a call of this service.
    #[cold]
    pub fn as_declared(&self, service: Service, edition: Edition) -> Self {
        self.among(|name| service.declared_exceptions(edition).any(|declared| declared == name), edition)
    }

    /// Itself if its name in this edition is declared, or else a declared one that means the same. Failing that, it
    /// becomes `RTIinternalError`, with its own name at the start of the message.
    pub fn among(&self, is_declared: impl Fn(&str) -> bool, edition: Edition) -> Self {
        let equivalent = match self.kind() {
            InvalidObjectInstanceHandle => Some(ObjectInstanceNotKnown),
            InvalidDimensionHandle => Some(RegionDoesNotContainSpecifiedDimension),
            _ => None,
        };
        match [self.kind()].into_iter().chain(equivalent).find(|kind| is_declared(kind.name_in(edition))) {
            Some(kind) => Self::new(kind, self.message()),
            None => Self::new(RtiInternalError, self.to_string()),
        }
    }

    /// The kind that it had before [`Self::among`] made it `RTIinternalError`, here or on another server.
    pub fn original_kind(&self) -> ExceptionKind {
        let name = self.message().split_once(": ").filter(|_| self.kind() == RtiInternalError);
        name.and_then(|(name, _)| ExceptionKind::named(name)).unwrap_or(self.kind())
    }
}
