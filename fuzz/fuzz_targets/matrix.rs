//! Fuzzes the reader for JSON matrices.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| life_fuzz::check(b"[[", bytes));
