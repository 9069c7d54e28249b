//! A game loop that edits the board, steps it, and draws it into a pixel buffer.

use life_engines::{Change, Config, Edges, Grid, Point, Registry, Result, io};

const WIDTH: usize = 640;
const HEIGHT: usize = 480;
const BLACK: u32 = 0xff00_0000;
const WHITE: u32 = 0xffff_ffff;
const GREEN: u32 = 0xff00_ff00;

fn main() -> Result<()> {
    let mut life = Registry::builtin().build("auto", &Config::board(WIDTH, HEIGHT, Edges::Wrap))?;
    life.stamp(&io::named("glider")?.pattern().move_to(Point::new(1, 1))?)?;

    // The buffers are allocated once, and reused for every frame.
    let mut before = Grid::new(WIDTH, HEIGHT)?;
    let mut after = Grid::new(WIDTH, HEIGHT)?;
    let mut pixels = vec![BLACK; WIDTH * HEIGHT];
    for frame in 0..4 {
        // Simulate the player clicking on a cell.
        life.set(Point::new(8 + frame % 3, 2), true)?;

        life.read(Point::ORIGIN, &mut before);
        life.step()?;
        life.read(Point::ORIGIN, &mut after);

        after.copy_to(&mut pixels, BLACK, WHITE)?;
        for change in after.changes_since(&before) {
            if let Change::Born(x, y) = change {
                pixels[y * WIDTH + x] = GREEN;
            }
        }
        present(life.generation(), &pixels);
    }
    Ok(())
}

/// Prints the top left corner. A game would hand the pixels to its window here.
fn present(generation: u64, pixels: &[u32]) {
    let mark = |&pixel| match pixel {
        BLACK => '.',
        GREEN => '+',
        _ => 'O',
    };
    println!("generation {generation}");
    for row in pixels.chunks(WIDTH).take(6) {
        println!("{}", String::from_iter(row[..12].iter().map(mark)));
    }
}
