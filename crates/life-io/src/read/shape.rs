//! Reconciles the different ways in which a file can state the size and edges of its board.

use life_core::{Edges, Topology};

/// The board size and edges that a file states explicitly, for example in a JSON key such as
/// `"width"`. A file can also imply them through its cells or its rule.
#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    pub(super) width: Option<usize>,
    pub(super) height: Option<usize>,
    pub(super) edges: Option<Edges>,
    pub(super) is_plane: bool,
}

impl Shape {
    /// Determines whether the file describes a board or the plane, from three sources. `self` holds
    /// the size and edges that the file states explicitly. `drawn` is the actual size of its matrix
    /// or picture. `grid` comes from the rule's suffix, such as `:T64,64`. If none of them gives a
    /// size, the result is the plane.
    ///
    /// Returns an error message if the three sources disagree.
    pub(super) fn topology(
        self,
        drawn: Option<[usize; 2]>,
        grid: Topology,
    ) -> Result<Topology, String> {
        let size = match (drawn, self.width, self.height) {
            (Some([width, height]), ..)
                if self.width.unwrap_or(width) != width
                    || self.height.unwrap_or(height) != height =>
            {
                return Err(format!(
                    "the matrix is {width}x{height}, but the file specifies a different size"
                ));
            }
            (None, Some(width), Some(height)) => Some([width, height]),
            (None, Some(_), None) | (None, None, Some(_)) => {
                return Err("a board needs both a width and a height".to_owned());
            }
            _ => drawn,
        };
        let Topology::Board { width, height, edges } = grid else {
            return match size.filter(|_| !self.is_plane) {
                Some([width, height]) => {
                    Ok(Topology::Board { width, height, edges: self.edges.unwrap_or(Edges::Dead) })
                }
                None if self.edges.is_some() => {
                    Err("the file specifies edges, but no board width and height".to_owned())
                }
                None => Ok(Topology::Plane),
            };
        };
        if let Some([columns, rows]) = size.filter(|&size| size != [width, height]) {
            return Err(format!("the rule specifies a {grid}, but the matrix is {columns}x{rows}"));
        }
        if self.is_plane || self.edges.is_some_and(|stated| stated != edges) {
            return Err(format!(
                "the rule's suffix specifies a {grid}, but the file specifies other edges"
            ));
        }
        Ok(grid)
    }
}
