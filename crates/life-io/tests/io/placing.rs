//! Tests for moving a document to another topology with `Document::placed_on`.

use life_core::{Config, Edges, ErrorKind, Pattern, Point, Topology};
use life_io::{Document, named};

fn torus(width: usize, height: usize) -> Topology {
    Topology::Board { width, height, edges: Edges::Wrap }
}

/// Parses `file`, places it on `topology`, and returns the top left corner of its bounding box.
fn corner(file: &str, topology: Topology) -> Point {
    let placed = file.parse::<Document>().unwrap().placed_on(topology).unwrap();
    assert_eq!(placed.config().topology(), topology);
    placed.pattern().bounds().unwrap().origin()
}

#[test]
fn a_board_centres_the_cells_with_their_margins_if_those_fit() {
    assert_eq!(corner("#CXRLE Pos=-70,900\nx = 3, y = 1\n3o!", torus(10, 9)), Point::new(4, 4));
    let matrix = "[[1,0,0,0],[0,0,0,0],[0,0,0,0]]";
    assert_eq!(corner(matrix, torus(4, 3)), Point::ORIGIN);
    assert_eq!(corner(matrix, torus(8, 7)), Point::new(2, 2));
    assert_eq!(corner(matrix, torus(3, 7)), Point::new(1, 3));
}

#[test]
fn the_plane_keeps_the_coordinates_of_the_file() {
    let on_a_grid = "#CXRLE Pos=-4,1\nx = 3, y = 1, rule = B3/S23:T10,7\n3o!";
    assert_eq!(corner(on_a_grid, Topology::Plane), Point::new(-4, 1));
    assert_eq!(corner("#CXRLE Pos=5,6\nx = 3, y = 1\n3o!", Topology::Plane), Point::new(5, 6));
    assert_eq!(corner("[[0,0,0],[0,0,1]]", Topology::Plane), Point::new(2, 1));

    let never_read = named("block").unwrap().with_config(&Config::new(torus(8, 8)));
    let placed = never_read.clone().placed_on(Topology::Plane).unwrap();
    assert_eq!(placed.pattern(), never_read.pattern());
}

#[test]
fn metadata_is_preserved_and_oversized_patterns_are_rejected() {
    let replicator = named("replicator").unwrap().with_generation(7);
    let placed = replicator.clone().placed_on(torus(5, 5)).unwrap();
    assert_eq!(placed.config().rule(), replicator.config().rule());
    assert_eq!(placed.generation(), 7);
    assert_eq!(placed.name(), Some("replicator"));
    assert!(Document::new(Pattern::default()).placed_on(torus(1, 1)).is_ok());

    let narrow = Topology::Board { width: 2, height: 9, edges: Edges::Dead };
    let error = named("blinker").unwrap().placed_on(narrow).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutOfRange);
    assert!(error.to_string().starts_with("the pattern is 3x1, and does not fit on a 2x9 board"));
}
