//! Many boards at once, against the reference.

mod conformance;
mod polling;
mod runs;
mod settle;
