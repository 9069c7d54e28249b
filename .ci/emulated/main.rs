//! Checks that the SIMD kernel named in `LIFE_KERNEL` gives the same results as the portable
//! kernel, in every engine and function that uses a kernel. The full conformance suite is too slow
//! to run on an emulated CPU.

use life_engines::bitpacked::{self, Kernel, Workspace};
use life_engines::{Config, Edges, Factory, Pattern, Result, Rule, Soup, batch, hashlife, sparse};

/// Board sizes just below and above the boundaries of a 64-bit word, a column strip and an
/// eight-lane SIMD vector.
const SIZES: [(usize, usize); 9] =
    [(1, 1), (3, 4), (20, 20), (63, 7), (64, 8), (65, 9), (127, 33), (129, 70), (520, 17)];

/// Number of boards in a batch. A batch stores one board per bit, so this count fills a 512-bit
/// vector and leaves a remainder.
const BOARDS_IN_BATCH: usize = 512 + 70;

/// Maximum number of cells per board in a full-size batch. Larger boards are tested in batches of
/// three, to save time.
const MAX_FULL_BATCH_CELLS: usize = 20 * 20;

const BOARD_GENERATIONS: u64 = 7;

/// Number of generations to run on the unbounded plane: enough for a random pattern to spread to
/// new tiles, and for HashLife to use several step sizes.
const PLANE_GENERATIONS: u64 = 53;

fn main() -> Result<()> {
    let wanted = std::env::var("LIFE_KERNEL").expect("LIFE_KERNEL names the kernel to check");
    let kernel = Kernel::best();
    assert_eq!(kernel.name(), wanted, "the best kernel of this CPU is not the one in LIFE_KERNEL");

    let mut comparison = Comparison { kernel, count: 0 };
    // One rule for each of the kernel's rule implementations (logic circuits). The last rule has no
    // symmetry.
    let asymmetric =
        Rule::from_fn(|[above, middle, below]| above[0] && below[1] || middle[2] && !below[0]);
    for rule in [Rule::LIFE, "B3678/S34678".parse()?, "B2/S34H".parse()?, asymmetric] {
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
    /// Number of comparisons that have passed so far.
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

        let count = if width * height <= MAX_FULL_BATCH_CELLS { BOARDS_IN_BATCH } else { 3 };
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

    /// Panics unless `run` returns the same cells with the kernel under test and the portable
    /// kernel.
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
