//! Checks that the cells of an apgcode do what its prefix says.
//!
//! A code names no rule, so the code of another rule's spaceship would run as Life and fall apart.
//! The cells are run until their shape first returns, which must be after just the stated period.

use life_core::internal::Block;
use life_core::text::quoted;
use life_core::{Error, ErrorKind, Pattern, Result, Rule};

/// The most live cells that are stepped, summed over the generations. It bounds the time.
const MAX_CELL_STEPS: usize = 1 << 22;

/// The most live cells in one generation. It bounds the memory.
const MAX_POPULATION: usize = 1 << 18;

/// A row and a column, in the order that cells are sorted by.
type Cell = (i64, i64);

/// Whether a check came to an end.
#[derive(PartialEq)]
pub(crate) enum Checked {
    Fully,
    /// The cells agreed with the prefix for as long as they were run.
    Partly,
}

enum Fate {
    Returns { period: u64, moves: bool },
    DoesNotReturn,
    Unknown,
}

/// Refuses only what is proved false. `rule_argument` is how the user can give a rule.
pub(crate) fn check_prefix(
    prefix: &str,
    cells: &Pattern,
    rule: Rule,
    rule_argument: &str,
) -> Result<Checked> {
    let (kind, number) = prefix.split_at_checked(2).unwrap_or_default();
    let stated_period = if kind == "xs" { 1 } else { number.parse().unwrap_or(0) };
    let is_ship = kind == "xq";
    let truth = match fate(cells, rule, stated_period) {
        Fate::Unknown => return Ok(Checked::Partly),
        Fate::Returns { period, moves } if period == stated_period && moves == is_ship => {
            return Ok(Checked::Fully);
        }
        Fate::Returns { period, moves } => description(period, moves),
        Fate::DoesNotReturn => "not".to_owned(),
    };
    let message = format!(
        "an apgcode that starts with {} is {}, but under {rule} this one is {truth}; \
         give its rule with {rule_argument}",
        quoted(prefix),
        description(stated_period, is_ship),
    );
    Err(Error::new(ErrorKind::Unsupported, message))
}

fn description(period: u64, moves: bool) -> String {
    match (period, moves) {
        (_, true) => format!("a spaceship of period {period}"),
        (1, false) => "a still life".to_owned(),
        (_, false) => format!("an oscillator of period {period}"),
    }
}

/// Whether the shape of `pattern` returns within `generations`.
fn fate(pattern: &Pattern, rule: Rule, generations: u64) -> Fate {
    if pattern.population() > MAX_POPULATION as u128 {
        return Fate::Unknown;
    }
    let mut start: Vec<Cell> = pattern.cells().map(|cell| (cell.y, cell.x)).collect();
    start.sort_unstable();
    let mut cells = start.clone();
    // As in Brent's algorithm, this finds a cycle that the start is no part of.
    let mut checkpoint = start.clone();
    let mut cell_steps = 0;
    for generation in 1..=generations {
        cell_steps += cells.len();
        if cell_steps > MAX_CELL_STEPS || cells.len() > MAX_POPULATION {
            return Fate::Unknown;
        }
        cells = step(&cells, rule);
        if have_same_shape(&cells, &start) {
            return Fate::Returns { period: generation, moves: cells != start };
        }
        if have_same_shape(&cells, &checkpoint) {
            break;
        }
        if generation.is_power_of_two() {
            checkpoint.clone_from(&cells);
        }
    }
    Fate::DoesNotReturn
}

/// The next generation of sorted cells, sorted too.
fn step(cells: &[Cell], rule: Rule) -> Vec<Cell> {
    // Each live cell enters itself in the block of the nine cells that can see it. The nine lists
    // are sorted already, and a stable sort only merges them.
    let mut entries = Vec::with_capacity(9 * cells.len());
    for dy in -1..=1 {
        for dx in -1..=1 {
            entries.extend(cells.iter().map(|&(y, x)| ((y - dy, x - dx), Block::bit(dx, dy))));
        }
    }
    entries.sort_by_key(|&(cell, _)| cell);

    let mut next = Vec::new();
    for of_one_cell in entries.chunk_by(|(a, _), (b, _)| a == b) {
        let (cell, _) = of_one_cell[0];
        if rule.next_of_block(Block(of_one_cell.iter().map(|(_, bit)| bit).sum())) {
            next.push(cell);
        }
    }
    next
}

fn have_same_shape(a: &[Cell], b: &[Cell]) -> bool {
    let from_first = |cells: &[Cell], i: usize| (cells[i].0 - cells[0].0, cells[i].1 - cells[0].1);
    a.len() == b.len() && (0..a.len()).all(|i| from_first(a, i) == from_first(b, i))
}
