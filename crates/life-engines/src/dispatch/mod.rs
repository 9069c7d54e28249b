//! Steps the caller's own array, by the [route](route) that suits the work.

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

/// Advances a board by one generation of B3/S23, with dead cells beyond its edges. This is
/// LeetCode 289. The cells are 0 and 1 in any integer type, or `bool`.
///
/// ```
/// let mut board = vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]];
/// life_engines::step(&mut board)?;
/// assert_eq!(board, [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
/// # Ok::<(), life_engines::Error>(())
/// ```
///
/// # Errors
/// `InvalidInput`, with the row and column, for ragged rows or a value other than 0 and 1, and
/// `MemoryLimit` if the system refuses the working memory. The board is then untouched.
pub fn step<T: Value, R: AsRef<[T]> + AsMut<[T]> + Send>(board: &mut [R]) -> Result<()> {
    #[cfg(feature = "bitpacked")]
    return life_bitpacked::step(board);
    #[cfg(not(feature = "bitpacked"))]
    on_engine::step(board)
}

/// Advances one board or many by `generations`, in the fastest way that is compiled in.
///
/// The boards lie one after another, each row after row, and all have the size, edges and rule of
/// `config`. The cells are 0 and 1 in any integer type, or `bool`. A long run skips what has settled.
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
/// `InvalidInput` if the length is not a whole number of boards, and with the place for a value other
/// than 0 and 1; `Unsupported` for the plane; and `MemoryLimit`. The cells are then untouched.
pub fn advance<T: Value>(cells: &mut [T], config: &Config, generations: u64) -> Result<()> {
    run(None, cells, config, generations, None)
}

/// [`advance`] with a callback, to show progress or to cancel. Long work calls it about twenty times
/// a second or more, with the mean generation that the boards have reached.
///
/// # Errors
/// As for [`advance`], and `Interrupted` if the callback cancels. The cells are then as they were.
pub fn advance_with<T: Value>(
    cells: &mut [T],
    config: &Config,
    generations: u64,
    poll: Poll<'_>,
) -> Result<()> {
    run(None, cells, config, generations, Some(poll))
}

/// [`advance_with`] from one slice into another as long, which spares a copy.
///
/// # Errors
/// As for [`advance_with`], but after an interruption `to` may be partly written.
pub fn advance_into<T: Value>(
    from: &[T],
    to: &mut [T],
    config: &Config,
    generations: u64,
    poll: Poll<'_>,
) -> Result<()> {
    run(Some(from), to, config, generations, Some(poll))
}

/// [`advance_with`] on an engine of the caller's choice.
///
/// # Errors
/// As for [`advance_with`], and those of the engine.
pub fn advance_on<T: Value>(
    engine: &Factory,
    cells: &mut [T],
    config: &Config,
    generations: u64,
    poll: Poll<'_>,
) -> Result<()> {
    on_engine::advance(engine, None, cells, config, generations, poll)
}

/// The old cells are those of `from`, or if there is none, those of `to` itself.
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
        "{boards} boards of {width}x{height} for {generations} generations take the route {route:?}"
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

/// Whether the work is over before anyone could want to cancel it. Only `batch` can tell.
#[cfg_attr(not(feature = "batch"), expect(unused_variables))]
fn is_short(config: &Config, boards: usize, generations: u64) -> Result<bool> {
    let (width, height, _) = check::board(config)?;
    #[cfg(feature = "batch")]
    return Ok(life_batch::internal::is_short(width, height, boards, config.rule(), generations));
    #[cfg(not(feature = "batch"))]
    Ok(false)
}
