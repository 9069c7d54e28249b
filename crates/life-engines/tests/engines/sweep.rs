//! Tests of `Sweep`, and of its reports and charts.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use life_engines::analysis::Sweep;
use life_engines::{
    Config, Edges, ErrorKind, Factory, Registry, bitpacked, bytes, render, rowbuffer,
};

fn small_sweep() -> Sweep {
    Sweep::new().with_sizes([40]).with_densities([0.35]).with_threads([1]).with_generations(4)
}

fn statuses(csv: &str) -> Vec<&str> {
    csv.lines().skip(1).map(|line| line.rsplit(',').next().unwrap()).collect()
}

#[test]
fn every_engine_that_fits_is_timed_in_every_case() {
    let sweep = small_sweep().with_sizes([20, 9]).with_threads([2, 1]).with_edges(Edges::Wrap);
    let report = sweep.run(&Registry::builtin()).unwrap();
    let csv = report.to_csv();
    assert_eq!(statuses(&csv), ["ok"; 7 * 2 * 2]);
    assert!(csv.lines().nth(1).unwrap().starts_with("auto,9,9,0.35,1,4,0.0"), "{csv}");
    assert!(report.engines_agree() && !report.fastest(20, 0.35, 2).is_empty());
    assert!(report.fastest(21, 0.35, 2).is_empty());
    assert!(
        report
            .to_string()
            .contains("Not run at any size: the engine `hashlife` runs only the plane")
    );

    let svg = render::chart(&report).unwrap();
    assert_eq!(svg.matches("inplace-signed").count(), 2, "a label in each panel");
    assert!(svg.contains("Thread scaling, 20×20"));

    let on_the_plane = small_sweep().on_the_plane().run(&Registry::builtin()).unwrap();
    assert_eq!(statuses(&on_the_plane.to_csv()), ["ok"; 3]);
}

#[test]
fn an_engine_with_wrong_cells_is_never_ranked() {
    let frozen = bytes::factory("frozen", "", |_, _| 0, |_, _| {});
    let engines = [frozen, bitpacked::factory(), rowbuffer::factory()];
    let report = small_sweep().run(&engines).unwrap();
    assert!(!report.engines_agree() && !report.fastest(40, 0.35, 1).contains(&"frozen"));
    assert_eq!(statuses(&report.to_csv()), ["cells differ", "ok", "ok"]);
    assert!(report.to_string().contains("WRONG RESULT: the cells of frozen"));
    assert!(render::chart(&report).unwrap().contains("frozen (cells differ)"));

    // With only two engines there is no majority, so both are flagged if their cells differ.
    let report = small_sweep().run(&engines[..2]).unwrap();
    assert_eq!(statuses(&report.to_csv()), ["cells differ"; 2]);
    assert_eq!(render::chart(&report).unwrap_err().kind(), ErrorKind::InvalidInput);
}

#[test]
fn a_slow_engine_is_stopped_once_and_skips_larger_boards() {
    let builds = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&builds);
    let counted = Factory::new("slow", "", move |config: &Config| {
        counter.fetch_add(1, Ordering::Relaxed);
        rowbuffer::factory().build(config)
    });
    let sweep = small_sweep().with_sizes([40, 80]).with_generations(1 << 40);
    let report = sweep.with_time_limit(Duration::ZERO).run([&counted]).unwrap();
    assert_eq!(statuses(&report.to_csv()), ["too slow"; 2]);
    assert_eq!(builds.load(Ordering::Relaxed), 1);
}

#[test]
fn engine_names_are_escaped() {
    let engine = Factory::new("=<b>,\"\x1b", "", |config| bitpacked::factory().build(config));
    let report = small_sweep().run([&engine]).unwrap();
    assert!(report.to_csv().contains("\n\"'=<b>,\"\"\x1b\",40,40,"));
    assert!(!report.to_string().contains('\x1b'));
    let svg = render::chart(&report).unwrap();
    assert!(svg.contains("=&lt;b&gt;") && !svg.contains('\x1b'));
}

#[test]
fn bad_settings_and_cancellation_are_errors() {
    let registry = Registry::builtin();
    for (sweep, kind) in [
        (small_sweep().with_sizes([]), ErrorKind::InvalidInput),
        (small_sweep().with_sizes([0, 8]), ErrorKind::InvalidInput),
        (small_sweep().with_sizes([usize::MAX]), ErrorKind::MemoryLimit),
        (small_sweep().with_densities([f64::NAN]), ErrorKind::InvalidInput),
        (small_sweep().with_threads([0]), ErrorKind::InvalidInput),
        (small_sweep().with_generations(0), ErrorKind::InvalidInput),
        (small_sweep().on_the_plane().with_rule("B0/S".parse().unwrap()), ErrorKind::Unsupported),
    ] {
        assert_eq!(sweep.run(&registry).unwrap_err().kind(), kind, "{sweep:?}");
    }
    let cancelled = small_sweep().run_with(&registry, &mut |_| ControlFlow::Break(()));
    assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Interrupted);
}
