//! Tests for `Factory`, the `check` module, and the engine that wraps a byte-per-cell step
//! function.

use std::ops::ControlFlow;

use life_core::bytes::{self, ByteBoard, Scratch};
use life_core::internal::rows::Matrix;
use life_core::{
    Config, Edges, Engine, ErrorKind, Factory, Grid, Pattern, Point, Poll, Rect, Result, Soup,
    check,
};

/// Returns a factory whose step function inverts every cell, which is enough to test the engine
/// code around the step function.
fn flipper() -> Factory {
    let flip = |board: &mut ByteBoard, _: &mut Scratch| {
        assert_eq!(
            format!("{board:?}"),
            format!("ByteBoard({}x{})", board.width(), board.height())
        );
        board.cells_mut().iter_mut().for_each(|cell| *cell ^= 1);
    };
    bytes::factory("flipper", "flips", |width, _| 2 * width, flip)
}

#[test]
fn a_factory_rejects_invalid_configurations() {
    let build_error = |config: Config| {
        flipper()
            .build(&config)
            .map(drop)
            .map_err(|error| (error.kind(), error.to_string()))
            .unwrap_err()
    };
    let board = |width, height| Config::board(width, height, Edges::Wrap);
    for (config, kind, message) in [
        (
            Config::plane(),
            ErrorKind::Unsupported,
            "the engine `flipper` runs only boards, not the unbounded plane",
        ),
        (board(0, 5), ErrorKind::InvalidInput, "a 0x5 torus has no cells: the smallest is 1x1"),
        (board(5, 0), ErrorKind::InvalidInput, "a 5x0 torus has no cells: the smallest is 1x1"),
        (
            board(1 << 20, 3 << 19),
            ErrorKind::MemoryLimit,
            "a 1048576x1572864 torus needs at least 1.5 TiB, which is over the memory limit of 4 GiB",
        ),
        (
            board(100, 100).with_memory_limit(10_199),
            ErrorKind::MemoryLimit,
            "a 100x100 torus needs more than the memory limit of 10 KiB",
        ),
    ] {
        assert_eq!(build_error(config), (kind, message.to_owned()));
    }
    let life = flipper().build(&board(100, 100).with_memory_limit(10_200)).unwrap();
    assert_eq!(
        (life.name(), life.memory(), life.config().memory_limit()),
        ("flipper", 10_200, 10_200)
    );
    assert_eq!(
        format!("{life:?} {:?} {}", flipper(), flipper().summary()),
        "flipper(100x100 torus, generation 0) Factory(flipper) flips"
    );
    assert_eq!(
        life_core::check::board(&Config::plane()).unwrap_err().kind(),
        ErrorKind::Unsupported
    );
    assert!(
        !flipper().plane_only().supports(&board(1, 1))
            && flipper().plane_only().supports(&Config::plane())
    );
}

#[test]
fn poll_interval_depends_on_the_work_done() {
    let mut life = flipper().build(&Config::board(512, 512, Edges::Dead)).unwrap();
    let mut polls = Vec::new();
    let result = life.advance_with(1000, &mut |generation| {
        polls.push(generation);
        if generation < 144 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(
        (result.unwrap_err().to_string(), polls),
        ("interrupted at generation 144".to_owned(), vec![48, 96, 144])
    );
    life.step().unwrap();
    assert_eq!((life.generation(), life.population()), (145, 512 * 512));
}

#[test]
fn poll_interval_on_a_narrow_board_depends_on_the_row_count() {
    let mut life = flipper().build(&Config::board(1, 8192, Edges::Dead)).unwrap();
    assert!(life.advance_with(100, &mut |_| ControlFlow::Break(())).is_err());
    assert_eq!(life.generation(), 24);
    assert_eq!(life.advance(u64::MAX - 1).unwrap_err().kind(), ErrorKind::OutOfRange);
    assert_eq!(check::advance(2, u64::MAX - 2), Ok(u64::MAX));
}

#[test]
fn a_step_sees_its_board_and_may_capture_values() {
    let rule = "B36/S23".parse().unwrap();
    let copy_last_row = move |board: &mut ByteBoard, next: &mut Scratch| {
        assert_eq!(
            (board.rule(), board.edges(), board.cells()),
            (rule, Edges::Wrap, &[1, 1, 0, 1][..])
        );
        assert_eq!(
            (Matrix::width(board), Matrix::height(board), Matrix::row(board, 1)),
            (2, 2, &[0, 1][..])
        );
        next.chunks_mut(2).for_each(|row| row.copy_from_slice(board.row(1)));
        board.swap_cells(next);
    };
    let factory = bytes::factory("copier", "", |width, height| width * height, copy_last_row);
    let mut life = factory.build(&Config::board(2, 2, Edges::Wrap).with_rule(rule)).unwrap();
    life.write(Point::ORIGIN, &Grid::from_rows(&[[1, 1], [0, 1]]).unwrap()).unwrap();
    assert_eq!(
        (factory.name(), factory.clone().plane_only().boards_only().supports(life.config())),
        ("copier", true)
    );
    life.step().unwrap();
    assert_eq!(cells_of(&*life), [Point::new(1, 0), Point::new(1, 1)]);
}

fn cells_of(life: &dyn Engine) -> Vec<Point> {
    life.snapshot().unwrap().cells().collect()
}

/// A wrapper that implements only the required `Engine` methods, to exercise the provided ones. It
/// reports its own `Config`, so it can present a finite board as the unbounded plane.
#[derive(Debug)]
struct Minimal(Box<dyn Engine>, Config);

#[rustfmt::skip]
impl Engine for Minimal {
    fn name(&self) -> &str { "minimal" }
    fn config(&self) -> &Config { &self.1 }
    fn generation(&self) -> u64 { self.0.generation() }
    fn population(&self) -> u128 { self.0.population() }
    fn bounds(&self) -> Option<Rect> { self.0.bounds() }
    fn memory(&self) -> u64 { self.0.memory() }
    fn read(&self, origin: Point, out: &mut Grid) { self.0.read(origin, out) }
    fn write(&mut self, origin: Point, cells: &Grid) -> Result<()> { self.0.write(origin, cells) }
    fn load_at(&mut self, cells: &Pattern, at: u64) -> Result<()> { self.0.load_at(cells, at) }
    fn snapshot(&self) -> Result<Pattern> { self.0.snapshot() }
    fn advance_with(&mut self, generations: u64, poll: Poll<'_>) -> Result<()> {
        self.0.advance_with(generations, poll)
    }
}

/// Returns a sparse random pattern and three engines loaded with it: a 200×150 byte-per-cell
/// engine, and two `Minimal` wrappers that report a board and the plane respectively.
fn engines() -> (Pattern, [Box<dyn Engine>; 3]) {
    let soup = Soup::new(190, 140).with_density(0.004).pattern().unwrap().translate(7, 9).unwrap();
    let config = Config::board(200, 150, Edges::Dead);
    let loaded = || {
        let mut life = flipper().build(&config).unwrap();
        life.step().and_then(|()| life.load(&soup)).unwrap();
        life
    };
    let minimal = |config| Box::new(Minimal(loaded(), config));
    (soup.clone(), [loaded(), minimal(config.clone()), minimal(Config::plane())])
}

#[test]
fn a_load_replaces_everything() {
    let (soup, [mut life, ..]) = engines();
    assert_eq!((life.generation(), life.population()), (0, soup.population()));
    life.load_at(&soup, 7).and_then(|()| life.advance(2)).unwrap();
    assert_eq!(life.generation(), 9);
    assert_eq!((life.bounds(), life.snapshot()), (soup.bounds(), Ok(soup)));
}

#[test]
fn a_view_shows_each_square_that_has_a_live_cell() {
    let (soup, engines) = engines();
    for life in &engines {
        for (zoom, x, y) in
            [(0, 30, -4), (1, 9, 5), (2, -3, 1), (3, 2, 3), (7, -1, 0), (99, 0, -1), (1, 500, 0)]
        {
            let mut expected = Grid::new(90, 70).unwrap();
            for cell in soup.cells() {
                let [column, row] = [cell.x, cell.y].map(|at| at >> zoom.min(63));
                expected.set((column - x) as usize, (row - y) as usize, true);
            }
            let mut view = Soup::new(90, 70).grid().unwrap();
            life.read_zoomed(Point::new(x, y), zoom, &mut view).unwrap();
            assert_eq!(view, expected, "{life:?} at zoom {zoom}");
        }
    }
}

#[test]
fn an_edit_changes_only_the_targeted_cells() {
    let (soup, engines) = engines();
    // The grid's dead margin extends past the top and left edges of the board.
    let stamp = Soup::new(130, 9).pattern().unwrap();
    let origin = Point::new(-3, -2);
    let mut grid = Grid::new(133, 15).unwrap();
    stamp.read(origin, &mut grid);
    let kept = soup.cells().filter(|cell| cell.x >= 130 || cell.y >= 13);
    let expected = Pattern::from_cells(kept.chain(stamp.cells())).unwrap();
    for mut life in engines {
        life.write(origin, &grid).unwrap();
        assert_eq!(life.snapshot().unwrap(), expected);

        let corner = Point::new(199, 149);
        for alive in [true, false] {
            life.set(corner, alive).unwrap();
            assert_eq!((life.get(corner), cells_of(&*life).contains(&corner)), (alive, alive));
        }
        assert!(!life.get(Point::new(200, 0)));
    }
}

#[test]
fn a_live_cell_off_the_board_changes_nothing() {
    let (soup, [mut life, ..]) = engines();
    let pair = Grid::from_rows(&[[1, 1]]).unwrap();
    for (result, message) in [
        (life.set(Point::new(200, 3), true), "the live cell at (200, 3) is off the 200x150 board"),
        (life.set(Point::new(i64::MAX, 3), true), "exceeds the coordinate limit"),
        (life.write(Point::new(199, 3), &pair), "the live cells span (199, 3) to (200, 3)"),
        (life.load(&soup.translate(0, 9).unwrap()), "which is off the 200x150 board"),
    ] {
        let error = result.unwrap_err();
        assert!(
            error.kind() == ErrorKind::OutOfRange && error.to_string().contains(message),
            "{error}"
        );
    }
    life.set(Point::new(-1, 3), false).unwrap();
    life.write(Point::new(900, 0), &Grid::new(3, 3).unwrap()).unwrap();
    assert_eq!(life.snapshot(), Ok(soup));
}

#[test]
fn a_stamp_only_adds_cells() {
    let stamp = Soup::new(70, 30).pattern().unwrap().move_to(Point::new(130, 120)).unwrap();
    let (soup, [mut life, ..]) = engines();
    assert_eq!(
        life.stamp(&stamp.translate(1, 0).unwrap()).unwrap_err().kind(),
        ErrorKind::OutOfRange
    );
    life.stamp(&stamp).and(life.stamp(&Pattern::default())).unwrap();
    assert_eq!(life.snapshot(), Pattern::from_cells(soup.cells().chain(stamp.cells())));
}

#[test]
fn a_stamp_wraps_around_a_torus() {
    let mut life = flipper().build(&Config::board(4, 3, Edges::Wrap)).unwrap();
    let cells = |cells: [(i64, i64); 2]| Pattern::from_cells(cells.map(Point::from)).unwrap();
    assert_eq!(life.stamp(&cells([(0, 0), (4, 0)])).unwrap_err().kind(), ErrorKind::OutOfRange);
    life.stamp(&cells([(-1, 2), (2, 4)])).unwrap();
    assert_eq!(life.snapshot(), Ok(cells([(3, 2), (2, 1)])));
}
