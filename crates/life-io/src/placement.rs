//! Moves a document's cells from one topology (a board or the plane) to another.

use life_core::{Config, Error, ErrorKind, Pattern, Point, Result, Topology};

use crate::background::inverted;
use crate::board::{Board, centred_top_left};
use crate::document::Document;
use crate::format::Format;

impl Document {
    /// Moves the cells to another topology, and returns the resulting document.
    ///
    /// On a board, the live cells are centred. If they come from a board that fits on the new one,
    /// that whole board is centred, including its dead margins.
    ///
    /// On the plane, the cells normally keep their positions. The exception is a board read from a
    /// format such as RLE, whose coordinates have the origin at the centre of the board. Those
    /// cells return to the coordinates that they had in the file.
    ///
    /// Under a B0 rule (birth with no live neighbours), empty space is alive in some generations.
    /// If the document was read from a Golly file with such a rule, the rest of the new board is
    /// filled with the *background*: the state of empty space in the document's generation.
    ///
    /// ```
    /// # mod life_engines { pub use life_core::*; pub use life_io as io; }
    /// use life_engines::{Edges, Point, Topology};
    ///
    /// let board = Topology::Board { width: 9, height: 9, edges: Edges::Wrap };
    /// let blinker = life_engines::io::named("blinker")?.placed_on(board)?;
    /// assert_eq!(blinker.pattern().bounds().unwrap().origin(), Point::new(3, 4));
    /// # Ok::<(), life_engines::Error>(())
    /// ```
    ///
    /// # Errors
    /// Returns `OutOfRange` if the live cells do not fit on the board, and `Unsupported` if the
    /// background is alive and `topology` is the unbounded plane.
    pub fn placed_on(self, topology: Topology) -> Result<Self> {
        if self.is_on_live_background {
            return self.placed_with_background(topology);
        }
        let pattern = match Board::of(topology) {
            Some(board) => self.cells_centred_on(board, topology)?,
            None => self.cells_on_the_plane()?,
        };
        Ok(Self { topology, ..self.with_pattern(pattern) })
    }

    /// Moves a pattern that is surrounded by live cells to `topology`. The dead cells form the
    /// shape, so this places them as if they were live cells, and then inverts the result.
    fn placed_with_background(self, topology: Topology) -> Result<Self> {
        if topology == Topology::Plane {
            let message = "the file's rule has B0, and in this generation all of the plane around \
                           the pattern is alive; run it on a torus that the pattern does not fill";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        let dead_cells = match self.topology {
            Topology::Plane => self.pattern.clone(),
            own_board => inverted(&self.pattern, own_board, Config::DEFAULT_MEMORY_LIMIT)?,
        };
        let placed = self.with_pattern(dead_cells).placed_on(topology)?;
        let live_cells = inverted(&placed.pattern, topology, Config::DEFAULT_MEMORY_LIMIT)?;
        Ok(Self { pattern: live_cells, is_on_live_background: true, ..placed })
    }

    fn cells_on_the_plane(&self) -> Result<Pattern> {
        // In memory, a board's origin is its top-left cell, but most file formats put the origin at
        // the centre. Shift the cells back to the coordinates that they had in the file. Matrices
        // and boards drawn as text already use the top-left cell, so they need no shift.
        let file_centres_its_grid = self.picture.is_none()
            && !matches!(self.format, None | Some(Format::Json | Format::Csv));
        match Board::of(self.topology) {
            Some(own_board) if file_centres_its_grid => {
                let corner = own_board.top_left();
                self.pattern.translate(corner.x, corner.y)
            }
            Some(_) | None => Ok(self.pattern.clone()),
        }
    }

    fn cells_centred_on(&self, board: Board, topology: Topology) -> Result<Pattern> {
        let own_board = Board::of(self.topology);
        let Some(live) = self.pattern.bounds() else {
            return Ok(self.pattern.clone());
        };
        let centred = if own_board.is_some_and(|own| board.holds(own.width, own.height)) {
            self.topology.extent()
        } else if board.holds(live.width(), live.height()) {
            live
        } else {
            let (width, height) = (live.width(), live.height());
            let message =
                format!("the pattern is {width}x{height}, and does not fit on a {topology}");
            return Err(Error::new(ErrorKind::OutOfRange, message));
        };

        // `centred` is the rectangle to place in the middle of the board. To find its left and top
        // margins, centre both it and the board on the origin, and subtract their top-left corners.
        let corner = centred_top_left(centred.width(), centred.height());
        let left_margin = corner.x - board.top_left().x;
        let top_margin = corner.y - board.top_left().y;
        let x = left_margin + (live.origin().x - centred.origin().x);
        let y = top_margin + (live.origin().y - centred.origin().y);
        self.pattern.move_to(Point::new(x, y))
    }
}
