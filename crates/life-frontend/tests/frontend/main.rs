//! Integration tests for the code that the front ends share.

mod cgroup;
mod lesson;
mod overrides;
mod sources;
