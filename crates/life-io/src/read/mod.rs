//! Reads a pattern file.
//!
//! No input is silently misread. Every part of it is parsed as data, reported as an error, or
//! skipped as a comment or title that cannot be data. A title is free text above the cells, and
//! each one is quoted in a warning.
//!
//! [`Reader`] passes the input through [`decode`] (gzip and text encodings) and [`text`] (line ends
//! and locations). [`detect`] then identifies the syntax, and that syntax's module parses the cells
//! into a [`draft::Draft`], which holds the logic that all formats share.

mod alphabet;
mod apgcode;
mod apgcode_prefix;
mod coordinates;
mod decode;
mod detect;
mod draft;
mod foreign;
mod frames;
mod json;
mod life;
mod lines;
mod macrocell;
mod matrix;
mod plaintext;
mod reader;
mod rle;
mod shape;
mod size_line;
mod tags;
mod text;

pub use decode::decode_text;
pub use reader::{Reader, open, read};
