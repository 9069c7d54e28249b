//! Support for checking Rust solutions. The user's source becomes a module of the test harness,
//! with a generated list of its solution functions appended.

use std::collections::BTreeSet;

use super::outline::{self, Function, Scope};
use super::tokens::{self, Token, contains, joined};
use super::{BINARY, Insertion, Language, SourceFile, file, with_insertions};

pub(super) const RUST: Language = Language {
    file: "solution.rs",
    files,
    // Disable overflow checks, because LeetCode lets an unsigned `0 - 1` wrap around, and many
    // correct solutions rely on that.
    compile: &[
        "rustc --edition 2021 -C overflow-checks=off --cap-lints allow driver.rs -o driver.exe",
    ],
    run: BINARY,
    needs: "Rust",
    stack_trace_signal: None,
    empty_solution: "fn game_of_life(_: &mut Vec<Vec<i32>>) {}",
};

fn files(source: &str) -> Vec<SourceFile> {
    let tokens = tokens::split(source, "\"");
    let functions = outline::functions(&tokens, &["mod", "impl"]);
    let mut solutions = outline::solutions(&functions, |function| {
        let takes_board = joined(function.parameters).contains("Vec<i32>");
        takes_board && contains(function.parameters, "&") && function.after_parameters.is_empty()
    });
    solutions.retain(|function| !is_for_tests(function));

    let mut insertions = Vec::new();
    let mut entries = String::new();
    for (index, function) in solutions.iter().enumerate() {
        let name = format!("life_verify_{index}");
        let path: Vec<&str> = owner(function).into_iter().chain([function.name.text]).collect();
        // A solution that takes the board by value is wrong, because it cannot update the caller's
        // board. Pass it a clone so that the code still compiles. The failed test then explains the
        // mistake more clearly than the compiler would.
        let argument = if contains(function.parameters, "&") { "board" } else { "board.clone()" };

        // The solution may be private, so put a public wrapper in the same module, and re-export
        // the wrapper from each enclosing module.
        let mut text = caller(&name, &path.join("::"), argument);
        let mut label = path.join("::");
        for module in function.scopes.iter().rev().filter(|scope| is_module(scope)) {
            let module_name = joined(&module.declaration[1..]);
            insertions.push(Insertion { offset: module.end, text });
            text = format!("pub use self::{module_name}::{name};");
            label = format!("{module_name}::{label}");
        }
        insertions.push(Insertion { offset: source.len(), text: format!("\n{text}") });
        entries += &format!("({label:?}, {name}), ");
    }

    let mut text = with_insertions(source, insertions) + "\n";
    // The scan above found no solution, but the user's code may define one through a macro. Call it
    // by LeetCode's name, `game_of_life`, and let the compiler report an error if it is missing.
    if solutions.is_empty() {
        let has_impl = declares(&tokens, &["impl"], "Solution");
        let path = if has_impl { "Solution::game_of_life" } else { "game_of_life" };
        text += &caller("life_verify", path, "board");
        entries += "(\"game_of_life\", life_verify)";
    }
    let owners: BTreeSet<&str> = solutions.iter().filter_map(owner).chain(["Solution"]).collect();
    for owner in owners {
        if !has_type(&tokens, owner) {
            text += &format!("\npub struct {owner};");
        }
    }
    text += &format!(
        "\npub const LIFE_VERIFY: &[(&str, fn(&mut Vec<Vec<i32>>) -> String)] = &[{entries}];\n"
    );
    vec![file(RUST.file, text), file("driver.rs", include_str!("../drivers/driver.rs"))]
}

/// Returns the source of a wrapper function that calls the solution at `path`. The wrapper returns
/// the solution's result as `Debug` text. This lets the test harness notice a solution that returns
/// a new board instead of updating the given one.
fn caller(name: &str, path: &str, argument: &str) -> String {
    format!(
        "pub fn {name}(board: &mut Vec<Vec<i32>>) -> String {{ \
         format!(\"{{:?}}\", {path}({argument})) }}"
    )
}

fn is_module(scope: &Scope<'_>) -> bool {
    scope.declaration[0].text == "mod"
}

/// Returns the name of the type whose `impl` block contains `function`, if any.
fn owner<'a>(function: &Function<'a>) -> Option<&'a str> {
    let scope = function.scopes.last().filter(|scope| !is_module(scope))?;
    scope.declaration.last().filter(|token| token.is_word()).map(|token| token.text)
}

fn is_for_tests(function: &Function<'_>) -> bool {
    let headers = function.scopes.iter().map(|scope| scope.header);
    headers.chain([function.before_name]).any(|header| joined(header).contains("#[cfg(test)]"))
}

fn declares(tokens: &[Token<'_>], keywords: &[&str], name: &str) -> bool {
    let mut outermost = tokens.windows(2).filter(|pair| pair[0].depth == 0);
    outermost.any(|pair| keywords.contains(&pair[0].text) && pair[1].text == name)
}

/// Returns `true` if the file declares or imports the type `name` at the top level.
fn has_type(tokens: &[Token<'_>], name: &str) -> bool {
    let imports_it = |statement: &[Token<'_>]| {
        let mut import =
            statement.iter().skip_while(|token| token.depth > 0 || token.text != "use");
        import.any(|token| token.text == name)
    };
    declares(tokens, &["struct", "enum", "type"], name)
        || tokens.split(|token| token.text == ";").any(imports_it)
}
