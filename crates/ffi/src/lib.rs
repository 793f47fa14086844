//! The C library. `include/wshla.h` declares and describes its functions, and `clients/generator/c` writes that header.
//!
//! Every exported function is unsafe in the same way: its pointers must be NULL or as the header describes them.

#![allow(unsafe_code, reason = "C passes raw pointers")]

mod ambassador;
mod arguments;
mod callback;
mod federate;
mod handles;
mod requests;
mod results;
mod services;
mod status;
mod types;
