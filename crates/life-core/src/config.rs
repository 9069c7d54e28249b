//! Engine configuration: topology, edge behaviour, rule and memory limit.

use alloc::borrow::ToOwned;
use alloc::format;
use core::fmt;
use core::str::FromStr;

use crate::{Error, ErrorKind, Point, Rect, Result, Rule};

/// Boundary condition of a finite board. The text form, for parsing and display, is `dead` or
/// `wrap`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Cells outside the board are always dead.
    #[default]
    Dead,
    /// Each edge wraps around to the opposite edge, making the board a torus. A neighbour is
    /// counted once per direction, so the only cell of a 1×1 torus is its own neighbour eight
    /// times.
    Wrap,
}

impl Edges {
    /// Returns the index before `index` on an axis of `len` cells, or `None` if that would cross a
    /// dead edge.
    #[inline]
    pub fn before(self, index: usize, len: usize) -> Option<usize> {
        if index > 0 {
            return Some(index - 1);
        }
        match self {
            Self::Dead => None,
            Self::Wrap => len.checked_sub(1),
        }
    }

    /// Returns the index after `index` on an axis of `len` cells, or `None` if that would cross a
    /// dead edge.
    #[inline]
    pub fn after(self, index: usize, len: usize) -> Option<usize> {
        let last = len.checked_sub(1)?;
        if index < last {
            return Some(index + 1);
        }
        match self {
            Self::Dead => None,
            Self::Wrap => Some(0),
        }
    }

    /// Returns the previous index, `index` itself and the next index on an axis of `len` cells,
    /// omitting any index beyond a dead edge.
    #[inline]
    pub fn around(self, index: usize, len: usize) -> impl Iterator<Item = usize> {
        [self.before(index, len), Some(index), self.after(index, len)].into_iter().flatten()
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dead => "dead",
            Self::Wrap => "wrap",
        })
    }
}

impl FromStr for Edges {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "dead" => Ok(Self::Dead),
            "wrap" => Ok(Self::Wrap),
            _ => {
                let message = format!("unknown edges {text:?}; a board's edges are dead or wrap");
                Err(Error::new(ErrorKind::InvalidInput, message))
            }
        }
    }
}

/// The shape of the universe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// A finite rectangle whose top-left cell is (0, 0).
    Board {
        /// The number of columns.
        width: usize,
        /// The number of rows.
        height: usize,
        /// The boundary condition: dead cells outside the board, or wrap-around.
        edges: Edges,
    },
    /// The unbounded plane.
    Plane,
}

impl Topology {
    /// Returns the rectangle that may contain live cells: the whole board, or the plane out to
    /// ±2^62. A width or height of 0, which no engine accepts, is treated as 1.
    pub fn extent(self) -> Rect {
        let last = |len: usize| (len.saturating_sub(1) as u64).min(Point::LIMIT as u64) as i64;
        match self {
            Self::Board { width, height, .. } => {
                Rect::spanning(Point::ORIGIN, Point::new(last(width), last(height)))
            }
            Self::Plane => Rect::spanning(
                Point::new(-Point::LIMIT, -Point::LIMIT),
                Point::new(Point::LIMIT, Point::LIMIT),
            ),
        }
    }
}

impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Board { width, height, edges: Edges::Dead } => format!("{width}x{height} board"),
            Self::Board { width, height, edges: Edges::Wrap } => format!("{width}x{height} torus"),
            Self::Plane => "unbounded plane".to_owned(),
        })
    }
}

/// Configuration of an engine: a topology, a rule (B3/S23 by default) and a memory limit (4 GiB by
/// default).
///
/// ```
/// # mod life_engines { pub use life_core::*; }
/// use life_engines::{Config, Edges};
///
/// let high_life = Config::board(640, 480, Edges::Wrap).with_rule("B36/S23".parse()?);
/// assert_eq!(high_life.topology().to_string(), "640x480 torus");
/// # Ok::<(), life_engines::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Config {
    topology: Topology,
    rule: Rule,
    memory_limit: u64,
}

impl Config {
    /// Default memory limit in bytes (4 GiB).
    pub const DEFAULT_MEMORY_LIMIT: u64 = 4 << 30;

    /// Creates a configuration for `topology`, with the default rule and memory limit.
    pub fn new(topology: Topology) -> Self {
        Self { topology, rule: Rule::LIFE, memory_limit: Self::DEFAULT_MEMORY_LIMIT }
    }

    /// Creates a configuration for a finite board of `width` columns and `height` rows.
    pub fn board(width: usize, height: usize, edges: Edges) -> Self {
        Self::new(Topology::Board { width, height, edges })
    }

    /// Creates a configuration for the unbounded plane.
    pub fn plane() -> Self {
        Self::new(Topology::Plane)
    }

    /// Sets the rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Sets the maximum number of bytes that the engine may use.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// Returns the shape of the universe.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// Returns the rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Returns the maximum number of bytes that the engine may use.
    pub fn memory_limit(&self) -> u64 {
        self.memory_limit
    }
}
