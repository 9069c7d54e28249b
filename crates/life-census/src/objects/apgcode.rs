//! Encodes periodic objects as apgcodes, the canonical identifiers used by apgsearch and Catagolue.
//!
//! The cells are divided into strips five rows high, and each column of a strip becomes a base-32
//! digit. The canonical code is the shortest among all phases and orientations, with ties broken
//! lexicographically.

use std::ops::ControlFlow;

use life_core::{Config, Error, ErrorKind, Pattern, Point, Result, Rule};

use crate::cells::{bounds, displacement, relative_to};
use crate::objects::orbit::Orbit;
use crate::simulator::Simulator;

const STRIP_HEIGHT: i64 = 5;
const ROW_BITS: u32 = 3;
const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

const MAX_PERIOD: u64 = 4096;
const MAX_CELLS: u128 = 10_000;
const MAX_SIDE: u64 = 10_000;

/// Returns the apgcode of a still life, an oscillator or a spaceship, such as `xq4_153` for the
/// glider. An apgcode identifies an object regardless of its position, phase and orientation.
///
/// The whole pattern is encoded as one object, even if it consists of several.
///
/// # Errors
/// - `InvalidInput` if the pattern is empty, or does not repeat on the unbounded plane within 4096
///   generations. Also if its populations over one period add up to more than 2^24.
/// - `OutOfRange` for more than 10,000 cells, or a bounding box of more than 10,000 cells per side.
/// - `Unsupported` if the rule has B0 (birth with no live neighbours), or is not invariant under
///   rotation and reflection.
pub fn apgcode(pattern: &Pattern, rule: Rule) -> Result<String> {
    check_has_codes(rule)?;
    let refuse =
        |kind, reason: &str| Err(Error::new(kind, format!("there is no apgcode for {reason}")));
    let Some(live) = pattern.bounds() else {
        return refuse(ErrorKind::InvalidInput, "a pattern with no live cells");
    };
    if pattern.population() > MAX_CELLS || live.width().max(live.height()) > MAX_SIDE {
        return refuse(
            ErrorKind::OutOfRange,
            "a pattern of more than 10000 cells, rows or columns",
        );
    }
    let cells: Vec<Point> = pattern.move_to(Point::ORIGIN)?.cells().collect();
    let mut simulator = Simulator::new(&Config::plane().with_rule(rule))?;
    let poll = &mut |_| ControlFlow::Continue(());
    match Orbit::find(&mut simulator, &cells, MAX_PERIOD, usize::MAX, poll)? {
        Some(orbit) => Ok(canonical(&orbit.phases, orbit.moves())),
        None => refuse(
            ErrorKind::InvalidInput,
            "these cells: they are not a still life, an oscillator or a spaceship with a period \
             up to 4096 and at most 2^24 cells over all phases",
        ),
    }
}

/// Returns an error if objects under `rule` cannot be identified by apgcodes.
///
/// One apgcode stands for all eight orientations of an object, so the rule must be symmetric under
/// rotation and reflection. The object must also run on the unbounded plane. That excludes B0
/// rules, in which a dead cell with no live neighbours is born.
pub(crate) fn check_has_codes(rule: Rule) -> Result<()> {
    let lack = if rule.has_b0() {
        "has B0 (birth with no live neighbours) and so cannot run on the plane"
    } else if !rule.is_isotropic() {
        "is not symmetric under rotation and reflection"
    } else {
        return Ok(());
    };
    let message = format!("apgcodes, censuses and searches do not support {rule}, which {lack}");
    Err(Error::new(ErrorKind::Unsupported, message))
}

/// Returns the apgcode that identifies an object. This is the shortest encoding of its cells in any
/// generation and orientation.
///
/// `phases` has one list of live cells per generation, each in row-major order. The generations
/// must be consecutive and cover a whole number of periods. `moves` is `true` for a spaceship.
pub(crate) fn canonical(phases: &[Vec<Point>], moves: bool) -> String {
    let is_period = |&period: &usize| {
        displacement(&phases[0], &phases[period]).is_some_and(|by| moves || by == Point::ORIGIN)
    };
    let period = (1..phases.len()).find(is_period).unwrap_or(phases.len());
    let codes = phases[..period]
        .iter()
        .flat_map(|cells| (0..8).map(|orientation| strips(cells, orientation)));
    let best = codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default();
    match (moves, period) {
        (true, _) => format!("xq{period}_{best}"),
        (false, 1) => format!("xs{}_{best}", phases[0].len()),
        (false, _) => format!("xp{period}_{best}"),
    }
}

/// Returns `cell` rotated or reflected. The low three bits of `orientation` select one of the eight
/// symmetries of a square.
fn oriented(cell: Point, orientation: u8) -> Point {
    let x = if orientation & 1 == 0 { cell.x } else { -cell.x };
    let y = if orientation & 2 == 0 { cell.y } else { -cell.y };
    if orientation & 4 == 0 { Point::new(x, y) } else { Point::new(y, x) }
}

fn strips(cells: &[Point], orientation: u8) -> String {
    let cells = cells.iter().map(|&cell| oriented(cell, orientation));
    let corner = bounds(cells.clone()).map_or(Point::ORIGIN, |live| live.origin());
    // An apgcode lists the cells in horizontal strips of five rows, column by column. To sort them
    // quickly into that order, pack each cell into one integer. Its high bits hold the strip
    // number, its middle bits the column, and its low bits the row within the strip.
    let as_number = |cell: Point| {
        let column_and_row = (cell.x as u128) << ROW_BITS | (cell.y % STRIP_HEIGHT) as u128;
        ((cell.y / STRIP_HEIGHT) as u128) << (u64::BITS + ROW_BITS) | column_and_row
    };
    let mut numbers: Vec<u128> = cells.map(|cell| as_number(relative_to(cell, corner))).collect();
    numbers.sort_unstable();

    let mut code = String::new();
    let mut next = Point::ORIGIN;
    for in_one_column in numbers.chunk_by(|a, b| a >> ROW_BITS == b >> ROW_BITS) {
        let place = in_one_column[0] >> ROW_BITS;
        let column = Point::new(place as i64, (place >> u64::BITS) as i64);
        let digit: usize = in_one_column.iter().map(|cell| 1 << (cell % (1 << ROW_BITS))).sum();
        while next.y < column.y {
            code.push('z');
            next = Point::new(0, next.y + 1);
        }
        push_gap(&mut code, (column.x - next.x) as usize);
        code.push(DIGITS[digit].into());
        next.x = column.x + 1;
    }
    code
}

fn push_gap(code: &mut String, mut empty_columns: usize) {
    const SHORTEST_Y: usize = 4;
    while empty_columns >= SHORTEST_Y {
        let more = (empty_columns - SHORTEST_Y).min(DIGITS.len() - 1);
        code.push('y');
        code.push(DIGITS[more].into());
        empty_columns -= SHORTEST_Y + more;
    }
    code.push_str(["", "0", "w", "x"][empty_columns]);
}
