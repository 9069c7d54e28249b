//! Tests for the exact output of the writers, and for round trips.

use life_core::{Config, Edges, ErrorKind, Pattern, PatternBuilder, Point, Soup};
use life_io::{Document, Format, named, names};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn text(document: &Document, format: Format) -> (String, Vec<String>) {
    let mut bytes = Vec::new();
    let warnings = life_io::write(document, format, &mut bytes).unwrap();
    (String::from_utf8(bytes).unwrap(), warnings.iter().map(ToString::to_string).collect())
}

/// Files as the first release wrote them. Every later release must read them, so entries may be
/// added here but never changed.
const FIRST_RELEASE: [(Format, &str); 7] = [
    (
        Format::Rle,
        "#CXRLE Pos=-1,0 Gen=7\n#N Glider\n#O Guy\n#C moves\nx = 3, y = 3, rule = B36/S23:T5,6\nbo$2bo$3o!\n",
    ),
    (
        Format::Macrocell,
        "[M2] (life-engines)\n#R B36/S23:T5,6\n#G 7\n#N Glider\n#O Guy\n#C moves\n$$$$$$$*$\n$.......*$\n.*$**$\n4 0 1 2 3\n",
    ),
    (Format::Plaintext, "!Name: Glider\n!Author: Guy\n! moves\n.O.\n..O\nOOO\n"),
    (Format::Life105, "#Life 1.05\n#D Glider\n#D Guy\n#D moves\n#R 23/36\n#P -1 0\n.*\n..*\n***\n"),
    (Format::Life106, "#Life 1.06\n0 0\n1 1\n-1 2\n0 2\n1 2\n"),
    (Format::Json, "[[0,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0],[0,0,1,0,0],[0,0,0,1,0],[0,1,1,1,0]]\n"),
    (Format::Csv, "0,0,0,0,0\n0,0,0,0,0\n0,0,0,0,0\n0,0,1,0,0\n0,0,0,1,0\n0,1,1,1,0\n"),
];

#[test]
fn each_format_writes_the_expected_text_and_warns_of_losses() {
    let glider = named("glider").unwrap().pattern().clone();
    let config = Config::board(5, 6, Edges::Wrap).with_rule("B36/S23".parse().unwrap());
    let document =
        Document::new(glider.translate(1, 3).unwrap()).with_config(&config).with_generation(7);
    let document = document.with_name("Glider").with_author("Guy").with_comment("moves");
    for (format, expected) in FIRST_RELEASE {
        let (actual, warnings) = text(&document, format);
        // The plaintext writer adds a rule line, which the first release's file lacks.
        assert_eq!(actual.replace("!Rule: B36/S23\n", ""), expected);
        let loses = |what: &str| warnings.iter().any(|warning| warning.contains(what));
        let keeps_all = matches!(format, Format::Rle | Format::Macrocell);
        assert_eq!(
            (loses("5x6 torus"), loses("B36/S23")),
            (!keeps_all, !keeps_all && !matches!(format, Format::Life105 | Format::Plaintext)),
            "{format}"
        );
    }
    assert_eq!(
        text(&Document::new(Pattern::default()), Format::Rle).0,
        "x = 0, y = 0, rule = B3/S23\n!\n"
    );
}

/// All the information that a pattern file can store.
#[derive(Clone, Debug, PartialEq)]
struct Contents {
    cells: Pattern,
    config: Config,
    generation: u64,
    name: Option<String>,
    author: Option<String>,
    comments: Vec<String>,
}

#[test]
fn files_of_the_first_release_are_read_without_loss() {
    let glider_at = |x, y| named("glider").unwrap().pattern().translate(x, y).unwrap();
    let high_life = "B36/S23".parse().unwrap();
    let everything = Contents {
        cells: glider_at(1, 3),
        config: Config::board(5, 6, Edges::Wrap).with_rule(high_life),
        generation: 7,
        name: Some("Glider".to_owned()),
        author: Some("Guy".to_owned()),
        comments: vec!["moves".to_owned()],
    };
    // These formats do not store the board, so the cells keep their file coordinates, near the
    // origin.
    let only_position = Contents {
        cells: glider_at(-1, 0),
        config: Config::plane(),
        generation: 0,
        name: None,
        author: None,
        comments: Vec::new(),
    };

    for (format, file) in FIRST_RELEASE {
        let expected = match format {
            Format::Rle | Format::Macrocell => everything.clone(),
            Format::Plaintext => Contents {
                cells: glider_at(0, 0),
                config: Config::plane(),
                generation: 0,
                ..everything.clone()
            },
            Format::Life105 => Contents {
                config: Config::plane().with_rule(high_life),
                comments: ["Glider", "Guy", "moves"].map(str::to_owned).to_vec(),
                ..only_position.clone()
            },
            Format::Life106 => only_position.clone(),
            Format::Json | Format::Csv => Contents {
                cells: glider_at(1, 3),
                config: Config::board(5, 6, Edges::Dead),
                ..only_position.clone()
            },
            other => panic!("the first release did not write {other}"),
        };
        let document: Document = file.parse().unwrap();
        let actual = Contents {
            cells: document.pattern().clone(),
            config: document.config(),
            generation: document.generation(),
            name: document.name().map(str::to_owned),
            author: document.author().map(str::to_owned),
            comments: document.comments().to_vec(),
        };
        assert_eq!(actual, expected, "{format}");
        assert_eq!(document.format(), Some(format));
        assert_eq!(document.warnings(), []);
    }
}

/// For each rule family added in the third release: a rule, its RLE file and its macrocell file.
/// Later releases must read these files, so the entries must never change.
const THIRD_RELEASE: [[&str; 3]; 4] = [
    [
        "B2/S34H",
        "x = 3, y = 3, rule = B2/S34H\nbo$2bo$3o!\n",
        "[M2] (life-engines)\n#R B2/S34H\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    ],
    [
        "B13/S012V",
        "x = 3, y = 3, rule = B13/S012V\nbo$2bo$3o!\n",
        "[M2] (life-engines)\n#R B13/S012V\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    ],
    [
        "tlife",
        "x = 3, y = 3, rule = B3/S2-i34q\nbo$2bo$3o!\n",
        "[M2] (life-engines)\n#R B3/S2-i34q\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    ],
    [
        "MAPAAD//w",
        "x = 3, y = 3, rule = MAPAAD//w\nbo$2bo$3o!\n",
        "[M2] (life-engines)\n#R MAPAAD//w\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    ],
];

#[test]
fn files_of_the_third_release_round_trip() {
    let glider = named("glider").unwrap().pattern().clone();
    for [rule, rle, macrocell] in THIRD_RELEASE {
        let config = Config::plane().with_rule(rule.parse().unwrap());
        let document = Document::new(glider.clone()).with_config(&config);
        for (format, file) in [(Format::Rle, rle), (Format::Macrocell, macrocell)] {
            let (written, warnings) = text(&document, format);
            assert_eq!(written, file);
            assert!(warnings.iter().all(|warning| warning.contains("upside down")), "{warnings:?}");
            let opened: Document = file.parse().unwrap();
            assert_eq!((opened.pattern(), opened.config()), (&glider, config.clone()));
        }
    }
}

#[test]
fn oversized_output_is_rejected_with_a_suggested_format() {
    let far_apart =
        Document::new(Pattern::from_cells([Point::ORIGIN, Point::new(200_000, 150_000)]).unwrap());
    let mut line = PatternBuilder::new();
    line.add_run(Point::ORIGIN, 1 << 40).unwrap();
    let line = Document::new(line.finish().unwrap());
    // A filled square with 2^40 rows of 2^40 cells. Each row is one run.
    let levels: String = (4..=40).map(|k| format!("{k} {0} {0} {0} {0}\n", k - 3)).collect();
    let square: Document = format!("[M2]\n{}\n{levels}", "********$".repeat(8)).parse().unwrap();
    for (document, format, better) in [
        (&far_apart, Format::Plaintext, "rle"),
        (&far_apart, Format::Json, "rle"),
        (&line, Format::Life106, "rle"),
        (&square, Format::Rle, "mc"),
        (&square, Format::Life106, "mc"),
    ] {
        let mut bytes = Vec::new();
        let error = life_io::write_gzip(document, format, &mut bytes).unwrap_err();
        assert!(
            bytes.is_empty()
                && error.to_string().ends_with(&format!("write it as {better} instead")),
            "{error}"
        );
    }
}

#[test]
fn nothing_is_written_that_could_not_be_read() {
    use ErrorKind::{InvalidInput, OutOfRange, Unsupported};

    let cell = Document::new(Pattern::from_cells([Point::new(9, 0)]).unwrap());
    let on = |width, height| cell.clone().with_config(&Config::board(width, height, Edges::Dead));
    let with_comments = |count: usize| cell.clone().with_comment(&"c".repeat(4000 * count));
    for (document, format, kind) in [
        (on(9, 9), Format::Rle, OutOfRange),
        (on(0, 0), Format::Rle, InvalidInput),
        (on(10, usize::MAX), Format::Rle, OutOfRange),
        (with_comments(4200), Format::Plaintext, OutOfRange),
        (cell.clone(), Format::Apgcode, Unsupported),
    ] {
        let mut bytes = Vec::new();
        assert_eq!(life_io::write_gzip(&document, format, &mut bytes).unwrap_err().kind(), kind);
        assert!(bytes.is_empty());
    }
    let full = life_io::write(&cell, Format::Rle, &mut [0; 9][..]).unwrap_err();
    assert_eq!((full.kind(), full.io_kind()), (ErrorKind::Io, Some(std::io::ErrorKind::WriteZero)));
}

#[test]
fn formats_and_patterns_by_name() {
    for (path, format) in [
        ("a.b.RLE", Some(Format::Rle)),
        ("a.mc.GZ", Some(Format::Macrocell)),
        ("a.LIF", Some(Format::Life105)),
        ("a.gz", None),
        ("rle", None),
    ] {
        assert_eq!(Format::from_path(path), format);
    }
    assert!(
        Format::writable().all(|format| format.to_string().to_uppercase().parse() == Ok(format))
    );
    assert!(
        "png"
            .parse::<Format>()
            .unwrap_err()
            .to_string()
            .ends_with("rle, cells, life105, life106, mc, json, csv")
    );
    assert!(
        names().all(|name| named(&name.to_uppercase()).unwrap().name() == Some(name))
            && named("x").unwrap_err().to_string().contains("block, beehive")
    );
}

fn documents() -> impl Strategy<Value = Document> {
    let place = || prop_oneof![-70..70i64, -Point::LIMIT..Point::LIMIT - 200];
    let edges = prop::option::of(prop_oneof![Just(Edges::Dead), Just(Edges::Wrap)]);
    let cells =
        (1..150usize, 1..80usize, any::<u64>(), prop::sample::select(&[0.0, 0.02, 0.5, 0.98][..]));
    let note = || {
        prop_oneof![
            "[ -~\n\r\t\x1bé]{0,30}",
            Just("XRLE Pos=1,1\rx = 1, y = 1\n3o!\n#R B2/S\n#P 1 1".to_owned()),
            Just("o".repeat(30_000))
        ]
    };
    let rule = prop::sample::select(&["B3/S23", "B2/S", "B/S08"][..]);
    (cells, place(), place(), edges, rule, any::<u64>(), note(), note()).prop_map(
        |((width, height, seed, density), x, y, edges, rule, generation, name, comment)| {
            let grid =
                Soup::new(width, height).with_seed(seed).with_density(density).grid().unwrap();
            let (origin, config) = match edges {
                Some(edges) => (Point::new(2, 0), Config::board(width + 2, height + 1, edges)),
                None => (Point::new(x, y), Config::plane()),
            };
            let document = Document::new(Pattern::from_grid(origin, grid).unwrap())
                .with_generation(generation);
            document
                .with_config(&config.with_rule(rule.parse().unwrap()))
                .with_name(&name)
                .with_comment(&comment)
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_format_reads_back(document in documents()) {
        for format in Format::writable() {
            let mut compressed = Vec::new();
            let losses = life_io::write_gzip(&document, format, &mut compressed).unwrap();
            let copy = life_io::read(&compressed[..]).unwrap();
            prop_assert_eq!((copy.format(), copy.warnings()), (Some(format), &[][..]));
            let has_lost = losses.iter().any(|warning| warning.to_string().contains("cannot hold"));
            prop_assert_eq!(copy.config() != document.config(), has_lost);
            prop_assert_eq!(copy.pattern().move_to(Point::ORIGIN), document.pattern().move_to(Point::ORIGIN));
            if copy.config() == document.config() && format != Format::Plaintext {
                prop_assert_eq!(copy.pattern(), document.pattern());
            }
            if matches!(format, Format::Rle | Format::Macrocell) {
                prop_assert_eq!((copy.generation(), copy.name(), copy.comments()), (document.generation(), document.name(), document.comments()));
            }
        }
        let (rle, _) = text(&document, Format::Rle);
        let longest = |line: &str| if line.starts_with('#') { 19_000 } else { 70 };
        prop_assert!(rle.lines().all(|line| line.len() <= longest(line)));
    }
}

#[test]
fn a_save_replaces_a_file_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::write(path(".life-0.tmp"), "another program's").unwrap();
    let glider = named("glider").unwrap();
    let block = named("block").unwrap();
    for (name, start) in [("a.mc", &b"[M2]"[..]), ("a.txt", b"#"), ("a.cells.GZ", b"\x1f\x8b")] {
        life_io::save(&block, path(name)).and(life_io::save(&glider, path(name))).unwrap();
        let off_board = block.clone().with_config(&Config::board(1, 1, Edges::Dead));
        assert!(life_io::save(&off_board, path(name)).unwrap_err().to_string().contains(name));
        assert!(std::fs::read(path(name)).unwrap().starts_with(start));
        assert_eq!(life_io::open(path(name)).unwrap().pattern(), glider.pattern());
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 4);
    assert_eq!(life_io::save(&glider, &folder).unwrap_err().kind(), ErrorKind::Unsupported);
    assert_eq!(life_io::save(&glider, path("no/a.rle")).unwrap_err().kind(), ErrorKind::Io);

    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("a.mc", path("link.mc")).unwrap();
        life_io::save(&block, path("link.mc")).unwrap();
        assert_eq!(life_io::open(path("a.mc")).unwrap().pattern(), block.pattern());
    }
}
