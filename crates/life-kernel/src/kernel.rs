//! The public handle for selecting a SIMD instruction set.

use std::fmt;

use crate::arch::isa::Isa;

/// A SIMD instruction set that this CPU supports, or the portable fallback.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Kernel(pub(crate) Isa);

impl Kernel {
    /// Returns every SIMD instruction set that this CPU supports, fastest first. The last is always
    /// `portable`.
    pub fn available() -> impl Iterator<Item = Self> {
        Isa::available().map(Self)
    }

    /// Returns the fastest SIMD instruction set that this CPU supports.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self(Isa::PORTABLE))
    }

    /// Returns the kernel's name: `avx512-vbmi2`, `avx512`, `avx2`, `neon`, `simd128` or
    /// `portable`.
    pub fn name(self) -> &'static str {
        self.0.name()
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Kernel({self})")
    }
}
