//! [`Pattern`]. `form` holds the type and reads its cells; the files that build on it each add one
//! group of methods.

mod builder;
mod crop;
mod equality;
mod fold;
mod form;
mod from_tree;
mod transform;
mod words;

pub use builder::PatternBuilder;
pub use form::Pattern;
