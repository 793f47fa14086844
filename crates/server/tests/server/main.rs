//! A server on a free port, and federates on each binding.

mod access;
mod catalogue;
mod client;
mod cluster;
mod connection;
mod designators;
mod frames;
mod gateway;
mod harness;
mod json;
mod keepalive;
mod library;
mod names;
mod observe;
mod pressure;
mod push;
mod reach;
mod registry;
mod restart;
mod resume;
mod saves;
mod soap;
mod unauthenticated;
