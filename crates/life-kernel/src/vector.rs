//! The SIMD abstraction: traits for vector operations, and [`Job`], a computation that is generic
//! over the vector types.

use bytemuck::Pod;

/// A computation that is monomorphised for each instruction set. Everything that `run` calls must
/// be inlined into it. A function that is not inlined is compiled without the target features, and
/// each intrinsic in it becomes a function call.
///
/// Start a job only from a function that is neither generic nor inlined. The job is then compiled
/// once in this crate, rather than in every calling crate.
pub(crate) trait Job {
    type Output;

    /// True if this computation uses funnel shifts, which shift bits from one word into another.
    /// They are the only operation that AVX-512 VBMI2 speeds up here, so a VBMI2 version of the
    /// computation is compiled only if this is true.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    const USES_FUNNEL_SHIFTS: bool = false;

    fn run<W: Wide, N: Narrow>(self) -> Self::Output;
}

/// Bitwise operations on a SIMD vector.
pub(crate) trait Bits: Copy {
    /// True if one instruction can compute any Boolean function of three inputs, as AVX-512's
    /// `vpternlog` does.
    const TERNARY: bool = false;

    /// Creates a vector with `word` in every 64-bit lane.
    fn splat(word: u64) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// Returns `self & !other`.
    fn and_not(self, other: Self) -> Self;

    /// Applies the three-input Boolean function whose truth table is `TABLE`. Each bit of the
    /// result is bit `4a + 2b + c` of `TABLE`, where `a`, `b` and `c` are the corresponding input
    /// bits.
    ///
    /// This method is meant to be called only if `TERNARY` is true, when it is a single
    /// instruction. The default body is a slow reference implementation.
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

/// A SIMD vector of 64-bit lanes.
pub(crate) trait Wide: Bits {
    /// The vector's representation in memory, which is `[u64; LANES]`.
    type Words: Pod;

    const LANES: usize = size_of::<Self::Words>() / 8;

    /// True if each operation is a scalar loop over the lanes. Long sequences of such loops are
    /// slow to compile, so callers avoid unrolling them.
    const IS_EMULATED: bool = false;

    fn load(words: &Self::Words) -> Self;
    fn words(self) -> Self::Words;
    /// Shifts each lane left by `bits`, which must be from 0 to 63. `shr` shifts right.
    fn shl(self, bits: i32) -> Self;
    fn shr(self, bits: i32) -> Self;
    /// Moves the value in lane `i - 1` to lane `i`, and sets the first lane to 0.
    fn previous_lanes(self) -> Self;
    /// Moves the value in lane `i + 1` to lane `i`, and sets the last lane to 0.
    fn next_lanes(self) -> Self;

    /// Looks up one bit of `table` for each byte of the vector. Byte `i` of the result is
    /// `table.entries[self[i]] >> bits[i] & 1`. Every byte of `self` must be less than 64.
    fn look_up(self, table: &ByteTable, bits: Self) -> Self;

    /// Runs `job` in a separate, non-inlined function that is compiled with this vector type's
    /// target features.
    fn run_out_of_line<J: Job>(job: J) -> J::Output;

    /// Treats the vector as 32-bit elements, each of which is a row of cells. Moves element `i - 1`
    /// to element `i`, and sets the first element to 0. `next_rows` moves the elements in the
    /// opposite direction.
    #[cfg_attr(optimised, inline(always))]
    fn previous_rows(self) -> Self {
        self.shl(32).or(self.previous_lanes().shr(32))
    }

    #[cfg_attr(optimised, inline(always))]
    fn next_rows(self) -> Self {
        self.shr(32).or(self.next_lanes().shl(32))
    }

    /// Joins two 256-bit halves into one vector. This method and its inverse, `halves`, require a
    /// vector of eight lanes.
    #[cfg_attr(optimised, inline(always))]
    fn from_halves(halves: [[u64; 4]; 2]) -> Self {
        Self::read_from(halves.as_flattened())
    }

    #[cfg_attr(optimised, inline(always))]
    fn halves(self) -> [[u64; 4]; 2] {
        let mut halves = [[0; 4]; 2];
        self.write_to(halves.as_flattened_mut());
        halves
    }

    /// Loads a vector from the start of `words`, which need not be aligned to the vector size.
    #[cfg_attr(optimised, inline(always))]
    fn read_from(words: &[u64]) -> Self {
        Self::load(&bytemuck::cast_slice(&words[..Self::LANES])[0])
    }

    #[cfg_attr(optimised, inline(always))]
    fn write_to(self, words: &mut [u64]) {
        bytemuck::cast_slice_mut(&mut words[..Self::LANES])[0] = self.words();
    }

    /// Treats the vector as cells of `size` bytes (1, 2, 4 or 8), and packs cell `i` into bit `i`
    /// of the result. The result is unspecified unless every cell is 0 or 1.
    #[cfg_attr(optimised, inline(always))]
    fn gather_low_bits(self, size: usize) -> u64 {
        let per_lane = 8 / size;
        // Multiplying a lane by `factor` performs several shifts at once, one for each set bit of
        // `factor`. The shifts are chosen to collect the low bit of every cell, in order, in the
        // top `per_lane` bits of the product.
        let mut factor = 0;
        for cell in 0..per_lane {
            factor |= 1 << (64 - per_lane + cell - 8 * size * cell);
        }
        let mut bits = 0;
        for (index, lane) in bytemuck::cast_slice::<_, u64>(&[self.words()]).iter().enumerate() {
            bits |= lane.wrapping_mul(factor) >> (64 - per_lane) << (index * per_lane);
        }
        bits
    }

    /// Unpacks bit `i` of `bits` into the low bit of cell `i`, for cells of `size` bytes. This is
    /// the inverse of `gather_low_bits`, except that the other bits of each cell are unspecified.
    #[cfg_attr(optimised, inline(always))]
    fn spread_low_bits(bits: u64, size: usize) -> Self {
        let per_lane = 8 / size;
        // Multiplying by `factor` performs several shifts at once, one for each set bit of
        // `factor`. The shifts are chosen to move input bit `i` to the lowest bit of cell `i`.
        let mut factor = 0;
        for cell in 0..per_lane {
            factor |= 1 << (8 * size * cell - cell);
        }
        let mut words = [bytemuck::Zeroable::zeroed()];
        for (index, lane) in bytemuck::cast_slice_mut::<_, u64>(&mut words).iter_mut().enumerate() {
            let own_bits = bits >> (index * per_lane) & ((1 << per_lane) - 1);
            // Bit 0 is already in position. Excluding it from the multiplication keeps the shifted
            // copies from overlapping and causing carries.
            *lane = (own_bits & !1).wrapping_mul(factor) | own_bits & 1;
        }
        Self::load(&words[0])
    }
}

/// A 64-byte lookup table for [`Wide::look_up`], stored in the form that the target CPU needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ByteTable {
    pub(crate) entries: [u8; 64],
    /// The table in a form for x86's `pshufb`, which looks up only 16 entries and returns 0 for a
    /// negative index. The table is split into quarters, and each is XORed with the preceding
    /// quarter.
    ///
    /// A lookup reads all four quarters and XORs the results. It subtracts 16 from the index after
    /// each quarter, so the index is negative for the quarters beyond the one that holds the entry,
    /// and they return 0. XORing the remaining results undoes the encoding, and gives the original
    /// entry.
    #[cfg(target_arch = "x86_64")]
    pub(crate) differences: [[u8; 16]; 4],
}

impl ByteTable {
    /// Lookup table that maps a bit index `i`, from 0 to 7, to the mask `1 << i`.
    #[allow(dead_code, reason = "some CPUs shift instead")]
    pub(crate) const SINGLE_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

    pub(crate) fn new(entries: [u8; 64]) -> Self {
        Self {
            entries,
            #[cfg(target_arch = "x86_64")]
            differences: bytemuck::cast(std::array::from_fn::<u8, 64, _>(|index| {
                entries[index] ^ index.checked_sub(16).map_or(0, |before| entries[before])
            })),
        }
    }
}

/// Returns a 64-bit word in which every `size`-byte cell has the value 1. For example, a `size` of
/// 2 gives `0x0001_0001_0001_0001`.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn low_bit_of_each_cell(size: usize) -> u64 {
    u64::MAX / (u64::MAX >> (64 - 8 * size))
}

/// A 256-bit SIMD vector, which can also be treated as eight 32-bit rows of cells.
pub(crate) trait Narrow: Wide<Words = [u64; 4]> {
    /// Shifts each 32-bit row left by `bits`, a constant from 1 to 31. `shr_rows` shifts right.
    fn shl_rows(self, bits: i32) -> Self;
    fn shr_rows(self, bits: i32) -> Self;
    /// Returns `self` with two of its eight 32-bit rows replaced: row 0 by row 0 of `first`, and
    /// row 7 by row 7 of `last`.
    fn with_ends(self, first: Self, last: Self) -> Self;
    /// Copies the 32-bit row 6 to row 0, and row 1 to row 7, so that rows 1 to 6 wrap around
    /// vertically. The result consists of the rows 6, 1, 2, 3, 4, 5, 6, 1 of `self`.
    fn wrap_ends(self) -> Self;

    /// Returns a vector in which byte `i` holds three adjacent cells: bits `i`, `i + 1` and `i + 2`
    /// of `cells`.
    #[cfg_attr(optimised, inline(always))]
    fn triples(cells: u64) -> Self {
        let low_bits = Self::splat(low_bit_of_each_cell(1));
        let west = Self::spread_low_bits(cells, 1).and(low_bits);
        let middle = Self::spread_low_bits(cells >> 1, 1).and(low_bits);
        let east = Self::spread_low_bits(cells >> 2, 1).and(low_bits);
        west.or(middle.shl(1)).or(east.shl(2))
    }

    /// Returns a mask in which bit `i` is set if byte `i` of the vector is not zero. Each 32-bit
    /// row thus contributes four bits.
    #[cfg_attr(optimised, inline(always))]
    fn live_bytes(self) -> u32 {
        let mut live = 0;
        for (i, row) in self.rows().into_iter().enumerate() {
            // Set the top bit of each non-zero byte: adding 0x7f to the low seven bits carries
            // unless they are all zero. The multiplication then gathers the four top bits into bits
            // 28 to 31.
            let tops = (((row & 0x7f7f_7f7f) + 0x7f7f_7f7f) | row) & 0x8080_8080;
            live |= (tops.wrapping_mul(0x0020_4081) >> 28) << (4 * i);
        }
        live
    }

    #[cfg_attr(optimised, inline(always))]
    fn load_rows(rows: &[u32; 8]) -> Self {
        Self::load(&bytemuck::cast(*rows))
    }

    #[cfg_attr(optimised, inline(always))]
    fn rows(self) -> [u32; 8] {
        bytemuck::cast(self.words())
    }
}
