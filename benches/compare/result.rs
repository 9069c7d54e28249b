//! Any failure ends the comparison, so errors need no type of their own.

pub(crate) type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;
