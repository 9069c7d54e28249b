//! Tests for the environment provided to a solution, and for finding all the solutions in a file.

use std::time::Duration;

use life_verify::Judge;

/// A correct Python solution, as the function `step`. The constants below have the same solution in
/// the other languages. Cells outside the board are dead.
const PYTHON_STEP: &str = "
def step(b):
    old = [row[:] for row in b]
    for y, row in enumerate(old):
        for x, cell in enumerate(row):
            s = sum(sum(near[max(x - 1, 0):x + 2]) for near in old[max(y - 1, 0):y + 2])
            b[y][x] = int(s - cell == 3 or s == 3)
";

const JAVASCRIPT_STEP: &str = "
function step(b) {
    const old = b.map((row) => [...row]);
    old.forEach((row, y) => row.forEach((cell, x) => {
        let s = 0;
        for (const j of [-1, 0, 1]) for (const i of [-1, 0, 1]) s += old[y + j]?.[x + i] ?? 0;
        b[y][x] = Number(s - cell === 3 || s === 3);
    }));
}
";

const RUST_STEP: &str = "
fn step(b: &mut Vec<Vec<i32>>) {
    let old = b.clone();
    for y in 0..b.len() { for x in 0..b[0].len() {
        let rows = old.iter().take(y + 2).skip(y.saturating_sub(1));
        let s: i32 = rows.flat_map(|row| row.iter().take(x + 2).skip(x.saturating_sub(1))).sum();
        b[y][x] = (s - old[y][x] == 3 || s == 3) as i32;
    } }
}
";

/// The body of `step` for both Java and C++. It expects `m` and `n` to hold the numbers of rows and
/// columns.
const C_BODY: &str = "
    for (int y = 0; y < m; y++) for (int x = 0; x < n; x++) {
        int s = 0;
        for (int j = y - 1; j <= y + 1; j++) for (int i = x - 1; i <= x + 1; i++)
            if (j >= 0 && j < m && i >= 0 && i < n) s += b[j][i] & 1;
        if (s - b[y][x] == 3 || s == 3) b[y][x] += 2;
    }
    for (int y = 0; y < m; y++) for (int x = 0; x < n; x++) b[y][x] /= 2;
";

fn verify(file: &str, source: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(file);
    std::fs::write(&path, source).unwrap();
    let verdict = Judge::new(Duration::from_secs(30), &|| false).check_file(&path);
    verdict.map(|passed| passed.to_string()).map_err(|failed| failed.to_string())
}

fn python(source: &str) -> Result<String, String> {
    verify("a.py", &format!("{source}\n{PYTHON_STEP}"))
}

fn javascript(source: &str) -> Result<String, String> {
    verify("a.js", &format!("{source}\n{JAVASCRIPT_STEP}"))
}

fn rust(source: &str) -> Result<String, String> {
    verify("a.rs", &format!("{source}\n{RUST_STEP}"))
}

fn java(source: &str) -> Result<String, String> {
    let step =
        format!("static void step(int[][] b) {{ int m = b.length, n = b[0].length; {C_BODY} }}");
    verify("a.java", &format!("{source}\nclass Life {{ {step} }}"))
}

fn cpp(source: &str) -> Result<String, String> {
    let header = "void step(vector<vector<int>>& b)";
    let body = format!("int m = b.size(), n = b[0].size(); {C_BODY}");
    verify("a.cpp", &format!("{header}; {source}\n{header} {{ {body} }}"))
}

#[track_caller]
fn passes(verdict: Result<String, String>) {
    let text = verdict.unwrap_or_else(|why| panic!("{why}"));
    assert!(text.ends_with("boards are right"), "{text}");
}

#[track_caller]
fn fails(verdict: Result<String, String>, parts: &[&str]) {
    let text = verdict.unwrap_err();
    assert!(parts.iter().all(|part| text.contains(part)), "no {parts:?} in {text}");
}

/// Asserts that exactly the solutions in `right` passed and those in `wrong` failed.
#[track_caller]
fn assert_verdicts(verdict: Result<String, String>, right: &[&str], wrong: &[&str]) {
    let text = verdict.unwrap_err();
    let count = format!("{} of {} solutions failed", wrong.len(), right.len() + wrong.len());
    assert!(text.starts_with(&count), "{text}");
    for label in right {
        assert!(text.contains(&format!("\n{label}: all ")), "{label} in {text}");
    }
    for label in wrong {
        assert!(text.contains(&format!("\n{label}: the solution ")), "{label} in {text}");
    }
}

#[test]
#[ignore = "needs python3"]
fn python_has_modules_and_a_deep_stack() {
    passes(python(
        "from __future__ import annotations
@dataclass
class Cell:
    state: int
@cache
def depth(n): return n and 1 + depth(n - 1)
def plain_depth(n): return n and 1 + plain_depth(n - 1)
class Game:
    def gameOfLife(self, board):
        array.array('b', [Cell(1).state]), Fraction(1, 2), Queue(), time.time(), os.sep, Enum
        assert isinstance(OrderedDict(), OrderedDict) and depth(1000) == 1000
        assert len(board) < 25 or plain_depth(100_000) == 100_000
        step(board)",
    ));
    fails(python("def gameOfLife(b):\n gameOfLife(b)"), &["at line 2", "RecursionError"]);
}

#[test]
#[ignore = "needs python3"]
fn python_2_code_is_diagnosed() {
    let with = |line| {
        python(&format!("class Solution(object):\n def gameOfLife(self, b):\n  {line}\n  pass"))
    };
    for line in [
        "xrange(3)",
        "print b",
        "{}.iteritems()",
        "sys.maxint",
        "from itertools import izip",
        "f = lambda (y, x): y",
        "map(list, b)[0]",
        "b[len(b) / 2]",
        "b[0][0] /= 2",
    ] {
        fails(with(line), &["looks like Python 2", "at line 3"]);
    }
    fails(with("yrange(3)"), &["crashed with an exception at line 3"]);
    fails(with("print(b"), &["does not compile"]);
}

#[test]
#[ignore = "needs python3"]
fn python_solutions_are_each_checked() {
    let verdict = python(
        "def helper(b): step(b)
class Solution:
    def gameOfLife(self, board): helper(board)
def helper(b): pass
class Solution:
    def gameOfLife(self, board): helper(board)
    def gameOfLife(self, board): self.gameOfLifeStart(board); step(board)
    def gameOfLifeStart(self, board): pass
    def gameOfLifeInfinite(self, live): return live
    def gameOfLife2(self, board): board[99]
class Base:
    def gameOfLife(self, board): self.run(board)
class Heir(Base):
    def run(self, board): step(board)
def game_of_life(board): step(board)",
    );
    let right =
        ["Solution.gameOfLife (line 3)", "Solution.gameOfLife", "Heir.gameOfLife", "game_of_life"];
    assert_verdicts(verdict, &right, &["Solution.gameOfLife (line 6)", "Solution.gameOfLife2"]);

    let helpers_follow = python(
        "def gameOfLife(b): helper(b)
def helper(b): step(b)
def gameOfLife(b): helper(b)
def helper(b): pass
def gameOfLife(b): helper(b)
def helper(b): step(b)",
    );
    assert_verdicts(
        helpers_follow,
        &["gameOfLife (line 1)", "gameOfLife"],
        &["gameOfLife (line 3)"],
    );

    let both = python("def gameOfLife1(b): step(b)\ndef gameOfLife2(b): step(b)").unwrap();
    assert!(both.ends_with("right in each of 2 solutions: gameOfLife1, gameOfLife2"), "{both}");
    passes(python("class Solution:\n gameOfLife = lambda self, b: step(b)"));
    fails(python(""), &["there is no function gameOfLife"]);
}

#[test]
#[ignore = "needs node"]
fn javascript_has_a_deep_stack() {
    passes(javascript(
        "const depth = (n) => n && 1 + depth(n - 1);
export default function gameOfLife(b) { depth(100000); step(b); }",
    ));
    fails(javascript("function gameOfLife(b) {\ngameOfLife(b); }"), &["Maximum call stack"]);
}

#[test]
#[ignore = "needs node"]
fn javascript_solutions_are_each_checked() {
    let verdict = javascript(
        "var gameOfLife = function (b) { helper(b); }; // é
function helper(b) { step(b); }
/* var gameOfLife = function (b) {}; */ const text = 'function gameOfLife(b) {';
var gameOfLife = function (b) { helper(b); };
function helper(b) {}
var gameOfLife = (b) => { gameOfLifeStart(b); helper(b); }; function helper(b) { step(b); }
function gameOfLifeStart(b) {}
function gameOfLifeInfinite(live) {}
const gameOfLife2 = b => b[99][0];
class Game { gameOfLife(board) { step(board); } }",
    );
    let right = ["gameOfLife (line 1)", "gameOfLife", "Game.gameOfLife"];
    assert_verdicts(verdict, &right, &["gameOfLife (line 4)", "gameOfLife2"]);
    passes(javascript("const gameOfLife = step;"));
    fails(javascript(""), &["there is no function gameOfLife"]);
}

#[test]
#[ignore = "needs javac"]
fn java_has_pair_and_a_deep_stack() {
    let solution = "class Game {
        int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
        public void gameOfLife(int[][] b) {
            Set<Pair<Integer, Integer>> cells = new HashSet<>(List.of(new Pair<>(1, 100000)));
            depth(cells.iterator().next().getValue());
            if (cells.contains(new Pair<>(1, 100000))) Life.step(b);
        } }";
    passes(java(solution));
    passes(java(&format!("import javafx.util.Pair;\n{solution}")));
    passes(java(
        "class Pair { int x; }
        class Solution { void gameOfLife(int[][] b) { new Pair().x = 1; Life.step(b); } }",
    ));
    let endless = java("class Game { void gameOfLife(int[][] b) {\ngameOfLife(b); } }");
    fails(endless, &["at line 2", "StackOverflowError"]);
}

#[test]
#[ignore = "needs javac"]
fn java_solutions_are_each_checked() {
    let verdict = java(
        "interface Game { void gameOfLife(int[][] b); }
        public class Outer {
            static class Empty implements Game { public void gameOfLife(int[][] b) {} }
            class Inner { void gameOfLife(int[][] b) { Life.step(b); } }
        }
        class Solution {
            public void gameOfLife(int[][] b) { gameOfLifeStart(b); Life.step(b); }
            void gameOfLifeStart(int[][] b) {}
            void gameOfLifeInfinite(Set<Long> live) {}
            private void gameOfLife2(int[][] b) { b[99][0] = 0; }
        }",
    );
    let right = ["Outer.Inner.gameOfLife", "Solution.gameOfLife"];
    assert_verdicts(verdict, &right, &["Outer.Empty.gameOfLife", "Solution.gameOfLife2"]);
}

#[test]
#[ignore = "needs c++"]
fn cpp_has_all_headers_and_a_deep_stack() {
    passes(cpp("
#include <bits/stdc++.h>
struct Game {
    int depth(int n) { volatile char frame[200] = {}; return n ? depth(n - 1) + frame[9] : 0; }
    void gameOfLife(vector<vector<int>>& b) {
        optional<variant<complex<double>, mt19937, span<int>, regex>> unused;
        for (int n : views::iota(100000, 100001)) if (b.size() == 25) depth(n);
        step(b);
    }
};"));
    let endless = cpp("void gameOfLife(vector<vector<int>>& b) {\ngameOfLife(b); }");
    fails(endless, &["crashed", "stack-overflow"]);
}

#[test]
#[ignore = "needs c++"]
fn cpp_solutions_are_each_checked() {
    let verdict = cpp("
#if 0
class Unused { public: void gameOfLife(vector<vector<int>>& b) {} };
#endif
namespace first::way { struct Solution { void gameOfLife(vector<vector<int>>& b) {} }; }
struct Apart { void gameOfLife(vector<vector<int>>& b); };
void Apart::gameOfLife(vector<vector<int>>& b) { step(b); }
namespace { void gameOfLife(vector<vector<int>>& b) { step(b); } }
class Solution final {
    void gameOfLifeStart(vector<vector<int>>& b) {}
    void gameOfLife(vector<vector<int>>& b, int) { step(b); }
    void gameOfLife2(vector<vector<int>>& b) { b[99][0] = 0; }
public:
    void gameOfLife(vector<vector<int>>& b) { gameOfLifeStart(b); gameOfLife(b, 0); }
};");
    fails(verdict.clone(), &["an exception at line 12"]);
    let right = ["Apart::gameOfLife", "gameOfLife", "Solution::gameOfLife"];
    assert_verdicts(
        verdict,
        &right,
        &["first::way::Solution::gameOfLife", "Solution::gameOfLife2"],
    );
}

#[test]
fn rust_has_a_deep_stack() {
    passes(rust(
        "fn depth(n: u32) -> u8 { let frame = [0; 200]; if n == 0 { 0 } else { depth(n - 1) + frame[9] } }
        impl Game { fn game_of_life(b: &mut Vec<Vec<i32>>) { if b.len() == 25 { depth(100_000); } step(b) } }",
    ));
}

#[test]
fn rust_solutions_are_each_checked() {
    let verdict = rust(
        "mod first { mod way { struct Solution; impl Solution {
            fn game_of_life(b: &mut Vec<Vec<i32>>) {}
        } } }
        impl Solution {
            pub fn game_of_life(b: &mut Vec<Vec<i32>>) { Self::game_of_life_start(b); step(b) }
            fn game_of_life_start(b: &mut Vec<Vec<i32>>) {}
            fn game_of_life_next(b: &Vec<Vec<i32>>) -> Vec<Vec<i32>> { b.clone() }
            fn game_of_life_2(b: &mut Vec<Vec<i32>>) { b[99][0] = 0; }
        }
        fn game_of_life(b: &mut Vec<Vec<i32>>) { step(b) }
        #[cfg(test)]
        mod tests { fn game_of_life(b: &mut Vec<Vec<i32>>) {} }",
    );
    let right = ["Solution::game_of_life", "game_of_life"];
    assert_verdicts(
        verdict,
        &right,
        &["first::way::Solution::game_of_life", "Solution::game_of_life_2"],
    );
}

#[test]
#[ignore = "needs javac"]
fn java_may_define_its_class_twice() {
    let verdict = java(
        "class Solution { void gameOfLife(int[][] b) {} }
        import java.text.*;
        class Solution { Solution() {} void gameOfLife(int[][] b) { Life.step(b); } }",
    );
    assert_verdicts(verdict, &["Solution_line3.gameOfLife"], &["Solution.gameOfLife"]);
}

#[test]
#[ignore = "needs javac"]
fn java_errors_quote_only_the_users_lines() {
    let error = java("class Solution { void gameOfLife(int[][] b) { oops(); } }").unwrap_err();
    assert!(error.contains("| class Solution { void") && !error.contains("import"), "{error}");
    let bad_import = java("// mine\nimport no.Such;\nclass A { void gameOfLife(int[][] b) {} }");
    fails(bad_import, &["does not compile at line 2"]);
    let bad_type = java("class Solution { void gameOfLife(char[][] b) {} }");
    fails(bad_type, &["was not found", "there is no method gameOfLife(int[][] board)"]);
}

#[test]
fn a_misspelt_function_name_is_reported() {
    for (file, source, name) in [
        ("a.java", "class Solution { void gameOflife(int[][] b) {} }", "gameOflife"),
        ("a.cpp", "// gameOfLife\nvoid GameOfLife(vector<vector<int>>& b) {}", "GameOfLife"),
        ("a.py", "def gameOfLfie(b): pass", "gameOfLfie"),
        ("a.js", "var gameoflife = function (b) {};", "gameoflife"),
        ("a.rs", "fn game_of_live(b: &mut Vec<Vec<i32>>) {}", "game_of_live"),
    ] {
        fails(
            verify(file, source),
            &["there is no function gameOfLife", &format!("rename {name}")],
        );
    }
}

#[test]
#[ignore = "needs python3"]
fn python_that_reads_stdin_is_diagnosed() {
    for line in ["n = int(input())", "text = sys.stdin.read()", "data = sys.stdin.buffer.read()"] {
        let verdict = python(&format!("def gameOfLife(b): step(b)\n{line}"));
        fails(verdict, &["reads from standard input at line 2", "__main__"]);
    }
}
