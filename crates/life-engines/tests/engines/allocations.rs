//! Checks the engines' documented heap usage with an allocator that counts bytes.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use life_engines::bitpacked::Workspace;
use life_engines::{
    Config, Edges, Factory, Grid, Point, Registry, Rule, Soup, batch, inplace, rowbuffer,
};

struct Counting;

thread_local! {
    static BYTES: Cell<usize> = const { Cell::new(0) };
    static FREED: Cell<usize> = const { Cell::new(0) };
    static MOST_HELD: Cell<usize> = const { Cell::new(0) };
}

// SAFETY: Every call is forwarded unchanged to the system allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        BYTES.set(BYTES.get() + layout.size());
        MOST_HELD.set(MOST_HELD.get().max(BYTES.get().saturating_sub(FREED.get())));
        // SAFETY: `System` has the same contract as this method, and the caller upholds it.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        FREED.set(FREED.get() + layout.size());
        // SAFETY: `System` has the same contract as this method, and the caller upholds it.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocated_by(work: impl FnOnce()) -> usize {
    let before = BYTES.get();
    work();
    BYTES.get() - before
}

fn most_held_by(work: impl FnOnce()) -> usize {
    FREED.set(BYTES.get());
    MOST_HELD.set(0);
    work();
    MOST_HELD.get()
}

/// Returns the engines that allocate the whole board when they are built. This excludes `sparse`,
/// which allocates as the live cells spread.
fn engines_that_hold_the_whole_board(config: &Config) -> Vec<Factory> {
    let holds_it = |factory: &&Factory| factory.supports(config) && factory.name() != "sparse";
    Registry::builtin().iter().filter(holds_it).cloned().collect()
}

#[test]
fn inplace_allocates_nothing_and_rowbuffer_three_rows() {
    for (edges, height) in [(Edges::Dead, 3), (Edges::Wrap, 900)] {
        let mut board = Soup::new(500, height).grid().unwrap().to_rows::<i32>();
        assert_eq!(allocated_by(|| inplace::step_with(&mut board, Rule::LIFE, edges).unwrap()), 0);
        assert_eq!(
            allocated_by(|| rowbuffer::step_with(&mut board, Rule::LIFE, edges).unwrap()),
            3 * 500
        );
    }
}

#[test]
fn the_signed_step_allocates_nothing() {
    let mut board = Soup::new(1500, 9).grid().unwrap().to_rows::<i8>();
    assert_eq!(allocated_by(|| inplace::step_signed(&mut board).unwrap()), 0);
}

/// Small boards are stepped in a buffer on the stack. This tests every size that fits the buffer,
/// and the next larger width and height.
#[test]
fn a_small_board_is_stepped_correctly_with_no_allocation() {
    let high_life = "B36/S23".parse().unwrap();
    for (width, height) in (1..=63).flat_map(|width| (1..=65).map(move |height| (width, height))) {
        for (rule, edges) in [(Rule::LIFE, Edges::Dead), (high_life, Edges::Wrap)] {
            let mut board = Soup::new(width, height).grid().unwrap().to_rows::<u8>();
            let mut expected = board.clone();
            rowbuffer::step_with(&mut expected, rule, edges).unwrap();
            let step = || life_engines::bitpacked::step_with(&mut board, rule, edges).unwrap();
            assert_eq!(allocated_by(step) == 0, width <= 62 && height <= 64, "{width}x{height}");
            assert_eq!(board, expected, "{width}x{height}, {rule}");
        }
    }
}

#[test]
fn a_reused_workspace_allocates_nothing() {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    one_thread.install(|| {
        let mut rows = Soup::new(700, 1100).grid().unwrap().to_rows::<i32>();
        let mut flat = rows.concat();
        let mut workspace = Workspace::new(&Config::board(700, 1100, Edges::Wrap)).unwrap();
        assert_eq!(allocated_by(|| workspace.advance_rows(&mut rows, 1).unwrap()), 0);
        assert_eq!(allocated_by(|| workspace.advance_flat(&mut flat, 5).unwrap()), 0);
        workspace.advance_flat(&mut flat, 100).unwrap();
        assert_eq!(allocated_by(|| workspace.advance_flat(&mut flat, 100).unwrap()), 0);
    });
}

#[test]
fn a_batch_takes_the_same_memory_for_any_number_of_boards() {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let config = Config::board(3, 3, Edges::Dead);
    let bytes_for = |count: usize| {
        let mut boards = [0u8, 1, 0, 0, 1, 0, 0, 1, 0].repeat(count);
        let bytes = most_held_by(|| batch::advance(&mut boards, &config, 1).unwrap());
        assert!(boards == [0, 0, 0, 1, 1, 1, 0, 0, 0].repeat(count));
        bytes
    };
    one_thread.install(|| {
        let bytes = bytes_for(1_000_000);
        assert!(bytes < 512 << 10, "{bytes} bytes");
        assert!(bytes_for(3_000_000) <= bytes + 1024);
    });
}

#[test]
fn a_frame_of_a_game_allocates_nothing_on_a_board() {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for config in [Config::board(50, 40, Edges::Dead), Config::board(700, 1100, Edges::Wrap)] {
        for factory in engines_that_hold_the_whole_board(&config) {
            one_thread.install(|| {
                let mut life = factory.build(&config).unwrap();
                let brush = Soup::new(9, 9).grid().unwrap();
                let mut view = Grid::new(80, 60).unwrap();
                let mut pixels = Vec::with_capacity(80 * 60);
                let frame = || {
                    life.set(Point::new(3, 4), true).unwrap();
                    life.write(Point::new(20, 20), &brush).unwrap();
                    life.step().unwrap();
                    life.advance(25).unwrap();
                    life.read(Point::new(-5, -5), &mut view);
                    view.copy_to_bytes(&mut pixels);
                    assert!(view.changes_since(&brush).count() > 0 && !life.get(Point::new(49, 0)));
                    assert!(life.population() > 0 && life.bounds().is_some());
                };
                assert_eq!(allocated_by(frame), 0, "{}", factory.name());
            });
        }
    }
}

#[test]
fn an_engine_allocates_no_more_than_it_reports() {
    let config = Config::board(8192, 4096, Edges::Wrap);
    for factory in engines_that_hold_the_whole_board(&config) {
        // Only the second build is measured, because the first may also start the thread pool.
        let said = factory.build(&config).unwrap().memory() as usize;
        let held = allocated_by(|| drop(factory.build(&config).unwrap()));
        assert!(
            (said * 9 / 10..said + 2048).contains(&held),
            "{}: {held} and {said}",
            factory.name()
        );
    }
    let huge = Registry::builtin()
        .build("bitpacked", &Config::board(65_536, 65_536, Edges::Dead))
        .unwrap();
    assert!(huge.memory() as f64 * 8.0 <= 1.25 * 65_536.0 * 65_536.0);
}
