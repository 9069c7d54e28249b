//! Tests of `life bench`.

use crate::{Folder, json, life};

#[test]
fn every_engine_that_supports_the_input_is_timed() {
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
    let line = "bench -e inplace,bitpacked -n 1e12 --time-limit 0.01";
    let race = json(&format!("{line} --json"));
    assert_eq!(race["agree"], true);
    for lap in race["engines"].as_array().unwrap() {
        assert!(lap["stopped"] == true && lap["generations"].as_u64() < Some(1 << 30), "{lap}");
    }
    let table = life(line);
    assert!(table.starts_with("1024x1024 board, B3/S23; kernel "), "{table}");
    assert_eq!(table.matches("too slow").count(), 2, "{table}");
    Folder::new().run("bench glider -e inplace", "").fails(1, "runs only boards");
}

#[test]
fn the_reference_engine_is_timed_when_it_is_named() {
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

#[test]
fn by_default_all_engines_do_equal_work_and_are_compared_with_the_fastest() {
    let race = json("bench --soup 20x20 -e inplace,bitpacked,sparse --json");
    let laps = race["engines"].as_array().unwrap();
    assert!(laps.iter().all(|lap| lap["generations"] == 128 && lap["ratio"].as_f64() <= Some(1.0)));
    assert_eq!(laps[0]["ratio"].as_f64(), Some(1.0));
}

#[test]
fn a_sweep_prints_tables_or_csv_and_draws_a_chart() {
    let folder = Folder::new();
    let line = "bench --sizes 8,16 --densities 0.35 --threads 1,2 -n 3 -e rowbuffer,sparse";
    let csv = folder.run(&format!("{line} --edges wrap --csv --chart engines.svg"), "").ok();
    assert!(csv.starts_with("engine,width,height,density,threads,generations,seconds,"), "{csv}");
    assert_eq!(csv.matches(",B3/S23,wrap,ok\n").count(), 8, "{csv}");
    assert!(std::fs::read_to_string(folder.path("engines.svg")).unwrap().starts_with("<svg"));
    assert!(life(line).ends_with("The cells of all timed engines agree.\n"));

    folder.run("bench --sweep glider", "").fails(2, "cannot be used with");
    folder.run("bench --threads 1,2", "").fails(2, "only `life bench --sweep` takes several");
    folder.run("bench --sweep -e inplace --edges none", "").fails(1, "runs only boards");
}
