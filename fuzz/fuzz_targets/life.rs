//! Fuzzes the Life 1.05 reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| life_fuzz::check(b"#Life 1.05\n", bytes));
