//! Tests of `life render`.

use std::fs::File;
use std::io::BufReader;

use life_engines::{Config, Point, Registry};

use crate::Folder;

/// Converts an image's green channel to rows of text, with `O` for bright pixels and `.` for dark.
fn picture(green: impl Iterator<Item = u8>, width: usize) -> Vec<String> {
    let pixels: Vec<_> = green.map(|green| if green > 64 { 'O' } else { '.' }).collect();
    pixels.chunks(width).map(String::from_iter).collect()
}

fn png(flags: &str, stdin: &str) -> Vec<String> {
    let folder = Folder::new();
    folder.run(&format!("render {flags} -o a.png"), stdin).ok();
    let mut decoder = png::Decoder::new(BufReader::new(File::open(folder.path("a.png")).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut rgb).unwrap().width;
    picture(rgb.chunks(3).map(|pixel| pixel[1]), width as usize)
}

fn gif(flags: &str) -> Vec<Vec<String>> {
    let folder = Folder::new();
    folder.life(&format!("render {flags} -o a.gif"));
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(File::open(folder.path("a.gif")).unwrap()).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let width = usize::from(decoder.width());
    let mut green = vec![0; width * usize::from(decoder.height())];
    let mut frames = Vec::new();
    for frame in decoder.into_iter().map(Result::unwrap) {
        for (index, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            let x = usize::from(frame.left) + index % usize::from(frame.width);
            let y = usize::from(frame.top) + index / usize::from(frame.width);
            green[y * width + x] = pixel[1];
        }
        frames.push(picture(green.iter().copied(), width));
    }
    frames
}

#[test]
fn a_gif_holds_only_what_changes() {
    let folder = Folder::new();
    folder.life("render glider -o a.gif");
    assert!(std::fs::metadata(folder.path("a.gif")).unwrap().len() < 60_000);
    assert_eq!(gif("block -n 2 --scale 1"), [["OO", "OO"]; 3]);
}

#[test]
fn pictures_take_colours_and_trails() {
    assert_eq!(png("blinker -n 1 --scale 1 --trails 1", ""), [".O.", "OOO", ".O."]);
    assert_eq!(gif("blinker --scale 1 --trails 1"), [["...", "OOO", "..."], [".O.", "OOO", ".O."]]);
    assert_eq!(png("glider --scale 1 --alive black --dead #fff", ""), ["O.O", "OO.", "..."]);

    let folder = Folder::new();
    folder.run("render glider --alive transparent -o a.png", "").fails(2, "opaque colour");
    folder.run("render glider --trails 9 -o a.png", "").fails(1, "set -n");
    folder.run("render glider --frame-time 0.001 -o a.gif", "").fails(1, "from 0.02");
}

#[test]
fn a_png_shows_the_cells_of_generation_n() {
    assert_eq!(
        png("glider -n 1 --scale 2", ""),
        ["OO..OO", "OO..OO", "..OOOO", "..OOOO", "..OO..", "..OO.."]
    );
    assert_eq!(png("- --scale 1", "[[0,1,0],[0,0,0]]"), [".O.", "..."]);
    assert_eq!(png("- --scale 1/8", "o23bo8$8bo!"), ["O..O", ".O.."]);
}

#[test]
fn the_default_scale_fits_small_and_huge_patterns() {
    let small = png("glider", "");
    let centres: Vec<String> = small
        .iter()
        .skip(12)
        .step_by(24)
        .map(|row| row.chars().skip(12).step_by(24).collect())
        .collect();
    assert_eq!(centres[1..6], [".......", "...O...", "....O..", "..OOO..", "......."]);

    let huge = png("gosper-gun -n 2^50", "");
    assert!((600..=1280).contains(&huge.len()) && huge[huge.len() / 2].contains('O'));
    assert!(!png("diehard -n 130", "").concat().contains('O'));
}

#[test]
fn a_gif_uses_one_viewport_for_the_whole_run() {
    let frames = gif("glider -n 10 --every 4 --scale 1");
    let mut life = Registry::builtin().build("sparse", &Config::plane()).unwrap();
    life.load(life_engines::io::named("glider").unwrap().pattern()).unwrap();
    let expected = [0, 4, 4, 2].map(|generations| {
        life.advance(generations).unwrap();
        let mut view = life_engines::Grid::new(5, 6).unwrap();
        life.read(Point::ORIGIN, &mut view);
        view.to_string().lines().map(str::to_owned).collect::<Vec<_>>()
    });
    assert_eq!(frames, expected);
    assert_eq!(gif("pulsar").len(), 3);
}

#[test]
fn invalid_or_oversized_images_are_rejected() {
    let folder = Folder::new();
    folder.run("render glider -o a.jpg", "").fails(2, ".png or .gif");
    folder.run("render glider -o a.png --scale 0.3", "").fails(2, "1/2, 1/4");
    folder.run("render gosper-gun -n 1e9 -o a.png --scale 1", "").fails(1, "lower --scale");
    folder.run("render glider -n 1e9 --every 1 -o a.gif", "").fails(1, "raise --every");
    assert!(folder.files().is_empty());
}

#[test]
fn a_search_is_drawn_as_a_sheet_in_its_own_rule() {
    let folder = Folder::new();
    folder.life("search --prefix k_life --count 30 -r tlife -o search.csv");
    folder.life("render search.csv -o sheet.svg");
    let svg = std::fs::read_to_string(folder.path("sheet.svg")).unwrap();
    assert!(svg.contains(">30 C1 soups in B3/S2-i34q<") && svg.contains(">xq5_27<"), "{svg}");
    assert!(!svg.contains("not settled"));

    folder.run("render search.csv -o a.png", "").fails(1, "holds search results, not a pattern");
    folder.run("render search.csv -r Life -o a.svg", "").fails(2, "uses that file's rule");
    folder.write("glider.rle", "bo$2bo$3o!");
    folder.run("render glider.rle -o a.svg", "").fails(1, "not a search file");
}
