//! Checks packing, unpacking and transposing against scalar loops, on every kernel that this CPU
//! supports.

use life_core::matrix::Value;
use life_core::{Rule, Soup};
use life_kernel::{Kernel, Stepper, Strides};

const STRIDES: Strides = Strides { row: 1, word: 2 };

/// Packs and unpacks two rows of every width from 1 to 193 cells. Each row is a separate allocation
/// of exactly its own size, so that a sanitizer detects any access past its end.
fn check_round_trips<T: Value>() {
    for kernel in Kernel::available() {
        for width in 1..=193 {
            let grid = Soup::new(width, 2).with_seed(width as u64).grid().unwrap();
            let rows = grid.to_rows::<T>();
            let mut words = vec![u64::MAX; 2 * width.div_ceil(64)];
            assert!(kernel.pack(rows.iter().map(Vec::as_slice), &mut words, STRIDES));
            for (index, &word) in words.iter().enumerate() {
                let expected = grid.word(index as i64 / 2 * 64, index as i64 % 2);
                assert_eq!(word, expected, "{kernel}, width {width}, word {index}");
            }

            let mut copy = vec![vec![T::from_bit(1); width]; 2];
            kernel.unpack(&words, STRIDES, copy.iter_mut().map(Vec::as_mut_slice));
            assert_eq!(copy, rows, "{kernel}, width {width}");
        }
    }
}

fn check_bad_values<T: Value>(bad_values: &[T]) {
    for kernel in Kernel::available() {
        for width in [1, 3, 7, 9, 17, 33, 63, 64, 65, 127] {
            for x in 0..width {
                for &bad in bad_values {
                    let mut row = vec![T::from_bit(0); width];
                    row[x] = bad;
                    let is_valid = kernel.pack([&row[..]].into_iter(), &mut [0; 4], STRIDES);
                    assert!(!is_valid, "{kernel}: {bad} in column {x} of {width}");
                }
            }
        }
    }
}

#[test]
fn every_cell_size_round_trips() {
    check_round_trips::<bool>();
    check_round_trips::<u8>();
    check_round_trips::<i16>();
    check_round_trips::<i32>();
    check_round_trips::<u64>();
    check_round_trips::<i128>();
}

#[test]
fn an_invalid_value_is_detected_in_every_column() {
    check_bad_values(&[2, -1, i8::MIN]);
    check_bad_values(&[3, 256, i16::MIN]);
    check_bad_values(&[2, 256, 1 << 16, i32::MIN]);
    check_bad_values(&[2, 1 << 32, i64::MIN]);
    check_bad_values(&[3, 1 << 64, i128::MIN]);
}

#[test]
fn each_lane_is_transposed() {
    for kernel in Kernel::available() {
        let lanes = Stepper::new(kernel, Rule::LIFE).lanes();
        let soup = Soup::new(64, 128 * lanes).grid().unwrap();
        let before: Vec<u64> = (0..128 * lanes).map(|y| soup.word(0, y as i64)).collect();
        let mut after = before.clone();
        kernel.transpose(&mut after);
        for (before, after) in before.chunks(64 * lanes).zip(after.chunks(64 * lanes)) {
            for (index, word) in after.iter().enumerate() {
                let (vector, lane) = (index / lanes, index % lanes);
                let bits = (0..64).map(|bit| (before[bit * lanes + lane] >> vector & 1) << bit);
                assert_eq!(*word, bits.sum::<u64>(), "{kernel}, word {index}");
            }
        }
    }
}

/// Rows of different lengths are validated by different code paths. Combining the results of those
/// paths must not hide an invalid value.
#[test]
fn bad_values_do_not_cancel() {
    let widths = [1, 9, 17, 33, 64, 65, 128];
    for kernel in Kernel::available() {
        for first in widths {
            for second in widths {
                let rows = [vec![2u8; first], vec![2; second]];
                let is_valid = kernel.pack(rows.iter().map(Vec::as_slice), &mut [0; 4], STRIDES);
                assert!(!is_valid, "{kernel}: {first} and {second}");
            }
        }
    }
}

#[test]
fn many_rows_round_trip_and_the_last_is_validated() {
    let strides = Strides { row: 2, word: 1 };
    for kernel in Kernel::available() {
        for height in [15, 16, 17, 32, 40] {
            let grid = Soup::new(70, height).grid().unwrap();
            let mut rows = grid.to_rows::<u8>();
            let mut words = vec![0; 2 * height];
            assert!(kernel.pack(rows.iter().map(Vec::as_slice), &mut words, strides));
            assert_eq!(words[2 * height - 1], grid.word(64, height as i64 - 1));
            let mut copy = vec![vec![1; 70]; height];
            kernel.unpack(&words, strides, copy.iter_mut().map(Vec::as_mut_slice));
            assert_eq!(copy, rows, "{kernel}, {height} rows");

            for y in [0, height - 1] {
                assert!(kernel.are_0_or_1(rows.iter().map(Vec::as_slice)));
                rows[y][69] = 2;
                assert!(!kernel.are_0_or_1(rows.iter().map(Vec::as_slice)), "{kernel}, row {y}");
                rows[y][69] = 0;
            }
        }
    }
}
