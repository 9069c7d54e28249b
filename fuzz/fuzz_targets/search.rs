//! Fuzzes the reader for saved `Search` results.

#![no_main]

use life_census::Search;

// Any input that parses must be unchanged by a write and read round trip.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Ok(search) = Search::read(data) {
        let mut file = Vec::new();
        search.write(&mut file).unwrap();
        assert_eq!(Search::read(&file[..]).unwrap(), search);
    }
});
