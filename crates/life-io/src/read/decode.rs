//! Removes the wrappings around a file's text: gzip, a byte order mark, UTF-16.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use flate2::read::MultiGzDecoder;
use life_core::{Error, ErrorKind, Result};

use super::io_error;

pub(super) type Stream<'a> = Box<dyn Read + 'a>;

/// Enough for a `.gz` file that a download packed again.
const MAX_GZIP_LAYERS: usize = 3;

/// The bytes of the text, with ASCII as ASCII.
pub(super) fn decode<'a>(input: &'a mut dyn Read) -> Result<Stream<'a>> {
    let mut stream: Stream<'a> = Box::new(input);
    for _ in 0..=MAX_GZIP_LAYERS {
        let mut head = Vec::new();
        stream.by_ref().take(4).read_to_end(&mut head).map_err(io_error)?;
        let after = |skip: usize| Cursor::new(head[skip..].to_vec()).chain(stream);
        stream = match head[..] {
            [0x1f, 0x8b, ..] => Box::new(Gunzip(MultiGzDecoder::new(after(0)))),
            [0xef, 0xbb, 0xbf, ..] => return Ok(Box::new(after(3))),
            [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => {
                return refuse("UTF-32 text; save it as UTF-8");
            }
            [0xff, 0xfe, ..] => return Ok(Utf16::boxed(after(2), u16::from_le_bytes)),
            [0xfe, 0xff, ..] => return Ok(Utf16::boxed(after(2), u16::from_be_bytes)),
            [1..=255, 0, 1..=255, 0] => return Ok(Utf16::boxed(after(0), u16::from_le_bytes)),
            [0, 1..=255, 0, 1..=255] => return Ok(Utf16::boxed(after(0), u16::from_be_bytes)),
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

/// Says that it is the gzip stream which is at fault.
struct Gunzip<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.0.read(out).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof | io::ErrorKind::InvalidInput => io::Error::new(
                io::ErrorKind::InvalidData,
                format!("the gzip data is cut off or damaged ({error})"),
            ),
            _ => error,
        })
    }
}

/// UTF-16 as UTF-8.
struct Utf16<R> {
    input: BufReader<R>,
    unit: fn([u8; 2]) -> u16,
    decoded: Cursor<Vec<u8>>,
}

impl<'a, R: Read + 'a> Utf16<R> {
    fn boxed(input: R, unit: fn([u8; 2]) -> u16) -> Stream<'a> {
        Box::new(Self { input: BufReader::new(input), unit, decoded: Cursor::default() })
    }

    fn decode_more(&mut self) -> io::Result<()> {
        let mut units = Vec::new();
        // A surrogate pair is not split between two batches.
        let is_half_a_pair =
            |units: &[u16]| units.len() == 4096 && (0xd800..0xdc00).contains(&units[4095]);
        while (units.len() < 4096 || is_half_a_pair(&units)) && !self.input.fill_buf()?.is_empty() {
            let mut bytes = [0; 2];
            self.input.read_exact(&mut bytes).map_err(|error| match error.kind() {
                io::ErrorKind::UnexpectedEof => io::Error::new(
                    io::ErrorKind::InvalidData,
                    "the UTF-16 text is cut off inside a character",
                ),
                _ => error,
            })?;
            units.push((self.unit)(bytes));
        }
        self.decoded = Cursor::new(String::from_utf16_lossy(&units).into_bytes());
        Ok(())
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.decoded.fill_buf()?.is_empty() {
            self.decode_more()?;
        }
        self.decoded.read(out)
    }
}
