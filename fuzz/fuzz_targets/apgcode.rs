//! Fuzzes the reader for apgcodes, the compact object identifiers used by Catagolue.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| life_fuzz::check(b"xp2_", bytes));
