//! Shrinks a failing case to a minimal one.

use life_core::{Config, Point, Topology};

use crate::case::{Call, Case, Mismatch};
use crate::failure::Failure;
use crate::model::{LONGEST_STEPPED_RUN, Model};

/// Maximum number of simpler variants to try when minimising a failing test case, so that a failure
/// is reported in reasonable time even for a slow engine.
const MAX_RUNS: usize = 1500;

/// Runs every test case through `fails`, which returns the mismatch if the case fails. Returns the
/// number of cases if all pass, and otherwise the first failure, shrunk to a minimal example.
pub(crate) fn check_each(
    subject: &str,
    cases: &[Case],
    mut fails: impl FnMut(&Case) -> Option<Mismatch>,
) -> Result<usize, Failure> {
    for case in cases {
        if let Some(mismatch) = fails(case) {
            let (case, mismatch) = shrink(case.clone(), mismatch, fails);
            return Err(Failure::new(subject, &case, &mismatch));
        }
    }
    Ok(cases.len())
}

/// Repeatedly replaces `case` with the first simpler variant that still fails.
fn shrink(
    mut case: Case,
    mut mismatch: Mismatch,
    mut fails: impl FnMut(&Case) -> Option<Mismatch>,
) -> (Case, Mismatch) {
    let mut runs = 0..MAX_RUNS;
    loop {
        case.calls.truncate(mismatch.calls_made);
        // `Expect` and `ExpectMemory` check hard-coded results that hold only for the original
        // case. If one of them failed, the case cannot be simplified.
        if matches!(case.calls.last(), Some(Call::Expect(_) | Call::ExpectMemory(_))) {
            return (case, mismatch);
        }
        case.calls.retain(|call| !matches!(call, Call::Expect(_)));
        mismatch.calls_made = case.calls.len();
        let candidates = fewer_calls(&case).chain(smaller_boards(&case)).chain(fewer_cells(&case));
        let found =
            candidates.zip(&mut runs).find_map(|(case, _)| fails(&case).map(|how| (case, how)));
        match found {
            Some(simpler) => (case, mismatch) = simpler,
            None => return (case, mismatch),
        }
    }
}

fn fewer_calls(case: &Case) -> impl Iterator<Item = Case> {
    let mut simpler = Vec::new();
    for (i, call) in case.calls.iter().enumerate() {
        let mut without = case.clone();
        without.calls.remove(i);
        simpler.push(without);
        let &Call::Advance(generations @ 1..=LONGEST_STEPPED_RUN) = call else { continue };
        for part in [generations, generations / 2, 1].into_iter().filter(|&part| part > 0) {
            let mut shorter = case.clone();
            shorter.calls[i] = Call::Advance(generations - part);
            simpler.push(shorter.clone());
            if i == 0 {
                // Also try skipping the first `part` generations, by starting from the cells that
                // the reference implementation computes for that generation.
                let mut model = Model::new(&case.config, &case.start);
                model.advance_to(part);
                simpler.push(Case { start: model.cells(), ..shorter });
            }
        }
    }
    simpler.into_iter()
}

/// Returns `len / 2`, `len / 4`, and so on down to 1.
fn halvings(len: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(len / 2), |part| Some(part / 2)).take_while(|&part| part > 0)
}

/// The removal of `count` rows or columns from a board, starting at index `from`.
struct Cut {
    is_rows: bool,
    from: i64,
    count: i64,
    smaller: Config,
}

impl Cut {
    /// Returns a cell's position after the rows or columns are removed, or `None` if the cell was
    /// in one of them.
    fn moved(&self, Point { x, y }: Point) -> Option<Point> {
        if self.is_rows {
            Some(Point::new(x, self.moved_line(y)?))
        } else {
            Some(Point::new(self.moved_line(x)?, y))
        }
    }

    fn moved_line(&self, line: i64) -> Option<i64> {
        if line < self.from {
            Some(line)
        } else if line < self.from + self.count {
            None
        } else {
            Some(line - self.count)
        }
    }
}

/// Returns variants of the case with rows or columns removed from one side or from the middle.
fn smaller_boards(case: &Case) -> impl Iterator<Item = Case> {
    let mut cuts = Vec::new();
    if let Topology::Board { width, height, edges } = case.config.topology() {
        for (len, is_rows) in [(height, true), (width, false)] {
            for count in halvings(len) {
                let (width, height) =
                    if is_rows { (width, height - count) } else { (width - count, height) };
                for from in [len - count, 0, (len - count) / 2] {
                    let smaller = Config::board(width, height, edges).with_rule(case.config.rule());
                    cuts.push(Cut { is_rows, from: from as i64, count: count as i64, smaller });
                }
            }
        }
    }
    cuts.into_iter().map(|cut| {
        let start = case.start.iter().filter_map(|&cell| cut.moved(cell)).collect();
        Case::new(case.name, cut.smaller, start, case.calls.clone())
    })
}

fn fewer_cells(case: &Case) -> impl Iterator<Item = Case> {
    let len = case.start.len();
    halvings(2 * len).flat_map(move |count| {
        (0..len).step_by(count).map(move |from| {
            let mut smaller = case.clone();
            smaller.start.drain(from..len.min(from + count));
            smaller
        })
    })
}
