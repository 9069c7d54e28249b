//! The functions that step a caller's own array, beside a flip of every cell and the textbook loop.
//!
//! Names are `array-TYPE/FUNCTION/SIZE`, `twins/ENGINE/KIND` and `batch/GENERATIONS`. Set
//! `RAYON_NUM_THREADS=1` for one thread, and pass `--profile downstream` to build as a crate that
//! depends on these is built.

use std::time::Duration;

use criterion::{BatchSize, BenchmarkId, Criterion, SamplingMode, Throughput};
use life_benches::{BATCH_SIDE, BenchCell, flip, soup_batch, soup_rows, step_functions, twins};
use life_engines::{Config, Edges, batch};

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    single_boards::<u8>(&mut criterion);
    single_boards::<i32>(&mut criterion);
    textbooks(&mut criterion);
    batches(&mut criterion);
    criterion.final_summary();
}

fn single_boards<T: BenchCell>(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group(format!("array-{}", std::any::type_name::<T>()));
    group.sampling_mode(SamplingMode::Flat);
    for (width, height) in [(3, 4), (25, 25), (256, 256), (1024, 1024), (4096, 4096)] {
        let soup = soup_rows::<T>(width, height).expect("the soup fits");
        group.throughput(Throughput::Elements((width * height) as u64));
        // A board that has settled would flatter the loop that branches, so each call gets a copy
        // of the soup. Small boards are copied many at a time, to keep the clock out of the result.
        let copies = BatchSize::NumIterations((20_000 / (width * height)).max(1) as u64);
        for (name, step) in step_functions::<T>() {
            group.bench_function(BenchmarkId::new(name, format!("{width}x{height}")), |bencher| {
                let step = |board: &mut Vec<Vec<T>>| step(board).expect("the soup is valid");
                bencher.iter_batched_ref(|| soup.clone(), step, copies);
            });
        }
    }
    group.finish();
}

fn textbooks(criterion: &mut Criterion) {
    let soup = soup_rows::<i32>(256, 256).expect("the soup fits");
    let mut group = criterion.benchmark_group("twins");
    group.throughput(Throughput::Elements(256 * 256));
    for twin in twins() {
        for (kind, step) in [("textbook", twin.textbook), ("tuned", twin.tuned)] {
            group.bench_function(BenchmarkId::new(twin.name, kind), |bencher| {
                bencher.iter_batched_ref(|| soup.clone(), step, BatchSize::PerIteration);
            });
        }
    }
    group.finish();
}

fn batches(criterion: &mut Criterion) {
    let config = Config::board(BATCH_SIDE, BATCH_SIDE, Edges::Dead);
    let mut boards = soup_batch().expect("the boards fit");
    let mut group = criterion.benchmark_group("batch");
    group.sampling_mode(SamplingMode::Flat);
    group.throughput(Throughput::Elements(boards.len() as u64));
    group.bench_function("flip", |bencher| bencher.iter(|| flip(&mut boards)));
    for generations in [1, 5, 100] {
        group.throughput(Throughput::Elements(boards.len() as u64 * generations));
        group.bench_function(BenchmarkId::from_parameter(generations), |bencher| {
            bencher
                .iter(|| batch::advance(&mut boards, &config, generations).expect("it is valid"));
        });
    }
    group.finish();
}
