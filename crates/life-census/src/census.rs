//! What a census finds.

use std::collections::BTreeMap;
use std::fmt;
use std::io::Write;

use life_core::Result;

use crate::objects::names::name_of;

/// One kind of object, and how many there were.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    pub(crate) apgcode: String,
    pub(crate) count: u64,
    pub(crate) first_soup: Option<String>,
}

impl Object {
    /// The canonical code, such as `xs4_33`. What grows for ever has one that starts with `yl` if it
    /// does so regularly, and else with `zz_`. Whatever else has not settled is `PATHOLOGICAL`.
    pub fn apgcode(&self) -> &str {
        &self.apgcode
    }

    /// How many there were.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The common name, such as `block`, of about the 60 commonest.
    pub fn name(&self) -> Option<&'static str> {
        name_of(&self.apgcode)
    }

    /// In a [`Search`](crate::Search), the ID of the first soup that made one.
    pub fn first_soup(&self) -> Option<&str> {
        self.first_soup.as_deref()
    }

    pub(crate) fn tally(codes: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Self> {
        let mut counts = BTreeMap::<String, u64>::new();
        for code in codes {
            match counts.get_mut(code.as_ref()) {
                Some(count) => *count += 1,
                None => drop(counts.insert(code.as_ref().to_owned(), 1)),
            }
        }
        let objects =
            counts.into_iter().map(|(apgcode, count)| Self { apgcode, count, first_soup: None });
        commonest_first(objects.collect())
    }
}

pub(crate) fn commonest_first(mut objects: Vec<Object>) -> Vec<Object> {
    objects.sort_by(|a, b| b.count.cmp(&a.count).then_with(|| a.apgcode.cmp(&b.apgcode)));
    objects
}

/// What a pattern turns into.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    pub(crate) objects: Vec<Object>,
    pub(crate) settles_at: Option<u64>,
    pub(crate) growth: Option<Growth>,
}

impl Census {
    /// The objects, the commonest first.
    ///
    /// Something that grows regularly counts as one object, and what it makes from then on is not
    /// counted. All that grows in another way, or has not settled, is one object, and the parts
    /// that have settled are counted beside it.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The first generation that is nothing but the objects, ships that escape included.
    pub fn settles_at(&self) -> Option<u64> {
        self.settles_at
    }

    /// How the pattern grows, if it was still growing. This is an observation, not a proof.
    pub fn growth(&self) -> Option<&Growth> {
        self.growth.as_ref()
    }

    /// Whether the pattern settled, or was seen to grow.
    pub(crate) fn has_verdict(&self) -> bool {
        self.settles_at.is_some() || self.growth.is_some()
    }

    /// Writes the columns `apgcode,count,name`, under a header.
    ///
    /// # Errors
    /// `Io`.
    pub fn write_csv(&self, mut output: impl Write) -> Result<()> {
        writeln!(output, "apgcode,count,name")?;
        for object in &self.objects {
            writeln!(
                output,
                "{},{},{}",
                object.apgcode,
                object.count,
                object.name().unwrap_or_default()
            )?;
        }
        Ok(output.flush()?)
    }
}

/// How a pattern grows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Growth {
    pub(crate) kind: GrowthKind,
    pub(crate) period: Option<u64>,
    pub(crate) output: Vec<Object>,
}

impl Growth {
    /// The kind of growth.
    pub fn kind(&self) -> GrowthKind {
        self.kind
    }

    /// The period of a gun, or for other linear growth that of the population's rise.
    pub fn period(&self) -> Option<u64> {
        self.period
    }

    /// The ships that a gun fires in each period.
    pub fn output(&self) -> &[Object] {
        &self.output
    }
}

/// It prints as `gun`, `linear`, `irregular`, `quadratic` or `explosive`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GrowthKind {
    /// It stays in place, and fires ships.
    Gun,
    /// It adds the same cells in each period, as a puffer does.
    Linear,
    /// It grows with no period that was found, and more slowly than the square of time.
    Irregular,
    /// It grows with the square of time, as a breeder or a spacefiller does.
    Quadratic,
    /// It fills the plane with chaos.
    Explosive,
}

impl fmt::Display for GrowthKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Gun => "gun",
            Self::Linear => "linear",
            Self::Irregular => "irregular",
            Self::Quadratic => "quadratic",
            Self::Explosive => "explosive",
        })
    }
}
