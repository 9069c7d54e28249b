//! The engine against the reference.

#[test]
fn conforms_on_three_threads() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    pool.install(|| life_conformance::assert_conforms(&life_parallel::factory()));
}

#[cfg(feature = "rayon")]
#[test]
fn the_textbook_conforms() {
    life_conformance::check_step(life_parallel::textbook::game_of_life).unwrap();
}
