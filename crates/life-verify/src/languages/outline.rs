//! Finds candidate solution functions and their enclosing scopes in languages that use braces.
//!
//! A solution has LeetCode's function name and one parameter. A function with a longer name, such
//! as `gameOfLife2`, also counts if it takes a board and no other candidate calls it as a helper.

use super::tokens::{Token, closing, contains};

const NAMES: [&str; 2] = ["gameOfLife", "game_of_life"];

/// A class, a namespace, a module or an `impl`.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    /// Tokens from the end of the previous item to the scope's opening brace, including attributes.
    pub(super) header: &'a [Token<'a>],
    /// Tokens from the scope's keyword, such as `class`, to its opening brace.
    pub(super) declaration: &'a [Token<'a>],
    /// Byte offset of the scope's closing brace.
    pub(super) end: usize,
}

#[derive(Clone)]
pub(super) struct Function<'a> {
    /// The enclosing scopes, outermost first.
    pub(super) scopes: Vec<Scope<'a>>,
    pub(super) before_name: &'a [Token<'a>],
    pub(super) name: Token<'a>,
    pub(super) parameters: &'a [Token<'a>],
    pub(super) after_parameters: &'a [Token<'a>],
    pub(super) body: &'a [Token<'a>],
}

pub(super) fn has_solution_prefix(name: &str) -> bool {
    NAMES.iter().any(|prefix| name.starts_with(prefix))
}

impl Function<'_> {
    pub(super) fn has_exact_name(&self) -> bool {
        NAMES.contains(&self.name.text)
    }

    /// Returns `true` if the function has one parameter, ignoring later ones with default values.
    fn has_one_parameter(&self) -> bool {
        let mut parameters = self.parameters.split(|token| token.text == ",").skip(1);
        !self.parameters.is_empty() && parameters.all(|more| more.is_empty() || contains(more, "="))
    }
}

/// Returns the function definitions whose names start with `gameOfLife` or `game_of_life`.
/// `keywords` are the keywords that open a scope, such as `class`.
pub(super) fn functions<'a>(tokens: &'a [Token<'a>], keywords: &[&str]) -> Vec<Function<'a>> {
    /// Maximum nesting depth of scopes. Real files never nest deeper, and each level costs another
    /// pass over the tokens.
    const MAX_SCOPES: usize = 16;

    let mut functions = Vec::new();
    let mut scopes = Vec::new();
    let mut header_start = 0;
    let mut index = 0;
    while let Some(token) = tokens.get(index) {
        if token.text == "{" {
            let Some(close) = closing(tokens, index) else { break };
            let header = &tokens[header_start..index];
            match scope_declaration(header, keywords) {
                Some(declaration) if scopes.len() < MAX_SCOPES => {
                    scopes.push(Scope { header, declaration, end: tokens[close].start });
                }
                _ => {
                    functions.extend(function(&scopes, header, &tokens[index..=close]));
                    index = close;
                }
            }
        } else if token.text == "}" {
            scopes.pop();
        }
        if matches!(token.text, "{" | "}" | ";") {
            header_start = index + 1;
        }
        index += 1;
    }
    functions
}

fn scope_declaration<'a>(header: &'a [Token<'a>], keywords: &[&str]) -> Option<&'a [Token<'a>]> {
    let keyword = header.iter().rposition(|token| keywords.contains(&token.text))?;
    let declaration = &header[keyword..];
    // A function header can also contain a scope keyword, as in `template <class T> void f(T)`. The
    // parenthesis distinguishes it from a scope.
    (!contains(declaration, "(")).then_some(declaration)
}

fn function<'a>(
    scopes: &[Scope<'a>],
    header: &'a [Token<'a>],
    body: &'a [Token<'a>],
) -> Option<Function<'a>> {
    let name = header.iter().rposition(|token| has_solution_prefix(token.text))?;
    let open = (name..header.len()).find(|&index| header[index].text == "(")?;
    let close = closing(header, open)?;
    Some(Function {
        scopes: scopes.to_vec(),
        before_name: &header[..name],
        name: header[name],
        parameters: &header[open + 1..close],
        after_parameters: &header[close + 1..],
        body,
    })
}

/// Returns the functions to test as solutions. A solution has one parameter, and is normally named
/// `gameOfLife` or `game_of_life`.
///
/// A function with a longer name, such as `gameOfLife2`, also counts if `has_leetcode_signature`
/// accepts it. However, if another of the `functions` calls it, it is treated as a helper and left
/// out.
pub(super) fn solutions<'a>(
    functions: &[Function<'a>],
    has_leetcode_signature: impl Fn(&Function<'a>) -> bool,
) -> Vec<Function<'a>> {
    let is_helper = |function: &Function<'_>| {
        let name = function.name.text;
        functions.iter().any(|other| other.name.text != name && contains(other.body, name))
    };
    let is_solution = |function: &&Function<'a>| {
        let is_variant = || has_leetcode_signature(function) && !is_helper(function);
        function.has_one_parameter() && (function.has_exact_name() || is_variant())
    };
    functions.iter().filter(is_solution).cloned().collect()
}
