//! Tests for boards preceded by titles, labels or size lines, and for pictures that use `#` for
//! live cells.

use life_io::{Document, Format};

const BOARD: &str = "[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]";
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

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

fn json(document: &Document) -> String {
    let mut bytes = Vec::new();
    life_io::write(document, Format::Json, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap().trim_end().to_owned()
}

#[test]
fn brackets_in_a_title_are_not_the_board() {
    let others = ["x = 3, y = 3\nbo$2bo$3o!", ".O.\n..O\nOOO", ".#.\n..#\n###", "xq4_456"];
    let matrices =
        ["0,1,0\n0,0,1\n1,1,1", "[[0,1,0],[0,0,1],[1,1,1]]", "[0,1,0]\n[0,0,1]\n[1,1,1]"];
    let check = |title: &str, body: &str| {
        let document = read(&format!("{title}\n{body}"));
        assert_eq!(cells(&document), GLIDER, "{title} over {body}");
        let warning = document.warnings()[0].to_string();
        assert!(warning.contains("taken as a title"), "{title} over {body}: {warning}");
    };
    for title in [
        "A glider (ref. [1])",
        "A glider (see [1], [2])",
        "A glider.[1]",
        "A glider ([0])",
        "Source: [1]",
        "[1] Guy, 1970",
        "(1) The glider",
        "Glider, (1970)",
        "Cells (all in [0, 1])",
    ] {
        others.iter().chain(&matrices).for_each(|body| check(title, body));
        assert_refused(title, "matches no known format");
    }
    for title in ["Glider (at: [0, 1, 1])", "Glider ([0, 1])", "Glider (n = [1])", "A [ref. [1]]"] {
        others.iter().chain(&matrices).for_each(|body| check(title, body));
    }
    for title in ["[[1]]", "From [[Glider]]", "n = [1]", "A glider (or so"] {
        others.iter().for_each(|body| check(title, body));
    }
}

#[test]
fn small_boards_in_code_are_not_titles() {
    for (text, board) in [
        ("[1]", "[[1]]"),
        ("Input: board = [[1]]", "[[1]]"),
        ("board = [1]\n[0]", "[[1],[0]]"),
        ("np.array([1])", "[[1]]"),
        ("vec![vec![1], vec![0]]", "[[1],[0]]"),
        ("listOf(listOf(1), listOf(0))", "[[1],[0]]"),
        ("[true] // top\n[false]", "[[1],[0]]"),
        ("Row: [0,1]", "[[0,1]]"),
        ("From ref. [1], board = [[0,1]]", "[[0,1]]"),
        ("b = [[0,1]]\nx = 3", "[[0,1]]"),
    ] {
        assert_eq!(json(&read(text)), board, "{text}");
    }
}

#[test]
fn labels_and_size_lines_are_not_cells() {
    for text in [
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1\n3,0,0,0\n",
        "\t0\t1\t2\n0\t0\t1\t0\n1\t0\t0\t1\n2\t1\t1\t1\n3\t0\t0\t0\n",
        ";0;1;2\n0;0,0;1,0;0,0\n1;0,0;0,0;1,0\n2;1,0;1,0;1,0\n3;0,0;0,0;0,0\n",
        ",a,b,c\nw,False,True,False\nx,False,False,True\ny,True,True,True\nz,False,False,False",
        ",5,6,7,,\n\n10,0,1,0,,\n11,0,0,1,,\n,,,,,\n12,1,1,1,,\n13,0,0,0,,\n# end",
        "0.0,1.0,2.0\n0,1,0\n0,0,1\n1,1,1\n0,0,0",
        "row,0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1\n3,0,0,0",
        "   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1\n3  0  0  0",
        "0,1,2\n0,1,0\n0,0,1\n1,1,1\n0,0,0",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",1,1,1\n\"4\",0,0,0",
        "\"\";\"X1\";\"X2\";\"X3\"\n\"1\";0;1;0\n\"2\";0;0;1\n\"3\";1;1;1\n\"4\";0;0;0",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 0 1 0\n\"2\" 0 0 1\n\"3\" 1 1 1\n\"4\" 0 0 0",
        "\"a\" \"b\" \"c\"\n\"1\" 0 1 0\n\"2\" 0 0 1\n\"3\" 1 1 1\n\"4\" 0 0 0",
        "\"V1\",\"V2\",\"V3\"\n0,1,0\n0,0,1\n1,1,1\n0,0,0",
        "4 3\n0 1 0\n0 0 1\n1 1 1\n0 0 0",
        "# width, height\n3,4\n\n010\n001\n111\n000",
        "4 3\n[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]",
    ] {
        let document = read(text);
        assert_eq!(json(&document), BOARD, "{text}");
        assert_eq!(document.warnings(), [], "{text}");
    }
    for (text, board) in [
        (",0,1\n0,1,0\n1,0,0", "[[1,0],[0,0]]"),
        (",0\n0,1\n1,0", "[[1],[0]]"),
        ("0,1\n1,0", "[[0,1],[1,0]]"),
        ("1 1\n1 0", "[[1,1],[1,0]]"),
        ("10\n01", "[[1,0],[0,1]]"),
        ("2\n10\n01", "[[1,0],[0,1]]"),
    ] {
        assert_eq!(json(&read(text)), board, "{text}");
    }
    for text in ["3 3\n.#.\n..#\n###", "3\n.*.\n..*\n***"] {
        assert_eq!(cells(&read(text)), GLIDER, "{text}");
    }
}

#[test]
fn the_labels_of_a_wide_board_are_seen() {
    let labels: String = (0..30_000).map(|column| format!(",{column}")).collect();
    let row = ",0".repeat(29_999);
    assert_eq!(cells(&read(&format!("{labels}\n0{row},1\n1,1{row}\n"))), [(29_999, 0), (0, 1)]);
}

#[test]
fn labels_and_sizes_that_do_not_fit_are_refused() {
    assert_refused("4 3\n0 1 0\n0 0 1", "size of 4 by 3, but the board below is 2 by 3");
    assert_refused("3 3\n.#.\n###", "size of 3 by 3, but the board below is 2 by 3");
    assert_refused("2 3\n.#\n###", "do not form a rectangle");
    assert_refused(",0,1\n0,1,1\n0,0,1", "line 3, column 1: two rows start with 0");
    assert_refused(",1,0\n0,1,1\n1,0,1", "a cell is empty");
    assert_refused(",0,1\n0,1,1\n1,,\n2,0,0", "the row labelled \"1\" has no cells");
    assert_refused(",0,1\n0,1,1\n1,,1", "row 2, column 1 of the matrix: a cell is empty");
    assert_refused(",0,1,2\n0,1,nan,0", "row 1, column 2 of the matrix: a cell must be 0 or 1");
    assert_refused("V1,V2,V3\nNA,0,1", "row 1, column 1 of the matrix: a cell must be 0 or 1");
    assert_refused(",0,1,2\n0,1,0,\n1,0,0,", "labels 3 columns, but the rows have 2");
    assert_refused("0,1,2\n0,1,2", "row 1, column 3 of the matrix");
}

#[test]
fn hashes_are_cells_in_a_picture_of_hashes() {
    for (text, expected) in [
        ("....\n###.\n....", &[(0, 1), (1, 1), (2, 1)][..]),
        ("##...\n##...\n.....", &[(0, 0), (1, 0), (0, 1), (1, 1)]),
        ("###\n...", &[(0, 0), (1, 0), (2, 0)]),
        ("#\n#\n#", &[(0, 0), (0, 1), (0, 2)]),
        ("# . #\n. # .", &[(0, 0), (2, 0), (1, 1)]),
        ("# A block\n##\n##", &[(0, 0), (1, 0), (0, 1), (1, 1)]),
        ("#R B36/S23\n#.\n.#", &[(0, 0), (1, 1)]),
        (" #\n  #\n###", &GLIDER),
        ("# Glider\n.#\n..#\n###", &GLIDER),
        ("#####\nGlider\n```\n.#.\n..#\n###\n```", &GLIDER),
    ] {
        assert_eq!(cells(&read(text)), expected, "{text}");
    }
    let late = format!("{}##", "...\n".repeat(20_000));
    assert_eq!(cells(&read(&late)), [(0, 20_000), (1, 20_000)]);
}

#[test]
fn hashes_are_comments_elsewhere_or_else_refused() {
    for body in ["x = 3, y = 3\nbo$2bo$3o!", ".O.\n###\n..O\nOOO", "010\n001\n111"] {
        assert_eq!(cells(&read(&format!("#####\n# Glider\n#\n# ...\n{body}"))), GLIDER, "{body}");
    }
    assert_refused("# Glider\n#\n.#.\n..#\n###", "line 2, column 1: this line of '#' may be");
    assert_refused("####\n# Cut off\n####", "line 1, column 1: this line of '#' may be");
    assert_refused("#OO#\n.##.", "'#' for a live one, not 'O'");
    assert_refused("#..#\n.OO.", "'O' for a live one, not '#'");
    assert_refused("#Life 1.05\n#P 0 0\n##.\n.**", "'*' for a live one, not '#'");
    assert_refused("#.?\n.#.", "line 1, column 3");
    assert_refused(".#.\n###[/code]", "line 2, column 4");
}
