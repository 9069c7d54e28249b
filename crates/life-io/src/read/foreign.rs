//! Recognises NumPy array files and images, in order to reject them with a specific error.

use life_core::internal::Hint;
use life_core::{Error, ErrorKind, Result};

/// Returns an error if `head`, the start of a file, belongs to an array file or an image.
pub(super) fn reject_arrays_and_images(head: &[u8]) -> Result<()> {
    let (file_type, hint) = if head.starts_with(b"\x93NUMPY") {
        ("NumPy .npy file".to_owned(), Hint::LoadArray)
    } else if let Some(format) = image_format(head) {
        (format!("{format} image"), Hint::LoadImage)
    } else {
        return Ok(());
    };
    let message = format!("this is a {file_type}, not a pattern file");
    // Leave the text of the hint empty for the front end to fill in. Only some front ends have a
    // way to load such files.
    Err(Error::new(ErrorKind::Unsupported, message).with_hint(hint, ""))
}

fn image_format(head: &[u8]) -> Option<&'static str> {
    match head {
        [0x89, b'P', b'N', b'G', ..] => Some("PNG"),
        [0xff, 0xd8, 0xff, ..] => Some("JPEG"),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some("GIF"),
        [b'P', b'1' | b'4', rest @ ..] if starts_with_a_size(rest) => Some("PBM"),
        [b'P', b'2' | b'5', rest @ ..] if starts_with_a_size(rest) => Some("PGM"),
        [b'P', b'3' | b'6', rest @ ..] if starts_with_a_size(rest) => Some("PPM"),
        _ => None,
    }
}

/// Returns `true` if `text` starts with a width and a height. In a Netpbm image, these two numbers
/// follow a marker such as `P2`. Checking for them avoids mistaking a pattern title such as
/// `P2 oscillator` for an image header.
fn starts_with_a_size(text: &[u8]) -> bool {
    let is_set_apart = text.first().is_some_and(|&byte| byte.is_ascii_whitespace() || byte == b'#');
    let lines = text.split(|&byte| byte == b'\n');
    let without_comments = lines.filter_map(|line| line.split(|&byte| byte == b'#').next());
    let mut words = without_comments
        .flat_map(|line| line.split(u8::is_ascii_whitespace))
        .filter(|word| !word.is_empty());
    let is_length = |word: &[u8]| word[0] != b'0' && word.iter().all(u8::is_ascii_digit);
    is_set_apart && words.next().is_some_and(is_length) && words.next().is_some_and(is_length)
}
