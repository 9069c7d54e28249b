//! The [`Pattern`] type. The `form` module defines the type and its read methods, and each of the
//! other modules implements one group of operations.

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
