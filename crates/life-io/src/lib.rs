//! Reads and writes Game of Life pattern files.
//!
//! Reading a file produces a [`Document`], which holds its cells, rule, topology, generation and
//! comments. The format is detected from the content, not the file name. Gzip compression, byte
//! order marks, UTF-16 and all line ending conventions are handled automatically.
//!
//! ```
//! # mod life_engines { pub use life_core::*; pub use life_io as io; }
//! use life_engines::io::{Document, Format};
//!
//! let glider: Document = "#N Glider\nx = 3, y = 3\nbo$2bo$3o!".parse()?;
//! assert_eq!(glider.pattern().population(), 5);
//!
//! let mut cells = Vec::new();
//! life_engines::io::write(&glider, Format::Plaintext, &mut cells)?;
//! assert_eq!(cells, b"!Name: Glider\n.O.\n..O\nOOO\n");
//!
//! let error = "x = 3, y = 3, rule = 345/3/6\nbo$2bo$3o!".parse::<Document>().unwrap_err();
//! assert!(error.to_string().contains("Generations"));
//! # Ok::<(), life_engines::Error>(())
//! ```

#![forbid(unsafe_code)]

mod atomic_file;
mod background;
mod board;
mod document;
mod format;
#[doc(hidden)]
pub mod internal;
mod limits;
mod named;
mod placement;
mod read;
mod universe;
mod write;

pub use atomic_file::{AtomicFile, save};
pub use document::{Document, Warning};
pub use format::Format;
pub use named::{named, names};
pub use read::{Reader, open, read};
pub use universe::parse_rule;
pub use write::{write, write_gzip};
