//! Support for solutions written in Python. The test harness is a Python script, which finds the
//! solution functions in the user's file with the `ast` module.

use super::{Language, SIGABRT, SourceFile, file};

pub(super) const PYTHON: Language = Language {
    file: "solution.py",
    files,
    compile: &[],
    run: if cfg!(windows) { "python -X utf8 driver.py" } else { "python3 -X utf8 driver.py" },
    needs: "Python 3",
    stack_trace_signal: Some(SIGABRT),
    empty_solution: "def gameOfLife(board): pass",
};

fn files(source: &str) -> Vec<SourceFile> {
    vec![
        file(PYTHON.file, source),
        file("driver.py", include_str!("../drivers/driver.py")),
        file("life_entries.py", include_str!("../drivers/life_entries.py")),
        file("life_python2.py", include_str!("../drivers/life_python2.py")),
    ]
}
