//! Draws an SVG gallery of objects, such as blocks and gliders, each with its name and count. The
//! counts come from a census of one pattern, or from a search of many random patterns.

use std::collections::BTreeSet;

use life_core::internal::text::quoted;
use life_core::{Config, Point, Rect, Result, Rule};

use crate::palette::{ALIVE_RGB, DEAD_RGB, GRID_LINE_RGB};

const COLUMNS: usize = 6;
/// Side length of an object's picture. This and the following lengths are in pixels.
const PICTURE_SIDE: usize = 112;
const CARD_WIDTH: usize = 136;
const CARD_HEIGHT: usize = 168;
const MARGIN: usize = 24;
const HEADING_HEIGHT: usize = 56;

/// Maximum length, in characters, of the name shown under an object's picture. A longer name would
/// overlap that of the next object.
const MAX_LABEL_CHARS: usize = 17;

/// Minimum number of cells shown along each side of an object's picture, so that all small objects
/// are drawn at the same scale.
const MIN_CELLS_A_SIDE: u64 = 9;

/// Longest period for which an oscillator's picture shows every generation of its cycle. For a
/// longer period, only the first generation is drawn.
const MAX_PERIOD_TO_TRACE: u64 = 256;

/// One entry of a [`Sheet`]: a kind of object and its count.
#[derive(Clone, Copy, Debug)]
pub struct SheetItem<'a> {
    /// The object's apgcode, a canonical identifier that also encodes its cells.
    pub apgcode: &'a str,
    /// Number of occurrences of the object.
    pub count: u64,
    /// The object's common name, such as `block`, if it has one.
    pub name: Option<&'a str>,
}

/// A gallery of objects with a heading, which can be drawn as an SVG image.
#[derive(Clone, Debug)]
pub struct Sheet<'a> {
    /// The title, which describes the pattern or search that produced the objects.
    pub heading: String,
    /// The rule under which oscillators are run, to find the cells that they cover during their
    /// cycle.
    pub rule: Rule,
    /// The objects, in drawing order.
    pub items: Vec<SheetItem<'a>>,
}

impl<'a> Sheet<'a> {
    /// Creates a sheet that shows `objects`, with the heading and rule taken from `search`.
    pub fn of_search(search: &life_census::Search, objects: &'a [life_census::Object]) -> Self {
        let item = |object: &'a life_census::Object| SheetItem {
            apgcode: object.apgcode(),
            count: object.count(),
            name: object.name(),
        };
        let rule = search.rule();
        Self {
            heading: format!(
                "{} {} soups in {rule}",
                with_commas(search.soups()),
                search.symmetry()
            ),
            rule,
            items: objects.iter().map(item).collect(),
        }
    }

    /// Returns the sheet as a complete SVG document.
    ///
    /// # Errors
    /// Returns `InvalidInput` for a malformed apgcode, and `MemoryLimit` if there is not enough
    /// memory.
    pub fn to_svg(&self) -> Result<String> {
        let width = 2 * MARGIN + (COLUMNS - 1) * CARD_WIDTH + PICTURE_SIDE;
        let height = HEADING_HEIGHT + self.items.len().div_ceil(COLUMNS) * CARD_HEIGHT;
        let mut svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
             viewBox='0 0 {width} {height}' font-family='sans-serif' font-size='12' \
             fill='#e6edf3'>\n\
             <rect width='{width}' height='{height}' fill='{}'/>\n\
             <text x='{MARGIN}' y='36' font-size='18'>{}</text>\n",
            colour(DEAD_RGB),
            escaped(&self.heading),
        );
        for (index, item) in self.items.iter().enumerate() {
            let x = MARGIN + index % COLUMNS * CARD_WIDTH;
            let y = HEADING_HEIGHT + index / COLUMNS * CARD_HEIGHT;
            svg += &format!(
                "<g transform='translate({x} {y})'><title>{}</title>\n{}\n\
                 <text y='{}'>{}</text><text y='{}' fill='#9ba7b4'>× {}</text></g>\n",
                escaped(item.apgcode),
                object_svg(item.apgcode, self.rule)?,
                PICTURE_SIDE + 18,
                escaped(&shortened(item.name.unwrap_or(item.apgcode))),
                PICTURE_SIDE + 35,
                with_commas(item.count),
            );
        }
        Ok(svg + "</svg>\n")
    }
}

/// Returns a square SVG picture of an object. `apgcode` is an identifier that encodes the object's
/// cells, such as `xp2_7` for the blinker. For an oscillator, the encoded cells are drawn brightly,
/// and cells that are alive only at other times in its cycle are drawn faintly.
///
/// # Errors
/// Returns `InvalidInput` for a malformed apgcode, and `MemoryLimit` if there is not enough memory.
pub fn object_svg(apgcode: &str, rule: Rule) -> Result<String> {
    let contents = match phases(apgcode, rule)? {
        Some(phases) => phases.draw(),
        None => {
            let grows = apgcode.starts_with("yl") || apgcode.starts_with("zz_");
            let words = if grows { "grows" } else { "not settled" };
            format!(
                "<text x='50%' y='54%' text-anchor='middle' fill='#9ba7b4' \
                 font-family='sans-serif' font-size='14'>{words}</text>"
            )
        }
    };
    Ok(format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{PICTURE_SIDE}' height='{PICTURE_SIDE}' \
         viewBox='0 0 {PICTURE_SIDE} {PICTURE_SIDE}'>\
         <rect width='100%' height='100%' rx='6' fill='{}'/>{contents}</svg>",
        colour(GRID_LINE_RGB)
    ))
}

struct Phases {
    first: Vec<Point>,
    /// For an oscillator, the `(x, y)` coordinates of every cell that is alive in any generation of
    /// the cycle after the `first` one.
    ever_alive: BTreeSet<(i64, i64)>,
    bounds: Rect,
}

/// Decodes the object that `apgcode` identifies. If it is an oscillator, also runs it to find the
/// cells that are alive during the rest of its cycle. Returns `None` if the code does not describe
/// any cells, as is the case for a growing or unsettled pattern.
fn phases(apgcode: &str, rule: Rule) -> Result<Option<Phases>> {
    if !apgcode.starts_with('x') {
        return Ok(None);
    }
    let document = life_io::Reader::new().with_rule(rule).read(apgcode.as_bytes());
    let document = document.map_err(|error| error.context(quoted(apgcode)))?;
    let Some(mut bounds) = document.pattern().bounds() else { return Ok(None) };

    let mut ever_alive = BTreeSet::new();
    if let Some(period) = period_of_oscillator(apgcode).filter(|&p| p <= MAX_PERIOD_TO_TRACE) {
        let mut engine = life_sparse::factory().build(&Config::plane().with_rule(rule))?;
        engine.load(document.pattern())?;
        for _ in 1..period {
            engine.advance(1)?;
            ever_alive.extend(engine.snapshot()?.cells().map(|cell| (cell.x, cell.y)));
            bounds = engine.bounds().map_or(bounds, |live| live.union(bounds));
        }
    }
    Ok(Some(Phases { first: document.pattern().cells().collect(), ever_alive, bounds }))
}

fn period_of_oscillator(apgcode: &str) -> Option<u64> {
    apgcode.strip_prefix("xp")?.split_once('_')?.0.parse().ok()
}

impl Phases {
    fn draw(&self) -> String {
        let width = self.bounds.width();
        let height = self.bounds.height();
        let side = (width.max(height) + 2).max(MIN_CELLS_A_SIDE);
        let left = self.bounds.origin().x as f64 - (side - width) as f64 / 2.0;
        let top = self.bounds.origin().y as f64 - (side - height) as f64 / 2.0;
        let square = |x: i64, y: i64| format!("M{x} {y}m.05 .05h.9v.9h-.9z");
        let faint: String = self.ever_alive.iter().map(|&(x, y)| square(x, y)).collect();
        let bright: String = self.first.iter().map(|cell| square(cell.x, cell.y)).collect();
        format!(
            "<svg width='{PICTURE_SIDE}' height='{PICTURE_SIDE}' \
             viewBox='{left} {top} {side} {side}' fill='{}'>\
             <path opacity='.22' d='{faint}'/><path d='{bright}'/></svg>",
            colour(ALIVE_RGB)
        )
    }
}

fn colour([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn escaped(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

fn shortened(label: &str) -> String {
    if label.chars().count() <= MAX_LABEL_CHARS {
        return label.to_owned();
    }
    label.chars().take(MAX_LABEL_CHARS - 1).chain(['…']).collect()
}

/// Formats `number` with commas as thousands separators.
fn with_commas(number: u64) -> String {
    if number < 1000 {
        return number.to_string();
    }
    format!("{},{:03}", with_commas(number / 1000), number % 1000)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_oscillator_is_traced_in_the_given_rule() {
        let faint_cells =
            |rule: &str| phases("xp2_7", rule.parse().unwrap()).unwrap().unwrap().ever_alive.len();
        assert_eq!(faint_cells("B3/S23"), 3);
        assert_eq!(faint_cells("B3/S"), 2);
    }

    #[test]
    fn a_spaceship_from_another_rule_is_drawn() {
        let phases = phases("xq5_27", "tlife".parse().unwrap()).unwrap().unwrap();
        assert_eq!(phases.first.len(), 4);
    }

    #[test]
    fn labels_are_escaped() {
        let item = SheetItem { apgcode: "zz_<b>&", count: 1_002_030, name: None };
        let sheet = Sheet { heading: "</text>".to_owned(), rule: Rule::LIFE, items: vec![item] };
        let svg = sheet.to_svg().unwrap();
        for part in [">&lt;/text&gt;<", ">zz_&lt;b&gt;&amp;<", "× 1,002,030", ">grows<"] {
            assert!(svg.contains(part), "{part} is not in {svg}");
        }
    }
}
