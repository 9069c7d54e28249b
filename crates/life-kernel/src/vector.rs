//! What the circuits need from a CPU.

use bytemuck::Pod;

/// A vector as a bag of bits.
pub(crate) trait Bits: Copy {
    /// Whether any function of three inputs is a single instruction.
    const TERNARY: bool = false;

    /// `word` in every 64-bit lane.
    fn splat(word: u64) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;

    /// Bit `4a + 2b + c` of `TABLE`, for each bit position. The circuits use it only where
    /// `TERNARY` holds; this definition says what the instruction does.
    #[inline(never)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let mut result = Self::splat(0);
        for row in (0..8).filter(|row| TABLE >> row & 1 == 1) {
            let matches =
                |input: Self, bit: i32| input.xor(Self::splat(if row & bit == 0 { !0 } else { 0 }));
            result = result.or(matches(a, 4).and(matches(b, 2)).and(matches(c, 1)));
        }
        result
    }
}

/// A vector of 64-bit lanes.
pub(crate) trait Wide: Bits {
    /// `[u64; LANES]`.
    type Words: Pod;

    fn load(words: &Self::Words) -> Self;
    fn words(self) -> Self::Words;
    /// Shifts each lane by a constant from 1 to 63.
    fn shl(self, bits: i32) -> Self;
    fn shr(self, bits: i32) -> Self;
    /// Each lane takes the value of the one before it, and the first becomes 0.
    fn previous_lanes(self) -> Self;
    /// Each lane takes the value of the one after it, and the last becomes 0.
    fn next_lanes(self) -> Self;
}

/// A vector of 256 bits, which can also be seen as eight rows of 32 cells.
pub(crate) trait Narrow: Wide<Words = [u64; 4]> {
    /// Shifts each row by a constant from 1 to 31.
    fn shl_rows(self, bits: i32) -> Self;
    fn shr_rows(self, bits: i32) -> Self;
    /// As `previous_lanes` and `next_lanes`, for rows.
    fn previous_rows(self) -> Self;
    fn next_rows(self) -> Self;
    /// Row 0 from `first`, row 7 from `last`, and the others from `self`.
    fn with_ends(self, first: Self, last: Self) -> Self;
    /// Rows 6, 1, 2, 3, 4, 5, 6, 1.
    fn wrap_ends(self) -> Self;

    /// Four bits for each row, lowest first: which of its bytes have live cells.
    #[inline(always)]
    fn live_bytes(self) -> u32 {
        let mut live = 0;
        for (i, row) in self.rows().into_iter().enumerate() {
            // Adding 0x7f carries into the top bit of each byte that is not zero.
            let tops = (((row & 0x7f7f_7f7f) + 0x7f7f_7f7f) | row) & 0x8080_8080;
            live |= (tops.wrapping_mul(0x0020_4081) >> 28) << (4 * i);
        }
        live
    }

    #[inline(always)]
    fn load_rows(rows: &[u32; 8]) -> Self {
        Self::load(&bytemuck::cast(*rows))
    }

    #[inline(always)]
    fn rows(self) -> [u32; 8] {
        bytemuck::cast(self.words())
    }
}
