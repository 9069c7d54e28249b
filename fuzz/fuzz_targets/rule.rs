//! Fuzzes the rule parser.

#![no_main]

// Any rule that parses must round-trip through its string form, and its lookup table must agree
// with `next_of`.
libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok((rule, _)) = life_io::parse_rule(text) {
        let (again, _) = life_io::parse_rule(&rule.to_string()).unwrap();
        assert_eq!(again, rule);
        assert!(life_core::Rule::from_fn(|cells| rule.next_of(cells)).table() == rule.table());
    }
});
