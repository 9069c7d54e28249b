//! Rotates and flips cells within their board or bounding box.

use std::str::FromStr;

use life_engines::io::Document;
use life_engines::{Config, Error, ErrorKind, Pattern, Point, Rect, Result, check};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// A 90° clockwise rotation.
    Clockwise,
    LeftRight,
    TopBottom,
}

impl FromStr for Turn {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "rotate" => Ok(Self::Clockwise),
            "flip-left-right" => Ok(Self::LeftRight),
            "flip-top-bottom" => Ok(Self::TopBottom),
            _ => Err(Error::new(ErrorKind::InvalidInput, format!("unknown turn {text:?}"))),
        }
    }
}

impl Turn {
    /// Rotates or flips the cells of a document. If the document has a board, the whole board is
    /// transformed, including its empty space. On the unbounded plane, the top-left corner of the
    /// cells' bounding box stays fixed.
    pub fn of_document(self, document: Document) -> Result<Document> {
        let config = document.config();
        let Ok((width, height, edges)) = check::board(&config) else {
            let cells = self.of_cells(document.pattern())?;
            return Ok(document.with_pattern(cells));
        };
        let cells = self.within(config.topology().extent(), document.pattern())?;
        let board = match self {
            Self::Clockwise => Config::board(height, width, edges).with_rule(config.rule()),
            _ => config,
        };
        Ok(document.with_pattern(cells).with_config(&board))
    }

    /// Rotates or flips `cells` as part of the enclosing rectangle `area`, so that the empty space
    /// around them moves too. The top-left corner of `area` stays fixed.
    fn within(self, area: Rect, cells: &Pattern) -> Result<Pattern> {
        let Some(live) = cells.bounds() else { return Ok(Pattern::default()) };
        let left = live.origin().x.abs_diff(area.origin().x);
        let top = live.origin().y.abs_diff(area.origin().y);
        let right = area.last().x.abs_diff(live.last().x);
        let bottom = area.last().y.abs_diff(live.last().y);
        let [new_left, new_top] = match self {
            Self::Clockwise => [bottom, left],
            Self::LeftRight => [right, top],
            Self::TopBottom => [left, bottom],
        };
        let x = i128::from(area.origin().x) + i128::from(new_left);
        let y = i128::from(area.origin().y) + i128::from(new_top);
        self.of_cells(cells)?.move_to(Point::checked(x, y)?)
    }

    fn of_cells(self, cells: &Pattern) -> Result<Pattern> {
        match self {
            Self::Clockwise => cells.rotate_clockwise(),
            Self::LeftRight => cells.flip_left_right(),
            Self::TopBottom => cells.flip_top_bottom(),
        }
    }
}
