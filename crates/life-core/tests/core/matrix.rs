//! Tests for access to nested rows and their validation.

use life_core::internal::rows::{Matrix, Nested};
use life_core::matrix::Cell;

#[test]
fn nested_rows_are_modified_in_place() {
    let mut rows = [[0i64, 1, 0], [1, 1, 0]];
    let mut matrix = Nested::new(&mut rows).unwrap();
    assert_eq!((matrix.width(), matrix.height(), matrix.row(1)), (3, 2, &[1, 1, 0][..]));
    matrix.row_mut(0)[2] = Cell::from_code(-1);
    assert_eq!((rows[0][2], rows[0][2].code(), u16::from_code(-1).code()), (-1, -1, -1));
}

#[test]
fn errors_locate_invalid_rows() {
    let error = |mut rows: Vec<Vec<i32>>| Nested::new(&mut rows).unwrap_err().to_string();
    assert_eq!(error(vec![vec![1, 0, 256]]), "row 0, column 2: a cell must be 0 or 1, not 256");
    assert_eq!(
        error(vec![vec![1, 0], vec![1]]),
        "row 1, column 1: this row's length is 1, but row 0's is 2"
    );
}
