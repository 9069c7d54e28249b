//! Decides which boards are stepped together.

use std::cmp::Reverse;
use std::collections::HashMap;

use life_core::{Edges, Rule};

use crate::cost::{GENERATIONS_PER_PACKING, is_worth_groups};
use crate::pairing::Pairing;

/// Boards are sorted into classes this many at a time, which bounds the memory for their numbers.
const BOARDS_SORTED_AT_ONCE: usize = 1 << 14;

/// What a run is to do. Its boards are numbered as in the result.
pub(crate) struct Plan<'a> {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) edges: Edges,
    pub(crate) rules: &'a [Rule],
    pub(crate) pairing: Pairing,
    pub(crate) generations: u64,
    /// The generations of each board, or none if all go to the end of the run.
    pub(crate) lengths: &'a [u64],
    /// The generations between frames, or `None` if only the last is wanted.
    pub(crate) every: Option<u64>,
}

/// The work that a thread takes at once.
pub(crate) enum Job {
    /// In ascending order. Either they all have B/S rules, or they all have the same rule.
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

    /// The generation of each frame.
    pub(crate) fn frames(&self) -> impl Iterator<Item = u64> {
        let last = self.generations;
        let first = if self.every.is_some() { 0 } else { last };
        let every = self.every.unwrap_or(1);
        std::iter::successors(Some(first), move |&generation| {
            (generation < last).then(|| generation.saturating_add(every).min(last))
        })
    }

    /// `group_capacity` is `None` if there are to be no groups.
    pub(crate) fn jobs(&self, group_capacity: Option<usize>) -> impl Iterator<Item = Job> + Send {
        let count = self.pairing.len();
        (0..count).step_by(BOARDS_SORTED_AT_ONCE).flat_map(move |first| {
            let boards = first..count.min(first + BOARDS_SORTED_AT_ONCE);
            let Some(capacity) = group_capacity else {
                return boards.map(Job::Alone).collect();
            };
            let mut jobs = Vec::new();
            for alike in self.classes(boards) {
                for group in alike.chunks(capacity) {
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

    /// Sorts boards into classes that can share a group. They have the same rule, or all have B/S
    /// rules. A group runs as long as its longest board, so their lengths are within a factor of two.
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
        // The longest go first, so that no thread starts one when the others are done.
        let mut classes = Vec::from_iter(classes);
        classes.sort_by_key(|((_, magnitude), boards)| (Reverse(*magnitude), boards[0]));
        classes.into_iter().map(|(_, boards)| boards).collect()
    }
}
