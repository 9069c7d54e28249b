//! Defines [`Factory`], which builds an engine and declares which rules and topologies the engine
//! supports.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use core::fmt;

use crate::{Config, Edges, Engine, Error, ErrorKind, Result, Rule, Topology};

type Build = dyn Fn(&Config) -> Result<Box<dyn Engine>> + Send + Sync;

/// A named constructor for an engine. The engine registry, the benchmarks and the conformance test
/// suite all accept a `Factory`.
#[derive(Clone)]
pub struct Factory {
    name: String,
    summary: String,
    boards: bool,
    plane: bool,
    /// Whether the engine supports every rule. If not, it supports only
    /// [Life-like](Rule::is_life_like) rules without [B0](Rule::has_b0).
    any_rule: bool,
    /// Whether to reject B0 rules, in which a cell with no live neighbours is born, even if
    /// `any_rule` is set.
    rejects_b0: bool,
    only_rule: Option<Rule>,
    only_edges: Option<Edges>,
    build: Arc<Build>,
}

impl Factory {
    /// Creates a factory for an engine that supports both finite boards and the unbounded plane.
    ///
    /// By default, the factory accepts only [Life-like](Rule::is_life_like) rules without
    /// [B0](Rule::has_b0) (birth with no live neighbours).
    pub fn new(
        name: impl Into<String>,
        summary: impl Into<String>,
        build: impl Fn(&Config) -> Result<Box<dyn Engine>> + Send + Sync + 'static,
    ) -> Self {
        let name = name.into();
        let summary = summary.into();
        Self {
            name,
            summary,
            boards: true,
            plane: true,
            any_rule: false,
            rejects_b0: false,
            only_rule: None,
            only_edges: None,
            build: Arc::new(build),
        }
    }

    /// Restricts the engine to finite boards, so that the unbounded plane is rejected.
    #[must_use]
    pub fn boards_only(self) -> Self {
        Self { boards: true, plane: false, ..self }
    }

    /// Restricts the engine to the unbounded plane.
    #[must_use]
    pub fn plane_only(self) -> Self {
        Self { boards: false, plane: true, ..self }
    }

    /// Declares that the engine supports every [`Rule`]: it computes the same next state for each
    /// cell as [`Rule::next_of`]. Rules with B0 (birth with no live neighbours) are still accepted
    /// only on finite boards.
    #[must_use]
    pub fn with_any_rule(self) -> Self {
        Self { any_rule: true, ..self }
    }

    /// Makes the factory reject rules with B0 (birth with no live neighbours). Use this for an
    /// engine that relies on empty space staying empty. It takes effect whether it is called before
    /// or after [`with_any_rule`](Self::with_any_rule).
    #[must_use]
    pub fn without_b0(self) -> Self {
        Self { rejects_b0: true, ..self }
    }

    /// Restricts the engine to a single rule, which need not be [Life-like](Rule::is_life_like).
    /// The conformance test suite then runs its cases under that rule.
    #[must_use]
    pub fn rule_only(self, rule: Rule) -> Self {
        Self { only_rule: Some(rule), any_rule: true, ..self }
    }

    /// Restricts the engine to finite boards with the given edge behaviour.
    #[must_use]
    pub fn edges_only(self, edges: Edges) -> Self {
        Self { only_edges: Some(edges), plane: false, ..self }
    }

    /// Returns the rule that was given to [`rule_only`](Self::rule_only).
    #[doc(hidden)]
    pub fn only_rule(&self) -> Option<Rule> {
        self.only_rule
    }

    /// Returns the name by which users select the engine.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns a one-line description of the engine's algorithm.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// Returns `true` if the engine supports the topology and rule of `config`. Building the engine
    /// can still fail, for example if the board is too large.
    pub fn supports(&self, config: &Config) -> bool {
        self.check(config).is_ok()
    }

    /// Builds an engine with no live cells, at generation 0.
    ///
    /// # Errors
    /// Returns `Unsupported` if the engine does not support the topology or rule, `InvalidInput` if
    /// the board has zero width or height, or `MemoryLimit` if the board is too large.
    pub fn build(&self, config: &Config) -> Result<Box<dyn Engine>> {
        self.check(config)?;
        (self.build)(config)
    }

    /// Checks that the engine supports `config`, and returns an error explaining why if it does
    /// not.
    #[doc(hidden)]
    pub fn check(&self, config: &Config) -> Result<()> {
        let name = &self.name;
        let topology = config.topology();
        let rule = config.rule();
        let runs_topology = match topology {
            Topology::Board { .. } => self.boards,
            Topology::Plane => self.plane,
        };
        let message = if topology == Topology::Plane && rule.has_b0() {
            format!(
                "{rule} has B0, so every empty cell of the plane would come alive; \
                 run it on a torus that the pattern does not fill"
            )
        } else if !runs_topology {
            let runs = if topology == Topology::Plane { "boards" } else { "the plane" };
            format!("the engine `{name}` runs only {runs}, not the {topology}")
        } else if let (Some(only), Topology::Board { edges, .. }) = (self.only_edges, topology)
            && only != edges
        {
            format!("the engine `{name}` runs only boards with {only} edges, not the {topology}")
        } else if let Some(only) = self.only_rule.filter(|&only| only != rule) {
            format!("the engine `{name}` runs only {only}, not {rule}")
        } else if !self.any_rule && !rule.is_life_like() {
            format!("the engine `{name}` runs only B/S rules on eight neighbours, not {rule}")
        } else if rule.has_b0() && (self.rejects_b0 || !self.any_rule) {
            format!(
                "the engine `{name}` runs only rules without B0 (birth in empty space), not {rule}"
            )
        } else {
            return Ok(());
        };
        Err(Error::new(ErrorKind::Unsupported, message))
    }
}

impl fmt::Debug for Factory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Factory({})", self.name)
    }
}
