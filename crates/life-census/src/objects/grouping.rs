//! Joins pieces into as many groups as can be, so that no group would give birth if it were alone.

use life_core::Rule;
use life_core::internal::Block;

use crate::cells::Groups;

/// After looking at this many sites and pieces, a search takes the best grouping so far.
const MAX_WORK: usize = 1 << 22;

/// The live neighbours of a dead cell that stays dead, in the order of their pieces.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Site {
    /// Zeros follow the neighbours.
    neighbours: [Neighbour; 8],
    len: u8,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Neighbour {
    pub(crate) piece: u32,
    /// Its bit of the dead cell's [`Block`].
    pub(crate) place: u16,
}

impl Site {
    /// `None` unless some of the pieces would give birth without the others.
    pub(crate) fn new(neighbours: &[Neighbour], rule: Rule) -> Option<Self> {
        let first = neighbours.first()?;
        if neighbours.iter().all(|neighbour| neighbour.piece == first.piece) {
            return None;
        }
        let mut site = Self::of(neighbours.iter().copied());
        if rule.is_life_like() {
            // A B/S rule counts the neighbours and ignores their places. With fixed places many
            // sites are equal, and the caller drops the duplicates.
            const FIXED_PLACES: [u16; 8] = [1, 2, 4, 8, 32, 64, 128, 256];
            for (neighbour, place) in
                site.neighbours[..neighbours.len()].iter_mut().zip(FIXED_PLACES)
            {
                neighbour.place = place;
            }
        }
        // Pieces do not touch, so at most four lie around one cell.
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

    /// The same, with another number for each piece.
    fn renumbered(&self, mut number: impl FnMut(usize) -> usize) -> Self {
        Self::of(self.neighbours().iter().map(|&Neighbour { piece, place }| Neighbour {
            piece: number(piece as usize) as u32,
            place,
        }))
    }

    fn conflict(&self, groups: &mut Groups, rule: Rule) -> Option<Conflict> {
        let site = self.renumbered(|piece| groups.leader(piece));
        let group = site.by_piece().find(|cells| rule.next_of_block(block_of(cells)))?[0].piece;
        let others = site.by_piece().map(|cells| cells[0].piece).filter(|&other| other != group);
        Some(Conflict {
            group: group as usize,
            others: others.map(|other| other as usize).collect(),
        })
    }
}

/// What the dead cell would see if only these neighbours were alive.
fn block_of(neighbours: &[Neighbour]) -> Block {
    Block(neighbours.iter().map(|neighbour| neighbour.place).sum())
}

/// A group that alone would give birth at a site, and the other groups there.
struct Conflict {
    group: usize,
    others: Vec<usize>,
}

/// Pieces that no chain of sites links cannot affect each other, so each set of linked pieces is
/// searched by itself. That keeps the time in proportion to the cells.
pub(crate) fn best_grouping(piece_count: usize, mut sites: Vec<Site>, rule: Rule) -> Groups {
    let mut linked = Groups::new(piece_count);
    for site in &sites {
        site.pieces().for_each(|piece| linked.join(site.first_piece(), piece));
    }
    let (set_of, _) = linked.numbered();
    let set_of_site = |site: &Site| set_of[site.first_piece()];
    sites.sort_unstable_by_key(|site| (set_of_site(site), *site));

    let mut groups = Groups::new(piece_count);
    for sites in sites.chunk_by_mut(|a, b| set_of_site(a) == set_of_site(b)) {
        let mut pieces: Vec<usize> = sites.iter().flat_map(Site::pieces).collect();
        pieces.sort_unstable();
        pieces.dedup();
        for site in &mut *sites {
            *site = site.renumbered(|piece| pieces.partition_point(|&it| it < piece));
        }
        let mut best = search(pieces.len(), sites, rule);
        for (index, &piece) in pieces.iter().enumerate() {
            groups.join(piece, pieces[best.leader(index)]);
        }
    }
    groups
}

/// Starts with each piece alone. While a group would give birth at a site, it is joined with
/// another that is there, in each possible way.
fn search(piece_count: usize, sites: &[Site], rule: Rule) -> Groups {
    let mut best = None;
    let mut best_count = 0;
    let mut open = vec![Groups::new(piece_count)];
    for _ in 0..MAX_WORK / (sites.len() + piece_count) {
        let Some(mut groups) = open.pop() else { break };
        // Where there is only one other group, there is no choice.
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
        let mut first_that_works = Groups::new(piece_count);
        join_at_conflicts(&mut first_that_works, sites, rule, 1);
        join_at_conflicts(&mut first_that_works, sites, rule, usize::MAX);
        first_that_works
    })
}

/// Ends every conflict that has at most `max_choices` other groups, by joining the first of them.
fn join_at_conflicts(groups: &mut Groups, sites: &[Site], rule: Rule, max_choices: usize) {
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
