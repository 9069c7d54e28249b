//! A new engine: written, checked by the conformance suite, registered and raced.

use life_engines::analysis::Race;
use life_engines::bytes::{self, ByteBoard, Scratch};
use life_engines::{Config, Edges, Registry, Soup, conformance};

/// Each live cell adds one to the 3×3 around it, so dead cells cost almost nothing.
fn step(board: &mut ByteBoard, totals: &mut Scratch) {
    let (width, height, rule, edges) = (board.width(), board.height(), board.rule(), board.edges());
    totals.fill(0);
    for (i, _) in board.cells().iter().enumerate().filter(|&(_, &cell)| cell == 1) {
        for y in edges.around(i / width, height) {
            edges.around(i % width, width).for_each(|x| totals[y * width + x] += 1);
        }
    }
    for (cell, total) in board.cells_mut().iter_mut().zip(totals.iter()) {
        *cell = rule.next(*cell == 1, total - *cell).into();
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let factory = bytes::factory(
        "scatter",
        "live cells count for their neighbours",
        |width, height| width * height,
        step,
    );
    println!("passes {} cases", conformance::check(&factory)?);

    let mut registry = Registry::builtin();
    registry.register(factory);

    let config = Config::board(128, 128, Edges::Wrap);
    let race = Race::new(config.clone(), Soup::new(128, 128).pattern()?, 100);
    let entrants = registry.iter().filter(|factory| factory.supports(&config));
    let laps = entrants.map(|factory| race.run(factory)).collect::<Result<Vec<_>, _>>()?;
    let referee = race.run(&conformance::reference())?;
    assert!(race.disagreements(&referee, &laps)?.is_empty());
    for lap in &laps {
        println!("{:16}{:>10.0} generations/s", lap.name(), lap.generations_per_second());
    }
    Ok(())
}
