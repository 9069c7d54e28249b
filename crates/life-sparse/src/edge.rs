//! Handles the tiles (squares of 24×24 cells) at the edges of a finite board.
//!
//! Tiles cover a board from its top-left corner, so the last row and column of tiles may extend
//! past its edge. Stepping a tile also needs its *margin*, the 4 cells around it on every side.
//! Most tiles are unaffected by the edge, and are stepped as on the plane.
//!
//! An *edge tile* is one whose margin extends beyond the board. Its *window* (the tile plus its
//! margin) is assembled row by row from whichever tiles hold those cells. That is slower, but works
//! for any board size: on a 3×3 torus, the window holds about a hundred copies of the board.

use life_core::{Config, Edges, Result, Topology, check};
use life_kernel::Tile;

use crate::position::{Position, SIDE};

const MARGIN: i64 = Tile::MARGIN as i64;
const WINDOW: usize = Tile::SIDE + 2 * Tile::MARGIN as usize;

#[derive(Clone, Copy)]
pub(crate) struct Board {
    columns: Axis,
    rows: Axis,
}

/// The 32×32 cells that are needed to step a tile: the 24×24 tile and a 4-cell margin around it.
/// Each `u32` is one row. `on_board` masks the cells that are within the board.
pub(crate) struct Window {
    pub(crate) cells: [u32; WINDOW],
    pub(crate) on_board: [u32; WINDOW],
}

impl Board {
    /// Returns the board that `config` describes, or `None` for the unbounded plane.
    pub(crate) fn of(config: &Config) -> Result<Option<Self>> {
        if config.topology() == Topology::Plane {
            return Ok(None);
        }
        let (width, height, edges) = check::board(config)?;
        let extent = config.topology().extent();
        if extent.width() != width as u64 || extent.height() != height as u64 {
            // The board exceeds the coordinate range. Report the same `MemoryLimit` error as the
            // other engines.
            check::memory(config, u128::MAX)?;
        }
        let columns = Axis { len: width as i64, edges };
        let rows = Axis { len: height as i64, edges };
        Ok(Some(Self { columns, rows }))
    }

    pub(crate) fn is_edge_tile(self, position: Position) -> bool {
        self.columns.is_at_edge(position.x) || self.rows.is_at_edge(position.y)
    }

    /// Collects the cells that are needed to step the tile at `position`: its own, and a 4-cell
    /// margin from the tiles around it. `find` must return the tile at any given position.
    pub(crate) fn window<'a>(
        self,
        position: Position,
        find: impl Fn(Position) -> &'a Tile,
    ) -> Window {
        let mut window = Window { cells: [0; WINDOW], on_board: [0; WINDOW] };
        for rows in self.rows.pieces_around(position.y, 0, SIDE - 1) {
            for columns in self.columns.pieces_around(position.x, 0, SIDE - 1) {
                let tile = find(Position { x: columns.tile, y: rows.tile });
                let mask = (1 << columns.len) - 1;
                for y in 0..rows.len {
                    let cells = tile.row(rows.in_tile + y) >> columns.in_tile & mask;
                    window.cells[rows.in_window + y] |= cells << columns.in_window;
                    window.on_board[rows.in_window + y] |= mask << columns.in_window;
                }
            }
        }
        window
    }

    /// Clears the cells of `tile` that are beyond the edge of the board. This applies on a torus
    /// too, where those positions wrap around and are stored elsewhere.
    pub(crate) fn clip(self, position: Position, tile: &mut Tile) {
        let mask = (1 << self.columns.cells_of(position.x)) - 1;
        let rows = self.rows.cells_of(position.y);
        for y in 0..Tile::SIDE {
            tile.set_row(y, if y < rows { tile.row(y) & mask } else { 0 });
        }
    }

    /// Returns the positions of the tiles that the live cells of `tile` may affect in one step.
    /// These are the tiles within `MARGIN` cells of the live cells' bounding box. A position may
    /// occur more than once.
    pub(crate) fn affected(
        self,
        position: Position,
        tile: &Tile,
    ) -> impl Iterator<Item = Position> + use<> {
        let mut live_columns = 0u32;
        let mut live_rows = 0u32;
        for y in 0..Tile::SIDE {
            live_columns |= tile.row(y);
            live_rows |= u32::from(tile.row(y) != 0) << y;
        }
        let rows = self.rows.affected_tiles(position.y, live_rows);
        rows.flat_map(move |y| {
            self.columns.affected_tiles(position.x, live_columns).map(move |x| Position { x, y })
        })
    }
}

/// One dimension of a board: its width or height in cells, and the behaviour of its edges.
#[derive(Clone, Copy)]
struct Axis {
    len: i64,
    edges: Edges,
}

/// A range of `len` columns or rows to copy from one tile into a [`Window`], which holds the cells
/// needed to step a tile. The range starts at offset `in_tile` in the source tile, and at
/// `in_window` in the window. `tile` is the source tile's coordinate along the same axis.
struct Piece {
    tile: i64,
    in_tile: usize,
    in_window: usize,
    len: usize,
}

impl Axis {
    fn is_at_edge(self, tile: i64) -> bool {
        tile == 0 || (tile + 1) * SIDE + MARGIN > self.len
    }

    fn cells_of(self, tile: i64) -> usize {
        (self.len - tile * SIDE).min(SIDE) as usize
    }

    /// Takes the cells `first..=last` of one tile along this axis, and adds a margin of `MARGIN`
    /// cells at both ends. The margin may reach into neighbouring tiles, so this returns one
    /// [`Piece`] for each tile that the result overlaps.
    ///
    /// `tile` is the tile's coordinate. The margin is clipped or wrapped at the edges of the board.
    fn pieces_around(self, tile: i64, first: i64, last: i64) -> impl Iterator<Item = Piece> {
        let window_start = tile * SIDE - MARGIN;
        let mut next = window_start + first;
        let mut end = tile * SIDE + last + MARGIN + 1;
        if self.edges == Edges::Dead {
            next = next.max(0);
            end = end.min(self.len);
        }
        std::iter::from_fn(move || {
            if next >= end {
                return None;
            }
            let cell = next.rem_euclid(self.len);
            let len = (SIDE - cell % SIDE).min(self.len - cell).min(end - next);
            let in_window = (next - window_start) as usize;
            next += len;
            Some(Piece {
                tile: cell / SIDE,
                in_tile: (cell % SIDE) as usize,
                in_window,
                len: len as usize,
            })
        })
    }

    /// Returns the coordinates, along this axis, of the tiles that one tile may affect in a step.
    ///
    /// `tile` is that tile's coordinate, and `live` is a bit mask of its non-empty rows or columns.
    /// Its effect reaches `MARGIN` cells beyond the first and last of them.
    fn affected_tiles(self, tile: i64, live: u32) -> impl Iterator<Item = i64> {
        let first = i64::from(live.trailing_zeros());
        let pieces = live.checked_ilog2().map(|last| self.pieces_around(tile, first, last.into()));
        pieces.into_iter().flatten().map(|piece| piece.tile)
    }
}
