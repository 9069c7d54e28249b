//! Tests both representations of `Pattern`, dense grid and quadtree, against a plain set of cells.

use std::collections::{BTreeSet, HashSet};
use std::hash::{BuildHasher, RandomState};

use life_core::tree::{Square, TreeBuilder};
use life_core::{Error, ErrorKind, Grid, Pattern, PatternBuilder, Point, Rect, Soup};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const LIMIT: i64 = Point::LIMIT;

/// Live cells as (y, x) pairs, so that the set iterates in row-major order.
type Cells = BTreeSet<(i64, i64)>;

fn cells_of(pattern: &Pattern) -> Vec<(i64, i64)> {
    pattern.cells().map(|cell| (cell.y, cell.x)).collect()
}

fn pattern_of(cells: &Cells) -> Pattern {
    Pattern::from_cells(cells.iter().rev().map(|&(y, x)| Point::new(x, y))).unwrap()
}

fn as_tree(pattern: &Pattern, centre: Point) -> Pattern {
    let mut tree = TreeBuilder::new();
    let root = pattern.fold::<_, Error>(centre, |square| Ok(tree.add(square)?.unwrap())).unwrap();
    tree.finish(root.map(|(_, node)| node), centre).unwrap()
}

fn assert_has_cells(pattern: &Pattern, cells: &Cells) {
    assert_eq!(cells_of(pattern), Vec::from_iter(cells.clone()));
    assert_eq!(pattern.population(), cells.len() as u128);
    let points = cells.iter().map(|&(y, x)| Point::new(x, y));
    assert_eq!(pattern.bounds(), points.map(|p| Rect::spanning(p, p)).reduce(Rect::union));
    assert!(pattern.words().all(|(_, bits)| bits & 1 == 1));
    assert!(HashSet::from([pattern_of(cells)]).contains(pattern));
}

fn clusters() -> impl Strategy<Value = Cells> {
    let place = || prop_oneof![3 => -100..100i64, 1 => -LIMIT / 2..LIMIT / 2];
    let cluster = (place(), place(), 0..90usize, 0..12usize, any::<u64>());
    prop::collection::vec(cluster, 0..4).prop_map(|clusters| {
        let cells = clusters.into_iter().flat_map(|(left, top, width, height, seed)| {
            let grid = Soup::new(width, height).with_seed(seed).grid().unwrap();
            grid.cells().map(|(x, y)| (top + y as i64, left + x as i64)).collect::<Vec<_>>()
        });
        cells.collect()
    })
}

/// Generates a set of cells and two patterns of those cells: a quadtree with a random alignment,
/// and the representation that `PatternBuilder` chooses.
fn forms() -> impl Strategy<Value = (Cells, [Pattern; 2])> {
    (clusters(), -99..99i64, -99..99i64).prop_map(|(cells, x, y)| {
        let pattern = pattern_of(&cells);
        let forms = [as_tree(&pattern, Point::new(x, y)), pattern];
        (cells, forms)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn both_representations_contain_the_cells((cells, forms) in forms(), x in -70..70i64) {
        for pattern in forms {
            assert_has_cells(&pattern, &cells);
            assert_has_cells(&as_tree(&pattern, Point::new(x, 3)), &cells);
        }
    }

    #[test]
    fn one_moved_cell_breaks_equality((mut cells, forms) in forms()) {
        let inner = cells.iter().skip(1).find(|&&(y, x)| !cells.contains(&(y, x + 1))).copied();
        if let Some((y, x)) = inner {
            cells.remove(&(y, x));
            cells.insert((y, x + 1));
            let other = pattern_of(&cells);
            for pattern in forms {
                prop_assert!(pattern != other && pattern != as_tree(&other, Point::ORIGIN));
            }
        }
    }

    #[test]
    fn viewports_show_the_cells((cells, forms) in forms(), left in -150..100i64, top in -110..100i64) {
        let inside = |&(y, x): &(i64, i64)| (left..left + 131).contains(&x) && (top..top + 47).contains(&y);
        for pattern in forms {
            let mut view = Soup::new(131, 47).grid().unwrap();
            pattern.read(Point::new(left, top), &mut view);
            let seen = view.cells().map(|(x, y)| (top + y as i64, left + x as i64));
            prop_assert!(seen.eq(cells.iter().copied().filter(inside)));
            prop_assert_eq!(pattern.get(Point::new(left, top)), cells.contains(&(top, left)));
            prop_assert!(pattern.cells().take(3).all(|cell| pattern.get(cell)));
        }
    }

    #[test]
    fn transforms_move_the_cells((cells, forms) in forms(), dx in -999..999i64) {
        for pattern in forms {
            let live = pattern.bounds().unwrap_or(Rect::spanning(Point::ORIGIN, Point::ORIGIN));
            let a = live.origin();
            let b = live.last();
            let moved = |to: &dyn Fn(i64, i64) -> (i64, i64)| cells.iter().map(|&(y, x)| to(y, x)).collect();
            assert_has_cells(&pattern.translate(dx, 7).unwrap(), &moved(&|y, x| (y + 7, x + dx)));
            assert_has_cells(&pattern.move_to(Point::new(dx, -7)).unwrap(), &moved(&|y, x| (y - a.y - 7, x - a.x + dx)));
            assert_has_cells(&pattern.flip_left_right().unwrap(), &moved(&|y, x| (y, a.x + b.x - x)));
            assert_has_cells(&pattern.flip_top_bottom().unwrap(), &moved(&|y, x| (a.y + b.y - y, x)));
            if let Ok(turned) = pattern.rotate_clockwise() {
                assert_has_cells(&turned, &moved(&|y, x| (a.y + (x - a.x), a.x + (b.y - y))));
            } else {
                prop_assert!(live.width().max(live.height()) > LIMIT as u64 / 2);
            }
        }
    }

    #[test]
    fn runs_may_overlap(runs in prop::collection::vec((-600..600i64, -20..20i64, 0..900u64), 0..12), is_sparse: bool) {
        let mut builder = PatternBuilder::new();
        let mut cells = Cells::new();
        for (x, y, len) in runs.into_iter().chain(is_sparse.then_some((0, 1 << 40, 1))) {
            builder.add_run(Point::new(x, y), len).unwrap();
            cells.extend((x..x + len as i64).map(|x| (y, x)));
        }
        assert_has_cells(&builder.finish().unwrap(), &cells);
    }
}

#[test]
fn runs_across_the_whole_plane_stay_small() {
    let mut builder = PatternBuilder::new().with_memory_limit(4 << 20);
    for y in 0..100 {
        builder.add_run(Point::new(-LIMIT + y, y), (1 << 63) + 1 - y as u64).unwrap();
    }
    let pattern = builder.finish().unwrap();
    assert_eq!(pattern.population(), 100 * ((1 << 63) + 1) - 4950);
    assert!(pattern.get(Point::new(LIMIT, 99)) && !pattern.get(Point::new(-LIMIT + 98, 99)));
    assert_eq!(pattern.flip_top_bottom().unwrap().flip_top_bottom().unwrap(), pattern);
    assert_ne!(pattern.flip_top_bottom().unwrap(), pattern);
}

#[test]
fn dense_cells_use_a_grid_and_scattered_cells_a_tree() {
    // As a quadtree these cells would exceed the memory limit, but the builder's word list fits.
    // Success therefore shows that the builder chose a dense grid.
    let soup = Pattern::from_grid(Point::new(3, 3), Soup::new(500, 500).grid().unwrap()).unwrap();
    let mut builder = PatternBuilder::new().with_memory_limit(140_000);
    soup.words().for_each(|(at, bits)| builder.add_word(at, bits).unwrap());
    assert_eq!(builder.finish().unwrap(), soup);

    let mut builder = PatternBuilder::new().with_memory_limit(3200);
    (0..100).for_each(|i| builder.add_word(Point::new(i * i * 1001, i), 1).unwrap());
    assert_eq!(builder.add_word(Point::new(0, -1), 1).unwrap_err().kind(), ErrorKind::MemoryLimit);
    assert_eq!(builder.finish().unwrap_err().kind(), ErrorKind::MemoryLimit);
}

#[test]
fn cells_beyond_the_coordinate_limit_are_rejected() {
    let edge = Pattern::from_cells([Point::new(LIMIT, -LIMIT)]).unwrap();
    let mut tree = TreeBuilder::new();
    let leaf = tree.add(Square::Leaf(1)).unwrap();
    let errors = [
        edge.translate(1, 0).err(),
        edge.translate(0, -1).err(),
        edge.move_to(Point::new(i64::MAX, 0)).err(),
        Pattern::from_cells([Point::new(0, LIMIT + 1)]).err(),
        Pattern::from_grid(Point::new(LIMIT, 0), Grid::from_rows(&[[0, 1]]).unwrap()).err(),
        PatternBuilder::new().add_word(Point::new(LIMIT, 0), 2).err(),
        PatternBuilder::new().add_run(Point::new(LIMIT - 99, 0), 101).err(),
        tree.add(Square::Branch { level: 101, children: [None; 4] }).err(),
        tree.finish(leaf, Point::new(-LIMIT, 0)).err(),
    ];
    assert_eq!(
        errors.map(|error| error.map(|error| error.kind())),
        [Some(ErrorKind::OutOfRange); 9]
    );
    assert_eq!(
        format!("{edge:?}"),
        format!("Pattern(1 alive, ({LIMIT}, -{LIMIT}) to ({LIMIT}, -{LIMIT}))")
    );
}

#[test]
fn a_tree_shares_its_squares_and_checks_its_levels() {
    let mut tree = TreeBuilder::new();
    let leaf = tree.add(Square::Leaf(5)).unwrap();
    assert_eq!(tree.add(Square::Leaf(5)).unwrap(), leaf);
    assert_eq!(tree.add(Square::Branch { level: 100, children: [None; 4] }).unwrap(), None);
    let skipping = tree.add(Square::Branch { level: 5, children: [leaf; 4] });
    assert_eq!(skipping.unwrap_err().kind(), ErrorKind::InvalidInput);
    assert!(TreeBuilder::new().finish(leaf, Point::ORIGIN).is_err());
}

#[test]
fn a_fold_starts_from_the_smallest_root() {
    for (x, y, level) in
        [(7, 8, 4), (-8, -7, 4), (8, 0, 5), (0, 9, 5), (-9, 0, 5), (0, -8, 5), (LIMIT, 0, 64)]
    {
        let pattern = Pattern::from_cells([Point::new(x, y)]).unwrap();
        let root = pattern.fold::<(), Error>(Point::new(0, 1), |_| Ok(())).unwrap();
        assert_eq!(root, Some((level, ())), "({x}, {y})");
    }
}

#[test]
fn different_shapes_in_the_same_bounding_box_hash_differently() {
    let glider = Pattern::from_grid(Point::new(-9, 70), glider()).unwrap();
    let hasher = RandomState::new();
    assert_ne!(hasher.hash_one(&glider), hasher.hash_one(glider.flip_left_right().unwrap()));
}

#[test]
fn to_grid_returns_the_bounding_box_unless_too_large() {
    let pattern = Pattern::from_grid(Point::new(-9, 70), glider()).unwrap();
    assert_eq!(as_tree(&pattern, Point::ORIGIN).to_grid(), Ok(glider()));
    assert_eq!(Pattern::default().to_grid(), Ok(Grid::default()));
    let far_apart = Pattern::from_cells([Point::ORIGIN, Point::new((1 << 20) - 1, (1 << 19) - 1)]);
    let error = far_apart.unwrap().to_grid().unwrap_err();
    assert!(error.kind() == ErrorKind::MemoryLimit && error.to_string().contains("least 64 GiB,"));
}

fn glider() -> Grid {
    Grid::from_rows(&[[0, 1, 0], [0, 0, 1], [1, 1, 1]]).unwrap()
}

#[test]
fn long_rows_are_iterated_lazily() {
    let runs_of = |len: u64| {
        [(3, 5, len), (0, 6, 1), (-9, 14, len), (77, 23, 99), (8, 30, len)]
            .map(|(x, y, len)| (Point::new(x, y), len))
    };
    let pattern_of = |len| {
        let mut builder = PatternBuilder::new();
        runs_of(len).into_iter().for_each(|(at, len)| builder.add_run(at, len).unwrap());
        builder.finish().unwrap()
    };
    let endless = pattern_of(1 << 60);
    assert!(endless.cells().take(200).eq((3..203).map(|x| Point::new(x, 5))));

    let len = 3 << 20;
    let mut runs = Vec::<(Point, u64)>::new();
    for (at, bits) in pattern_of(len).words() {
        assert_eq!(bits.trailing_ones(), bits.count_ones());
        match runs.last_mut() {
            Some((start, len)) if Point::new(start.x + *len as i64, start.y) == at => {
                *len += u64::from(bits.count_ones())
            }
            _ => runs.push((at, bits.count_ones().into())),
        }
    }
    assert_eq!(runs, runs_of(len));
}

#[test]
fn a_translated_tree_is_not_equal_to_the_original() {
    let tree = as_tree(&Pattern::from_grid(Point::ORIGIN, glider()).unwrap(), Point::ORIGIN);
    assert_ne!(tree.translate(1, 0).unwrap(), tree);
}

#[test]
fn builder_uses_a_grid_up_to_eight_words_per_live_word() {
    // The memory limit fits the builder's word list but not a quadtree, so the build succeeds only
    // if the builder chooses a dense grid.
    let build = |gap: i64| {
        let mut builder = PatternBuilder::new().with_memory_limit(32 * 1000);
        let soup = Soup::new(64, 1000).grid().unwrap();
        (0..1000).for_each(|y| builder.add_word(Point::new(0, gap * y), soup.word(0, y)).unwrap());
        builder.finish().map(drop).map_err(|error| error.kind())
    };
    assert_eq!([8, 9].map(build), [Ok(()), Err(ErrorKind::MemoryLimit)]);
}

#[test]
fn fold_respects_its_memory_limit() {
    let soup = life_core::Soup::new(256, 256).pattern().unwrap();
    let fold = |limit| soup.fold_within(limit, Point::ORIGIN, |_| Ok::<_, life_core::Error>(()));
    assert_eq!(fold(10_000).unwrap_err().kind(), life_core::ErrorKind::MemoryLimit);
    assert_eq!(fold(100_000), Ok(Some((9, ()))));
}

#[test]
fn transforms_ignore_the_dead_margins_of_a_grid() {
    for (width, height) in [(1, 1), (64, 64), (130, 67), (3, 200)] {
        let soup = life_core::Soup::new(width, height).grid().unwrap();
        let mut grid = Grid::new(width + 75, height + 9).unwrap();
        soup.cells().for_each(|(x, y)| grid.set(x + 70, y + 5, true));
        grid.set(70, 5, true);
        let dense = Pattern::from_grid(Point::new(-100, 3), grid).unwrap();
        let (first, last) = dense.bounds().map(|live| (live.origin(), live.last())).unwrap();
        let moved = |to: &dyn Fn(Point) -> (i64, i64)| {
            Pattern::from_cells(dense.cells().map(|at| to(at).into()))
        };
        assert_eq!(
            dense.rotate_clockwise(),
            moved(&|at| (first.x + last.y - at.y, first.y + at.x - first.x))
        );
        assert_eq!(dense.flip_left_right(), moved(&|at| (first.x + last.x - at.x, at.y)));
        assert_eq!(dense.flip_top_bottom(), moved(&|at| (at.x, first.y + last.y - at.y)));
    }
}
