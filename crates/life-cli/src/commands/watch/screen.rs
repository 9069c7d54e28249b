//! Draws the cells, two to a character, above a status line and a key guide.

use life_engines::{Point, Topology};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line;

use super::camera;
use super::viewer::Viewer;
use super::worker::Shot;

const KEYS: &str =
    "space pause  n step  b back  +- speed  ←↑↓→ pan  io zoom  f fit  s save  q quit";

/// The pixels that a terminal of this size has for cells.
pub(super) fn pixels(size: Size) -> camera::Size {
    let lines_for_cells = size.height.saturating_sub(2);
    camera::Size { width: size.width.into(), height: 2 * usize::from(lines_for_cells) }
}

pub(super) fn draw(frame: &mut Frame<'_>, viewer: &Viewer) {
    let rows = [Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)];
    let [cells, status, guide] = Layout::vertical(rows).areas(frame.area());
    if let Some(shot) = &viewer.shot {
        draw_cells(frame, cells, shot, viewer.topology);
        frame.render_widget(Line::from(status_line(viewer, shot)).reversed(), status);
    }
    let help = if viewer.message.is_empty() {
        Line::from(KEYS).dim()
    } else {
        Line::from(&*viewer.message).bold()
    };
    frame.render_widget(help, guide);
}

fn draw_cells(frame: &mut Frame<'_>, area: Rect, shot: &Shot, topology: Topology) {
    let has_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let live_style = if has_colour { Style::new().fg(Color::Green) } else { Style::new() };
    for position in area.positions() {
        // A character is one pixel wide and two high.
        let x = usize::from(position.x) / shot.view.magnify;
        let upper_y = 2 * usize::from(position.y) / shot.view.magnify;
        let lower_y = (2 * usize::from(position.y) + 1) / shot.view.magnify;
        let is_off_board = |y| is_off_board(shot.view, topology, x, y);
        let character = &mut frame.buffer_mut()[position];
        match (shot.cells.get(x, upper_y), shot.cells.get(x, lower_y)) {
            (true, true) => character.set_char('█').set_style(live_style),
            (true, false) => character.set_char('▀').set_style(live_style),
            (false, true) => character.set_char('▄').set_style(live_style),
            _ if is_off_board(upper_y) && is_off_board(lower_y) => {
                character.set_char('·').set_style(Style::new().dim())
            }
            _ => continue,
        };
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
