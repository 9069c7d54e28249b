//! Boards as rows of integers: the types that their cells can have, and an engine made from a
//! function that steps them.

mod engine;

use core::fmt::{Debug, Display};

pub use engine::factory;

/// A type that a caller's array can have: a primitive integer that holds 0 or 1, or `bool`.
///
/// This trait is sealed: it cannot be implemented for other types.
pub trait Value: Copy + Eq + Debug + Display + Send + Sync + sealed::Primitive {
    /// A dead cell for 0, and a live one for 1.
    fn from_bit(bit: u8) -> Self;

    /// 0 for a dead cell, and 1 for a live one.
    fn to_bit(self) -> u8;
}

/// A primitive integer type that holds a cell: 0 or 1, or a small code while a step is under way.
pub trait Cell: Value + Copy + Eq + Debug + Display + Sealed {
    /// The cell that holds `code`. An unsigned type wraps a negative code.
    fn from_code(code: i8) -> Self;

    /// The code that this cell holds.
    fn code(self) -> i8;
}

mod sealed {
    pub trait Sealed {}

    /// `life-kernel` writes cells as bytes, so only the integers and `bool` may ever have this.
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
