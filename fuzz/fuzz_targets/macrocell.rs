//! Fuzzes the macrocell reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| life_fuzz::check(b"[M2]\n", bytes));
