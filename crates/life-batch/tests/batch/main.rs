//! Integration tests of `life-batch`, which steps many boards in one call.

mod conformance;
mod polling;
mod runs;
mod settle;
