/// The methods of `Engine` that only look at the cells, for a type whose method `engine()` has them.
macro_rules! forward_reads {
    () => {
        fn name(&self) -> &str {
            self.engine().name()
        }

        fn population(&self) -> u128 {
            self.engine().population()
        }

        fn bounds(&self) -> Option<life_core::Rect> {
            self.engine().bounds()
        }

        fn get(&self, point: Point) -> bool {
            self.engine().get(point)
        }

        fn read(&self, origin: Point, out: &mut Grid) {
            self.engine().read(origin, out);
        }

        fn read_zoomed(&self, origin: Point, zoom: u32, out: &mut Grid) -> Result<()> {
            self.engine().read_zoomed(origin, zoom, out)
        }

        fn snapshot(&self) -> Result<Pattern> {
            self.engine().snapshot()
        }
    };
}

pub(super) use forward_reads;
