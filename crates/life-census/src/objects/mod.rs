//! Identifies and names periodic objects: still lifes, oscillators and spaceships.
//!
//! A still life never changes, an oscillator repeats in place, and a spaceship repeats at a new
//! position. Each state in an object's cycle is called a *phase*.
//!
//! | Module | Job |
//! |---|---|
//! | [`catalogue`] | the entry point, which caches the results of the modules below |
//! | [`orbit`] | finds the period, displacement and phases of cells in isolation |
//! | [`split`], [`grouping`] | divide periodic cells into independent objects |
//! | [`apgcode`] | encodes an object as its canonical apgcode |
//! | [`names`] | maps apgcodes to common names, such as "blinker" |

pub(crate) mod apgcode;
pub(crate) mod catalogue;
pub(crate) mod grouping;
pub(crate) mod names;
pub(crate) mod orbit;
pub(crate) mod split;
