//! The universe that `--size`, `--edges` and a grid in `--rule` ask for.

use clap::ValueEnum;
use life_engines::{Edges, Error, Topology};

use crate::failure::{Failure, Result};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum EdgesFlag {
    /// Dead cells
    Dead,
    /// The opposite edge, as on a torus
    Wrap,
    /// No edge: the unbounded plane
    None,
}

/// A universe as far as it has been told.
#[derive(Clone, Copy, Default)]
pub(super) struct Universe {
    /// A width and a height.
    pub(super) size: Option<(usize, usize)>,
    pub(super) edges: Option<EdgesFlag>,
}

impl Universe {
    pub(super) fn of(topology: Topology) -> Result<Self> {
        match topology {
            Topology::Board { width, height, edges } => {
                let edges = match edges {
                    Edges::Dead => EdgesFlag::Dead,
                    Edges::Wrap => EdgesFlag::Wrap,
                    other => return Err(Error::unknown_kind(other).into()),
                };
                Ok(Self { size: Some((width, height)), edges: Some(edges) })
            }
            Topology::Plane => Ok(Self { size: None, edges: Some(EdgesFlag::None) }),
            other => Err(Error::unknown_kind(other).into()),
        }
    }

    /// This, with `other` for what it leaves open.
    pub(super) fn or(self, other: Self) -> Self {
        Self { size: self.size.or(other.size), edges: self.edges.or(other.edges) }
    }

    pub(super) fn is_plane(self) -> bool {
        self.edges == Some(EdgesFlag::None)
    }

    /// Where a pattern goes whose `own` universe is given, or `None` if it stays there.
    pub(super) fn instead_of(self, own: Topology) -> Result<Option<Topology>> {
        if self.is_plane() {
            return Ok(Some(Topology::Plane));
        }
        if self.size.is_none() && self.edges.is_none() {
            return Ok(None);
        }
        let board = self.or(Self::of(own)?);
        let Some((width, height)) = board.size else {
            return Err(Failure::usage(
                "this pattern is on the plane, so --edges needs --size WxH too",
            ));
        };
        let edges = match board.edges {
            Some(EdgesFlag::Wrap) => Edges::Wrap,
            // A pattern from the plane gets dead edges.
            Some(EdgesFlag::Dead | EdgesFlag::None) | None => Edges::Dead,
        };
        Ok(Some(Topology::Board { width, height, edges }))
    }
}
