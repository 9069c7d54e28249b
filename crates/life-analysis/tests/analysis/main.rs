//! Integration tests of cycle detection and of the benchmark harness.

mod fates;
mod measure;
mod race;
