//! Quotes paths for a POSIX shell, for printing commands that the user can copy and paste.

use std::path::Path;

pub(crate) fn quoted(path: &Path) -> String {
    // Prefix `./` to a path that starts with a dash, which would otherwise be parsed as an option.
    let is_like_a_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    let path = if is_like_a_flag { Path::new(".").join(path) } else { path.to_owned() };
    let printable = path.to_str().filter(|text| life_frontend::printable(text) == *text);
    match printable {
        Some(text) if text.chars().all(is_plain) => text.to_owned(),
        Some(text) => format!("'{}'", text.replace('\'', r"'\''")),
        // Escape unprintable bytes with `$'...'` quoting, which bash, zsh and POSIX.1-2024 support.
        None => format!("$'{}'", path.as_os_str().as_encoded_bytes().escape_ascii()),
    }
}

fn is_plain(c: char) -> bool {
    c.is_alphanumeric() || "./_-".contains(c)
}

#[test]
fn a_path_stays_one_word_and_never_a_flag() {
    for (path, expected) in [
        ("a/b-1.rle", "a/b-1.rle"),
        ("it's $HOME", r"'it'\''s $HOME'"),
        ("-n.rle", "./-n.rle"),
        ("a\x1b'\u{202e}", r"$'a\x1b\'\xe2\x80\xae'"),
    ] {
        assert_eq!(quoted(Path::new(path)), expected);
    }
}
