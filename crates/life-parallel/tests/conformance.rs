//! The engine against the reference.

#[test]
fn conforms_on_one_thread_and_on_three() {
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| life_conformance::assert_conforms(&life_parallel::factory()));
    }
}
