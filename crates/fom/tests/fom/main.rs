//! Tests of the public interface. Those that need real FOMs or IEEE's files find them through `WSHLA_TEST_DATA`.

mod codegen;
mod encodings;
mod folders;
mod handles;
mod json;
mod merging;
mod mim;
mod names;
mod other_encoders;
mod outline;
mod random;
mod reading;
mod real;
mod samples;
mod transfer;
mod value_trees;
mod vectors;
mod warnings;
