//! Tests for the serde representations.

use std::fmt::Debug;

use life_core::tree::{Square, TreeBuilder};
use life_core::{Config, Edges, Grid, Pattern, Point, Rule, Soup};
use serde::Serialize;
use serde::de::DeserializeOwned;

#[track_caller]
fn assert_form<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: &str) {
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), value);
}

#[track_caller]
fn assert_rejected<T: DeserializeOwned + Debug>(json: &str, cause: &str) {
    let error = serde_json::from_str::<T>(json).unwrap_err().to_string();
    assert!(error.contains(cause), "expected {cause:?} in {error:?}");
}

/// Pins the serialised format. Every later release must be able to read these strings, so cases may
/// be added but never changed.
#[test]
fn each_value_has_its_form() {
    let high_life: Rule = "B36/S23".parse().unwrap();
    assert_form(high_life, r#""B36/S23""#);
    // Build each rule from its behaviour instead of parsing it, so that the test fails if the
    // meaning of a rule string changes.
    let count = |cells: &[bool]| cells.iter().filter(|&&alive| alive).count();
    let b0 = Rule::new(&[0, 3], &[8]).unwrap();
    let hexagonal = Rule::from_fn(|[[nw, n, _], [w, cell, e], [_, s, se]]| {
        !cell && count(&[nw, n, w, e, s, se]) == 2
    });
    let von_neumann =
        Rule::from_fn(|[[_, n, _], [w, cell, e], [_, s, _]]| cell && count(&[n, w, e, s]) == 1);
    let hensel = Rule::from_fn(|cells| {
        let is_line = cells[1] == [true; 3] || cells.iter().all(|row| row[1]);
        is_line && count(cells.as_flattened()) == 3
    });
    let falling = Rule::from_fn(|[above, _, _]| above[1]);
    assert_form(
        [b0, hexagonal, von_neumann, hensel, falling],
        r#"["B03/S8","B2/SH","B/S1V","B/S2i","MAPAAD//w"]"#,
    );
    assert_form([Edges::Dead, Edges::Wrap], r#"["dead","wrap"]"#);
    assert_form(
        Config::board(5, 6, Edges::Wrap).with_rule(high_life).with_memory_limit(99),
        r#"{"topology":{"board":{"width":5,"height":6,"edges":"wrap"}},"rule":"B36/S23","memory_limit":99}"#,
    );
    assert_form(
        Config::plane(),
        r#"{"topology":"plane","rule":"B3/S23","memory_limit":4294967296}"#,
    );

    let glider = Grid::from_rows(&[[0, 1, 0, 0], [0, 0, 1, 0], [1, 1, 1, 0]]).unwrap();
    assert_form(glider.clone(), r#"{"width":4,"height":3,"rows":[".O..","..O.","OOO."]}"#);
    assert_form(Grid::new(0, 7).unwrap(), r#"{"width":0,"height":7,"rows":[]}"#);
    assert_form(
        Pattern::from_grid(Point::new(0, -8), glider).unwrap(),
        r#"{"squares":[{"leaf":[2,4,7,0,0,0,0,0]},{"branch":{"level":4,"children":[0,1,0,0]}}]}"#,
    );
    assert_form(Pattern::default(), r#"{"squares":[]}"#);
}

#[test]
fn a_config_needs_only_its_topology() {
    assert_eq!(serde_json::from_str::<Config>(r#"{"topology":"plane"}"#).unwrap(), Config::plane());
}

#[test]
fn huge_and_distant_patterns_round_trip() {
    let mut tree = TreeBuilder::new();
    let mut node = tree.add(Square::Leaf(0x0303)).unwrap();
    for level in 4..=50 {
        node = tree.add(Square::Branch { level, children: [node; 4] }).unwrap();
    }
    let blocks = tree.finish(node, Point::new(5, -3)).unwrap();
    let soup = Soup::new(70, 50).pattern().unwrap();
    let distant = soup.translate(-Point::LIMIT, Point::LIMIT - 49).unwrap();
    for pattern in [blocks, distant] {
        let json = serde_json::to_string(&pattern).unwrap();
        assert!(json.len() < 100_000);
        assert_eq!(serde_json::from_str::<Pattern>(&json).unwrap(), pattern);
    }
}

#[test]
fn invalid_values_are_rejected() {
    assert_rejected::<Rule>(r#""345/3/6""#, "Generations rules");
    assert_rejected::<Edges>(r#""klein""#, "dead or wrap");
    assert_rejected::<Config>(r#"{"topology":"plane","rules":"B2/S"}"#, "unknown field `rules`");
    assert_rejected::<Config>(r#"{"topology":"plane","rule":"B9/S"}"#, "count of 9");

    assert_rejected::<Grid>(r#"{"width":1,"height":99999999999,"rows":["O"]}"#, "rows, not 1");
    assert_rejected::<Grid>(
        r#"{"width":99999999999,"height":1,"rows":["O"]}"#,
        "row 0 has 1 cells",
    );
    assert_rejected::<Grid>(r#"{"width":2,"height":1,"rows":["O1"]}"#, "row 0, column 1");

    let leaf = r#"{"leaf":[1,0,0,0,0,0,0,0]}"#;
    let branch = |level: usize, child: usize| {
        format!(r#"{{"branch":{{"level":{level},"children":[{child},0,0,0]}}}}"#)
    };
    let pattern =
        |branches: Vec<String>| format!(r#"{{"squares":[{leaf},{}]}}"#, branches.join(","));
    assert_rejected::<Pattern>(&pattern(vec![branch(4, 2)]), "square 2: its child 2 does not");
    assert_rejected::<Pattern>(&pattern(vec![branch(5, 1)]), "square 2: the children of a level 5");
    let too_far = (4..=64).map(|level| branch(level, level - 3)).collect();
    assert_rejected::<Pattern>(&pattern(too_far), "coordinate limit");
}
