use life_core::{Edges, Error, Result};

/// Whether the board is a torus, and not one with dead edges.
#[inline]
pub(crate) fn wraps(edges: Edges) -> Result<bool> {
    match edges {
        Edges::Dead => Ok(false),
        Edges::Wrap => Ok(true),
        other => Err(Error::unknown_kind(other)),
    }
}
