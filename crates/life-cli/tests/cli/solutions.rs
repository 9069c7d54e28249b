//! Tests of `life verify FILE` in each supported language.

use crate::{Folder, LIFE, Output};

/// A correct solution in one language, and text replacements that introduce bugs into it.
struct Language {
    file: &'static str,
    correct: &'static str,
    no_marks: [&'static str; 2],
    wraps: [&'static str; 2],
    swaps: [&'static str; 2],
    /// Statements to substitute for the `HOLE` placeholder on line 3 of the solution.
    prints: &'static str,
    throws: &'static str,
    hangs: &'static str,
    /// Whether `life verify` can report the line at which a solution in this language hangs.
    finds_hangs: bool,
    returns_a_new_board: &'static str,
}

fn verify(file: &str, source: &str) -> Output {
    let folder = Folder::new();
    folder.write(file, source);
    let output = folder.run_args(&["verify", file], "");
    assert_eq!(folder.files(), [file]);
    output
}

fn check(language: &Language) {
    let Language { file, correct, .. } = *language;
    let filled = |statement: &str| correct.replace("HOLE", statement);
    assert!(verify(file, &filled(language.prints)).ok().starts_with("ok: all"));

    for [from, to] in [language.no_marks, language.wraps, language.swaps] {
        assert!(correct.contains(from), "{from}");
        let output = verify(file, &filled(language.prints).replace(from, to));
        assert_eq!(output.code, Some(1), "{output:?}");
        let input = output.stderr.lines().find_map(|line| line.strip_prefix("input:")).unwrap();
        let board: Vec<Vec<u8>> = serde_json::from_str(input).unwrap();
        assert!(board.len() <= 3 && board[0].len() <= 3, "{output:?}");
    }

    let at_the_hole = format!("at line 3 of {file}");
    verify(file, &filled("x = = 1;")).fails(1, &format!("does not compile {at_the_hole}"));
    verify(file, &filled(language.throws)).fails(1, &format!("an exception {at_the_hole}"));
    verify(file, language.returns_a_new_board).fails(1, "returns a new board");

    let folder = Folder::new();
    folder.write(file, &filled(language.hangs));
    let hang = folder.run_args(&["verify", "--timeout", "3", file], "");
    assert_eq!(hang.stderr.contains(&at_the_hole), language.finds_hangs, "{hang:?}");
    hang.fails(1, "the solution hung");
}

#[test]
#[ignore = "needs python3"]
fn python() {
    check(&Language {
        file: "289. game of life.py",
        correct: "class Solution:  # 生命游戏
    def gameOfLife(self, b: List[List[int]]) -> None:
        HOLE
        m, n = len(b), len(b[0])
        for y, x in product(range(m), range(n)):
            near = product(range(y - 1, y + 2), range(x - 1, x + 2))
            s = sum(b[j][i] & 1 for j, i in near if 0 <= j < m and 0 <= i < n)
            b[y][x] |= 2 * (s == 3 or s - b[y][x] == 3)
        for y, x in product(range(m), range(n)):
            b[y][x] >>= 1",
        no_marks: ["|= 2 *", "= 3 *"],
        wraps: ["0 <= i < n", "i < n"],
        swaps: ["len(b), len(b[0])", "len(b[0]), len(b)"],
        prints: "print('棋盘', b, end='')",
        throws: "b[99]",
        hangs: "while True: pass",
        finds_hangs: true,
        returns_a_new_board: "def gameOfLife(b): return [[0] * len(row) for row in b]",
    });
}

#[test]
#[ignore = "needs node"]
fn javascript() {
    check(&Language {
        file: "life.js",
        correct: "/** Игра «Жизнь» */
var gameOfLife = function (b) {
    HOLE
    const m = b.length, n = b[0].length;
    for (let y = 0; y < m; y++) for (let x = 0; x < n; x++) {
        let s = 0;
        for (let j = y - 1; j <= y + 1; j++) for (let i = x - 1; i <= x + 1; i++)
            if (j >= 0 && j < m && i >= 0 && i < n) s += b[j].at(i) & 1;
        b[y][x] |= 2 * (s == 3 || s - b[y][x] == 3);
    }
    for (const row of b) row.forEach((cell, x) => row[x] = cell >> 1);
};",
        no_marks: ["|= 2 *", "= 3 *"],
        wraps: ["i >= 0 && ", ""],
        swaps: ["m = b.length, n", "n = b.length, m"],
        prints: "console.log(b);",
        throws: "b[99][0];",
        hangs: "for (;;);",
        finds_hangs: false,
        returns_a_new_board: "const gameOfLife = b => b.map(row => row.map(() => 0));",
    });
}

/// Expands to the function body shared by the Java and C++ solutions, which must first define the
/// board dimensions `m` and `n`.
macro_rules! c_body {
    () => {
        "for (int y = 0; y < m; y++) for (int x = 0; x < n; x++) {
            int s = 0;
            for (int j = y - 1; j <= y + 1; j++) for (int i = x - 1; i <= x + 1; i++)
                if (j >= 0 && j < m && i >= 0 && i < n) s += b[j][i] & 1;
            b[y][x] |= 2 * (s == 3 || s - b[y][x] == 3 ? 1 : 0);
        }
        for (int y = 0; y < m; y++) for (int x = 0; x < n; x++) b[y][x] >>= 1;"
    };
}

#[test]
#[ignore = "needs javac"]
fn java() {
    check(&Language {
        file: "289.java",
        correct: concat!(
            "import java.io.File; // 没有 class {\npublic void gameOfLife(int[][] b) {\nHOLE\n",
            "int m = b.length, n = b[0].length;",
            c_body!(),
            "} // the method alone"
        ),
        no_marks: ["|= 2 *", "= 3 *"],
        wraps: ["i >= 0 && ", ""],
        swaps: ["m = b.length, n", "n = b.length, m"],
        prints: "System.out.print(Arrays.deepToString(b));",
        throws: "b[99][0] = 0;",
        hangs: "while (b != null) {}",
        finds_hangs: true,
        returns_a_new_board: "package a.b;\npublic class Life {
            static int[][] gameOfLife(int[][] b) { return new int[b.length][b[0].length]; } }",
    });
}

#[test]
#[ignore = "needs c++"]
fn cpp() {
    check(&Language {
        file: "life.cpp",
        correct: concat!(
            "class Solution { // ライフゲーム\npublic: void gameOfLife(vector<vector<int>>& b) {\nHOLE\n",
            "int m = b.size(), n = b[0].size();",
            c_body!(),
            "} };\nint main() { return 1; }"
        ),
        no_marks: ["|= 2 *", "= 3 *"],
        wraps: ["i >= 0 && ", ""],
        swaps: ["m = b.size(), n", "n = b.size(), m"],
        prints: "int largest[25][25]; largest[b.size() - 1][b[0].size() - 1] = 0; cout << 1;",
        throws: "b[99][0] = 0;",
        hangs: "for (volatile int i = 0; i == 0;) {}",
        finds_hangs: true,
        returns_a_new_board: "auto gameOfLife(vector<vector<int>> b) { b[0][0] = 0; return b; }",
    });
}

#[test]
#[ignore = "compiles eight programs"]
fn rust() {
    check(&Language {
        file: "life.rs",
        correct: "//! لعبة الحياة
impl Solution { pub fn game_of_life(b: &mut Vec<Vec<i32>>) {
    HOLE
    let (m, n) = (b.len(), b[0].len());
    for y in 0..m { for x in 0..n {
        let mut s = 0;
        for j in [y - 1, y, y + 1] { for i in [x - 1, x, x + 1] {
            if j < m && i < n { s += b[j][i] & 1; }
        } }
        b[y][x] |= 2 * (s == 3 || s - b[y][x] == 3) as i32;
    } }
    for cell in b.iter_mut().flatten() { *cell >>= 1; }
} }",
        no_marks: ["|= 2 *", "= 3 *"],
        wraps: ["[x - 1, x,", "[(x + n - 1) % n, x,"],
        swaps: ["(m, n) =", "(n, m) ="],
        prints: "print!(\"{b:?}\");",
        throws: "b[99][0] = 0;",
        hangs: "while !b.is_empty() {}",
        finds_hangs: false,
        returns_a_new_board: "fn game_of_life(b: Vec<Vec<i32>>) -> Vec<Vec<i32>> { vec![vec![0]] }",
    });
}

#[test]
fn a_utf16_file_with_crlf_compiles() {
    let source = include_str!("../../../life-rowbuffer/src/textbook.rs").replace('\n', "\r\n");
    let utf16 =
        format!("\u{feff}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let folder = Folder::new();
    std::fs::write(folder.path("LIFE.RS"), utf16).unwrap();
    assert!(folder.life("verify LIFE.RS").starts_with("ok: all"));
}

#[test]
fn errors_name_the_missing_file_or_tool() {
    let folder = Folder::new();
    folder.write("a.java", "gameOfLife");
    folder.write("a.go", "");
    folder.run("verify b.py", "").fails(1, "b.py: No such file");
    folder.run("verify a.go", "").fails(1, "use `life verify -- COMMAND`");
    let mut life = assert_cmd::Command::new(LIFE);
    let output = life.env("PATH", "").arg("verify").arg(folder.path("a.java")).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("`javac` is not installed"));
}

/// Runs the shell command `line`, then `life verify FILE` in the same shell.
#[cfg(unix)]
fn verify_after(line: &str, folder: &Folder, file: &str) -> Output {
    let mut shell = assert_cmd::Command::new("sh");
    shell.current_dir(folder.path("")).arg("-c").arg(format!("{line} && exec \"$@\""));
    let output = shell.args(["sh", LIFE, "verify", file]).output().unwrap();
    Output {
        code: output.status.code(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs c++"]
fn cpp_runs_where_the_sanitizer_cannot_start() {
    let folder = Folder::new();
    let start = "void gameOfLife(vector<vector<int>>& b) { int m = b.size(), n = b[0].size();";
    folder.write("a.cpp", &[start, c_body!(), "}"].concat());
    assert!(verify_after("ulimit -v 2000000", &folder, "a.cpp").ok().starts_with("ok: all"));
}

#[test]
#[cfg(unix)]
fn a_broken_tool_is_not_blamed_on_the_solution() {
    let folder = Folder::new();
    for (tool, file) in [("javac", "a.java"), ("c++", "a.cpp"), ("node", "a.js")] {
        folder.write(tool, "#!/bin/sh\necho out of memory; exit 1\n");
        folder.write(file, "gameOfLife");
        let output = verify_after(&format!("chmod +x {tool} && PATH=$PWD"), &folder, file);
        assert!(output.stderr.ends_with("| out of memory\n"), "{output:?}");
        output.fails(1, &format!("{file} was not checked"));
    }
}
