//! Tests `advance` on batches of boards against the reference implementation, and on invalid input.

use life_batch::{Kernel, advance, advance_on};
use life_conformance::{check_batch, check_batch_with_any_rule};
use life_core::{Config, Edges, ErrorKind};

fn on_three_threads<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap().install(work)
}

life_conformance::test_each_kernel!(conforms, Kernel::available(), |kernel| {
    let advance = |boards: &mut [u8], config: &Config, generations| {
        advance_on(kernel, boards, config, generations)
    };
    on_three_threads(|| check_batch_with_any_rule(advance)).unwrap();
});

#[test]
fn other_types_conform_on_threads() {
    on_three_threads(|| {
        check_batch(advance::<bool>).unwrap();
        check_batch(advance::<i64>).unwrap();
    });
}

#[test]
fn one_slice_into_another_conforms_on_threads() {
    let by_way_of_a_copy = |boards: &mut [u8], config: &Config, generations| {
        let mut result = vec![7; boards.len()];
        life_batch::advance_into(boards, &mut result, config, generations)?;
        boards.copy_from_slice(&result);
        Ok(())
    };
    on_three_threads(|| check_batch(by_way_of_a_copy)).unwrap();
}

#[test]
fn an_error_leaves_the_output_slice_unchanged() {
    let config = Config::board(2, 1, Edges::Dead);
    let mut result = [7u8; 4];
    for from in [&[0, 1, 1, 2][..], &[0, 1]] {
        let error = life_batch::advance_into(from, &mut result, &config, 1).unwrap_err();
        assert_eq!((error.kind(), result), (ErrorKind::InvalidInput, [7; 4]));
    }
    life_batch::advance_into(&[0, 1, 1, 0], &mut result, &config, 0).unwrap();
    assert_eq!(result, [0, 1, 1, 0]);
}

#[test]
fn threads_keep_within_a_small_memory_limit() {
    let advance_within = |bytes| {
        let mut boards: Vec<u8> = (0..6000 * 400).map(|index| u8::from(index % 7 < 3)).collect();
        let config = Config::board(20, 20, Edges::Wrap).with_memory_limit(bytes);
        on_three_threads(|| advance(&mut boards, &config, 2)).map(|()| boards)
    };
    let roomy = advance_within(1 << 30).unwrap();
    // These limits fit one or two groups of boards, one board per thread, and a single board.
    for bytes in [40_000, 2000, 400] {
        assert!(advance_within(bytes).unwrap() == roomy, "{bytes} bytes");
    }
    assert_eq!(advance_within(300).unwrap_err().kind(), ErrorKind::MemoryLimit);
}

#[test]
fn an_invalid_cell_is_reported_before_any_board_changes() {
    let config = Config::board(5, 4, Edges::Dead);
    for count in [2, 200_000] {
        let mut boards = vec![1i8; count * 20];
        boards[count * 20 - 2] = -1;
        let before = boards.clone();
        let error = on_three_threads(|| advance(&mut boards, &config, 1)).unwrap_err();
        let expected =
            format!("board {}: row 3, column 3: a cell must be 0 or 1, not -1", count - 1);
        assert_eq!((error.kind(), error.to_string()), (ErrorKind::InvalidInput, expected));
        assert!(boards == before);
    }
}

#[test]
fn the_length_is_a_whole_number_of_boards() {
    let config = Config::board(5, 4, Edges::Dead);
    let error = advance(&mut [0; 47], &config, 1).unwrap_err();
    assert_eq!(error.to_string(), "board 2 has only 7 of the 20 cells of a 5x4 board");
    assert_eq!(advance(&mut [0; 0], &config, 1), Ok(()));

    let absurd = Config::board(usize::MAX, usize::MAX, Edges::Dead);
    assert_eq!(advance(&mut [0; 0], &absurd, 1), Ok(()));
    assert_eq!(advance(&mut [0; 9], &absurd, 1).unwrap_err().kind(), ErrorKind::InvalidInput);
    assert_eq!(
        advance(&mut [0; 9], &Config::plane(), 1).unwrap_err().kind(),
        ErrorKind::Unsupported
    );
}
