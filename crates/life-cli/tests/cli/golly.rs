//! Compares results cell by cell with `bgolly`, the command-line version of the Golly simulator.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Folder;

const GOLLY: &str = "/usr/share/golly";

/// Runs `bgolly` on `file` up to `generation` and returns the result. Uses the macrocell format,
/// which is the only `bgolly` output that preserves the pattern's position.
fn bgolly(
    folder: &Folder,
    file: &Path,
    generation: u64,
    is_history: bool,
) -> life_engines::io::Document {
    let mut command = Command::new("bgolly");
    command.args([
        "-q",
        "-q",
        "-a",
        if is_history { "RuleLoader" } else { "HashLife" },
        "-s",
        &format!("{GOLLY}/Rules/"),
    ]);
    let output = command
        .args(["-m", &generation.to_string(), "-o"])
        .arg(folder.path("golly.mc"))
        .arg(file)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    folder.open("golly.mc")
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
#[ignore = "needs Debian's golly"]
fn every_supported_file_of_gollys_life_folder() {
    let folder = Folder::new();
    let mut compared = 0;
    for file in files_under(&Path::new(GOLLY).join("Patterns/Life")) {
        if file.extension().is_some_and(|extension| extension == "zip" || extension == "lua") {
            continue;
        }
        let generations = if file.ends_with("torus.rle") { "1000" } else { "30" };
        let output = folder
            .run_args(&["run", file.to_str().unwrap(), "-n", generations, "-o", "ours.rle"], "");
        if output.stderr.contains("not supported") {
            println!("{}", output.stderr.trim());
            continue;
        }
        output.ok();
        let ours = folder.open("ours.rle");
        let is_history = Command::new("zgrep")
            .args(["-q", "rule = LifeHistory"])
            .arg(&file)
            .status()
            .unwrap()
            .success();
        assert_eq!(
            ours.pattern(),
            bgolly(&folder, &file, ours.generation(), is_history).pattern(),
            "{file:?}"
        );
        compared += 1;
    }
    println!("{compared} files agree");
    assert!(compared > 140);
}

#[test]
#[ignore = "needs Debian's golly"]
fn golly_resumes_our_files() {
    for universe in
        ["--edges none", "--edges wrap", "--size 67x51", "--size 64x49 --edges wrap -r B36/S23"]
    {
        for name in ["part.rle", "part.mc", "part.rle.gz"] {
            let folder = Folder::new();
            folder.life(&format!("run --soup 40x30 {universe} -n 333 -o {name}"));
            folder.life(&format!("run --soup 40x30 {universe} -n 900 -o whole.rle"));
            assert_eq!(
                bgolly(&folder, &folder.path(name), 900, false).pattern(),
                folder.open("whole.rle").pattern(),
                "{universe} {name}"
            );
        }
    }
}

/// Golly's HashLife does not support B0 rules (birth with no live neighbours), and the RLE that
/// `bgolly` writes has no position or generation. The RLE header and body are therefore compared as
/// text.
#[test]
#[ignore = "needs Debian's golly"]
fn b0_torus_files_are_interchangeable_with_golly() {
    let folder = Folder::new();
    let runs_of = |name: &str| {
        let text = std::fs::read_to_string(folder.path(name)).unwrap();
        text[text.find("x = ").unwrap()..].replace('\n', "")
    };
    let bgolly = |from: &str, generation: u64| {
        let mut command = Command::new("bgolly");
        command.current_dir(folder.path("")).args(["-q", "-q", "-m", &generation.to_string()]);
        assert!(command.args(["-o", "golly.rle", from]).output().unwrap().status.success());
    };
    for rule in ["B03/S23", "B013/S123", "B0123478/S34678", "B0123478/S01234678", "B02a/S12"] {
        for (first, last) in [(4, 11), (5, 12), (5, 9)] {
            let run = format!("run --soup 40x30 --edges wrap -r {rule}");
            folder.life(&format!("{run} -n {first} -o part.rle"));
            folder.life(&format!("{run} -n {last} -o whole.rle"));
            bgolly("part.rle", last);
            assert_eq!(runs_of("golly.rle"), runs_of("whole.rle"), "{rule} {first}");

            // Golly's output has no generation number, so both programs start it at 0.
            std::fs::rename(folder.path("golly.rle"), folder.path("theirs.rle")).unwrap();
            bgolly("theirs.rle", first);
            folder.life(&format!("run theirs.rle -n {first} -o ours.rle"));
            assert_eq!(runs_of("golly.rle"), runs_of("ours.rle"), "{rule} {first}");
        }
    }
}
