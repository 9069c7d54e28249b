//! Defines a new engine, checks it with the conformance suite, registers it and benchmarks it.

use life_engines::analysis::Sweep;
use life_engines::bytes::{self, ByteBoard, Scratch};
use life_engines::{Edges, Registry, conformance};

/// Advances the board by one generation. Each live cell increments the totals of its 3×3
/// neighbourhood, so dead cells cost almost nothing.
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
    let summary = "each live cell increments its neighbours' counts";
    let factory = bytes::factory("scatter", summary, |width, height| width * height, step);
    println!("passes {} cases", conformance::check(&factory)?);

    let mut registry = Registry::builtin();
    registry.register(factory);
    let sweep = Sweep::new().with_sizes([32, 128]).with_threads([1]).with_edges(Edges::Wrap);
    println!("{}", sweep.run(&registry)?);
    Ok(())
}
