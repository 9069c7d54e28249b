//! Tests of `life census`, `life search` and `life merge`.

use std::process::{Command, Stdio};

use life_engines::census::Search;
use serde_json::json;

use crate::{Folder, LIFE, json, life, wait_until};

#[test]
fn a_census_is_csv_and_reports_uncounted_cells() {
    assert_eq!(
        life("census pi"),
        "apgcode,count,name\nxs4_33,6,block\nxp2_7,5,blinker\nxs8_6996,2,pond\n"
    );
    let folder = Folder::new();
    assert!(folder.run("census gosper-gun", "").stderr.contains("grows forever"));
    assert!(folder.run("census acorn -n 999", "").stderr.contains("not settled after 999"));
    folder.run("census --soup 9x9", "").fails(1, "--edges none");
    folder.run("census soup:C9:a", "").fails(1, "unknown symmetry");
}

#[test]
fn an_apgcode_is_written_for_a_periodic_pattern() {
    assert_eq!(life("run lwss --format apgcode"), "xq4_6frc\n");
    Folder::new()
        .run("run acorn --format apgcode", "")
        .fails(1, "are not a still life, an oscillator or a spaceship");
}

#[test]
fn info_gives_the_ash_and_the_growth() {
    let keys =
        ["kind", "final_generation", "census_settles_at", "growth", "growth_period", "gun_output"];
    let info = json("info r-pentomino -n 2000 --json");
    assert_eq!(
        json!(keys.map(|key| &info[key])),
        json!(["unsettled", 2000, 1103, null, null, null])
    );
    assert_eq!(info["census"][0], json!({"apgcode": "xs4_33", "count": 8, "name": "block"}));

    let info = json("info gosper-gun --json");
    let glider = json!([{"apgcode": "xq4_153", "count": 1, "name": "glider"}]);
    assert_eq!(
        json!(keys.map(|key| &info[key])),
        json!(["unsettled", 20_000, null, "gun", 30, glider])
    );
    assert_eq!(info["final_population"], 3384);
    assert_eq!(json("info soup:C1:a -r B2/S --json")["growth"], "explosive");
}

#[test]
fn a_picture_omits_escaping_ships_by_default() {
    let folder = Folder::new();
    let says_so = |flags: &str| {
        folder
            .run(&format!("render r-pentomino -n 1103 -o a.png{flags}"), "")
            .stderr
            .contains("escaping ships")
    };
    assert!(says_so("") && !says_so(" --scale 1") && !says_so(" --crop -9,-9,20,10 --scale 3"));
    let file = std::io::BufReader::new(std::fs::File::open(folder.path("a.png")).unwrap());
    assert_eq!(png::Decoder::new(file).read_info().unwrap().info().size(), (60, 30));
}

#[test]
fn a_split_or_threaded_search_gives_the_same_reproducible_results() {
    let folder = Folder::new();
    let whole = folder.life("search --prefix a --count 400 --threads 1 -o whole.csv");
    assert_eq!(folder.life("search --prefix a --count 400 --threads 3"), whole);
    folder.life("search --prefix a --count 150 -o first.csv");
    folder.life("search --prefix a --start 150 --count 250 -o second.csv");
    assert_eq!(folder.life("merge second.csv first.csv -o sum.csv"), whole);
    assert_eq!(Search::open(folder.path("sum.csv")), Search::open(folder.path("whole.csv")));

    folder.run("merge whole.csv first.csv", "").fails(1, "first.csv: the searches overlap");
    folder.run("merge first.csv -o second.csv", "").fails(1, "holds soups that would be lost");
    folder.run("search --prefix b --count 1 -o first.csv", "").fails(1, "cannot be merged");
    folder.run("search --prefix =b --count 1", "").fails(2, "letters, digits or _");

    let rarest: Vec<&str> = whole.lines().last().unwrap().split(',').collect();
    assert!(life(&format!("census soup:C1:{}", rarest[3])).contains(rarest[0]));
}

#[test]
fn a_search_that_is_killed_has_saved_its_work() {
    let folder = Folder::new();
    let mut command = Command::new(LIFE);
    command.args("search --prefix a --count 1e12 --threads 1 -o a.csv".split(' '));
    let mut child = command.current_dir(folder.path("")).stdout(Stdio::null()).spawn().unwrap();
    let saved = || Search::open(folder.path("a.csv")).map_or(0, |search| search.soups());
    wait_until(|| saved() > 0);
    child.kill().unwrap();
    child.wait().unwrap();

    let line = format!("search --prefix a --count {}", saved() + 100);
    let resumed = folder.run(&format!("{line} -o a.csv"), "");
    assert!(resumed.stderr.contains("done already"));
    assert_eq!(resumed.ok(), folder.life(&line));
}
