//! Tests a standalone function, rather than a whole engine. The function must advance a board by
//! one generation of B3/S23, treating cells outside the board as dead.

use std::panic::{AssertUnwindSafe, catch_unwind};

use life_core::matrix::Cell;
use life_core::{Config, Edges, Grid, Point};

use crate::Failure;
use crate::arrays::{cells_of, points, size_of_board};
use crate::case::{Call, Case, Mismatch, picture, same_cells, soup};
use crate::failure::rows_and_columns;
use crate::model::Model;
use crate::shrink::check_each;
use crate::vectors::all_neighbourhoods;

const LEETCODE_SIDE: usize = 25;

/// Checks a function that advances a board of 0s and 1s by one generation, under B3/S23 with dead
/// edges, and returns the number of boards tried. A function with the signature of LeetCode's
/// `game_of_life` can be passed directly.
///
/// Only about a hundred boards are tried, smallest first, so `step` can be slow: it may even start
/// a process for each board. The boards include 1×1, single rows and columns, other non-square
/// boards, and all 512 possible 3×3 neighbourhoods.
///
/// # Errors
/// Returns the first wrong answer, shrunk to a minimal board. A panic in `step` is a failure too.
pub fn check_step<T: Cell>(step: impl FnMut(&mut Vec<Vec<T>>)) -> Result<usize, Failure> {
    check_cases(&cases(), step)
}

/// Like [`check_step`], but only on boards within LeetCode 289's size limit of 25×25.
///
/// # Errors
/// Returns the first wrong answer, as [`check_step`] does.
pub fn check_leetcode<T: Cell>(step: impl FnMut(&mut Vec<Vec<T>>)) -> Result<usize, Failure> {
    let mut cases = cases();
    cases.retain(|case| {
        let (width, height) = size_of_board(&case.config);
        width.max(height) <= LEETCODE_SIDE
    });
    cases.extend((0..512).step_by(64).map(sixty_four_neighbourhoods));
    check_cases(&cases, step)
}

/// Returns a test case whose 24×24 board is tiled with 64 different 3×3 neighbourhoods. Each number
/// in `first..first + 64` encodes one neighbourhood, with one bit per cell.
fn sixty_four_neighbourhoods(first: i64) -> Case {
    let mut cells = Vec::new();
    for (x, y) in (0..24).flat_map(|y| (0..24).map(move |x| (x, y))) {
        let number = first + y / 3 * 8 + x / 3;
        if number >> (y % 3 * 3 + x % 3) & 1 == 1 {
            cells.push(Point::new(x, y));
        }
    }
    Case::new("all neighbourhoods", Config::board(24, 24, Edges::Dead), cells, [Call::Advance(1)])
}

fn check_cases<T: Cell>(
    cases: &[Case],
    mut step: impl FnMut(&mut Vec<Vec<T>>),
) -> Result<usize, Failure> {
    // After a failure, `check_each` shrinks the case: it repeatedly moves on to a smaller case that
    // also fails. The last board to fail is therefore the one to report.
    let mut last_to_fail = Vec::new();
    let fails = |case: &Case| {
        // To find a smaller failing case, `check_each` also changes the case's list of engine
        // calls. `step` can only advance by one generation, so treat any other list as passing.
        let [Call::Advance(1)] = case.calls[..] else { return None };
        let mut board = rows_of(case);
        let mismatch = match catch_unwind(AssertUnwindSafe(|| step(&mut board))) {
            Ok(()) => judge(case, &board).err()?,
            Err(panic) => Mismatch::panicked(&*panic),
        };
        last_to_fail = rows_of(case);
        Some(Mismatch { calls_made: 1, ..mismatch })
    };
    check_each("the solution", cases, fails).map_err(|failure| failure.with_input(last_to_fail))
}

fn cases() -> Vec<Case> {
    let thin = [1, 2, 3, 4, 9].into_iter().flat_map(|len| [(1, len), (len, 1), (2, len), (len, 2)]);
    let others = [
        (3, 3),
        (3, 4),
        (4, 3),
        (5, 5),
        (7, 4),
        (4, 7),
        (25, 25),
        (1, 25),
        (25, 1),
        (70, 3),
        (3, 70),
    ];
    let mut sizes: Vec<(usize, usize)> = thin.chain(others).collect();
    sizes.sort_by_key(|&(width, height)| (width * height, width));
    sizes.dedup();

    let case = |name, width, height, start| {
        Case::new(name, Config::board(width, height, Edges::Dead), start, [Call::Advance(1)])
    };
    let mut cases = Vec::new();
    for (width, height) in sizes {
        cases.push(case(
            "a full board",
            width,
            height,
            picture(0, 0, &vec!["O".repeat(width); height].join("/")),
        ));
        cases.extend([1, 2, 3].map(|seed| {
            case("a random board", width, height, soup(Point::ORIGIN, width, height, seed))
        }));
    }
    cases.push(case("an empty board", 3, 2, Vec::new()));
    cases.push(case("all neighbourhoods", 127, 63, all_neighbourhoods(0, 0)));
    cases
}

fn rows_of<T: Cell>(case: &Case) -> Vec<Vec<T>> {
    let (width, _) = size_of_board(&case.config);
    cells_of(case).chunks(width).map(<[T]>::to_vec).collect()
}

fn judge(case: &Case, answer: &[Vec<impl Cell>]) -> Result<(), Mismatch> {
    let mut model = Model::new(&case.config, &case.start);
    model.advance_to(1);
    let grid =
        Grid::from_rows(answer).map_err(|error| format!("its answer is not a board: {error}"))?;
    let (width, height) = (grid.width(), grid.height());
    if (width, height) != size_of_board(&case.config) {
        return Err(format!("its answer has {}", rows_and_columns(width, height)).into());
    }
    same_cells("its answer", model.cells(), points(&grid))
}
