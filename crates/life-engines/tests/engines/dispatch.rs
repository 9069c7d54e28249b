//! Tests the top-level `step` and `advance` with each implementation that they can select. CI also
//! runs these tests without the default Cargo features.

use std::ops::ControlFlow;

use life_engines::{Config, Edges, ErrorKind, Grid, Pattern, Point, Soup, advance, advance_with};

fn soups(width: usize, height: usize, count: usize) -> Vec<u8> {
    Soup::new(width, height * count).grid().unwrap().to_rows::<u8>().concat()
}

#[test]
fn step_solves_leetcode_289() {
    life_conformance::check_step(|board: &mut Vec<Vec<i32>>| life_engines::step(board).unwrap())
        .unwrap();
    let mut ragged = vec![vec![1, 1], vec![1]];
    assert_eq!(life_engines::step(&mut ragged).unwrap_err().kind(), ErrorKind::InvalidInput);
    assert_eq!(life_engines::step(&mut Vec::<Vec<bool>>::new()), Ok(()));
}

#[test]
fn every_route_gives_the_cells_of_the_reference() {
    for (width, height, count, generations, rule) in [
        (25, 25, 1, 1, "B3/S23"),
        (70, 9, 1, 100, "B03/S23"),
        (9, 7, 40, 5, "tlife"),
        (9, 7, 3, 2001, "B36/S23"),
        (5, 5, 0, 1, "B3/S23"),
    ] {
        let config = Config::board(width, height, Edges::Wrap).with_rule(rule.parse().unwrap());
        let before = soups(width, height, count);
        let mut expected = Vec::new();
        for board in before.chunks(width * height) {
            let mut grid = Grid::from_flat(board, width, height).unwrap();
            let mut reference = life_conformance::reference().build(&config).unwrap();
            reference.load(&Pattern::from_grid(Point::ORIGIN, grid.clone()).unwrap()).unwrap();
            reference.advance(generations).unwrap();
            reference.read(Point::ORIGIN, &mut grid);
            expected.extend(grid.to_rows::<u8>().concat());
        }

        let go_on = &mut |_| ControlFlow::Continue(());
        let mut results = [before.clone(), before.clone(), vec![9; before.len()]];
        advance(&mut results[0], &config, generations).unwrap();
        advance_with(&mut results[1], &config, generations, go_on).unwrap();
        life_engines::advance_into(&before, &mut results[2], &config, generations, go_on).unwrap();
        assert!(results.iter().all(|cells| *cells == expected), "{width}x{height}, {count}");
    }
}

/// `advance` uses `auto` only on large boards. The reference implementation is too slow for those,
/// so `bitpacked` computes the expected cells.
#[cfg(feature = "bitpacked")]
#[test]
fn a_large_board_has_the_cells_of_bitpacked_whether_it_is_quiet_or_busy() {
    let config = Config::board(700, 800, Edges::Wrap);
    for (busy_rows, generations) in [(1, 100), (800, 1001)] {
        let mut cells = soups(700, busy_rows, 1);
        cells.resize(700 * 800, 0);
        let mut expected = cells.clone();
        life_engines::bitpacked::advance_flat(&mut expected, &config, generations).unwrap();
        advance(&mut cells, &config, generations).unwrap();
        assert!(cells == expected, "{busy_rows} rows");
    }
}

#[test]
fn a_failure_leaves_the_array_unchanged() {
    let chaos = "B34/S34".parse().unwrap();
    for (side, count, generations) in
        [(512, 1, 1 << 40), (30, 50, 1 << 40), (1024, 2, 1 << 40), (30, 1, 1)]
    {
        let config = Config::board(side, side, Edges::Dead).with_rule(chaos);
        let before = soups(side, side, count);
        let mut cells = before.clone();
        if generations > 1 {
            let mut polls = 0;
            let error = advance_with(&mut cells, &config, generations, &mut |_| {
                polls += 1;
                if polls < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            assert_eq!(error.unwrap_err().kind(), ErrorKind::Interrupted);
        }
        let short = advance(&mut cells[1..], &config, generations).unwrap_err();
        assert!(short.to_string().contains("has only"), "{short}");
        assert!(cells == before);

        cells[side * side * count - 1] = 2;
        let message = advance(&mut cells, &config, generations).unwrap_err().to_string();
        let board = if count > 1 { format!("board {}: ", count - 1) } else { String::new() };
        let last = side - 1;
        assert_eq!(
            message,
            format!("{board}row {last}, column {last}: a cell must be 0 or 1, not 2")
        );
        assert!(cells.split_last().unwrap().1 == before.split_last().unwrap().1);
    }
}

/// These boards are large and mostly empty, so `auto` runs them. `batch` computes the expected
/// results.
#[cfg(feature = "render")]
#[test]
fn whole_runs_give_the_same_results_on_either_route() {
    use life_engines::batch::{Fate, Run};
    use life_engines::{RoutedRun, io};

    let go_on = &mut |_| ControlFlow::Continue(());
    let side = 1024;
    let config = Config::board(side, side, Edges::Dead);
    let rules = ["B3/S23", "B36/S23"].map(|rule| rule.parse().unwrap());
    // The glider becomes a block in the corner after about 47 generations, so only the longer runs
    // settle.
    let mut cells = vec![0u8; side * side];
    for cell in io::named("glider").unwrap().pattern().move_to((1010, 1010).into()).unwrap().cells()
    {
        cells[cell.y as usize * side + cell.x as usize] = 1;
    }
    let mut have_settled = Vec::new();
    for generations in [45, 47, 48, 49, 70] {
        let run = Run::new(&config, generations).with_rules(&rules).with_every(20);
        let routed =
            || RoutedRun { run: run.clone(), cells: &cells, config: config.clone(), generations };

        let mut frames = [2, 3].map(|filler| vec![filler; run.frames() * 2 * cells.len()]);
        run.history(&cells, &mut frames[0], go_on).unwrap();
        routed().history(20, &mut frames[1], go_on).unwrap();
        assert!(frames[0] == frames[1]);

        let mut last = vec![2; 2 * cells.len()];
        routed().last(&mut last, go_on).unwrap();
        assert!(frames[0].ends_with(&last));

        let mut counts = [0, 1].map(|filler| vec![filler; run.frames() * 2]);
        run.populations(&cells, &mut counts[0], go_on).unwrap();
        routed().populations(20, &mut counts[1], go_on).unwrap();
        assert_eq!(counts[0], counts[1]);

        let mut fates = [[Fate::default(); 2]; 2];
        run.settle(&cells, &mut fates[0], go_on).unwrap();
        routed().settle(&mut fates[1], go_on).unwrap();
        assert_eq!(fates[0], fates[1]);
        have_settled.push(fates[0][0].period().is_some());
    }
    assert!(!have_settled[0] && have_settled[4]);
}
