//! Tests of `life explain`.

use crate::{Folder, life};

const BLINKER: &str = "[[0,1,0],[0,1,0],[0,1,0]]";

fn explain(flags: &str) -> String {
    Folder::new().run(format!("explain - {flags}").trim(), BLINKER).ok()
}

#[test]
fn each_stage_is_shown() {
    let parity = explain("");
    let counts = "  2 1 2\n  3 2 3\n  2 1 2\n";
    let result = "  0 0 0\n  1 1 1\n  0 0 0\n";
    assert!(parity.contains(counts) && parity.ends_with(result), "{parity}");
    assert!(parity.contains("  0 2 0\n  3 1 3\n  0 2 0\n") && parity.contains("3: was dead"));

    let signed = explain("-e inplace-signed");
    assert!(signed.contains("  0 -1 0\n  2 1 2\n  0 -1 0\n") && signed.ends_with(result));

    let rows = explain("-e rowbuffer");
    let second = "Row 2\n  0 1 0   above: remembered\n  0 1 0   this row: remembered\n";
    assert!(rows.contains(second) && rows.ends_with(result), "{rows}");

    let bands = explain("-e parallel");
    let second = "Thread B writes this band of the new board.\n  0 0 0   row 3\n";
    assert!(bands.contains(second) && bands.ends_with(result), "{bands}");

    let words = explain("-e bitpacked");
    let sum = "  1 0 1   = ones\n  1 1 1   = twos\n  0 0 0   = four_or_more\n";
    assert!(words.contains("Row 2\n  0 0 1   above, shifted right\n"), "{words}");
    assert!(words.contains(sum) && words.ends_with(result), "{words}");

    assert!(explain("--edges wrap").contains("  3 2 3\n  3 2 3\n  3 2 3\n"));
}

#[test]
fn a_pattern_gets_a_margin_and_a_large_board_is_refused() {
    assert!(life("explain blinker").contains("  0 0 3 0 0\n  0 2 1 2 0\n  0 0 3 0 0\n"));
    Folder::new().run("explain --soup 33x2", "").fails(1, "the limit is 32x32");
    Folder::new().run("explain glider -e hashlife", "").fails(2, "inplace-signed");
}
