//! Draws line charts with labelled lines, using the `plotters` crate.

use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

// Lengths are in pixels.
const PANEL_WIDTH: u32 = 480;
const PANEL_HEIGHT: u32 = 380;
const MAX_COLUMNS: usize = 2;
const LINE_HEIGHT: i32 = 14;
const LETTER_WIDTH: usize = 7;
const MAX_LABEL_CHARS: usize = 24;

/// Line colours from Paul Tol's "vibrant" and "muted" palettes, which remain distinct under the
/// common kinds of colour blindness.
const COLOURS: [RGBColor; 9] = [
    RGBColor(0x55, 0x55, 0x55),
    RGBColor(0xee, 0x77, 0x33),
    RGBColor(0x99, 0x99, 0x33),
    RGBColor(0x00, 0x99, 0x88),
    RGBColor(0xaa, 0x44, 0x99),
    RGBColor(0x00, 0x77, 0xbb),
    RGBColor(0xcc, 0x33, 0x11),
    RGBColor(0x33, 0x22, 0x88),
    RGBColor(0x11, 0x77, 0x33),
];
const GRID: RGBColor = RGBColor(0xe4, 0xe4, 0xe4);

pub(super) struct Panel {
    pub(super) title: String,
    pub(super) x_label: &'static str,
    pub(super) y_label: String,
    pub(super) x_ticks: Vec<usize>,
    /// True if the panel shows throughput. All such panels share one vertical range, so that they
    /// can be compared visually.
    pub(super) is_throughput: bool,
    /// One line for each engine, in the same order in every panel.
    pub(super) lines: Vec<Line>,
}

pub(super) struct Line {
    pub(super) name: String,
    pub(super) points: Vec<Point>,
}

/// A data point: the median `y`, with an error bar from `low` to `high`.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) low: f64,
    pub(super) high: f64,
}

/// Returns an SVG image of `panels`, with `notes` below them.
pub(super) fn draw(panels: &[Panel], notes: &[String]) -> Result<String> {
    let columns = if panels.len() == 3 { 3 } else { panels.len().min(MAX_COLUMNS) };
    let rows = panels.len().div_ceil(columns);
    let width = (PANEL_WIDTH * columns as u32).max(700);
    let panels_height = PANEL_HEIGHT * rows as u32;
    let height = panels_height + (LINE_HEIGHT as u32 + 2) * (notes.len() as u32 + 1);

    let mut svg = String::new();
    {
        let image = SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area();
        image.fill(&WHITE)?;
        let (top, bottom) = image.split_vertically(panels_height);
        for (panel, area) in panels.iter().zip(top.split_evenly((rows, columns))) {
            let alike = panels.iter().filter(|other| other.is_throughput == panel.is_throughput);
            let points = alike.flat_map(|other| &other.lines).flat_map(|line| &line.points);
            draw_panel(panel, &y_ticks(points, panel.is_throughput), &area)?;
        }
        for (note, row) in notes.iter().zip(0..) {
            bottom.draw_text(
                note,
                &font(15).color(&COLOURS[0]),
                (14, 4 + row * (LINE_HEIGHT + 2)),
            )?;
        }
        image.present()?;
    }
    Ok(svg)
}

fn font(size: u32) -> TextStyle<'static> {
    ("sans-serif", size).into()
}

/// Returns y-axis ticks that enclose all `points`: powers of ten for throughput, or powers of two
/// for a speed-up.
fn y_ticks<'a>(points: impl Iterator<Item = &'a Point> + Clone, is_throughput: bool) -> Vec<f64> {
    let base: f64 = if is_throughput { 10.0 } else { 2.0 };
    let exponents = points.map(|point| point.y.log(base));
    // A point that is only just beyond a tick (by up to 0.1 in the exponent) still fits in the axis
    // padding, so do not add another tick for it.
    let lowest = (exponents.clone().reduce(f64::min).unwrap_or(0.0) + 0.1).floor() as i32;
    let highest = (exponents.reduce(f64::max).unwrap_or(0.0) - 0.1).ceil() as i32;
    (lowest..=highest.max(lowest + 1)).map(|exponent| base.powi(exponent)).collect()
}

fn draw_panel(panel: &Panel, y_ticks: &[f64], area: &Area<'_>) -> Result {
    let x_ticks: Vec<f64> = panel.x_ticks.iter().map(|&tick| tick as f64).collect();
    let log_axis = |ticks: &[f64], padding: f64| {
        let range = ticks[0] / padding..ticks[ticks.len() - 1] * padding;
        range.log_scale().with_key_points(ticks.to_vec())
    };
    let longest_name = panel.lines.iter().map(|line| line.name.chars().count()).max().unwrap_or(0);
    let mut chart = ChartBuilder::on(area)
        .caption(&panel.title, font(19))
        .margin(12)
        .margin_right((longest_name.min(MAX_LABEL_CHARS) * LETTER_WIDTH + 16) as u32)
        .x_label_area_size(42)
        .y_label_area_size(58)
        .build_cartesian_2d(
            log_axis(&x_ticks, 1.05),
            log_axis(y_ticks, if panel.is_throughput { 1.4 } else { 1.15 }),
        )?;
    chart
        .configure_mesh()
        .bold_line_style(GRID)
        .light_line_style(TRANSPARENT)
        .label_style(font(15))
        .x_label_formatter(&f64::to_string)
        .y_label_formatter(&|&tick| format!("{}", tick as f32))
        .x_desc(panel.x_label)
        .y_desc(&panel.y_label)
        .draw()?;

    let mut labels = Vec::new();
    for (line, colour) in panel.lines.iter().zip(COLOURS.into_iter().cycle()) {
        let Some(last) = line.points.last() else { continue };
        let medians = line.points.iter().map(|point| (point.x, point.y));
        let bar =
            |point: &Point| PathElement::new([(point.x, point.low), (point.x, point.high)], colour);
        chart.draw_series(LineSeries::new(medians.clone(), colour.stroke_width(2)))?;
        chart.draw_series(medians.map(|median| Circle::new(median, 3, colour.filled())))?;
        chart.draw_series(line.points.iter().map(bar))?;
        labels.push(Label {
            name: &line.name,
            colour,
            end: chart.backend_coord(&(last.x, last.y)),
        });
    }
    let (columns, rows) = chart.plotting_area().get_pixel_range();
    draw_labels(labels, columns.end, rows.end, area)
}

/// The label of a plotted line. `end` is the position of the line's last point, in pixels of the
/// whole image.
struct Label<'a> {
    name: &'a str,
    colour: RGBColor,
    end: (i32, i32),
}

/// Draws the labels to the right of the plot, each as close to the height of its line's last point
/// as possible without overlapping. `right` and `bottom` are the plot's edges, in pixels.
fn draw_labels(mut labels: Vec<Label<'_>>, right: i32, bottom: i32, area: &Area<'_>) -> Result {
    labels.sort_by_key(|label| label.end.1);
    let mut rows: Vec<i32> = labels.iter().map(|label| label.end.1).collect();
    // Overlapping labels push each other apart, a pixel at a time.
    while let Some(lower) = (1..rows.len()).find(|&i| rows[i] - rows[i - 1] < LINE_HEIGHT) {
        rows[lower - 1] -= 1;
        rows[lower] = (rows[lower] + 1).min(bottom);
    }

    let (left, top) = area.get_base_pixel();
    for (Label { name, colour, end }, row) in labels.into_iter().zip(rows) {
        let anchor = (right - left + 8, row - top);
        area.draw(&PathElement::new([(end.0 - left, end.1 - top), anchor], colour.mix(0.35)))?;
        let style = font(15).color(&colour).pos(Pos::new(HPos::Left, VPos::Center));
        let name: String = name.chars().take(MAX_LABEL_CHARS).collect();
        area.draw_text(&name, &style, (anchor.0 + 3, anchor.1))?;
    }
    Ok(())
}
