pub(super) mod metered;
mod overhead;
mod switching;
