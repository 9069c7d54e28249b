//! Tests that `AtomicFile` replaces a file either completely or not at all.

use std::fs;

use life_core::{Error, ErrorKind};
use life_io::{AtomicFile, Format, named};

#[test]
fn only_a_success_touches_the_disk() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.txt");
    let file = AtomicFile::new(&path).unwrap();
    assert_eq!(file.path(), path);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);

    let written = file.replace(|output| output.write(b"old").map_err(Error::from));
    assert_eq!(written, Ok(3));
    let failed: Result<(), Error> = file.replace(|output| {
        output.write_all(&[b'x'; 100_000])?;
        Err(Error::interrupted(5))
    });
    assert_eq!(failed, Err(Error::interrupted(5)));
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn save_uses_the_given_format_and_compresses_by_extension() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rle.GZ");
    let file = AtomicFile::new(&path).unwrap();
    let glider = named("glider").unwrap();
    file.save(&glider, Format::Macrocell).unwrap();
    assert!(fs::read(&path).unwrap().starts_with(b"\x1f\x8b"));
    assert_eq!(life_io::open(&path).unwrap().format(), Some(Format::Macrocell));

    let error = file.save(&glider, Format::Apgcode).unwrap_err();
    assert!(error.to_string().starts_with(&format!("{}: apgcodes", path.display())));
}

#[test]
fn an_unwritable_path_is_rejected_by_new() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(AtomicFile::new(&folder).unwrap_err().kind(), ErrorKind::Unsupported);

    let in_no_folder = folder.path().join("no/a.rle");
    let error = AtomicFile::new(&in_no_folder).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
    assert!(error.to_string().starts_with(&format!("{}: ", in_no_folder.display())));

    let read_only = folder.path().join("kept.rle");
    fs::write(&read_only, "o!").unwrap();
    let mut permissions = fs::metadata(&read_only).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&read_only, permissions).unwrap();
    // The superuser may write to any file.
    let may_write = fs::OpenOptions::new().write(true).open(&read_only).is_ok();
    assert_eq!(AtomicFile::new(&read_only).is_ok(), may_write);
}

#[cfg(unix)]
#[test]
fn a_link_is_kept_even_if_it_dangles() {
    use std::os::unix::fs::symlink;

    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    symlink("second", path("first")).unwrap();
    symlink("target", path("second")).unwrap();
    life_io::save(&named("block").unwrap(), path("first")).unwrap();
    assert!(path("first").is_symlink() && path("second").is_symlink());
    assert_eq!(life_io::open(path("target")).unwrap().name(), Some("block"));

    symlink("circle", path("circle")).unwrap();
    assert_eq!(AtomicFile::new(path("circle")).unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn a_missing_folder_is_not_treated_as_a_file() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["new/", "new/."] {
        let error = AtomicFile::new(folder.path().join(name)).unwrap_err();
        assert!(error.to_string().contains("names a folder"), "{error}");
    }
}

#[cfg(unix)]
#[test]
fn a_name_too_long_for_the_new_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a".repeat(247));
    life_io::save(&named("block").unwrap(), &path).unwrap();
    life_io::save(&named("glider").unwrap(), &path).unwrap();
    assert_eq!(life_io::open(&path).unwrap().name(), Some("glider"));

    let too_long = folder.path().join("a".repeat(248));
    let saved = life_io::AtomicFile::new(&too_long)
        .and_then(|_| life_io::save(&named("block")?, &too_long));
    assert_eq!(saved.unwrap_err().kind(), life_core::ErrorKind::Io);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
