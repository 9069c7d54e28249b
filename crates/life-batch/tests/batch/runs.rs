//! Tests of runs that record frames or populations, or that use a different rule for each board.

use std::ops::ControlFlow;

use life_batch::{Kernel, Run, advance};
use life_conformance::whole_runs;
use life_core::{Config, Edges, ErrorKind, Rule};

fn go_on(_: u64) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn soups(cells: usize) -> Vec<u8> {
    (0..cells as u64).map(|index| u8::from(index * index % 1009 % 5 < 2)).collect()
}

#[test]
fn whole_runs_conform_on_every_kernel() {
    for (number, case) in whole_runs().enumerate() {
        let extent = case.config.topology().extent();
        let board_len = (extent.width() * extent.height()) as usize;
        let population = |board: &[u8]| board.iter().map(|&cell| u64::from(cell)).sum();
        let populations: Vec<u64> = case.history.chunks(board_len).map(population).collect();
        for kernel in Kernel::available() {
            let run = Run::new(&case.config, case.generations)
                .with_every(case.every)
                .with_rules(&case.rules)
                .with_kernel(kernel);

            let mut history = vec![7; case.history.len()];
            run.history(&case.boards, &mut history, &mut go_on).unwrap();
            assert!(history == case.history, "the history of run {number} on {kernel}");

            let mut counts = vec![7; populations.len()];
            run.populations(&case.boards, &mut counts, &mut go_on).unwrap();
            assert_eq!(counts, populations, "run {number} on {kernel}");

            let mut last = vec![7; case.history.len() / run.frames()];
            run.last(&case.boards, &mut last, &mut go_on).unwrap();
            assert!(case.history.ends_with(&last), "the end of run {number} on {kernel}");
        }
    }
}

#[test]
fn threads_write_the_frames_of_single_steps() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for (width, height, count) in [(9, 7, 40_000), (200, 150, 70)] {
        let config = Config::board(width, height, Edges::Wrap);
        let mut boards = soups(width * height * count);
        let mut history = vec![7; 4 * boards.len()];
        pool.install(|| Run::new(&config, 3).history(&boards, &mut history, &mut go_on)).unwrap();
        for frame in history.chunks(boards.len()) {
            assert!(frame == boards, "{width}x{height}");
            advance(&mut boards, &config, 1).unwrap();
        }
    }
}

#[test]
fn boards_that_repeat_reach_any_generation() {
    // A glider returns to its starting position on this torus after 4 × 8 generations. The larger
    // batch is stepped as a group, and the smaller one board by board.
    for count in [300, 2] {
        let config = Config::board(8, 8, Edges::Wrap);
        let mut glider = [0u8; 64];
        for cell in [1, 10, 16, 17, 18] {
            glider[cell] = 1;
        }
        let mut boards = glider.repeat(count);
        advance(&mut boards, &config, u64::MAX).unwrap();
        advance(&mut glider, &config, u64::MAX % 32).unwrap();
        assert!(boards == glider.repeat(count));
    }
}

#[test]
fn an_error_leaves_the_result_unchanged() {
    let run = Run::new(&Config::board(2, 1, Edges::Dead), 5).with_every(2);
    let refusal = |run: &Run<'_>, boards: &[u8], len| {
        let mut counts = vec![7; len];
        let error = run.populations(boards, &mut counts, &mut go_on).unwrap_err();
        assert_eq!((error.kind(), counts), (ErrorKind::InvalidInput, vec![7; len]));
        error.to_string()
    };
    assert_eq!(
        refusal(&run, &[0, 1, 1, 1], 6),
        "the output has length 6, but needs 8 (frames: 4, boards: 2)"
    );
    assert_eq!(
        refusal(&run, &[0, 1, 1, 2], 8),
        "board 1: row 0, column 1: a cell must be 0 or 1, not 2"
    );
    assert_eq!(
        refusal(&run.clone().with_rules(&[Rule::LIFE; 3]), &[0, 1, 1, 1], 8),
        "there are 2 boards, but 3 rules"
    );
    assert!(refusal(&run.with_every(0), &[0, 1], 6).contains("one generation apart"));
}

#[test]
fn an_endless_run_is_interrupted_on_threads() {
    let config = Config::board(31, 37, Edges::Wrap).with_rule("B2/S".parse().unwrap());
    let boards = soups(31 * 37 * 2000);
    let run = Run::new(&config, u64::MAX);
    let error = run.last(&boards, &mut boards.clone(), &mut |_| ControlFlow::Break(()));
    assert_eq!(error.unwrap_err().kind(), ErrorKind::Interrupted);
}
