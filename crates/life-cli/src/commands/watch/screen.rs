//! Draws the cells, two to a character, above a status line and a key guide.

use life_engines::{Point, Topology};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;

use super::camera;
use super::viewer::Viewer;
use super::worker::Shot;
use crate::output::wants_colour;

const KEYS: &str =
    "space run  nb step  +- speed  io zoom  f fit  e edit  r restart  s save  q quit";
const EDITING_KEYS: &str = "←↑↓→ move  t, enter or a click toggles  e done  space run  q quit";

/// Cells of this many pixels have a gap between them, and a dead one has a dot.
const MIN_PIXELS_FOR_GAPS: usize = 4;

/// The pixels that a terminal of this size has for cells.
pub(super) fn pixels(size: Size) -> camera::Size {
    let lines_for_cells = size.height.saturating_sub(2);
    camera::Size { width: size.width.into(), height: 2 * usize::from(lines_for_cells) }
}

pub(super) fn draw(frame: &mut Frame<'_>, viewer: &Viewer) {
    let rows = [Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)];
    let [cells, status, guide] = Layout::vertical(rows).areas(frame.area());
    if let Some(shot) = &viewer.shot {
        draw_cells(frame, cells, shot, viewer);
        frame.render_widget(Line::from(status_line(viewer, shot)).reversed(), status);
    }
    let help = match viewer.cursor {
        _ if !viewer.message.is_empty() => Line::from(&*viewer.message).bold(),
        Some(_) => Line::from(EDITING_KEYS).dim(),
        None => Line::from(KEYS).dim(),
    };
    frame.render_widget(help, guide);
}

fn draw_cells(frame: &mut Frame<'_>, area: Rect, shot: &Shot, viewer: &Viewer) {
    let live_style = if wants_colour() { Style::new().fg(Color::Green) } else { Style::new() };
    let magnify = shot.view.magnify;
    let has_gaps = magnify >= MIN_PIXELS_FOR_GAPS;
    let is_gap = |pixel: usize| has_gaps && pixel % magnify == magnify - 1;
    let is_lit = |x, y| !is_gap(x) && !is_gap(y) && shot.cells.get(x / magnify, y / magnify);
    for position in area.positions() {
        // A character is one pixel wide and two high.
        let x = usize::from(position.x);
        let upper_y = 2 * usize::from(position.y);
        let lower_y = upper_y + 1;
        let is_off_board = |y| is_off_board(shot.view, viewer.topology, x / magnify, y / magnify);
        let is_outside = is_off_board(upper_y) && is_off_board(lower_y);
        let is_dot = has_gaps && x % magnify == 1 && upper_y % magnify == 0;
        let character = &mut frame.buffer_mut()[position];
        match (is_lit(x, upper_y), is_lit(x, lower_y)) {
            (true, true) => character.set_char('█').set_style(live_style),
            (true, false) => character.set_char('▀').set_style(live_style),
            (false, true) => character.set_char('▄').set_style(live_style),
            _ if is_outside => character.set_char('·').set_style(Style::new().dim()),
            _ if is_dot => character.set_char('.').set_style(Style::new().dim()),
            _ => character,
        };
        let is_under_cursor =
            |y| viewer.cursor.is_some() && shot.view.cell_at(x, y) == viewer.cursor;
        if is_under_cursor(upper_y) || is_under_cursor(lower_y) {
            character.set_style(Style::new().reversed());
        }
    }
}

/// Whether bit (`x`, `y`) of the view covers no cell of the universe.
fn is_off_board(view: camera::View, topology: Topology, x: usize, y: usize) -> bool {
    let square = Point::new(view.origin.x + x as i64, view.origin.y + y as i64);
    let cells = life_engines::Rect::spanning(square, square).unzoomed(view.zoom);
    cells.intersection(topology.extent()).is_none()
}

fn status_line(viewer: &Viewer, shot: &Shot) -> String {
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
    let scale = match shot.view.zoom {
        0 => format!("{}:1", shot.view.magnify),
        zoom @ ..=12 => format!("1:{}", 1 << zoom),
        zoom => format!("1:2^{zoom}"),
    };
    let generation = shot.totals.generation;
    format!(
        " {state}  gen {generation}  pop {}  {speed}  zoom {scale}  {}  {}",
        shot.totals.population, shot.engine, viewer.title
    )
}
