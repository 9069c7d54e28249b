//! Stepping for rules that depend on the positions of the live neighbours, not just on their
//! number.
//!
//! Instead of being summed, each column of three cells is encoded as a 3-bit number, with the top
//! cell in the highest bit. Three adjacent numbers then describe a whole 3×3 block.

use core::ops::Range;

use multiversion::multiversion;

use super::{Columns, LONG_RUN, LivingScores, Rows};
use crate::internal::{Block, Neighbourhood, Table};
use crate::matrix::{Cell, Value};
use crate::{Edges, Rule};

const ABOVE: u32 = 2;
const MIDDLE: u32 = 1;
const BELOW: u32 = 0;

#[derive(Debug)]
pub(super) enum ByArrangement {
    /// A hexagonal or von Neumann rule, which counts only six or four of the surrounding cells.
    Counted { living: LivingScores, is_hexagonal: bool },
    /// Any other rule, as a table that maps each 3×3 block of cells to its centre's next state. A
    /// table index normally lists the cells row by row, but this module lists them column by
    /// column. To compensate, the table is built from the transposed rule.
    LookedUp(Table),
}

impl ByArrangement {
    pub(super) fn new(rule: &Rule) -> Self {
        match rule.counts() {
            Some(counts) => Self::Counted {
                living: LivingScores::new(counts),
                is_hexagonal: counts.neighbourhood == Neighbourhood::Hexagonal,
            },
            None => Self::LookedUp(rule.transposed().table()),
        }
    }

    /// Writes the next state of each cell to `next`. `columns` must have been filled by
    /// [`Columns::encode_columns`].
    #[inline(always)]
    pub(super) fn apply<const RUN: usize>(
        &self,
        columns: &mut Columns<RUN>,
        next: &mut [impl Value],
    ) {
        let states = &mut columns.own[..next.len()];
        next_states(self, columns.beside.as_flattened(), states);
        for (next, &state) in next.iter_mut().zip(&*states) {
            *next = Value::from_bit(state);
        }
    }
}

/// Writes the next state of each cell to `states`. Each element of `columns` encodes a column of
/// three cells as three bits, so three adjacent elements describe one cell's 3×3 block. The
/// function is not generic, so that it is compiled once instead of once per cell type.
#[multiversion(targets("x86_64+avx2"))]
fn next_states(rule: &ByArrangement, columns: &[u8], states: &mut [u8]) {
    let threes = columns.windows(3);
    match rule {
        ByArrangement::Counted { living, is_hexagonal } => {
            let cell = |column: u8, row: u32| column >> row & 1;
            let corners = if *is_hexagonal { u8::MAX } else { 0 };
            let mut scores = [0; LONG_RUN];
            for (score, three) in scores[..states.len()].iter_mut().zip(threes) {
                let across = cell(three[0], MIDDLE) + cell(three[2], MIDDLE);
                let up_and_down = cell(three[1], ABOVE) + cell(three[1], BELOW);
                let diagonal = cell(three[0], ABOVE) + cell(three[2], BELOW);
                *score = 2 * (across + up_and_down + (diagonal & corners)) + cell(three[1], MIDDLE);
            }
            living.apply(scores.iter().copied(), states);
        }
        ByArrangement::LookedUp(table) => {
            for (state, three) in states.iter_mut().zip(threes) {
                let block = u16::from(three[0]) << 6 | u16::from(three[1] << 3 | three[2]);
                *state = table.get(Block(block)).into();
            }
        }
    }
}

impl<const RUN: usize> Columns<RUN> {
    /// Encodes each column of the three `rows` as a 3-bit number, with the top cell in the highest
    /// bit, and stores the numbers in `self.beside`. Covers the columns in the range `run`, and one
    /// extra column on each side.
    #[inline(always)]
    pub(super) fn encode_columns(
        &mut self,
        rows: Rows<'_, impl Cell, impl Cell>,
        was_alive: impl Fn(i8) -> u8 + Copy,
        run: Range<usize>,
        edges: Edges,
    ) {
        let columns = &mut self.beside.as_flattened_mut()[..run.len() + 2];
        columns.fill(0);
        for (row, place) in [(rows.above, ABOVE), (Some(rows.middle), MIDDLE)] {
            if let Some(row) = row {
                add_row(columns, row, |code| was_alive(code) << place, run.clone(), edges);
            }
        }
        if let Some(row) = rows.below {
            add_row(columns, row, |code| was_alive(code) << BELOW, run, edges);
        }
    }
}

#[inline(always)]
fn add_row(
    columns: &mut [u8],
    row: &[impl Cell],
    bit_of: impl Fn(i8) -> u8,
    run: Range<usize>,
    edges: Edges,
) {
    let bit_at = |x: usize| bit_of(row[x].code());
    columns[0] |= edges.before(run.start, row.len()).map_or(0, bit_at);
    columns[run.len() + 1] |= edges.after(run.end - 1, row.len()).map_or(0, bit_at);
    for (column, cell) in columns[1..].iter_mut().zip(&row[run]) {
        *column |= bit_of(cell.code());
    }
}
