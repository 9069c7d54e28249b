//! Checks that a census stays within the memory limit. This is a separate test binary because it
//! installs a global allocator that counts every byte.

#![expect(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use life_core::{Config, ErrorKind, Pattern, Point};

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: Every call is forwarded unchanged to the system allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        // SAFETY: `System` has the same contract as this method, and the caller upholds it.
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        HELD.fetch_sub(layout.size(), Relaxed);
        PEAK.fetch_max(HELD.fetch_add(size, Relaxed) + size, Relaxed);
        // SAFETY: `System` has the same contract as this method, and the caller upholds it.
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        // SAFETY: `System` has the same contract as this method, and the caller upholds it.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_census_succeeds_or_is_refused_within_the_limit() {
    for (name, spacing) in [("block", 3), ("block", 9), ("blinker", 6), ("glider", 8)] {
        let one = life_io::named(name).unwrap().pattern().clone();
        let copy = |at: i64| one.translate(at % 70 * spacing, at / 70 * spacing).unwrap();
        let cells: Vec<Point> =
            (0..4900).flat_map(|at| copy(at).cells().collect::<Vec<_>>()).collect();
        let cells = Pattern::from_cells(cells).unwrap();

        let mut limit = 3 << 20;
        let found = loop {
            let before = HELD.load(Relaxed);
            PEAK.store(before, Relaxed);
            let config = Config::plane().with_memory_limit(limit as u64);
            let mut engine = life_sparse::factory().build(&config).unwrap();
            let found = engine.load(&cells).and_then(|()| life_census::census(&mut engine, 200));
            let peak = PEAK.load(Relaxed) - before;
            assert!(peak <= limit, "{name} {spacing}: {peak} of {limit}");
            match found {
                Ok(found) => break found,
                Err(error) => assert_eq!(error.kind(), ErrorKind::MemoryLimit),
            }
            limit += limit / 4;
        };
        assert!(found.settles_at().is_some(), "{name} {spacing}");
    }
}
