//! The readers and the writers.

mod atomic_file;
mod boards;
mod oddities;
mod placing;
mod reading;
mod refusals;
mod writing;
