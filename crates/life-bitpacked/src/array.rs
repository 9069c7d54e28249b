//! A common trait for the two ways in which a caller can store a board: as nested rows, or as one
//! flat slice.

use life_core::matrix::Value;

/// A mutable view of consecutive rows of a caller's board.
pub(crate) trait Array: Send + Sized {
    type Cell: Value;

    fn height(&self) -> usize;
    fn rows(&mut self) -> impl Iterator<Item = &mut [Self::Cell]>;
    /// Splits the view into the rows before `y` and the rows from `y` onwards.
    #[cfg(feature = "rayon")]
    fn split_at_row(self, y: usize) -> (Self, Self);
}

/// A board stored as a slice of separate rows, as in a `Vec<Vec<T>>`.
pub(crate) struct Nested<'a, T, R> {
    rows: &'a mut [R],
    cell: std::marker::PhantomData<T>,
}

impl<'a, T, R> Nested<'a, T, R> {
    pub(crate) fn new(rows: &'a mut [R]) -> Self {
        Self { rows, cell: std::marker::PhantomData }
    }
}

impl<T: Value, R: AsMut<[T]> + Send> Array for Nested<'_, T, R> {
    type Cell = T;

    fn height(&self) -> usize {
        self.rows.len()
    }

    fn rows(&mut self) -> impl Iterator<Item = &mut [T]> {
        self.rows.iter_mut().map(R::as_mut)
    }

    #[cfg(feature = "rayon")]
    fn split_at_row(self, y: usize) -> (Self, Self) {
        let (upper, lower) = self.rows.split_at_mut(y);
        (Self::new(upper), Self::new(lower))
    }
}

/// A board stored in one contiguous slice, in row-major order.
pub(crate) struct Flat<'a, T> {
    pub(crate) cells: &'a mut [T],
    pub(crate) width: usize,
}

impl<T: Value> Array for Flat<'_, T> {
    type Cell = T;

    fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    fn rows(&mut self) -> impl Iterator<Item = &mut [T]> {
        self.cells.chunks_mut(self.width)
    }

    #[cfg(feature = "rayon")]
    fn split_at_row(self, y: usize) -> (Self, Self) {
        let Self { cells, width } = self;
        let (upper, lower) = cells.split_at_mut(y * width);
        (Self { cells: upper, width }, Self { cells: lower, width })
    }
}
