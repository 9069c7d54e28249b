//! Checks that the conformance suite detects common mistakes in an engine, and reports the wrong
//! cells.

use life_conformance::{assert_conforms, check, check_step};
use life_core::bytes::{self, ByteBoard, Scratch};
use life_core::{Edges, Rule};

const NONE: u8 = 0;
const ROW_BLEED: u8 = 1;
const SWAPPED_SIZE: u8 = 2;
const LIVE_PADDING: u8 = 3;
const SEQUENTIAL: u8 = 4;
const NO_WRAP_AT_CORNERS: u8 = 5;
const SELF_IS_NO_NEIGHBOUR: u8 = 6;
const ALWAYS_LIFE: u8 = 7;
const LOST_AT_WORD_BOUNDARY: u8 = 8;
const LOST_BETWEEN_BANDS: u8 = 9;

/// Advances the board by one generation, making the mistake that `FAULT` selects. `padding` stores
/// a hidden column of cells east of the board.
fn step<const FAULT: u8>(board: &mut ByteBoard, padding: &mut Scratch) {
    let (mut width, mut height) = (board.width() as i64, board.height() as i64);
    if FAULT == SWAPPED_SIZE {
        (width, height) = (height, width);
    }
    let rule = if FAULT == ALWAYS_LIFE { Rule::LIFE } else { board.rule() };
    let wraps = board.edges() == Edges::Wrap;
    let mut old = board.cells().to_vec();
    let old_padding = padding.to_vec();
    let padded = FAULT == LIVE_PADDING && !wraps && width % 64 != 0;
    let cell = |old: &[u8], from: (i64, i64), x: i64, y: i64| {
        let (off_x, off_y) = (!(0..width).contains(&x), !(0..height).contains(&y));
        let wrapped =
            if off_x || off_y { (x.rem_euclid(width), y.rem_euclid(height)) } else { (x, y) };
        match FAULT {
            ROW_BLEED if !wraps => old.get((y * width + x) as usize).copied().unwrap_or(0),
            LIVE_PADDING if padded && x == width && !off_y => old_padding[y as usize],
            NO_WRAP_AT_CORNERS if off_x && off_y => 0,
            SELF_IS_NO_NEIGHBOUR if (x, y) != from && wrapped == from => 0,
            LOST_AT_WORD_BOUNDARY if x == 256 && from.0 == 255 => 0,
            LOST_BETWEEN_BANDS if height > 1500 && y == 512 && from.1 == 511 => 0,
            _ if (off_x || off_y) && !wraps => 0,
            _ => old[(wrapped.1 * width + wrapped.0) as usize],
        }
    };
    for (y, x) in (0..height).flat_map(|y| (0..width + i64::from(padded)).map(move |x| (y, x))) {
        let at = |x_seen, y_seen| cell(&old, (x, y), x_seen, y_seen);
        let row = |y_seen| at(x - 1, y_seen) + at(x, y_seen) + at(x + 1, y_seen);
        let block = row(y - 1) + row(y) + row(y + 1);
        let own = cell(&old, (x, y), x, y);
        let next = rule.next(own == 1, block - own).into();
        if x == width {
            padding[y as usize] = next;
            continue;
        }
        board.cells_mut()[(y * width + x) as usize] = next;
        if FAULT == SEQUENTIAL {
            old[(y * width + x) as usize] = next;
        }
    }
}

fn report<const FAULT: u8>() -> String {
    let factory = bytes::factory("faulty", "", |_, height| height, step::<FAULT>);
    let report = check(&factory).expect_err("the fault went unnoticed").to_string();
    for part in ["first wrong cell", "input", "expected", "actual"] {
        assert!(report.contains(part), "no {part:?} in:\n{report}");
    }
    report
}

#[test]
fn the_faultless_step_passes() {
    assert_conforms(&bytes::factory("sound", "", |_, height| height, step::<NONE>));
}

#[test]
fn each_classic_mistake_is_caught() {
    report::<ROW_BLEED>();
    report::<SWAPPED_SIZE>();
    report::<LIVE_PADDING>();
    report::<SEQUENTIAL>();
    assert!(report::<NO_WRAP_AT_CORNERS>().contains("wrap edges"));
    assert!(report::<SELF_IS_NO_NEIGHBOUR>().contains("torus"));
    assert!(!report::<ALWAYS_LIFE>().contains("B3/S23"));
}

#[test]
fn a_failure_shrinks_to_a_minimal_case() {
    let report = report::<LOST_AT_WORD_BOUNDARY>();
    assert!(
        report.contains("case: 2 rows and 257 columns, dead edges, B3/S23\nfirst wrong cell")
            && report.contains("row 0, column 255"),
        "{report}"
    );
}

#[test]
fn a_fault_of_tall_boards_only_is_caught() {
    assert!(report::<LOST_BETWEEN_BANDS>().contains("1501 rows"));
}

#[test]
fn a_panic_is_a_failure() {
    let panicky = |board: &mut ByteBoard, padding: &mut Scratch| {
        assert!(board.width() < 3);
        step::<NONE>(board, padding);
    };
    let factory = bytes::factory("panicky", "", |_, height| height, panicky);
    let report = check(&factory).unwrap_err().to_string();
    assert!(report.contains("panicked") && report.contains("1 row and 3 columns"), "{report}");
}

#[test]
fn a_step_function_that_panics_or_changes_the_shape_is_reported() {
    let report = |step: fn(&mut Vec<Vec<i32>>)| check_step(step).unwrap_err().to_string();
    let out_of_bounds = report(|board| board[1][0] = 0);
    assert!(
        out_of_bounds.contains("it panicked: index out of bounds")
            && out_of_bounds.contains("1 row and 1 column,")
    );
    assert!(report(|board| board[0].push(0)).contains("1 row and 2 columns"));
    assert!(report(|board| board[0][0] = 2).contains("a cell must be 0 or 1, not 2"));
}

#[test]
fn the_manual_quotes_a_real_failure_report() {
    let factory = bytes::factory("mine", "", |_, height| height, step::<SEQUENTIAL>);
    let report = check(&factory).unwrap_err().to_string();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/writing-an-engine.md");
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(page.contains(&format!("```text\n{report}\n```")), "the report is:\n{report}");
}
