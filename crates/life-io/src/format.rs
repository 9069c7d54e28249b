//! The supported file formats, with their names and file extensions.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use life_core::{Error, ErrorKind, Result};

/// A pattern file format. `FromStr` and `Display` use the short name shown with each variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `rle`: run-length encoding, the most common format. Stores the cells, rule, topology,
    /// generation and comments.
    Rle,
    /// `cells`: rows of `.` and `O`.
    Plaintext,
    /// `life105`: rectangular blocks of `.` and `*`, each preceded by its coordinates.
    Life105,
    /// `life106`: one line of coordinates per live cell.
    Life106,
    /// `mc`: a quadtree with shared nodes, for huge patterns. Stores the same information as RLE.
    Macrocell,
    /// `json`: a 0/1 matrix as nested arrays. The reader also accepts an object that contains a
    /// matrix or a list of live cells.
    Json,
    /// `csv`: a 0/1 matrix with one row per line. The reader also accepts a list of live cells
    /// under an `x,y` header.
    Csv,
    /// `apgcode`: the compact object identifier of the Catagolue pattern database, such as
    /// `xq4_153` for the glider. This format can be read but not written.
    Apgcode,
}

const WRITTEN: [Format; 7] = [
    Format::Rle,
    Format::Plaintext,
    Format::Life105,
    Format::Life106,
    Format::Macrocell,
    Format::Json,
    Format::Csv,
];

impl Format {
    /// Returns an iterator over the formats that can be written.
    pub fn writable() -> impl Iterator<Item = Self> {
        WRITTEN.into_iter()
    }

    /// Returns the format indicated by a file's extension, or `None` if the extension is unknown.
    ///
    /// Letter case and a trailing `.gz` are ignored. `.lif` and `.life` mean Life 1.05.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let name = path.as_ref().file_name()?.to_string_lossy().to_ascii_lowercase();
        match name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1 {
            "lif" | "life" => Some(Self::Life105),
            extension => Self::writable().find(|format| format.name() == extension),
        }
    }

    /// Returns `true` if the format stores the rule, the topology and the generation, which are all
    /// needed to resume a simulation.
    pub(crate) fn stores_full_state(self) -> bool {
        matches!(self, Self::Rle | Self::Macrocell)
    }

    /// Returns the format's short name, such as `rle`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Plaintext => "cells",
            Self::Life105 => "life105",
            Self::Life106 => "life106",
            Self::Macrocell => "mc",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Apgcode => "apgcode",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let mut formats = Self::writable().chain([Self::Apgcode]);
        formats.find(|format| format.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known = WRITTEN.map(Self::name).join(", ");
            Error::new(
                ErrorKind::InvalidInput,
                format!("unknown format {name:?}; the formats are {known}"),
            )
        })
    }
}
