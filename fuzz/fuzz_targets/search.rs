#![no_main]

use life_census::Search;

// What is accepted must be written and read again unchanged.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Ok(search) = Search::read(data) {
        let mut file = Vec::new();
        search.write(&mut file).unwrap();
        assert_eq!(Search::read(&file[..]).unwrap(), search);
    }
});
