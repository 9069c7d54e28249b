//! Partitions the pieces of a periodic pattern into as many independent groups as possible.
//!
//! A *piece* is a connected set of live cells. A grouping is valid if no group, run in isolation,
//! causes a birth that the other groups suppress in the full pattern.

use life_core::Rule;
use life_core::internal::Block;

use crate::cells::UnionFind;

/// Work budget of one grouping search, in sites and pieces examined. When the budget runs out, the
/// search returns the best grouping found so far.
const MAX_WORK: usize = 1 << 22;

/// A dead cell that stays dead, represented by its live neighbours, sorted by the piece (connected
/// set of cells) that each belongs to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Site {
    /// The first `len` entries are the live neighbours, and the remaining entries are zero.
    neighbours: [Neighbour; 8],
    len: u8,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Neighbour {
    pub(crate) piece: u32,
    /// The bit for this neighbour's position in the dead cell's 3×3 [`Block`].
    pub(crate) place: u16,
}

impl Site {
    /// Creates a site from a dead cell's live neighbours. Returns `None` unless some subset of the
    /// neighbouring pieces would cause a birth in the absence of the other pieces.
    pub(crate) fn new(neighbours: &[Neighbour], rule: Rule) -> Option<Self> {
        let first = neighbours.first()?;
        if neighbours.iter().all(|neighbour| neighbour.piece == first.piece) {
            return None;
        }
        let mut site = Self::of(neighbours.iter().copied());
        if rule.is_life_like() {
            // A Life-like (B/S) rule depends only on the number of neighbours. Normalising their
            // positions makes many sites equal, and the caller removes the duplicates.
            const FIXED_PLACES: [u16; 8] = [1, 2, 4, 8, 32, 64, 128, 256];
            for (neighbour, place) in
                site.neighbours[..neighbours.len()].iter_mut().zip(FIXED_PLACES)
            {
                neighbour.place = place;
            }
        }
        // Enumerate all subsets of the pieces. Pieces do not touch, so a cell has at most four
        // around it.
        let mut of_some_pieces = vec![0];
        for piece in site.by_piece() {
            for index in 0..of_some_pieces.len() {
                of_some_pieces.push(of_some_pieces[index] | block_of(piece).0);
            }
        }
        of_some_pieces.into_iter().any(|cells| rule.next_of_block(Block(cells))).then_some(site)
    }

    fn of(neighbours: impl Iterator<Item = Neighbour>) -> Self {
        let mut site = Self { neighbours: Default::default(), len: 0 };
        for neighbour in neighbours {
            site.neighbours[usize::from(site.len)] = neighbour;
            site.len += 1;
        }
        site.neighbours[..usize::from(site.len)].sort_unstable();
        site
    }

    fn neighbours(&self) -> &[Neighbour] {
        &self.neighbours[..usize::from(self.len)]
    }

    fn pieces(&self) -> impl Iterator<Item = usize> {
        self.neighbours().iter().map(|neighbour| neighbour.piece as usize)
    }

    fn first_piece(&self) -> usize {
        self.neighbours[0].piece as usize
    }

    fn by_piece(&self) -> impl Iterator<Item = &[Neighbour]> {
        self.neighbours().chunk_by(|a, b| a.piece == b.piece)
    }

    /// Returns a copy of this site with each piece index mapped through `number`.
    fn renumbered(&self, mut number: impl FnMut(usize) -> usize) -> Self {
        Self::of(self.neighbours().iter().map(|&Neighbour { piece, place }| Neighbour {
            piece: number(piece as usize) as u32,
            place,
        }))
    }

    fn conflict(&self, groups: &mut UnionFind, rule: Rule) -> Option<Conflict> {
        let site = self.renumbered(|piece| groups.root(piece));
        let group = site.by_piece().find(|cells| rule.next_of_block(block_of(cells)))?[0].piece;
        let others = site.by_piece().map(|cells| cells[0].piece).filter(|&other| other != group);
        Some(Conflict {
            group: group as usize,
            others: others.map(|other| other as usize).collect(),
        })
    }
}

/// Returns the 3×3 neighbourhood of a dead cell in which only `neighbours` are alive.
fn block_of(neighbours: &[Neighbour]) -> Block {
    Block(neighbours.iter().map(|neighbour| neighbour.place).sum())
}

/// A `group` of pieces that would cause a birth at a dead cell if run in isolation, and the
/// `others` (groups) that are adjacent to that cell.
struct Conflict {
    group: usize,
    others: Vec<usize>,
}

/// Partitions the pieces into as many groups as possible, such that no group in isolation causes a
/// birth at any of the `sites`.
///
/// Pieces that are not linked by a chain of sites cannot affect each other, so each linked set is
/// searched separately. This keeps the running time proportional to the number of cells.
pub(crate) fn best_grouping(piece_count: usize, mut sites: Vec<Site>, rule: Rule) -> UnionFind {
    let mut linked = UnionFind::new(piece_count);
    for site in &sites {
        site.pieces().for_each(|piece| linked.join(site.first_piece(), piece));
    }
    let (set_of, _) = linked.numbered();
    let set_of_site = |site: &Site| set_of[site.first_piece()];
    sites.sort_unstable_by_key(|site| (set_of_site(site), *site));

    let mut groups = UnionFind::new(piece_count);
    for sites in sites.chunk_by_mut(|a, b| set_of_site(a) == set_of_site(b)) {
        let mut pieces: Vec<usize> = sites.iter().flat_map(Site::pieces).collect();
        pieces.sort_unstable();
        pieces.dedup();
        for site in &mut *sites {
            *site = site.renumbered(|piece| pieces.partition_point(|&it| it < piece));
        }
        let mut best = search(pieces.len(), sites, rule);
        for (index, &piece) in pieces.iter().enumerate() {
            groups.join(piece, pieces[best.root(index)]);
        }
    }
    groups
}

/// Finds the grouping with the most groups by branch and bound. Starts with one group per piece.
/// Whenever a group would cause a birth at a site, tries merging it with each other group at that
/// site.
fn search(piece_count: usize, sites: &[Site], rule: Rule) -> UnionFind {
    let mut best = None;
    let mut best_count = 0;
    let mut open = vec![UnionFind::new(piece_count)];
    for _ in 0..MAX_WORK / (sites.len() + piece_count) {
        let Some(mut groups) = open.pop() else { break };
        // A conflict with only one other group forces a merge, so resolve those without branching.
        join_at_conflicts(&mut groups, sites, rule, 1);
        let (_, count) = groups.numbered();
        if count <= best_count {
            continue;
        }
        let conflicts = sites.iter().filter_map(|site| site.conflict(&mut groups, rule));
        let Some(conflict) = conflicts.min_by_key(|conflict| conflict.others.len()) else {
            best = Some(groups);
            best_count = count;
            continue;
        };
        for other in conflict.others {
            let mut joined = groups.clone();
            joined.join(conflict.group, other);
            open.push(joined);
        }
    }
    best.unwrap_or_else(|| {
        let mut first_that_works = UnionFind::new(piece_count);
        join_at_conflicts(&mut first_that_works, sites, rule, 1);
        join_at_conflicts(&mut first_that_works, sites, rule, usize::MAX);
        first_that_works
    })
}

/// Resolves every conflict that involves at most `max_choices` other groups, by merging the
/// conflicting group with the first of those groups.
fn join_at_conflicts(groups: &mut UnionFind, sites: &[Site], rule: Rule, max_choices: usize) {
    let mut has_joined = true;
    while has_joined {
        has_joined = false;
        for site in sites {
            if let Some(conflict) = site.conflict(groups, rule)
                && conflict.others.len() <= max_choices
            {
                groups.join(conflict.group, conflict.others[0]);
                has_joined = true;
            }
        }
    }
}
