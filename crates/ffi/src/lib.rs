//! The C library. `include/wshla.h` declares and describes its functions, and `clients/generator/c` writes that header.
//!
//! Every exported function is unsafe in the same way: its pointers must be NULL or as the header describes them.

#![allow(unsafe_code, reason = "C passes raw pointers")]

#[cfg(unix)]
mod adapter;
mod ambassador;
mod arguments;
mod federate;
mod handles;
mod message;
mod records;
mod requests;
mod results;
mod services;
mod status;
mod types;
