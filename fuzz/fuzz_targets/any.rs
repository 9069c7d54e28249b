//! Fuzzes format detection and all pattern readers with arbitrary bytes.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| life_fuzz::check(b"", bytes));
