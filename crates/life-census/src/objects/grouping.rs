//! Partitions the pieces of a periodic pattern into as many independent groups as possible.
//!
//! A *piece* is a connected set of live cells. A grouping is valid if no group, run in isolation,
//! causes a birth that the other groups suppress in the full pattern.

use life_core::Rule;
use life_core::internal::Block;

use crate::cells::UnionFind;

/// Limit on the work that [`search`] does to divide a pattern into independent groups of cells.
/// Examining one [`Site`] or one connected piece of the pattern counts as one unit. At the limit,
/// the search returns the best grouping found so far.
const MAX_WORK: usize = 1 << 22;

/// A dead cell that stays dead in the full pattern, but might be born if some of the pattern's
/// connected pieces were removed. It is stored as a list of its live neighbours, sorted by the
/// piece that they belong to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Site {
    /// The first `len` entries are the live neighbours, and the remaining entries are zero.
    neighbours: [Neighbour; 8],
    len: u8,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Neighbour {
    pub(crate) piece: u32,
    /// This neighbour's position, as a one-bit mask in the 3×3 [`Block`] around a [`Site`].
    pub(crate) place: u16,
}

impl Site {
    /// Records a dead cell that could be born if some connected pieces of the pattern were removed.
    /// `neighbours` lists its live neighbours, each with the piece that it belongs to. Returns
    /// `None` if no such removal can cause a birth.
    pub(crate) fn new(neighbours: &[Neighbour], rule: Rule) -> Option<Self> {
        let first = neighbours.first()?;
        if neighbours.iter().all(|neighbour| neighbour.piece == first.piece) {
            return None;
        }
        let mut site = Self::of(neighbours.iter().copied());
        if rule.is_life_like() {
            // A Life-like rule depends only on the number of neighbours, so move the neighbours to
            // standard positions. Many sites then become equal, and the caller removes the
            // duplicates. Each position is one bit of a 3×3 block; 16 is the centre, so it is
            // skipped.
            const FIXED_PLACES: [u16; 8] = [1, 2, 4, 8, 32, 64, 128, 256];
            for (neighbour, place) in
                site.neighbours[..neighbours.len()].iter_mut().zip(FIXED_PLACES)
            {
                neighbour.place = place;
            }
        }
        // Build the cell's 3×3 neighbourhood for every subset of the pieces. There are at most 16
        // subsets: pieces do not touch each other, so at most four can be adjacent to one cell.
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

    /// Returns a copy in which the `piece` index of each neighbour is replaced with
    /// `number(piece)`.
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

/// A group of live cells that cannot be treated as a separate object, because in isolation it would
/// cause a birth that does not happen in the full pattern. `others` lists the other groups that are
/// adjacent to the cell that would be born.
struct Conflict {
    group: usize,
    others: Vec<usize>,
}

/// Partitions the connected pieces of a pattern into as many groups as possible. The `sites` are
/// cells that stay dead in the full pattern. No group, run in isolation, may cause a birth at any
/// of them.
///
/// Pieces can affect each other only if they are adjacent to the same site, or are linked by a
/// chain of such shared sites. Each set of linked pieces is therefore searched separately, which
/// keeps the running time proportional to the number of cells.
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

/// Partitions the connected pieces of a pattern into as many groups as possible, by branch and
/// bound.
///
/// The search starts with one group per piece. A *conflict* arises if a group in isolation would
/// cause a birth at one of the `sites`, which must stay dead. The search then tries merging that
/// group with each other group that is adjacent to the site.
fn search(piece_count: usize, sites: &[Site], rule: Rule) -> UnionFind {
    let mut best = None;
    let mut best_count = 0;
    let mut open = vec![UnionFind::new(piece_count)];
    for _ in 0..MAX_WORK / (sites.len() + piece_count) {
        let Some(mut groups) = open.pop() else { break };
        // If a conflict can be resolved by only one merge, make that merge without branching.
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

/// Merges groups of live cells to prevent births at the `sites`, which are cells that must stay
/// dead.
///
/// If a group in isolation would cause a birth at a site, it is merged with the first other group
/// that is adjacent to that site. The conflict is left unresolved if there are more than
/// `max_choices` other groups to choose from.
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
