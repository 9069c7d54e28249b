//! The names that each front end uses for its options in error messages.

use life_core::internal::Hint;
use life_engines::Error;

const LOAD_ARRAY_IN_PYTHON: &str = "; in Python, life_engines.Universe(numpy.load(path)) reads it";
const LOAD_IMAGE_IN_PYTHON: &str = "; in Python with Pillow, \
     life_engines.Universe(numpy.array(PIL.Image.open(path).convert(\"L\")) < 128) \
     reads each dark pixel as a live cell";

#[derive(Clone, Copy, Debug)]
pub struct Wording {
    /// The option that sets the rule.
    pub rule: &'static str,
    /// Instructions for setting the rule when pasting a pattern into an existing universe with
    /// `stamp`. They differ from `rule` because `stamp` has no rule option of its own.
    pub rule_for_a_stamp: &'static str,
    /// The option that selects the unbounded plane.
    pub plane: &'static str,
    /// The options that select a torus.
    pub torus: &'static str,
    /// The option that selects dead edges.
    pub dead_edges: &'static str,
    /// The error message for when the user chooses the board's edges but gives no size. For
    /// example, `--edges needs --size WxH`.
    pub edges_need_a_size: &'static str,
    /// The option that sets how many generations to run when rendering an image.
    pub generations: &'static str,
    /// The option that sets the number of generations between frames.
    pub every: &'static str,
    /// The option that sets the size of a cell in an image.
    pub scale: &'static str,
    /// Whether error messages may suggest Python code to this front end's users.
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
        rule_for_a_stamp: "Universe(rule=...), and stamp the apgcode into that universe",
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
        rule_for_a_stamp: "new Universe(null, { rule }), and stamp the apgcode into that universe",
        plane: "edges: \"none\"",
        torus: "size: [W, H], edges: \"wrap\"",
        dead_edges: "edges: \"dead\"",
        suggests_python: false,
        ..Self::PYTHON
    };

    pub const PLAYGROUND: Self = Self {
        rule: "the Rule field under Open",
        rule_for_a_stamp: "the Rule field under Open",
        plane: "Endless plane",
        torus: "the Rule field under Open: type the rule, and after it a size such as :T200,200",
        dead_edges: "the Rule field under Open: type the rule, and after it a size such as :P200,200",
        ..Self::JAVASCRIPT
    };

    /// Rewrites any advice in the error's message to use this front end's option names.
    pub(crate) fn reword(self, error: Error) -> Error {
        let Some(hint) = error.hint() else { return error };
        let text = match hint {
            Hint::SetRule => self.rule,
            Hint::SetTorus => self.torus,
            Hint::SetDeadEdges => self.dead_edges,
            Hint::LoadArray if self.suggests_python => LOAD_ARRAY_IN_PYTHON,
            Hint::LoadImage if self.suggests_python => LOAD_IMAGE_IN_PYTHON,
            Hint::LoadArray | Hint::LoadImage => "",
        };
        error.with_hint(hint, text)
    }
}
