use crate::{Folder, life};

const EXAMPLE: &str = "[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]";

#[test]
fn the_example_on_every_engine() {
    let folder = Folder::new();
    for engine in
        ["auto", "inplace", "inplace-signed", "rowbuffer", "parallel", "bitpacked", "sparse"]
    {
        let output = folder.run(&format!("run - -e {engine}"), EXAMPLE);
        assert_eq!((&*output.stdout, &*output.stderr), ("[[0,0,0],[1,0,1],[0,1,1],[0,1,0]]\n", ""));
    }
    folder.run("run - -e hashlife", EXAMPLE).fails(1, "leave out -e");
    for engine in ["sparse", "hashlife"] {
        assert_eq!(
            folder.run(&format!("run - -e {engine} --edges none"), EXAMPLE).ok(),
            "[[1,0,1],[0,1,1],[0,1,0]]\n"
        );
    }
}

#[test]
fn a_saved_run_resumes_exactly() {
    for universe in
        ["--edges none", "--edges wrap", "--size 67x51", "--size 64x49 --edges wrap -r B36/S23"]
    {
        for extension in ["rle", "mc", "rle.gz"] {
            let folder = Folder::new();
            folder.life(&format!("run --soup 40x30 {universe} -n 333 -o part.{extension}"));
            let resumed = folder.life(&format!("run part.{extension} -n 567 --format rle"));
            assert_eq!(resumed, folder.life(&format!("run --soup 40x30 {universe} -n 900")));
            assert_eq!(
                resumed,
                folder.life(&format!("run part.{extension} {universe} -n 567 --format rle"))
            );
            assert!(resumed.contains("Gen=900"));
        }
    }
}

#[test]
fn the_format_comes_from_the_flag_the_name_or_the_input() {
    let folder = Folder::new();
    folder.life("run block -o a.MC");
    folder.life("run block -o b.rle --format life106");
    folder.life("run a.MC -o c.txt");
    let formats = ["a.MC", "b.rle", "c.txt"].map(|name| folder.open(name).format().unwrap().name());
    assert_eq!(formats, ["mc", "life106", "mc"]);
    folder.run("run block -o d.png", "").fails(2, "life render");
    assert!(folder.run("run - -o -", "1 1\n1 0").ok().starts_with("[[1,1]"));
    folder.life("run block -o d.cells.gz");
    assert_eq!(std::fs::read(folder.path("d.cells.gz")).unwrap()[..2], [0x1f, 0x8b]);
    folder
        .run("run replicator --format life106", "")
        .fails(0, "warning: life106 cannot hold the rule B36/S23");
}

#[test]
fn flags_win_over_the_file() {
    let folder = Folder::new();
    let run = |flags: &str, text: &str| folder.run(&format!("run - -n 0 {flags}"), text);
    assert_eq!(
        run("--size 5x4 --format json", "3o!").ok(),
        "[[0,0,0,0,0],[0,0,0,0,0],[0,1,1,1,0],[0,0,0,0,0]]\n"
    );
    assert_eq!(run("--size 5x1", "1,0,0").ok(), "[[0,1,0,0,0]]\n");
    assert_eq!(run("--size 1x1", "0,0,1").ok(), "[[1]]\n");
    run("--size 2x9", "3o!").fails(1, "the pattern is 3x1, and does not fit on a 2x9 board");

    let torus = "x = 3, y = 1, rule = B2-a/S12:T9,9\n3o!";
    assert!(run("-r B36/S23", torus).ok().contains("rule = B36/S23:T9,9"));
    assert!(run("-r Life --edges dead", torus).ok().contains("rule = B3/S23:P9,9"));
    assert!(run("-r Life:P20,30", torus).ok().contains("rule = B3/S23:P20,30"));
    assert_eq!(
        run("-r Life --edges none", torus).ok(),
        "#CXRLE Pos=-1,0\nx = 3, y = 1, rule = B3/S23\n3o!\n"
    );
}

#[test]
fn edges_make_a_picture_a_board_with_its_margins() {
    let run = |edges: &str, picture: &str| {
        Folder::new().run(&format!("run - --edges {edges} --format json"), picture)
    };
    let blinker = "###.\n....\n....\n....";
    assert_eq!(run("dead", blinker).ok(), "[[0,1,0,0],[0,1,0,0],[0,0,0,0],[0,0,0,0]]\n");
    assert_eq!(run("wrap", blinker).ok(), "[[0,1,0,0],[0,1,0,0],[0,0,0,0],[0,1,0,0]]\n");
    run("wrap", ".O\nOOO").fails(2, "--edges needs --size WxH");
}

#[test]
fn a_wall_or_a_code_of_another_rule_needs_the_rule() {
    let folder = Folder::new();
    folder.write("ship.txt", "xq7_137");
    for source in ["xq7_137", "ship.txt", "-"] {
        folder.run(&format!("info {source}"), "xq7_137").fails(1, "give its rule with --rule");
        let output = folder.run(&format!("run {source} -n 0 --rule B36/S23"), "xq7_137");
        assert!(output.ok().ends_with("3o$b2o$2bo!\n"));
    }
    let wall = "x = 3, y = 1, rule = LifeHistory\nA.F!";
    folder.run("run -", wall).fails(1, "give the rule with --rule");
    let far_wall = "x = 54, y = 1, rule = LifeHistory\n3A50.F!";
    assert!(folder.run("stats - -n 49", far_wall).stdout.ends_with("49,3,1,-1,1,3\n"));
    for line in
        ["stats - -n 50", "info -", "run - --until-stable", "run - --size 55x9 --edges wrap"]
    {
        folder.run(line, far_wall).fails(1, "give the rule with --rule");
    }
    assert!(folder.run("run - -n 0 --rule Life", wall).ok().ends_with("\no!\n"));
}

#[test]
fn an_existing_file_wins_over_a_name() {
    let folder = Folder::new();
    assert!(folder.life("run glider -n 0").ends_with("bo$2bo$3o!\n"));
    folder.write("glider", "2o$2o!");
    assert!(folder.life("run glider -n 0").ends_with("2o$2o!\n"));
    assert!(folder.life("run xp2_7").ends_with("3o!\n"));
    folder.run("run glidr", "").fails(1, "glidr: no such file");
    folder.run("run xs9_33", "").fails(1, "but has 4 cells");
}

#[test]
fn until_stable_stops_at_the_first_repeat() {
    assert!(life("run pi --until-stable").contains("Gen=173\n"));
    let output = Folder::new().run("run pi --until-stable -n 100", "");
    assert!(
        output.stdout.contains("Gen=100\n")
            && output.stderr.contains("not stable by generation 100")
    );
}

#[test]
fn a_failed_run_leaves_the_output_as_it_was() {
    let folder = Folder::new();
    folder.write("out.cells", "precious");
    folder.run("run - -o out.cells", "[[0,1],[1]]").fails(1, "stdin: line 1, column 10");
    folder.run("run gosper-gun -n 2^40 -o out.cells", "").fails(1, "write it as mc instead");
    folder
        .run("run acorn -r B2/S -n 1e6 --max-memory 100KiB -o out.cells", "")
        .fails(1, "memory limit of 100 KiB");
    folder.run("run glider -n 1e18 -e sparse -o missing/out.rle", "").fails(1, "missing/out.rle");
    assert_eq!(std::fs::read_to_string(folder.path("out.cells")).unwrap(), "precious");
    let files = folder.files();
    assert_eq!(files.len(), 3, "{files:?}");
    assert!(files.contains(&"out.gen1099511627776.mc".to_owned()), "{files:?}");
}

#[test]
fn an_unknown_extension_is_warned_of() {
    let folder = Folder::new();
    folder
        .run("run - -o board.npy", "1,1")
        .fails(0, "extension .npy, so board.npy is written as json");
    folder
        .run("run block -o a.bin.gz", "")
        .fails(0, "extension .bin, so a.bin.gz is written as rle");
    for flags in ["-o a.npy --format rle", "-o a.RLE.gz", "-o plain", "-o plain.gz"] {
        assert_eq!(folder.run(&format!("run block {flags}"), "").stderr, "");
    }
}

#[test]
fn until_stable_finds_a_long_period_and_works_near_the_last_generation() {
    let output = Folder::new().run("run glider --size 49x50 --edges wrap --until-stable", "");
    output.fails(0, "stable at generation 0: oscillator of period 9800");
    let late = "#CXRLE Gen=18446744073709551600\n3o!";
    Folder::new().run("run - --until-stable", late).fails(0, "oscillator of period 2");
    assert!(Folder::new().run("info -", late).ok().contains("oscillator of period 2"));
}

#[cfg(unix)]
#[test]
fn links_and_devices_are_written_through() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("target.rle", folder.path("link.rle")).unwrap();
    folder.life("run block -o link.rle");
    assert!(
        folder.path("link.rle").is_symlink()
            && folder.open("target.rle").pattern().population() == 4
    );
    assert!(folder.life("run block -o /dev/stdout").ends_with("2o$2o!\n"));
}

#[cfg(unix)]
#[test]
fn a_colleagues_file_keeps_its_group() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    use std::os::unix::process::CommandExt;

    const COLLEAGUE: u32 = 60_001;
    const USER: u32 = 60_002;
    const TEAM: u32 = 60_003;
    const OTHER_TEAM: u32 = 60_004;

    let folder = tempfile::tempdir().unwrap();
    let shared = folder.path().join("shared.rle");
    fs::write(&shared, "o!").unwrap();
    // Only root can act as other users.
    if chown(&shared, Some(COLLEAGUE), Some(TEAM)).is_err() {
        return;
    }
    // New files in the folder belong to another group, so the group is kept only by changing it.
    chown(folder.path(), None, Some(OTHER_TEAM)).unwrap();
    fs::set_permissions(folder.path(), Permissions::from_mode(0o2777)).unwrap();
    fs::set_permissions(&shared, Permissions::from_mode(0o660)).unwrap();
    let life = folder.path().join("life");
    assert!(
        std::process::Command::new("cp")
            .arg(env!("CARGO_BIN_EXE_life"))
            .arg(&life)
            .status()
            .unwrap()
            .success()
    );

    let mut run = std::process::Command::new(life);
    run.args(["run", "glider", "-o"]).arg(&shared).uid(USER).gid(TEAM);
    assert!(run.status().unwrap().success());
    let saved = shared.metadata().unwrap();
    assert_eq!((saved.uid(), saved.gid(), saved.mode() & 0o777), (USER, TEAM, 0o660));
}
