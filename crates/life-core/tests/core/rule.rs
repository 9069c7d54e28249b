use life_core::{ErrorKind, Rule};

#[test]
fn rules_in_every_spelling() {
    for text in [
        "B3/S23",
        "b3s23",
        "S23/B3",
        "s23b3",
        "B3/23",
        "23/3",
        "B33/S32",
        " B3 / S23 ",
        "B3_S23",
        "LIFE",
        "23/B3",
        "3/S23",
    ] {
        assert_eq!(text.parse(), Ok(Rule::default()), "{text}");
    }
    for (text, canonical) in [
        ("B2/S", "B2/S"),
        ("/2", "B2/S"),
        ("B234", "B234/S"),
        ("S08", "B/S08"),
        ("/", "B/S"),
        ("245/368", "B368/S245"),
        ("HighLife", "B36/S23"),
        ("SEEDS", "B2/S"),
        ("Day & Night", "B3678/S34678"),
        ("day-and-night", "B3678/S34678"),
        ("Conway's Life", "B3/S23"),
        ("2x2", "B36/S125"),
    ] {
        assert_eq!(format!("{:?}", text.parse::<Rule>().unwrap()), format!("Rule({canonical})"));
    }
}

#[test]
fn other_rules_are_refused_by_name() {
    for (text, name) in [
        ("B03/S23", "B0"),
        ("B2-a/S12", "Hensel"),
        ("B3_S23-a4ei6", "Hensel"),
        ("345/3/6", "Generations"),
        ("B2/S/3", "Generations"),
        ("B2/S34H", "hexagonal"),
        ("B2/S013V", "von Neumann"),
        ("MAPARYXfhZofugWaH7oaIDogA", "MAP rules"),
        ("W30", "Wolfram"),
        ("R1,C0,M0,S2..3,B3..3,NM", "Larger than Life"),
        ("WireWorld", "this rule is not supported"),
        ("nice", "this rule is not supported"),
        ("SQC_1", "this rule is not supported"),
        ("B2-a/S12/NC2", "this rule is not supported"),
        ("Maple", "this rule is not supported"),
        ("W3X", "this rule is not supported"),
        ("R2D2", "this rule is not supported"),
        ("Sh", "this rule is not supported"),
        ("B3/S23:T10", "grid"),
    ] {
        let error = text.parse::<Rule>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported, "{text}");
        assert!(error.to_string().contains(name) && error.to_string().contains(text), "{error}");
    }
    for text in ["", "23", "B39/S23", "B3/B3", "S2/S3", "b", "B3,S23", "S23,B3", "2x/3"] {
        assert_eq!(text.parse::<Rule>().unwrap_err().kind(), ErrorKind::InvalidInput, "{text}");
    }
}

#[test]
fn a_rule_gives_each_count_its_state() {
    for rule in ["B3/S23", "B18/S0468"].map(|text| text.parse::<Rule>().unwrap()) {
        let counts = |alive| (0..=255).filter(|&count| rule.next(alive, count)).collect::<Vec<_>>();
        assert_eq!(
            (counts(false), counts(true)),
            (rule.birth().collect(), rule.survival().collect())
        );
    }
}
