//! Tests of each engine module's `step` functions, which advance a caller's own rows.

use life_conformance::{check_flat_with_any_rule, check_step};
use life_engines::matrix::Value;
use life_engines::{Config, Edges, ErrorKind, Result, Rule, check};

type StepWith<T> = fn(&mut [Vec<T>], Rule, Edges) -> Result<()>;

/// Runs the conformance suite for flat arrays on a function that takes a slice of rows.
fn check_rows<T: Value>(step_with: StepWith<T>) {
    let advance = |cells: &mut [T], config: &Config, generations: u64| {
        let (width, _, edges) = check::board(config)?;
        let mut rows: Vec<_> = cells.chunks(width).map(<[T]>::to_vec).collect();
        for _ in 0..generations {
            step_with(&mut rows, config.rule(), edges)?;
        }
        cells.copy_from_slice(&rows.concat());
        Ok(())
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    assert!(pool.install(|| check_flat_with_any_rule(advance)).unwrap() > 1000);
}

#[test]
fn rows_of_bool_are_stepped() {
    check_rows::<bool>(life_engines::bitpacked::step_with);
    check_rows::<bool>(life_engines::parallel::step_with);
}

macro_rules! tests_of {
    ($module:ident: $engine:ident::{$step:ident, $step_with:ident}) => {
        mod $module {
            use life_engines::$engine::{$step as step, $step_with as step_with};

            use super::*;

            #[test]
            fn it_solves_leetcode_289() {
                let solve = |board: &mut Vec<Vec<i32>>| step(board).unwrap();
                assert!(check_step(solve).unwrap() > 100);
            }

            #[test]
            fn it_takes_any_size_rule_edges_and_integer_type() {
                check_rows::<i32>(step_with);
                check_rows::<u128>(step_with);
            }

            #[test]
            fn an_invalid_board_is_reported_and_left_unchanged() {
                for (before, message) in [
                    (
                        vec![vec![1, 1], vec![1, 256]],
                        "row 1, column 1: a cell must be 0 or 1, not 256",
                    ),
                    (vec![vec![-1, 1]], "row 0, column 0: a cell must be 0 or 1, not -1"),
                    (
                        vec![vec![1, 1], vec![1, 1], vec![1]],
                        "row 2, column 1: this row's length is 1, but row 0's is 2",
                    ),
                    (
                        vec![vec![], vec![1]],
                        "row 1, column 0: this row's length is 1, but row 0's is 0",
                    ),
                ] {
                    let mut board = before.clone();
                    let error = step(&mut board).unwrap_err();
                    assert_eq!(
                        (error.kind(), error.to_string().as_str(), board),
                        (ErrorKind::InvalidInput, message, before)
                    );
                }
            }

            #[test]
            fn ragged_rows_are_reported_before_allocating() {
                // If every row were as long as the first, the board would have 2^44 cells.
                let mut board = vec![Vec::<u8>::new(); 1 << 20];
                board[0] = vec![0; 1 << 24];
                let message = "row 1, column 0: this row's length is 0, but row 0's is 16777216";
                assert_eq!(step(&mut board).unwrap_err().to_string(), message);
            }

            #[test]
            fn an_empty_board_is_fine() {
                assert_eq!(step(&mut Vec::<Vec<i32>>::new()), Ok(()));
                assert_eq!(step_with(&mut [[0u8; 0]; 3], Rule::LIFE, Edges::Wrap), Ok(()));
            }
        }
    };
}

tests_of!(in_place: inplace::{step, step_with});
tests_of!(in_place_signed: inplace::{step_signed, step_signed_with});
tests_of!(row_buffer: rowbuffer::{step, step_with});
tests_of!(two_buffers: parallel::{step, step_with});
tests_of!(bit_packed: bitpacked::{step, step_with});
