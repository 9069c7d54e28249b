//! Tests of `life stats`.

use std::io::Read;
use std::process::{Command, Stdio};

use crate::{Folder, LIFE, life};

fn last_row(line: &str) -> String {
    life(line).lines().last().unwrap().to_owned()
}

#[test]
fn prints_the_first_every_kth_and_last_generation() {
    let header = "generation,population,x,y,width,height\n";
    assert_eq!(life("stats glider"), format!("{header}0,5,0,0,3,3\n"));
    assert_eq!(
        life("stats glider -n 10 --every 4"),
        format!("{header}0,5,0,0,3,3\n4,5,1,1,3,3\n8,5,2,2,3,3\n10,5,2,3,3,3\n")
    );
    assert_eq!(
        Folder::new().run("stats - -n 1", "#CXRLE Gen=9\no!").ok(),
        format!("{header}9,1,0,0,1,1\n10,0,0,0,0,0\n")
    );
}

#[test]
fn known_populations() {
    assert!(last_row("stats --soup 1024x1024 -n 1000").starts_with("1000,43952,"));
    assert!(
        last_row("stats --soup 1024x1024 -n 1e3 --edges wrap --threads 3")
            .starts_with("1000,44845,")
    );
    assert!(last_row("stats --soup 1024x1024 -n 10000 --edges none").starts_with("10000,35335,"));
    assert_eq!(last_row("stats r-pentomino -n 1103"), "1103,116,-240,-258,501,525");
    assert!(last_row("stats acorn -n 5206").starts_with("5206,633,"));
    assert!(
        last_row("stats gosper-gun -n 2^60").starts_with("1152921504606846976,192153584101141")
    );
}

#[test]
fn limits_are_errors() {
    let folder = Folder::new();
    folder
        .run("stats - -n 2", "#CXRLE Gen=18446744073709551614\n2o$2o!")
        .fails(1, "exceeds the limit of 2^64 - 1");
    folder.run("stats lwss -n 1e19", "").fails(1, "coordinate limit");
    folder.run("stats --soup 2000000000x2000000000", "").fails(1, "memory limit");
    folder
        .run("stats - -e bitpacked", "x = 1, y = 1, rule = B3/S23:T2000000000\no!")
        .fails(1, "memory limit");
    folder.run("stats - -e sparse", "x = 1, y = 1\n4000000000000o!").fails(1, "memory limit");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut command = Command::new(LIFE);
    command.args("stats blinker -n 1e15 --every 1".split(' '));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn sources_match_the_table_shared_by_all_front_ends() {
    let folder = crate::Folder::new();
    let table = concat!(env!("CARGO_MANIFEST_DIR"), "/../life-frontend/tests/sources.tsv");
    for row in std::fs::read_to_string(table).unwrap().lines() {
        let (source, expected) = row.split_once('\t').unwrap();
        let output = folder.run_args(&["stats", source], "");
        match expected.parse::<u64>() {
            Ok(population) => assert!(output.ok().contains(&format!("\n0,{population},")), "{row}"),
            Err(_) => output.fails(1, expected),
        }
    }
}
