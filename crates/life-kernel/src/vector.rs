//! What the circuits need from a CPU: its vectors, and a way to run a job that uses them.

use bytemuck::Pod;

/// Work that is compiled once for each instruction set. All that `run` calls must be inlined into
/// it, or it would be compiled without that instruction set and call each intrinsic as a function.
///
/// A job is started only by a function that is neither generic nor inlined. So it is compiled once,
/// in this crate, and not again by each caller.
pub(crate) trait Job {
    type Output;

    /// Whether the job shifts bits from one word into the next. VBMI2 speeds up only that, so no
    /// other job is compiled for it.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    const JOINS_WORDS: bool = false;

    fn run<W: Wide, N: Narrow>(self) -> Self::Output;
}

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

    const LANES: usize = size_of::<Self::Words>() / 8;

    /// Whether each operation is a loop over the lanes. Long runs of those are slow to compile.
    const IS_EMULATED: bool = false;

    fn load(words: &Self::Words) -> Self;
    fn words(self) -> Self::Words;
    /// Shifts each lane by 0 to 63 bits.
    fn shl(self, bits: i32) -> Self;
    fn shr(self, bits: i32) -> Self;
    /// Each lane takes the value of the one before it, and the first becomes 0.
    fn previous_lanes(self) -> Self;
    /// Each lane takes the value of the one after it, and the last becomes 0.
    fn next_lanes(self) -> Self;

    /// For each byte, which is below 64: that entry of `table`, and of that the bit which the same
    /// byte of `bits` names. The result's bytes are 0 or 1.
    fn look_up(self, table: &ByteTable, bits: Self) -> Self;

    /// Runs a job in a function of its own, which has this type's instructions.
    fn run_apart<J: Job>(job: J) -> J::Output;

    /// As `previous_lanes` and `next_lanes`, for *rows* of 32 bits.
    #[cfg_attr(optimised, inline(always))]
    fn previous_rows(self) -> Self {
        self.shl(32).or(self.previous_lanes().shr(32))
    }

    #[cfg_attr(optimised, inline(always))]
    fn next_rows(self) -> Self {
        self.shr(32).or(self.next_lanes().shl(32))
    }

    /// These two are only for a vector of eight lanes.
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

    /// The first words of a slice, wherever it starts.
    #[cfg_attr(optimised, inline(always))]
    fn read_from(words: &[u64]) -> Self {
        Self::load(&bytemuck::cast_slice(&words[..Self::LANES])[0])
    }

    #[cfg_attr(optimised, inline(always))]
    fn write_to(self, words: &mut [u64]) {
        bytemuck::cast_slice_mut(&mut words[..Self::LANES])[0] = self.words();
    }

    /// Sees the vector as cells of `size` bytes, which is 1, 2, 4 or 8. If each is 0 or 1, bit `i`
    /// of the result is cell `i`.
    #[cfg_attr(optimised, inline(always))]
    fn gather_low_bits(self, size: usize) -> u64 {
        let per_lane = 8 / size;
        // Each term of the factor moves one cell's bit to its place among the product's top bits.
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

    /// The way back: the low bit of cell `i` is bit `i`. A cell's other bits mean nothing.
    #[cfg_attr(optimised, inline(always))]
    fn spread_low_bits(bits: u64, size: usize) -> Self {
        let per_lane = 8 / size;
        // Each term of the factor moves one bit to the bottom of its cell.
        let mut factor = 0;
        for cell in 0..per_lane {
            factor |= 1 << (8 * size * cell - cell);
        }
        let mut words = [bytemuck::Zeroable::zeroed()];
        for (index, lane) in bytemuck::cast_slice_mut::<_, u64>(&mut words).iter_mut().enumerate() {
            let own_bits = bits >> (index * per_lane) & ((1 << per_lane) - 1);
            // Bit 0 is in place already. Leaving it out keeps the copies from overlapping.
            *lane = (own_bits & !1).wrapping_mul(factor) | own_bits & 1;
        }
        Self::load(&words[0])
    }
}

/// 64 bytes for [`Wide::look_up`], in the form that suits the CPU.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ByteTable {
    pub(crate) entries: [u8; 64],
    /// x86 looks up 16 entries at a time, and gives 0 for a negative index. So the index is lowered
    /// by 16 for each quarter, which holds what that quarter adds by XOR to the one before it.
    #[cfg(target_arch = "x86_64")]
    pub(crate) differences: [[u8; 16]; 4],
}

impl ByteTable {
    /// The byte with just one bit, for each number of a bit.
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

/// A 64-bit lane in which each cell of `size` bytes is 1.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn low_bit_of_each_cell(size: usize) -> u64 {
    u64::MAX / (u64::MAX >> (64 - 8 * size))
}

/// A vector of 256 bits, which can also be seen as eight rows of 32 cells.
pub(crate) trait Narrow: Wide<Words = [u64; 4]> {
    /// Shifts each row by a constant from 1 to 31.
    fn shl_rows(self, bits: i32) -> Self;
    fn shr_rows(self, bits: i32) -> Self;
    /// Row 0 from `first`, row 7 from `last`, and the others from `self`.
    fn with_ends(self, first: Self, last: Self) -> Self;
    /// Rows 6, 1, 2, 3, 4, 5, 6, 1.
    fn wrap_ends(self) -> Self;

    /// Byte `i` is the three bits of `cells` from bit `i` up.
    #[cfg_attr(optimised, inline(always))]
    fn triples(cells: u64) -> Self {
        let low_bits = Self::splat(low_bit_of_each_cell(1));
        let west = Self::spread_low_bits(cells, 1).and(low_bits);
        let middle = Self::spread_low_bits(cells >> 1, 1).and(low_bits);
        let east = Self::spread_low_bits(cells >> 2, 1).and(low_bits);
        west.or(middle.shl(1)).or(east.shl(2))
    }

    /// Four bits for each row, lowest first: which of its bytes have live cells.
    #[cfg_attr(optimised, inline(always))]
    fn live_bytes(self) -> u32 {
        let mut live = 0;
        for (i, row) in self.rows().into_iter().enumerate() {
            // Adding 0x7f carries into the top bit of each byte that is not zero.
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
