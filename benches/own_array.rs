//! The work on a caller's own array that criterion and `compare` both time.

use std::hint::black_box;

use life_engines::matrix::Cell;
use life_engines::{Result, Soup, bitpacked, inplace, parallel, rowbuffer};

/// The number of boards in the batch.
pub const BATCH_BOARDS: usize = 100_000;

/// The side of each of them.
pub const BATCH_SIDE: usize = 20;

/// A type of cell that the benches use.
pub trait BenchCell: Cell + std::ops::BitXorAssign {}

impl BenchCell for u8 {}
impl BenchCell for i32 {}

/// A function that takes one step on a caller's rows.
pub type StepFunction<T> = fn(&mut [Vec<T>]) -> Result<()>;

/// The two yardsticks, and every step function.
pub fn step_functions<T: BenchCell>() -> [(&'static str, StepFunction<T>); 7] {
    [
        ("flip", flip_rows),
        ("textbook", textbook),
        ("inplace", inplace::step),
        ("inplace-signed", inplace::step_signed),
        ("rowbuffer", rowbuffer::step),
        ("parallel", parallel::step),
        ("bitpacked", bitpacked::step),
    ]
}

/// A function with LeetCode's signature.
pub type LeetCodeFunction = fn(&mut Vec<Vec<i32>>);

/// One idea, written plainly and tuned.
#[derive(Debug)]
pub struct Twin {
    /// The engine's name.
    pub name: &'static str,
    /// The plain one.
    pub textbook: LeetCodeFunction,
    /// The crate's own step function.
    pub tuned: LeetCodeFunction,
}

/// Every textbook solution, with its tuned twin.
pub fn twins() -> [Twin; 5] {
    const VALID: &str = "the soup is valid";
    [
        Twin {
            name: "inplace",
            textbook: inplace::textbook::game_of_life,
            tuned: |board| inplace::step(board).expect(VALID),
        },
        Twin {
            name: "inplace-signed",
            textbook: inplace::textbook::game_of_life_signed,
            tuned: |board| inplace::step_signed(board).expect(VALID),
        },
        Twin {
            name: "rowbuffer",
            textbook: rowbuffer::textbook::game_of_life,
            tuned: |board| rowbuffer::step(board).expect(VALID),
        },
        Twin {
            name: "parallel",
            textbook: parallel::textbook::game_of_life,
            tuned: |board| parallel::step(board).expect(VALID),
        },
        Twin {
            name: "bitpacked",
            textbook: bitpacked::textbook::game_of_life,
            tuned: |board| bitpacked::step(board).expect(VALID),
        },
    ]
}

/// The soup of seed 1, as rows.
///
/// # Errors
/// If the system refuses the memory.
pub fn soup_rows<T: Cell>(width: usize, height: usize) -> Result<Vec<Vec<T>>> {
    Ok(Soup::new(width, height).grid()?.to_rows())
}

/// The boards of the batch, one after another.
///
/// # Errors
/// If the system refuses the memory.
pub fn soup_batch() -> Result<Vec<u8>> {
    let mut cells = Vec::new();
    Soup::new(BATCH_SIDE, BATCH_SIDE * BATCH_BOARDS).grid()?.copy_to_bytes(&mut cells);
    Ok(cells)
}

/// One pass that reads and writes every cell. No step of the same array can do less.
pub fn flip<T: BenchCell>(cells: &mut [T]) {
    for cell in black_box(cells) {
        *cell ^= T::from_bit(1);
    }
}

fn flip_rows<T: BenchCell>(rows: &mut [Vec<T>]) -> Result<()> {
    for row in rows {
        flip(row);
    }
    Ok(())
}

/// The usual answer to LeetCode 289: eight neighbours for each cell, and marks in the board.
#[expect(clippy::needless_range_loop, reason = "it is written as people write it")]
fn textbook<T: BenchCell>(board: &mut [Vec<T>]) -> Result<()> {
    let (width, height) = (board[0].len(), board.len());
    for y in 0..height {
        for x in 0..width {
            let mut neighbours = 0;
            for other_y in y.saturating_sub(1)..height.min(y + 2) {
                for other_x in x.saturating_sub(1)..width.min(x + 2) {
                    let was_alive = matches!(board[other_y][other_x].code(), 1 | 2);
                    if was_alive && (other_x, other_y) != (x, y) {
                        neighbours += 1;
                    }
                }
            }
            match (board[y][x].code(), neighbours) {
                (1, 0..=1 | 4..) => board[y][x] = T::from_code(2),
                (0, 3) => board[y][x] = T::from_code(3),
                _ => {}
            }
        }
    }
    for cell in board.iter_mut().flatten() {
        *cell = T::from_code(cell.code() % 2);
    }
    Ok(())
}
