//! Tests of the help text, the listing commands and usage errors.

use crate::{Folder, life};

#[test]
fn every_command_has_help_with_examples() {
    for command in
        "run stats info render watch bench verify engines patterns completions".split(' ')
    {
        let help = life(&format!("{command} --help"));
        assert!(
            help.split_once("Examples:").unwrap().1.contains(&format!("life {command}")),
            "{help}"
        );
        assert!(life("completions bash").contains(command));
    }
}

#[test]
fn engines_and_patterns_are_listed() {
    let names = |command| {
        life(command)
            .lines()
            .map(|line| line.split(' ').next().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        names("engines").join(" "),
        "auto inplace inplace-signed rowbuffer parallel bitpacked sparse hashlife"
    );
    assert!(names("patterns").len() >= 20 && names("patterns").contains(&"gosper-gun".to_owned()));
}

#[test]
fn bad_usage_exits_with_2() {
    for (line, message) in [
        ("run", "give an INPUT"),
        ("run glider -e fastest", "bitpacked"),
        ("run glider -e sparse,hashlife", "only `life bench`"),
        ("run glider --soup 9x9", "cannot be used with"),
        ("run glider --seed 2", "cannot be used with"),
        ("run --soup 0x9", "at least 1"),
        ("run --soup 9x9 --density 2", "from 0 to 1"),
        ("run glider -n 1.5", "whole number"),
        ("run glider -r 345/3/6", "Generations"),
        ("run glider --edges wrap", "needs --size"),
        ("run glider --edges none --size 9x9", "has no size"),
        ("stats glider --every 0", "at least 1"),
    ] {
        Folder::new().run(line, "").fails(2, message);
    }
    Folder::new().run("run glider -r B03/S23", "").fails(1, "--size WxH --edges wrap");
    Folder::new().run("watch glider", "").fails(1, "needs a terminal");
}

#[test]
fn a_hint_is_given_only_where_it_helps() {
    let folder = Folder::new();
    for line in ["census glider -r B2/S34H", "census glider -r B0/S --size 9x9"] {
        let output = folder.run(line, "");
        assert!(output.code == Some(1) && !output.stderr.contains("--edges"), "{output:?}");
    }
    for (line, hint) in [
        ("census glider --size 9x9", "--edges none"),
        ("run glider -r B03/S23", "--size WxH --edges wrap"),
        ("run golly.rle", "--size WxH --edges wrap"),
        ("run bounded.rle", "--edges dead"),
    ] {
        folder.write("golly.rle", "x = 1, y = 1, rule = B0/S8\no!");
        folder.write("bounded.rle", "x = 1, y = 1, rule = B0/S8:P9,9\no!");
        folder.run(line, "").fails(1, hint);
        // `--edges none` cannot be combined with `--size`, so remove the size before applying the
        // hint.
        let line = line.replace(" --size 9x9", "");
        folder.life(&format!("{line} {}", hint.replace("WxH", "20x20")));
    }
}
