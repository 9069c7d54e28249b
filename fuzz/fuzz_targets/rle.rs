//! Fuzzes the RLE reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| life_fuzz::check(b"x = 3, y = 3", bytes));
