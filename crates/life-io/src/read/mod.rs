mod apgcode;
mod decode;
mod detect;
mod draft;
mod life;
mod lines;
mod macrocell;
mod matrix;
mod plaintext;
mod rle;
mod tags;
mod text;

mod matrix_start;
mod options;
mod reader;

pub use reader::{Reader, open, read};
