//! The adapter's rules. It is a child process of a gateway, and stands for one federate in another vendor's RTI.
//!
//! The gateway speaks the Federate Protocol to it, as to any upstream RTI. `clients/cpp/adapter` is the [`Vendor`].

#![cfg(unix)]

mod ambassador;
mod process;
mod session;
mod wait;

use std::io;
use std::time::Duration;

use wshla_api::*;

/// An `RTIambassador` of the 2010 edition, with evoked callbacks. Only one thread uses it.
pub trait Vendor {
    /// Calls the method that has the call's arguments. `connect` takes its settings from the configuration's address.
    /// A service that sets an advisory switch enables or disables it.
    fn call(&self, call: &Call) -> Result<Reply>;

    fn attribute_dimensions(&self, class: ObjectClassHandle, attribute: AttributeHandle) -> Result<Reply>;

    /// Waits up to `timeout` for a callback, and appends some of those that have come.
    fn evoke(&self, timeout: Duration, callbacks: &mut Vec<Callback>) -> Result<()>;

    /// Destroys the ambassador, even that of a joined federate.
    fn close(&self);
}

/// Serves the session on the socket that is the process's standard input, until either side ends it.
pub fn serve(vendor: impl Vendor) -> io::Result<()> {
    let socket = process::take_socket()?;
    process::end_with_peer(&socket)?;
    session::Session::new(socket, vendor).run()
}
