//! Tests for JSON objects, coordinate lists, and the text around a matrix.

use life_core::{Config, Edges};
use life_io::Document;

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const ROWS: &str = "[[0,1,0],[0,0,1],[1,1,1]]";

#[track_caller]
fn read(text: &str) -> Document {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

#[track_caller]
fn assert_refused(text: &str, message: &str) {
    let error = text.parse::<Document>().expect_err(text).to_string();
    assert!(error.contains(message), "{text:?}: {error}");
}

fn cells(document: &Document) -> Vec<(i64, i64)> {
    document.pattern().cells().map(|cell| (cell.x, cell.y)).collect()
}

#[test]
fn the_keys_of_an_object_are_used() {
    let dead = Config::board(3, 3, Edges::Dead);
    let torus = Config::board(3, 3, Edges::Wrap);
    let high_life = "B36/S23".parse().unwrap();
    let points = r#"[{"x":1,"y":0},{"y":1,"x":2},{"row":2,"col":0},{"x":1,"y":2},{"x":2,"y":2}]"#;
    for (text, config) in [
        (r#"{"board": ROWS, "rule": "B36/S23"}"#, dead.clone().with_rule(high_life)),
        (r#"{"rule": "B36/S23:T3,3", "rows": ROWS}"#, torus.clone().with_rule(high_life)),
        (r#"const data = {"Edges": "wrap", "grid": ROWS};"#, torus.clone()),
        (
            r#"{"config": {"wrap": true, "cols": 3, "rows": 3}, "state": {"board": ROWS}}"#,
            torus.clone(),
        ),
        (r#"{"edges": "none", "board": ROWS}"#, Config::plane()),
        (r#"{"cells": [0,1,0,0,0,1,1,1,1], "width": 3}"#, dead.clone()),
        ("{\"height\": 3, \"cells\": [\n0,1,\n0,0,0,1,1,1,\n1]}", dead.clone()),
        (r#"{"cells": POINTS}"#, Config::plane()),
        (r#"{"width": 3, "height": 3, "edges": "wrap", "alive": POINTS}"#, torus.clone()),
        ("POINTS", Config::plane()),
    ] {
        let document = read(&text.replace("ROWS", ROWS).replace("POINTS", points));
        assert_eq!((cells(&document), document.config()), (GLIDER.to_vec(), config), "{text}");
        assert_eq!(document.warnings(), [], "{text}");
    }
    let document = read(r#"{"name": "dot", "generation": 7, "tags": ["still"], "board": [[1]]}"#);
    assert_eq!((document.name(), document.generation()), (Some("dot"), 7));
    assert_eq!(
        document.warnings()[0].to_string(),
        "line 1, column 42: the key \"tags\" was ignored"
    );
}

#[test]
fn a_key_that_cannot_be_used_is_refused() {
    for (keys, message) in [
        (r#""rule": [3, 23]"#, "line 2, column 9: the key \"rule\" must be a string"),
        (r#""rule": "WireWorld""#, "not supported"),
        (r#""edges": "mirror""#, "must be dead, wrap or none"),
        (r#""edges": "dead", "rule": "Life:T3,3""#, "specifies other edges"),
        (r#""width": 4"#, "the matrix is 3x3, but the file specifies a different size"),
        (r#""height": 0"#, "must be a positive whole number"),
        (r#""birth": [3, 6]"#, "the key \"birth\" is not supported"),
        (r#""gridWidth": 9"#, "the key \"gridWidth\" is not supported"),
        (r#""x": 9"#, "the key \"x\" is not supported"),
        (r#""board": [[1]]"#, "gives the cells a second time"),
        (r#""wrap": true, "edges": "dead""#, "gives the edges a second time"),
        ("rule: 1", "line 2, column 1: this is not valid JSON: key must be a string"),
    ] {
        assert_refused(&format!("{{\"board\": {ROWS},\n{keys}}}"), message);
    }
    assert_refused(r#"{"width": 3}"#, "no array of cells");
    assert_refused(r#"{"width": 2, "cells": [0,1,1]}"#, "row 2 has 1 cell");
    assert_refused(r#"{"cells": [[0,1],null]}"#, "\"null\" is outside the brackets");
    assert_refused(r#"[{"x": 1, "y": 2, "alive": false}]"#, "and no other key");
    assert_refused(r#"{"width": 2, "height": 2, "cells": [{"x": 2, "y": 0}]}"#, "2x2");
    assert_refused(r#"{"wrap": true, "cells": [{"x": 2, "y": 0}]}"#, "no board width and height");
    assert_refused(r#"{"board": [[1]]} {"board": [[0]]}"#, "give one board at a time");
}

#[test]
fn coordinates_with_named_axes_are_read_onto_the_plane() {
    for text in [
        "x,y\n1,0\n2,1\n0,2\n1,2\n2,2",
        "# glider\nRow;Col\n0;1\n1;2\n\n2;0\n2;1\n2;2\n;\n",
        "y x\n0 1\n1 2\n2 0\n2 1\n2 2\n2 2",
        ",x,y\n0,1.0,0.0\n1,2.0,1.0\n2,0.0,2.0e+00\n3,1.0,2.0\n4,2.0,2.0",
        "\"\",\"x\",\"y\"\n\"1\",1,0\n\"2\",2,1\n\"3\",0,2\n\"4\",1,2\n\"5\",2,2",
    ] {
        let document = read(text);
        assert_eq!((cells(&document), document.config()), (GLIDER.to_vec(), Config::plane()));
    }
    assert_refused("x,y\n1,2\n3", "line 3, column 1: expected two whole numbers, not \"3\"");
    assert_refused("x,y\n#DIV/0!,2", "expected two whole numbers");
    assert_refused("x,y\n1,2.5", "expected two whole numbers");
    assert_refused("x,y,alive\n0,0,1\n0,1,0", "remove the column \"alive\"");
}

#[test]
fn bare_pairs_are_refused_with_a_fix_that_works() {
    for pairs in
        ["4 5\n5 5", "4,5\n5,5", "[[4,5],[5,5]]", "(4, 5)\n(5, 5)", "[\n[4, 5],\n[5, 5]\n]"]
    {
        assert_refused(pairs, "coordinates of live cells");
        assert_refused(pairs, "the first line \"x,y\" or \"row,col\"");
        assert_eq!(cells(&read(&format!("x,y\n{pairs}"))), [(4, 5), (5, 5)]);
        assert_eq!(cells(&read(&format!("row,col\n{pairs}"))), [(5, 4), (5, 5)]);
    }
    for text in ["100 200\n300 400\n1 1", "12 12\n4 5", "2\n0 1\n7 7", "0 0\n-1 0"] {
        assert_refused(text, "coordinates of live cells");
    }
    assert_refused(r#"{"cells": [[4,5]]}"#, "write each as {\"x\": 4");
    assert_refused(r#"{"live": [[0,1],[1,1]]}"#, "write each as {\"x\": 4");
}

#[test]
fn an_expression_around_a_matrix_is_refused() {
    for text in [
        "ROWS * 3",
        "3 * ROWS",
        "~np.array(ROWS)",
        "np.rot90(ROWS)",
        "np.array(ROWS).T",
        "np.array(ROWS, dtype=int)[::-1]",
        "[null, ROWS]",
        "pattern([[\nbo$2bo$3o!]])",
        "[[0,1,0] for _ in range(3)]",
        "[[0,1],null,[1,1]]",
        "[[0,1],,[1,1]]",
        "rule = 'B36/S23'; board = ROWS",
        "ROWS\nROWS",
        "0,1\n`1,1`\n0,0",
        "010\n---\n011",
    ] {
        assert!(text.replace("ROWS", ROWS).parse::<Document>().is_err(), "{text}");
    }
    assert_eq!(read(&format!("{ROWS}\nRule: B36/S23")).config().rule().to_string(), "B36/S23");
}

#[test]
fn several_boards_are_not_joined() {
    for text in [
        "010\n010\n\n000\n111",
        "0,1\n1,0\n,\n0,0\n1,1\n,\n1,1",
        "# first\n0 1\n1 0\n# second\n0 0\n1 1",
        "01\n\n10\n\n\n\n00\n\n11\n",
        "[0,1]\n[1,0]\n\n[0,0]\n[1,1]",
        ".O.\n.O.\n\n...\nOOO",
    ] {
        assert_refused(text, "a second board of 2 rows starts here");
    }
    assert_eq!(read("01\n\n10\n\n00\n\n11").config(), Config::board(2, 4, Edges::Dead));
    assert_eq!(read("!Name: bi-block\nOO\nOO\n\nOO\nOO").pattern().population(), 8);
}

#[test]
fn a_truncated_file_is_refused() {
    let macrocell = "[M2] (example)\n#R B36/S23\n#C A comment\n$$.*$..*$***$\n4 1 0 0 0\n";
    let within_a_line = |&len: &usize| !macrocell[..len].ends_with('\n');
    for len in (4..macrocell.len() - 1).filter(within_a_line) {
        assert!(macrocell[..len].parse::<Document>().is_err(), "{:?}", &macrocell[..len]);
    }
    assert_eq!(read(macrocell.trim_end()).pattern().population(), 5);

    let rle = "#N Example\nx = 3, y = 3, rule = B36/S23\nbo$2bo$";
    for len in 0..=rle.len() {
        assert!(rle[..len].parse::<Document>().is_err(), "{:?}", &rle[..len]);
    }
}
