//! Cell updates per second on a caller's own array.

use std::cell::RefCell;
use std::time::Instant;

use life_benches::{
    BATCH_SIDE, BenchCell, StepFunction, flip, soup_batch, soup_rows, step_functions,
};
use life_engines::{Config, Edges, Registry, batch};

use crate::contest::{Contestant, Pool, best_rates};
use crate::options::Options;
use crate::result::Result;
use crate::table::{figure, percent, print_header, print_row};
use crate::work::engine_at_1024;

const SIZES: [(usize, usize); 5] = [(3, 4), (25, 25), (256, 256), (1024, 1024), (4096, 4096)];

/// Each run steps about this many cells, and at least one board.
const CELLS_PER_RUN: usize = 1 << 22;

/// Small boards take turns from a set of this many cells, which fits the cache. The branches of a
/// single board, stepped again and again, would all be predicted.
const CELLS_PER_SET: usize = 1 << 14;

/// The boards are set back to the soup after this many passes, before they can settle.
const FRESH_PASSES: usize = 8;

pub(crate) fn single_boards(options: &Options) -> Result {
    let names = step_functions::<u8>().map(|(name, _)| name);
    let ratios = ["bitpacked ÷ flip", "bitpacked ÷ textbook", "on all threads ÷ on one"];
    print_header(
        "One generation of the caller's rows, one thread, 10⁹ cells per second",
        &[&["Board"][..], &names, &ratios].concat(),
    );
    rows_of_type::<u8>(options)?;
    rows_of_type::<i32>(options)?;

    print_header(
        "Step functions beside their engines, 1024² u8, 10⁹ cells per second",
        &["Name", "Function", "Engine", "Share"],
    );
    for (name, step) in step_functions::<u8>() {
        let Ok(factory) = Registry::builtin().get(name).cloned() else { continue };
        let contestants = [stepping(step, 1024, 1024, 1)?, engine_at_1024(&factory, 1)?];
        let [function, engine] = best_rates(options, &contestants)?[..] else { unreachable!() };
        print_row([
            format!("`{name}`"),
            figure(function),
            figure(engine),
            percent(function, engine),
        ]);
    }
    Ok(())
}

fn rows_of_type<T: BenchCell>(options: &Options) -> Result {
    for (width, height) in SIZES {
        let mut contestants = Vec::new();
        for (_, step) in step_functions::<T>() {
            contestants.push(stepping(step, width, height, 1)?);
        }
        let all_threads = rayon::current_num_threads();
        contestants.push(stepping::<T>(life_engines::bitpacked::step, width, height, all_threads)?);

        let rates = best_rates(options, &contestants)?;
        let [flip, textbook, .., bitpacked, on_threads] = rates[..] else { unreachable!() };
        let mut row = vec![format!("{width}×{height} `{}`", std::any::type_name::<T>())];
        row.extend(rates[..rates.len() - 1].iter().copied().map(figure));
        row.extend([bitpacked / flip, bitpacked / textbook, on_threads / bitpacked].map(figure));
        print_row(row);
    }
    Ok(())
}

pub(crate) fn stepping<T: BenchCell>(
    step: StepFunction<T>,
    width: usize,
    height: usize,
    threads: usize,
) -> Result<Contestant<'static>> {
    let boards_per_set = (CELLS_PER_SET / (width * height)).max(1);
    let soup = soup_rows::<T>(width, height * boards_per_set)?;
    let pool = Pool::new(threads)?;
    let rows = RefCell::new(soup.clone());
    Ok(Box::new(move || {
        let rows = &mut *rows.borrow_mut();
        let cells = width * soup.len();
        pool.run(|| {
            let mut seconds = 0.0;
            let passes = (CELLS_PER_RUN / cells).max(1);
            // Copying the soup back takes the rows out of the cache, so an untimed pass follows.
            for pass in 0..=passes {
                if pass % FRESH_PASSES == 0 && pass < passes {
                    rows.clone_from(&soup);
                }
                let began = Instant::now();
                for board in rows.chunks_mut(height) {
                    step(board)?;
                }
                if pass > 0 {
                    seconds += began.elapsed().as_secs_f64();
                }
            }
            Ok((cells * passes) as f64 / seconds / 1e9)
        })
    }))
}

/// What one timed run does to the boards of a batch.
#[derive(Clone, Copy)]
enum BatchPass {
    Advance { generations: u64 },
    Flip,
}

pub(crate) fn batches(options: &Options) -> Result {
    let config = &Config::board(BATCH_SIDE, BATCH_SIDE, Edges::Dead);
    let boards = &RefCell::new(soup_batch()?);
    let cells = boards.borrow().len() as f64;
    // Both take the same time for any cells, so the boards need not be fresh.
    let timed = |threads, pass: BatchPass| -> Result<Contestant<'_>> {
        let pool = Pool::new(threads)?;
        Ok(Box::new(move || {
            let boards = &mut *boards.borrow_mut();
            pool.run(|| {
                let began = Instant::now();
                match pass {
                    BatchPass::Advance { generations } => {
                        batch::advance(boards, config, generations)?
                    }
                    BatchPass::Flip => flip(boards),
                }
                Ok(cells / began.elapsed().as_secs_f64() / 1e9)
            })
        }))
    };

    print_header(
        "100,000 boards of 20×20 u8, one thread",
        &[
            "Generations",
            "ms",
            "Flips' time",
            "10⁹ updates/s",
            "÷ `bitpacked` at 1024²",
            "on all threads ÷ on one",
        ],
    );
    for generations in [1, 5, 100] {
        let contestants = [
            timed(1, BatchPass::Advance { generations })?,
            timed(rayon::current_num_threads(), BatchPass::Advance { generations })?,
            timed(1, BatchPass::Flip)?,
            engine_at_1024(&life_engines::bitpacked::factory(), 1)?,
        ];
        let [batch, on_threads, flip, engine] = best_rates(options, &contestants)?[..] else {
            unreachable!()
        };
        let updates = batch * generations as f64;
        print_row([
            generations.to_string(),
            figure(cells / batch / 1e6),
            figure(flip / batch),
            figure(updates),
            percent(updates, engine),
            figure(on_threads / batch),
        ]);
    }
    Ok(())
}
