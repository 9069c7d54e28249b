//! Solves LeetCode 289 in place, and checks the solution against the reference implementation.

use life_engines::conformance::{Failure, check_step};

#[allow(clippy::ptr_arg, reason = "the signature is LeetCode's")]
fn game_of_life(board: &mut Vec<Vec<i32>>) {
    life_engines::inplace::step(board).expect("LeetCode's boards are valid");
}

fn main() -> Result<(), Failure> {
    let mut board = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
    game_of_life(&mut board);
    println!("{board:?}");

    println!("right on {} boards", check_step(game_of_life)?);
    Ok(())
}
