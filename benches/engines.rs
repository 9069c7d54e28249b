//! Every engine of the registry, and the reference, on soups of four sizes.
//!
//! Names are `CALL/ENGINE/SIDE`, as in `cargo bench -- 'advance/bitpacked/1024'`. `step` is one
//! generation per call and `advance` is many. Set `RAYON_NUM_THREADS=1` for one thread.

use std::time::{Duration, Instant};

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use life_engines::{Config, Edges, Registry, Soup};

/// The soup is loaded again after this many generations, before it can settle and flatter the
/// engines that skip quiet regions.
const FRESH_FOR: u64 = 32;

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let mut registry = Registry::builtin();
    registry.register(life_engines::conformance::reference());

    for (call, generations) in [("step", 1), ("advance", FRESH_FOR)] {
        let mut group = criterion.benchmark_group(call);
        group.sampling_mode(SamplingMode::Flat);
        for side in [16, 256, 1024, 4096] {
            let soup = Soup::new(side, side).pattern().expect("the soup fits");
            group.throughput(Throughput::Elements((side * side) as u64 * generations));
            for factory in registry.iter() {
                let board = Config::board(side, side, Edges::Dead);
                let config = if factory.supports(&board) { board } else { Config::plane() };
                group.bench_function(BenchmarkId::new(factory.name(), side), |bencher| {
                    let mut engine = factory.build(&config).expect("the engine builds");
                    bencher.iter_custom(|calls| {
                        let calls_per_load = FRESH_FOR / generations;
                        let batch = |done: u64| {
                            engine.load(&soup).expect("the soup loads");
                            let began = Instant::now();
                            for _ in 0..calls_per_load.min(calls - done) {
                                engine.advance(generations).expect("the soup runs");
                            }
                            began.elapsed()
                        };
                        (0..calls).step_by(calls_per_load as usize).map(batch).sum()
                    });
                });
            }
        }
        group.finish();
    }
    criterion.final_summary();
}
