//! Tests for parsing, displaying and evaluating rules.

use std::panic::catch_unwind;

use life_core::{ErrorKind, Rule};

#[test]
fn rules_parse_in_every_notation() {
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
fn errors_name_unsupported_rule_families() {
    for (text, name) in [
        ("345/3/6", "Generations"),
        ("B2/S/3", "Generations"),
        ("12-a/34-i/5", "Generations"),
        ("B2o/S2m34H", "isotropic hexagonal"),
        ("B2a/S1V", "von Neumann rules with letters"),
        ("W30", "Wolfram"),
        ("R1,C0,M0,S2..3,B3..3,NM", "Larger than Life"),
        ("WireWorld", "this rule is not supported"),
        ("nice", "this rule is not supported"),
        ("SQC_1", "this rule is not supported"),
        ("B2-a/S12/NC2", "this rule is not supported"),
        ("Maple", "this rule is not supported"),
        ("W3X", "this rule is not supported"),
        ("R2D2", "this rule is not supported"),
        ("x/y!/3", "this rule is not supported"),
        ("b2os2m34h", "isotropic hexagonal"),
        ("Beach", "this rule is not supported"),
        ("Sh", "this rule is not supported"),
        ("B3/S23:T10", "grid"),
    ] {
        let error = text.parse::<Rule>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported, "{text}");
        assert!(error.to_string().contains(name) && error.to_string().contains(text), "{error}");
    }
    for text in ["", "23", "B39/S23", "B3/B3", "S2/S3", "b", "B3,S23", "S23,B3", "2x/3", "B2x/S3H"]
    {
        assert_eq!(text.parse::<Rule>().unwrap_err().kind(), ErrorKind::InvalidInput, "{text}");
    }
}

#[test]
fn next_agrees_with_birth_and_survival() {
    for rule in ["B3/S23", "B18/S0468"].map(|text| text.parse::<Rule>().unwrap()) {
        let counts = |alive| (0..=255).filter(|&count| rule.next(alive, count)).collect::<Vec<_>>();
        assert_eq!(
            (counts(false), counts(true)),
            (rule.birth().collect(), rule.survival().collect())
        );
    }
}

#[test]
fn every_family_prints_as_golly_does() {
    for (text, canonical) in [
        ("b03s23", "B03/S23"),
        ("23-a/3", "B3/S23-a"),
        ("S23-A/b3", "B3/S23-a"),
        ("B2a2cca/S", "B2ac/S"),
        ("B2-/S3aceijknqry", "B2/S3"),
        ("B4aceikny/S4aceiknqy", "B4aceikny/S4-jrtwz"),
        ("Just Friends", "B2-a/S12"),
        ("34/2h", "B2/S34H"),
        ("b13s012v", "B13/S012V"),
        ("mapRsoAgK==", "MAPRsoAgK"),
    ] {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), canonical, "{text}");
    }
    assert_eq!("MAPRsoAgK".parse::<Rule>(), "MAPRsoAgA".parse());
    assert_ne!("MAPRsoAgA".parse::<Rule>(), "MAPRSOAGA".parse());
}

#[test]
fn errors_describe_syntax_mistakes() {
    for (text, cause) in [
        ("B1a/S", "the count 1 has no letter a, only ce"),
        ("B3/S2-i34x", "x is not a letter of Hensel notation"),
        ("B3/S8e", "the count 8 has no letters"),
        ("B2a-c/S", "straight after a count"),
        ("Ba2/S", "must come after a count"),
        ("B2a2/S", "given twice"),
        ("B22a/S", "given twice"),
        ("B2-a2c/S", "given twice"),
        ("B2-a2-c/S", "given twice"),
        ("B9a/S", "8 neighbours"),
        ("B7/S2H", "6 neighbours"),
        ("B1/S5V", "4 neighbours"),
        ("MAPRsoAg", "not 5"),
        ("MAPRsoAgK=", "'='"),
        ("MAPRs_AgK", "'_'"),
    ] {
        let error = text.parse::<Rule>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput, "{text}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn from_fn_chooses_the_simplest_notation() {
    for text in
        ["B036/S23", "B2/S34H", "B13/S012V", "B3/S2-i34q", "MAPRsoAgA", "MAPB4ibhyKMMuAArVRSRfFFyQ"]
    {
        let rule: Rule = text.parse().unwrap();
        assert_eq!(Rule::from_fn(|cells| rule.next_of(cells)).to_string(), text);
    }
    let from_north_east = Rule::from_fn(|[above, _, _]| above[2]);
    let read_back: Rule = from_north_east.to_string().parse().unwrap();
    assert!(read_back.next_of([[false, false, true], [false; 3], [false; 3]]));
    assert!(!read_back.next_of([[true, true, false], [true; 3], [true; 3]]));
}

#[test]
fn a_hensel_rule_with_all_letters_is_life_like() {
    assert_eq!("B3aceijknqry/S2aceikn3".parse(), Ok(Rule::LIFE));
    assert!(!"B3aceijknqr/S23".parse::<Rule>().unwrap().is_life_like());
}

#[test]
fn b0_and_isotropy_are_detected_in_every_family() {
    for (text, has_b0, is_isotropic) in [
        ("B3/S023", false, true),
        ("B03/S23", true, true),
        ("B02a/S", true, true),
        ("B2/S34H", false, false),
        ("B13/S012V", false, true),
        ("MAPAAD//w", false, false),
        ("MAP/////w", true, true),
    ] {
        let rule: Rule = text.parse().unwrap();
        assert_eq!((rule.has_b0(), rule.is_isotropic()), (has_b0, is_isotropic), "{text}");
    }
}

#[test]
fn a_transposed_rule_swaps_rows_and_columns() {
    let from_north = Rule::from_fn(|[above, _, _]| above[1]);
    assert_eq!(from_north.transposed(), Rule::from_fn(|[_, middle, _]| middle[0]));
}

#[test]
fn a_hensel_rule_is_invariant_under_rotation_and_reflection() {
    let rule: Rule = "B2ak3-jqr4inwy5ky6k/S1c2k3jny4-kqtz5-ejq7e".parse().unwrap();
    let mirrored =
        Rule::from_fn(|rows| rule.next_of(rows.map(|[west, cell, east]| [east, cell, west])));
    let turned = Rule::from_fn(|rows| rule.next_of([2, 1, 0].map(|x| rows.map(|row| row[x]))));
    assert_eq!([mirrored, turned], [rule; 2]);
}

#[test]
fn life_in_map_notation_is_life_like_and_keeps_its_notation() {
    let text =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    let rule: Rule = text.parse().unwrap();
    assert_eq!(rule.to_string(), text);
    assert!(rule.is_life_like() && rule.birth().eq([3]) && rule.survival().eq([2, 3]));
}

#[test]
fn count_methods_panic_for_rules_that_are_not_life_like() {
    for rule in ["tlife", "B2/S34H", "MAPRsoAgA"].map(|text| text.parse::<Rule>().unwrap()) {
        assert!(!rule.is_life_like());
        assert!(catch_unwind(|| rule.next(true, 2)).is_err());
        assert!(catch_unwind(|| rule.birth().count()).is_err());
        assert!(catch_unwind(|| rule.survival().count()).is_err());
    }
}

/// Downstream code may use `Rule::LIFE` as a `match` pattern, so that must keep compiling.
#[test]
fn life_can_be_matched() {
    assert!(matches!("23/3".parse(), Ok(Rule::LIFE)));
}
