//! Implements `Serialize` for [`Description`].

use life_core::{Rect, Topology};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::census::{Census, Growth, Object};
use crate::description::Description;

#[derive(serde::Serialize)]
struct Universe {
    edges: String,
    width: Option<usize>,
    height: Option<usize>,
}

impl Universe {
    fn of(topology: Topology) -> Self {
        match topology {
            Topology::Board { width, height, edges } => {
                Self { edges: edges.to_string(), width: Some(width), height: Some(height) }
            }
            _ => Self { edges: "none".to_owned(), width: None, height: None },
        }
    }
}

#[derive(serde::Serialize)]
struct Row<'a> {
    apgcode: &'a str,
    count: u64,
    name: Option<&'a str>,
}

fn rows(objects: &[Object]) -> Vec<Row<'_>> {
    objects
        .iter()
        .map(|object| Row { apgcode: object.apgcode(), count: object.count(), name: object.name() })
        .collect()
}

impl Serialize for Description {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let analysis = self.analysis();
        let cycle = analysis.cycle();
        let population_cycle = analysis.population_cycle();
        let growth = self.census().and_then(Census::growth);
        let gun_output = growth.map(Growth::output).filter(|ships| !ships.is_empty());

        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("kind", &analysis.fate().to_string())?;
        map.serialize_entry("period", &cycle.map(|cycle| cycle.period()))?;
        map.serialize_entry("dx", &cycle.map(|cycle| cycle.displacement().0))?;
        map.serialize_entry("dy", &cycle.map(|cycle| cycle.displacement().1))?;
        map.serialize_entry("speed", &cycle.and_then(|cycle| cycle.speed()))?;
        map.serialize_entry("settles_at", &cycle.map(|cycle| cycle.start()))?;
        map.serialize_entry("population_period", &population_cycle.map(|cycle| cycle.period()))?;
        map.serialize_entry("population_settles_at", &population_cycle.map(|cycle| cycle.start()))?;
        map.serialize_entry("final_generation", &analysis.generation())?;
        map.serialize_entry("final_population", &analysis.pattern().population())?;

        map.serialize_entry("apgcode", &self.apgcode())?;
        map.serialize_entry("heat", &self.heat())?;
        map.serialize_entry("census", &self.census().map(|census| rows(census.objects())))?;
        map.serialize_entry("census_settles_at", &self.census().and_then(Census::settles_at))?;
        map.serialize_entry("settled_parts", &self.settled_parts().map(rows))?;
        map.serialize_entry("growth", &growth.map(|growth| growth.kind().to_string()))?;
        map.serialize_entry("growth_period", &growth.and_then(Growth::period))?;
        map.serialize_entry("gun_output", &gun_output.map(rows))?;
        map.serialize_entry("interrupted", &self.was_interrupted())?;

        map.serialize_entry("rule", &self.config.rule().to_string())?;
        map.serialize_entry("universe", &Universe::of(self.config.topology()))?;
        map.serialize_entry("generation", &self.generation)?;
        map.serialize_entry("population", &self.population)?;
        map.serialize_entry("x", &self.bounds.map_or(0, |live| live.origin().x))?;
        map.serialize_entry("y", &self.bounds.map_or(0, |live| live.origin().y))?;
        map.serialize_entry("width", &self.bounds.map_or(0, Rect::width))?;
        map.serialize_entry("height", &self.bounds.map_or(0, Rect::height))?;
        map.end()
    }
}
