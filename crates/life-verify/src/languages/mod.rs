//! What each language needs around a solution: its imports, a driver, and the commands.
//! Whatever is added to the user's text keeps its line numbers.

mod cpp;
mod java;
mod javascript;
mod outline;
mod python;
mod rust;
mod tokens;

pub(crate) use java::IMPORTS as JAVA_IMPORTS;

pub(crate) const EXTENSIONS: &str = ".py, .java, .cpp, .js or .rs";

/// These have the same numbers on every Unix.
const SIGQUIT: i32 = 3;
const SIGABRT: i32 = 6;

/// The name of a compiled program, in the temporary folder.
pub(crate) const BINARY: &str = "driver.exe";

pub(crate) struct Language {
    /// The name that error messages will give to the user's text.
    pub(crate) file: &'static str,
    /// All the files that are needed to run the user's text.
    pub(crate) files: fn(&str) -> Vec<SourceFile>,
    /// Commands to try in turn. None if there is nothing to compile.
    pub(crate) compile: &'static [&'static str],
    pub(crate) run: &'static str,
    /// What to install if a command is missing.
    pub(crate) needs: &'static str,
    /// The signal on which the driver prints where it is.
    pub(crate) where_signal: Option<i32>,
    /// A solution that starts wherever the language's tools work.
    pub(crate) empty_solution: &'static str,
}

pub(crate) struct SourceFile {
    pub(crate) name: &'static str,
    pub(crate) text: String,
}

fn file(name: &'static str, text: impl Into<String>) -> SourceFile {
    SourceFile { name, text: text.into() }
}

/// The language of a file's extension, which is in lower case.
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

/// Refuses a source that never mentions LeetCode's function. A compiler would report that as an
/// error in the driver.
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

/// Text to put into a source, before the byte at `offset`.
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
