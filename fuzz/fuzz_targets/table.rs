//! Fuzzes the reader for delimited tables such as CSV.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| life_fuzz::check(b",0,1", bytes));
