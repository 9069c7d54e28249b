/// The result of a call that can fail with an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed: a [`kind`](Error::kind) for programs and a message for people.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed.
    InvalidInput,
    /// The input is well formed, but asks for a rule or a topology that cannot be run.
    Unsupported,
    /// A live cell is off the board or past ±2^62, or a generation is past `u64::MAX`.
    OutOfRange,
    /// The work needs more memory than is allowed or available.
    MemoryLimit,
    /// The caller's `poll` asked to stop.
    Interrupted,
    /// A file or a stream could not be read or written.
    Io,
}

impl Error {
    /// An error of the given kind. The message should name the cause and the place.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    /// The error that an engine returns when `poll` stops it at `generation`.
    pub fn interrupted(generation: u64) -> Self {
        Self::new(ErrorKind::Interrupted, format!("interrupted at generation {generation}"))
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

/// A byte count as people read it, such as `1.5 GiB`.
pub(crate) fn readable_bytes(bytes: u128) -> String {
    const UNITS: [&str; 7] = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let unit = (bytes.max(1).ilog2() as usize / 10).min(UNITS.len() - 1);
    let amount = format!("{:.1}", bytes as f64 / 1024f64.powi(unit as i32));
    format!("{} {}", amount.trim_end_matches(".0"), UNITS[unit])
}

/// Allocates zeroed memory, reporting a refusal by the system instead of aborting.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(len: u128) -> Result<Vec<T>> {
    let allocated = usize::try_from(len).ok().and_then(|len| bytemuck::try_zeroed_vec(len).ok());
    allocated.ok_or_else(|| refused(len.saturating_mul(size_of::<T>() as u128)))
}

/// Makes room for one more item, unless that would take `items` past `limit` bytes.
#[inline]
pub(crate) fn reserve_one<T>(items: &mut Vec<T>, limit: u64) -> Result<()> {
    let bytes = size_of_val(&items[..]) as u128 + size_of::<T>() as u128;
    if bytes > limit.into() {
        let limit = readable_bytes(limit.into());
        let message = format!("the pattern needs more than the memory limit of {limit}");
        return Err(Error::new(ErrorKind::MemoryLimit, message));
    }
    items.try_reserve(1).map_err(|_| refused(2 * bytes))
}

pub(crate) fn refused(bytes: u128) -> Error {
    let message = format!("the system refused {} of memory", readable_bytes(bytes));
    Error::new(ErrorKind::MemoryLimit, message)
}
