//! Moves a pattern from its own universe to the one that `--size` and `--edges` ask for.

use life_engines::io::{Document, Format};
use life_engines::{Edges, Pattern, Point, Rect, Topology};

use super::{EdgesFlag, Size};
use crate::failure::{Failure, Result};

/// The universe that the flags ask for, and the cells in it.
pub(super) fn place(
    document: &Document,
    size: Option<Size>,
    edges: Option<EdgesFlag>,
) -> Result<(Topology, Pattern)> {
    let (own, pattern) = (document.config().topology(), document.pattern());
    let (own_size, own_edges) = match own {
        Topology::Board { width, height, edges } => (Some((width, height)), edges),
        _ => (None, Edges::Dead),
    };
    let edges = match edges {
        None if size.is_none() => return Ok((own, pattern.clone())),
        None => own_edges,
        Some(EdgesFlag::Dead) => Edges::Dead,
        Some(EdgesFlag::Wrap) => Edges::Wrap,
        Some(EdgesFlag::None) => {
            // A file that centres its grid on the origin keeps its own coordinates on the plane.
            let is_centred = document
                .format()
                .is_some_and(|format| !matches!(format, Format::Json | Format::Csv));
            let (width, height) = own_size.filter(|_| is_centred).unwrap_or_default();
            return Ok((
                Topology::Plane,
                pattern.translate(-((width / 2) as i64), -((height / 2) as i64))?,
            ));
        }
    };
    let no_size =
        || Failure::usage("this pattern is on the plane, so --edges needs --size WxH too");
    let (width, height) = size.or(own_size).ok_or_else(no_size)?;
    let board = Topology::Board { width, height, edges };
    let Some(live) = pattern.bounds() else { return Ok((board, pattern.clone())) };

    // A board's dead margins are part of what is centred, as long as they fit.
    let fits = |rect: &Rect| rect.width() <= width as u64 && rect.height() <= height as u64;
    let Some(centred) = own_size.map(|_| own.extent()).into_iter().chain([live]).find(fits) else {
        let (live_width, live_height) = (live.width(), live.height());
        return Err(Failure::error(format_args!(
            "the pattern is {live_width}x{live_height}, and does not fit on a {board}"
        )));
    };
    let margin = |board: usize, len: u64, before_live: i64| {
        (board as u64 / 2 - len / 2) as i64 + before_live
    };
    let x = margin(width, centred.width(), live.origin().x - centred.origin().x);
    let y = margin(height, centred.height(), live.origin().y - centred.origin().y);
    Ok((board, pattern.move_to(Point::new(x, y))?))
}
