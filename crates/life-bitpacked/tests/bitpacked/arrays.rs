//! Tests of the functions that step a caller's own array.

use crate::common::{kernels, on_threads};
use bitvec::field::BitField;
use bitvec::prelude::*;
use life_bitpacked::{Workspace, advance_bits, advance_flat, factory};
use life_conformance::{check_flat, check_flat_with_any_rule};
use life_core::{Config, Edges, ErrorKind, Grid, Point, Soup};

life_conformance::test_each_kernel!(flat_arrays_conform, kernels(), |kernel| {
    let advance = |cells: &mut [u8], config: &Config, generations| {
        Workspace::with_kernel(config, kernel)?.advance_flat(cells, generations)
    };
    check_flat_with_any_rule(advance).unwrap();
});

#[test]
fn one_array_into_another_conforms() {
    let by_way_of_a_copy = |cells: &mut [u8], config: &Config, generations| {
        let mut result = vec![7; cells.len()];
        let outcome = Workspace::new(config)?.advance_flat_into(cells, &mut result, generations);
        if outcome.is_ok() {
            cells.copy_from_slice(&result);
        } else {
            assert!(result.iter().all(|&cell| cell == 7));
        }
        outcome
    };
    check_flat(by_way_of_a_copy).unwrap();
}

#[test]
fn threads_step_a_large_array_into_another() {
    let config = Config::board(1500, 1501, Edges::Wrap);
    let from = Soup::new(1500, 1501).grid().unwrap().to_rows::<u8>().concat();
    let mut expected = from.clone();
    advance_flat(&mut expected, &config, 2).unwrap();
    let mut workspace = Workspace::new(&config).unwrap();
    let mut to = vec![7; from.len()];
    on_threads(3, || workspace.advance_flat_into(&from, &mut to, 2)).unwrap();
    assert!(to == expected);
    let error = workspace.advance_flat_into(&from, &mut to[1..], 1).unwrap_err();
    assert!(error.to_string().starts_with("the result: "), "{error}");
}

/// Steps boards that are stored at various offsets within a longer bit slice, and checks that the
/// bits outside the board do not change.
fn check_bits<T: BitStore, O: BitOrder>()
where
    BitSlice<T, O>: BitField,
{
    let mut calls = 0;
    let advance = |cells: &mut [bool], config: &Config, generations| {
        calls += 1;
        let offset = calls % 71;
        let own = offset..offset + cells.len();
        let mut bits = BitVec::<T, O>::repeat(true, own.end + 70);
        for (index, &alive) in own.clone().zip(&*cells) {
            bits.set(index, alive);
        }
        advance_bits(&mut bits[own.clone()], config, generations)?;
        assert!(bits[..own.start].all() && bits[own.end..].all());
        for (index, alive) in own.zip(cells) {
            *alive = bits[index];
        }
        Ok(())
    };
    check_flat(advance).unwrap();
}

#[test]
fn bit_slices_conform_at_any_offset() {
    check_bits::<usize, Lsb0>();
    check_bits::<u8, Msb0>();
}

#[test]
fn threads_match_the_engine_and_report_an_invalid_cell() {
    let (width, height) = (3001, 2903);
    let config = Config::board(width, height, Edges::Wrap);
    let soup = Soup::new(width, height).grid().unwrap();
    for generations in [1, 3, 70] {
        let mut life = factory().build(&config).unwrap();
        life.write(Point::ORIGIN, &soup).unwrap();
        life.advance(generations).unwrap();
        let mut expected = soup.clone();
        life.read(Point::ORIGIN, &mut expected);

        let mut rows = soup.to_rows::<u16>();
        let mut flat = rows.concat();
        on_threads(3, || {
            Workspace::new(&config).unwrap().advance_rows(&mut rows, generations).unwrap();
            advance_flat(&mut flat, &config, generations).unwrap();
        });
        assert_eq!(Grid::from_rows(&rows).unwrap(), expected);
        assert_eq!(Grid::from_flat(&flat, width, height).unwrap(), expected);
    }

    for y in [0, height - 1] {
        let mut cells = vec![1u8; width * height];
        cells[y * width + 7] = 2;
        let before = cells.clone();
        let error = on_threads(3, || advance_flat(&mut cells, &config, 1)).unwrap_err();
        assert_eq!(error.to_string(), format!("row {y}, column 7: a cell must be 0 or 1, not 2"));
        assert!(cells == before);
    }
}

#[test]
fn input_that_does_not_match_the_config_is_rejected() {
    let board = Config::board(3, 2, Edges::Dead);
    let absurd = Config::board(usize::MAX, usize::MAX, Edges::Dead);
    let mut cells = [1; 6];
    for (config, kind) in [
        (Config::board(2, 2, Edges::Dead), ErrorKind::InvalidInput),
        (Config::board(0, 2, Edges::Dead), ErrorKind::InvalidInput),
        (absurd.clone(), ErrorKind::InvalidInput),
        (Config::plane(), ErrorKind::Unsupported),
        (board.clone().with_memory_limit(95), ErrorKind::MemoryLimit),
    ] {
        assert_eq!(advance_flat(&mut cells, &config, 1).unwrap_err().kind(), kind, "{config:?}");
        assert_eq!(cells, [1; 6]);
    }
    assert_eq!(Workspace::new(&absurd).unwrap_err().kind(), ErrorKind::MemoryLimit);

    let mut workspace = Workspace::new(&board.with_memory_limit(96)).unwrap();
    let error = workspace.advance_flat(&mut [0; 5], 1).unwrap_err();
    assert_eq!(error.to_string(), "a 3x2 board has 6 cells, not 5");
    let error = workspace.advance_bits(&mut bitvec![0; 7], 1).unwrap_err();
    assert_eq!(error.to_string(), "a 3x2 board has 6 cells, not 7");
    let error = workspace.advance_rows(&mut [[0; 3]; 3], 1).unwrap_err();
    assert_eq!(error.to_string(), "the board is 3x3, but the workspace is for 3x2");
}

#[test]
fn a_workspace_keeps_nothing_from_one_call_to_the_next() {
    for edges in [Edges::Dead, Edges::Wrap] {
        let config = Config::board(127, 9, edges).with_rule("B1357/S02468".parse().unwrap());
        let mut workspace = Workspace::new(&config).unwrap();
        // This memory limit is too small for the engine's fast memory layout.
        let mut cramped = Workspace::new(&config.clone().with_memory_limit(600)).unwrap();
        for generations in [1, 2, 60, 1, 61, 3] {
            assert!(workspace.advance_flat(&mut [255u8; 127 * 9], 1).is_err());
            let soup = Soup::new(127, 9).with_seed(generations).grid().unwrap();
            let [mut fresh, mut reused, mut slow] = [(); 3].map(|()| soup.to_rows::<u8>().concat());
            advance_flat(&mut fresh, &config, generations).unwrap();
            workspace.advance_flat(&mut reused, generations).unwrap();
            cramped.advance_flat(&mut slow, generations).unwrap();
            assert!(reused == fresh && slow == fresh, "{edges}, {generations}");
        }
    }
}
