//! Integration tests for the pattern file readers and writers.

mod atomic_file;
mod boards;
mod drawn;
mod lists;
mod oddities;
mod placing;
mod reading;
mod refusals;
mod writing;
