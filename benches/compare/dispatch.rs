//! The `dispatch` table: compares `life_engines::advance` with each function that it dispatches to.

use life_engines::analysis::internal::bench::averaged;
use life_engines::{Config, Edges, Grid, Pattern, Point, Registry, Soup, batch, bitpacked};

use crate::table::{figure, print_header, print_row, times};
use crate::timing::{Contestant, sample};
use crate::{Options, Result};

const GENERATIONS: [u64; 5] = [1, 100, 400, 3000, 100_000];

/// Maximum number of cell updates for which `bitpacked` is timed, since it cannot skip work.
const MAX_UPDATES_WITHOUT_SKIPPING: f64 = 1e11;

/// Maximum number of boards for which `auto` and `bitpacked` are timed, since they process one
/// board at a time.
const MAX_BOARDS_FOR_AUTO: usize = 100;

type Call = fn(&mut [u8], &Config, u64) -> life_engines::Result<()>;

const CALLS: [(&str, Call); 4] = [
    ("advance", life_engines::advance),
    ("bitpacked", packed),
    ("batch", batch::advance),
    ("auto", auto),
];

struct Work {
    name: String,
    side: usize,
    cells: Vec<u8>,
}

pub(crate) fn beside_named_calls(options: &Options) -> Result {
    let mut columns = vec!["Work", "Generations"];
    columns.extend(CALLS.map(|(name, _)| name));
    columns.push("advance ÷ the best other");
    print_header("The top-level `advance`, milliseconds", &columns);
    for work in all_work()? {
        if work.name.contains(&options.only) {
            for generations in GENERATIONS {
                work.print_times(generations, options)?;
            }
        }
    }
    Ok(())
}

fn all_work() -> Result<Vec<Work>> {
    let mut all = Vec::new();
    for (side, count) in [(25, 1), (128, 1), (300, 1), (2000, 1), (20, 100_000), (512, 8)] {
        let cells = Soup::new(side, side * count).grid()?.to_rows().concat();
        all.push(Work { name: format!("{count} of {side}², soup"), side, cells });
    }
    for side in [300, 1000, 4000] {
        let mut cells = vec![0; side * side];
        for (y, row) in Soup::new(16, 16).grid()?.to_rows().iter().enumerate() {
            cells[(side / 2 + y) * side + side / 2..][..16].copy_from_slice(row);
        }
        all.push(Work { name: format!("1 of {side}², quiet"), side, cells });
    }
    Ok(all)
}

impl Work {
    fn print_times(&self, generations: u64, options: &Options) -> Result {
        let config = &Config::board(self.side, self.side, Edges::Dead);
        let contestant = |(_, call): (&str, Call)| -> Contestant<'_, _> {
            let advance = move |cells: &mut Vec<u8>| Ok(call(cells, config, generations)?);
            Box::new(move || averaged(|| sample(self.cells.clone(), advance)))
        };
        let suits = |&(name, _): &(&str, Call)| self.suits(name, generations);
        let seconds = options.seconds(CALLS.into_iter().filter(suits).map(contestant).collect())?;
        let best_other = seconds[1..].iter().copied().fold(f64::INFINITY, f64::min);
        let mut entries = seconds.iter().map(|seconds| figure(seconds * 1e3));
        let mut row = vec![self.name.clone(), generations.to_string()];
        row.extend(
            CALLS.map(|call| suits(&call).then(|| entries.next()).flatten().unwrap_or_default()),
        );
        row.push(times(seconds[0] / best_other));
        print_row(row);
        Ok(())
    }

    fn suits(&self, call: &str, generations: u64) -> bool {
        let boards = self.cells.len() / self.side.pow(2);
        let is_brief =
            self.cells.len() as f64 * (generations as f64) < MAX_UPDATES_WITHOUT_SKIPPING;
        match call {
            "bitpacked" => is_brief && boards <= MAX_BOARDS_FOR_AUTO,
            "auto" => boards <= MAX_BOARDS_FOR_AUTO,
            _ => true,
        }
    }
}

fn side_of(config: &Config) -> usize {
    config.topology().extent().width() as usize
}

fn packed(cells: &mut [u8], config: &Config, generations: u64) -> life_engines::Result<()> {
    let mut boards = cells.chunks_mut(side_of(config).pow(2));
    boards.try_for_each(|board| bitpacked::advance_flat(board, config, generations))
}

fn auto(cells: &mut [u8], config: &Config, generations: u64) -> life_engines::Result<()> {
    let side = side_of(config);
    let mut life = Registry::builtin().build("auto", config)?;
    for board in cells.chunks_mut(side * side) {
        let mut grid = Grid::from_flat(board, side, side)?;
        life.load(&Pattern::from_grid(Point::ORIGIN, grid.clone())?)?;
        life.advance(generations)?;
        life.read(Point::ORIGIN, &mut grid);
        board.fill(0);
        for (x, y) in grid.cells() {
            board[y * side + x] = 1;
        }
    }
    Ok(())
}
