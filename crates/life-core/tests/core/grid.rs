//! Tests for `Grid` and its conversions.

use life_core::{Change, ErrorKind, Grid, Point, Soup};

#[test]
fn words_are_read_and_written_at_any_offset() {
    let bits = 0xdead_beef_0bad_f00d_u64;
    let mask = 0xf0ff_ffff_ffff_ff0f_u64;
    for (x, y) in (-70..140).flat_map(|x| [-1, 0, 1, 2].map(|y| (x, y))) {
        let before = Soup::new(131, 2).grid().unwrap();
        let mut grid = before.clone();
        grid.put_word(x, y, bits, mask);
        let mut expected = before.to_rows::<u8>();
        for bit in (0..64).filter(|bit| mask >> bit & 1 == 1) {
            if let Some(cell) =
                expected.get_mut(y as usize).and_then(|row| row.get_mut((x + bit) as usize))
            {
                *cell = (bits >> bit & 1) as u8;
            }
        }
        assert_eq!(grid, Grid::from_rows(&expected).unwrap(), "({x}, {y})");
        let by_cell = (0..64).map(|bit| u64::from(grid.get((x + bit) as usize, y as usize)) << bit);
        assert_eq!(grid.word(x, y), by_cell.sum::<u64>());
    }
}

#[test]
fn a_grid_converts_to_bytes_and_to_changes() {
    let before = Soup::new(70, 3).grid().unwrap();
    let after = Soup::new(130, 2).with_seed(2).grid().unwrap();
    let mut bytes = vec![9];
    after.copy_to_bytes(&mut bytes);
    assert_eq!(bytes, after.to_rows::<u8>().concat());

    let change = |(x, y)| match (before.get(x, y), after.get(x, y)) {
        (false, true) => Some(Change::Born(x, y)),
        (true, false) => Some(Change::Died(x, y)),
        _ => None,
    };
    assert!(
        after
            .changes_since(&before)
            .eq((0..3 * 130).map(|i| (i % 130, i / 130)).filter_map(change))
    );
}

#[test]
fn a_grid_reports_its_size_and_cells() {
    let grid = Grid::from_rows(&[[1, 0, 1], [0, 1, 0]]).unwrap();
    assert_eq!(
        (grid.width(), grid.height(), format!("{grid:?}")),
        (3, 2, "Grid(3x2, 3 alive)".into())
    );
    assert!(grid.cells().eq([(0, 0), (2, 0), (1, 1)]));
}

#[test]
fn huge_grids_are_rejected_unless_they_have_zero_width() {
    let error = Grid::new(usize::MAX, usize::MAX).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MemoryLimit);
    let no_width = Grid::new(0, usize::MAX).unwrap();
    assert_eq!(
        (no_width.bounds(), no_width.cells().count(), no_width.rect_at(Point::ORIGIN)),
        (None, 0, None)
    );
}

#[test]
fn rows_and_flat_slices_round_trip_at_word_boundaries() {
    for width in [0, 1, 7, 8, 9, 63, 64, 65, 127, 128, 129] {
        let grid = Soup::new(width, 3).grid().unwrap();
        let by_cell = |y| (0..width).map(|x| grid.get(x, y)).collect::<Vec<bool>>();
        let rows = [0, 1, 2].map(by_cell);
        assert_eq!(grid.to_rows::<bool>(), rows);
        assert_eq!(Grid::from_rows(&rows).unwrap(), grid);
        assert_eq!(Grid::from_flat(&grid.to_rows::<i64>().concat(), width, 3).unwrap(), grid);
    }
}

#[test]
fn errors_describe_invalid_flat_slices() {
    let error = |cells: &[i16]| Grid::from_flat(cells, 3, 2).unwrap_err().to_string();
    assert_eq!(error(&[0; 5]), "a 3x2 board has 6 cells, not 5");
    assert_eq!(error(&[0, 1, 0, 1, 256, 2]), "row 1, column 1: a cell must be 0 or 1, not 256");
}

#[test]
fn cells_are_copied_to_and_from_any_type() {
    fn check<T: Copy + PartialEq + std::fmt::Debug>(dead: T, alive: T) {
        for (width, height) in [(0, 3), (3, 0), (1, 1), (63, 2), (64, 2), (65, 3), (200, 5)] {
            let soup = Soup::new(width, height).grid().unwrap();
            let cell = |i: usize| if soup.get(i % width, i / width) { alive } else { dead };
            let mut cells = vec![alive; width * height];
            soup.copy_to(&mut cells, dead, alive).unwrap();
            assert_eq!(cells, Vec::from_iter((0..width * height).map(cell)));

            let mut copy = Soup::new(width, height).with_seed(2).grid().unwrap();
            copy.copy_from(&cells, |&cell| cell == alive).unwrap();
            assert_eq!(copy, soup);
        }
    }
    check(b'.', b'O');
    check(0xff00_0000_u32, 0xffff_ffff);
    check([1, 2, 3_u8], [4, 5, 6]);
    check(None, Some(0.5));
}

#[test]
fn a_slice_of_another_length_is_an_error_that_changes_nothing() {
    let mut grid = Grid::from_rows(&[[1, 0], [0, 1]]).unwrap();
    for mut cells in [vec![7; 3], vec![7; 5]] {
        assert_eq!(grid.copy_to(&mut cells, 0, 1).unwrap_err().kind(), ErrorKind::InvalidInput);
        assert!(cells.iter().all(|&cell| cell == 7));
        assert_eq!(grid.copy_from(&cells, |_| true).unwrap_err().kind(), ErrorKind::InvalidInput);
        assert_eq!(grid.population(), 2);
    }
}
