//! Integration tests of `life-census`, combined into one binary so that they are linked only once.

mod codes;
mod descriptions;
mod growth;
mod search;
mod settling;
mod support;
mod verdicts;
