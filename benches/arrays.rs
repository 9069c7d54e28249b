//! Benchmarks of the functions that advance a caller's array.
//!
//! Benchmarks are named `array-TYPE/FUNCTION/SIDE` and `batch/GENERATIONS`. Set
//! `RAYON_NUM_THREADS=1` to use one thread, and pass `--profile downstream` to build as a dependent
//! crate would. Every call gets a fresh copy of its soup (random board), because some functions are
//! much faster on a board that has stabilised.

mod settings;

use criterion::{BatchSize, BenchmarkId, Criterion, Throughput};
use life_benches::{StepFunction, TEXTBOOK_FUNCTIONS, soup_rows, tuned_functions};
use life_engines::matrix::Cell;
use life_engines::{Config, Edges, batch};

fn main() {
    let mut criterion = settings::criterion();
    single_boards::<u8>(&mut criterion, "array-u8", &tuned_functions());
    single_boards::<i32>(&mut criterion, "array-i32", &tuned_functions());
    single_boards(&mut criterion, "array-textbook", &TEXTBOOK_FUNCTIONS);
    batches(&mut criterion);
    criterion.final_summary();
}

fn single_boards<T: Cell>(
    criterion: &mut Criterion,
    name: &str,
    steps: &[(&str, StepFunction<T>)],
) {
    let mut group = settings::group(criterion, name);
    for side in [4, 25, 256, 1024, 4096] {
        let soup = soup_rows::<T>(side, side);
        group.throughput(Throughput::Elements((side * side) as u64));
        // Time small boards in batches, so that the overhead of reading the clock is negligible.
        let copies = BatchSize::NumIterations((20_000 / (side * side)).max(1) as u64);
        for &(name, step) in steps {
            group.bench_function(BenchmarkId::new(name, side), |bencher| {
                bencher.iter_batched_ref(|| soup.clone(), step, copies);
            });
        }
    }
    group.finish();
}

fn batches(criterion: &mut Criterion) {
    let config = Config::board(20, 20, Edges::Dead);
    let boards = soup_rows::<u8>(20, 20 * 100_000).concat();
    let mut group = settings::group(criterion, "batch");
    for generations in [1, 5, 100] {
        let advance = |boards: &mut Vec<u8>| batch::advance(boards, &config, generations);
        group.throughput(Throughput::Elements(boards.len() as u64 * generations));
        group.bench_function(BenchmarkId::from_parameter(generations), |bencher| {
            let advance = |boards: &mut _| advance(boards).expect("the soup is valid");
            bencher.iter_batched_ref(|| boards.clone(), advance, BatchSize::PerIteration);
        });
    }
    group.finish();
}
