//! Tests that invalid input produces an error with its location and cause.

use std::io::{Read, Write};

use life_core::ErrorKind::{self, InvalidInput, Io, OutOfRange, Unsupported};
use life_io::Format;

#[track_caller]
fn assert_refused(input: impl Read, kind: ErrorKind, message: &str) {
    let error = life_io::read(input).expect_err(message);
    assert!(error.to_string().contains(message), "expected {message:?} in {error}");
    assert_eq!(error.kind(), kind, "{error}");
}

#[test]
fn malformed_files() {
    for (text, message) in [
        (" \n\n", "line 3, column 1: the input is empty"),
        ("#C only\n", "line 1, column 1: the input has comments, but no cells"),
        (
            "\n#C x\nIt was a dark and stormy night, and the rain fell.",
            "line 3, column 1: \"It was a dark and stormy night, and the \"... matches no known format",
        ),
        ("<!DOCTYPE html>", "HTML"),
        ("RIFF\0\x01", "binary data"),
        ("x = 3\nbo!", "line 1, column 1: expected a header"),
        (" x = -, y = 1\nbo!", "line 1, column 2: expected a header"),
        ("x = 3, y = 1, rules: Life\nbo!", "expected a header"),
        ("x = 1, y = 1, rule = B9/S\no!", "line 1, column 22: rule \"B9/S\""),
        ("x = 1, y = 1, rule = B3/S23:Q5\no!", "expected a grid"),
        ("x = 1, y = 1, rule = B3/S23:P,5\no!", "expected a grid"),
        ("x = 1, y = 1, rule = B3/S23:P+5\no!", "expected a grid"),
        ("#CXRLE Pos=1\no!", "expected Pos=x,y"),
        ("#CXRLE Gen=-1\no!", "is not a number from 0 to 2^64 - 1"),
        ("x = 1, y = 1\no0o!", "line 2, column 3: a run has a count of 0"),
        ("x = 1, y = 1\n2 3o!", "line 2, column 2: two run counts"),
        (
            "x = 1, y = 1\nBO!",
            "line 2, column 1: a cell has state 2, but the rule has two states (dead and live cells are b and o",
        ),
        ("x = 1, y = 1\nqC!", "state 51"),
        ("x = 1, y = 1\npA!", "state 25"),
        ("011022\n011011", "row 1, column 5 of the matrix"),
        ("x = 1, y = 1, rule = LifeHistory\nG!", "state 7, but the rule has seven states"),
        ("x = 1, y = 1\no\0!", "unexpected byte 0x00"),
        ("x = 1, y = 1\no\nx = 1, y = 1\no!", "line 3, column 1: a second header"),
        ("!\n.O\n.Q", "line 3, column 2: expected '.' for a dead cell"),
        ("!\n.O\n.0", "not '0'"),
        ("!\nO\n\tO", "unexpected '\\t'"),
        ("!\n.O\n.3\n", "line 3, column 3: a count has no cell"),
        ("#Life 1.06\n1 2\n 1 2 3", "line 3, column 2: expected two whole numbers"),
        ("#Life 1.05\n#P - 1\n*", "line 2, column 1: expected two whole numbers"),
        ("[M2]\n.........$", "line 2, column 9: a leaf is larger"),
        ("[M2]\n$$$$$$$$*", "a leaf is larger"),
        ("[M2]\n.o$", "line 2, column 2: unexpected 'o'"),
        ("[M2]\n*$\n4 1 0 0", "line 3, column 1: expected a leaf, or a level and four nodes"),
        ("[M2]\n0 0 0 0 0", "expected a leaf"),
        ("[M2]\n[M2]", "expected a leaf"),
        ("[M2]\n*$\n4 0 0 2 1", "node 2 is not defined yet"),
        ("[M2]\n*$\n5 1 0 0 0", "node 1 has level 3"),
        ("xs5_33", "starts with \"xs5\", but has 4 cells"),
        ("xp2_", "has no cells after its underscore"),
        ("xp2_7?", "line 1, column 6: unexpected '?'"),
        ("xp2_7y", "ends with 'y'"),
        ("xp2_7\nxp2_7", "line 2, column 1: unexpected"),
        ("[]", "no cells"),
        ("[[]]", "no cells"),
        ("[[0,1],[1]]", "line 1, column 10: row 2 has 1 cell, but the first row has 2"),
        ("[[0,1],[],[1,0]]", "row 2 has 0 cells"),
        ("[[0,1]],[1,1]]", "line 1, column 9: the matrix has ended, but more cells follow"),
        ("[[[0,1],[1,1]],[[1,1],[0,0]]]", "give one board at a time"),
        ("[[],[1,0]]", "row 2 has 2 cells, but the first row has 0"),
        (
            "[[0,1],[1,2]]",
            "line 1, column 11: row 2, column 2 of the matrix: a cell must be 0 or 1, not \"2\"",
        ),
        ("[[null,1],[0,0]]", "row 1, column 1 of the matrix: a cell must be 0 or 1, not \"null\""),
        ("[[n/a 1] [0 0]]", "row 1, column 1 of the matrix"),
        (
            "#DIV/0!,1\n0,0",
            "row 1, column 1 of the matrix: a cell must be 0 or 1, not a spreadsheet's",
        ),
        ("0,1,#N/A\n0,1,#N/A", "row 1, column 3 of the matrix"),
        ("[[10],[11]]", "not \"10\""),
        ("[[-1,0]]", "not \"-1\""),
        ("[[0,1],1,[1,0]]", "outside the brackets"),
        ("[0,1]\nend", "outside the brackets"),
        ("[[0,1],[[1,0]]]", "unexpected '['"),
        ("[[0,1],[1,0]", "cut off"),
        ("0,1\n1,0]", "unexpected ']'"),
        ("0,1\n1/0", "unexpected '/'"),
        ("0,1,O\n0,0,1", "row 1, column 3 of the matrix"),
        ("O,1,1\n0,0,1", "row 1, column 1 of the matrix"),
        ("4 3 7\n0,0,1", "not \"4\""),
        ("0,,1", "row 1, column 2 of the matrix: a cell is empty"),
        ("0,1\n,1,1", "row 2, column 1 of the matrix: a cell is empty"),
        ("10 1", "not \"10\""),
        ("0,0.5", "not \"0.5\""),
        (
            "010\n012",
            "line 2, column 3: row 2, column 3 of the matrix: a cell must be 0 or 1, not 2",
        ),
        ("0,1\n1,0\nTotal: 2", "line 3, column 1"),
    ] {
        assert_refused(text.as_bytes(), InvalidInput, message);
    }
    assert_refused("[".repeat(200_000).as_bytes(), InvalidInput, "no cells");
    assert_refused(
        ("Some prose.\n".repeat(21) + "0,1").as_bytes(),
        InvalidInput,
        "matches no known format",
    );
    assert!(life_io::read(("Some prose.\n".repeat(20) + "0,1").as_bytes()).is_ok());
}

#[test]
fn unsupported_things_are_named() {
    for (grid, name) in [
        ("K10*,8", "Klein bottle"),
        ("C5,5", "cross-surface"),
        ("S9", "sphere"),
        ("T12,9+2", "shifted torus"),
        ("T9-1,9", "shifted torus"),
        ("T0,7", "tube"),
        ("P7,0", "tube"),
    ] {
        assert_refused(
            format!("x = 1, y = 1, rule = B3/S23:{grid}\no!").as_bytes(),
            Unsupported,
            name,
        );
    }
    for (bytes, name) in [
        (&b"[M2]\n#R WireWorld\n1 3 1 0 2"[..], "line 2, column 4: rule \"WireWorld\""),
        (b"#Life 1.05\n#R 23/03\n*", "line 2, column 4: B03/S23 has B0"),
        (b"#MCell 4.20", "MCell"),
        (b"yl144_1_16_afb5", "encode no cells"),
        (b"ov_s23", "encode no cells"),
        (b"zz_LINEAR", "encode no cells"),
        (b"PK\x03\x04", "zip"),
        (b"\xff\xfe\0\0", "UTF-32"),
    ] {
        assert_refused(bytes, Unsupported, name);
    }
}

#[test]
fn arrays_and_images_are_named_with_the_way_to_read_them() {
    assert_refused(&b"\x93NUMPY\x01\0v\0{'descr': '|u1'"[..], Unsupported, "a NumPy .npy file");
    assert_refused(&b"\x93NUMPY\x02\0"[..], Unsupported, "NumPy .npy file, not a pattern file");
    for (bytes, name) in [
        (&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], "PNG"),
        (b"P1\n# by hand\n2 2\n0 1\n1 0\n", "PBM"),
        (b"P1 2 2 0 1 1 0", "PBM"),
        (b"P4\n8 1\n\x55", "PBM"),
        (b"P2\r\n1 1\r\n1\r\n1\r\n", "PGM"),
        (b"P5\n1 1\n255\nO", "PGM"),
        (b"P6\n1 1\n255\nOOO", "PPM"),
        (b"GIF89a\x01\0", "GIF"),
        (b"\xff\xd8\xff\xe0", "JPEG"),
    ] {
        assert_refused(bytes, Unsupported, &format!("a {name} image"));
        assert_refused(bytes, Unsupported, "image, not a pattern file");
    }
    for titled in ["P2 blinker\nOOO", "P2\nx = 3, y = 1\n3o!", "P2\n0 1 1 1"] {
        assert_eq!(life_io::read(titled.as_bytes()).unwrap().pattern().population(), 3);
    }
}

#[test]
fn limits() {
    for (text, message) in [
        ("x = 1, y = 1\n99999999999999999999o!", "line 2, column 20: the run count is too large"),
        ("x = 1, y = 1\n4611686018427387906o!", "line 2, column 20: the position"),
        ("x = 1, y = 1\n18446744073709551615b18446744073709551615bo!", "coordinate limit"),
        ("x = 1, y = 1\n4611686018427387905$o!", "coordinate limit"),
        ("#CXRLE Pos=0,-4611686018427387905\no!", "coordinate limit"),
        ("#Life 1.06\n0 999999999999999999999999999999999999999999", "coordinate limit"),
        ("#CXRLE Gen=18446744073709551616\no!", "is not a number from 0 to 2^64 - 1"),
        ("!\n.O\n99999999999O", "the count is too large"),
        ("[M2]\n101 0 0 0 0", "level 101"),
        ("x = 1, y = 1, rule = B3/S23:T9999999999999999999\no!", "the grid is too large"),
        (
            "#CXRLE Pos=3,-1\nx = 1, y = 3, rule = B3/S23:P6,5\no$o$o!",
            "line 2, column 22: the live cells span (3, -1) to (3, 1), outside the 6x5 board, which spans (-3, -2) to (2, 2)",
        ),
    ] {
        assert_refused(text.as_bytes(), OutOfRange, message);
    }
    let comment = |len: usize| format!("x = 1, y = 1\n#{}\no!", "c".repeat(len));
    assert!(life_io::read(comment(1 << 20).as_bytes()).is_ok());
    assert_refused(comment((1 << 20) + 1).as_bytes(), OutOfRange, "longer than the limit of 1 MiB");
    assert_refused(
        ("#C".repeat(9 << 20) + "\no!").as_bytes(),
        OutOfRange,
        "the first 16 MiB hold only comments",
    );
    assert_refused(
        format!("#Life 1.06\n{}", "#\n".repeat(3 << 20)).as_bytes(),
        OutOfRange,
        "limit of 64 MiB",
    );
}

#[test]
fn a_stream_that_is_cut_off_gives_no_pattern() {
    let mut compressed = Vec::new();
    life_io::write_gzip(&life_io::named("acorn").unwrap(), Format::Rle, &mut compressed).unwrap();
    for len in 2..compressed.len() {
        assert_refused(&compressed[..len], InvalidInput, "the gzip data is cut off");
    }
    // The truncation is detectable only long after the end of the pattern.
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(format!("o!\n{}", " ".repeat(300_000)).as_bytes()).unwrap();
    let compressed = encoder.finish().unwrap();
    assert_refused(&compressed[..compressed.len() - 1], InvalidInput, "the gzip data is cut off");
    assert_refused(&b"\xff\xfeo\0!"[..], InvalidInput, "\"o\u{fffd}\" matches no known format");
    assert_refused(&b"o\0!\0"[..], InvalidInput, "UTF-16 without a byte order mark");

    let error = life_io::open("no/such.rle").unwrap_err();
    assert!(error.kind() == Io && error.to_string().starts_with("no/such.rle: "));
    assert_eq!(error.io_kind(), Some(std::io::ErrorKind::NotFound));
}
