use crate::{Folder, LIFE, Output, wait_until};

fn verify(command: &[&str]) -> Output {
    Folder::new().run_args(&[&["verify", "--"], command].concat(), "")
}

#[test]
fn a_correct_solution_passes() {
    assert!(verify(&[LIFE, "run", "-", "-e", "inplace"]).ok().starts_with("ok: all"));
    assert!(verify(&[LIFE, "run", "-", "--format", "csv"]).ok().starts_with("ok: all"));
}

#[test]
fn a_wrong_answer_is_shown_on_a_small_board() {
    verify(&["cat"]).fails(1, "input      expected   actual\n  1          0          1");
    verify(&[LIFE, "run", "-", "-r", "B36/S23"]).fails(1, "3 rows and 3 columns");
    verify(&["cat"]).fails(1, "run:\n  life explain \"[[1]]\"");
    assert!(Folder::new().run_args(&["explain", "[[1]]"], "").ok().ends_with("\n  0\n"));
}

#[test]
fn other_failures_are_told_apart() {
    verify(&["sh", "-c", "echo oops >&2; exit 3"])
        .fails(1, "crashed (exit status: 3)\n  | oops\ninput: [[1]]");
    verify(&["echo", "$HOME"])
        .fails(1, "unreadable: expected a matrix of 0 and 1, but it printed \"$HOME\\n\"");
    verify(&["yes"]).fails(1, "unreadable");
    verify(&["echo", "[[2]]"]).fails(1, "a cell must be 0 or 1, not 2");
    verify(&["no-such-program"]).fails(1, "cannot start no-such-program");
    Folder::new().run("verify --timeout 0.2 -- sleep 60", "").fails(1, "hung");
}

#[test]
fn noise_and_background_children_are_no_failures() {
    let wrong = "first wrong cell";
    verify(&["sh", "-c", "head -c 5000000 /dev/zero >&2 && cat"]).fails(1, wrong);
    verify(&["sh", "-c", "sleep 60 & cat"]).fails(1, wrong);
}

#[test]
fn no_grandchild_outlives_a_timeout() {
    let folder = Folder::new();
    let fifo = folder.path("fifo");
    assert!(std::process::Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    // Reading a FIFO ends only when every process that holds it open for writing has ended.
    let reader = std::thread::spawn(|| std::fs::read(fifo));
    let script = "exec 3> fifo; sleep 600 & sleep 600";
    folder.run_args(&["verify", "--timeout", "0.5", "--", "sh", "-c", script], "").fails(1, "hung");
    wait_until(|| reader.is_finished());
}

#[test]
#[ignore = "needs python3"]
fn python_solutions() {
    let solution = |condition: &str| {
        format!(
            "import json, sys
b = json.load(sys.stdin)
def cell(y, x): return b[y][x] if 0 <= y < len(b) and ({condition}) else 0
def block(y, x): return sum(cell(y + j, x + i) for j in (-1, 0, 1) for i in (-1, 0, 1))
print([[int(block(y, x) == 3 or block(y, x) == 4 and c == 1) for x, c in enumerate(r)] for y, r in enumerate(b)])"
        )
    };
    let verify = |condition| verify(&["python3", "-c", &solution(condition)]);
    assert!(verify("0 <= x < len(b[0])").ok().starts_with("ok: all"));
    verify("0 <= x < len(b[0]) and len(b[0]) > 1").fails(1, "3 rows and 1 column,");
}
