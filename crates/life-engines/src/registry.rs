//! The registry, which looks up engines by name.

use std::slice;

use life_core::{Config, Engine, Error, ErrorKind, Factory, Result};

/// The built-in engines that are disabled in this build, each with the Cargo feature that enables
/// it.
const DISABLED_ENGINES: &[(&str, &str)] = &[
    #[cfg(not(feature = "inplace"))]
    ("inplace", "inplace"),
    #[cfg(not(feature = "inplace"))]
    ("inplace-signed", "inplace"),
    #[cfg(not(feature = "rowbuffer"))]
    ("rowbuffer", "rowbuffer"),
    #[cfg(not(feature = "parallel"))]
    ("parallel", "parallel"),
    #[cfg(not(feature = "bitpacked"))]
    ("bitpacked", "bitpacked"),
    #[cfg(not(feature = "sparse"))]
    ("sparse", "sparse"),
    #[cfg(not(feature = "hashlife"))]
    ("hashlife", "hashlife"),
];

/// A collection of engines that can be looked up by name.
///
/// A registry is an ordinary value rather than global state. A program can add its own engines with
/// [`register`](Self::register).
///
/// ```
/// use life_engines::{Config, Registry};
///
/// let registry = Registry::builtin();
/// let for_the_plane = registry.iter().filter(|factory| factory.supports(&Config::plane()));
/// let names: Vec<_> = for_the_plane.map(|factory| factory.name()).collect();
/// assert_eq!(names, ["auto", "sparse", "hashlife"]);
/// ```
#[derive(Clone, Debug)]
pub struct Registry {
    factories: Vec<Factory>,
}

impl Registry {
    /// Creates a registry with no engines.
    pub fn empty() -> Self {
        Self { factories: Vec::new() }
    }

    /// Creates a registry with `auto` and every built-in engine whose Cargo feature is enabled.
    pub fn builtin() -> Self {
        let engines = [
            #[cfg(feature = "inplace")]
            life_inplace::factory(),
            #[cfg(feature = "inplace")]
            life_inplace::signed_factory(),
            #[cfg(feature = "rowbuffer")]
            life_rowbuffer::factory(),
            #[cfg(feature = "parallel")]
            life_parallel::factory(),
            #[cfg(feature = "bitpacked")]
            life_bitpacked::factory(),
            #[cfg(feature = "sparse")]
            life_sparse::factory(),
            #[cfg(feature = "hashlife")]
            life_hashlife::factory(),
        ];
        Self { factories: crate::auto::factory(&engines).into_iter().chain(engines).collect() }
    }

    /// Adds an engine. If one with the same name is already registered, replaces and returns it.
    ///
    /// A program's own engine therefore keeps working even if a later release adds a built-in
    /// engine with the same name.
    pub fn register(&mut self, factory: Factory) -> Option<Factory> {
        if let Some(old) = self.factories.iter_mut().find(|old| old.name() == factory.name()) {
            return Some(std::mem::replace(old, factory));
        }
        self.factories.push(factory);
        None
    }

    /// Returns the factory of the engine called `name`.
    ///
    /// # Errors
    /// Returns `InvalidInput` if there is no such engine. The message names the Cargo feature to
    /// enable if the engine is a disabled built-in, and otherwise lists the available engines.
    pub fn get(&self, name: &str) -> Result<&Factory> {
        let found = self.iter().find(|factory| factory.name() == name);
        found.ok_or_else(|| Error::new(ErrorKind::InvalidInput, self.why_missing(name)))
    }

    fn why_missing(&self, name: &str) -> String {
        if let Some((_, feature)) = DISABLED_ENGINES.iter().find(|(engine, _)| *engine == name) {
            return format!("the engine `{name}` needs the `{feature}` feature of life-engines");
        }
        if name == "auto" && Self::builtin().factories.is_empty() {
            let message = "the engine `auto` needs the feature of another engine to be enabled, \
                           such as the `bitpacked` feature of life-engines";
            return message.to_owned();
        }
        let names: Vec<_> = self.iter().map(Factory::name).collect();
        if names.is_empty() {
            return format!("unknown engine {name:?}; the registry has no engines");
        }
        format!("unknown engine {name:?}; the engines are {}", names.join(", "))
    }

    /// Builds the engine called `name` for `config`.
    ///
    /// # Errors
    /// Returns the errors of [`get`](Self::get) and [`Factory::build`].
    pub fn build(&self, name: &str, config: &Config) -> Result<Box<dyn Engine>> {
        self.get(name)?.build(config)
    }

    /// Returns an iterator over the engines, in the order in which they were added.
    pub fn iter(&self) -> slice::Iter<'_, Factory> {
        self.factories.iter()
    }
}

impl<'a> IntoIterator for &'a Registry {
    type Item = &'a Factory;
    type IntoIter = slice::Iter<'a, Factory>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
