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
    Ok(())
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
