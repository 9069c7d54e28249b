//! Steps the caller's own array.

use std::ops::ControlFlow;

use js_sys::Uint8Array;
use life_engines::{Config, Registry};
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
