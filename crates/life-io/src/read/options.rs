use life_core::Rule;

/// The caller's settings, which win over the file's.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub(crate) rule: Option<Rule>,
    /// How the user can give a rule, for a message that asks for one.
    pub(crate) rule_argument: &'static str,
    /// The same, for a torus of some size.
    pub(crate) torus_argument: &'static str,
    /// The same, for dead edges.
    pub(crate) dead_edges_argument: &'static str,
    /// For how many generations the pattern will be run, if that is known.
    pub(crate) generations: Option<u64>,
    pub(crate) grid_is_optional: bool,
    pub(crate) edges_are_given: bool,
    pub(crate) memory_limit: u64,
}
