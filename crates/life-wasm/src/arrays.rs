//! Steps the caller's own array.

use std::ops::ControlFlow;

use js_sys::Uint8Array;
use life_engines::{Config, Grid, Registry};
use wasm_bindgen::prelude::*;

use crate::memory::{copy_in, with_room};
use crate::values::{MEMORY_LIMIT, Result};

/// If this fails, the cells are as they were.
#[wasm_bindgen]
pub fn step(
    array: &Uint8Array,
    width: usize,
    height: usize,
    generations: u64,
    rule: &str,
    edges: &str,
    engine: Option<String>,
) -> Result {
    let config = Config::board(width, height, edges.parse()?)
        .with_rule(rule.parse()?)
        .with_memory_limit(MEMORY_LIMIT);
    let mut cells = copy_in(array)?;
    with_room(|| {
        let Some(name) = engine else {
            return life_engines::advance(&mut cells, &config, generations);
        };
        let go_on = &mut |_| ControlFlow::Continue(());
        let engines = Registry::builtin();
        life_engines::advance_on(engines.get(&name)?, &mut cells, &config, generations, go_on)
    })?;
    array.copy_from(&cells);
    Ok(())
}

/// `cells` has a byte for each cell of `grid`.
pub(crate) fn copy_out(grid: &Grid, cells: &mut [u8]) {
    /// The bytes of eight cells, for each byte of bits.
    const SPREAD: [[u8; 8]; 256] = {
        let mut table = [[0; 8]; 256];
        let mut index = 0;
        while index < 256 * 8 {
            let byte = index / 8;
            let bit = index % 8;
            table[byte][bit] = (byte >> bit) as u8 & 1;
            index += 1;
        }
        table
    };
    for (y, row) in cells.chunks_mut(grid.width().max(1)).enumerate() {
        for (x, cells) in (0..).step_by(64).zip(row.chunks_mut(64)) {
            let bytes = grid.word(x, y as i64).to_le_bytes().map(|bits| SPREAD[usize::from(bits)]);
            cells.copy_from_slice(&bytes.as_flattened()[..cells.len()]);
        }
    }
}
