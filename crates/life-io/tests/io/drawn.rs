//! Property tests that read random boards in every supported combination of cell characters,
//! separators and surrounding text.

use life_core::{Config, Edges, Point, Topology};
use life_io::Document;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

type Board = Vec<Vec<bool>>;

/// One way to write a board as text.
#[derive(Clone, Debug)]
struct Notation {
    dead: &'static str,
    live: &'static str,
    separator: &'static str,
    /// The text before and after the cells of each row.
    row: [&'static str; 2],
    /// The text before and after the rows. `W` and `H` stand for the width and the height.
    wrapper: [&'static str; 2],
    is_board: bool,
}

impl Notation {
    fn rows(&self, board: &Board) -> Vec<String> {
        let [open, close] = self.row;
        let row_text = |row: &Vec<bool>| {
            let cells = row.iter().map(|&alive| if alive { self.live } else { self.dead });
            format!("{open}{}{close}", cells.collect::<Vec<_>>().join(self.separator))
        };
        board.iter().map(row_text).collect()
    }

    fn text(&self, board: &Board, rows: &[String]) -> String {
        let [before, after] = self.wrapper.map(|text| {
            text.replace('W', &board[0].len().to_string()).replace('H', &board.len().to_string())
        });
        // Strict JSON has no comma after the last row.
        let rows = rows.join("\n");
        format!("{before}{}{after}", rows.trim_end_matches(','))
    }
}

fn pictures() -> impl Strategy<Value = Notation> {
    let live = ["O", "*", "o", "X", "x", "#", "@", "1", "0", "+", "&", "A", "$", "█", "●"];
    let wrappers = vec![
        (["", ""], false),
        (["!Name: random\n", "\n"], false),
        (["```\n", "\n```\n"], false),
        (["Generation 3:\nH W\n", "\n"], true),
        (["W\nH\n", "\n"], true),
    ];
    (select(vec![".", "-", "_"]), select(live.to_vec()), select(vec!["", " "]), select(wrappers))
        .prop_map(|(dead, live, separator, (wrapper, is_board))| Notation {
            dead,
            live,
            separator,
            row: ["", ""],
            wrapper,
            is_board,
        })
}

fn bare_matrices() -> impl Strategy<Value = Notation> {
    let values = vec![["0", "1"], ["false", "true"], ["0.0", "1.0"], ["\"0\"", "\"1\""]];
    let separated = (select(values), select(vec![",", ", ", ";", "\t", " ", " | "]));
    let wrappers = vec![["", ""], ["# random\n", "\n"], ["H W\n", "\n"], ["H\nW\n", ""]];
    (prop_oneof![separated, Just((["0", "1"], ""))], select(wrappers)).prop_map(
        |(([dead, live], separator), wrapper)| Notation {
            dead,
            live,
            separator,
            row: ["", ""],
            wrapper,
            is_board: true,
        },
    )
}

fn bracketed_matrices() -> impl Strategy<Value = Notation> {
    let wrappers = vec![
        (["[", "],"], ["[", "]"]),
        (["[", "]"], ["", ""]),
        (["[", "],"], ["Input: board = [\n", "]\n"]),
        (["[", "],"], ["np.array([", "], dtype=np.uint8)"]),
        (["{", "},"], ["int board[H][W] = {\n", "\n};"]),
        (["new int[] {", "},"], ["int[][] board = new int[][] {", "};"]),
        (["vec![", "],"], ["let board = vec![", "]; // random"]),
        (["[", "],"], ["{\"width\": W, \"height\": H, \"board\": [", "]}"]),
        (["", ","], ["{\"width\": W, \"height\": H, \"cells\": [", "]}"]),
    ];
    let values = vec![["0", "1"], ["false", "true"], ["0.0", "1.0"]];
    (select(values), select(vec![",", ", "]), select(wrappers)).prop_map(
        |([dead, live], separator, (row, wrapper))| Notation {
            dead,
            live,
            separator,
            row,
            wrapper,
            is_board: true,
        },
    )
}

fn notations() -> impl Strategy<Value = Notation> {
    prop_oneof![pictures(), bare_matrices(), bracketed_matrices()]
}

/// Generates boards with at least one live and one dead cell. Without both, the reader cannot infer
/// which characters a picture uses.
fn boards() -> impl Strategy<Value = Board> {
    let rows = |(width, height)| {
        prop::collection::vec(prop::collection::vec(any::<bool>(), width), height)
    };
    let has = |board: &Board, alive| board.iter().flatten().any(|&cell| cell == alive);
    (3..12usize, 2..9usize)
        .prop_flat_map(rows)
        .prop_filter("one kind of cell", move |board| has(board, true) && has(board, false))
}

fn live_cells(board: &Board) -> Vec<Point> {
    let cells = board.iter().zip(0..).flat_map(|(row, y)| {
        row.iter().zip(0..).filter(|(alive, _)| **alive).map(move |(_, x)| Point::new(x, y))
    });
    cells.collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(289),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_board_reads_back_exactly(board in boards(), notation in notations()) {
        let text = notation.text(&board, &notation.rows(&board));
        let document: Document = text.parse().map_err(|e| TestCaseError::fail(format!("{text}\n{e}")))?;
        prop_assert_eq!(document.pattern().cells().collect::<Vec<_>>(), live_cells(&board), "{}", text);
        let own_board = Config::board(board[0].len(), board.len(), Edges::Dead).topology();
        let topology = if notation.is_board { own_board } else { Topology::Plane };
        prop_assert_eq!(document.config().topology(), topology, "{}", text);
        prop_assert_eq!(document.warnings(), [], "{}", text);
    }

    #[test]
    fn stray_text_is_an_error_or_is_quoted(
        board in boards(),
        notation in notations(),
        stray in select(vec!["null", "?", "* 3", "7", "two words", "~~~", "nan", "%", "-5", "=1"]),
        row in any::<Index>(),
        column in prop::option::of(any::<Index>()),
    ) {
        let mut rows = notation.rows(&board);
        if let Some(column) = column {
            // Inserts the token next to a separator, or at either end of the row.
            let row = row.get_mut(&mut rows);
            let mut offsets: Vec<usize> = row.match_indices(notation.separator).map(|it| it.0).collect();
            offsets.extend([0, row.len()]);
            row.insert_str(*column.get(&offsets), &format!(" {stray} "));
        } else {
            rows.insert(row.index(rows.len() + 1), stray.to_owned());
        }
        // A plaintext file may have repeat counts, so a number is data there.
        prop_assume!(!(notation.wrapper[0].starts_with('!') && stray.contains(char::is_numeric)));

        let text = notation.text(&board, &rows);
        if let Ok(document) = text.parse::<Document>() {
            let stray_line = text.lines().find(|line| line.contains(stray)).unwrap().trim();
            let is_quoted = document.warnings().iter().any(|warning| {
                let start: String = format!("{stray_line:?}").chars().take(20).collect();
                warning.to_string().contains(stray) || warning.to_string().contains(&start)
            });
            prop_assert!(is_quoted, "{}\n{:?}", text, document.warnings());
        }
    }
}

#[test]
fn a_picture_with_an_unclear_alphabet_is_refused() {
    for (text, message) in [
        ("OOO\nOXO\nOOO", "either 'O' or 'X' could be the live cells"),
        ("■□■\n□□□", "either '■' or '□' could be the live cells"),
        ("ABA\nBBB", "either 'A' or 'B' could be the live cells"),
        ("-*-\n-*?\n***", "line 2, column 3: expected '.' for a dead cell or '*' for a live one"),
        (".O.\n.1.\nOOO", "not '1'"),
        ("#------\n.#.\n..#\n###", "may be live cells or part of a comment"),
    ] {
        let error = text.parse::<Document>().expect_err(text).to_string();
        assert!(error.contains(message), "{text:?}: {error}");
    }
    for text in [".!.\n..!\n!!!", "Glider\n------\n-*-\n--*\n***"] {
        let document: Document = text.parse().unwrap();
        assert_eq!(document.pattern().population(), 5, "{text:?}");
        assert_eq!(document.pattern().bounds().unwrap().origin(), Point::ORIGIN, "{text:?}");
    }
}

#[test]
fn a_picture_under_its_size_keeps_its_coordinates_on_the_plane() {
    let board: Document = "Generation 7:\n2 4\n.*..\n...*".parse().unwrap();
    assert_eq!((board.config(), board.generation()), (Config::board(4, 2, Edges::Dead), 7));
    let on_the_plane = board.placed_on(Topology::Plane).unwrap();
    assert!(on_the_plane.pattern().cells().eq([Point::new(1, 0), Point::new(3, 1)]));
}
