//! Tests of `life info`.

use serde_json::json;

use crate::{Folder, json, life};

#[test]
fn each_kind_as_json() {
    for (input, expected) in [
        ("glider", json!(["spaceship", 4, 1, 1, 0])),
        ("xp15_4r4z4r4", json!(["oscillator", 15, 0, 0, 0])),
        ("block", json!(["still-life", 1, 0, 0, 0])),
        ("diehard", json!(["dies", 1, 0, 0, 130])),
        ("gosper-gun -n 99", json!(["unsettled", null, null, null, null])),
    ] {
        let info = json(&format!("info {input} --json"));
        assert_eq!(
            json!(["kind", "period", "dx", "dy", "settles_at"].map(|key| &info[key])),
            expected
        );
    }
}

#[test]
fn the_input_as_json() {
    for (flags, universe, corner) in [
        ("", json!({"edges": "none", "width": null, "height": null}), [0, 0]),
        (" --size 9x5", json!({"edges": "dead", "width": 9, "height": 5}), [3, 2]),
        (" -r Life:T9,5", json!({"edges": "wrap", "width": 9, "height": 5}), [3, 2]),
    ] {
        let info = json(&format!("info blinker --json{flags}"));
        assert_eq!(
            json!(["universe", "x", "y", "width", "height"].map(|key| &info[key])),
            json!([universe, corner[0], corner[1], 3, 1])
        );
    }
}

#[test]
fn text_output_describes_the_behaviour() {
    assert!(life("info glider").contains("spaceship of period 4, moving (1, 1) at c/4 diagonal"));
    assert!(life("info diehard").contains("dies at generation 130"));
    assert!(life("info r-pentomino").contains("116 from generation 1103 until"));
}

#[test]
fn a_bidirectional_override_never_reaches_the_terminal() {
    let folder = Folder::new();
    let text = "#N a\u{202e}b\n#C \u{2066}c\no!";
    for line in ["info -", "info - --json", "run - -o \u{202e}/missing.rle"] {
        let output = folder.run(line, text);
        let all = output.stdout + &output.stderr;
        assert!(!all.is_empty() && !all.contains(['\u{202e}', '\u{2066}']), "{line}: {all:?}");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let folder = Folder::new();
    for (command, text) in [
        ("info", "#N \x1b]0;x\x07\n#C \u{9b}2J\no!"),
        ("run", "#C \x1b[2J\no!"),
        ("run", "#r \x1b[2J\no!"),
    ] {
        let output = folder.run(&format!("{command} -"), text);
        let all = output.stdout + &output.stderr;
        assert!(
            all.contains("2J") && !all.contains(|c: char| c.is_control() && c != '\n'),
            "{all:?}"
        );
    }
}

#[test]
fn text_output_is_consistent_with_the_census() {
    let lidka = "x = 9, y = 15\nbo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!";
    let text = Folder::new().run("info -", lidka).ok();
    assert!(text.contains("settles at generation 29055"), "{text}");
    assert!(text.contains("1625 at generation 29055") && !text.contains("20000"), "{text}");

    let text = life("info gosper-gun");
    assert!(text.contains("gun of period 30") && !text.contains("no period"), "{text}");
}
