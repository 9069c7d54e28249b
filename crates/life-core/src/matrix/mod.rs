//! Boards stored as rows of integers: the supported element types, and a factory that builds an
//! engine from a step function over such rows.

mod engine;

use core::fmt::{Debug, Display};

pub use engine::factory;

/// An element type for arrays of cells: `bool`, or a primitive integer that holds 0 or 1.
///
/// This trait is sealed: it cannot be implemented for other types.
pub trait Value: Copy + Eq + Debug + Display + Send + Sync + sealed::Primitive {
    /// Converts 0 to a dead cell and 1 to a live cell.
    fn from_bit(bit: u8) -> Self;

    /// Returns 0 for a dead cell and 1 for a live cell.
    fn to_bit(self) -> u8;
}

/// A primitive integer type that stores a cell. The value is 0 or 1 between steps. During a step,
/// an in-place algorithm may temporarily store another small value, called a *code*.
pub trait Cell: Value + Copy + Eq + Debug + Display + Sealed {
    /// Converts `code`, a temporary value used during an in-place step, to this type. For unsigned
    /// types, a negative code wraps around.
    fn from_code(code: i8) -> Self;

    /// Returns the stored value as an `i8`. This is the inverse of [`from_code`](Self::from_code).
    fn code(self) -> i8;
}

mod sealed {
    pub trait Sealed {}

    /// Must be implemented only for the primitive integers and `bool`, because `life-kernel` writes
    /// values of these types as raw bytes.
    pub trait Primitive: bytemuck::NoUninit {
        fn bitwise_or(self, other: Self) -> Self;
    }
}
use sealed::Sealed;

impl sealed::Primitive for bool {
    #[inline]
    fn bitwise_or(self, other: Self) -> Self {
        self | other
    }
}

impl Value for bool {
    #[inline]
    fn from_bit(bit: u8) -> Self {
        bit != 0
    }

    #[inline]
    fn to_bit(self) -> u8 {
        self.into()
    }
}

macro_rules! integers {
    ($($int:ty)*) => {$(
        impl Sealed for $int {}

        impl sealed::Primitive for $int {
            #[inline]
            fn bitwise_or(self, other: Self) -> Self {
                self | other
            }
        }

        impl Value for $int {
            #[inline]
            fn from_bit(bit: u8) -> Self {
                bit as Self
            }

            #[inline]
            fn to_bit(self) -> u8 {
                self as u8
            }
        }

        impl Cell for $int {
            #[inline]
            fn from_code(code: i8) -> Self {
                code as Self
            }

            #[inline]
            fn code(self) -> i8 {
                self as i8
            }
        }
    )*};
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
