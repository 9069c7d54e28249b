//! Completes a document once its cells have been read: places them on the board, and checks that
//! they fit.

use life_core::internal::Hint;
use life_core::{Edges, Error, ErrorKind, Pattern, Point, Rect, Result, Rule, Topology, check};

use super::Draft;
use crate::background::{self, DEAD_EDGES_COMMENT};
use crate::board::Board;
use crate::document::Document;
use crate::read::shape::Shape;
use crate::read::text::Location;

impl Draft<'_> {
    /// Completes the document like [`finish`](Self::finish), for a pattern that is drawn as rows of
    /// characters. `picture` is the rectangle that those rows cover. It is recorded only if the
    /// document is on the unbounded plane.
    pub(in crate::read) fn finish_picture(
        self,
        cells: Pattern,
        picture: Option<Rect>,
    ) -> Result<Document> {
        let document = self.finish(cells)?;
        let picture = picture.filter(|_| document.topology == Topology::Plane);
        Ok(Document { picture, ..document })
    }

    /// Completes the document with `cells`, which are positioned relative to the top left corner of
    /// the board, if there is one.
    ///
    /// `drawn` is the width and height of the matrix in the file, or `None` if the file lists
    /// coordinates instead. `stated` holds any size and edges that the file gives explicitly.
    /// [`Shape::topology`] combines the two to determine the board.
    pub(in crate::read) fn finish_shaped(
        mut self,
        cells: Pattern,
        drawn: Option<[usize; 2]>,
        stated: Shape,
        start: Location,
    ) -> Result<Document> {
        self.use_commented_rule()?;
        let topology =
            stated.topology(drawn, self.document.topology).map_err(|cause| start.invalid(cause))?;
        self.document.topology = topology;
        self.document.is_cell_list = drawn.is_none();
        check::load(&self.document.config(), &cells).map_err(|error| start.locate(error))?;
        Ok(self.document.with_pattern(cells))
    }

    /// Completes the document with `cells`. They must be in the file's coordinate system, which
    /// puts the origin at the centre of a finite board.
    pub(in crate::read) fn finish(mut self, cells: Pattern) -> Result<Document> {
        self.use_commented_rule()?;
        self.check_walls(&cells, None)?;
        self.move_onto_board(cells)?;
        if let Some(rule) = self.file_rule.filter(|rule| rule.has_b0()) {
            self.restore_background(rule).map_err(|error| self.rule_location.locate(error))?;
        }
        Ok(self.document)
    }

    /// Converts the cells listed in the file to actual cell states, for a B0 rule.
    ///
    /// Under such a rule, a cell with no live neighbours is born, so empty space can be alive. The
    /// file therefore lists the cells that differ from this [background],
    /// instead of the live cells.
    fn restore_background(&mut self, rule: Rule) -> Result<()> {
        let document = &mut self.document;
        let is_alive = background::is_alive(rule, document.generation);
        let mark = document.comments.iter().position(|comment| comment == DEAD_EDGES_COMMENT);
        let unsupported = |cause: String| Error::new(ErrorKind::Unsupported, cause);

        let Some(board) = Board::of(document.topology) else {
            document.is_on_live_background = is_alive;
            if self.options.grid_is_optional || self.options.rule.is_some() && !is_alive {
                return Ok(());
            }
            let error = unsupported(format!(
                "{rule} has B0, so every empty cell of the plane would come alive; \
                 run it on a torus that the pattern does not fill, with "
            ));
            let methods = "Reader::with_optional_grid and Document::placed_on";
            return Err(error.with_hint(Hint::SetTorus, methods));
        };
        if let Some(index) = mark {
            document.comments.remove(index);
        } else if board.edges == Edges::Dead && !self.options.edges_are_given {
            let error = unsupported(format!(
                "{rule} has B0, so in Golly the cells beyond this board come alive, which is not \
                 supported; to keep them dead, which gives different results, use "
            ));
            return Err(error.with_hint(Hint::SetDeadEdges, "Reader::with_optional_grid"));
        }
        if is_alive {
            let limit = self.options.memory_limit;
            document.pattern = background::inverted(&document.pattern, document.topology, limit)?;
            document.is_on_live_background = mark.is_none();
        }
        Ok(())
    }

    /// Translates `cells` so that the top left corner of the file's board is (0, 0), and stores
    /// them.
    ///
    /// Cells that do not fit on the board are normally an error. If `options.grid_is_optional` is
    /// set, they instead cause a warning, and the board is replaced by the unbounded plane.
    fn move_onto_board(&mut self, cells: Pattern) -> Result<()> {
        let grid = self.document.topology;
        let corner = Board::of(grid).map_or(Point::ORIGIN, Board::top_left);
        if let Ok(moved) = cells.translate(-corner.x, -corner.y)
            && check::load(&self.document.config(), &moved).is_ok()
        {
            self.document.pattern = moved;
            return Ok(());
        }
        if !self.options.grid_is_optional {
            return Err(self.rule_location.locate(outside_board_error(&cells, grid, corner)));
        }
        let what = format!("the pattern is larger than its {grid}, so that board was ignored");
        self.warn(self.rule_location, what);
        self.document.topology = Topology::Plane;
        self.document.pattern = cells;
        Ok(())
    }
}

/// Creates the error for live cells outside the board. `first` is the board's top left cell in file
/// coordinates.
fn outside_board_error(cells: &Pattern, topology: Topology, first: Point) -> Error {
    let size = topology.extent().last();
    let last = Point::new(first.x + size.x, first.y + size.y);
    let live = cells
        .bounds()
        .map_or(String::new(), |live| format!("{} to {}", live.origin(), live.last()));
    let message = format!(
        "the live cells span {live}, outside the {topology}, which spans {first} to {last}"
    );
    Error::new(ErrorKind::OutOfRange, message)
}
