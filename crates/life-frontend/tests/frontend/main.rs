//! What the front ends share.

mod overrides;
mod sources;
