//! Tests for `Point`, `Rect`, `Edges` and `Topology`.

use life_core::{Config, Edges, Point, Rect};

#[test]
fn rectangles() {
    let rect = Rect::spanning(Point::new(4, -3), Point::new(-1, 0));
    assert_eq!(
        (rect.origin(), rect.last(), rect.width(), rect.height()),
        (Point::new(-1, -3), Point::new(4, 0), 6, 4)
    );
    assert_eq!(rect.unzoomed(2), Rect::spanning(Point::new(-4, -12), Point::new(19, 3)));
    assert_eq!(
        rect.unzoomed(99),
        Rect::spanning(Point::new(i64::MIN, i64::MIN), Point::new(i64::MAX, i64::MAX))
    );
    let corner = Rect::spanning(rect.last(), rect.last());
    assert_eq!(rect.intersection(Rect::spanning(rect.last(), Point::new(9, 9))), Some(corner));
    assert_eq!(rect.intersection(Rect::spanning(Point::new(5, 0), Point::new(9, 9))), None);
}

#[test]
fn points_sort_in_row_major_order() {
    let [a, b, c] = [(9, -1), (-3, 0), (2, 0)].map(Point::from);
    assert!(a < b && b < c);
    assert_eq!(
        format!("{a:>8}|{:6}|", Config::board(1, 2, Edges::Dead).topology()),
        " (9, -1)|1x2 board|"
    );
}

#[test]
fn a_neighbour_counts_once_per_direction() {
    let around = |edges: Edges, index, len| edges.around(index, len).collect::<Vec<_>>();
    assert_eq!([0, 1, 2].map(|i| around(Edges::Dead, i, 3)), [&[0, 1][..], &[0, 1, 2], &[1, 2]]);
    assert_eq!([0, 1, 2].map(|i| around(Edges::Wrap, i, 3)), [[2, 0, 1], [0, 1, 2], [1, 2, 0]]);
    assert_eq!(around(Edges::Wrap, 0, 1), [0, 0, 0]);
    assert_eq!((Edges::Wrap.before(0, 0), Edges::Wrap.after(0, 0)), (None, None));
}

#[test]
fn the_extent_of_the_plane_is_symmetric() {
    let plane = Config::plane().topology().extent();
    let far = 1 << 62;
    assert_eq!((plane.origin(), plane.last()), (Point::new(-far, -far), Point::new(far, far)));
}

#[test]
fn edges_are_parsed_and_displayed() {
    use life_core::Edges;

    assert_eq!(format!("{} {:>5}", Edges::Dead, Edges::Wrap), "dead  wrap");
    assert_eq!(["dead", " Wrap\n"].map(str::parse), [Ok(Edges::Dead), Ok(Edges::Wrap)]);
    let error = "none".parse::<Edges>().unwrap_err();
    assert_eq!(error.to_string(), "unknown edges \"none\"; a board's edges are dead or wrap");
}

#[test]
fn a_point_converts_to_and_from_a_tuple() {
    assert_eq!(Point::from((3, -4)), Point::new(3, -4));
    assert_eq!(<(i64, i64)>::from(Point::new(3, -4)), (3, -4));
}
