//! How many threads an engine may use.

/// The threads of the rayon pool that the caller is in, or else of the global pool, which this
/// starts. It is 1 without the `rayon` feature.
pub fn available() -> usize {
    #[cfg(feature = "rayon")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "rayon"))]
    1
}
