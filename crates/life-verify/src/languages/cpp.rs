//! Support for checking C++ solutions. The test harness, `driver.cpp`, includes the user's source
//! and a generated list of the solution functions in it.

use super::outline::{self, Function, Scope};
use super::tokens::{self, contains, joined};
use super::{BINARY, Insertion, Language, SIGABRT, SourceFile, file, line_at, with_insertions};

/// Builds a compiler command line that includes `$flags`. `-fno-access-control` lets the test
/// harness, `driver.cpp`, call a solution that is a private method.
macro_rules! compile_with {
    ($flags:literal) => {
        concat!(
            "c++ -g1 -w -pthread -fno-access-control -D_GLIBCXX_ASSERTIONS -Iinclude ",
            $flags,
            " driver.cpp -o driver.exe"
        )
    };
}

pub(super) const CPP: Language = Language {
    file: "solution.cpp",
    files,
    // The first command enables AddressSanitizer, which reports the line of an out-of-bounds
    // access, as it does on LeetCode. The other commands are fallbacks for compilers that lack the
    // sanitizer or C++23.
    compile: &[
        compile_with!("-std=c++2b -fsanitize=address -no-pie"),
        compile_with!("-std=c++2b"),
        compile_with!("-std=c++20"),
    ],
    run: BINARY,
    needs: "a C++ compiler, such as g++",
    stack_trace_signal: Some(SIGABRT),
    empty_solution: "void gameOfLife(vector<vector<int>>&) {}",
};

/// The C++ standard headers that are included automatically for every solution. Deprecated headers
/// are left out. So are `coroutine` and `execution`, because some compilers need an extra flag or
/// library for them. A solution must include those two itself.
const HEADERS: &str = "algorithm any array atomic barrier bit bitset cassert cctype cerrno cfenv \
    cfloat charconv chrono cinttypes climits clocale cmath compare complex concepts \
    condition_variable csetjmp csignal cstdarg cstddef cstdint cstdio cstdlib cstring ctime cuchar \
    cwchar cwctype deque exception expected filesystem flat_map flat_set format forward_list \
    fstream functional future generator initializer_list iomanip ios iosfwd iostream istream \
    iterator latch limits list locale map mdspan memory memory_resource mutex new numbers numeric \
    optional ostream print queue random ranges ratio regex scoped_allocator semaphore set \
    shared_mutex source_location span spanstream sstream stack stacktrace stdexcept stdfloat \
    stop_token streambuf string string_view syncstream system_error thread tuple type_traits \
    typeindex typeinfo unordered_map unordered_set utility valarray variant vector version";

fn files(source: &str) -> Vec<SourceFile> {
    let tokens = tokens::split(source, "\"");
    let functions = outline::functions(&tokens, &["class", "struct", "namespace"]);
    let solutions = outline::solutions(&functions, |function| {
        let parameters = joined(function.parameters).replace("std::", "");
        contains(function.before_name, "void") && parameters.starts_with("vector<vector<int>>&")
    });

    // `entries` lists the solution functions for the test harness to call, but a function may be
    // disabled by `#if 0`. So a `#define` is inserted into the source after each function, and its
    // entry is compiled only if that macro is defined.
    let mut marks = Vec::new();
    let mut entries = String::new();
    let mut calls = Vec::new();
    for function in &solutions {
        let call = call(function);
        // Functions that are called by the same expression share one item in `entries`. This
        // happens with overloads, and with definitions in both branches of an `#if`/`#else`.
        let index = calls.iter().position(|known| *known == call).unwrap_or(calls.len());
        if index == calls.len() {
            let label = call.replace("().", "::");
            entries += &format!("#ifdef LIFE_HAS_{index}\nENTRY({label:?}, ::{call})\n#endif\n");
            calls.push(call);
        }
        let offset = function.body.last().unwrap_or(&function.name).end();
        let line = line_at(source, offset);
        let text = format!("\n#define LIFE_HAS_{index}\n#line {line}\n");
        marks.push(Insertion { offset, text });
    }
    // Even if the scan above found no solution, the user's code may define one through a macro.
    // Call it by LeetCode's name, `gameOfLife`, and let the compiler report an error if it is
    // missing.
    if solutions.is_empty() {
        let owner = if contains(&tokens, "Solution") { "Solution()." } else { "" };
        entries = format!("ENTRY(\"gameOfLife\", {owner}gameOfLife)\n");
    }
    let marked = format!("#line 1 {:?}\n{}\n", CPP.file, with_insertions(source, marks));
    vec![
        // The unmodified source, from which the compiler quotes lines in its diagnostics.
        file(CPP.file, source),
        file("marked.cpp", marked),
        file("entries.cpp", entries),
        // Many solutions include this header, but only GCC provides it.
        file("include/bits/stdc++.h", all_headers()),
        file("driver.cpp", include_str!("../drivers/driver.cpp")),
    ]
}

fn all_headers() -> String {
    let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    HEADERS.split_whitespace().map(include).collect()
}

/// Returns the C++ expression that names `function` in a call, such as
/// `space::Solution().gameOfLife`.
fn call(function: &Function<'_>) -> String {
    let mut path: Vec<String> = function.scopes.iter().filter_map(scope_name).collect();
    let innermost = function.scopes.last();
    let mut is_method = innermost.is_some_and(|scope| scope.declaration[0].text != "namespace");

    // A method may be defined outside its class, as `void Solution::gameOfLife`.
    let outer_scopes = path.len();
    let mut before = function.before_name;
    while let [rest @ .., owner, first, second] = before
        && [first.text, second.text] == [":", ":"]
    {
        path.insert(outer_scopes, owner.text.to_owned());
        is_method = true;
        before = rest;
    }

    let name = function.name.text;
    if is_method {
        return format!("{}().{name}", path.join("::"));
    }
    path.push(name.to_owned());
    path.join("::")
}

/// Returns the name of a class or namespace, or `None` for an anonymous namespace.
fn scope_name(scope: &Scope<'_>) -> Option<String> {
    match scope.declaration {
        [keyword, path @ ..] if keyword.text == "namespace" && !path.is_empty() => {
            Some(joined(path))
        }
        [_, name, ..] => Some(name.text.to_owned()),
        _ => None,
    }
}
