//! Fates and races.

mod fates;
mod measure;
mod race;
