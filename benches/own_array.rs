//! Step functions and soups (random boards) shared by the Criterion benchmarks and `compare`.

use life_engines::matrix::Cell;
use life_engines::{Soup, bitpacked, inplace, parallel, rowbuffer};

const VALID: &str = "the soup is valid";

/// A function that advances a board, stored as a vector of rows, by one generation.
pub type StepFunction<T> = fn(&mut Vec<Vec<T>>);

/// The textbook solution of each engine, in the order of [`tuned_functions`].
pub const TEXTBOOK_FUNCTIONS: [(&str, StepFunction<i32>); 5] = [
    ("inplace", inplace::textbook::game_of_life),
    ("inplace-signed", inplace::textbook::game_of_life_signed),
    ("rowbuffer", rowbuffer::textbook::game_of_life),
    ("parallel", parallel::textbook::game_of_life),
    ("bitpacked", bitpacked::textbook::game_of_life),
];

/// Returns the step function of each engine.
pub fn tuned_functions<T: Cell>() -> [(&'static str, StepFunction<T>); 5] {
    [
        ("inplace", |board| inplace::step(board).expect(VALID)),
        ("inplace-signed", |board| inplace::step_signed(board).expect(VALID)),
        ("rowbuffer", |board| rowbuffer::step(board).expect(VALID)),
        ("parallel", |board| parallel::step(board).expect(VALID)),
        ("bitpacked", |board| bitpacked::step(board).expect(VALID)),
    ]
}

/// Returns the random board generated from seed 1, as a vector of rows.
pub fn soup_rows<T: Cell>(width: usize, height: usize) -> Vec<Vec<T>> {
    Soup::new(width, height).grid().expect("the soup fits").to_rows()
}
