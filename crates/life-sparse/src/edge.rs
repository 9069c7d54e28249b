//! The edge of a board.
//!
//! Tiles cover a board from its top left corner, so the last ones may hang over. Most tiles never
//! see the edge, and step as on the plane. An *edge tile* is one whose margin leaves the board. Its
//! window is put together row by row from wherever those cells are, which is slower, and works for
//! any size: on a torus of 3×3, the window holds the whole board a hundred times.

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

/// A tile with its margin.
pub(crate) struct Window {
    pub(crate) cells: [u32; WINDOW],
    pub(crate) on_board: [u32; WINDOW],
}

impl Board {
    /// `None` for the plane.
    pub(crate) fn of(config: &Config) -> Result<Option<Self>> {
        if config.topology() == Topology::Plane {
            return Ok(None);
        }
        let (width, height, edges) = check::board(config)?;
        let extent = config.topology().extent();
        if extent.width() != width as u64 || extent.height() != height as u64 {
            // No engine can hold such a board, and they all say so in these words.
            check::memory(config, u128::MAX)?;
        }
        let columns = Axis { len: width as i64, edges };
        let rows = Axis { len: height as i64, edges };
        Ok(Some(Self { columns, rows }))
    }

    pub(crate) fn is_edge_tile(self, position: Position) -> bool {
        self.columns.is_at_edge(position.x) || self.rows.is_at_edge(position.y)
    }

    /// The window of the tile at `position`. `find` gives the cells of any tile.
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

    /// Kills the cells of a tile that hang over the edge. On a torus, another tile owns those.
    pub(crate) fn clip(self, position: Position, tile: &mut Tile) {
        let mask = (1 << self.columns.cells_of(position.x)) - 1;
        let rows = self.rows.cells_of(position.y);
        for y in 0..Tile::SIDE {
            tile.set_row(y, if y < rows { tile.row(y) & mask } else { 0 });
        }
    }

    /// The tiles that can see the box around the live cells of `tile`. Some may come twice.
    pub(crate) fn seeing(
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
        let rows = self.rows.tiles_seeing(position.y, live_rows);
        rows.flat_map(move |y| {
            self.columns.tiles_seeing(position.x, live_columns).map(move |x| Position { x, y })
        })
    }
}

/// The columns or the rows of a board.
#[derive(Clone, Copy)]
struct Axis {
    len: i64,
    edges: Edges,
}

/// Cells in a line that belong to one tile.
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

    /// The cells on the board from a margin before cell `first` of `tile` to a margin after `last`.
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

    /// `live` has a bit for each cell of `tile`.
    fn tiles_seeing(self, tile: i64, live: u32) -> impl Iterator<Item = i64> {
        let first = i64::from(live.trailing_zeros());
        let pieces = live.checked_ilog2().map(|last| self.pieces_around(tile, first, last.into()));
        pieces.into_iter().flatten().map(|piece| piece.tile)
    }
}
