//! Decompresses gzip, and decodes text to UTF-8.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;
use life_core::{Error, ErrorKind, Result};

pub(super) type Stream<'a> = Box<dyn Read + 'a>;

/// Maximum number of nested gzip layers. This allows for a `.gz` file that was compressed again
/// during a download.
const MAX_GZIP_LAYERS: usize = 3;

/// Removes a leading byte order mark. If the mark indicates UTF-16, also converts the text to
/// UTF-8. Other input is unchanged.
pub fn decode_text(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// Wraps `input` in a stream that decompresses gzip and converts UTF-16 to UTF-8.
pub(super) fn decode<'a>(input: &'a mut dyn Read) -> Result<Stream<'a>> {
    let mut stream: Stream<'a> = Box::new(input);
    for _ in 0..=MAX_GZIP_LAYERS {
        let mut magic = Vec::new();
        stream.by_ref().take(4).read_to_end(&mut magic).map_err(io_error)?;
        let whole = Cursor::new(magic.clone()).chain(stream);
        stream = match magic[..] {
            [0x1f, 0x8b, ..] => Box::new(Gunzip::new(whole)),
            [0xff, 0xfe, 0, 0] | [0, 0, 0xfe, 0xff] => {
                return unsupported("UTF-32 text; save it as UTF-8");
            }
            [b'P', b'K', 3, 4] => {
                return unsupported(
                    "a zip archive or a spreadsheet; extract it, or save it as CSV",
                );
            }
            _ => return Ok(Box::new(decode_text(whole))),
        };
    }
    unsupported("gzip data that has been compressed too many times")
}

fn unsupported<T>(what: &str) -> Result<T> {
    Err(Error::new(ErrorKind::Unsupported, format!("this is {what}")))
}

/// A decoder for a gzip file, which may consist of several compressed streams (*members*) in a row.
/// Like the `gzip` program, and unlike `MultiGzDecoder`, it accepts the zero padding that tapes and
/// archives add to a file.
struct Gunzip<R> {
    /// Decoder for the current gzip member, or `None` after the last member.
    member: Option<GzDecoder<BufReader<R>>>,
}

impl<R: Read> Gunzip<R> {
    fn new(input: R) -> Self {
        Self { member: Some(GzDecoder::new(BufReader::new(input))) }
    }

    fn decompress(&mut self, out: &mut [u8]) -> io::Result<usize> {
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

/// Consumes leading zero bytes, and returns `true` if more input follows them.
fn skip_zeros(input: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let upcoming = input.fill_buf()?;
        let zeros = upcoming.iter().take_while(|&&byte| byte == 0).count();
        if zeros == 0 {
            return Ok(!upcoming.is_empty());
        }
        input.consume(zeros);
    }
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.decompress(out).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof | io::ErrorKind::InvalidInput => io::Error::new(
                io::ErrorKind::InvalidData,
                format!("the gzip data is cut off or damaged ({error})"),
            ),
            _ => error,
        })
    }
}

/// Converts an I/O error. Corrupt gzip data is reported as `InvalidInput` rather than as `Io`.
pub(super) fn io_error(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::InvalidData => Error::new(ErrorKind::InvalidInput, error.to_string()),
        _ => error.into(),
    }
}
