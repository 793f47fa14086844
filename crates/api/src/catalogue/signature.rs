//! What the catalogue records about an entry, for bindings to read at run time.

use crate::{ExceptionKind, ServiceGroup};

/// The names and forms of a service or callback.
#[derive(Debug)]
pub struct Signature {
    pub name: &'static str,
    pub group: ServiceGroup,
    pub description: &'static str,
    /// The arguments' names, in lower camel case. An index here is the argument's *position*.
    pub arguments: &'static [&'static str],
    pub wire: &'static [WireForm],
    /// Empty if the 2010 API lacks the entry, or has it only as an irregular operation.
    pub soap: &'static [SoapForm],
}

/// One call or callback of the Federate Protocol.
#[derive(Debug)]
pub struct WireForm {
    /// The field number in `CallRequest` or `CallbackRequest`.
    pub number: u32,
    /// The message's fields, from number 1 on.
    pub fields: &'static [Field],
    /// The position of a flag that has no field, because it is true whenever this form is used.
    pub flag: Option<usize>,
}

/// One operation or callback of the 2010 Web Services API.
#[derive(Debug)]
pub struct SoapForm {
    pub name: &'static str,
    /// The child elements, in the schema's order.
    pub elements: &'static [(&'static str, Field)],
    /// The element that holds the result, if there is one.
    pub result: &'static str,
}

/// Where a form keeps an argument.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub position: usize,
    pub encoding: FieldEncoding,
}

/// How a field differs from its argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldEncoding {
    /// No difference. An optional argument is present if its protobuf form has the field, and is nillable in SOAP.
    Plain,
    /// The field may be missing or nil, even where `Plain` would require it.
    Omissible,
    /// The argument is optional but the field is always there. An empty value stands for none.
    Required,
    /// The field holds the opposite of a flag.
    Negated,
    /// The field holds one item where the argument is a list.
    Single,
}

/// The state that a federate must be in to call a service.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precondition {
    Nothing,
    /// Connected.
    Connection,
    /// Joined.
    Membership,
    /// Joined, and no save is running.
    NoSave,
    /// Joined, and no restore is running.
    NoRestore,
    /// Joined, and neither a save nor a restore is running.
    Running,
}

impl Precondition {
    /// The exceptions that a service throws when this does not hold, or when the RTI itself fails.
    pub fn exceptions(self) -> &'static [ExceptionKind] {
        use ExceptionKind::*;
        match self {
            Self::Nothing => &[RtiInternalError],
            Self::Connection => &[NotConnected, RtiInternalError],
            Self::Membership => &[FederateNotExecutionMember, NotConnected, RtiInternalError],
            Self::NoSave => &[SaveInProgress, FederateNotExecutionMember, NotConnected, RtiInternalError],
            Self::NoRestore => &[RestoreInProgress, FederateNotExecutionMember, NotConnected, RtiInternalError],
            Self::Running => {
                &[SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RtiInternalError]
            }
        }
    }
}
