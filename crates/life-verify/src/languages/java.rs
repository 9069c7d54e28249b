//! Support for solutions written in Java. The test harness is given the names of the solution
//! methods, and finds their classes by reflection.

use std::collections::BTreeSet;

use super::tokens::{self, Token, closing, contains, joined};
use super::{Insertion, Language, SIGQUIT, SourceFile, file, line_at, outline, with_insertions};

/// The Java toolchain. The flags limit the JVM's memory, because by default it reserves so much
/// address space that it cannot start under `ulimit -v`.
pub(super) const JAVA: Language = Language {
    file: "Solution.java",
    files,
    compile: &["javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-Xmx512m \
                -J-XX:CompressedClassSpaceSize=64m -J-Dfile.encoding=UTF-8 -encoding UTF-8 \
                -proc:none -nowarn -cp . Solution.java LifeDriver.java leetcode/Pair.java"],
    run: "java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx512m -XX:CompressedClassSpaceSize=64m \
          -Dfile.encoding=UTF-8 -cp . LifeDriver",
    needs: "a Java Development Kit",
    stack_trace_signal: Some(SIGQUIT),
    empty_solution: "void gameOfLife(int[][] board) {}",
};

/// Imports that are added to every solution. They are wildcard imports, so a class that the user
/// defines, such as `Pair`, takes precedence.
pub(crate) const IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
                       import java.util.concurrent.*; import java.util.concurrent.atomic.*; \
                       import java.io.*; import java.math.*; import leetcode.*; ";

fn files(source: &str) -> Vec<SourceFile> {
    let source = source.replace("javafx.util.", "leetcode.");
    let source = with_distinct_solutions(&source);
    let tokens = tokens::split(&source, "\"");
    vec![
        file(JAVA.file, compilation_unit(&source, &tokens)),
        file("methods.txt", method_names(&tokens).join("\n")),
        file("LifeDriver.java", include_str!("../drivers/LifeDriver.java")),
        file("leetcode/Pair.java", include_str!("../drivers/Pair.java")),
    ]
}

fn method_names<'a>(tokens: &'a [Token<'a>]) -> Vec<&'a str> {
    let functions = outline::functions(tokens, &["class", "interface"]);
    let solutions = outline::solutions(&functions, |function| {
        contains(function.before_name, "void") && joined(function.parameters).contains("[][]")
    });
    let mut names = BTreeSet::from(["gameOfLife"]);
    names.extend(solutions.iter().map(|function| function.name.text));
    names.into_iter().collect()
}

/// Renames every `Solution` class except the first, so that a file with several solutions compiles.
/// The new name contains the class's line number, as in `Solution_line12`. References to the class
/// inside its own body are renamed too.
fn with_distinct_solutions(source: &str) -> String {
    let tokens = tokens::split(source, "\"");
    let is_definition = |&index: &usize| {
        tokens[index].depth == 0 && joined(&tokens[index - 1..=index]) == "classSolution"
    };
    let mut suffixes = Vec::new();
    for name in (1..tokens.len()).filter(is_definition).skip(1) {
        let open = (name..tokens.len()).find(|&index| tokens[index].text == "{");
        let close = open.and_then(|open| closing(&tokens, open)).unwrap_or(name);
        let suffix = format!("_line{}", line_at(source, tokens[name].start));
        let uses = tokens[name..=close].iter().filter(|token| token.text == "Solution");
        suffixes.extend(uses.map(|token| Insertion { offset: token.end(), text: suffix.clone() }));
    }
    with_insertions(source, suffixes)
}

/// Turns the user's `source` into a complete Java file. Adds `IMPORTS`, and wraps the code in a
/// class if `gameOfLife` is not already in one. All of the user's code keeps its line numbers.
fn compilation_unit(source: &str, tokens: &[Token<'_>]) -> String {
    let mut first_line = IMPORTS.to_owned();
    let mut body = source.to_owned();
    let mut end_of_imports = 0;
    let mut has_declarations = false;
    let outermost = tokens.iter().filter(|token| token.depth == 0);
    let is_method_alone = outermost.clone().any(|token| token.text == "gameOfLife");
    for token in outermost {
        let statement = || {
            let rest = &source[token.start..];
            rest.split_inclusive([';', '\n']).next().unwrap_or_default().trim_end()
        };
        has_declarations |= token.text == "{";
        let removed = match token.text {
            "import" if !has_declarations => {
                end_of_imports = token.start + statement().len();
                continue;
            }
            // This import follows a class or method, as happens when two solutions are pasted into
            // one file. Java requires imports at the top, so move it to the first line.
            "import" => {
                first_line += statement();
                statement()
            }
            "package" => statement(),
            // Remove `public`, because a public class must be in a file with the same name.
            "public" => token.text,
            _ => continue,
        };
        // Overwrite with spaces, so that the byte offsets of later tokens stay valid.
        body.replace_range(token.start..token.start + removed.len(), &" ".repeat(removed.len()));
    }
    if is_method_alone {
        body.insert_str(end_of_imports, " class Solution { ");
        body += "\n}\n";
    }
    first_line + &body
}
