//! Tests for files that deviate from their format but whose meaning is clear.

use std::io::{Read, Write};

use life_core::{ErrorKind, Point, Rule};
use life_io::{Document, Format, Reader};

#[track_caller]
fn read(text: &str) -> Document {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

#[track_caller]
fn error_message(text: &str) -> String {
    text.parse::<Document>().unwrap_err().to_string()
}

fn cells(document: &Document) -> Vec<(i64, i64)> {
    document.pattern().cells().map(|cell| (cell.x, cell.y)).collect()
}

fn written(document: &Document, format: Format) -> (String, String) {
    let mut bytes = Vec::new();
    let warnings = life_io::write(document, format, &mut bytes).unwrap();
    (String::from_utf8(bytes).unwrap(), warnings.iter().map(ToString::to_string).collect())
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_stated_rule_is_used() {
    for text in [
        "#D a comment first\n#Life 1.05\n#R 23/36\n**",
        "A title first\n#Life 1.05\n#R23/36\n**",
        "#R 23/36\n#Life 1.06\n0 0\n1 0",
        "#R 23/36\n**",
        "#r23/36\n2o!",
        "x = 2, y = 1\n#r 23/36\n2o!",
        "[M2]\n#RB36/S23\n**$\n",
        "[code][M2]\n#RHighLife\n**$\n[/code]\n",
        "[code]x = 2, y = 1, rule = B36/S23\n2o![/code]",
        "[code]#r 23/36\n2o!",
        "```x = 2, y = 1, rule = B36/S23\n2o!```",
        "Try this: x = 2, y = 1, rule = B36/S23\n2o!",
        "x = 4, y = 1, rule = B36/S23History\nACBD!",
        "x = 4, y = 1, rule = highlifesuper\nGWHX!",
        "#R B36/S23\n1,1",
    ] {
        let document = read(text);
        assert_eq!(document.config().rule().to_string(), "B36/S23", "{text:?}");
        assert_eq!(document.pattern().population(), 2, "{text:?}");
    }
    assert_eq!(read("xs4_33\n#R B36/S23").config().rule().to_string(), "B36/S23");
    assert_eq!(read("#RB2-a/S12\n**").config().rule().to_string(), "B2-a/S12");
    assert!(error_message("[M2]\n#RWireWorld\n**$").contains("not supported"));
    assert!(error_message("#R B3/S23:T9,9\n1,1").contains("but the matrix is 2x1"));

    let other_rule = Reader::new().with_rule(Rule::LIFE);
    let history = other_rule.read(&b"x = 4, y = 1, rule = B2-a/S12History\nACBD!"[..]).unwrap();
    assert_eq!(history.pattern().population(), 2);
}

#[test]
fn a_stated_position_or_generation_is_used_or_refused() {
    for text in [
        "#C first\n#Life 1.06\n-5 7",
        "#Life 1.05\n#P-5 7\n*",
        "#P-5 7\n*",
        "#P-5 7\no!",
        "[code]#CXRLE Pos=-5,7\nx = 1, y = 1\no!",
        "Here: #CXRLE Pos=-5,7\nx = 1, y = 1\no!",
    ] {
        assert_eq!(cells(&read(text)), [(-5, 7)], "{text:?}");
    }
    for text in ["[M2]\n#G100\n*$\n", "#G 100\no!", "#Life 1.05\n#G100\n*"] {
        assert_eq!(read(text).generation(), 100, "{text:?}");
    }
    for text in ["#P 1 2\n0,1", "#CXRLE Pos=1,2\n.O", "x = 1, y = 1\n#P 1 2\no!"] {
        assert!(error_message(text).contains("gives a position"), "{text:?}");
    }
}

#[test]
fn a_word_that_starts_like_a_tag_stays_a_comment() {
    let document = read("#NGlider\n#Don't\n#Really 2/3\n#Go\n#Please\n#NOTE\no!");
    assert_eq!(document.name(), Some("Glider"));
    assert_eq!(document.comments(), ["Don't", "Really 2/3", "Go", "Please", "NOTE"]);
    assert_eq!(read("int x = 2, y = 1;\nint b[1][2] = {{0,1}};").format(), Some(Format::Json));
}

#[test]
fn a_character_that_could_be_a_cell_is_read_once_or_refused() {
    assert_eq!(cells(&read("x = 4, y = 1\n2zbo!")), [(0, 0), (1, 0), (3, 0)]);
    assert_eq!(cells(&read("x = 3, y = 1\nxby!")), [(0, 0), (2, 0)]);
    for body in ["2pA.pA!", "2p\nA.pA!"] {
        let text = format!("x = 4, y = 1, rule = LifeSuper\n{body}");
        assert_eq!(cells(&read(&text)), [(0, 0), (1, 0), (3, 0)], "{body}");
    }
    for body in ["2?o!", "o*o!", "oao!", "oZ!", "o█!", "https://example.org/box.rle"] {
        assert!(error_message(&format!("x = 3, y = 1\n{body}")).contains("unexpected"), "{body}");
    }
    for body in ["> o1\n> 0bo!", "\"o10b\",\n\"o!\"", "o10b\\\no!", "o10bo\n[/code]"] {
        assert_eq!(cells(&read(&format!("x = 12, y = 1\n{body}"))), [(0, 0), (11, 0)], "{body}");
    }
}

#[test]
fn a_file_that_is_cut_off_is_refused() {
    let whole = "x = 3, y = 4\nbo$2bo2$3o!";
    let start_of_last_row = whole.len() - "3o!".len();
    for len in "x = 3, y = 4".len()..=start_of_last_row + 1 {
        assert!(error_message(&whole[..len]).contains("the file is cut off"), "{len}");
    }
    assert_eq!(cells(&read(whole.trim_end_matches('!'))), cells(&read(whole)));
    assert!(error_message("x = 9, y = 1\n3o2").contains("in the middle of a run"));
    assert!(error_message("[M2]\n*$\n.*$\n4 1 0 0 0\n").contains("the file is cut off"));
}

#[test]
fn a_header_may_have_other_keys_and_negative_sizes() {
    for header in [
        "x=2, y=1, h=-2, v=0, rule=B36/S23",
        "x = 2, y = 1, rule = B36/S23, h = 0, v = 0",
        "x = -12, y = -5, rule = B36 / S23",
        "x = 2, y = 1, rules = HighLife",
    ] {
        let document = read(&format!("{header}\n2o!"));
        assert_eq!(document.config().rule().to_string(), "B36/S23", "{header}");
        assert_eq!(cells(&document), [(0, 0), (1, 0)], "{header}");
    }
    assert_eq!(cells(&read("x = -1, y = -1, rule = Life:T9,9, h = 1\no!")), [(0, 0)]);
    assert_eq!(read("x = 1, y = 1, gen = 7\no!").generation(), 7);
    assert!(error_message("x = 2, y = 1, r = B36/S23\n2o!").contains("expected a header"));
}

#[test]
fn a_rule_comment_sets_the_rule() {
    let rule_of = |text: &str| read(text).config().rule().to_string();
    for text in [
        "!Rule: B36/S23\nOO",
        "OO\n! rule = HighLife",
        "Rule: B36/S23\n1,1",
        "#C Rule: B36/S23\nx = 2, y = 1\n2o!",
        "#Life 1.06\n#D Rule: B36/S23\n0 0",
        "#C Rule: WireWorld\nx = 2, y = 1, rule = B36/S23\n2o!",
    ] {
        assert_eq!(rule_of(text), "B36/S23", "{text:?}");
    }
    assert_eq!(rule_of("!Rule: two or three neighbours survive\nOO"), "B3/S23");
    assert!(error_message("!Rule: WireWorld\nOO").contains("not supported"));

    // A `Rule:` comment that differs from the actual rule must remain a comment after a round trip.
    for rule in ["B3/S23", "B2/S"] {
        let document = read(&format!("#C Rule: B36/S23\nx = 2, y = 1, rule = {rule}\n2o!"));
        for format in [Format::Rle, Format::Macrocell, Format::Life105, Format::Plaintext] {
            let again = read(&written(&document, format).0);
            assert_eq!(again.config().rule().to_string(), rule, "{format}");
            assert_eq!(again.comments(), ["Rule: B36/S23"], "{format}");
        }
    }
}

#[test]
fn rule_names_with_stray_punctuation_are_rejected() {
    for name in ["Conway's Game of Life", "game-of-life", "Conway"] {
        assert_eq!(read(&format!("x = 1, y = 1, rule = {name}\no!")).config().rule(), Rule::LIFE);
    }
    for name in ["Conway--", "Life-", "-Life", "Life_", "High--Life"] {
        assert!(
            error_message(&format!("x = 1, y = 1, rule = {name}\no!")).contains(name),
            "{name}"
        );
    }
}

#[test]
fn a_first_line_of_zeros_and_ones_is_a_heading_if_the_cells_look_otherwise() {
    for (text, board) in [
        ("1 1\n#", "[[1]]"),
        ("1\n#", "[[1]]"),
        ("1 1\n1 0", "[[1,1],[1,0]]"),
        ("0,1\nTrue,False\nFalse,False", "[[1,0],[0,0]]"),
        ("0,1\n1.0,0.0", "[[1,0]]"),
        ("0\nTrue\nTrue", "[[1],[1]]"),
        ("0,1\n1,0", "[[0,1],[1,0]]"),
    ] {
        assert_eq!(written(&read(text), Format::Json).0.trim_end(), board, "{text:?}");
    }
}

#[test]
fn dropping_history_states_gives_a_warning() {
    let warnings =
        |body| written(&read(&format!("x = 2, y = 1, rule = LifeHistory\n{body}")), Format::Rle).1;
    assert!(warnings("AC!").contains("marked cells"));
    assert_eq!(warnings("2A!"), "");
}

#[test]
fn decimal_commas_are_not_separators() {
    for text in [
        "0,0;1,0;0,0\n1,0;0,0;0,0\n",
        "0,00\t1,00\t0,00\n1,00\t0,00\t0,00",
        "0;1;0\n1,0;0;0",
        "0,0E+00;1,0E+00;0\n1;0;0",
        "\"0,0\",\"1,0\",\"0,0\"\n\"1,0\",\"0,0\",\"0,0\"",
        "0,1,0;1,0,0",
        "0,\t1,\t0\n1,\t0,\t0",
        "0,1,0;\n1,0,0;",
    ] {
        assert_eq!(written(&read(text), Format::Json).0, "[[0,1,0],[1,0,0]]\n", "{text:?}");
    }
    assert!(error_message("0,0;1,0,\n1,0;0,0,").contains("the shape is unclear"));
    assert!(error_message("n/a,1,0\n0,0,1").contains("row 1, column 1"));
    assert!(
        error_message("0,0;0,5")
            .ends_with("column 2 of the matrix: a cell must be 0 or 1, not \"0,5\"")
    );
}

#[test]
fn an_ambiguous_first_row_is_classified_by_the_next_row() {
    let picture = read("! offset\n11k@!\n.O\n");
    assert_eq!(cells(&picture), [(1, 0)]);
    assert!(picture.warnings()[0].to_string().contains("taken as a title"));
    assert!(error_message("11k\n011\n").contains("row 1, column 1"));
    assert!(error_message("11k\n").contains("row 1, column 1"));
}

#[test]
fn comments_after_the_end_are_kept() {
    let document = read("#C before\no! beside\n#C tagged\n\nplain\n#P 1 2\n[/code]");
    assert_eq!(document.comments(), ["before", "beside", "tagged", "plain", "P 1 2"]);
    assert_eq!(read(&written(&document, Format::Rle).0).comments(), document.comments());
}

#[test]
fn a_timeline_is_not_cut_off() {
    let frames = "[M2]\n#FRAMES 2 0 2^0\n*$\n4 1 0 0 0\n#FRAME 0 2\n4 0 1 0 0\n#FRAME 1 3\n";
    let document = read(frames);
    assert_eq!(document.warnings(), []);
    assert_eq!(document.comments(), [""; 0]);
}

#[test]
fn zeros_may_follow_gzip_data() {
    let padded = [gzip(b"3"), vec![0; 20_000], gzip(b"o!"), vec![0; 3]].concat();
    assert_eq!(life_io::read(&padded[..]).unwrap().pattern().population(), 3);
    let damaged = [gzip(b"3o!"), vec![0, 0, 7]].concat();
    assert_eq!(life_io::read(&damaged[..]).unwrap_err().kind(), ErrorKind::InvalidInput);
}

#[test]
fn endless_text_with_no_cells_is_refused() {
    for (start, filler) in [
        ("", b'\n'),
        ("", b'\r'),
        ("o$", b'\n'),
        ("o$\n", b'>'),
        ("#Life 1.06\n", b' '),
        ("[M2]\n", b'\n'),
        ("[[0,", b'\n'),
        ("xs1_1", b'\n'),
    ] {
        let error = life_io::read(start.as_bytes().chain(std::io::repeat(filler))).unwrap_err();
        assert!(error.to_string().ends_with("the limit of 16 MiB"), "{start:?}: {error}");
    }
    let after_the_end = b"o!".chain(std::io::repeat(b'\n').take(20 << 20));
    assert_eq!(life_io::read(after_the_end).unwrap().pattern().population(), 1);
}

#[test]
fn a_large_picture_may_use_any_mark() {
    let row = format!("█{}█\n", " ".repeat(1 << 16));
    let picture = row.repeat(300);
    assert_eq!(life_io::read(picture.as_bytes()).unwrap().pattern().population(), 600);
}

#[test]
fn long_runs_are_written_without_visiting_each_cell() {
    for body in ["1099511627776o!", "3000000000o5bobo$7b3000000000o1000000$b70o!"] {
        let (text, _) = written(&read(body), Format::Rle);
        assert_eq!(text.lines().last(), Some(body));
    }
}

#[test]
fn output_that_golly_would_misread_gives_a_warning() {
    let dot = read("o!");
    let dot_at = |x| dot.clone().with_pattern(dot.pattern().move_to(Point::new(x, 0)).unwrap());
    let long_comment = dot.clone().with_comment(&"€".repeat(3400));
    for (document, format, is_misread) in [
        (dot_at(i32::MAX.into()), Format::Rle, false),
        (dot_at(1 << 31), Format::Rle, true),
        (dot_at(-(1 << 31) - 1), Format::Life105, true),
        (dot_at(1 << 31), Format::Macrocell, false),
        (read("19000o!"), Format::Plaintext, false),
        (read("20001o!"), Format::Plaintext, true),
        (long_comment.clone(), Format::Rle, false),
        (long_comment, Format::Macrocell, true),
        (read("#r B36/S23\no!"), Format::Plaintext, true),
        (read("#r MAPAAD//w\no!"), Format::Macrocell, true),
        (read("#r MAPAAD//w\no!"), Format::Rle, false),
        (read("#r MAPFgFoF2gXgH5oF4B+gH4B7A\no!"), Format::Macrocell, false),
        (read("#r B2/S34H\no!"), Format::Macrocell, false),
        (read("#r B03/S23:T8,8\no!"), Format::Macrocell, true),
        (read("#r B03/S23:T8,8\no!"), Format::Rle, false),
        (read("#r B03/S238:T8,8\no!"), Format::Macrocell, false),
    ] {
        let (_, warnings) = written(&document, format);
        assert_eq!(warnings.contains("Golly will misread"), is_misread, "{format}: {warnings}");
    }
}
