//! Checks that a `Race` detects an engine that computes the wrong pattern.

use std::time::Duration;

use life_analysis::Race;
use life_core::{Config, Edges, Soup, bytes};

#[test]
fn a_wrong_engine_is_named_whether_or_not_it_finishes() {
    let frozen = bytes::factory("frozen", "", |_, _| 0, |_, _| {});
    for (limit, generations) in [(Duration::MAX, 50), (Duration::ZERO, 1 << 40)] {
        let race = Race::new(
            Config::board(99, 99, Edges::Wrap),
            Soup::new(99, 99).pattern().unwrap(),
            generations,
        );
        let race = race.with_time_limit(limit);
        let laps = [frozen.clone(), life_bitpacked::factory(), life_bitpacked::factory()]
            .map(|factory| race.run(&factory).unwrap());
        assert_eq!(laps[0].generations() == laps[1].generations(), limit == Duration::MAX);
        assert_eq!(
            race.disagreements(&laps[1], &laps)
                .unwrap()
                .iter()
                .map(|lap| lap.name())
                .collect::<Vec<_>>(),
            ["frozen"]
        );
    }
}
