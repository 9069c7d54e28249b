//! Tests of rendering behaviour that the image tests of the `life` command do not cover.

use std::ops::ControlFlow;

use life_core::{Config, Engine, ErrorKind, Point, Rect, Topology};
use life_render::{Animation, Canvas, Scale};

fn load_at(name: &str, generation: u64) -> Box<dyn Engine> {
    let mut life = life_sparse::factory().build(&Config::plane()).unwrap();
    life.load_at(life_io::named(name).unwrap().pattern(), generation).unwrap();
    life
}

#[test]
fn an_animation_starts_at_the_engines_own_generation() {
    assert_eq!(Animation::default_length(&mut load_at("pulsar", 1000)), Ok(2));

    let mut glider = load_at("glider", 1000);
    let before = glider.snapshot();
    assert_eq!(Animation::default_length(&mut glider), Ok(120));
    let animation = Animation::new(8, Some(4)).unwrap();
    let bounds = animation.bounds(&mut glider, &mut |_| ControlFlow::Continue(()));
    assert_eq!(bounds, Ok(Some(Rect::spanning(Point::ORIGIN, Point::new(4, 4)))));
    assert_eq!(glider.generation(), 1000);
    assert_eq!(glider.snapshot(), before);
}

#[test]
fn scales_parse_and_fit() {
    let cells = Some(Rect::spanning(Point::ORIGIN, Point::new(63, 31)));
    let size_at = |scale: Scale| {
        let canvas = Canvas::new(Topology::Plane, cells, scale).unwrap();
        (canvas.width(), canvas.height())
    };
    assert_eq!(size_at("3".parse().unwrap()), (192, 96));
    assert_eq!(size_at("1/8".parse().unwrap()), (8, 4));
    assert_eq!(size_at("0.25".parse().unwrap()), (16, 8));
    assert_eq!(size_at(Scale::to_fit(150)), (140, 76));
    for text in ["0", "1.5", "1/3", "1025", "nan", "-2", ""] {
        assert!(text.parse::<Scale>().is_err(), "{text}");
    }
}

#[test]
fn failures_keep_their_kind() {
    assert_eq!(Animation::new(5, Some(0)).unwrap_err().kind(), ErrorKind::InvalidInput);
    assert_eq!(Animation::new(10_000, Some(1)).unwrap_err().kind(), ErrorKind::OutOfRange);

    let mut glider = load_at("glider", 0);
    let mut canvas = Canvas::new(Topology::Plane, glider.bounds(), Scale::PICTURE).unwrap();
    let full = canvas.write_png(&glider, &mut [0; 9][..]).unwrap_err();
    assert_eq!(full.io_kind(), Some(std::io::ErrorKind::WriteZero));

    let animation = Animation::new(9999, Some(1)).unwrap();
    let stop = &mut |_| ControlFlow::Break(());
    let stopped = animation.write_gif(&mut glider, &mut canvas, Vec::new(), stop).unwrap_err();
    assert_eq!(stopped.kind(), ErrorKind::Interrupted);
}
