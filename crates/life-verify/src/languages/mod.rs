//! Per-language support for running a user's solution to LeetCode 289 (Game of Life). Each language
//! supplies the imports that a solution may omit, the compile and run commands, and a test harness
//! called the *driver*. Code added to the user's source never changes its line numbers.

mod cpp;
mod java;
mod javascript;
mod outline;
mod python;
mod rust;
mod tokens;

pub(crate) use java::IMPORTS as JAVA_IMPORTS;

pub(crate) const EXTENSIONS: &str = ".py, .java, .cpp, .js or .rs";

/// Signal numbers, which are the same on every Unix system.
const SIGQUIT: i32 = 3;
const SIGABRT: i32 = 6;

/// Name of the executable that is built in the temporary folder from the user's solution and the
/// test harness.
pub(crate) const BINARY: &str = "driver.exe";

pub(crate) struct Language {
    /// File name under which the user's source is saved, and which appears in the tools'
    /// diagnostics.
    pub(crate) file: &'static str,
    /// Generates all the files needed to run the given source, including the test harness that
    /// calls the solution.
    pub(crate) files: fn(&str) -> Vec<SourceFile>,
    /// Alternative compile commands, tried in order. Empty for an interpreted language.
    pub(crate) compile: &'static [&'static str],
    pub(crate) run: &'static str,
    /// Name of the software to install, for the error message when a command is missing.
    pub(crate) needs: &'static str,
    /// Signal that makes the running test program print a stack trace. It is sent when a solution
    /// hangs, to find out where.
    pub(crate) stack_trace_signal: Option<i32>,
    /// Source of a solution that does nothing. If even this fails to start, the toolchain is
    /// broken.
    pub(crate) empty_solution: &'static str,
}

pub(crate) struct SourceFile {
    pub(crate) name: &'static str,
    pub(crate) text: String,
}

fn file(name: &'static str, text: impl Into<String>) -> SourceFile {
    SourceFile { name, text: text.into() }
}

/// Returns the language for a lower-case file extension, or `None` if it is not supported.
pub(crate) fn by_extension(extension: &str) -> Option<&'static Language> {
    match extension {
        "py" => Some(&python::PYTHON),
        "java" => Some(&java::JAVA),
        "cpp" | "cc" | "cxx" => Some(&cpp::CPP),
        "js" => Some(&javascript::JAVASCRIPT),
        "rs" => Some(&rust::RUST),
        _ => None,
    }
}

/// Returns an error if the source never mentions `gameOfLife` or `game_of_life`. Without this
/// check, the compiler would report a confusing error in the generated code that calls the
/// solution.
pub(crate) fn check_names_a_solution(source: &str) -> Result<(), String> {
    let tokens = tokens::split(source, "");
    if tokens.iter().any(|token| outline::has_solution_prefix(token.text)) {
        return Ok(());
    }
    let is_misspelt = |name: &&str| {
        strsim::osa_distance(&name.to_lowercase().replace('_', ""), "gameoflife") <= 2
    };
    let calls = tokens.windows(2).filter(|pair| matches!(pair[1].text, "(" | "="));
    let advice = match calls.map(|pair| pair[0].text).find(is_misspelt) {
        Some(name) => format!("; rename {name}"),
        None => String::new(),
    };
    Err(format!("there is no function gameOfLife (game_of_life in Rust){advice}"))
}

/// Text to insert into a source file before the byte at `offset`.
struct Insertion {
    offset: usize,
    text: String,
}

fn with_insertions(source: &str, mut insertions: Vec<Insertion>) -> String {
    insertions.sort_by_key(|insertion| insertion.offset);
    let mut text = String::new();
    let mut copied = 0;
    for insertion in insertions {
        text += &source[copied..insertion.offset];
        text += &insertion.text;
        copied = insertion.offset;
    }
    text + &source[copied..]
}

fn line_at(source: &str, offset: usize) -> usize {
    source[..offset].matches('\n').count() + 1
}
