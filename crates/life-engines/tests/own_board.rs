//! The free step functions, on the caller's own board.

use life_conformance::check_step;
use life_engines::{Config, Edges, ErrorKind, Grid, Point, Rule, Soup, inplace, rowbuffer};

macro_rules! tests_of {
    ($engine:ident, $module:ident) => {
        mod $module {
            use super::*;

            #[test]
            fn it_solves_leetcode_289() {
                let solve = |board: &mut Vec<Vec<i32>>| $engine::step(board).unwrap();
                assert!(check_step(solve).unwrap() > 100);
            }

            #[test]
            fn it_takes_any_rule_edges_and_integer_type() {
                let rule: Rule = "B135/S0248".parse().unwrap();
                let soup = Soup::new(300, 5).grid().unwrap();
                let config = Config::board(300, 5, Edges::Wrap).with_rule(rule);
                let (mut reference, mut next) =
                    (life_conformance::reference().build(&config).unwrap(), soup.clone());
                reference.write(Point::ORIGIN, &soup).and_then(|()| reference.step()).unwrap();
                reference.read(Point::ORIGIN, &mut next);

                let (mut signed, mut wide) = (soup.to_rows::<i32>(), soup.to_rows::<u128>());
                $engine::step_with(&mut signed, rule, Edges::Wrap).unwrap();
                $engine::step_with(&mut wide, rule, Edges::Wrap).unwrap();
                assert_eq!(
                    (Grid::from_rows(&signed), Grid::from_rows(&wide)),
                    (Ok(next.clone()), Ok(next))
                );
            }

            #[test]
            fn a_bad_board_is_named_and_left_alone() {
                for (before, message) in [
                    (vec![vec![1, 1], vec![1, 256]], "row 1, column 1: a cell is 0 or 1, not 256"),
                    (vec![vec![-1, 1]], "row 0, column 0: a cell is 0 or 1, not -1"),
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
                    let error = $engine::step(&mut board).unwrap_err();
                    assert_eq!(
                        (error.kind(), error.to_string().as_str(), board),
                        (ErrorKind::InvalidInput, message, before)
                    );
                }
            }

            #[test]
            fn an_empty_board_is_fine() {
                assert_eq!($engine::step(&mut Vec::<Vec<i32>>::new()), Ok(()));
                assert_eq!($engine::step_with(&mut [[0u8; 0]; 3], Rule::LIFE, Edges::Wrap), Ok(()));
            }
        }
    };
}

tests_of!(inplace, in_place);
tests_of!(rowbuffer, row_buffer);
