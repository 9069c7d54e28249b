//! The result types of a census, which counts the objects that a pattern leaves once it has
//! settled.

use std::collections::BTreeMap;
use std::fmt;
use std::io::Write;

use life_core::Result;

use crate::objects::names::name_of;

/// One kind of object, such as the block, and its number of occurrences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    pub(crate) apgcode: String,
    pub(crate) count: u64,
    pub(crate) first_soup: Option<String>,
}

impl Object {
    /// Returns the object's apgcode, a canonical identifier such as `xs4_33` for the block.
    ///
    /// The code of a pattern that grows without bound starts with `yl` if the growth is linear and
    /// periodic, and with `zz_` otherwise. Anything else that has not settled is `PATHOLOGICAL`.
    pub fn apgcode(&self) -> &str {
        &self.apgcode
    }

    /// Returns the number of occurrences of this object.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Returns the object's common name, such as `block`. Only about 60 of the most common objects
    /// have a name.
    pub fn name(&self) -> Option<&'static str> {
        name_of(&self.apgcode)
    }

    /// Returns the ID of the first random starting pattern that produced this object, or `None` if
    /// the object does not come from a [`Search`](crate::Search).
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

/// The objects that a pattern evolves into, with their counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    pub(crate) objects: Vec<Object>,
    pub(crate) settles_at: Option<u64>,
    pub(crate) growth: Option<Growth>,
}

impl Census {
    /// Returns the objects, most common first.
    ///
    /// A part of the pattern that grows periodically, such as a glider gun, counts as one object.
    /// Whatever it emits after the growth has begun is not counted. All the parts that grow
    /// irregularly or have not settled count together as one object. The parts that have settled
    /// are counted as usual.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// Returns the generation at which the pattern settled, or `None` if it did not. From that
    /// generation on, it consists only of the counted [objects](Self::objects), which include any
    /// escaping spaceships.
    pub fn settles_at(&self) -> Option<u64> {
        self.settles_at
    }

    /// Returns details of the pattern's growth, or `None` if no growth was detected. Growth is
    /// inferred from a finite run, so it is not proven to continue forever.
    pub fn growth(&self) -> Option<&Growth> {
        self.growth.as_ref()
    }

    /// Returns `true` if the pattern settled or was found to grow.
    pub(crate) fn has_verdict(&self) -> bool {
        self.settles_at.is_some() || self.growth.is_some()
    }

    /// Writes the objects as CSV, with a header row and the columns `apgcode,count,name`.
    ///
    /// # Errors
    /// Returns `Io` if writing fails.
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

/// Describes a pattern that grows without bound: its kind of growth, its period, and any spaceships
/// that it emits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Growth {
    pub(crate) kind: GrowthKind,
    pub(crate) period: Option<u64>,
    pub(crate) output: Vec<Object>,
}

impl Growth {
    /// Returns the kind of growth.
    pub fn kind(&self) -> GrowthKind {
        self.kind
    }

    /// Returns the period in generations, or `None` if the growth is not periodic.
    ///
    /// For a gun, this is the period of the gun itself. For other linear growth, it is the interval
    /// at which the population's changes repeat.
    pub fn period(&self) -> Option<u64> {
        self.period
    }

    /// Returns the spaceships that a gun emits in each period. The list is empty for other kinds of
    /// growth.
    pub fn output(&self) -> &[Object] {
        &self.output
    }
}

/// A category of unbounded growth. Displays as `gun`, `linear`, `irregular`, `quadratic` or
/// `explosive`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GrowthKind {
    /// The pattern stays in place and periodically emits spaceships.
    Gun,
    /// The pattern grows by the same amount in each period. An example is a puffer, which moves and
    /// leaves debris behind.
    Linear,
    /// The population grows more slowly than the square of time, and no period was found.
    Irregular,
    /// The population grows with the square of time. Examples are a breeder, which keeps building
    /// guns, and a spacefiller, which covers the plane with a stable pattern.
    Quadratic,
    /// The pattern expands chaotically and fills the plane.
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
