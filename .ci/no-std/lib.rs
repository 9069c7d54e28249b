//! Example firmware code that advances Life on an 8×8 LED matrix. CI builds it for a Cortex-M4 to
//! check that the crates compile without the standard library.

#![no_std]
#![forbid(unsafe_code)]

use life_core::{Config, Edges, Result, Rule, Soup};

/// State of the LED matrix, with one byte (0 or 1) per LED.
pub type Frame = [[u8; 8]; 8];

/// Advances `frame` by two generations: one with `life_inplace` and one with `life_rowbuffer`.
///
/// # Errors
/// Returns an error if a cell is neither 0 nor 1.
pub fn step_twice(frame: &mut Frame) -> Result<()> {
    life_inplace::step_with(frame, Rule::LIFE, Edges::Wrap)?;
    life_rowbuffer::step_with(frame, Rule::LIFE, Edges::Wrap)
}

/// Runs a random frame for `generations` under `rule` on the in-place engine, and returns the
/// number of live cells.
///
/// # Errors
/// Returns an error if the rule is malformed or the heap is too small.
pub fn population_after(rule: &str, generations: u64) -> Result<u128> {
    let config = Config::board(8, 8, Edges::Wrap).with_rule(rule.parse()?);
    let mut life = life_inplace::factory().build(&config)?;
    life.load(&Soup::new(8, 8).pattern()?)?;
    life.advance(generations)?;
    Ok(life.population())
}

// Only bare-metal targets need a panic handler. In a desktop build of the whole workspace, other
// members enable `std`, which provides its own.
#[cfg(target_os = "none")]
#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
