//! Moves a document from its own universe to another.

use life_core::{Config, Error, ErrorKind, Pattern, Point, Result, Topology};

use crate::background::inverted;
use crate::board::{Board, centred_top_left};
use crate::document::Document;
use crate::format::Format;

impl Document {
    /// The same, in another universe.
    ///
    /// On a board the cells are centred. If they come from a board that fits on the new one, its
    /// dead margins are centred with them. On the plane, a file that centres its grid on the origin
    /// keeps its own coordinates, and any other cells stay where they are. A file of Golly's under
    /// a rule with B0 fills the rest of the board with its background.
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
    /// `OutOfRange` if the live cells do not fit on the board, and `Unsupported` if a live background
    /// would have to fill the plane.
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

    /// Places the dead cells as if they were the live ones.
    fn placed_with_background(self, topology: Topology) -> Result<Self> {
        if topology == Topology::Plane {
            let message = "the file's rule has B0, and in this generation all of the plane around \
                           the pattern is alive; it runs on a torus that the pattern does not fill";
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
        // A matrix, or a picture under its size, counts from its top left cell, as an engine does.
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

        // With both centred on the origin, their corners are a margin apart.
        let corner = centred_top_left(centred.width(), centred.height());
        let left_margin = corner.x - board.top_left().x;
        let top_margin = corner.y - board.top_left().y;
        let x = left_margin + (live.origin().x - centred.origin().x);
        let y = top_margin + (live.origin().y - centred.origin().y);
        self.pattern.move_to(Point::new(x, y))
    }
}
