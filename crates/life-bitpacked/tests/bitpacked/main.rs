//! Integration tests of the `bitpacked` engine and its step functions.

mod arrays;
mod common;
mod conformance;
