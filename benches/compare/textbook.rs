//! The textbook solutions beside their tuned twins.

use std::time::Instant;

use life_benches::{LeetCodeFunction, soup_rows, twins};

use crate::contest::{Contestant, Pool, best_rates};
use crate::options::Options;
use crate::result::Result;
use crate::table::{figure, print_header, print_row, times};

/// Each run steps about this many cells, in fresh boards.
const CELLS_PER_RUN: usize = 1 << 17;

pub(crate) fn beside_twins(options: &Options) -> Result {
    print_header(
        "One generation of a Vec<Vec<i32>>, one thread, 10⁹ cells per second",
        &["Solution", "25² textbook", "tuned", "gain", "512² textbook", "tuned", "gain"],
    );
    for twin in twins() {
        let mut row = vec![format!("`{}`", twin.name)];
        for side in [25, 512] {
            let contestants = [stepping(twin.textbook, side)?, stepping(twin.tuned, side)?];
            let [textbook, tuned] = best_rates(options, &contestants)?[..] else { unreachable!() };
            row.extend([figure(textbook), figure(tuned), times(tuned / textbook)]);
        }
        print_row(row);
    }
    worst_shapes(options)
}

/// LeetCode's boards are at most 25×25.
fn worst_shapes(options: &Options) -> Result {
    print_header("The gain on every shape up to 25×25", &["Solution", "least", "at", "at 3×4"]);
    for twin in twins() {
        let mut gains = Vec::new();
        for (width, height) in
            (1..=25).flat_map(|width| (1..=25).map(move |height| (width, height)))
        {
            let boards = small_soups(width, height)?;
            let mut textbook = f64::INFINITY;
            let mut tuned = f64::INFINITY;
            for _ in 0..options.rounds {
                textbook = textbook.min(seconds(twin.textbook, &boards));
                tuned = tuned.min(seconds(twin.tuned, &boards));
            }
            gains.push((textbook / tuned, format!("{width}×{height}")));
        }
        let example = gains.iter().find(|(_, shape)| shape == "3×4").map_or(0.0, |&(gain, _)| gain);
        let (least, shape) =
            gains.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        print_row([format!("`{}`", twin.name), times(least), shape, times(example)]);
    }
    Ok(())
}

type Board = Vec<Vec<i32>>;

/// So many boards that a CPU cannot learn the branches of each, and few enough to stay in its cache.
fn small_soups(width: usize, height: usize) -> Result<Vec<Board>> {
    let count = 8192 / (width * height + 8);
    Ok(soup_rows(width, height * count)?.chunks(height).map(<[_]>::to_vec).collect())
}

fn seconds(step: LeetCodeFunction, boards: &[Board]) -> f64 {
    let mut boards = boards.to_vec();
    let began = Instant::now();
    boards.iter_mut().for_each(step);
    began.elapsed().as_secs_f64()
}

fn stepping(step: LeetCodeFunction, side: usize) -> Result<Contestant<'static>> {
    let count = CELLS_PER_RUN.div_ceil(side * side);
    let soups: Vec<_> = soup_rows(side, side * count)?.chunks(side).map(<[_]>::to_vec).collect();
    let pool = Pool::new(1)?;
    Ok(Box::new(move || {
        pool.run(|| {
            let mut boards = soups.clone();
            let began = Instant::now();
            boards.iter_mut().for_each(step);
            Ok((count * side * side) as f64 / began.elapsed().as_secs_f64() / 1e9)
        })
    }))
}
