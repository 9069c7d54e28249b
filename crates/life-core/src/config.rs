use std::fmt;

use crate::error::readable_bytes;
use crate::{Error, ErrorKind, Grid, Pattern, Point, Rect, Result, Rule};

pub(crate) const DEFAULT_MEMORY_LIMIT: u64 = 4 << 30;

/// What lies beyond the edge of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Cells that are dead for ever.
    #[default]
    Dead,
    /// The opposite edge: the board is a torus. A neighbour counts once per direction, so the only
    /// cell of a 1×1 torus is its own eight neighbours.
    Wrap,
}

impl Edges {
    /// The index before `index` on an axis of `len` cells, or `None` beyond a dead edge.
    #[inline]
    pub fn before(self, index: usize, len: usize) -> Option<usize> {
        index.checked_sub(1).or(len.checked_sub(1).filter(|_| self == Self::Wrap))
    }

    /// The index before `index`, itself and the one after, without those beyond a dead edge.
    #[inline]
    pub fn around(self, index: usize, len: usize) -> impl Iterator<Item = usize> {
        [self.before(index, len), Some(index), self.after(index, len)].into_iter().flatten()
    }

    /// The index after `index` on an axis of `len` cells, or `None` beyond a dead edge.
    #[inline]
    pub fn after(self, index: usize, len: usize) -> Option<usize> {
        index.checked_add(1).filter(|&next| next < len).or((self == Self::Wrap).then_some(0))
    }
}

/// The shape of the universe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topology {
    /// A rectangle whose top left cell is (0, 0).
    Board {
        /// The number of columns.
        width: usize,
        /// The number of rows.
        height: usize,
        /// What lies beyond.
        edges: Edges,
    },
    /// The unbounded plane.
    Plane,
}

impl Topology {
    /// The rectangle in which cells may live: the board, or the plane out to ±2^62.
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
        match self {
            Self::Board { width, height, edges: Edges::Dead } => {
                write!(f, "{width}x{height} board")
            }
            Self::Board { width, height, edges: Edges::Wrap } => {
                write!(f, "{width}x{height} torus")
            }
            Self::Plane => f.write_str("unbounded plane"),
        }
    }
}

/// What an engine is to run: a topology, a rule (B3/S23 unless told) and a memory limit (4 GiB).
///
/// The `check` methods are for engine authors, so that all engines refuse the same things.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    topology: Topology,
    rule: Rule,
    memory_limit: u64,
}

impl Config {
    /// A universe of any shape.
    pub fn new(topology: Topology) -> Self {
        Self { topology, rule: Rule::LIFE, memory_limit: DEFAULT_MEMORY_LIMIT }
    }

    /// A board of `width` columns and `height` rows.
    pub fn board(width: usize, height: usize, edges: Edges) -> Self {
        Self::new(Topology::Board { width, height, edges })
    }

    /// The unbounded plane.
    pub fn plane() -> Self {
        Self::new(Topology::Plane)
    }

    /// The same, under another rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The same, with a limit in bytes on what the engine holds.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// The shape of the universe.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The rule.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The most bytes that the engine may hold.
    pub fn memory_limit(&self) -> u64 {
        self.memory_limit
    }

    /// The width, height and edges, for an engine that runs only boards.
    ///
    /// # Errors
    /// `Unsupported` on the plane, and `InvalidInput` for a board with no cells.
    pub fn check_board(&self) -> Result<(usize, usize, Edges)> {
        let Topology::Board { width, height, edges } = self.topology else {
            let message = "this engine runs boards, not the unbounded plane";
            return Err(Error::new(ErrorKind::Unsupported, message));
        };
        if width == 0 || height == 0 {
            let message = format!("a {} has no cells: the smallest is 1x1", self.topology);
            return Err(Error::new(ErrorKind::InvalidInput, message));
        }
        Ok((width, height, edges))
    }

    /// For an engine that runs only the plane.
    ///
    /// # Errors
    /// `Unsupported` on a board.
    pub fn check_plane(&self) -> Result<()> {
        if self.topology == Topology::Plane {
            return Ok(());
        }
        let message = format!("this engine runs the unbounded plane, not a {}", self.topology);
        Err(Error::new(ErrorKind::Unsupported, message))
    }

    /// For an engine that is about to hold `bytes`.
    ///
    /// # Errors
    /// `MemoryLimit` if that is over the limit.
    #[inline]
    pub fn check_memory(&self, bytes: u128) -> Result<()> {
        if bytes <= self.memory_limit.into() { Ok(()) } else { Err(self.over_limit(bytes)) }
    }

    #[cold]
    fn over_limit(&self, bytes: u128) -> Error {
        let subject = match self.topology {
            Topology::Plane => "the pattern".to_owned(),
            board => format!("a {board}"),
        };
        let (needed, limit) = (readable_bytes(bytes), readable_bytes(self.memory_limit.into()));
        let message = if needed == limit {
            format!("{subject} needs more than the memory limit of {limit}")
        } else {
            format!("{subject} needs at least {needed}, which is over the memory limit of {limit}")
        };
        Error::new(ErrorKind::MemoryLimit, message)
    }

    /// For [`Engine::load`](crate::Engine::load).
    ///
    /// # Errors
    /// `OutOfRange` if a live cell is off the board.
    pub fn check_load(&self, pattern: &Pattern) -> Result<()> {
        pattern.bounds().map_or(Ok(()), |live| self.check_live(live))
    }

    /// For [`Engine::write`](crate::Engine::write). Returns the part of the universe that the
    /// write covers, if any: dead cells may hang over the edge.
    ///
    /// # Errors
    /// `OutOfRange` if a live cell is off the board or past the coordinate limit.
    pub fn check_write(&self, origin: Point, cells: &Grid) -> Result<Option<Rect>> {
        if let Some(live) = cells.bounds() {
            self.check_live(live.moved(origin.x.into(), origin.y.into())?)?;
        }
        Ok(cells.rect_at(origin).and_then(|rect| rect.intersection(self.topology.extent())))
    }

    /// For [`Engine::set`](crate::Engine::set). Returns whether `point` is in the universe.
    ///
    /// # Errors
    /// `OutOfRange` if it is outside and `alive` is true.
    pub fn check_set(&self, point: Point, alive: bool) -> Result<bool> {
        let inside = self.topology.extent().contains(point);
        if alive && !inside {
            Point::checked(point.x.into(), point.y.into())?;
            let message = format!("the live cell at {point} is off the {}", self.topology);
            return Err(Error::new(ErrorKind::OutOfRange, message));
        }
        Ok(inside)
    }

    fn check_live(&self, live: Rect) -> Result<()> {
        let (first, last) = (live.origin(), live.last());
        if self.topology.extent().intersection(live) == Some(live) {
            return Ok(());
        }
        let message =
            format!("the live cells span {first} to {last}, which is off the {}", self.topology);
        Err(Error::new(ErrorKind::OutOfRange, message))
    }
}
