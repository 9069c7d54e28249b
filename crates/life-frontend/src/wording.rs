//! How each front end names its settings in messages.

use life_engines::Error;
use life_engines::io::internal::{
    GIVE_A_RULE, GIVE_A_TORUS, GIVE_DEAD_EDGES, IS_AN_ARRAY, IS_AN_IMAGE,
};

/// The files that the reader refuses, and how Python reads them.
const PYTHON_READS: [(&str, &str); 2] = [
    (IS_AN_ARRAY, "in Python, life_engines.Universe(numpy.load(path)) reads it"),
    (
        IS_AN_IMAGE,
        "in Python with Pillow, \
         life_engines.Universe(numpy.array(PIL.Image.open(path).convert(\"L\")) < 128) \
         reads each dark pixel as a live cell",
    ),
];

#[derive(Clone, Copy, Debug)]
pub struct Wording {
    /// What gives a rule.
    pub rule: &'static str,
    /// The way to give the rule for a stamp, which takes no rule itself.
    pub rule_for_a_stamp: &'static str,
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
    /// Whether a line of Python may help this front end's users.
    pub suggests_python: bool,
}

impl Wording {
    pub const COMMAND: Self = Self {
        rule: "--rule",
        rule_for_a_stamp: "--rule",
        plane: "--edges none",
        torus: "--size WxH --edges wrap",
        dead_edges: "--edges dead",
        edges_need_a_size: "--edges needs --size WxH",
        generations: "-n",
        every: "--every",
        scale: "--scale",
        suggests_python: true,
    };

    pub const PYTHON: Self = Self {
        rule: "rule=",
        rule_for_a_stamp: "Universe(rule=...), and stamp the code into that universe",
        plane: "edges=\"none\"",
        torus: "size=(W, H), edges=\"wrap\"",
        dead_edges: "edges=\"dead\"",
        edges_need_a_size: "edges need a size",
        generations: "n=",
        every: "every=",
        scale: "scale=",
        suggests_python: true,
    };

    pub const JAVASCRIPT: Self = Self {
        rule: "the rule option",
        rule_for_a_stamp: "new Universe(null, { rule }), and stamp the code into that universe",
        plane: "edges: \"none\"",
        torus: "size: [W, H], edges: \"wrap\"",
        dead_edges: "edges: \"dead\"",
        suggests_python: false,
        ..Self::PYTHON
    };

    pub const PLAYGROUND: Self = Self {
        rule: "the field Rule under Open",
        rule_for_a_stamp: "the field Rule under Open",
        plane: "Endless plane",
        torus: "the field Rule under Open: type the rule, and after it a size such as :T200,200",
        dead_edges: "the field Rule under Open: type the rule, and after it a size such as :P200,200",
        ..Self::JAVASCRIPT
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
        match PYTHON_READS.iter().find(|(ending, _)| message.ends_with(ending)) {
            Some((_, how)) if self.suggests_python => {
                Error::new(error.kind(), format!("{message}; {how}"))
            }
            _ => error,
        }
    }
}
