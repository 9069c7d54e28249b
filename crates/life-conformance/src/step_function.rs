//! Checks a bare step function: one generation of B3/S23 with dead edges.

use std::panic::{AssertUnwindSafe, catch_unwind};

use life_core::matrix::Cell;
use life_core::{Config, Edges, Grid, Point};

use crate::Failure;
use crate::arrays::{cells_of, points, size_of_board};
use crate::case::{Call, Case, Mismatch, picture, same_cells, soup};
use crate::model::Model;
use crate::shrink::check_each;
use crate::vectors::all_neighbourhoods;

/// Checks a function that advances a board of 0s and 1s by one generation, under B3/S23 with dead
/// edges, and returns the number of boards tried. LeetCode's `game_of_life` fits as it is.
///
/// There are about a hundred, smallest first, so the function may be as slow as starting a program.
/// They include 1×1, single rows and columns, other oblong boards, and all 512 neighbourhoods.
///
/// # Errors
/// The first wrong answer, shrunk. A panic in `step` is a failure too.
pub fn check_step<T: Cell>(mut step: impl FnMut(&mut Vec<Vec<T>>)) -> Result<usize, Failure> {
    let fails = |case: &Case| {
        // Shrinking also tries other calls, which a step function cannot make.
        let [Call::Advance(1)] = case.calls[..] else { return None };
        let mut board = rows_of(case);
        let mismatch = match catch_unwind(AssertUnwindSafe(|| step(&mut board))) {
            Ok(()) => judge(case, &board).err()?,
            Err(panic) => Mismatch::panicked(&*panic),
        };
        Some(Mismatch { calls_made: 1, ..mismatch })
    };
    check_each("the solution", &cases(), fails)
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
    let mut model = Model::new(&case.config, &case.start)?;
    model.advance_to(1);
    let grid =
        Grid::from_rows(answer).map_err(|error| format!("its answer is not a board: {error}"))?;
    let (width, height) = (grid.width(), grid.height());
    if (width, height) != size_of_board(&case.config) {
        return Err(format!("its answer is {width} cells wide and {height} high").into());
    }
    same_cells("its answer", model.cells(), points(&grid))
}
