//! Checks functions that advance a flat array, which holds one board or many of the same size.

use std::panic::{AssertUnwindSafe, catch_unwind};

use life_core::matrix::Value;
use life_core::{Config, Edges, Grid, Point, Result, Rule, Soup};

use crate::Failure;
use crate::boards::{BOTH_EDGES, parity_rule, soup_case};
use crate::case::{Call, Case, Mismatch, offset};
use crate::families;
use crate::model::Model;
use crate::shrink::check_each;
use crate::vectors::{all_neighbourhoods, distinguishing_rules};

/// Checks a function that advances a board stored in row-major order, such as
/// `bitpacked::advance_flat`, and returns the number of boards tried.
///
/// The cases cover dead and wrapping edges, and board sizes near multiples of the word and SIMD
/// vector sizes. They use many rules, all of which depend only on a cell's state and its number of
/// live neighbours. None of the rules has B0, which means birth with no live neighbours.
///
/// # Errors
/// Returns the first wrong answer, shrunk to a minimal case. An error or a panic in `advance` is a
/// failure too.
pub fn check_flat<T: Value>(
    advance: impl FnMut(&mut [T], &Config, u64) -> Result<()>,
) -> Result<usize, Failure> {
    check_boards(&single_boards(), advance)
}

/// Like [`check_flat`], but also tests rules with B0 (birth with no live neighbours) and rules that
/// depend on which neighbours are alive, not only on how many.
///
/// # Errors
/// Returns the first wrong answer, as [`check_flat`] does.
pub fn check_flat_with_any_rule<T: Value>(
    advance: impl FnMut(&mut [T], &Config, u64) -> Result<()>,
) -> Result<usize, Failure> {
    let mut cases = single_boards();
    cases.extend(families::single_runs());
    check_boards(&cases, advance)
}

fn check_boards<T: Value>(
    cases: &[Case],
    mut advance: impl FnMut(&mut [T], &Config, u64) -> Result<()>,
) -> Result<usize, Failure> {
    let fails = |case: &Case| {
        // While shrinking a failing case, `check_each` may produce cases that are not a single
        // `Advance` call. Skip those, because the function under test cannot run them.
        let [Call::Advance(generations)] = case.calls[..] else { return None };
        let mut cells = cells_of(case);
        let result = call(&mut advance, &mut cells, &case.config, generations);
        let mismatch = result.and_then(|()| judge(case, generations, &cells)).err()?;
        Some(Mismatch { calls_made: 1, ..mismatch })
    };
    check_each("the function", cases, fails)
}

/// Checks a function that advances many boards of one size, stored consecutively, such as
/// `batch::advance`. Returns the number of boards tried.
///
/// An implementation may store one board per bit of a word or SIMD vector. The number of boards in
/// a test is therefore chosen to be just below, equal to, or just above such a bit width.
///
/// # Errors
/// Returns the first board that is wrong. An error or a panic in `advance` is a failure too.
pub fn check_batch<T: Value>(
    advance: impl FnMut(&mut [T], &Config, u64) -> Result<()>,
) -> Result<usize, Failure> {
    check_batches(batches(), advance)
}

/// Like [`check_batch`], but also tests rules with B0 (birth with no live neighbours) and rules
/// that depend on which neighbours are alive, not only on how many.
///
/// # Errors
/// Returns the first board that is wrong, as [`check_batch`] does.
pub fn check_batch_with_any_rule<T: Value>(
    advance: impl FnMut(&mut [T], &Config, u64) -> Result<()>,
) -> Result<usize, Failure> {
    let mut batches = batches();
    for rule in families::rules() {
        for edges in BOTH_EDGES {
            for (width, height, count) in [(7, 6, 70), (4, 5, 9), (1, 1, 9), (70, 3, 2)] {
                let config = Config::board(width, height, edges).with_rule(rule);
                batches.push(Batch { config, count, generations: 3 });
            }
        }
    }
    check_batches(batches, advance)
}

fn check_batches<T: Value>(
    batches: Vec<Batch>,
    mut advance: impl FnMut(&mut [T], &Config, u64) -> Result<()>,
) -> Result<usize, Failure> {
    let mut boards_tried = 0;
    for batch in batches {
        let cases: Vec<Case> = (0..batch.count).map(|index| batch.board(index)).collect();
        let mut cells: Vec<T> = cases.iter().flat_map(cells_of).collect();
        let failure = |index: usize, mismatch: Mismatch| {
            let subject = format!("board {index} of {}", batch.count);
            Failure::new(&subject, &cases[index], &Mismatch { calls_made: 1, ..mismatch })
        };
        call(&mut advance, &mut cells, &batch.config, batch.generations)
            .map_err(|mismatch| failure(0, mismatch))?;
        for (index, board) in cells.chunks(cells.len() / batch.count).enumerate() {
            judge(&cases[index], batch.generations, board)
                .map_err(|mismatch| failure(index, mismatch))?;
        }
        boards_tried += batch.count;
    }
    Ok(boards_tried)
}

/// Returns `n - 1`, `n` and `n + 1` for each `n` in `boundaries`.
fn around(boundaries: &[usize]) -> impl Iterator<Item = usize> {
    boundaries.iter().flat_map(|&boundary| boundary - 1..=boundary + 1)
}

fn single_boards() -> Vec<Case> {
    let mut cases = Vec::new();
    for edges in BOTH_EDGES {
        let mut add = |name, width, height, rule, generations| {
            cases.push(soup_case(name, (width, height), edges, rule, &[generations]));
        };
        for rule in [Rule::LIFE, parity_rule()] {
            // Try every width up to 130, which is just over two 64-cell words. Multiples of 64 are
            // not enough, because the number of input cells per SIMD vector varies. A cell takes 1
            // to 8 bytes, depending on its type.
            for width in (1..=130).chain(around(&[192, 256, 447, 512, 1024, 2048])) {
                add("a width at which a vector or a word ends", width, 3, rule, 1);
            }
            for height in (1..=10).chain(around(&[16, 32, 64])) {
                for width in [1, 2, 25, 62, 63, 130, 520] {
                    add("a height at which a vector or a run of rows ends", width, height, rule, 1);
                }
            }
        }
        for generations in [0, 2, 3, 47, 48, 49, 50] {
            for width in [5, 63, 64, 65, 127, 128, 193] {
                add("several generations", width, 7, parity_rule(), generations);
            }
        }
        add("a long run on a tall board", 70, 800, parity_rule(), 50);
        add("a board large enough for threads", 1031, 643, Rule::LIFE, 2);

        for rule in distinguishing_rules() {
            let config = Config::board(130, 66, edges).with_rule(rule);
            let start = all_neighbourhoods(1, 1);
            cases.push(Case::new("all neighbourhoods", config, start, [Call::Advance(1)]));
        }
    }
    cases
}

struct Batch {
    config: Config,
    count: usize,
    generations: u64,
}

impl Batch {
    fn board(&self, index: usize) -> Case {
        let (width, height) = size_of_board(&self.config);
        let soup = Soup::new(width, height).with_seed(index as u64);
        let start = points(&soup.grid().expect("the board is small"));
        let calls = [Call::Advance(self.generations)];
        Case::new("a batch of random boards", self.config.clone(), start, calls)
    }
}

fn batches() -> Vec<Batch> {
    let mut batches = Vec::new();
    for edges in BOTH_EDGES {
        let mut add = |width, height, rule, count, generations| {
            let config = Config::board(width, height, edges).with_rule(rule);
            batches.push(Batch { config, count, generations });
        };
        for count in [1, 2, 263].into_iter().chain(around(&[8, 64, 256, 512, 1024])) {
            add(5, 4, Rule::LIFE, count, 1);
            add(8, 9, parity_rule(), count, 3);
        }
        for width in 1..=6 {
            for height in 1..=6 {
                add(width, height, Rule::LIFE, 70, 2);
                add(width, height, parity_rule(), 70, 2);
            }
        }
        for cells in around(&[8, 16, 32, 64, 128]) {
            add(cells, 1, parity_rule(), 130, 1);
            add(1, cells, parity_rule(), 9, 1);
        }
        for rule in distinguishing_rules() {
            add(7, 7, rule, 40, 1);
        }
        add(20, 20, Rule::LIFE, 30, 0);
        add(20, 20, Rule::LIFE, 30, 60);
        for height in around(&[96]) {
            add(96, height, Rule::LIFE, 96, 1);
        }
    }
    let for_threads = Config::board(20, 20, Edges::Wrap);
    batches.push(Batch { config: for_threads, count: 5000, generations: 1 });
    batches
}

fn call<T>(
    advance: &mut impl FnMut(&mut [T], &Config, u64) -> Result<()>,
    cells: &mut [T],
    config: &Config,
    generations: u64,
) -> Result<(), Mismatch> {
    match catch_unwind(AssertUnwindSafe(|| advance(cells, config, generations))) {
        Ok(result) => Ok(result?),
        Err(panic) => Err(Mismatch::panicked(&*panic)),
    }
}

fn judge<T: Value>(case: &Case, generations: u64, answer: &[T]) -> Result<(), Mismatch> {
    let (width, height) = size_of_board(&case.config);
    let mut model = Model::new(&case.config, &case.start);
    model.advance_to(generations);
    match Grid::from_flat(answer, width, height) {
        Ok(grid) if model.grid().as_ref() == Some(&grid) => Ok(()),
        Ok(grid) => Err(Mismatch::wrong_cells("its answer", model.cells(), points(&grid))),
        Err(error) => Err(format!("its answer is not a board: {error}").into()),
    }
}

pub(crate) fn size_of_board(config: &Config) -> (usize, usize) {
    let extent = config.topology().extent();
    (extent.width() as usize, extent.height() as usize)
}

/// Returns the initial board of a case, in row-major order.
pub(crate) fn cells_of<T: Value>(case: &Case) -> Vec<T> {
    let (width, height) = size_of_board(&case.config);
    let mut cells = vec![T::from_bit(0); width * height];
    for cell in &case.start {
        cells[cell.y as usize * width + cell.x as usize] = T::from_bit(1);
    }
    cells
}

pub(crate) fn points(grid: &Grid) -> Vec<Point> {
    grid.cells().map(|(x, y)| offset(Point::ORIGIN, x, y)).collect()
}
