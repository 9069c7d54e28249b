mod apgcode;
mod apgcode_prefix;
mod decode;
mod detect;
mod draft;
mod foreign;
mod hashes;
mod labels;
mod life;
mod lines;
mod macrocell;
mod matrix;
mod plaintext;
mod rle;
mod size_line;
mod tags;
mod text;

mod matrix_start;
mod reader;

pub use reader::{Reader, open, read};
