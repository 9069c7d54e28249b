//! Conformance test cases for widely scattered edits, for edits that exceed the memory limit, and
//! for the memory use that an engine reports.

use std::panic::{AssertUnwindSafe, catch_unwind};

use life_core::{Config, Edges, ErrorKind, Factory, Pattern, Point, Soup};

use crate::case::{Call, Case, picture, soup};
use crate::vectors::GLIDER;

/// A memory limit, in bytes, that is too low for the random `SOUP_SIDE` × `SOUP_SIDE` patterns of
/// these tests. It allows less than one bit per cell.
const LOW_LIMIT: u64 = 16 << 10;

const SOUP_SIDE: usize = 400;

pub(crate) fn cases() -> impl Iterator<Item = Case> {
    let board = |edges| Config::board(500, 500, edges);
    let configs = [board(Edges::Dead), board(Edges::Wrap), Config::plane()];
    configs
        .into_iter()
        .flat_map(|config| [scattered(&config), over_the_limit(&config), reported_memory(&config)])
}

/// Returns whether the engine has enough memory to attempt `case`.
///
/// The result is `false` only if the case has the `LOW_LIMIT` memory limit, and the engine exceeds
/// it just by running the starting pattern without edits. Any other failure gives `true`, so that
/// the case is run and reports that failure.
pub(crate) fn can_start(case: &Case, factory: &Factory) -> bool {
    if case.config.memory_limit() != LOW_LIMIT {
        return true;
    }
    let unedited_run = || {
        let mut engine = factory.build(&case.config)?;
        engine.load(&Pattern::from_cells(case.start.iter().copied())?)?;
        engine.advance(12)
    };
    let result = catch_unwind(AssertUnwindSafe(unedited_run));
    !matches!(result, Ok(Err(error)) if error.kind() == ErrorKind::MemoryLimit)
}

/// Returns a test case in which each edit adds or erases four gliders that are far apart. On a
/// torus, some edits wrap around both horizontally and vertically. On a board with dead edges,
/// those edits lie partly or mostly outside the board.
fn scattered(config: &Config) -> Case {
    let far = if config == &Config::plane() { 1 << 40 } else { 490 };
    let gliders = |left: i64, top: i64| {
        let corners = [(0, 0), (far, 3), (7, far), (far, far)];
        corners.map(|(x, y)| picture(left + x, top + y, GLIDER)).concat()
    };
    let calls = [
        Call::Stamp(gliders(0, 0)),
        Call::Paint(gliders(-1, -2)),
        Call::Advance(5),
        Call::Erase(gliders(1, 1)),
        Call::Stamp(gliders(250, 250)),
        Call::Advance(5),
    ];
    Case::new("widely scattered edits", config.clone(), picture(1, 0, "OO/OO"), calls)
}

/// Returns a test case that loads random cells and checks the memory use that the engine reports.
/// Random cells cannot be compressed much, so the engine must report at least half a bit per cell.
fn reported_memory(config: &Config) -> Case {
    let start = soup(Point::ORIGIN, SOUP_SIDE, SOUP_SIDE, 1);
    let least_bytes = (SOUP_SIDE * SOUP_SIDE / 16) as u64;
    Case::new("the reported memory", config.clone(), start, [Call::ExpectMemory(least_bytes)])
}

/// Returns a test case whose edits are too large for the memory limit. They overlap the glider that
/// the case starts with, so an engine that rolls back a failed edit must restore the glider's
/// cells.
fn over_the_limit(config: &Config) -> Case {
    let large_soup = |left: i64| soup(Point::new(left, 0), SOUP_SIDE, SOUP_SIDE, 1);
    let grid = Soup::new(SOUP_SIDE, SOUP_SIDE).grid().expect("the soup is small");
    let start = picture(1, 1, GLIDER);
    let edits = [
        Call::Stamp(large_soup(0)),
        Call::Paint(large_soup(-10)),
        Call::Write(Point::ORIGIN, grid),
    ];
    // Advancing after each edit checks that a failed edit released its memory.
    let calls = edits.into_iter().flat_map(|edit| [edit, Call::Advance(4)]);
    let limited = config.clone().with_memory_limit(LOW_LIMIT);
    Case::new("edits past the memory limit", limited, start, calls)
}
