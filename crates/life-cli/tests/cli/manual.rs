//! Checks that the output quoted in the manual is what the command prints.

use std::path::Path;

use crate::Folder;

fn read_page(path: &str) -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    std::fs::read_to_string(root.join(path)).unwrap().replace("\r\n", "\n")
}

/// Returns the contents of each fenced code block that is marked with `language`.
fn code_blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let opening_fence = format!("```{language}\n");
    let after_fences = page.split(&opening_fence).skip(1);
    after_fences.map(|rest| rest.split("```").next().unwrap()).collect()
}

#[test]
fn each_console_example_is_reproduced() {
    let page = read_page("docs/command-line.md");
    let examples = code_blocks(&page, "console");
    assert!(!examples.is_empty());
    for example in examples {
        let (command, output) = example.split_once('\n').unwrap();
        let command = command.strip_prefix("$ life ").unwrap().replace('"', "");
        assert_eq!(Folder::new().life(&command), output, "life {command}");
    }
}

#[test]
fn the_readme_quotes_the_output_of_its_first_command() {
    let readme = read_page("README.md");
    let board = readme.split_once("echo '").unwrap().1.split('\'').next().unwrap();
    let output = Folder::new().run("run -", board).ok();
    assert!(readme.contains(&format!("`{}`", output.trim())), "{output}");
}

#[test]
fn the_sample_search_file_is_the_start_of_a_real_one() {
    let folder = Folder::new();
    folder.life("search --prefix k_life --start 1 --count 1 -o search.csv");
    let file = std::fs::read_to_string(folder.path("search.csv")).unwrap();

    let page = read_page("docs/census.md");
    let sample = code_blocks(&page, "text")[0].strip_suffix("…\n").unwrap();
    assert!(file.starts_with(sample), "{file}");
}
