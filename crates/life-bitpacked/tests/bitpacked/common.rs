use life_bitpacked::Kernel;

pub(crate) fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// Every kernel of this CPU. A script that emulates one names the kernel it is after in
/// `LIFE_KERNEL`.
pub(crate) fn kernels() -> Vec<Kernel> {
    let wanted = std::env::var("LIFE_KERNEL").ok();
    let is_wanted = |kernel: &Kernel| wanted.as_ref().is_none_or(|name| name == kernel.name());
    let kernels: Vec<_> = Kernel::available().filter(is_wanted).collect();
    assert!(!kernels.is_empty(), "this CPU has no kernel {wanted:?}");
    kernels
}
