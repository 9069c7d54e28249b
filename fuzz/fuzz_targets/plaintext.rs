//! Fuzzes the plaintext (`.cells`) reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| life_fuzz::check(b"!\n.O\n", bytes));
