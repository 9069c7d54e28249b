//! Each shape against a cell-by-cell oracle, on every kernel of this CPU and on a model of AVX-512.

use life_core::{Grid, Rule, Soup};

use crate::arch::portable::Array;
use crate::block::BlockStep;
use crate::circuit::{AnyRule, Circuit, Coefficients, Conway, RuleTable, add};
use crate::stepper::RuleJob;
use crate::tile::TileSteps;
use crate::vector::Wide;
use crate::{East, Kernel, Stepper, Strip, Tile, TileChange};

/// A real kernel, or (`None`) eight lanes and ternary logic in plain arrays.
fn kernels() -> impl Iterator<Item = Option<Kernel>> {
    Kernel::available().map(Some).chain([None])
}

fn run<S: RuleJob>(kernel: Option<Kernel>, rule: Rule, step: S) -> S::Output {
    match kernel {
        Some(kernel) => Stepper::new(kernel, rule).run(step),
        None if rule == Rule::LIFE => step.run::<Array<8, true>, Array<4, true>>(Conway),
        None => step.run::<Array<8, true>, Array<4, true>>(AnyRule(RuleTable::new(rule))),
    }
}

fn cases() -> impl Iterator<Item = (Option<Kernel>, Rule)> {
    let rules = ["B3/S23", "B36/S23", "B1357/S02468", "B2468/S1357"].map(|r| r.parse().unwrap());
    kernels().flat_map(move |kernel| rules.map(|rule| (kernel, rule)))
}

fn oracle(mut grid: Grid, rule: Rule, generations: u32) -> Grid {
    for _ in 0..generations {
        let old = grid.clone();
        for (x, y) in (0..old.width()).flat_map(|x| (0..old.height()).map(move |y| (x, y))) {
            let rows =
                (-1..=1).map(|dy| (old.word(x as i64 - 1, y as i64 + dy) & 7).count_ones() as u8);
            grid.set(x, y, rule.next(old.get(x, y), rows.sum::<u8>() - u8::from(old.get(x, y))));
        }
    }
    grid
}

/// Runs a circuit on all 4096 blocks of 3×4 cells.
fn check_circuit<const TERNARY: bool>(circuit: impl Circuit, rule: Rule) {
    let blocks_with = |cell: usize| {
        let word =
            |word: usize| (0..64).map(|bit| ((word * 64 + bit) as u64 >> cell & 1) << bit).sum();
        Array::<64, TERNARY>::load(&std::array::from_fn(word))
    };
    let cells: [_; 12] = std::array::from_fn(blocks_with);
    let sums = std::array::from_fn(|y| add(cells[3 * y], cells[3 * y + 1], cells[3 * y + 2]));
    let rows =
        circuit.two_rows(&mut Coefficients::new(), sums, [cells[4], cells[7]]).map(Wide::words);
    for (block, y) in (0..4096usize).flat_map(|block| [(block, 0), (block, 1)]) {
        let nine = block >> (3 * y) & 0x1ff;
        let expected = rule.next(nine & 16 != 0, (nine & !16).count_ones() as u8);
        assert_eq!(rows[y][block / 64] >> (block % 64) & 1 == 1, expected, "{rule}, {block:012b}");
    }
}

#[test]
fn both_conway_circuits_are_right_on_every_input() {
    check_circuit::<false>(Conway, Rule::LIFE);
    check_circuit::<true>(Conway, Rule::LIFE);
}

/// The polynomial is linear in the rule, so the rules of one count each cover all rules.
#[test]
fn the_general_circuit_is_right_for_each_count() {
    let births = (1..=8).map(|count| Rule::new(&[count], &[]));
    for rule in births.chain((0..=8).map(|count| Rule::new(&[], &[count]))).map(Result::unwrap) {
        check_circuit::<false>(AnyRule(RuleTable::new(rule)), rule);
        check_circuit::<true>(AnyRule(RuleTable::new(rule)), rule);
    }
}

#[test]
fn strips_match_the_oracle() {
    for ((kernel, rule), (strips, rows)) in
        cases().flat_map(|case| [(case, (1, 2)), (case, (3, 6))])
    {
        let lanes = kernel.map_or(8, |kernel| kernel.0.lanes());
        let soup = Soup::new(128 * strips - 5, rows * lanes).grid().unwrap();
        let columns = |grid: &Grid| -> Vec<Vec<u64>> {
            let word = |column: usize, i: usize| {
                let alive = |bit: usize| {
                    grid.get(column / 2 * 128 + 2 * bit + column % 2, i % lanes * rows + i / lanes)
                };
                (0..64).map(|bit| u64::from(alive(bit)) << bit).sum()
            };
            (0..2 * strips)
                .map(|column| (0..rows * lanes).map(|i| word(column, i)).collect())
                .collect()
        };
        let mut cells = columns(&soup);
        let mut carry = vec![!0; rows * lanes];
        for strip in 0..strips {
            let [even, odd, rest @ ..] = &mut cells[2 * strip..] else { unreachable!() };
            let east =
                rest.first().map_or(East::Edge([!0 >> 2, !0 >> 3]), |even| East::Strip(even));
            run(kernel, rule, Strip { even, odd, carry: &mut carry, has_west: strip > 0, east });
        }
        assert_eq!(cells, columns(&oracle(soup, rule, 1)), "{kernel:?}, {rule}");
    }
}

fn step_tile(
    kernel: Option<Kernel>,
    rule: Rule,
    around: [&Tile; 9],
    generations: u32,
) -> (Tile, TileChange) {
    // Wide vectors take the first two together, and the third alone.
    let mut results = Vec::new();
    let done = |_, next, change| results.push((next, change));
    run(kernel, rule, TileSteps { count: 3, generations, around: |_| around, done });
    assert_eq!(results, [results[0]; 3]);
    results[0]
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
fn a_change_is_seen_by_the_tiles_within_the_margin() {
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
