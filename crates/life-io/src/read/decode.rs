//! Removes the wrappings around a file's text: gzip, a byte order mark, UTF-16.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::bufread::GzDecoder;
use life_core::{Error, ErrorKind, Result};

pub(super) type Stream<'a> = Box<dyn Read + 'a>;

/// The most layers of gzip: enough for a `.gz` file that a download packed again.
const MAX_GZIP_LAYERS: usize = 3;

/// The bytes of the text, with ASCII as ASCII.
pub(super) fn decode<'a>(input: &'a mut dyn Read) -> Result<Stream<'a>> {
    let mut stream: Stream<'a> = Box::new(input);
    for _ in 0..=MAX_GZIP_LAYERS {
        let mut head = Vec::new();
        stream.by_ref().take(4).read_to_end(&mut head).map_err(io_error)?;
        let after = |skip: usize| Cursor::new(head[skip..].to_vec()).chain(stream);
        stream = match head[..] {
            [0x1f, 0x8b, ..] => Box::new(Gunzip::new(after(0))),
            [0xef, 0xbb, 0xbf, ..] => return Ok(Box::new(after(3))),
            [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => {
                return refuse("UTF-32 text; save it as UTF-8");
            }
            [0xff, 0xfe, ..] => return Ok(from_utf16(after(2), u16::from_le_bytes)),
            [0xfe, 0xff, ..] => return Ok(from_utf16(after(2), u16::from_be_bytes)),
            // With no mark, UTF-16 shows by the zero bytes of its ASCII.
            [1..=255, 0, 1..=255, 0] => return Ok(from_utf16(after(0), u16::from_le_bytes)),
            [0, 1..=255, 0, 1..=255] => return Ok(from_utf16(after(0), u16::from_be_bytes)),
            [b'P', b'K', 3, 4] => {
                return refuse("a zip archive or a spreadsheet; unpack it, or save it as CSV");
            }
            _ => return Ok(Box::new(after(0))),
        };
    }
    refuse("gzip inside gzip, too many times over")
}

fn refuse<T>(what: &str) -> Result<T> {
    Err(Error::new(ErrorKind::Unsupported, format!("this is {what}")))
}

/// Unpacks one gzip member after another. Unlike `MultiGzDecoder`, and like gzip itself, it allows
/// the zeros that tapes and archives pad a file with.
struct Gunzip<R> {
    /// `None` after the last.
    member: Option<GzDecoder<BufReader<R>>>,
}

impl<R: Read> Gunzip<R> {
    fn new(input: R) -> Self {
        Self { member: Some(GzDecoder::new(BufReader::new(input))) }
    }

    fn unpack(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let len = member.read(out)?;
            if len > 0 || out.is_empty() {
                return Ok(len);
            }
            if skip_zeros(member.get_mut())? {
                self.member = self.member.take().map(|ended| GzDecoder::new(ended.into_inner()));
            } else {
                self.member = None;
            }
        }
        Ok(0)
    }
}

/// Returns whether anything follows them.
fn skip_zeros(input: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let coming = input.fill_buf()?;
        let zeros = coming.iter().take_while(|&&byte| byte == 0).count();
        if zeros == 0 {
            return Ok(!coming.is_empty());
        }
        input.consume(zeros);
    }
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.unpack(out).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof | io::ErrorKind::InvalidInput => io::Error::new(
                io::ErrorKind::InvalidData,
                format!("the gzip data is cut off or damaged ({error})"),
            ),
            _ => error,
        })
    }
}

/// UTF-16 as UTF-8. The standard library decodes it, since a crate for all encodings would add
/// their tables, 165 kB, to a web page.
fn from_utf16<'a>(input: impl Read + 'a, unit_of: fn([u8; 2]) -> u16) -> Stream<'a> {
    Box::new(Utf16 { input, unit_of, half_a_pair: None, text: Cursor::default() })
}

struct Utf16<R> {
    input: R,
    unit_of: fn([u8; 2]) -> u16,
    /// A surrogate that ended the last block, and waits for its partner.
    half_a_pair: Option<u16>,
    text: Cursor<String>,
}

impl<R: Read> Utf16<R> {
    fn decode_block(&mut self) -> io::Result<String> {
        const BLOCK: usize = 1 << 13;

        let mut bytes = Vec::with_capacity(BLOCK);
        self.input.by_ref().take(BLOCK as u64).read_to_end(&mut bytes)?;
        let (pairs, []) = bytes.as_chunks() else {
            let message = "the UTF-16 text is cut off inside a character";
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        };
        let mut units = Vec::from_iter(self.half_a_pair);
        units.extend(pairs.iter().copied().map(self.unit_of));
        self.half_a_pair =
            units.pop_if(|last| bytes.len() == BLOCK && matches!(last, 0xd800..0xdc00));
        Ok(String::from_utf16_lossy(&units))
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.text.fill_buf()?.is_empty() {
            self.text = Cursor::new(self.decode_block()?);
        }
        self.text.read(out)
    }
}

/// Damaged gzip or UTF-16 is reported as bad input, not as a failure of the system.
pub(super) fn io_error(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::InvalidData => Error::new(ErrorKind::InvalidInput, error.to_string()),
        _ => error.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_may_straddle_two_blocks_of_utf16() {
        for lead in ["", "a"] {
            let text = lead.to_owned() + &"𝄞".repeat(5000);
            let units = [0xfeff].into_iter().chain(text.encode_utf16());
            let file: Vec<u8> = units.flat_map(u16::to_le_bytes).collect();
            let decoded = io::read_to_string(decode(&mut &file[..]).unwrap()).unwrap();
            assert!(decoded == text);
        }
    }
}
