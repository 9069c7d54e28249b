//! LeetCode 289, solved in place, and the solution checked against the reference.

fn game_of_life(board: &mut [Vec<i32>]) {
    life_engines::inplace::step(board).expect("LeetCode's boards are valid");
}

fn main() {
    let mut board = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
    game_of_life(&mut board);
    println!("{board:?}");

    let boards = life_conformance::check_step(|board| {
        let mut board: Vec<Vec<i32>> =
            board.iter().map(|row| row.iter().map(|&cell| cell.into()).collect()).collect();
        game_of_life(&mut board);
        life_engines::Grid::from_rows(&board).map(|grid| grid.to_rows())
    });
    println!("right on {} boards", boards.unwrap());
}
