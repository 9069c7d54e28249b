//! Tests every family of rules with the engines, the file formats and the analysis.

use life_engines::analysis::{Fate, analyse};
use life_engines::census::{Search, Symmetry, apgcode, census, describe};
use life_engines::io::{self, Document, Format, Reader};
use life_engines::{
    Config, Edges, ErrorKind, Pattern, Point, Registry, Rule, Soup, batch, bitpacked, bytes,
    rowbuffer,
};

/// Expected results, computed by the Golly 3.3 simulator. The runs cover every class of
/// neighbourhood in Hensel notation: misreading any one class changes at least one result.
const GOLLY: &str = include_str!("../data/golly_rules.tsv");

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

fn at_origin(cells: &Pattern) -> Pattern {
    cells.move_to(Point::ORIGIN).unwrap()
}

fn golly_runs() -> impl Iterator<Item = (Document, &'static str, u64, Pattern)> {
    GOLLY.lines().skip(1).map(|line| {
        let [_, rule, canonical, rle, width, height, generations, _, result] =
            line.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{line}")
        };
        let start = format!("x = {width}, y = {height}, rule = {rule}\n{rle}").parse().unwrap();
        let end: Document = format!("x = 0, y = 0\n{result}").parse().unwrap();
        (start, canonical, generations.parse().unwrap(), end.pattern().clone())
    })
}

#[test]
fn every_engine_gives_gollys_cells() {
    assert_eq!(golly_runs().count(), 57);
    for (start, canonical, generations, end) in golly_runs() {
        let config = start.config();
        let registry = Registry::builtin();
        let factories: Vec<_> =
            registry.iter().filter(|factory| factory.supports(&config)).collect();
        assert!(factories.len() >= 3, "{canonical}");
        for factory in factories {
            let mut engine = factory.build(&config).unwrap();
            engine.load(start.pattern()).unwrap();
            engine.advance(generations).unwrap();
            let cells = engine.snapshot().unwrap();
            assert_eq!(at_origin(&cells), at_origin(&end), "{}, {canonical}", factory.name());
        }
    }
}

#[test]
fn files_keep_the_rule_in_gollys_spelling() {
    for (start, canonical, _, _) in golly_runs() {
        for format in [Format::Rle, Format::Macrocell, Format::Life105] {
            let mut file = Vec::new();
            io::write(&start, format, &mut file).unwrap();
            let read_back = Reader::new().read(&file[..]).unwrap();
            assert_eq!(at_origin(read_back.pattern()), at_origin(start.pattern()));
            if format == Format::Life105 {
                assert_eq!(read_back.config().rule().table(), start.config().rule().table());
            } else {
                assert_eq!(read_back.config(), start.config());
                assert!(String::from_utf8(file).unwrap().contains(&format!(" {canonical}\n")));
            }
        }
    }
}

#[test]
fn all_life_like_rules_step_as_a_plain_loop_does() {
    const SIDE: usize = 12;
    // The rows vary in density, so that every neighbour count occurs for both live and dead cells.
    let row = |y: usize| {
        let soup = Soup::new(SIDE, 1).with_seed(7 * y as u64).with_density(y as f64 / 10.0 % 1.05);
        soup.grid().unwrap().to_rows::<u8>().remove(0)
    };
    let mut board: Vec<Vec<u8>> = (0..SIDE).map(row).collect();
    for row in &mut board[..3] {
        row[..9].copy_from_slice(&[1, 1, 1, 1, 1, 1, 0, 0, 0]);
    }
    board[1][1] = 0;
    board[1][7] = 1;
    let score = |x: usize, y: usize| {
        let row_sum = |y: usize| Edges::Wrap.around(x, SIDE).map(|x| board[y][x]).sum::<u8>();
        let neighbours = Edges::Wrap.around(y, SIDE).map(row_sum).sum::<u8>() - board[y][x];
        9 * board[y][x] + neighbours
    };
    let scores: Vec<u8> = (0..SIDE * SIDE).map(|i| score(i % SIDE, i / SIDE)).collect();
    assert!((0..18).all(|score| scores.contains(&score)), "{scores:?}");

    for number in 0..1_u32 << 18 {
        let counts = |first: u8| -> Vec<u8> {
            (0..9).filter(|count| number >> (first + count) & 1 == 1).collect()
        };
        let rule = Rule::new(&counts(0), &counts(9)).unwrap();
        let expected: Vec<u8> = scores.iter().map(|score| (number >> score & 1) as u8).collect();
        let mut bits = board.clone();
        bitpacked::step_with(&mut bits, rule, Edges::Wrap).unwrap();
        assert_eq!(bits.concat(), expected, "{rule}");
        let mut bytes = board.clone();
        rowbuffer::step_with(&mut bytes, rule, Edges::Wrap).unwrap();
        assert_eq!(bytes, bits, "{rule}");
    }
}

#[test]
fn a_factory_must_opt_in_to_new_rules() {
    let old = bytes::factory("old", "", |_, _| 0, |_, _| {});
    for (text, cause) in [("tlife", "only B/S"), ("B2/S34H", "only B/S"), ("B03/S23", "without B0")]
    {
        let config = Config::board(4, 4, Edges::Dead).with_rule(rule(text));
        let error = old.build(&config).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert!(error.to_string().contains(cause), "{error}");
        assert!(!old.supports(&config) && old.clone().with_any_rule().supports(&config));
        for picky in
            [old.clone().with_any_rule().without_b0(), old.clone().without_b0().with_any_rule()]
        {
            assert_eq!(picky.supports(&config), !config.rule().has_b0());
        }
    }
}

#[test]
fn b0_runs_on_boards_only() {
    let strobe = rule("B0/S");
    let registry = Registry::builtin();
    for factory in &registry {
        let error = factory.build(&Config::plane().with_rule(strobe)).unwrap_err();
        assert!(error.to_string().contains("run it on a torus"), "{error}");
    }

    // `auto` would normally select `sparse` for a large, nearly empty board. It must not do so
    // here, because `sparse` does not support rules with B0.
    let config = Config::board(300, 300, Edges::Wrap).with_rule(strobe);
    let mut auto = registry.build("auto", &config).unwrap();
    auto.load(&Pattern::from_cells([Point::ORIGIN]).unwrap()).unwrap();
    auto.advance((1 << 40) + 1).unwrap();
    assert_eq!(auto.population(), 300 * 300 - 9);

    auto.load(&Pattern::default()).unwrap();
    for max_generations in [2, 100] {
        let analysis = analyse(&mut auto, max_generations).unwrap();
        assert_eq!(analysis.fate(), Fate::Oscillator);
        assert_eq!(analysis.cycle().unwrap().period(), 2);
    }

    let mut boards = [0_u8; 9 * 100];
    batch::advance(&mut boards, &Config::board(3, 3, Edges::Dead).with_rule(strobe), 1).unwrap();
    assert_eq!(boards, [1; 9 * 100]);
}

#[test]
fn a_run_under_b0_resumes_from_its_file() {
    let soup = life_engines::Soup::new(21, 9).pattern().unwrap();
    for text in ["B03/S23", "B0123478/S34678", "B02a/S1", "B012-a/S38"] {
        for edges in [Edges::Dead, Edges::Wrap] {
            let config = Config::board(70, 11, edges).with_rule(rule(text));
            let mut life = Registry::builtin().build("auto", &config).unwrap();
            life.load(&soup).unwrap();
            for format in [Format::Rle, Format::Rle, Format::Macrocell, Format::Macrocell] {
                life.step().unwrap();
                let mut file = Vec::new();
                let saved = Document::from_engine(&life).unwrap();
                let warnings = io::write(&saved, format, &mut file).unwrap();
                let golly_refuses = format == Format::Macrocell && !text.ends_with('8');
                assert_eq!(warnings.len(), usize::from(edges == Edges::Dead || golly_refuses));

                let opened = io::read(&file[..]).unwrap();
                assert_eq!(opened.config(), config);
                assert_eq!(opened.generation(), life.generation());
                assert_eq!(opened.pattern(), saved.pattern(), "{text} {edges} {format}");
                assert_eq!(opened.comments(), [""; 0]);
            }
        }
    }
}

#[test]
fn other_formats_store_the_true_cells_and_warn_that_they_lose_b0() {
    let config = Config::board(4, 4, Edges::Wrap).with_rule(rule("B0/S8"));
    let document =
        Document::new(Pattern::from_cells([Point::ORIGIN]).unwrap()).with_config(&config);
    for format in [Format::Plaintext, Format::Life105, Format::Life106, Format::Json] {
        let mut file = Vec::new();
        let warnings = io::write(&document, format, &mut file).unwrap();
        assert!(warnings[0].to_string().contains("cannot hold the rule B0/S8"), "{format}");
        assert_eq!(io::read(&file[..]).unwrap().pattern().population(), 1);
    }
}

/// The census must count two parallel lines of three cells as separate objects under this rule. A
/// cell between them has three neighbours in either line, but `B3-i` excludes birth from three
/// neighbours in a straight line. Each line is therefore stable without the other.
#[test]
fn separation_looks_at_where_the_neighbours_are() {
    let bars: Document = "OOO\n...\nOOO\n".parse().unwrap();
    let config = Config::plane().with_rule(rule("B3-i/S12"));
    let mut engine = Registry::builtin().build("sparse", &config).unwrap();
    engine.load(bars.pattern()).unwrap();
    let ash = census(&mut engine, 1000).unwrap();
    let rows: Vec<_> = ash.objects().iter().map(|it| (it.apgcode(), it.count())).collect();
    assert_eq!(rows, [("xs3_7", 2)]);
}

#[test]
fn a_hensel_search_finds_catagolues_commonest_objects() {
    let mut search = Search::new(rule("tlife"), Symmetry::C1, "k_life").unwrap();
    search.run(0..200).unwrap();
    let objects = search.objects();
    assert_eq!(objects[0].apgcode(), "xs4_33");
    assert!(objects.iter().any(|find| find.apgcode() == "xq5_27"));
    assert!(objects.iter().all(|find| find.apgcode() != "xp2_7"));

    // Reading an apgcode runs its cells in isolation, and fails unless they have the period that
    // the code states. This therefore verifies each object.
    let reader = Reader::new().with_rule(rule("tlife"));
    for find in objects {
        reader.read(find.apgcode().as_bytes()).unwrap();
    }
}

#[test]
fn a_rule_without_symmetry_has_cycles_but_no_codes() {
    let falling = Rule::from_fn(|[above, _, _]| above[1]);
    let cell = Pattern::from_cells([Point::ORIGIN]).unwrap();
    let mut engine =
        Registry::builtin().build("auto", &Config::plane().with_rule(falling)).unwrap();
    engine.load(&cell).unwrap();
    let poll = &mut |_| std::ops::ControlFlow::Continue(());
    let description = describe(&mut engine, None, poll).unwrap();
    assert_eq!(description.analysis().cycle().unwrap().displacement(), (0, 1));
    assert_eq!(description.apgcode(), None);

    for error in [
        census(&mut engine, 100).unwrap_err(),
        apgcode(&cell, rule("B2/S34H")).unwrap_err(),
        Search::new(falling, Symmetry::C1, "a").unwrap_err(),
    ] {
        assert!(error.to_string().contains("rotation and reflection"), "{error}");
    }
}
