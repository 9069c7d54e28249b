//! Compares the kernel named in `LIFE_KERNEL` with the portable one, through all that runs on a
//! kernel. The conformance suite is too long for an emulated CPU.

use life_engines::bitpacked::{self, Kernel, Workspace};
use life_engines::{Config, Edges, Factory, Pattern, Result, Rule, Soup, batch, hashlife, sparse};

/// Sizes on both sides of a word, of a strip and of a vector's eight lanes.
const SIZES: [(usize, usize); 9] =
    [(1, 1), (3, 4), (20, 20), (63, 7), (64, 8), (65, 9), (127, 33), (129, 70), (520, 17)];

/// A batch has a board for each bit, so this many fill a vector and leave some over.
const BOARDS_IN_BATCH: usize = 512 + 70;

/// Batches of larger boards than this many cells are kept to a few boards, to save time.
const LARGEST_IN_FULL_BATCH: usize = 20 * 20;

const BOARD_GENERATIONS: u64 = 7;

/// Enough for a soup to spread to new tiles, and for HashLife to jump by several sizes.
const PLANE_GENERATIONS: u64 = 53;

fn main() -> Result<()> {
    let wanted = std::env::var("LIFE_KERNEL").expect("LIFE_KERNEL names the kernel to check");
    let kernel = Kernel::best();
    assert_eq!(kernel.name(), wanted, "the best kernel of this CPU is not the one in LIFE_KERNEL");

    let mut comparison = Comparison { kernel, count: 0 };
    // A rule for each circuit. The last has no symmetry.
    let lopsided =
        Rule::from_fn(|[above, middle, below]| above[0] && below[1] || middle[2] && !below[0]);
    for rule in [Rule::LIFE, "B3678/S34678".parse()?, "B2/S34H".parse()?, lopsided] {
        for (width, height) in SIZES {
            for edges in [Edges::Dead, Edges::Wrap] {
                let config = Config::board(width, height, edges).with_rule(rule);
                comparison.on_board(&config, width, height)?;
            }
            comparison.on_plane(&Config::plane().with_rule(rule), width, height)?;
        }
    }
    println!("{kernel} agrees with portable in {} runs", comparison.count);
    Ok(())
}

struct Comparison {
    kernel: Kernel,
    /// The runs that have agreed so far.
    count: usize,
}

impl Comparison {
    fn on_board(&mut self, config: &Config, width: usize, height: usize) -> Result<()> {
        let case = format!("{}, {}", config.topology(), config.rule());

        let soup = Soup::new(width, height).pattern()?;
        self.check("bitpacked", &case, |kernel| {
            advanced(&bitpacked::factory_with(kernel), config, &soup, BOARD_GENERATIONS)
        })?;

        let board = soup_bytes(width, height)?;
        self.check("Workspace", &case, |kernel| {
            let mut cells = board.clone();
            Workspace::with_kernel(config, kernel)?.advance_flat(&mut cells, BOARD_GENERATIONS)?;
            Ok(cells)
        })?;

        let count = if width * height <= LARGEST_IN_FULL_BATCH { BOARDS_IN_BATCH } else { 3 };
        let boards = soup_bytes(width, height * count)?;
        self.check("batch", &case, |kernel| {
            let mut cells = boards.clone();
            batch::advance_on(kernel, &mut cells, config, BOARD_GENERATIONS)?;
            Ok(cells)
        })
    }

    fn on_plane(&mut self, config: &Config, width: usize, height: usize) -> Result<()> {
        let case = format!("a {width}x{height} soup on the plane, {}", config.rule());
        let soup = Soup::new(width, height).pattern()?;
        self.check("sparse", &case, |kernel| {
            advanced(&sparse::factory_with(kernel), config, &soup, PLANE_GENERATIONS)
        })?;
        self.check("hashlife", &case, |kernel| {
            advanced(&hashlife::factory_with(kernel), config, &soup, PLANE_GENERATIONS)
        })
    }

    /// Panics unless `run` gives the same cells on both kernels.
    fn check<Cells: PartialEq>(
        &mut self,
        name: &str,
        case: &str,
        run: impl Fn(Kernel) -> Result<Cells>,
    ) -> Result<()> {
        let portable = Kernel::available().last().expect("every CPU has the portable kernel");
        let actual = run(self.kernel)?;
        let expected = run(portable)?;
        assert!(actual == expected, "{name}: {} differs from {portable} on {case}", self.kernel);
        self.count += 1;
        Ok(())
    }
}

fn advanced(
    factory: &Factory,
    config: &Config,
    start: &Pattern,
    generations: u64,
) -> Result<Pattern> {
    let mut engine = factory.build(config)?;
    engine.load(start)?;
    engine.advance(generations)?;
    engine.snapshot()
}

fn soup_bytes(width: usize, height: usize) -> Result<Vec<u8>> {
    let mut cells = Vec::new();
    Soup::new(width, height).grid()?.copy_to_bytes(&mut cells);
    Ok(cells)
}
