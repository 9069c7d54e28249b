//! Cell for cell against Golly's `bgolly`.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Folder;

const GOLLY: &str = "/usr/share/golly";

/// Golly's result, as macrocell, which is the only output of `bgolly` that keeps the position.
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
