//! Makes a failing case as small as it will go.

use life_core::{Config, Point, Topology};

use crate::case::{Call, Case, Mismatch};
use crate::model::Model;

/// Shrinking stops after this many runs, so that a slow engine still gets its report.
const MAX_RUNS: usize = 1500;

/// Takes the first simpler case that still `fails`, until there is none.
pub(crate) fn shrink(
    mut case: Case,
    mut mismatch: Mismatch,
    mut fails: impl FnMut(&Case) -> Option<Mismatch>,
) -> (Case, Mismatch) {
    let mut runs = 0..MAX_RUNS;
    loop {
        case.calls.truncate(mismatch.calls_made);
        if matches!(case.calls.last(), Some(Call::Expect(_))) {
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
        let &Call::Advance(generations @ 1..=10_000) = call else { continue };
        for part in [generations, generations / 2, 1].into_iter().filter(|&part| part > 0) {
            let mut shorter = case.clone();
            shorter.calls[i] = Call::Advance(generations - part);
            simpler.push(shorter.clone());
            if i == 0 {
                // Let the reference do the first generations.
                let mut model = Model::new(&case.config, &case.start);
                model.advance_to(part);
                simpler.push(Case { start: model.cells(), ..shorter });
            }
        }
    }
    simpler.into_iter()
}

/// `len / 2`, `len / 4`, and so on down to 1.
fn halvings(len: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(len / 2), |part| Some(part / 2)).take_while(|&part| part > 0)
}

/// The board with rows or columns cut from one side, or from the middle.
fn smaller_boards(case: &Case) -> impl Iterator<Item = Case> {
    let mut cuts = Vec::new();
    if let Topology::Board { width, height, edges } = case.config.topology() {
        for (len, is_rows) in [(height, true), (width, false)] {
            for count in halvings(len) {
                let (width, height) =
                    if is_rows { (width, height - count) } else { (width - count, height) };
                let config = Config::board(width, height, edges).with_rule(case.config.rule());
                let places = [len - count, 0, (len - count) / 2];
                cuts.extend(
                    places.map(|from| (config.clone(), is_rows, from as i64, count as i64)),
                );
            }
        }
    }
    cuts.into_iter().map(|(config, is_rows, from, count)| {
        let cut =
            |at: i64| if at < from { Some(at) } else { (at >= from + count).then_some(at - count) };
        let keep = |&Point { x, y }: &Point| {
            Some(if is_rows { Point::new(x, cut(y)?) } else { Point::new(cut(x)?, y) })
        };
        Case::new(
            case.name,
            config,
            case.start.iter().filter_map(keep).collect(),
            case.calls.clone(),
        )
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
