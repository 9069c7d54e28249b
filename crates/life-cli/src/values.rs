//! Parses the numeric values of options, and formats numbers for display.

use std::time::Duration;

use clap::builder::RangedI64ValueParser;
use life_engines::{Point, Rect};

const TOO_LARGE: &str = "it exceeds the limit of 2^64 - 1";

/// Parses a whole number written as `1000`, `1_000`, `1e6`, `2.5e3` or `2^30`, without rounding.
pub(crate) fn count(text: &str) -> Result<u64, String> {
    let text = text.replace('_', "").to_ascii_lowercase();
    let value = if let Some((base, exponent)) = text.split_once('^') {
        power(digits(base)?, digits(exponent)?)
    } else if let Some((mantissa, exponent)) = text.split_once('e') {
        let factor = power(10, digits(exponent)?).ok_or(TOO_LARGE)?;
        scaled(mantissa, factor, true)?
    } else {
        Some(digits(&text)?)
    };
    within_limit(value)
}

pub(crate) fn positive_count(text: &str) -> Result<u64, String> {
    match count(text)? {
        0 => Err("it must be at least 1".to_owned()),
        count => Ok(count),
    }
}

/// Converts `value` to `u64`, or fails if it is too large. A `value` of `None` means that an
/// earlier calculation overflowed, and gives the same error.
fn within_limit(value: Option<u128>) -> Result<u64, String> {
    let value = value.ok_or(TOO_LARGE)?;
    u64::try_from(value).map_err(|_| TOO_LARGE.to_owned())
}

fn digits(text: &str) -> Result<u128, String> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err("expected a whole number such as 1000, 1e6 or 2^30".to_owned());
    }
    text.parse().map_err(|_| TOO_LARGE.to_owned())
}

fn power(base: u128, exponent: u128) -> Option<u128> {
    base.checked_pow(exponent.try_into().ok()?)
}

/// Parses a decimal such as `2.5` and multiplies it by `factor`. Returns `None` on overflow.
fn scaled(decimal: &str, factor: u128, must_be_whole: bool) -> Result<Option<u128>, String> {
    let (whole, fraction) = decimal.split_once('.').unwrap_or((decimal, ""));
    // Use integer arithmetic to avoid rounding: `2.5` is treated as 25 / 10.
    let without_point = digits(&format!("{whole}{fraction}"))?;
    let Some(divisor) = power(10, fraction.len() as u128) else { return Ok(None) };
    let Some(product) = without_point.checked_mul(factor) else { return Ok(None) };
    if must_be_whole && product % divisor != 0 {
        return Err("it is not a whole number".to_owned());
    }
    Ok(Some(product / divisor))
}

/// Parses a width and a height, such as `640x480`.
pub(crate) fn size(text: &str) -> Result<(usize, usize), String> {
    let (width, height) =
        text.split_once(['x', 'X', '×']).ok_or("expected a size such as 640x480")?;
    Ok((side(width)?, side(height)?))
}

pub(crate) fn side(text: &str) -> Result<usize, String> {
    usize::try_from(positive_count(text)?).map_err(|_| "the size is too large".to_owned())
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0.001 to 1000000")
}

pub(crate) fn threads() -> RangedI64ValueParser<u16> {
    clap::value_parser!(u16).range(1..=1024)
}

/// Parses a rectangle written as `X,Y,WIDTH,HEIGHT` (as `life stats` prints a bounding box) or as
/// `X,Y,WIDTHxHEIGHT`.
pub(crate) fn rect(text: &str) -> Result<Rect, String> {
    const EXPECTED: &str = "expected X,Y,WIDTH,HEIGHT, such as -50,-50,100,100";

    let parts: Vec<&str> = text.split([',', 'x', 'X', '×']).map(str::trim).collect();
    let [x, y, width, height] = parts[..] else { return Err(EXPECTED.to_owned()) };
    let x: i128 = x.parse::<i64>().map_err(|_| EXPECTED)?.into();
    let y: i128 = y.parse::<i64>().map_err(|_| EXPECTED)?.into();
    let right = x + i128::from(positive_count(width)?) - 1;
    let bottom = y + i128::from(positive_count(height)?) - 1;
    let corner = |x, y| Point::checked(x, y).map_err(|error| error.to_string());
    Ok(Rect::spanning(corner(x, y)?, corner(right, bottom)?))
}

/// Parses an amount of memory such as `2GiB`, `1.5G`, `500MB` or a plain number of bytes.
pub(crate) fn bytes(text: &str) -> Result<u64, String> {
    const EXPECTED: &str = "expected an amount such as 512MiB or 2GiB";

    if let Ok(bytes) = count(text) {
        return Ok(bytes);
    }
    let unit_start = text.find(char::is_alphabetic).unwrap_or(text.len());
    let (number, unit) = text.split_at(unit_start);
    let factor = bytes_in_unit(unit).ok_or(EXPECTED)?;
    let bytes = scaled(number.trim(), factor, false).map_err(|_| EXPECTED)?;
    within_limit(bytes)
}

fn bytes_in_unit(unit: &str) -> Option<u128> {
    match unit.to_ascii_lowercase().as_str() {
        "" | "b" => Some(1),
        "kb" => Some(1000),
        "mb" => Some(1000u128.pow(2)),
        "gb" => Some(1000u128.pow(3)),
        "tb" => Some(1000u128.pow(4)),
        "k" | "kib" => Some(1024),
        "m" | "mib" => Some(1024u128.pow(2)),
        "g" | "gib" => Some(1024u128.pow(3)),
        "t" | "tib" => Some(1024u128.pow(4)),
        _ => None,
    }
}

pub(crate) fn density(text: &str) -> Result<f64, String> {
    match text.parse() {
        Ok(density) if (0.0..=1.0).contains(&density) => Ok(density),
        _ => Err("expected a number from 0 to 1".to_owned()),
    }
}

/// Formats `value` with about three digits and the largest unit that fits. `value` is measured in
/// `units[0]`, and each later unit is `step` times the previous one.
pub(crate) fn rounded(mut value: f64, step: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while value >= step && unit + 1 < units.len() {
        value /= step;
        unit += 1;
    }
    let decimals = match value {
        ..10.0 => 2,
        10.0..100.0 => 1,
        _ => 0,
    };
    format!("{value:.decimals$} {}", units[unit]).trim_end().to_owned()
}

/// Formats a rate with an SI prefix, such as `1.25 G`.
pub(crate) fn rate(per_second: f64) -> String {
    if per_second < 1e21 {
        rounded(per_second, 1000.0, &["", "k", "M", "G", "T", "P", "E"])
    } else {
        format!("{per_second:.2e}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_exact() {
        let good = [
            ("0", 0),
            ("1_000", 1000),
            ("1E6", 1_000_000),
            ("2.5e3", 2500),
            ("2^30", 1 << 30),
            ("1e19", 10u64.pow(19)),
            ("18446744073709551615", u64::MAX),
        ];
        for (text, value) in good {
            assert_eq!(count(text), Ok(value), "{text}");
        }
        for text in
            ["", "-1", "1.5", "1.25e1", "2^64", "1e20", "1e99999999999", "2^", "e3", "ten", "+1"]
        {
            assert!(count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn amounts_of_memory() {
        for (text, value) in [
            ("48MiB", 48 << 20),
            ("1.5g", 3 << 29),
            ("2 GB", 2_000_000_000),
            ("900", 900),
            ("7B", 7),
            ("1e9", 1_000_000_000),
        ] {
            assert_eq!(bytes(text), Ok(value), "{text}");
        }
        for text in ["", "GiB", "2 lots", "3é", "-1M", "99999999T"] {
            assert!(bytes(text).is_err(), "{text}");
        }
    }
}
