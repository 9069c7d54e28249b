//! How each front end names its settings in messages.

use life_engines::Error;
use life_engines::io::internal::{GIVE_A_RULE, GIVE_A_TORUS, GIVE_DEAD_EDGES};

#[derive(Clone, Copy, Debug)]
pub struct Wording {
    /// What gives a rule.
    pub rule: &'static str,
    /// What asks for the plane.
    pub plane: &'static str,
    /// What asks for a torus.
    pub torus: &'static str,
    /// What asks for dead edges.
    pub dead_edges: &'static str,
    /// A whole clause.
    pub edges_need_a_size: &'static str,
    /// What gives a picture its generations, the gap between its frames, and its scale.
    pub generations: &'static str,
    pub every: &'static str,
    pub scale: &'static str,
}

impl Wording {
    pub const COMMAND: Self = Self {
        rule: "--rule",
        plane: "--edges none",
        torus: "--size WxH --edges wrap",
        dead_edges: "--edges dead",
        edges_need_a_size: "--edges needs --size WxH",
        generations: "-n",
        every: "--every",
        scale: "--scale",
    };

    pub const PYTHON: Self = Self {
        rule: "rule=",
        plane: "edges=\"none\"",
        torus: "size=(W, H), edges=\"wrap\"",
        dead_edges: "edges=\"dead\"",
        edges_need_a_size: "edges need a size",
        generations: "n=",
        every: "every=",
        scale: "scale=",
    };

    pub const JAVASCRIPT: Self = Self {
        rule: "the rule option",
        plane: "edges: \"none\"",
        torus: "size: [W, H], edges: \"wrap\"",
        dead_edges: "edges: \"dead\"",
        ..Self::PYTHON
    };

    /// A reader's error, with this front end's name for the setting that it asks for.
    pub(crate) fn reword(self, error: Error) -> Error {
        let message = error.to_string();
        let settings = [
            (GIVE_A_RULE, self.rule),
            (GIVE_A_TORUS, self.torus),
            (GIVE_DEAD_EDGES, self.dead_edges),
        ];
        for (in_rust, here) in settings {
            if let Some(start) = message.strip_suffix(in_rust) {
                return Error::new(error.kind(), format!("{start}{here}"));
            }
        }
        error
    }
}
