//! The top-level `step` and `advance` functions, which update the caller's own array. The [route]
//! module chooses the implementation that suits the workload.

mod on_engine;
mod route;
#[cfg(all(feature = "batch", feature = "analysis"))]
mod run;

use std::ops::ControlFlow;

use life_core::internal::rows;
use life_core::matrix::Value;
use life_core::{Config, Factory, Poll, Result, check};
#[cfg(any(feature = "bitpacked", feature = "batch"))]
use route::Route;
use route::Work;
#[cfg(all(feature = "batch", feature = "analysis"))]
pub use run::RoutedRun;

/// Advances a board in place by one generation of Conway's rule (B3/S23), treating cells beyond its
/// edges as dead.
///
/// This solves LeetCode problem 289. The cells may be `bool`, or 0 and 1 of any integer type.
///
/// ```
/// let mut board = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
/// life_engines::step(&mut board)?;
/// assert_eq!(board, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
/// # Ok::<(), life_engines::Error>(())
/// ```
///
/// # Errors
/// - `InvalidInput` if the rows differ in length or a cell is neither 0 nor 1. The message gives
///   the row and column.
/// - `MemoryLimit` if the working memory cannot be allocated.
///
/// After an error, the board is unchanged.
pub fn step<T: Value, R: AsRef<[T]> + AsMut<[T]> + Send>(board: &mut [R]) -> Result<()> {
    #[cfg(feature = "bitpacked")]
    return life_bitpacked::step(board);
    #[cfg(not(feature = "bitpacked"))]
    on_engine::step(board)
}

/// Advances one or more boards in place by `generations`, using the fastest method that the enabled
/// Cargo features provide.
///
/// The boards are stored consecutively in `cells`, each in row-major order, and all have the size,
/// edges and rule of `config`. The cells may be `bool`, or 0 and 1 of any integer type. A long run
/// skips regions and whole boards that have become static or periodic.
///
/// ```
/// use life_engines::{Config, Edges};
///
/// let mut screen = vec![false; 640 * 480];
/// screen[..3].fill(true);
/// life_engines::advance(&mut screen, &Config::board(640, 480, Edges::Wrap), 1_000_001)?;
/// assert!(screen[479 * 640 + 1]);
/// # Ok::<(), life_engines::Error>(())
/// ```
///
/// # Errors
/// - `InvalidInput` if the length is not a whole number of boards, or if a cell is neither 0 nor 1.
///   For an invalid cell, the message gives its position.
/// - `Unsupported` if `config` describes the unbounded plane.
/// - `MemoryLimit` if the working memory exceeds the memory limit or cannot be allocated.
///
/// After an error, the cells are unchanged.
pub fn advance<T: Value>(cells: &mut [T], config: &Config, generations: u64) -> Result<()> {
    run(None, cells, config, generations, None)
}

/// Advances boards as [`advance`] does, with a callback that can report progress or cancel the run.
///
/// A long run calls `poll` about twenty times a second or more. The argument is the number of
/// generations completed, averaged over the boards.
///
/// # Errors
/// Returns the errors of [`advance`], or `Interrupted` if the callback cancels the run. After an
/// error, the cells are unchanged.
pub fn advance_with<T: Value>(
    cells: &mut [T],
    config: &Config,
    generations: u64,
    poll: Poll<'_>,
) -> Result<()> {
    run(None, cells, config, generations, Some(poll))
}

/// Advances the boards in `from` as [`advance_with`] does, but writes the result to `to`, which
/// must have the same length. This saves a copy when the input must be kept.
///
/// # Errors
/// Returns the same errors as [`advance_with`]. After an interruption, `to` may be partly written.
pub fn advance_into<T: Value>(
    from: &[T],
    to: &mut [T],
    config: &Config,
    generations: u64,
    poll: Poll<'_>,
) -> Result<()> {
    run(Some(from), to, config, generations, Some(poll))
}

/// Advances boards as [`advance_with`] does, using the given engine.
///
/// # Errors
/// Returns the errors of [`advance_with`], and any error from the engine.
pub fn advance_on<T: Value>(
    engine: &Factory,
    cells: &mut [T],
    config: &Config,
    generations: u64,
    poll: Poll<'_>,
) -> Result<()> {
    on_engine::advance(engine, None, cells, config, generations, poll)
}

/// Advances the boards with the implementation that suits the workload, and writes them to `to`.
/// The input is `from`, or `to` itself if `from` is `None`.
fn run<T: Value>(
    from: Option<&[T]>,
    to: &mut [T],
    config: &Config,
    generations: u64,
    poll: Option<Poll<'_>>,
) -> Result<()> {
    let (width, height, _) = check::board(config)?;
    let boards = rows::count_boards(to.len(), width, height)?;
    let must_poll = poll.is_some() && !is_short(config, boards, generations)?;
    let cells = from.unwrap_or(to);
    let board_len = width * height;
    let route =
        Work { cells, board_len, boards, generations, stride: generations, must_poll }.route();
    log::debug!(
        "advancing {boards} boards of {width}x{height} by {generations} generations with {route:?}"
    );
    let poll: Poll<'_> = match poll {
        Some(poll) => poll,
        None => &mut |_| ControlFlow::Continue(()),
    };
    match (route, from) {
        #[cfg(feature = "bitpacked")]
        (Route::Packed, None) => life_bitpacked::advance_flat(to, config, generations),
        #[cfg(feature = "bitpacked")]
        (Route::Packed, Some(from)) => {
            life_bitpacked::Workspace::new(config)?.advance_flat_into(from, to, generations)
        }
        #[cfg(feature = "batch")]
        (Route::Batch, None) if must_poll => {
            life_batch::advance_with(to, config, generations, poll)
        }
        #[cfg(feature = "batch")]
        (Route::Batch, None) => life_batch::advance(to, config, generations),
        #[cfg(feature = "batch")]
        (Route::Batch, Some(from)) => {
            life_batch::Run::new(config, generations).last(from, to, poll)
        }
        _ => on_engine::advance(&on_engine::best(config), from, to, config, generations, poll),
    }
}

/// Returns `true` if the work is too short to need progress reports or cancellation. The cost model
/// is in `life-batch`, so without the `batch` feature this is always `false`.
#[cfg_attr(not(feature = "batch"), expect(unused_variables))]
fn is_short(config: &Config, boards: usize, generations: u64) -> Result<bool> {
    let (width, height, _) = check::board(config)?;
    #[cfg(feature = "batch")]
    return Ok(life_batch::internal::is_short(width, height, boards, config.rule(), generations));
    #[cfg(not(feature = "batch"))]
    Ok(false)
}
