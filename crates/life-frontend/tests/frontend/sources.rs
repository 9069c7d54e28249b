//! Tests for classifying a user's string as a file, a name or pattern text. The `life` command and
//! the Python and JavaScript packages are tested against the same table.

use life_engines::{Registry, census};
use life_frontend::{Overrides, Source, Wording};

/// Checks each row of `sources.tsv`: a source string, followed by its expected population or by a
/// substring of its expected error.
#[test]
fn each_source_of_the_table_has_its_meaning() {
    let overrides = Overrides::parse(Wording::COMMAND, None, None, None).unwrap();
    for row in include_str!("../sources.tsv").lines() {
        let (source, expected) = row.split_once('\t').unwrap();
        match overrides.open(Source::of(source)) {
            Ok(document) => assert_eq!(document.pattern().population().to_string(), expected),
            Err(error) => assert!(error.to_string().contains(expected), "{source}: {error}"),
        }
    }
}

#[test]
fn a_file_wins_over_any_other_meaning() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("3o!");
    let text = path.to_str().unwrap();
    assert_eq!(Source::of(text), Source::Text(text.as_bytes()));
    std::fs::write(&path, "o!").unwrap();
    assert_eq!(Source::of(text), Source::File(&path));
}

#[test]
fn each_object_that_a_census_names_opens_by_that_name() {
    let overrides = Overrides::parse(Wording::COMMAND, None, None, None).unwrap();
    for &(code, name) in
        census::internal::NAMES.iter().filter(|(code, _)| code.starts_with(['x', 'y']))
    {
        let document = overrides.open(Source::of(&name.to_uppercase())).unwrap();
        let mut life = Registry::builtin().build("auto", &document.config()).unwrap();
        life.load(document.pattern()).unwrap();
        let ash = census::census(&mut life, census::DEFAULT_GENERATIONS).unwrap();
        assert!(ash.objects().iter().any(|object| object.apgcode() == code), "{name}");
    }
}
