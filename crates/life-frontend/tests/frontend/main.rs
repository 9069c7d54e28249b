//! What the front ends share.

mod lesson;
mod overrides;
mod sources;
