use std::fmt;
use std::path::Path;
use std::str::FromStr;

use life_core::{Error, ErrorKind, Result};

/// A file format. It parses from, and prints as, the name given with each variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `rle`: run-length encoding, the usual format. It keeps everything.
    Rle,
    /// `cells`: rows of `.` and `O`.
    Plaintext,
    /// `life105`: positioned blocks of `.` and `*`.
    Life105,
    /// `life106`: a line of coordinates per cell.
    Life106,
    /// `mc`: a quadtree with shared nodes, for huge patterns. It keeps everything.
    Macrocell,
    /// `json`: a 0/1 matrix in brackets. An object with a matrix or a list of cells is also read.
    Json,
    /// `csv`: a 0/1 matrix with a row per line. A list of cells under `x,y` is also read.
    Csv,
    /// `apgcode`: a code such as `xq4_153`. It is read, but not written.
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
    /// The formats that can be written.
    pub fn writable() -> impl Iterator<Item = Self> {
        WRITTEN.into_iter()
    }

    /// The format that a file name asks for, in any letter case and ignoring a last `.gz`. `.lif`
    /// and `.life` mean Life 1.05.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let name = path.as_ref().file_name()?.to_string_lossy().to_ascii_lowercase();
        match name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1 {
            "lif" | "life" => Some(Self::Life105),
            extension => Self::writable().find(|format| format.name() == extension),
        }
    }

    /// Whether the format holds the rule, the grid and the generation, all that a run needs to go on.
    pub(crate) fn keeps_everything(self) -> bool {
        matches!(self, Self::Rle | Self::Macrocell)
    }

    /// The short name, such as `rle`.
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
