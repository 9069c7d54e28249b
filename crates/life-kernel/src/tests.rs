//! Checks each memory layout against the *oracle*, a cell-by-cell reference implementation. The
//! tests run on every instruction set that this CPU supports, and on a software emulation of
//! AVX-512.

use life_core::internal::Block;
use life_core::{Edges, Grid, Rule, Soup};

use crate::arch::portable::Array;
use crate::circuit::conway::Conway;
use crate::circuit::{Circuit, Design, Row};
use crate::plane::block::BlockStep;
use crate::plane::window::WindowStep;
use crate::rows::RowSteps;
use crate::stepper::{AnyDesign, RuleJob};
use crate::strips::wave::Waves;
use crate::vector::Wide;
use crate::{Kernel, Stack, Stepper, Strips, Tile, TileChange, TileSteps};

/// Returns every SIMD instruction set that this CPU supports, followed by `None`. `None` stands for
/// a software emulation of AVX-512, which has the same eight lanes and three-input logic
/// operations.
fn kernels() -> impl Iterator<Item = Option<Kernel>> {
    Kernel::available().map(Some).chain([None])
}

fn run<S: RuleJob>(kernel: Option<Kernel>, rule: Rule, step: S) -> S::Output {
    type Ymm = Array<4, true>;
    type Zmm = Array<8, true>;
    match (kernel, AnyDesign::new(rule)) {
        (Some(kernel), _) => Stepper::new(kernel, rule).run(step),
        (None, AnyDesign::Conway) => step.run::<Zmm, Ymm>(Conway),
        (None, AnyDesign::Counting(design)) => step.run::<Zmm, Ymm>(design),
        (None, AnyDesign::Hexagonal(design)) => step.run::<Zmm, Ymm>(design),
        (None, AnyDesign::Lookup(tables)) => step.run_by_table::<Zmm, Ymm>(tables.design()),
    }
}

/// Returns a random rule that has no symmetry and keeps empty space empty (no B0).
fn random_rule(seed: u64) -> Rule {
    let table = Soup::new(512, 1).with_seed(seed).grid().unwrap();
    Rule::from_fn(|cells| {
        let block = Block::from_rows(cells);
        block != Block::EMPTY && table.get(block.0.into(), 0)
    })
}

fn cases() -> impl Iterator<Item = (Option<Kernel>, Rule)> {
    let named = ["B3/S23", "B36/S23", "B1357/S02468", "B2468/S1357", "B135/S0246H", "B13/S024V"];
    let rules = named.into_iter().map(|rule| rule.parse().unwrap());
    let rules = rules.chain(["tlife".parse().unwrap(), random_rule(1)]);
    kernels().flat_map(move |kernel| rules.clone().map(move |rule| (kernel, rule)))
}

fn oracle(mut grid: Grid, rule: Rule, generations: u32) -> Grid {
    for _ in 0..generations {
        let old = grid.clone();
        for (x, y) in (0..old.width()).flat_map(|x| (0..old.height()).map(move |y| (x, y))) {
            let rows = [-1, 0, 1].map(|dy| old.word(x as i64 - 1, y as i64 + dy));
            grid.set(x, y, rule.next_of(rows.map(|row| [1, 2, 4].map(|cell| row & cell != 0))));
        }
    }
    grid
}

/// Checks that the bitwise logic built from `design` agrees with `rule` on every possible input.
/// The logic updates two vertically adjacent cells at once, so its input is a block of 3×4 cells.
/// There are 2^12 = 4096 such blocks.
fn check_circuit<const TERNARY: bool>(design: impl Design, rule: Rule) {
    let blocks_with = |cell: usize| {
        let word =
            |word: usize| (0..64).map(|bit| ((word * 64 + bit) as u64 >> cell & 1) << bit).sum();
        Array::<64, TERNARY>::load(&std::array::from_fn(word))
    };
    let cells: [_; 12] = std::array::from_fn(blocks_with);
    let rows = std::array::from_fn(|y| Row::read(cells[3 * y], cells[3 * y + 1], cells[3 * y + 2]));
    let rows = design.build().two_rows(rows, [cells[4], cells[7]]).map(Wide::words);
    for (block, y) in (0..4096usize).flat_map(|block| [(block, 0), (block, 1)]) {
        let nine = [y, y + 1, y + 2].map(|row| [0, 1, 2].map(|x| block >> (3 * row + x) & 1 == 1));
        let expected = rule.next_of(nine);
        assert_eq!(rows[y][block / 64] >> (block % 64) & 1 == 1, expected, "{rule}, {block:012b}");
    }
}

fn check_circuits_of(rule: Rule) {
    fn check_both(design: impl Design, rule: Rule) {
        check_circuit::<false>(design, rule);
        check_circuit::<true>(design, rule);
    }
    match AnyDesign::new(rule) {
        AnyDesign::Conway => check_both(Conway, rule),
        AnyDesign::Counting(design) => check_both(design, rule),
        AnyDesign::Hexagonal(design) => check_both(design, rule),
        AnyDesign::Lookup(tables) => check_circuit::<false>(tables.design(), rule),
    }
}

#[test]
fn the_conway_and_lookup_circuits_are_correct_on_every_input() {
    check_circuits_of(Rule::LIFE);
    check_circuits_of(random_rule(2));
}

/// A counting circuit is the bitwise logic for a rule that depends only on neighbour counts. It
/// evaluates the rule as a polynomial in which XOR is addition and AND is multiplication. Each
/// birth or survival count has its own polynomial, and a rule's polynomial is their sum. For
/// example, B3/S23 is B3 + S2 + S3. So testing each count by itself covers all rules.
#[test]
fn the_counting_circuits_are_correct_for_each_count() {
    for (suffix, neighbours) in [("", 8), ("H", 6), ("V", 4)] {
        for count in 0..=neighbours {
            check_circuits_of(format!("B{count}/S{suffix}").parse().unwrap());
            check_circuits_of(format!("B/S{count}{suffix}").parse().unwrap());
        }
    }
}

#[test]
fn strips_match_the_oracle() {
    // The board is stored as vertical strips that are 128 cells wide. The three board widths below
    // give one, three and nine strips, and the last strip is always partly filled.
    let sizes = [(123, 2), (379, 6), (1030, 2)];
    for ((kernel, rule), (width, rows)) in cases().flat_map(|case| sizes.map(|size| (case, size))) {
        let lanes = kernel.map_or(8, |kernel| kernel.0.lanes());
        let soup = Soup::new(width, rows * lanes - 1).grid().unwrap();
        let mut strips = Strips::new(width, soup.height(), Edges::Dead, lanes).unwrap();
        soup.cells().for_each(|(x, y)| strips.set(x, y, true));
        run(kernel, rule, Waves { strips: &mut strips, scratch: &mut [], generations: 2 });
        let expected = oracle(soup, rule, 2);
        for (x, y) in (0..width).flat_map(|x| (0..expected.height()).map(move |y| (x, y))) {
            assert_eq!(strips.get(x, y), expected.get(x, y), "{kernel:?}, {rule}, ({x}, {y})");
        }
    }
}

fn step_tile(
    kernel: Option<Kernel>,
    rule: Rule,
    around: [&Tile; 9],
    generations: u32,
) -> (Tile, TileChange) {
    // Step three copies of the tile: a 512-bit kernel steps the first two as a pair and the third
    // by itself, so both code paths are covered.
    let tiles = around.map(|tile| *tile).repeat(3);
    let visits = [0, 9, 18].map(|first| std::array::from_fn(|place| first + place as u32));
    let mut next = [Tile::EMPTY; 19];
    let mut changes = [TileChange::default(); 3];
    let steps = TileSteps {
        tiles: &tiles,
        visits: &visits,
        generations,
        next: &mut next,
        first_of_next: 4,
        changes: &mut changes,
    };
    run(kernel, rule, steps);
    assert_eq!([next[9], next[18]], [next[0]; 2]);
    assert_eq!(changes, [changes[0]; 3]);
    (next[0], changes[0])
}

fn tile_of(grid: &Grid, index: i64) -> Tile {
    let mut tile = Tile::EMPTY;
    for y in 0..24 {
        tile.set_row(y, grid.word(index % 3 * 24, index / 3 * 24 + y as i64) as u32);
    }
    tile
}

#[test]
fn tiles_match_the_oracle() {
    let soup = Soup::new(72, 72).grid().unwrap();
    let tiles: [_; 9] = std::array::from_fn(|index| tile_of(&soup, index as i64));
    for ((kernel, rule), generations) in cases().flat_map(|case| [(case, 1), (case, 4)]) {
        let (next, _) = step_tile(kernel, rule, tiles.each_ref(), generations);
        assert_eq!(
            next,
            tile_of(&oracle(soup.clone(), rule, generations), 4),
            "{kernel:?}, {rule}"
        );
    }
}

#[test]
fn a_change_is_reported_to_the_tiles_within_the_margin() {
    for (kernel, (x, y)) in kernels().flat_map(|k| (0..24 * 24).map(move |i| (k, (i % 24, i / 24))))
    {
        let mut lone_cell = Tile::EMPTY;
        lone_cell.set_row(y, 1 << x);
        let mut around = [&Tile::EMPTY; 9];
        around[4] = &lone_cell;
        let (_, change) = step_tile(kernel, Rule::LIFE, around, 1);
        let sees = |at: usize, side: usize| [at < 4, true, at >= 20][side];
        let expected = (0..9).map(|i| u16::from(sees(x, i % 3) && sees(y, i / 3)) << i).sum();
        assert_eq!((change.seen_by, change.was_empty), (expected, false), "{kernel:?} at {x}, {y}");
    }
}

#[test]
fn blocks_match_the_oracle() {
    let leaf_of = |grid: &Grid, index: i64| -> [u64; 4] {
        let row = |y: i64| (grid.word(index % 4 * 16, index / 4 * 16 + y) & 0xffff) << (y % 4 * 16);
        std::array::from_fn(|word| (0..4).map(|y| row(4 * word as i64 + y)).sum())
    };
    let soup = Soup::new(64, 64).grid().unwrap();
    let leaves: [_; 16] = std::array::from_fn(|index| leaf_of(&soup, index as i64));
    for ((kernel, rule), generations) in cases().flat_map(|case| [(case, 1), (case, 16)]) {
        let later = oracle(soup.clone(), rule, generations);
        let middle = run(kernel, rule, BlockStep { leaves: &leaves.each_ref(), generations });
        assert_eq!(middle, [5, 6, 9, 10].map(|index| leaf_of(&later, index)), "{kernel:?}, {rule}");
    }
}

#[test]
fn a_masked_window_matches_a_board_with_dead_edges() {
    // The window is a 32×32 square of cells. `alive_at_most` masks it so that its first 20 columns
    // and 27 rows act as a board with dead edges.
    let soup = Soup::new(20, 27).grid().unwrap();
    let window = std::array::from_fn(|y| soup.word(0, y as i64) as u32);
    let alive_at_most = std::array::from_fn(|y| if y < 27 { (1 << 20) - 1 } else { 0 });
    for ((kernel, rule), generations) in cases().flat_map(|case| [(case, 1), (case, 4)]) {
        let step = WindowStep { window: &window, alive_at_most: &alive_at_most, generations };
        let next = run(kernel, rule, step);
        let later = oracle(soup.clone(), rule, generations);
        for y in 0..Tile::SIDE {
            assert_eq!(next.row(y), later.word(4, y as i64 + 4) as u32, "{kernel:?}, {rule}");
        }
    }
}

/// Each size is (words per row, number of rows). The sizes cover the three code paths of
/// `RowSteps`: a board smaller than one SIMD vector, several rows per vector, and rows at least one
/// vector wide. The last path steps rows in pairs, so it is tested with both an even and an odd
/// height.
#[test]
fn rows_match_the_oracle() {
    for (stride, height) in [(1, 3), (1, 21), (3, 7), (8, 4), (11, 5)] {
        // `RowSteps` needs padding bits between rows, for the cells beyond the left and right
        // edges. Leave the last two bits of each row as zeros for this purpose.
        let soup = Soup::new(64 * stride - 2, height).grid().unwrap();
        let words_of = |grid: &Grid, rows: std::ops::Range<i64>| -> Vec<u64> {
            rows.flat_map(|y| (0..stride as i64).map(move |x| grid.word(64 * x, y))).collect()
        };
        let old = [vec![0], words_of(&soup, -1..height as i64 + 1), vec![0]].concat();
        for (kernel, rule) in cases() {
            let mut new = vec![!0; stride * height];
            run(kernel, rule, RowSteps { old: &old, new: &mut new, stride });
            new.chunks_mut(stride).for_each(|row| row[stride - 1] &= !0 >> 2);
            let expected = words_of(&oracle(soup.clone(), rule, 1), 0..height as i64);
            assert_eq!(new, expected, "{kernel:?}, {rule}, {stride} words by {height}");
        }
    }
}

/// Advances a torus by one generation, by stepping a 3×3 tiling of it and returning the centre.
fn oracle_on_a_torus(grid: &Grid, rule: Rule) -> Grid {
    let (width, height) = (grid.width(), grid.height());
    let mut copies = Grid::new(3 * width, 3 * height).unwrap();
    for (x, y) in (0..3 * width).flat_map(|x| (0..3 * height).map(move |y| (x, y))) {
        copies.set(x, y, grid.get(x % width, y % height));
    }
    let later = oracle(copies, rule, 1);
    let mut middle = grid.clone();
    for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
        middle.set(x, y, later.get(width + x, height + y));
    }
    middle
}

#[test]
fn stacks_match_the_oracle() {
    let sizes = [(1, 1), (2, 3), (5, 4), (6, 5)];
    let shapes = sizes.into_iter().flat_map(|size| [(size, Edges::Dead), (size, Edges::Wrap)]);
    for ((width, height), edges) in shapes {
        for (kernel, rule) in cases() {
            // Put one board in each 64-bit SIMD lane. Board `i` uses bit `7 * i` of its lane, so
            // that different bit positions are tested.
            let lanes = kernel.map_or(8, |kernel| kernel.0.lanes());
            let soup = |lane| Soup::new(width, height).with_seed(lane as u64).grid().unwrap();
            let boards: Vec<Grid> = (0..lanes).map(soup).collect();
            let stacked = |boards: &[Grid]| -> Vec<u64> {
                let word = |cell: usize, lane: usize| {
                    u64::from(boards[lane].get(cell % width, cell / width)) << (7 * lane)
                };
                (0..width * height * lanes).map(|i| word(i / lanes, i % lanes)).collect()
            };
            let mut cells = stacked(&boards);
            let spare_rows = &mut vec![0; 3 * width * lanes];
            run(kernel, rule, Stack { cells: &mut cells, spare_rows, width, edges });

            let step = |board: &Grid| match edges {
                Edges::Wrap => oracle_on_a_torus(board, rule),
                _ => oracle(board.clone(), rule, 1),
            };
            let later: Vec<Grid> = boards.iter().map(step).collect();
            assert_eq!(cells, stacked(&later), "{kernel:?}, {rule}, {width}x{height}, {edges}");
        }
    }
}
