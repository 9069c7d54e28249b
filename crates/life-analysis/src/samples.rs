//! Selects evenly spaced generations of a run.

/// Returns the generations at which to sample a run: `first`, then steps of `every` generations,
/// and finally `last`.
///
/// ```
/// # mod life_engines { pub use life_analysis as analysis; }
/// assert!(life_engines::analysis::samples(100, 110, 4).eq([100, 104, 108, 110]));
/// ```
///
/// # Panics
/// Panics if `every` is 0.
pub fn samples(first: u64, last: u64, every: u64) -> impl Iterator<Item = u64> {
    assert!(every > 0, "samples must be at least one generation apart");
    std::iter::successors(Some(first), move |&generation| {
        if generation < last { Some(generation.saturating_add(every).min(last)) } else { None }
    })
}
