//! Tests that long runs poll their callback and can be cancelled.

use std::ops::ControlFlow;
use std::sync::mpsc;

use life_batch::{advance, advance_with};
use life_core::{Config, Edges, ErrorKind};

fn soups(cells: usize) -> Vec<i16> {
    (0..cells as u64).map(|index| i16::from(index * index % 1009 % 5 < 2)).collect()
}

/// Returns a torus whose rule keeps the boards from repeating, so that no generation is skipped.
fn chaotic(width: usize, height: usize) -> Config {
    Config::board(width, height, Edges::Wrap).with_rule("B2/S".parse().unwrap())
}

/// Returns a pool of two threads, one of which is blocked until the returned sender sends or is
/// dropped.
fn pool_with_a_blocked_thread() -> (rayon::ThreadPool, mpsc::Sender<()>) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let (report_start, started) = mpsc::channel();
    let (release, released) = mpsc::channel();
    pool.spawn(move || {
        report_start.send(()).unwrap();
        let _ = released.recv();
    });
    started.recv().unwrap();
    (pool, release)
}

#[test]
fn long_work_gives_the_same_cells_on_threads() {
    // The first case is stepped in groups of boards, with a smaller last group. The second has
    // narrow boards, which are stepped one at a time.
    for (width, height, count, generations) in [(19, 17, 20_003, 999), (3, 100_001, 3, 501)] {
        let config = chaotic(width, height);
        let mut expected = soups(width * height * count);
        let mut boards = expected.clone();
        advance(&mut expected, &config, generations).unwrap();

        // Only the calling thread polls. The other thread joins in after the first poll, so that it
        // cannot finish the work before a poll is due.
        let (pool, release) = pool_with_a_blocked_thread();
        let mut reached = Vec::new();
        let poll = &mut |generation| {
            let _ = release.send(());
            reached.push(generation);
            ControlFlow::Continue(())
        };
        pool.install(|| advance_with(&mut boards, &config, generations, poll)).unwrap();
        assert!(boards == expected, "{width}x{height}");
        assert!(!reached.is_empty(), "{width}x{height} was never polled");
        assert!(reached.is_sorted() && reached.iter().all(|&mean| mean <= generations));
    }
}

#[test]
fn an_interruption_leaves_the_boards_unchanged() {
    let before = soups(19 * 17 * 200_000);
    // With one thread, only some of the boards have finished when each of these polls cancels the
    // run.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for last_poll in 1..=2 {
        let mut boards = before.clone();
        let mut reached = Vec::new();
        let error = pool.install(|| {
            advance_with(&mut boards, &chaotic(19, 17), 500, &mut |generation| {
                reached.push(generation);
                if reached.len() == last_poll {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })
        });
        assert_eq!((error.unwrap_err().kind(), reached.len()), (ErrorKind::Interrupted, last_poll));
        assert!((1..500).contains(&reached[0]));
        assert!(boards == before, "stopped at poll {last_poll}");
    }
}

#[test]
fn narrow_boards_are_interrupted_after_few_rows() {
    for (height, count) in [(65_539, 1), (9221, 1), (9221, 3), (20_011, 7)] {
        let config = chaotic(1, height).with_rule("B1357/S1357".parse().unwrap());
        let mut reached = 0;
        let poll = &mut |generation| {
            reached = generation;
            ControlFlow::Break(())
        };
        let error = advance_with(&mut soups(height * count), &config, 65_536, poll);
        assert_eq!(error.unwrap_err().kind(), ErrorKind::Interrupted);
        assert!(reached * height as u64 <= 25_000_000, "{count} of 1x{height}: {reached}");
    }
}

#[test]
fn short_work_is_not_polled_and_long_work_is_checked_first() {
    let config = Config::board(3, 3, Edges::Dead);
    let stop = &mut |_| ControlFlow::Break(());
    let mut blinker = [0, 1, 0, 0, 1, 0, 0, 1, 0];
    advance_with(&mut blinker, &config, 5, stop).unwrap();
    assert_eq!(blinker, [0, 0, 0, 1, 1, 1, 0, 0, 0]);
    assert_eq!(advance_with(&mut [0; 0], &config, u64::MAX, stop), Ok(()));

    let mut boards = vec![1; 9 * 9000];
    boards[9 * 8999] = 2;
    let error = advance_with(&mut boards, &config, u64::MAX, stop).unwrap_err();
    assert_eq!(error.to_string(), "board 8999: row 0, column 0: a cell must be 0 or 1, not 2");

    let tight = config.with_memory_limit(9000);
    let error = advance_with(&mut vec![1; 9 * 9000], &tight, u64::MAX, stop).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MemoryLimit);
}
