//! Steps a board and a plane pattern on every engine. Node calls it.

use life_engines::{Config, Edges, Pattern, Registry, Result, Soup, io};

/// The number of engines that reach `population`.
fn agreeing(config: &Config, start: &Pattern, generations: u64, population: u128) -> Result<u32> {
    let mut count = 0;
    for factory in Registry::builtin().iter() {
        if !factory.supports(config) {
            continue;
        }
        let mut life = factory.build(config)?;
        life.load(start)?;
        life.advance(generations)?;
        if life.snapshot()?.cells().count() as u128 == population {
            count += 1;
        }
    }
    Ok(count)
}

/// A failure is a trap or an exit code, and Node sees both. Golly gives the same populations.
fn main() -> Result<()> {
    let board = Config::board(100, 70, Edges::Wrap);
    let soup = Soup::new(100, 70).pattern()?;
    assert_eq!(agreeing(&board, &soup, 100, 531)?, 7);
    assert_eq!(agreeing(&Config::plane(), io::named("acorn").unwrap().pattern(), 5206, 633)?, 3);

    let mut boards = Soup::new(100, 70).grid()?.to_rows::<u8>().concat().repeat(100);
    life_engines::batch::advance(&mut boards, &board, 100)?;
    assert_eq!(boards.iter().filter(|&&cell| cell == 1).count(), 100 * 531);
    Ok(())
}
