//! What each language needs around a solution: its imports, a driver, and the commands.
//!
//! A driver reads a board from each line of stdin, as its rows, its columns and its cells. It calls
//! the solution, and prints a line of `@life-verify `, `1` if another board was returned or else
//! `0`, the board as JSON, and ` @end`. Whatever is added to the user's text keeps its line numbers.

use signal_hook::consts::SIGABRT;

use super::source::{Word, words};

pub(super) const EXTENSIONS: &str = ".py, .java, .cpp, .js or .rs";

/// On this, a JVM prints its threads.
const SIGQUIT: i32 = 3;

/// The name of a compiled program, in the temporary folder.
pub(super) const BINARY: &str = "driver.exe";

pub(super) struct Recipe {
    /// The user's text, under the name that error messages will give.
    pub(super) solution: SourceFile,
    pub(super) driver: SourceFile,
    /// Commands of which one must succeed. None if there is nothing to compile.
    pub(super) compile: Vec<String>,
    pub(super) run: &'static str,
    /// What to install if a command is missing.
    pub(super) needs: &'static str,
    /// The signal on which the driver prints where it is.
    pub(super) where_signal: Option<i32>,
}

pub(super) struct SourceFile {
    pub(super) name: &'static str,
    pub(super) text: String,
}

fn file(name: &'static str, text: impl Into<String>) -> SourceFile {
    SourceFile { name, text: text.into() }
}

/// The recipe for a file's extension, which is in lower case.
pub(super) fn by_extension(extension: &str) -> Option<fn(&str) -> Recipe> {
    match extension {
        "py" => Some(python),
        "java" => Some(java),
        "cpp" | "cc" | "cxx" => Some(cpp),
        "js" => Some(javascript),
        "rs" => Some(rust),
        _ => None,
    }
}

fn python(source: &str) -> Recipe {
    Recipe {
        solution: file("solution.py", source),
        driver: file("driver.py", include_str!("drivers/driver.py")),
        compile: Vec::new(),
        run: if cfg!(windows) { "python -X utf8 driver.py" } else { "python3 -X utf8 driver.py" },
        needs: "Python 3",
        where_signal: Some(SIGABRT),
    }
}

fn javascript(source: &str) -> Recipe {
    Recipe {
        solution: file("solution.js", source),
        driver: file("driver.cjs", include_str!("drivers/driver.cjs")),
        compile: Vec::new(),
        run: "node driver.cjs",
        needs: "Node.js",
        where_signal: None,
    }
}

fn java(source: &str) -> Recipe {
    let mut first_line = "import java.util.*; import java.util.function.*; \
                          import java.util.stream.*; import java.math.*; "
        .to_owned();
    let mut body = source.to_owned();
    let mut outermost = words(source);
    outermost.retain(|word| word.is_outermost);
    let is_method_alone = outermost.iter().any(|word| word.text == "gameOfLife");
    // From the end, so that the earlier spans stay true.
    for word in outermost.iter().rev() {
        let start = word.span.start;
        let statement = source[start..].split_inclusive([';', '\n']).next().unwrap_or_default();
        match word.text {
            "import" => {
                first_line += statement.trim_end();
                body.replace_range(start..start + statement.trim_end().len(), "");
            }
            "package" => body.replace_range(start..start + statement.trim_end().len(), ""),
            // A public class would need a file of its own name.
            "public" => body.replace_range(word.span.clone(), "      "),
            _ => {}
        }
    }
    let text = if is_method_alone {
        format!("{first_line} class Solution {{ {body}\n}}\n")
    } else {
        format!("{first_line} {body}")
    };
    Recipe {
        solution: file("Solution.java", text),
        driver: file("LifeDriver.java", include_str!("drivers/LifeDriver.java")),
        compile: vec![
            "javac -J-XX:TieredStopAtLevel=1 -J-Dfile.encoding=UTF-8 -encoding UTF-8 -proc:none \
             -nowarn -cp . Solution.java LifeDriver.java"
                .to_owned(),
        ],
        run: "java -XX:TieredStopAtLevel=1 -Dfile.encoding=UTF-8 -cp . LifeDriver",
        needs: "a Java Development Kit",
        where_signal: Some(SIGQUIT),
    }
}

fn cpp(source: &str) -> Recipe {
    let has_class = declares(&words(source), &["class", "struct"], "Solution");
    let call = if has_class { "Solution().gameOfLife" } else { "gameOfLife" };
    let plain = format!(
        "c++ -std=c++20 -g1 -w -D_GLIBCXX_ASSERTIONS -DSOLVE={call} driver.cpp -o {BINARY}"
    );
    Recipe {
        solution: file("solution.cpp", source),
        driver: file("driver.cpp", include_str!("drivers/driver.cpp")),
        // The sanitizer finds the line of a bad index, as it does on LeetCode. Some compilers lack it.
        compile: vec![format!("{plain} -fsanitize=address -no-pie"), plain],
        run: BINARY,
        needs: "a C++ compiler, such as g++",
        where_signal: Some(SIGABRT),
    }
}

fn rust(source: &str) -> Recipe {
    let words = words(source);
    let has_impl = declares(&words, &["impl"], "Solution");
    let has_struct = declares(&words, &["struct", "enum"], "Solution");
    let declaration = if has_struct { "" } else { "pub struct Solution;" };
    let function = if has_impl { "Solution::game_of_life" } else { "game_of_life" };
    let argument = if takes_ownership(source, &words) { "board.clone()" } else { "board" };
    let text = format!(
        "{source}\n{declaration}\npub fn life_verify(board: &mut Vec<Vec<i32>>) -> String {{ \
         format!(\"{{:?}}\", {function}({argument})) }}\n"
    );
    Recipe {
        solution: file("solution.rs", text),
        driver: file("driver.rs", include_str!("drivers/driver.rs")),
        // LeetCode lets `0 - 1` wrap around, and many right solutions count on that.
        compile: vec![format!(
            "rustc --edition 2021 -C overflow-checks=off --cap-lints allow driver.rs -o {BINARY}"
        )],
        run: BINARY,
        needs: "Rust",
        where_signal: None,
    }
}

fn declares(words: &[Word<'_>], keywords: &[&str], name: &str) -> bool {
    words.windows(2).any(|pair| keywords.contains(&pair[0].text) && pair[1].text == name)
}

/// Whether `game_of_life` takes its board by value, which is a mistake that deserves a clear word.
fn takes_ownership(source: &str, words: &[Word<'_>]) -> bool {
    let Some(pair) = words.windows(2).find(|pair| declares(pair, &["fn"], "game_of_life")) else {
        return false;
    };
    let parameters = source[pair[1].span.end..].split(')').next().unwrap_or_default();
    !parameters.contains('&')
}
