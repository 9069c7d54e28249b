//! Support for solutions written in JavaScript. For each solution in the user's file, the test
//! harness receives an expression that evaluates to the solution's function.
//!
//! If a file defines the same name twice, only the last definition takes effect. To run an earlier
//! solution, the harness renames the later definitions that would replace that solution or its
//! helpers.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::outline::{self, Function, has_solution_prefix};
use super::tokens::{self, Token, closing, contains, joined};
use super::{Language, SourceFile, file, line_at};

pub(super) const JAVASCRIPT: Language = Language {
    file: "solution.js",
    files,
    compile: &[],
    run: "node driver.cjs",
    needs: "Node.js",
    stack_trace_signal: None,
    empty_solution: "function gameOfLife(board) {}",
};

fn files(source: &str) -> Vec<SourceFile> {
    let tokens = tokens::split(source, "\"'`");
    let names = defined_names(&tokens);
    let mut functions = outline::functions(&tokens, &["class"]);
    functions.retain(|function| class_name(function).is_some());
    functions.extend(outermost_functions(&tokens, &names));
    functions.sort_by_key(|function| function.name.start);

    // Decide whether a function such as `gameOfLife2` is another solution or just a helper.
    // JavaScript has no parameter types, so go by the parameter's name. A solution's parameter is
    // called `board`, or has the same name as in `gameOfLife`. If the file has no `gameOfLife`, any
    // name is accepted.
    let exact = functions.iter().filter(|function| function.has_exact_name());
    let boards: Vec<String> = exact.map(|function| joined(function.parameters)).collect();
    let solutions = outline::solutions(&functions, |function| {
        let parameters = joined(function.parameters);
        boards.is_empty() || parameters == "board" || boards.contains(&parameters)
    });

    let names: Vec<Token<'_>> = names.iter().map(|&index| tokens[index]).collect();
    let mut entries: Vec<Value> =
        solutions.iter().map(|function| entry(source, function, &functions, &names)).collect();
    // If no definition was recognised, look for `gameOfLife` at run time. It may be assigned from
    // another expression, as in `const gameOfLife = solve`.
    if entries.is_empty() {
        let expression = "typeof gameOfLife === 'function' && gameOfLife";
        entries.push(json!({ "label": "gameOfLife", "expression": expression, "renamed": [] }));
    }
    vec![
        file(JAVASCRIPT.file, source),
        file("entries.json", Value::from(entries).to_string()),
        file("driver.cjs", include_str!("../drivers/driver.cjs")),
    ]
}

/// Returns the token indices of the names that are declared or assigned at the top level.
fn defined_names(tokens: &[Token<'_>]) -> Vec<usize> {
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let is_defined = |&index: &usize| {
        let previous = index.checked_sub(1).map_or("", text);
        let is_expression = index.checked_sub(2).map(text) == Some("=");
        let is_declared = ["var", "let", "const", "function", "class"].contains(&previous);
        let is_assigned = has_solution_prefix(text(index)) && text(index + 1) == "=";
        let is_name = tokens[index].depth == 0 && tokens[index].is_word() && previous != ".";
        is_name && !is_expression && (is_declared || is_assigned)
    };
    (0..tokens.len()).filter(is_defined).collect()
}

fn outermost_functions<'a>(tokens: &'a [Token<'a>], names: &[usize]) -> Vec<Function<'a>> {
    let ends = names.iter().skip(1).copied().chain([tokens.len()]);
    let definitions = names.iter().zip(ends).map(|(&start, end)| &tokens[start..end]);
    definitions.filter(|tokens| has_solution_prefix(tokens[0].text)).filter_map(function).collect()
}

/// Parses a function definition of the form `name(a) {`, `name = function (a) {`, `name = (a) =>`
/// or `name = a =>`.
fn function<'a>(definition: &'a [Token<'a>]) -> Option<Function<'a>> {
    let sign = definition.iter().position(|token| matches!(token.text, "(" | ">" | ";"))?;
    let (parameters, rest) = match definition[sign].text {
        "(" => {
            let close = closing(definition, sign)?;
            (&definition[sign + 1..close], &definition[close + 1..])
        }
        ">" => (&definition[sign.checked_sub(2)?..sign - 1], &definition[sign - 1..]),
        _ => return None,
    };
    if !matches!(rest.first()?.text, "{" | "=") {
        return None;
    }
    let end = rest.iter().position(|token| token.depth == 0 && matches!(token.text, "}" | ";"));
    Some(Function {
        scopes: Vec::new(),
        before_name: &[],
        name: definition[0],
        parameters,
        after_parameters: &[],
        body: &rest[..end.unwrap_or(rest.len())],
    })
}

fn class_name<'a>(function: &Function<'a>) -> Option<&'a str> {
    function.scopes.last()?.declaration.get(1).map(|name| name.text)
}

fn entry(
    source: &str,
    function: &Function<'_>,
    functions: &[Function<'_>],
    names: &[Token<'_>],
) -> Value {
    let Token { text: name, start, .. } = function.name;
    let class = class_name(function);
    let (mut label, expression) = match class {
        None => (name.to_owned(), name.to_owned()),
        Some(class) => {
            let is_static = contains(function.before_name, "static");
            let owner = if is_static { class.to_owned() } else { format!("new {class}()") };
            (format!("{class}.{name}"), format!("(board) => {owner}.{name}(board)"))
        }
    };

    let is_later_duplicate = |other: &&Function<'_>| {
        other.name.start > start && other.name.text == name && class_name(other) == class
    };
    let mut renamed: Vec<usize> =
        functions.iter().filter(is_later_duplicate).map(|duplicate| duplicate.name.end()).collect();
    if !renamed.is_empty() {
        label += &format!(" (line {})", line_at(source, start));
        renamed.extend(later_helpers(names, class.unwrap_or(name), start));
        renamed.sort_unstable();
        renamed.dedup();
    }
    json!({ "label": label, "expression": expression, "renamed": renamed })
}

/// Finds the helper functions that must be renamed before one solution in a file can run. Returns
/// the byte offset at which each of their names ends.
///
/// A file may hold several solutions, whose helpers often have the same names. In JavaScript, the
/// last definition of a name replaces the earlier ones, so later definitions must be renamed.
///
/// - `names` lists the names of all top-level definitions.
/// - `owner` names the solution's function, or its class if the solution is a method.
/// - `start` is the solution's byte offset in the file.
///
/// A helper may be defined before or after the solution that uses it. If a helper and `owner` are
/// defined the same number of times, the nth solution is assumed to use the nth definition of the
/// helper.
fn later_helpers(names: &[Token<'_>], owner: &str, start: usize) -> Vec<usize> {
    let mut definitions: HashMap<&str, Vec<Token<'_>>> = HashMap::new();
    for &name in names {
        definitions.entry(name.text).or_default().push(name);
    }
    let count_so_far = |tokens: &[Token<'_>]| tokens.partition_point(|name| name.start <= start);
    let owners = definitions.get(owner).map_or(&[][..], Vec::as_slice);
    let mut ends = Vec::new();
    for helpers in definitions.values() {
        let kept = count_so_far(if helpers.len() == owners.len() { owners } else { helpers });
        ends.extend(helpers.iter().skip(kept.max(1)).map(Token::end));
    }
    ends
}
