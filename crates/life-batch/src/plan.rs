//! Splits the work of advancing many boards into jobs for threads. A job is either one board, or a
//! *group* of boards that are stepped together, one board per bit of a SIMD vector.

use std::cmp::Reverse;
use std::collections::HashMap;

use life_core::{Edges, Rule};

use crate::cost::{GENERATIONS_PER_PACKING, is_worth_groups};
use crate::pairing::Pairing;

/// Number of boards that are considered at a time when deciding which boards to step together. This
/// bounds the memory used for their indices.
const BOARDS_SORTED_AT_ONCE: usize = 1 << 14;

/// The validated parameters of one call that advances many boards. Boards are identified by their
/// index in the output.
pub(crate) struct Plan<'a> {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) edges: Edges,
    pub(crate) rules: &'a [Rule],
    pub(crate) pairing: Pairing,
    pub(crate) generations: u64,
    /// Number of generations for each board. Empty if every board runs for `generations`.
    pub(crate) lengths: &'a [u64],
    /// Number of generations between recorded snapshots of the boards, or `None` to record only the
    /// last generation.
    pub(crate) every: Option<u64>,
}

/// A unit of work for one thread: either a single board, or a group of boards that are stepped
/// together, one board per bit of a SIMD vector.
pub(crate) enum Job {
    /// The indices of the boards, in ascending order. The boards may have different rules only if
    /// all the rules are Life-like. A Life-like rule depends only on a cell's state and on how many
    /// of its eight neighbours are alive.
    Group(Vec<usize>),
    Alone(usize),
}

impl Job {
    pub(crate) fn boards(&self) -> &[usize] {
        match self {
            Self::Group(boards) => boards,
            Self::Alone(board) => std::slice::from_ref(board),
        }
    }
}

impl Plan<'_> {
    pub(crate) fn board_len(&self) -> usize {
        self.width * self.height
    }

    pub(crate) fn rule(&self, board: usize) -> &Rule {
        &self.rules[self.pairing.rule(board)]
    }

    pub(crate) fn length(&self, board: usize) -> u64 {
        self.lengths.get(self.pairing.length(board)).copied().unwrap_or(self.generations)
    }

    /// Returns the generations at which a snapshot of the boards is recorded.
    pub(crate) fn frames(&self) -> impl Iterator<Item = u64> {
        let last = self.generations;
        let first = if self.every.is_some() { 0 } else { last };
        let every = self.every.unwrap_or(1);
        std::iter::successors(Some(first), move |&generation| {
            (generation < last).then(|| generation.saturating_add(every).min(last))
        })
    }

    /// Divides the boards into jobs. `group_capacity` is the maximum number of boards that one job
    /// can step together. If it is `None`, every board is a job of its own.
    pub(crate) fn jobs(&self, group_capacity: Option<usize>) -> impl Iterator<Item = Job> + Send {
        let count = self.pairing.len();
        (0..count).step_by(BOARDS_SORTED_AT_ONCE).flat_map(move |first| {
            let boards = first..count.min(first + BOARDS_SORTED_AT_ONCE);
            let Some(capacity) = group_capacity else {
                return boards.map(Job::Alone).collect();
            };
            let mut jobs = Vec::new();
            for class in self.classes(boards) {
                for group in class.chunks(capacity) {
                    if is_worth_groups(self.width, self.height, group.len()) {
                        jobs.push(Job::Group(group.to_vec()));
                    } else {
                        jobs.extend(group.iter().copied().map(Job::Alone));
                    }
                }
            }
            jobs
        })
    }

    /// Partitions `boards` into classes of boards that can be stepped together in the same SIMD
    /// vectors.
    ///
    /// The boards of a class either share one rule, or all have Life-like rules. A Life-like rule
    /// depends on how many of the eight neighbours are alive, but not on which ones.
    ///
    /// The boards of a class also run for the same number of generations, to within a factor of
    /// two. This limits wasted work, because every board takes as long as the longest-running one
    /// that it is stepped with.
    fn classes(&self, boards: impl Iterator<Item = usize>) -> Vec<Vec<usize>> {
        if self.rules.len() == 1 && self.lengths.is_empty() {
            return vec![boards.collect()];
        }
        let mut classes: HashMap<_, Vec<usize>> = HashMap::new();
        for board in boards {
            let rule = Some(self.rule(board)).filter(|rule| !rule.is_life_like());
            let magnitude = self.length(board).max(GENERATIONS_PER_PACKING).ilog2();
            classes.entry((rule, magnitude)).or_default().push(board);
        }
        // Schedule the longest-running classes first, so that no thread starts a long job when the
        // other threads are about to finish.
        let mut classes = Vec::from_iter(classes);
        classes.sort_by_key(|((_, magnitude), boards)| (Reverse(*magnitude), boards[0]));
        classes.into_iter().map(|(_, boards)| boards).collect()
    }
}
