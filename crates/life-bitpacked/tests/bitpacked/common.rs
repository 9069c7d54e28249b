use life_bitpacked::Kernel;

pub(crate) fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// Returns every kernel that this CPU supports, or only the one named in `LIFE_KERNEL`, which the
/// CI scripts set when they emulate a CPU.
pub(crate) fn kernels() -> Vec<Kernel> {
    let wanted = std::env::var("LIFE_KERNEL").ok();
    let is_wanted = |kernel: &Kernel| wanted.as_ref().is_none_or(|name| name == kernel.name());
    let kernels: Vec<_> = Kernel::available().filter(is_wanted).collect();
    assert!(!kernels.is_empty(), "this CPU has no kernel {wanted:?}");
    kernels
}
