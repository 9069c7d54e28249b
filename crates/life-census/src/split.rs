//! Cuts cells that repeat into the smallest parts that each behave alone as they do together.
//!
//! Live cells that touch belong together, and so does a cell with its parents. That leaves
//! *pieces*, which meet only around dead cells. There, one piece may be keeping another from giving
//! birth. Each such *site* is a condition on how the pieces are grouped, and a small search finds
//! the most groups that meet them all.

use hashbrown::{HashMap, HashSet};
use life_core::{Point, Rule};

use crate::cells::{Groups, square};
use crate::orbit::Orbit;

/// After trying this many groupings, the search takes the best so far.
const MAX_TRIES: usize = 10_000;

/// The piece of each live neighbour of a dead cell that stays dead.
type Site = Vec<usize>;

/// The phases of each part.
pub(crate) fn split(orbit: &Orbit, rule: Rule) -> Vec<Vec<Vec<Point>>> {
    let numbers = number_cells(orbit);
    let (piece_of, piece_count) = pieces(orbit, &numbers).numbered();
    let sites = sites(orbit, &numbers, &piece_of);
    let (part_of, part_count) = best_grouping(piece_count, &sites, rule).numbered();

    let mut parts = vec![vec![Vec::new(); orbit.phases.len()]; part_count];
    for (phase, cells) in orbit.phases.iter().enumerate() {
        for &cell in cells {
            let piece = piece_of[numbers[phase][&cell]];
            parts[part_of[piece]][phase].push(cell);
        }
    }
    parts
}

/// For each phase, a number for each of its cells.
fn number_cells(orbit: &Orbit) -> Vec<HashMap<Point, usize>> {
    let mut numbers = 0..;
    orbit.phases.iter().map(|cells| cells.iter().copied().zip(&mut numbers).collect()).collect()
}

fn pieces(orbit: &Orbit, numbers: &[HashMap<Point, usize>]) -> Groups {
    let mut groups = Groups::new(numbers.iter().map(HashMap::len).sum());
    for (phase, now) in numbers.iter().enumerate() {
        let next_phase = (phase + 1) % numbers.len();
        // After the last phase comes the first, in its new place.
        let children = orbit.cells_at(phase as i64 + 1).zip(&orbit.phases[next_phase]);
        let children = children.map(|(place, cell)| (place, numbers[next_phase][cell]));
        let live_cells = now.iter().map(|(&place, &number)| (place, number));
        for (place, number) in live_cells.chain(children) {
            for &neighbour in square(place, 1).filter_map(|near| now.get(&near)) {
                groups.join(number, neighbour);
            }
        }
    }
    groups
}

fn sites(orbit: &Orbit, numbers: &[HashMap<Point, usize>], piece_of: &[usize]) -> Vec<Site> {
    let mut sites = Vec::new();
    for (cells, now) in orbit.phases.iter().zip(numbers) {
        let places: HashSet<Point> = cells.iter().flat_map(|&cell| square(cell, 1)).collect();
        for place in places {
            let neighbours = square(place, 1).filter_map(|near| now.get(&near));
            let mut site: Site = neighbours.map(|&number| piece_of[number]).collect();
            site.sort_unstable();
            // Around a live or a newborn cell there is only one piece.
            if site.first() != site.last() {
                sites.push(site);
            }
        }
    }
    sites.sort_unstable();
    sites.dedup();
    sites
}

/// Starts with each piece alone. While a group would give birth at a site, it is joined with
/// another that is there, in each possible way.
fn best_grouping(piece_count: usize, sites: &[Site], rule: Rule) -> Groups {
    let mut best = Groups::new(piece_count);
    (1..piece_count).for_each(|piece| best.join(0, piece));
    let mut best_count = 1;

    let mut open = vec![(Groups::new(piece_count), piece_count)];
    for _ in 0..MAX_TRIES + piece_count {
        let Some((mut groups, count)) = open.pop() else { break };
        if count <= best_count {
            continue;
        }
        let conflicts = sites.iter().filter_map(|site| Conflict::at(site, &mut groups, rule));
        let Some(conflict) = conflicts.min_by_key(|conflict| conflict.others.len()) else {
            best = groups;
            best_count = count;
            continue;
        };
        for other in conflict.others {
            let mut joined = groups.clone();
            joined.join(conflict.group, other);
            open.push((joined, count - 1));
        }
    }
    best
}

/// A group that alone would give birth at a site, and the other groups there.
struct Conflict {
    group: usize,
    others: Vec<usize>,
}

impl Conflict {
    fn at(site: &Site, groups: &mut Groups, rule: Rule) -> Option<Self> {
        let mut neighbours: Vec<usize> = site.iter().map(|&piece| groups.leader(piece)).collect();
        neighbours.sort_unstable();
        let mut by_group = neighbours.chunk_by(|a, b| a == b);
        let group = by_group.find(|cells| rule.next(false, cells.len() as u8))?[0];
        neighbours.dedup();
        neighbours.retain(|&other| other != group);
        Some(Self { group, others: neighbours })
    }
}
