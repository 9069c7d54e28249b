//! Tests for reading each format, including the variations found in real files.

use std::io::Write;

use life_core::{Config, Edges, ErrorKind, Point, Topology};
use life_io::{Document, Format, Reader};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

fn read(text: &str) -> Document {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn cells(document: &Document) -> Vec<(i64, i64)> {
    document.pattern().cells().map(|cell| (cell.x, cell.y)).collect()
}

fn glider_at(dx: i64, dy: i64) -> Vec<(i64, i64)> {
    GLIDER.map(|(x, y)| (x + dx, y + dy)).to_vec()
}

fn warnings(document: &Document) -> String {
    document.warnings().iter().map(|warning| format!("{warning}\n")).collect()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Inputs that each describe a glider with its top left corner at the origin, and that must be read
/// without warnings.
const GLIDERS: &[(Format, &[&str])] = &[
    (
        Format::Rle,
        &[
            "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
            "\n \n#N Glider\n#\n# free\n\nx=3,y=3\nbob$2bo$\n#C inside\n\n3o$$2! after $3o\n",
            "  X = 3 , Y = 3 , Rule = b3 / s23 ,\n  bo$ 2 bo$\t3o !",
            "x = 3, y = 3, rule = Life bo$2bo$3o!",
            "x = 3, y = 3, bo$2bo$3o!",
            "x = 3; y = 3 bo\n$2bo$3o!",
            "x\u{a0}= 0, y = 99999999999999999999999\n.A$2.x$3y!",
            "x = 3, y = 3, rule = lifehistory\nBCD$2BE$ACA!",
            "bo$2bo$3o!",
            "bo$\nbbo$ooo!",
            ".A$2.A$3A!",
            "```\nx = 3, y = 3\nbo$2bo$3o!\n```",
            "#r WireWorld\nx = 3, y = 3, rule = 23/3\nbo$2bo$3o!\x1a",
        ],
    ),
    (
        Format::Plaintext,
        &[
            "!Name: Glider\n!\n.O\n..O\nOOO\n",
            ".*.\n..*\n***",
            "# x\n.o.  \n! between\n..X\t\n3x\n\n",
            " O\n  O\nOOO\t",
            "!\n.O\n  ! indented\n\t! too\n..O\nOOO\x1a",
            "!\n  . O .\n  . . O\n  O O O\n",
        ],
    ),
    (
        Format::Life105,
        &[
            "#Life 1.05\n#D text\n#N\n#P 0 0\n.*\n\n..*\n#P 0 2\n3*\n",
            "#P 0 -1\n.\n.*\n..*\n***",
            "#life 1.05\n#P 9 9\n#P\n.*\n..*\n***",
        ],
    ),
    (Format::Life106, &["#Life 1.06\n#D text\n2 2\n  1\t0\n2,1\n\n0 2\n+1 2\n1 0"]),
    (
        Format::Macrocell,
        &[
            "[M2] (golly)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
            "[m2]\n#R LifeHistory\n1 2 4 0 0\n1 0 0 0 1\n1 0 0 1 5\n1 1 0 1 4\n2 1 0 2 0\n2 3 4 0 0\n3 0 0 5 0\n3 6 0 0 0\n4 0 7 0 8\n",
        ],
    ),
    (
        Format::Json,
        &[
            "[[0,1,0],[0,0,1],[1,1,1]]",
            "Example 1: Input: board = [[0,1,0],[0,0,1],[1,1,1]]",
            "[\n  [\n 0,\n 1,\n 0\n ],\n  [0, 0, 1], // row [1]\n  [1, 1, 1,],\n]\n",
            "int b[1][10] = {\n # note\n {0,1,0},{0,0,1},{1,1,1}};",
            "int[][] b = new int[][] { new int[] {0,1,0}, new int[]{0,0,1}, new int[]{1,1,1} };",
            "let b: [[u8; 3]; 3] = vec![vec![0,1,0], vec![0,0,1], vec![1,1,1]];",
            "b := [3][3]int{{0,1,0},{0,0,1},{1,1,1}}",
            "np.array([[0., 1., 0.],\n [0., 0., 1.],\n [1., 1., 1.]], dtype=float32)",
            "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
            "{\"width\": 3, \"board\": [\"010\", \"001\", \"111\"]}",
            "[['0','1','0'],['0','0','1'],['1','1','1']]",
            "((False,True,False),(false,false,true),(TRUE,true,true))",
            "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]\n",
            "A = [0 1 0; 0 0 1; 1 1 1];",
            "new int[]{0,1,0; 0,0,1; 1,1,1}",
            "int b[N][3] = {{0,1,0},{0,0,1},{1,1,1}};",
            "[ # [1]\n  // [0]\n [0,1,0], # top\n [0,0,1], [1,1,1]]",
            "step(1) = [[0,1,0],[0,0,1],[1,1,1]]",
            "gameOfLife([[0,1,0],[0,0,1],[1,1,1]])",
            "m[n/2] = [[0,1,0],[0,0,1],[1,1,1]]",
        ],
    ),
    (
        Format::Csv,
        &[
            "0,1,0\n0,0,1\n1,1,1\n",
            "# comment\n\n0;1;0;\n\n0; 0; 1\n;;\n1;1;1",
            "0\t1\t0\n0\u{a0}0 1\n\"1\",\"1\",\"1\"",
            "010\n001\n111",
            "0,1,0 # top\n0,0,1 // middle\n1,1,1",
            "\"010\",\n\"001\",\n\"111\"",
            "0,1,0;0,0,1;1,1,1",
            "```\n|0|1|0|\n|---|---|---|\n|0|0|1|\n|1|1|1|\n```",
            "0E+00 1.000e+00 0.0\n0.0 0.0 1.0\n1.0 1.0 1.0",
        ],
    ),
];

#[test]
fn every_syntax_in_every_encoding_reads_as_the_glider() {
    for (format, text) in
        GLIDERS.iter().flat_map(|(format, texts)| texts.iter().map(|text| (*format, *text)))
    {
        let utf16 = |bom: &str, bytes: fn(u16) -> [u8; 2]| {
            (bom.to_owned() + text).encode_utf16().flat_map(bytes).collect()
        };
        let (head, tail) = text.as_bytes().split_at(text.len() / 2);
        let wrappings: Vec<Vec<u8>> = vec![
            text.into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            format!("\u{feff}{text}").into(),
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            [gzip(head), gzip(tail)].concat(),
            gzip(&gzip(&utf16("\u{feff}", u16::to_le_bytes))),
        ];
        for (wrapping, bytes) in wrappings.iter().enumerate() {
            let document = life_io::read(&bytes[..])
                .unwrap_or_else(|error| panic!("{text:?} in wrapping {wrapping}: {error}"));
            let topology = match format {
                Format::Json | Format::Csv => Config::board(3, 3, Edges::Dead),
                _ => Config::plane(),
            };
            let found =
                (document.format(), cells(&document), document.config(), warnings(&document));
            assert_eq!(
                found,
                (Some(format), GLIDER.to_vec(), topology, String::new()),
                "{text:?} in wrapping {wrapping}"
            );
        }
    }
}

#[test]
fn positions_and_generations() {
    for (text, x, y, generation) in [
        ("#CXRLE Pos=-40,17 Gen=1000\nx = 3, y = 3\nbo$2bo$3o!", -40, 17, 1000),
        ("#C first\n#cxrle gen = 1,024 pos = 5, -6\n#R 1 1\nbo$2bo$3o!", 5, -6, 1024),
        ("#P -2 -3\nx = 3, y = 3\nbo$2bo$3o!", -2, -3, 0),
        ("#R 7 8\n#P is for Pat\nx = 3, y = 3\n2$1\n0bbo$12bo$10b3o!", 17, 10, 0),
        ("x = 3, y = 3\n1\n 1bo$12bo$10b3o!", 10, 0, 0),
        ("!\n\n\n.O\n..O\nOOO", 0, 2, 0),
        ("!\n12.O\n13.O\n11.3O", 11, 0, 0),
        ("[M2]\n#G 77\n.*$..*$***$\n", -4, -3, 77),
        ("[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4", -2, -1, 0),
        ("xq4_456", 0, 0, 0),
        ("# from a census\nXQ4_0zzwxy0yz456\n\n# end", 48, 10, 0),
    ] {
        let document = read(text);
        assert_eq!(
            (cells(&document), document.generation()),
            (glider_at(x, y), generation),
            "{text}"
        );
    }
    assert_eq!(cells(&read("[M2]\n1 1 0 0 1")), [(-1, 0), (0, 1)]);
    assert_eq!(read("xs4_33").name(), Some("xs4_33"));
}

#[test]
fn a_pattern_is_positioned_on_its_grid_as_in_golly() {
    for (header, width, height, x, y) in [
        ("x = 3, y = 3, rule = B3/S23:P6,8", 6, 8, 2, 3),
        ("x = 4, y = 6, rule = B3/S23:p7,6", 7, 6, 1, 0),
        ("x = 0, y = 3, rule = B3/S23:P9", 9, 9, 0, 0),
        ("x = 3, y = 10, rule = B3/S23:P9", 9, 9, 0, 0),
        ("#R 2 2\nx = 3, y = 3, rule = B3/S23:P9", 9, 9, 3, 3),
        ("#CXRLE Pos=-4,1\nx = 3, y = 3, rule = B3/S23:P9", 9, 9, 0, 5),
        ("#r B3/S23:P9", 9, 9, 4, 4),
    ] {
        let document = read(&format!("{header}\nbo$2bo$3o!"));
        assert_eq!(
            (document.config(), cells(&document)),
            (Config::board(width, height, Edges::Dead), glider_at(x, y)),
            "{header}"
        );
    }
    assert_eq!(
        read("x = 1, y = 1, rule = B3/S23:T5,4\no!").config(),
        Config::board(5, 4, Edges::Wrap)
    );
    assert_eq!(read("x = 1, y = 1, rule = B3/S23:T0,0\no!").config(), Config::plane());
}

#[test]
fn dropped_or_guessed_input_gives_a_warning() {
    for (text, population, warning) in [
        (
            "x = 9, y = 3, rule = B3/S23:T4,2\n9o$3bob100o$2o!",
            5,
            "line 2, column 15: the pattern is larger than its 4x2 torus: 107 live cells were dropped",
        ),
        ("x = 2, y = 1\n2o", 2, "line 2, column 3: there is no closing '!'"),
        ("x = 1, y = 1\no!\n\n\nx = 2, y = 1\n2o!", 1, "line 5, column 1: a second pattern"),
        (
            "My pattern\nx = 2, y = 1\n2o!",
            2,
            "line 1, column 1: \"My pattern\" was taken as a title",
        ),
        ("Generation 0\n1,1", 2, "\"Generation 0\" was taken as a title"),
        ("2024-01-05 (2x1) [1]\n1,1", 2, "was taken as a title"),
        ("1023\n1,1", 2, "was taken as a title"),
        ("1 small board\n1,1", 2, "was taken as a title"),
        ("Step 1 of 10 20\n1,1", 2, "was taken as a title"),
        ("Board: (a, b)\n1,1", 2, "was taken as a title"),
        ("My tree\n[M2]\n#C note\n**$\n", 2, "\"My tree\" was taken as a title"),
        ("left,right\n1,1", 2, "was taken as a title"),
        ("Input: [[1,1]]\nOutput: [[0,0]]", 2, "line 2, column 1: \"Output: [[0,0]]\" follows"),
    ] {
        let document = read(text);
        assert_eq!(
            (document.pattern().population(), document.warnings().len()),
            (population, 1),
            "{text}: {}",
            warnings(&document)
        );
        assert!(warnings(&document).contains(warning), "{text}: {}", warnings(&document));
    }
}

#[test]
fn comments_are_kept_and_sanitised() {
    let bytes =
        b"#N  One\n#N Two\n#O caf\xe9\n#C  a\x1b[2J\tb\n#\n#Don't\n// c\nx = 1, y = 1\n#D d\no!";
    let document = life_io::read(&bytes[..]).unwrap();
    assert_eq!((document.name(), document.author()), (Some("One"), Some("café")));
    assert_eq!(document.comments(), ["Two", " a\u{fffd}[2J\tb", "", "Don't", "c", "d"]);

    let document = read("!name: 🦀\n\n!AUTHOR: Me\n!Name:\n!see: this\nO");
    assert_eq!(
        (document.name(), document.author(), document.comments()),
        (Some("🦀"), Some("Me"), &["see: this".to_owned()][..])
    );
    assert_eq!(read("#Life 1.05\n#R 23/36\n#D a\n*").config().rule().to_string(), "B36/S23");
    let normal = read("#Life 1.06\n#R 23/36\n#N\n#D a\n");
    assert_eq!((normal.comments(), normal.config()), (&["a".to_owned()][..], Config::plane()));
    assert!(read("```rle\no!\n```").comments().is_empty());
}

#[test]
fn input_may_cross_a_buffer_boundary() {
    for padding in (65_536 - 24..65_536).chain([1_500_000]) {
        let comments = "#C 🦀\r\n".repeat(padding / 9)
            + &"\r\n".repeat(padding % 9 / 2)
            + &" ".repeat(padding % 9 % 2);
        let document = read(&format!("{comments}x = 3, y = 3, rule = B36/S23\r\nbo$2bo$3o!"));
        assert_eq!(
            (cells(&document), document.config().rule().to_string()),
            (GLIDER.to_vec(), "B36/S23".to_owned())
        );
        assert_eq!(
            cells(&read(&format!("{}\r\n.O\r\n..O\r\nOOO", ".".repeat(padding)))),
            glider_at(0, 1)
        );
    }
    for name in ["", "a"].map(|start| start.to_owned() + &"🦀".repeat(3000)) {
        let text = format!("\u{feff}#N {name}\no!");
        let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(life_io::read(&bytes[..]).unwrap().name(), Some(&*name));
    }
    let wide = read(&format!("{}1", "0".repeat(2_000_000)));
    assert_eq!(cells(&wide), [(2_000_000, 0)]);
}

#[test]
fn a_reader_looks_past_the_edge_of_a_buffer() {
    let split = |before: &str, after: &str| {
        read(&format!("{}\n{before}{after}", "#".repeat(65_535 - before.len())))
    };
    // If truncated at the buffer boundary, these lines would be misread as a picture and as a row
    // of one cell.
    assert_eq!(cells(&split("x", " = 3, y = 3\nbo$2bo$3o!")), GLIDER);
    assert_eq!(cells(&split("0", "10\n001\n111")), GLIDER);
    // Spaces are dead cells only if the picture has no `.`, even beyond the buffer boundary.
    assert_eq!(cells(&split(" O\n ", "  .O")), [(0, 0), (1, 1)]);
    let long_row = format!("[[{}1]]\n\n", "0,".repeat(40_000));
    let two = format!("{}{long_row}Output: [[0]]", "\n".repeat((2 << 16) - long_row.len()));
    assert!(warnings(&read(&two)).contains("Output: [[0]]"));
    assert!(warnings(&split("o!\n\n", "x = 1, y = 1")).contains("a second pattern"));
}

#[test]
fn huge_patterns_stay_small() {
    let line = read("x = 0, y = 0\n4000000000000000000o4000000000000000000$o!");
    assert_eq!(line.pattern().population(), 4_000_000_000_000_000_001);
    let nodes: String =
        (4..=60).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    let tree = read(&format!("[M2]\n*$\n{nodes}"));
    assert_eq!(tree.pattern().population(), 1 << 114);
    assert_eq!(tree.pattern().bounds().unwrap().origin(), Point::new(-(1 << 59), 1 - (1 << 59)));
}

#[test]
fn a_callers_settings_win_over_the_files() {
    let rule = "B36/S23".parse().unwrap();
    let document =
        Reader::new().with_rule(rule).read(&b"x = 1, y = 1, rule = B2-a/S12:T5\no!"[..]).unwrap();
    assert_eq!(document.config(), Config::board(5, 5, Edges::Wrap).with_rule(rule));

    let topology_with = |grid: &str| {
        let document = Reader::new()
            .with_optional_grid()
            .read(format!("x = 5, y = 1, rule = Life{grid}\n5o!").as_bytes())
            .unwrap();
        assert_eq!(document.pattern().population(), 5);
        assert_eq!(warnings(&document).contains("ignored"), grid != ":T5");
        document.config().topology()
    };
    assert_eq!([":K9*,9", ":T4"].map(topology_with), [Topology::Plane; 2]);
    assert_ne!(topology_with(":T5"), Topology::Plane);

    for text in [
        "o$".repeat(99) + "!",
        "[M2]\n".to_owned() + &"*$\n".repeat(99),
        "0,".repeat(999),
        "0".repeat(600),
        "1\n".repeat(99),
    ] {
        let error = Reader::new().with_memory_limit(1000).read(text.as_bytes()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::MemoryLimit, "{text}");
    }
}
