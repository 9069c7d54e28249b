//! A macro that implements the read-only `Engine` methods. Both versions of the `auto` engine use
//! it: the one for finite boards and the one for the unbounded plane.

/// Implements the read-only methods of `Engine` by forwarding them to the engine that currently
/// holds the cells.
///
/// The implementing type must have a method `reader` that returns that engine. Its argument is the
/// number of cells to be read (`u64::MAX` for all), so that it can record the cost of the read.
macro_rules! forward_reads {
    () => {
        fn name(&self) -> &str {
            self.reader(0).name()
        }

        fn config(&self) -> &Config {
            &self.config
        }

        fn population(&self) -> u128 {
            self.reader(u64::MAX).population()
        }

        fn bounds(&self) -> Option<life_core::Rect> {
            self.reader(u64::MAX).bounds()
        }

        fn get(&self, point: Point) -> bool {
            self.reader(0).get(point)
        }

        fn read(&self, origin: Point, out: &mut Grid) {
            self.reader(out.width() as u64 * out.height() as u64).read(origin, out);
        }

        fn read_zoomed(&self, origin: Point, zoom: u32, out: &mut Grid) -> Result<()> {
            let squares = out.width() as u64 * out.height() as u64;
            let cells = squares.saturating_mul(4u64.saturating_pow(zoom));
            self.reader(cells).read_zoomed(origin, zoom, out)
        }

        fn snapshot(&self) -> Result<Pattern> {
            self.reader(u64::MAX).snapshot()
        }
    };
}

pub(super) use forward_reads;
