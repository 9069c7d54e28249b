//! An engine with a loaded pattern, and operations to edit and export its cells.

use std::io;

use life_core::internal::{PollTimer, with_capacity};
use life_engines::io::{Document, Format};
use life_engines::{
    Config, Edges, Engine, Error, ErrorKind, Factory, Grid, Pattern, Point, Poll, Rect, Result,
    Rule, Soup, Topology, census, check,
};

use crate::overrides::check_stamp;
use crate::turn::Turn;
use crate::wording::Wording;

const PICOSECONDS_PER_LISTED_CELL: u64 = 10_000;

/// Creates a document from `grid`, on a board of the same size with dead edges.
pub fn board(grid: Grid) -> Result<Document> {
    let config = Config::board(grid.width(), grid.height(), Edges::Dead);
    Ok(Document::new(Pattern::from_grid(Point::ORIGIN, grid)?).with_config(&config))
}

/// An engine, together with the metadata (such as the name and comments) of the pattern loaded into
/// it.
#[derive(Debug)]
pub struct Loaded {
    pub engine: Box<dyn Engine>,
    /// The source document with its cells removed, because keeping them would double the memory
    /// use.
    pub metadata: Document,
}

impl Loaded {
    /// Builds an engine and loads `document` into it. The user's choice of rule, size and edges
    /// ([`Overrides`](crate::Overrides)) must already have been applied to the document.
    pub fn new(document: Document, engine: &Factory, max_memory: u64) -> Result<Self> {
        let mut engine = engine.build(&document.config().with_memory_limit(max_memory))?;
        engine.load_at(document.pattern(), document.generation())?;
        Ok(Self { engine, metadata: document.with_pattern(Pattern::default()) })
    }

    /// Returns the engine's generation plus `generations`, or an error if that exceeds the
    /// generation limit.
    pub fn target(&self, generations: u64) -> Result<u64> {
        check::advance(self.engine.generation(), generations)
    }

    /// Returns `true` if the engine's rule supports a census, which counts the objects left when a
    /// pattern settles. Only the rule is checked, although a census also requires the unbounded
    /// plane.
    pub fn has_a_rule_for_a_census(&self) -> bool {
        let rule = self.engine.config().rule();
        rule.is_isotropic() && !rule.has_b0()
    }

    /// Returns a document with the engine's current cells and generation. It keeps the name and
    /// comments of the document that was loaded.
    pub fn document(&self) -> Result<Document> {
        let cells = self.engine.snapshot()?;
        Ok(self.metadata.clone().with_pattern(cells).with_generation(self.engine.generation()))
    }

    /// Returns a copy of the [`document`](Self::document) with the rotation or flip `turn` applied
    /// `times` times.
    pub fn turned(&self, turn: Turn, times: u8) -> Result<Document> {
        // Perform a 180° rotation as two flips. Flips stay inside the bounding box, whereas an
        // intermediate 90° rotation could exceed the coordinate limit.
        let has_half_turn = turn == Turn::Clockwise && times % 4 >= 2;
        let half_turn = [Turn::LeftRight, Turn::TopBottom].into_iter().filter(|_| has_half_turn);
        let mut turns = half_turn.chain((times % 2 == 1).then_some(turn));
        turns.try_fold(self.document()?, |document, turn| turn.of_document(document))
    }

    /// Returns `true` if both engines have the same rule, topology and cells. Their generation
    /// numbers may differ.
    pub fn equals(&self, other: &Self) -> Result<bool> {
        let outline = |Self { engine, .. }: &Self| {
            (engine.config().rule(), engine.config().topology(), engine.population())
        };
        Ok(outline(self) == outline(other) && self.engine.snapshot()? == other.engine.snapshot()?)
    }

    /// Returns the coordinates of the live cells as a flat list `[x0, y0, x1, y1, ...]`, in
    /// row-major order.
    pub fn coordinates(&self, poll: Poll<'_>) -> Result<Vec<i64>> {
        let population = self.engine.population();
        let bytes = population.saturating_mul(2 * size_of::<i64>() as u128);
        check::memory(self.engine.config(), bytes)
            .map_err(|error| error.context(format_args!("as a list of {population} cells")))?;
        let mut coordinates = with_capacity(2 * population as usize)?;
        let mut timer = PollTimer::default();
        for cell in self.engine.snapshot()?.cells() {
            coordinates.extend([cell.x, cell.y]);
            timer.add(1, PICOSECONDS_PER_LISTED_CELL);
            timer.poll_if_due(poll, self.engine.generation())?;
        }
        Ok(coordinates)
    }

    /// Replaces all cells with the live cells in a flat list of x and y coordinates. This is the
    /// inverse of [`coordinates`](Self::coordinates).
    pub fn load_coordinates(&mut self, coordinates: &[i64]) -> Result<()> {
        let cells = coordinates.as_chunks().0.iter().map(|&[x, y]| Point::new(x, y));
        self.engine.load(&Pattern::from_cells(cells)?)
    }

    /// Fills `area` with random cells, or the whole board if `area` is `None`.
    pub fn fill_random(&mut self, area: Option<Rect>, density: f64, seed: u64) -> Result<()> {
        let config = self.engine.config();
        let board = (config.topology() != Topology::Plane).then(|| config.topology().extent());
        let Some(area) = area.or(board) else {
            let message = "cannot fill the whole unbounded plane; pass a rectangle as `window`";
            return Err(Error::new(ErrorKind::InvalidInput, message));
        };
        let words = u128::from(area.width().div_ceil(64)) * u128::from(area.height());
        check::memory(config, words.saturating_mul(8))?;
        let soup = Soup::new(area.width() as usize, area.height() as usize);
        self.engine.write(area.origin(), &soup.with_density(density).with_seed(seed).grid()?)
    }

    /// Returns the name of the edge behaviour: `dead`, `wrap`, or `none` for the unbounded plane.
    pub fn edges(&self) -> String {
        match check::board(self.engine.config()) {
            Ok((_, _, edges)) => edges.to_string(),
            Err(_) => "none".to_owned(),
        }
    }

    /// Adds the live cells of `document` to the engine, with the document's top left at `corner`.
    pub fn stamp(&mut self, corner: Point, document: &Document, wording: Wording) -> Result<()> {
        check_stamp(document, self.engine.config().rule(), wording)?;
        // If the document is a finite board, such as an array, put the board's corner at `corner`,
        // including any dead rows and columns. If it is on the unbounded plane, put the corner of
        // its live cells' bounding box there.
        let placed = match document.config().topology() {
            Topology::Plane => document.pattern().move_to(corner)?,
            _ => document.pattern().translate(corner.x, corner.y)?,
        };
        self.engine.stamp(&placed)
    }

    /// Serialises the current cells in `format`, and returns the text with any warnings.
    pub fn text(&self, format: Format) -> Result<(String, Vec<String>)> {
        if format != Format::Apgcode {
            return text_of(&self.document()?, format);
        }
        apgcode_of(&self.engine.snapshot()?, self.engine.config().rule())
    }
}

/// Encodes `pattern` as an apgcode, the identifier used by the Catagolue pattern database. An
/// apgcode does not store the rule, so a warning is also returned if `rule` is not B3/S23.
pub fn apgcode_of(pattern: &Pattern, rule: Rule) -> Result<(String, Vec<String>)> {
    let mut warnings = Vec::new();
    if rule != Rule::LIFE {
        warnings
            .push(format!("an apgcode cannot hold the rule {rule}, and will read back as B3/S23"));
    }
    Ok((census::apgcode(pattern, rule)?, warnings))
}

fn text_of(document: &Document, format: Format) -> Result<(String, Vec<String>)> {
    let mut text = LimitedText::default();
    let written = life_engines::io::write(document, format, &mut text);
    if text.is_full {
        let message = format!(
            "the pattern is too large to hold in memory as {format} text; try the more compact \
             macrocell format (mc)"
        );
        return Err(Error::new(ErrorKind::MemoryLimit, message));
    }
    let warnings = written?.iter().map(ToString::to_string).collect();
    Ok((String::from_utf8(text.bytes).map_err(io::Error::other)?, warnings))
}

/// An in-memory writer that returns an error when it runs out of memory, where writing to a plain
/// `Vec` would abort the process.
#[derive(Default)]
struct LimitedText {
    bytes: Vec<u8>,
    is_full: bool,
}

impl io::Write for LimitedText {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        /// Maximum length of the text. On 32-bit targets this is 256 MiB, which still fits in a
        /// JavaScript string.
        const MAX_BYTES: usize = usize::MAX / 16;

        let len = self.bytes.len() + more.len();
        self.is_full |= len > MAX_BYTES || self.bytes.try_reserve(more.len()).is_err();
        if self.is_full {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        self.bytes.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
