//! Tests for overriding the rule, size and edges, and for input that is rejected without an
//! override.

use life_engines::io::{Document, Reader};
use life_engines::{Config, Edges, ErrorKind, Point, Registry, Result, Rule};
use life_frontend::{Loaded, Overrides, Wording};

const WORDING: Wording = Wording {
    rule: "RULE",
    plane: "PLANE",
    torus: "TORUS",
    dead_edges: "DEAD",
    edges_need_a_size: "EDGES need SIZE",
    ..Wording::COMMAND
};

fn load(
    text: &str,
    rule: Option<&str>,
    size: Option<(usize, usize)>,
    edges: Option<&str>,
) -> Result<Document> {
    let overrides = Overrides::parse(WORDING, rule, size, edges)?;
    overrides.apply(overrides.read(text.as_bytes())?)
}

fn corner(document: &Document) -> Point {
    document.pattern().bounds().unwrap().origin()
}

#[test]
fn with_edges_a_rectangular_picture_is_a_board_of_its_own_size() {
    for text in [
        ".....\n...OO\n.....",
        "!Name: Domino\n\n.....\n...**\n.....\n\n",
        ". . . . .\n. . . # #\n. . . . .",
        "#R B3/S23\n.....\n...OO\n.....",
        "3 5\n.....\n...##\n.....",
    ] {
        for (name, edges) in [("dead", Edges::Dead), ("wrap", Edges::Wrap)] {
            let board = load(text, None, None, Some(name)).unwrap();
            assert_eq!(board.config(), Config::board(5, 3, edges), "{text}");
            assert_eq!(corner(&board), Point::new(3, 1), "{text}");
        }
        let has_size = text.starts_with("3 5");
        let own_universe =
            if has_size { Config::board(5, 3, Edges::Dead) } else { Config::plane() };
        assert_eq!(load(text, None, None, None).unwrap().config(), own_universe);
        if has_size {
            assert_eq!(corner(&load(text, None, None, Some("None")).unwrap()), Point::new(3, 1));
        }
        assert_eq!(corner(&load(text, None, Some((4, 1)), None).unwrap()), Point::new(1, 0));
    }
    for text in [".O\n..O\nOOO", "O.\n\n.O", " O\nOO", "#P 0 0\n.*\n*.", "x = 2, y = 1\n2o!"] {
        let error = load(text, None, None, Some("wrap")).unwrap_err();
        assert!(error.to_string().ends_with("EDGES need SIZE too"), "{text}: {error}");
    }
}

#[test]
fn size_and_edges_win_over_the_rules_grid_which_wins_over_the_files() {
    let torus = "x = 1, y = 1, rule = Life:T9,8\no!";
    for (rule, size, edges, expected) in [
        (None, Some((4, 5)), None, Config::board(4, 5, Edges::Wrap)),
        (None, None, Some("dead"), Config::board(9, 8, Edges::Dead)),
        (Some("Life"), None, None, Config::board(9, 8, Edges::Wrap)),
        (Some("Life:P6,7"), None, None, Config::board(6, 7, Edges::Dead)),
        (Some("Life:P6,7"), None, Some("wrap"), Config::board(6, 7, Edges::Wrap)),
        (Some("Life:P6,7"), Some((4, 5)), None, Config::board(4, 5, Edges::Dead)),
        (Some("Life:P6,7"), None, Some("none"), Config::plane()),
        (Some("Life:T0,0"), None, None, Config::plane()),
    ] {
        assert_eq!(load(torus, rule, size, edges).unwrap().config(), expected);
    }
    let error = load(torus, None, Some((4, 5)), Some("none")).unwrap_err();
    assert_eq!(error.to_string(), "the plane (PLANE) has no size");
}

#[test]
fn a_wall_needs_a_rule() {
    for text in [
        "x = 3, y = 1, rule = LifeHistory\nAFF!",
        "x = 3, y = 1, rule = B36/S23Super\nAF!",
        "[M2]\n#R LifeHistory\n1 1 6 0 0",
    ] {
        let error = load(text, None, None, None).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert!(error.to_string().ends_with("give the rule with RULE"), "{error}");
        let document = load(text, Some("Life"), None, None).unwrap();
        assert_eq!(document.pattern().population(), 1);
        assert!(document.warnings()[0].to_string().contains("walls (state 6) are read as dead"));
    }
}

#[test]
fn an_apgcode_that_belies_its_prefix_needs_a_rule() {
    for (code, truth) in [
        ("xq7_137", "a spaceship of period 7, but under B3/S23 this one is not"),
        ("xs3_7", "a still life, but under B3/S23 this one is not"),
        ("xs1_1", "this one is not"),
        ("xp2_33", "this one is a still life"),
        ("xp4_7", "this one is an oscillator of period 2"),
        ("xp3_4r4z4r4", "this one is not"),
        ("xp0_33", "this one is not"),
        ("xq2_7", "this one is an oscillator of period 2"),
        ("xp4_153", "this one is a spaceship of period 4"),
        ("xq8_153", "this one is a spaceship of period 4"),
        ("xp999999999999_13", "this one is not"),
        ("xs4_33\n#R B2/S", "under B2/S this one is not"),
    ] {
        let error = load(code, None, None, None).unwrap_err().to_string();
        assert!(error.ends_with(&format!("{truth}; give its rule with RULE")), "{error}");
        assert!(load(code, Some("B3/S23"), None, None).is_ok(), "{code}");
    }
    let ship = Reader::new().with_rule(Rule::LIFE).read(&b"xq7_137"[..]).unwrap();
    let stamp_under = |rule| {
        let empty = load("!\n.", Some(rule), None, None).unwrap();
        let mut loaded =
            Loaded::new(empty, Registry::builtin().get("auto").unwrap(), 1 << 20).unwrap();
        loaded.stamp(Point::ORIGIN, &ship, WORDING)
    };
    assert!(stamp_under("B3/S23").is_err());
    assert!(stamp_under("B36/S23").is_ok());
}

#[test]
fn a_true_apgcode_is_read() {
    for code in ["xs4_33", "xp2_7", "xp15_4r4z4r4", "xq4_153", "xq4_6frc", "xs1_1\n#R B3/S0"] {
        assert_eq!(code.parse::<Document>().unwrap().warnings(), [], "{code}");
    }
}

#[test]
fn an_apgcode_that_is_too_much_to_check_is_read_with_a_warning() {
    let blocks = format!("xs280000_{}", "330".repeat(70_000));
    // The R-pentomino emits gliders, so the pattern as a whole never repeats.
    for code in ["xp999999999999_271", &blocks] {
        let document: Document = code.parse().unwrap();
        assert!(document.warnings()[0].to_string().contains("too large or slow to check"));
    }
}

const WITH_S8: &str = "B0123478/S34678";
const FLASHING: &str = "B03/S23";

#[test]
fn a_file_under_b0_holds_what_differs_from_the_background() {
    for (rule, generation, is_inverted) in
        [(WITH_S8, 0, true), (WITH_S8, 1, true), (FLASHING, 4, false), (FLASHING, 5, true)]
    {
        let file = |grid| format!("#CXRLE Gen={generation}\nx = 1, y = 1, rule = {rule}{grid}\no!");
        let expected = if is_inverted { 19 } else { 1 };
        for document in [
            load(&file(":T5,4"), None, None, None),
            load(&file(":T5,4"), Some("B3/S23"), None, None),
            load(&file(":T3,3"), None, Some((5, 4)), None),
            load(&file(":P5,4"), None, None, Some("dead")),
            load(&file(""), None, Some((5, 4)), Some("wrap")),
        ] {
            let cells = document.unwrap().pattern().clone();
            assert_eq!(cells.population(), expected, "{rule} {generation}");
            assert_eq!(cells.get(Point::new(2, 2)), !is_inverted, "{rule} {generation}");
        }

        let hint = |text: &str, size| load(text, None, size, None).unwrap_err().to_string();
        assert!(hint(&file(""), None).ends_with("TORUS"));
        assert!(hint(&file(":P5,4"), None).ends_with("DEAD"));
        assert!(hint(&file(":P5,4"), Some((9, 9))).ends_with("DEAD"));
        let under_life = load(&file(""), Some("B3/S23"), None, Some("none"));
        assert_eq!(under_life.is_err(), is_inverted);
    }
}

#[test]
fn a_file_of_another_rule_holds_true_cells_under_b0() {
    let file = "#CXRLE Gen=1\nx = 1, y = 1, rule = B3/S23:T5,4\no!";
    assert_eq!(load(file, Some(WITH_S8), None, None).unwrap().pattern().population(), 1);
}

#[test]
fn a_live_background_is_refused_before_it_fills_the_memory() {
    let file = format!("x = 1, y = 1, rule = {WITH_S8}:T2000000000\no!");
    assert_eq!(load(&file, None, None, None).unwrap_err().kind(), ErrorKind::MemoryLimit);
}

#[test]
fn only_those_who_may_have_python_are_told_how_it_reads_arrays_and_images() {
    let files: [(&[u8], &str); 2] = [
        (b"\x93NUMPY\x02\0", "Universe(numpy.load(path))"),
        (b"\x89PNG\r\n", "PIL.Image.open(path)"),
    ];
    for (file, advice) in files {
        let message = |wording| {
            Overrides::parse(wording, None, None, None).unwrap().read(file).unwrap_err().to_string()
        };
        assert!(message(Wording::COMMAND).contains(advice));
        assert!(message(Wording::PLAYGROUND).ends_with("not a pattern file"));
    }
}
