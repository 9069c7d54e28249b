//! Implements the JavaScript package's `step` function, which advances a board stored in a typed
//! array, in place.

use std::ops::ControlFlow;

use js_sys::Uint8Array;
use life_engines::{Config, Registry};
use wasm_bindgen::prelude::*;

use crate::memory::{copy_in, with_headroom};
use crate::values::{MEMORY_LIMIT, Result};

/// Advances the row-major board in `array` by `generations`. On error, `array` is unchanged.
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
    with_headroom(|| {
        let Some(name) = engine else {
            return life_engines::advance(&mut cells, &config, generations);
        };
        let poll = &mut |_| ControlFlow::Continue(());
        let engines = Registry::builtin();
        life_engines::advance_on(engines.get(&name)?, &mut cells, &config, generations, poll)
    })?;
    array.copy_from(&cells);
    Ok(())
}
