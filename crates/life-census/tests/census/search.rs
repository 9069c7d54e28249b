//! Tests of soup searches and of the search file format.

use std::ops::{ControlFlow, Range};

use life_census::{Search, Symmetry};
use life_core::{ErrorKind, Rule};

/// A search file in format version 1, as written by the second release. This fixture checks
/// backward compatibility, so it must never be changed.
const SECOND_RELEASE: &str = "\
# life search: version 1
# rule: B3/S23
# symmetry: C1
# prefix: k_life
# soups: 1 to 1
# soups: 5 to 6
# objects: 45
apgcode,count,name,first_soup
xp2_7,19,blinker,k_life1
xs4_33,12,block,k_life1
xq4_153,6,glider,k_life1
xs6_696,4,beehive,k_life1
xs5_253,2,boat,k_life1
xs7_2596,1,loaf,k_life1
xs7_25ac,1,long boat,k_life6
";

/// A search file written by the third release, with a non-totalistic rule in Hensel notation.
const THIRD_RELEASE: &str = "\
# life search: version 1
# rule: B3/S2-i34q
# symmetry: C1
# prefix: k_life
# soups: 1 to 2
# objects: 11
apgcode,count,name,first_soup
xq5_27,3,,k_life1
xs6_696,3,beehive,k_life1
xs7_2596,3,loaf,k_life1
xs4_33,1,block,k_life1
xs6_356,1,ship,k_life2
";

fn search(prefix: &str, soups: Range<u64>) -> Search {
    let mut search = Search::new(Rule::LIFE, Symmetry::C1, prefix).unwrap();
    search.run(soups).unwrap();
    search
}

fn read(text: &str) -> life_core::Result<Search> {
    Search::read(text.as_bytes())
}

#[test]
fn the_file_of_the_second_release_is_read_and_written() {
    let mut expected = search("k_life", 1..2);
    expected.run(5..7).unwrap();
    assert_eq!(read(SECOND_RELEASE).unwrap(), expected);
    let mut written = Vec::new();
    expected.write(&mut written).unwrap();
    assert_eq!(String::from_utf8(written).unwrap(), SECOND_RELEASE);
}

#[test]
fn the_file_of_the_third_release_is_read() {
    let mut expected = Search::new("tlife".parse().unwrap(), Symmetry::C1, "k_life").unwrap();
    expected.run(1..3).unwrap();
    assert_eq!(read(THIRD_RELEASE).unwrap(), expected);
}

/// The expected counts come from apgsearch 5.2.
#[test]
fn a_soup_has_apgsearchs_census() {
    let objects = search("k_life", 1..2).objects();
    let counts: Vec<_> = objects.iter().map(|object| (object.apgcode(), object.count())).collect();
    assert_eq!(
        counts,
        [
            ("xp2_7", 13),
            ("xs4_33", 7),
            ("xq4_153", 5),
            ("xs6_696", 3),
            ("xs5_253", 1),
            ("xs7_2596", 1)
        ]
    );
}

/// In this soup, a short-lived reaction converts a newly formed glider into a boat.
#[test]
fn a_glider_that_does_not_get_away_is_not_counted() {
    let objects = search("k_life", 19_186..19_187).objects();
    assert!(objects.iter().map(|object| object.name().unwrap()).eq(["blinker", "block", "boat"]));
}

#[test]
fn pieces_in_any_order_and_interruptions_give_the_same_search() {
    let whole = search("a", 0..300);
    let mut merged = search("a", 200..300);
    merged.merge(&search("a", 0..50)).unwrap();
    assert_eq!((merged.soups(), merged.missing(20..400)), (150, vec![50..200, 300..400]));
    merged.merge(&search("a", 50..200)).unwrap();
    assert_eq!(merged, whole);

    let mut resumed = search("a", 0..0);
    for stop_at in [1, 20] {
        let poll = &mut |search: &Search| {
            if search.soups() < stop_at {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        assert_eq!(resumed.run_with(0..300, poll).unwrap_err().kind(), ErrorKind::Interrupted);
    }
    resumed.run(0..300).unwrap();
    assert_eq!(resumed, whole);
}

#[test]
fn searches_that_overlap_or_differ_are_not_merged() {
    let mut original = search("a", 3..6);
    let other_rule = Search::new("B36/S23".parse().unwrap(), Symmetry::C1, "a").unwrap();
    let other_symmetry = Search::new(Rule::LIFE, "D8_1".parse().unwrap(), "a").unwrap();
    for (other, reason) in [
        (search("a", 5..7), "both have the soup a5"),
        (search("a", 0..4), "both have the soup a3"),
        (search("b", 0..1), "the prefix is b, not a"),
        (other_rule, "the rule is B36/S23"),
        (other_symmetry, "the symmetry is D8_1"),
    ] {
        assert!(original.merge(&other).unwrap_err().to_string().contains(reason), "{reason}");
    }
    assert_eq!(original, search("a", 3..6));
}

#[test]
fn a_prefix_is_plain_text() {
    for prefix in ["", "=1", "a,b", "a b", "é", &"a".repeat(65)] {
        assert!(Search::new(Rule::LIFE, Symmetry::C1, prefix).is_err(), "{prefix}");
    }
}

#[test]
fn a_file_survives_a_spreadsheet() {
    let cells = |line: &str| {
        let mut cells: Vec<String> = line.split(',').map(str::to_owned).collect();
        cells.resize(4, String::new());
        cells
    };
    let mut rows: Vec<_> = SECOND_RELEASE.lines().map(cells).collect();
    for delimiter in [",", ";", "\t"] {
        for quote in ["", "\""] {
            let line = |row: &Vec<String>| {
                format!("{quote}{}{quote}\r\n", row.join(&format!("{quote}{delimiter}{quote}")))
            };
            let text = "\u{feff}".to_owned() + &rows.iter().map(line).collect::<String>();
            assert_eq!(read(&text), read(SECOND_RELEASE), "{text}");
            let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            assert_eq!(Search::read(&utf16[..]), read(SECOND_RELEASE));
        }
        rows.sort();
    }
}

#[test]
fn columns_are_found_by_their_names() {
    let reversed = |line: &str| line.rsplit(',').collect::<Vec<_>>().join(";") + "\n";
    let text: String = SECOND_RELEASE.lines().map(reversed).collect();
    assert_eq!(read(&text.replace("apgcode", "APGcode")), read(SECOND_RELEASE));
}

#[test]
fn a_damaged_file_is_refused_with_the_cause() {
    for (from, to, cause) in [
        ("version 1", "version 2", "line 1: this release reads only version 1"),
        ("# life search: version 1\n", "", "not a search file"),
        ("# symmetry: C1\n", "", "`# symmetry: …` is missing"),
        ("# prefix", "# rule: B3/S23\n# prefix", "line 4: a second `# rule`"),
        ("apgcode,count,name,first_soup\n", "", "line 8: expected a header"),
        ("5 to 6", "1 to 6", "overlap"),
        ("5 to 6", "6 to 5", "not a valid range"),
        ("xs4_33,", "xs4_33,1", "the counts add up to"),
        ("xs4_33,", "xs4_33,1.2E+0", "not a whole number"),
        ("xs4_33,", "xp2_7,", "a second row"),
        ("xs4_33,", "=A1,", "not a valid apgcode"),
        ("xs4_33,", "xs4=A1,", "not a valid apgcode"),
        ("xs4_33,", "block,", "not a valid apgcode"),
        ("block,k_life1", "block,k_life2", "not one of this search's soups"),
    ] {
        let error = read(&SECOND_RELEASE.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    for length in 0..SECOND_RELEASE.len() - 1 {
        assert!(read(&SECOND_RELEASE[..length]).is_err(), "{length}");
    }
}

#[test]
fn a_search_resumes_from_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("search.csv");
    let mut resumed = search("a", 0..0);
    resumed.resume(&path).unwrap();
    search("a", 0..9).save(&path).unwrap();
    resumed.resume(&path).unwrap();
    assert_eq!(resumed, search("a", 0..9));
    assert!(search("b", 0..0).resume(&path).unwrap_err().to_string().contains("search.csv"));
}

#[test]
fn saving_loses_no_soups() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("search.csv");
    search("a", 0..5).save(&path).unwrap();
    let other_rule = Search::new("B36/S23".parse().unwrap(), Symmetry::C1, "a").unwrap();
    let other_symmetry = Search::new(Rule::LIFE, "C2_1".parse().unwrap(), "a").unwrap();
    for mut other in [other_rule, other_symmetry, search("b", 0..0)] {
        other.run(0..5).unwrap();
        assert_eq!(other.save(&path).unwrap_err().kind(), ErrorKind::InvalidInput);
    }
    assert!(search("a", 1..9).save(&path).is_err());

    let mut longer = search("a", 0..5);
    longer.run_saving(0..9, &path, &mut |_| ControlFlow::Continue(())).unwrap();
    assert_eq!(Search::open(&path).unwrap(), search("a", 0..9));
}

#[test]
fn a_search_reports_its_settings_and_writes_csv() {
    let rule = "B36/S23".parse().unwrap();
    let search = Search::new(rule, "d4_X1".parse().unwrap(), "my_soup").unwrap();
    assert_eq!((search.rule(), search.prefix()), (rule, "my_soup"));
    assert_eq!(search.symmetry().to_string(), "D4_x1");

    let mut table = Vec::new();
    read(SECOND_RELEASE).unwrap().write_csv(&mut table).unwrap();
    assert_eq!(table, SECOND_RELEASE.split_once("45\n").unwrap().1.as_bytes());
}

#[test]
fn counts_are_merged_up_to_the_largest_u64() {
    let with_blocks = |soup: u64, count: u64| {
        let start = SECOND_RELEASE.split_once("# soups").unwrap().0;
        let notes = format!("# soups: {soup} to {soup}\n# objects: {count}");
        let table = format!("apgcode,count,name,first_soup\nxs4_33,{count},,k_life{soup}");
        read(&format!("{start}{notes}\n{table}")).unwrap()
    };
    let mut sum = with_blocks(0, u64::MAX - 5);
    assert_eq!(sum.merge(&with_blocks(1, 6)).unwrap_err().kind(), ErrorKind::OutOfRange);
    sum.merge(&with_blocks(1, 5)).unwrap();
    assert_eq!(sum.objects()[0].count(), u64::MAX);
}

#[test]
fn an_endless_file_is_refused() {
    assert_eq!(Search::read(std::io::repeat(b'\n')).unwrap_err().kind(), ErrorKind::OutOfRange);
}

#[test]
fn a_file_that_cannot_be_read_is_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("search.csv");
    let mut everything = search("k_life", 0..8);
    for text in [
        SECOND_RELEASE.replace("version 1", "version 2"),
        SECOND_RELEASE.replace("xs5_253,2,", "xs5_253,3,"),
        SECOND_RELEASE[..40].to_owned(),
        SECOND_RELEASE[40..].to_owned(),
    ] {
        std::fs::write(&path, &text).unwrap();
        let error = everything.save(&path).unwrap_err().to_string();
        assert!(error.contains("left as it is") && error.contains("search.csv"), "{error}");
        let poll = &mut |_: &Search| std::ops::ControlFlow::Continue(());
        assert!(everything.run_saving(8..9, &path, poll).is_err());
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    }
    std::fs::write(&path, "").unwrap();
    everything.save(&path).unwrap();
    assert_eq!(Search::open(&path).unwrap(), everything);
}
