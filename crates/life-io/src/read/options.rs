use life_core::Rule;

/// The caller's settings, which win over the file's.
#[derive(Clone, Debug)]
pub(super) struct Options {
    pub(super) rule: Option<Rule>,
    pub(super) grid_is_optional: bool,
    pub(super) memory_limit: u64,
}
