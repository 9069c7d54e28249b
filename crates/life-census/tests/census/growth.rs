//! Tests of patterns that grow without bound, and of patterns that only appear to.

use life_census::{DEFAULT_GENERATIONS, GrowthKind, census, soup};
use life_core::{Pattern, Point};

use crate::support::{census_of, engine, listed, pattern, together};

#[test]
fn growth_is_named_and_the_ash_beside_it_is_counted() {
    let gun = census_of(&together(&[("gosper-gun", 0, 0), ("pulsar", -40, -40)]));
    let growth = gun.growth().unwrap();
    assert_eq!(
        (growth.kind(), growth.period(), gun.settles_at()),
        (GrowthKind::Gun, Some(30), None)
    );
    assert_eq!(listed(growth.output()), "xq4_153=1");
    assert!(
        matches!(gun.objects(), [pulsar, gun] if pulsar.name() == Some("pulsar") && gun.apgcode().starts_with("yl30_1_5_"))
    );

    let two_engines = census_of(&pattern("8ob5o3b3o6b7ob5o!"));
    assert_eq!(two_engines.growth().unwrap().kind(), GrowthKind::Linear);
    assert!(
        listed(two_engines.objects()).contains("yl144_1_16_afb5f3db909e60548f086e22ee3353ac=2")
    );
}

/// The expected codes come from applying apgsearch's power-law fit to each pattern's exact
/// populations.
#[test]
fn irregular_growth_is_classified_by_its_exponent() {
    for (rule, cells, code, kind) in [
        ("B2/S", soup("soup:C1:a").unwrap(), "zz_QUADRATIC", GrowthKind::Explosive),
        ("B1357/S1357", soup("soup:C1:a0").unwrap(), "zz_EXPLOSIVE", GrowthKind::Irregular),
        ("B36/S23", soup("soup:C1:k_u608").unwrap(), "zz_REPLICATOR", GrowthKind::Irregular),
    ] {
        let mut life = engine(rule, &cells);
        let found = census(&mut life, DEFAULT_GENERATIONS).unwrap();
        assert!(listed(found.objects()).contains(&format!("{code}=1")), "{rule}: {found:?}");
        assert_eq!(found.growth().unwrap().kind(), kind, "{rule}");
        assert!(found.objects().iter().any(|it| it.apgcode() == code && it.name().is_some()));
        assert!(rule != "B36/S23" || listed(found.objects()).starts_with("xs4_33=3"), "{found:?}");
        assert_eq!((life.generation(), life.snapshot().unwrap()), (0, cells));
    }
}

#[test]
fn a_puffer_with_a_long_start_is_regular() {
    let puffer_train = pattern("3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!");
    let found = census_of(&puffer_train);
    assert!(listed(found.objects()).contains("yl70_1_220_"), "{found:?}");
    assert_eq!(found.growth().unwrap().kind(), GrowthKind::Linear);
}

#[test]
fn a_gun_whose_stream_will_be_eaten_settles() {
    let mut life = engine("B3/S23", &pattern("gosper-gun"));
    life.advance(3000).unwrap();
    // Try several positions near the glider stream to find one where an eater absorbs the gliders.
    let first_glider = life.bounds().unwrap().last();
    let lane = |shift: i64| {
        together(&[("gosper-gun", 0, 0), ("eater", first_glider.x + shift, first_glider.y)])
    };
    let settles_late = |cells: &Pattern| census_of(cells).settles_at() > Some(2900);
    let eaten = (-2..=2).map(lane).find(settles_late).unwrap();
    assert!(settles_late(&eaten.flip_left_right().unwrap().flip_top_bottom().unwrap()));
}

#[test]
fn a_late_collision_is_not_reported_as_growth() {
    for shift in -3..=3 {
        let cells = together(&[("glider", 0, 0), ("block", 3000 + shift, 3000)]);
        let ash = census(&mut engine("B3/S23", &cells), 20_000).unwrap();
        assert!(ash.settles_at() > Some(11_000), "{shift}: {ash:?}");
    }
}

#[test]
fn ash_that_settles_beside_a_gun_is_counted_with_its_ships() {
    let both = census_of(&together(&[("gosper-gun", 0, 0), ("r-pentomino", -5000, 0)]));
    let gun = census_of(&pattern("gosper-gun"));
    let ash = census_of(&pattern("r-pentomino"));
    assert_eq!(both.objects(), [ash.objects(), gun.objects()].concat());
}

#[test]
fn a_trail_is_not_counted_however_long_it_is() {
    let objects_within = |generations| {
        let mut life = engine("B3/S23", &pattern("8ob5o3b3o6b7ob5o!"));
        listed(census(&mut life, generations).unwrap().objects())
    };
    assert_eq!(objects_within(8192), objects_within(11_000));
}

#[test]
fn each_gun_is_an_object_whichever_way_it_fires() {
    let gun = pattern("gosper-gun");
    let turned = gun.rotate_clockwise().unwrap().move_to(Point::new(-100, 0)).unwrap();
    let guns = census_of(&Pattern::from_cells(gun.cells().chain(turned.cells())).unwrap());
    assert_eq!(listed(guns.objects()), format!("{}=2", census_of(&gun).objects()[0].apgcode()));
    assert_eq!(listed(guns.growth().unwrap().output()), "xq4_153=2");
    assert_eq!(guns.growth().unwrap().kind().to_string(), "gun");
}
