//! The two ways in which callers hold their cells, behind one trait.

use life_core::matrix::Value;

/// Whole rows of a caller's board.
pub(crate) trait Array: Send + Sized {
    type Cell: Value;

    fn height(&self) -> usize;
    fn rows(&mut self) -> impl Iterator<Item = &mut [Self::Cell]>;
    /// The rows before `y`, and the rest.
    #[cfg(feature = "rayon")]
    fn split_at_row(self, y: usize) -> (Self, Self);
}

/// Rows that each have memory of their own, as in a `Vec<Vec<T>>`.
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

/// Rows that lie one after another.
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
