#![no_main]

// What is accepted must print as a rule that parses to the same, and that has the same table.
libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok((rule, _)) = life_io::parse_rule(text) {
        let (again, _) = life_io::parse_rule(&rule.to_string()).unwrap();
        assert_eq!(again, rule);
        assert!(life_core::Rule::from_fn(|cells| rule.next_of(cells)).table() == rule.table());
    }
});
