//! A server on a free port, and federates on each binding.

mod access;
mod bodies;
mod catalogue;
mod client;
mod cluster;
mod connection;
mod exceptions;
mod frames;
mod gateway;
mod harness;
mod json;
mod json_rpc;
mod library;
mod names;
mod observe;
mod pressure;
mod push;
mod reach;
mod registry;
mod resume;
mod saves;
mod soap;
mod soap_headers;
mod unauthenticated;
