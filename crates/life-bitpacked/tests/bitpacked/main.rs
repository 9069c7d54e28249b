//! The engine and the step functions, against the reference.

mod arrays;
mod common;
mod conformance;
