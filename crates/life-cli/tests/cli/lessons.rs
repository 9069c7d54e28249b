//! Checks that the solutions shown in the playground's lessons are correct, and that every line a
//! lesson highlights is actually executed.

use std::collections::HashSet;
use std::fs;
use std::process::Command;

use life_engines::{Edges, Rule};
use life_frontend::lesson::{Lesson, Method, Outline, Step};

use crate::Folder;

/// Test boards. The single cell, row and column make every bounds check fail at least once.
const BOARDS: [&str; 5] = [
    "[[1]]",
    "[[1,1,1]]",
    "[[1],[1],[0]]",
    "[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]",
    "[[1,1,0,1],[1,1,1,1],[0,0,0,0],[0,0,0,1]]",
];

/// Source line that begins the processing of a cell, in every solution except `Method::Bits`.
const START_OF_CELL: &str = "neighbours = 0";

/// Templates for a program that prints the line numbers of a solution as they are executed.
struct Language {
    extension: &'static str,
    and: &'static str,
    /// A statement that calls the solution on `BOARD`.
    call: &'static str,
    /// A program that defines `trace`, with the placeholders `SOLUTION` and `CALLS`.
    program: &'static str,
    /// A shell command that runs `Main.EXTENSION`.
    run: &'static str,
}

fn source(method: Method, extension: &str) -> String {
    let path = match (method, extension) {
        (Method::Marks | Method::SignedMarks, "rs") => "crates/life-inplace/src/textbook",
        (Method::PreviousRow, "rs") => "crates/life-rowbuffer/src/textbook",
        (Method::TwoBuffers, "rs") => "crates/life-parallel/src/textbook",
        (Method::Naive, _) => "docs/solutions/naive",
        (Method::Copy, _) => "docs/solutions/board_copy",
        (Method::Marks, _) => "docs/solutions/marks",
        (Method::SignedMarks, _) => "docs/solutions/signed_marks",
        (Method::PreviousRow, _) => "docs/solutions/previous_row",
        (Method::TwoBuffers, _) => "docs/solutions/two_buffers",
        (Method::Bits, _) => "docs/solutions/bits",
    };
    let file = fs::read_to_string(format!("../../{path}.{extension}")).unwrap();
    if extension != "rs" {
        return file;
    }
    // Extract the function that the lesson shows, and make it sequential, since it is compiled with
    // plain `rustc` and cannot use rayon.
    let name = if method == Method::SignedMarks { "game_of_life_signed" } else { "game_of_life" };
    let (_, rest) = file.split_once(&format!("fn {name}(")).unwrap();
    let function = rest.split("\n/// ").next().unwrap().replace("into_par_iter", "into_iter");
    format!("fn game_of_life({function}")
}

fn steps(board: &str, method: Method) -> Vec<Step> {
    let board = serde_json::from_str(board).unwrap();
    let lesson = Lesson { board, rule: Rule::LIFE, edges: Edges::Dead };
    let last = lesson.step(method, 0).unwrap().last;
    (0..=last).map(|index| lesson.step(method, index).unwrap()).collect()
}

fn line_number(source: &str, fragment: &str) -> usize {
    let lines = source.lines().enumerate();
    let matches: Vec<_> = lines.filter(|(_, line)| line.contains(fragment)).collect();
    assert_eq!(matches.len(), 1, "{fragment:?} must be on exactly one line of\n{source}");
    matches[0].0
}

/// Inserts a call of `trace` into each of the `traced` lines.
fn instrument(language: &Language, source: &str, traced: &HashSet<usize>) -> String {
    let instrument_line = |(number, line): (usize, &str)| {
        if !traced.contains(&number) {
            return line.to_owned();
        }
        let code = line.trim_start();
        let keyword =
            ["if ", "elif ", "} else if "].into_iter().find(|word| code.starts_with(word));
        let indent = line.len() - code.len();
        let (before, after) = match keyword {
            Some(word) if code[word.len()..].starts_with('(') => {
                line.split_at(indent + word.len() + 1)
            }
            Some(word) => line.split_at(indent + word.len()),
            None => line.split_at(indent),
        };
        let separator = if keyword.is_some() { language.and } else { ";" };
        format!("{before}trace({number}){separator} {after}")
    };
    source.lines().enumerate().map(instrument_line).collect::<Vec<_>>().join("\n")
}

/// Runs the solution, and returns for each of `BOARDS` the traced lines in the order they ran.
fn trace(language: &Language, source: &str, traced: &HashSet<usize>) -> Vec<Vec<usize>> {
    const END_OF_BOARD: usize = 999;

    let call = |board: &str| {
        let literal = match language.extension {
            "py" => board.to_owned(),
            "rs" => board.replace('[', "vec!["),
            _ => board.replace('[', "{").replace(']', "}"),
        };
        format!("{} trace({END_OF_BOARD});", language.call.replace("BOARD", &literal))
    };
    let mut solution = instrument(language, source, traced);
    if language.extension == "java" {
        solution = solution.replace("trace(", "Main.trace(");
    }
    let program = language.program.replace("CALLS", &BOARDS.map(call).join(" "));
    let folder = Folder::new();
    folder.write(&format!("Main.{}", language.extension), &program.replace("SOLUTION", &solution));
    let mut shell = Command::new("sh");
    let output = shell.args(["-c", language.run]).current_dir(folder.path("")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));

    let printed = String::from_utf8(output.stdout).unwrap();
    let numbers: Vec<usize> = printed.lines().map(|line| line.parse().unwrap()).collect();
    numbers.split_inclusive(|&number| number == END_OF_BOARD).map(<[_]>::to_vec).collect()
}

/// Returns the index, in reading order, of the cell that a step counts or writes.
fn cell_index(step: &Step) -> Option<usize> {
    let mut cells = step.figures[0].rows.iter().flat_map(|row| &row.cells);
    cells.position(|cell| cell.outline == Some(Outline::Current))
}

fn check_highlights(language: &Language, method: Method, source: &str) {
    let lessons = BOARDS.map(|board| steps(board, method));
    let fragments = lessons.iter().flatten().flat_map(|step| &step.lines);
    let mut traced: HashSet<usize> = fragments.map(|line| line_number(source, line)).collect();
    let start_of_cell = (method != Method::Bits).then(|| line_number(source, START_OF_CELL));
    traced.extend(start_of_cell);

    let traces = trace(language, source, &traced);
    assert_eq!(traces.len(), BOARDS.len());
    for (steps, ran) in lessons.iter().zip(traces) {
        let by_cell: Vec<&[usize]> = ran.split(|&line| Some(line) == start_of_cell).collect();
        for step in steps {
            for &fragment in &step.lines {
                let ran_in_step = match cell_index(step) {
                    Some(index) if fragment != START_OF_CELL => by_cell[index + 1],
                    _ => &ran,
                };
                let line = line_number(source, fragment);
                assert!(ran_in_step.contains(&line), "{fragment:?} did not run in {step:#?}");
            }
        }
    }
}

fn check(language: &Language) {
    for method in Method::ALL {
        let source = source(method, language.extension);
        let file = format!("solution.{}", language.extension);
        let folder = Folder::new();
        folder.write(&file, &source);
        let verdict = folder.run_args(&["verify", &file], "");
        if method == Method::Naive {
            assert!(verdict.code == Some(1) && verdict.stderr.contains("input:"), "{verdict:?}");
        } else {
            assert!(verdict.ok().starts_with("ok: all"), "{method:?}");
        }
        check_highlights(language, method, &source);
    }
}

#[test]
#[ignore = "needs python3"]
fn python() {
    check(&Language {
        extension: "py",
        and: " and",
        call: "Solution().gameOfLife(BOARD);",
        program: "def trace(line): print(line); return True\nSOLUTION\nCALLS",
        run: "python3 Main.py",
    });
}

#[test]
#[ignore = "needs javac"]
fn java() {
    check(&Language {
        extension: "java",
        and: " &&",
        call: "new Solution().gameOfLife(new int[][]BOARD);",
        program: "class Main {
            static boolean trace(int line) { System.out.println(line); return true; }
            public static void main(String[] arguments) { CALLS }
        }\nSOLUTION",
        run: "java Main.java",
    });
}

#[test]
#[ignore = "needs c++"]
fn cpp() {
    check(&Language {
        extension: "cpp",
        and: " &&",
        call: "{ vector<vector<int>> board = BOARD; Solution().gameOfLife(board); }",
        program: "#include <cstdio>
            bool trace(int line) { return printf(\"%d\\n\", line); }\nSOLUTION\nint main() { CALLS }",
        run: "c++ -o main Main.cpp && ./main",
    });
}

#[test]
#[ignore = "compiles fourteen programs"]
fn rust() {
    check(&Language {
        extension: "rs",
        and: " &&",
        call: "game_of_life(&mut BOARD);",
        program: "fn trace(line: u32) -> bool { println!(\"{line}\"); true }
            SOLUTION\nfn main() { CALLS }",
        run: "rustc -o main Main.rs && ./main",
    });
}
