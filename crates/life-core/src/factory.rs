use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use core::fmt;

use crate::{Config, Edges, Engine, Error, ErrorKind, Result, Rule, Topology};

type Build = dyn Fn(&Config) -> Result<Box<dyn Engine>> + Send + Sync;

/// A named way to build an engine. The registry, the benches and the conformance suite all take
/// one.
#[derive(Clone)]
pub struct Factory {
    name: String,
    summary: String,
    boards: bool,
    plane: bool,
    /// Whether the engine runs rules that are not Life-like, and those with B0.
    any_rule: bool,
    /// Whether those with B0 are left out again.
    refuses_b0: bool,
    only_rule: Option<Rule>,
    only_edges: Option<Edges>,
    build: Arc<Build>,
}

impl Factory {
    /// A factory for an engine that runs both boards and the plane, under Life-like rules without B0.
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
            refuses_b0: false,
            only_rule: None,
            only_edges: None,
            build: Arc::new(build),
        }
    }

    /// Restricts the engine to boards.
    #[must_use]
    pub fn boards_only(self) -> Self {
        Self { boards: true, plane: false, ..self }
    }

    /// Restricts the engine to the unbounded plane.
    #[must_use]
    pub fn plane_only(self) -> Self {
        Self { boards: false, plane: true, ..self }
    }

    /// Declares that the engine runs every [`Rule`], as by its
    /// [`next_of`](crate::Rule::next_of). Rules with B0 come only with boards.
    #[must_use]
    pub fn with_any_rule(self) -> Self {
        Self { any_rule: true, ..self }
    }

    /// Declares that the engine needs empty space to stay empty. This may come before or
    /// after [`with_any_rule`](Self::with_any_rule).
    #[must_use]
    pub fn without_b0(self) -> Self {
        Self { refuses_b0: true, ..self }
    }

    /// Restricts the engine to one rule, which may be of any family. The conformance suite then
    /// runs its cases under that rule.
    #[must_use]
    pub fn rule_only(self, rule: Rule) -> Self {
        Self { only_rule: Some(rule), any_rule: true, ..self }
    }

    /// Restricts the engine to boards with one kind of edges.
    #[must_use]
    pub fn edges_only(self, edges: Edges) -> Self {
        Self { only_edges: Some(edges), plane: false, ..self }
    }

    /// Returns the rule that was given to [`rule_only`](Self::rule_only).
    #[doc(hidden)]
    pub fn only_rule(&self) -> Option<Rule> {
        self.only_rule
    }

    /// The name by which users select the engine.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The idea of the engine, in one line.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// Whether the engine runs this kind of universe and rule. It may still be too large to build.
    pub fn supports(&self, config: &Config) -> bool {
        self.check(config).is_ok()
    }

    /// An engine with no live cells, at generation 0.
    ///
    /// # Errors
    /// `Unsupported` if the engine does not run this kind of universe or rule, `InvalidInput` for a
    /// board with no cells, and `MemoryLimit` for one that is too large.
    pub fn build(&self, config: &Config) -> Result<Box<dyn Engine>> {
        self.check(config)?;
        (self.build)(config)
    }

    /// Returns an error that explains why the engine does not support `config`, if it does not.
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
                "{rule} has B0, so all of the empty plane would be born; \
                 it runs on a torus that the pattern does not fill"
            )
        } else if !runs_topology {
            let runs = if self.boards { "boards" } else { "the plane" };
            format!("the engine `{name}` runs only {runs}, not the {topology}")
        } else if let (Some(only), Topology::Board { edges, .. }) = (self.only_edges, topology)
            && only != edges
        {
            format!("the engine `{name}` runs only boards with {only} edges, not the {topology}")
        } else if let Some(only) = self.only_rule.filter(|&only| only != rule) {
            format!("the engine `{name}` runs only {only}, not {rule}")
        } else if !self.any_rule && !rule.is_life_like() {
            format!("the engine `{name}` runs only B/S rules on eight neighbours, not {rule}")
        } else if rule.has_b0() && (self.refuses_b0 || !self.any_rule) {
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
