//! Writes apgcodes.
//!
//! The cells are cut into strips five rows high, and each column of a strip is a digit of base 32.
//! The canonical code is the shortest, and then the first, of all phases and orientations.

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

/// The canonical apgcode of a still life, an oscillator or a spaceship, such as `xq4_153`.
///
/// The pattern is taken whole, even if it is several objects.
///
/// # Errors
/// `InvalidInput` if there are no cells, or if they do not come back on the plane within 4096
/// generations that have 2^24 cells in all. `OutOfRange` for more than 10,000 cells, or a box of
/// more than 10,000 a side. `Unsupported` for a rule with B0, or without the symmetries of a square.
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
            "more than 10000 cells, or a box of more than 10000 a side",
        );
    }
    let cells: Vec<Point> = pattern.move_to(Point::ORIGIN)?.cells().collect();
    let mut simulator = Simulator::new(&Config::plane().with_rule(rule))?;
    let poll = &mut |_| ControlFlow::Continue(());
    match Orbit::find(&mut simulator, &cells, MAX_PERIOD, usize::MAX, poll)? {
        Some(orbit) => Ok(canonical(&orbit.phases, orbit.moves())),
        None => refuse(
            ErrorKind::InvalidInput,
            "these cells: they do not come back, as a still life, an oscillator or a spaceship \
             with a period up to 4096, and at most 2^24 cells in all its phases, does",
        ),
    }
}

/// A code stands for all eight orientations of an object on the plane.
pub(crate) fn check_has_codes(rule: Rule) -> Result<()> {
    let lack = if rule.has_b0() {
        "has B0, so it does not run on the plane"
    } else if !rule.is_isotropic() {
        "does not treat all turns and mirror images alike"
    } else {
        return Ok(());
    };
    let message = format!("{rule} {lack}, which apgcodes, a census and a search need");
    Err(Error::new(ErrorKind::Unsupported, message))
}

/// `phases` are one period or several, each in reading order.
pub(crate) fn canonical(phases: &[Vec<Point>], moves: bool) -> String {
    let is_period = |&period: &usize| {
        displacement(&phases[0], &phases[period]).is_some_and(|by| moves || by == Point::ORIGIN)
    };
    let period = (1..phases.len()).find(is_period).unwrap_or(phases.len());
    let codes = phases[..period].iter().flat_map(|cells| (0..8).map(|way| strips(cells, way)));
    let best = codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default();
    match (moves, period) {
        (true, _) => format!("xq{period}_{best}"),
        (false, 1) => format!("xs{}_{best}", phases[0].len()),
        (false, _) => format!("xp{period}_{best}"),
    }
}

/// The three bits of `way` choose among the eight orientations.
fn oriented(cell: Point, way: u8) -> Point {
    let x = if way & 1 == 0 { cell.x } else { -cell.x };
    let y = if way & 2 == 0 { cell.y } else { -cell.y };
    if way & 4 == 0 { Point::new(x, y) } else { Point::new(y, x) }
}

fn strips(cells: &[Point], way: u8) -> String {
    let cells = cells.iter().map(|&cell| oriented(cell, way));
    let corner = bounds(cells.clone()).map_or(Point::ORIGIN, |live| live.origin());
    // Each cell as one number, which sorts quickly: its strip, its column, and its row in the strip.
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
