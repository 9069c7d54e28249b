//! Files whose intent is plain, though they bend their format.

use std::io::{Read, Write};

use life_core::{ErrorKind, Point, Rule};
use life_io::{Document, Format, Reader};

#[track_caller]
fn read(text: &str) -> Document {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

#[track_caller]
fn refusal(text: &str) -> String {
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
        "[M2]\n#RB36/S23\n**$",
        "[code][M2]\n#RHighLife\n**$\n[/code]",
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
    assert!(refusal("[M2]\n#RWireWorld\n**$").contains("not supported"));
    assert!(refusal("#R B3/S23:T9,9\n1,1").contains("but the matrix is 2x1"));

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
    for text in ["[M2]\n#G100\n*$", "#G 100\no!", "#Life 1.05\n#G100\n*"] {
        assert_eq!(read(text).generation(), 100, "{text:?}");
    }
    for text in ["#P 1 2\n0,1", "#CXRLE Pos=1,2\n.O", "x = 1, y = 1\n#P 1 2\no!"] {
        assert!(refusal(text).contains("gives a position"), "{text:?}");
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
fn a_count_goes_with_the_character_that_is_skipped() {
    assert_eq!(cells(&read("x = 3, y = 1\n2z3o!")), [(0, 0), (1, 0), (2, 0)]);
    assert_eq!(cells(&read("x = 3, y = 1\n2?o!")), [(0, 0)]);
}

#[test]
fn decimal_commas_are_no_separators() {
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
    assert!(refusal("0,0;1,0,\n1,0;0,0,").contains("the shape is unclear"));
    assert!(refusal("n/a,1,0\n0,0,1").contains("row 1, column 1"));
    assert!(refusal("0,0;0,5").ends_with("column 2 of the matrix: a cell is 0 or 1, not \"0,5\""));
}

#[test]
fn a_doubtful_first_row_is_judged_by_the_next() {
    let picture = read("! offset\n11k@!\n.O\n");
    assert_eq!(cells(&picture), [(1, 0)]);
    assert!(picture.warnings()[0].to_string().contains("taken as a title"));
    assert!(refusal("11k\n011\n").contains("row 1, column 1"));
    assert!(refusal("11k\n").contains("row 1, column 1"));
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
        ("o$\n", b'z'),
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
fn long_runs_are_written_at_once() {
    for body in ["1099511627776o!", "3000000000o5bobo$7b3000000000o1000000$b70o!"] {
        let (text, _) = written(&read(body), Format::Rle);
        assert_eq!(text.lines().last(), Some(body));
    }
}

#[test]
fn what_golly_would_misread_gets_a_warning() {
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
    ] {
        let (_, warnings) = written(&document, format);
        assert_eq!(warnings.contains("Golly will misread"), is_misread, "{format}: {warnings}");
    }
}
