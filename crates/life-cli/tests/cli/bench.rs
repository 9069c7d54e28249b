use crate::{Folder, json, life};

#[test]
fn every_engine_that_fits_is_raced() {
    let names =
        |line: &str| {
            let report = json(line);
            assert_eq!(report["agree"], true);
            let laps = report["engines"].as_array().unwrap();
            assert!(laps.iter().all(|lap| lap["generations"] == 1103
                && lap["cell_updates_per_second"].as_f64() > Some(0.0)));
            let mut names: Vec<_> =
                laps.iter().map(|lap| lap["engine"].as_str().unwrap().to_owned()).collect();
            names.sort();
            names.join(" ")
        };
    assert_eq!(names("bench r-pentomino -n 1103 --json"), "auto hashlife sparse");
    assert_eq!(
        names("bench --soup 30x30 -n 1103 --json"),
        "auto bitpacked inplace inplace-signed parallel rowbuffer sparse"
    );
    assert_eq!(
        names("bench --soup 30x30 -n 1103 -e rowbuffer,inplace --json"),
        "inplace rowbuffer"
    );
}

#[test]
fn a_slow_engine_is_stopped_and_still_checked() {
    let table = life("bench -e inplace,bitpacked");
    assert!(
        table.starts_with("1024x1024 board, B3/S23; kernel ")
            && table.ends_with("The cells of all engines agree.\n"),
        "{table}"
    );
    Folder::new().run("bench glider -e inplace", "").fails(1, "runs only boards");
}

#[test]
fn the_reference_races_when_it_is_named() {
    let race = crate::json("bench --soup 64x64 -n 20 -e reference,bitpacked --json");
    assert_eq!(race["agree"], true);
    assert!(race["engines"].as_array().unwrap().iter().any(|lap| lap["engine"] == "reference"));
}

#[test]
fn engines_that_skip_cells_are_marked() {
    let line = "bench glider --size 30x30 -n 9 -e bitpacked,sparse";
    for lap in json(&format!("{line} --json"))["engines"].as_array().unwrap() {
        assert_eq!(lap["skips_cells"], lap["engine"] == "sparse");
    }
    let table = life(line);
    let marked: Vec<_> = table.lines().filter(|row| row.ends_with('*')).collect();
    assert!(marked.len() == 1 && marked[0].starts_with("sparse"), "{table}");
}
