//! Rules, grids, soups, configurations and the provided parts of an engine.

use std::ops::ControlFlow;

use life_core::bytes::{self, ByteBoard, Scratch};
use life_core::matrix::Matrix;
use life_core::{Change, Config, Edges, ErrorKind, Factory, Grid, Point, Rect, Rule, Soup};

#[test]
fn rules_in_every_spelling() {
    for text in [
        "B3/S23",
        "b3s23",
        "S23/B3",
        "s23b3",
        "B3/23",
        "23/3",
        "B33/S32",
        " B3 / S23 ",
        "B3_S23",
        "LIFE",
        "23/B3",
        "3/S23",
    ] {
        assert_eq!(text.parse(), Ok(Rule::default()), "{text}");
    }
    for (text, canonical) in [
        ("B2/S", "B2/S"),
        ("/2", "B2/S"),
        ("B234", "B234/S"),
        ("S08", "B/S08"),
        ("/", "B/S"),
        ("245/368", "B368/S245"),
    ] {
        assert_eq!(format!("{:?}", text.parse::<Rule>().unwrap()), format!("Rule({canonical})"));
    }
}

#[test]
fn other_rules_are_refused_by_name() {
    for (text, name) in [
        ("B03/S23", "B0"),
        ("B2-a/S12", "Hensel"),
        ("B3_S23-a4ei6", "Hensel"),
        ("345/3/6", "Generations"),
        ("B2/S/3", "Generations"),
        ("B2/S34H", "hexagonal"),
        ("B2/S013V", "von Neumann"),
        ("MAPARYXfhZofug", "MAP"),
        ("W30", "Wolfram"),
        ("R1,C0,M0,S2..3,B3..3,NM", "Larger than Life"),
        ("WireWorld", "rule tables"),
        ("nice", "rule tables"),
        ("B3/S23:T10", "grid"),
    ] {
        let error = text.parse::<Rule>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported, "{text}");
        assert!(error.to_string().contains(name) && error.to_string().contains(text), "{error}");
    }
    for text in ["", "23", "B39/S23", "B3/B3", "S2/S3"] {
        assert_eq!(text.parse::<Rule>().unwrap_err().kind(), ErrorKind::InvalidInput, "{text}");
    }
}

#[test]
fn a_rule_gives_each_count_its_state() {
    for rule in ["B3/S23", "B18/S0468"].map(|text| text.parse::<Rule>().unwrap()) {
        let counts = |alive| (0..=255).filter(|&count| rule.next(alive, count)).collect::<Vec<_>>();
        assert_eq!(
            (counts(false), counts(true)),
            (rule.birth().collect(), rule.survival().collect())
        );
    }
}

/// The first outputs of SplitMix64 from seed 1. They may never change.
#[test]
fn soups_are_fixed_for_good() {
    let soup = Soup::new(68, 2).grid().unwrap();
    assert_eq!(soup.row(0), [0x910a_2dec_8902_5cc1, 0x7]);
    assert_eq!(soup.row(1), [0xf893_a2ee_fb32_555e, 0xb]);
    // As fractions of 2^64, those are 0.57, 0.75, 0.97 and 0.44.
    assert_eq!(Soup::new(2, 2).with_density(0.6).grid().unwrap().to_string(), "O.\n.O\n");
    assert_ne!(Soup::new(68, 2).with_seed(2).grid().unwrap(), soup);
    assert_eq!(
        [0.0, 1.0].map(|d| Soup::new(70, 3).with_density(d).grid().unwrap().population()),
        [0, 210]
    );
    assert!([-0.1, 1.1, f64::NAN].iter().all(|&d| Soup::new(1, 1).with_density(d).grid().is_err()));
}

#[test]
fn words_go_in_and_out_at_any_offset() {
    let (bits, mask) = (0xdead_beef_0bad_f00d_u64, 0xf0ff_ffff_ffff_ff0f_u64);
    for (x, y) in (-70..140).flat_map(|x| [-1, 0, 1, 2].map(|y| (x, y))) {
        let before = Soup::new(131, 2).grid().unwrap();
        let mut grid = before.clone();
        grid.put_word(x, y, bits, mask);
        let mut expected = before.to_rows::<u8>();
        for bit in (0..64).filter(|bit| mask >> bit & 1 == 1) {
            if let Some(cell) =
                expected.get_mut(y as usize).and_then(|row| row.get_mut((x + bit) as usize))
            {
                *cell = (bits >> bit & 1) as u8;
            }
        }
        assert_eq!(grid, Grid::from_rows(&expected).unwrap(), "({x}, {y})");
        let by_cell = (0..64).map(|bit| u64::from(grid.get((x + bit) as usize, y as usize)) << bit);
        assert_eq!(grid.word(x, y), by_cell.sum::<u64>());
    }
}

#[test]
fn a_frame_as_bytes_and_as_changes() {
    let (before, after) =
        (Soup::new(70, 3).grid().unwrap(), Soup::new(130, 2).with_seed(2).grid().unwrap());
    let mut bytes = vec![9];
    after.copy_to_bytes(&mut bytes);
    assert_eq!(bytes, after.to_rows::<u8>().concat());

    let change = |(x, y)| match (before.get(x, y), after.get(x, y)) {
        (false, true) => Some(Change::Born(x, y)),
        (true, false) => Some(Change::Died(x, y)),
        _ => None,
    };
    assert!(
        after
            .changes_since(&before)
            .eq((0..3 * 130).map(|i| (i % 130, i / 130)).filter_map(change))
    );
    assert_eq!(format!("{:?}", Grid::from_rows(&[[1, 0, 1]]).unwrap()), "Grid(3x1, 2 alive)");
}

#[test]
fn absurd_grids_cost_nothing_or_are_refused() {
    let error = Grid::new(usize::MAX, usize::MAX).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MemoryLimit);
    let no_width = Grid::new(0, usize::MAX).unwrap();
    assert_eq!(
        (no_width.bounds(), no_width.cells().count(), no_width.rect_at(Point::ORIGIN)),
        (None, 0, None)
    );
}

#[test]
fn rectangles() {
    let rect = Rect::spanning(Point::new(4, -3), Point::new(-1, 0));
    assert_eq!(
        (rect.origin(), rect.last(), rect.width(), rect.height()),
        (Point::new(-1, -3), Point::new(4, 0), 6, 4)
    );
    assert_eq!(rect.unzoomed(2), Rect::spanning(Point::new(-4, -12), Point::new(19, 3)));
    assert_eq!(
        rect.unzoomed(99),
        Rect::spanning(Point::new(i64::MIN, i64::MIN), Point::new(i64::MAX, i64::MAX))
    );
    let corner = Rect::spanning(rect.last(), rect.last());
    assert_eq!(rect.intersection(Rect::spanning(rect.last(), Point::new(9, 9))), Some(corner));
    assert_eq!(rect.intersection(Rect::spanning(Point::new(5, 0), Point::new(9, 9))), None);
}

/// Flips every cell, which is enough to test what surrounds a step.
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
fn a_factory_refuses_what_it_cannot_build() {
    let refusal = |config: Config| {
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
        assert_eq!(refusal(config), (kind, message.to_owned()));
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
    assert_eq!(Config::plane().check_board().unwrap_err().kind(), ErrorKind::Unsupported);
    assert!(Config::plane().check_plane().is_ok() && board(1, 1).check_plane().is_err());
    assert!(
        !flipper().plane_only().supports(&board(1, 1))
            && flipper().plane_only().supports(&Config::plane())
    );
}

#[test]
fn a_byte_engine_polls_by_the_work_done() {
    let mut life = flipper().build(&Config::board(512, 512, Edges::Dead)).unwrap();
    let mut polls = Vec::new();
    let result = life.advance_with(100, &mut |generation| {
        polls.push(generation);
        if generation < 12 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(
        (result.unwrap_err().to_string(), polls),
        ("interrupted at generation 12".to_owned(), vec![4, 8, 12])
    );
    life.step().unwrap();
    assert_eq!((life.generation(), life.population()), (13, 512 * 512));
}
