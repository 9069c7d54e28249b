//! Tests `Run::settle` against a brute-force search that stores every generation.

use std::collections::HashMap;
use std::ops::ControlFlow;

use life_batch::{Fate, Kernel, Run};
use life_core::{Config, Edges, ErrorKind, Grid, Point, Rule, Soup};

/// The generation at which a board settles, its period, and its population.
type Answer = (Option<u64>, Option<u64>, u64);

fn brute_force(board: &[u8], config: &Config, limit: u64) -> Answer {
    let width = config.topology().extent().width() as usize;
    let mut cells = Grid::from_flat(board, width, board.len() / width).unwrap();
    let mut reference = life_conformance::reference().build(config).unwrap();
    reference.write(Point::ORIGIN, &cells).unwrap();
    let mut seen = HashMap::new();
    for generation in 0..=limit {
        reference.read(Point::ORIGIN, &mut cells);
        if let Some(first) = seen.insert(cells.clone(), generation) {
            return (Some(first), Some(generation - first), cells.population() as u64);
        }
        reference.advance(1).unwrap();
    }
    (None, None, cells.population() as u64)
}

fn settle(run: &Run<'_>, boards: &[u8], count: usize) -> Vec<Answer> {
    let mut fates = vec![Fate::default(); count];
    run.settle(boards, &mut fates, &mut |_| ControlFlow::Continue(())).unwrap();
    fates.iter().map(|fate| (fate.settles_at(), fate.period(), fate.population())).collect()
}

#[test]
fn thousands_of_boards_have_the_fates_that_brute_force_finds() {
    let families = ["B3/S23", "B36/S23", "B2/S", "B03/S23", "B2/S34H", "B13/S012V", "B3/S2-i34q"];
    let families: Vec<Rule> = families.iter().map(|rule| rule.parse().unwrap()).collect();
    for edges in [Edges::Dead, Edges::Wrap] {
        for (width, height, count, limit) in [(6, 5, 1400, 24), (9, 8, 600, 0), (70, 3, 21, 50)] {
            let soups = Soup::new(width, height * count).with_seed(limit).grid().unwrap();
            let boards = soups.to_rows::<u8>().concat();
            let rules: Vec<Rule> = families.iter().copied().cycle().take(count).collect();
            let config = Config::board(width, height, edges);
            let mut expected = Vec::new();
            for (board, &rule) in boards.chunks(width * height).zip(&rules) {
                expected.push(brute_force(board, &config.clone().with_rule(rule), limit));
            }
            assert!(expected.iter().any(|answer| answer.0.is_none()));
            assert_eq!(expected.iter().any(|answer| answer.0.is_some()), limit > 0);
            for kernel in Kernel::available() {
                let run = Run::new(&config, limit).with_rules(&rules).with_kernel(kernel);
                assert!(settle(&run, &boards, count) == expected, "{width}x{height}, {kernel}");
            }
        }
    }
}

#[test]
fn a_board_has_settled_from_the_generation_of_its_first_repeat() {
    let mut glider_and_spark = [0; 64];
    for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2), (5, 5)] {
        glider_and_spark[y * 8 + x] = 1;
    }
    let torus = Config::board(8, 8, Edges::Wrap);
    for count in [1, 100] {
        let boards = glider_and_spark.repeat(count);
        let fates_by = |limit| settle(&Run::new(&torus, limit), &boards, count);
        assert_eq!(fates_by(32), vec![(None, None, 5); count]);
        assert_eq!(fates_by(33), vec![(Some(1), Some(32), 5); count]);
        assert_eq!(fates_by(u64::MAX), fates_by(33));
    }
}

#[test]
fn a_search_that_would_never_end_is_interrupted() {
    let chaos = Config::board(30, 30, Edges::Wrap).with_rule("B34/S34".parse().unwrap());
    let boards = Soup::new(30, 3000).grid().unwrap().to_rows::<u8>().concat();
    let mut fates = [Fate::default(); 100];
    let stopped =
        Run::new(&chaos, 1 << 60).settle(&boards, &mut fates, &mut |_| ControlFlow::Break(()));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Interrupted);
}
