//! Serde support. Each type is serialised through a plain proxy type. Deserialisation goes through
//! the type's normal constructor, so it rejects the same invalid values.

use alloc::borrow::ToOwned;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::tree::{NodeId, Square, TreeBuilder};
use crate::{Config, Edges, Error, ErrorKind, Grid, Pattern, Point, Result, Rule, Topology};

/// A plain data type that stands in for `T` during serialisation, so that serde's traits can be
/// derived on it instead of on `T`.
trait Form<T>: Sized {
    fn from_value(value: &T) -> Result<Self>;
    fn into_value(self) -> Result<T>;
}

macro_rules! serialize_through {
    ($($value:ty => $form:ty),*) => {$(
        impl Serialize for $value {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$form>::from_value(self).map_err(S::Error::custom)?.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $value {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$form>::deserialize(deserializer)?.into_value().map_err(D::Error::custom)
            }
        }
    )*};
}

serialize_through!(
    Rule => String,
    Edges => String,
    Config => ConfigForm,
    Grid => GridForm,
    Pattern => PatternForm
);

impl<T: core::fmt::Display + core::str::FromStr<Err = Error>> Form<T> for String {
    fn from_value(value: &T) -> Result<Self> {
        Ok(value.to_string())
    }

    fn into_value(self) -> Result<T> {
        self.parse()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Config", deny_unknown_fields)]
struct ConfigForm {
    topology: TopologyForm,
    #[serde(default)]
    rule: Rule,
    #[serde(default = "default_memory_limit")]
    memory_limit: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Topology", rename_all = "lowercase", deny_unknown_fields)]
enum TopologyForm {
    Board { width: usize, height: usize, edges: Edges },
    Plane,
}

fn default_memory_limit() -> u64 {
    Config::DEFAULT_MEMORY_LIMIT
}

impl Form<Config> for ConfigForm {
    fn from_value(config: &Config) -> Result<Self> {
        let topology = match config.topology() {
            Topology::Board { width, height, edges } => {
                TopologyForm::Board { width, height, edges }
            }
            Topology::Plane => TopologyForm::Plane,
        };
        Ok(Self { topology, rule: config.rule(), memory_limit: config.memory_limit() })
    }

    fn into_value(self) -> Result<Config> {
        let config = match self.topology {
            TopologyForm::Board { width, height, edges } => Config::board(width, height, edges),
            TopologyForm::Plane => Config::plane(),
        };
        Ok(config.with_rule(self.rule).with_memory_limit(self.memory_limit))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid", deny_unknown_fields)]
struct GridForm {
    width: usize,
    height: usize,
    /// One string per row, with `.` for a dead cell and `O` for a live cell. Empty if the width is
    /// 0.
    rows: Vec<String>,
}

impl Form<Grid> for GridForm {
    fn from_value(grid: &Grid) -> Result<Self> {
        let rows = grid.to_string().lines().map(str::to_owned).collect();
        Ok(Self { width: grid.width(), height: grid.height(), rows })
    }

    fn into_value(self) -> Result<Grid> {
        let Self { width, height, rows } = self;
        // Validate the rows before allocating, so that a wrong width or height cannot cause a huge
        // allocation.
        let row_count = if width == 0 { 0 } else { height };
        if rows.len() != row_count {
            let given = rows.len();
            return Err(invalid(format!(
                "a {width}x{height} grid must have {row_count} rows, not {given}"
            )));
        }
        for (y, row) in rows.iter().enumerate() {
            if let Some((x, other)) =
                row.char_indices().find(|(_, cell)| !matches!(cell, '.' | 'O'))
            {
                return Err(invalid(format!(
                    "row {y}, column {x}: a cell must be . or O, not {other:?}"
                )));
            }
            if row.len() != width {
                return Err(invalid(format!("row {y} has {} cells, not {width}", row.len())));
            }
        }

        let mut grid = Grid::new(width, height)?;
        for (y, row) in rows.iter().enumerate() {
            for (x, _) in row.match_indices('O') {
                grid.set(x, y, true);
            }
        }
        Ok(grid)
    }
}

/// A pattern serialised as a quadtree centred on the origin, so that a huge repetitive pattern
/// stays small. The last node is the root.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Pattern", deny_unknown_fields)]
struct PatternForm {
    squares: Vec<SquareForm>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Square", rename_all = "lowercase", deny_unknown_fields)]
enum SquareForm {
    /// An 8×8 block of cells, with one byte per row. Bit 0 is the leftmost cell of the row.
    Leaf([u8; 8]),
    /// An interior quadtree node with a side of 2^`level` cells. Each child is the 1-based index of
    /// an earlier node in the pattern's list of nodes, or 0 for an empty quadrant.
    Branch { level: u32, children: [usize; 4] },
}

impl Form<Pattern> for PatternForm {
    fn from_value(pattern: &Pattern) -> Result<Self> {
        let mut squares = Vec::new();
        pattern.fold(Point::ORIGIN, |square: Square<usize>| -> Result<usize> {
            squares.push(match square {
                Square::Leaf(cells) => SquareForm::Leaf(cells.to_le_bytes()),
                Square::Branch { level, children } => {
                    SquareForm::Branch { level, children: children.map(|child| child.unwrap_or(0)) }
                }
            });
            Ok(squares.len())
        })?;
        Ok(Self { squares })
    }

    fn into_value(self) -> Result<Pattern> {
        let mut tree = TreeBuilder::new();
        let mut nodes = vec![None];
        for square in self.squares {
            let node = square.resolve(&nodes).and_then(|square| tree.add(square));
            nodes.push(node.map_err(|error| error.context(format!("square {}", nodes.len())))?);
        }
        tree.finish(nodes.pop().flatten(), Point::ORIGIN)
    }
}

impl SquareForm {
    fn resolve(self, earlier: &[Option<NodeId>]) -> Result<Square<NodeId>> {
        match self {
            Self::Leaf(rows) => Ok(Square::Leaf(u64::from_le_bytes(rows))),
            Self::Branch { level, children } => {
                if let Some(child) = children.iter().find(|&&child| child >= earlier.len()) {
                    return Err(invalid(format!("its child {child} does not come before it")));
                }
                Ok(Square::Branch { level, children: children.map(|child| earlier[child]) })
            }
        }
    }
}

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::InvalidInput, message)
}
