//! Benchmarks of every built-in engine and the reference engine, on soups (random boards) of four
//! sizes.
//!
//! Benchmarks are named `GROUP/ENGINE/SIDE`, as in `cargo bench -- advance/bitpacked/1024`. The
//! groups `step` and `advance` run 1 and 32 generations on a board, and `plane` runs 32 on the
//! unbounded plane. Set `RAYON_NUM_THREADS=1` to use one thread.

mod settings;

use criterion::{BenchmarkId, Criterion, Throughput};
use life_engines::analysis::Race;
use life_engines::{Config, Edges, Registry, Soup};

fn main() {
    let mut criterion = settings::criterion();
    let board = |side| Config::board(side, side, Edges::Dead);
    soups(&mut criterion, "step", 1, board);
    soups(&mut criterion, "advance", 32, board);
    soups(&mut criterion, "plane", 32, |_| Config::plane());
    criterion.final_summary();
}

fn soups(criterion: &mut Criterion, name: &str, generations: u64, config: fn(usize) -> Config) {
    let mut registry = Registry::builtin();
    registry.register(life_conformance::reference());
    let mut group = settings::group(criterion, name);
    for side in [16, 256, 1024, 4096] {
        let soup = Soup::new(side, side).pattern().expect("the soup fits");
        let race = Race::new(config(side), soup, generations);
        group.throughput(Throughput::Elements((side * side) as u64 * generations));
        for engine in registry.iter().filter(|engine| engine.supports(&config(side))) {
            group.bench_function(BenchmarkId::new(engine.name(), side), |bencher| {
                bencher.iter_custom(|runs| race.time(engine, runs).expect("the soup runs"));
            });
        }
    }
    group.finish();
}
