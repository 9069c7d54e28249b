//! A game's loop: edit, step, then draw a viewport with its births and deaths.

use life_engines::{Change, Config, Edges, Grid, Point, Registry, Result, io};

fn main() -> Result<()> {
    let mut life = Registry::builtin().build("auto", &Config::board(640, 480, Edges::Wrap))?;
    life.stamp(&io::named("glider")?.pattern().move_to(Point::new(101, 101))?)?;

    // The buffers are made once, and used again for every frame.
    let camera = Point::new(100, 100);
    let (mut before, mut after) = (Grid::new(12, 6)?, Grid::new(12, 6)?);
    for frame in 0..4 {
        // The player clicks.
        life.set(Point::new(108 + frame % 3, 102), true)?;

        life.read(camera, &mut before);
        life.step()?;
        life.read(camera, &mut after);

        println!("generation {}\n{after}", life.generation());
        for change in after.changes_since(&before) {
            match change {
                Change::Born(x, y) => print!("+{x},{y} "),
                Change::Died(x, y) => print!("-{x},{y} "),
            }
        }
        println!("\n");
    }
    Ok(())
}
