//! Renders the viewer as lines of text: the cells, a status line and a list of keys. Each character
//! shows two vertically stacked pixels.

use crossterm::style::{ContentStyle, Stylize};
use life_engines::{Point, Topology};
use life_frontend::printable;

use super::camera;
use super::terminal::Size;
use super::viewer::Viewer;
use super::worker::Frame;
use crate::output::wants_colour;

/// The help line at the bottom of the screen. It must fit in 80 columns.
const KEYS: &str =
    "space run  n/b step  +/- speed  i/o zoom  f fit  e edit  r reset  s save  q quit";
const EDITING_KEYS: &str = "←↑↓→ move  t/enter/click toggle  e done  space run  q quit";

/// Minimum cell width in pixels at which cells are separated by gaps and dead cells are drawn as
/// dots.
const MIN_PIXELS_FOR_GAPS: usize = 4;

/// Returns the size, in pixels, of the area that shows cells in a terminal of the given `size`.
/// Each character is one pixel wide and two high. Two lines are reserved for the status and the
/// list of keys.
pub(super) fn pixels(size: Size) -> camera::Size {
    let lines_for_cells = size.lines.saturating_sub(2);
    camera::Size { width: size.columns.into(), height: 2 * usize::from(lines_for_cells) }
}

/// Returns every line of the screen, including the ANSI escape codes for styling.
pub(super) fn lines(size: Size, viewer: &Viewer) -> Vec<String> {
    let camera::Size { width, height } = pixels(size);
    let fitted = |text: &str| format!("{:width$.width$}", printable(text));
    let mut lines = vec![String::new(); height / 2 + 1];
    if let Some(frame) = &viewer.frame {
        lines = (0..height / 2).map(|line| cell_line(line, width, frame, viewer)).collect();
        lines.push(fitted(&status_line(viewer, frame)).reverse().to_string());
    }
    let help = match viewer.cursor {
        _ if !viewer.message.is_empty() => fitted(&viewer.message).bold(),
        Some(_) => fitted(EDITING_KEYS).dim(),
        None => fitted(KEYS).dim(),
    };
    lines.push(help.to_string());
    lines
}

fn cell_line(line: usize, width: usize, frame: &Frame, viewer: &Viewer) -> String {
    let plain = ContentStyle::new();
    let live_style = if wants_colour() { plain.dark_green() } else { plain };
    let magnify = frame.view.magnify;
    let has_gaps = magnify >= MIN_PIXELS_FOR_GAPS;
    let is_gap = |pixel: usize| has_gaps && pixel % magnify == magnify - 1;
    let is_lit = |x, y| !is_gap(x) && !is_gap(y) && frame.cells.get(x / magnify, y / magnify);

    // A character is one pixel wide and two high.
    let upper_y = 2 * line;
    let lower_y = upper_y + 1;
    let character_at = |x: usize| {
        let is_off_board = |y| is_off_board(frame.view, viewer.topology, x / magnify, y / magnify);
        let is_outside = is_off_board(upper_y) && is_off_board(lower_y);
        let is_dot = has_gaps && x % magnify == 1 && upper_y.is_multiple_of(magnify);
        let (style, character) = match (is_lit(x, upper_y), is_lit(x, lower_y)) {
            (true, true) => (live_style, '█'),
            (true, false) => (live_style, '▀'),
            (false, true) => (live_style, '▄'),
            _ if is_outside => (plain.dim(), '·'),
            _ if is_dot => (plain.dim(), '.'),
            // A space looks the same in any text colour. Reusing the style of live cells avoids an
            // escape code at each change between live and dead cells.
            _ => (live_style, ' '),
        };
        let is_under_cursor =
            |y| viewer.cursor.is_some() && frame.view.cell_at(x, y) == viewer.cursor;
        let is_marked = is_under_cursor(upper_y) || is_under_cursor(lower_y);
        (if is_marked { style.reverse() } else { style }, character)
    };
    let characters: Vec<(ContentStyle, char)> = (0..width).map(character_at).collect();
    let styled = |run: &[(ContentStyle, char)]| {
        let (style, _) = run[0];
        style.apply(run.iter().map(|&(_, character)| character).collect::<String>()).to_string()
    };
    characters.chunk_by(|a, b| a.0 == b.0).map(styled).collect()
}

/// Returns `true` if the cell at column `x` and row `y` of the view is outside the universe. When
/// zoomed out, each position stands for a square of cells, and all of them must be outside.
fn is_off_board(view: camera::View, topology: Topology, x: usize, y: usize) -> bool {
    let square = Point::new(view.origin.x + x as i64, view.origin.y + y as i64);
    let cells = life_engines::Rect::spanning(square, square).unzoomed(view.zoom);
    cells.intersection(topology.extent()).is_none()
}

fn status_line(viewer: &Viewer, frame: &Frame) -> String {
    let state = match viewer.target {
        _ if viewer.is_running => "running",
        Some(_) => "working",
        None if viewer.cursor.is_some() => "editing",
        None => "paused",
    };
    let speed = match viewer.stride() {
        1 => format!("{}/s", viewer.frame_rate()),
        stride => format!("step 2^{}", stride.ilog2()),
    };
    let scale = match frame.view.zoom {
        0 => format!("{}:1", frame.view.magnify),
        zoom @ ..=12 => format!("1:{}", 1 << zoom),
        zoom => format!("1:2^{zoom}"),
    };
    let generation = frame.totals.generation;
    format!(
        " {state}  gen {generation}  pop {}  {speed}  zoom {scale}  {}  {}",
        frame.totals.population, frame.engine, viewer.title
    )
}
