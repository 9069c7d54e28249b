//! Tests the `parallel` engine against the reference implementation.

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

#[test]
fn a_board_of_several_sections_is_stepped_whole_or_not_at_all() {
    use life_core::{Config, Edges, Pattern, Point, Rule, Soup};

    for (width, height) in [(1024, 2049), (70_000, 33)] {
        let soup = Soup::new(width, height).grid().unwrap();
        for edges in [Edges::Dead, Edges::Wrap] {
            let config = Config::board(width, height, edges);
            let mut expected = life_conformance::reference().build(&config).unwrap();
            expected.load(&Pattern::from_grid(Point::ORIGIN, soup.clone()).unwrap()).unwrap();
            expected.step().unwrap();
            let mut rows = soup.to_rows::<u8>();
            life_parallel::step_with(&mut rows, Rule::LIFE, edges).unwrap();
            let cells = life_core::Grid::from_rows(&rows).unwrap();
            assert_eq!(Pattern::from_grid(Point::ORIGIN, cells), expected.snapshot());
        }

        let mut rows = soup.to_rows::<u8>();
        rows[height - 1][5] = 2;
        let before = rows.clone();
        let error = life_parallel::step(&mut rows).unwrap_err().to_string();
        assert!(error.starts_with(&format!("row {}, column 5", height - 1)), "{error}");
        assert!(rows == before);
    }
}
