//! Fates and races.

mod fates;
mod race;
