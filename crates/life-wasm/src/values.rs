//! Conversions between JavaScript values and the library's types.

use life_engines::{Error, Point, Rect};
use life_frontend::Wording;
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// Result of an exported function. An error is thrown as a JavaScript exception with the library's
/// message.
pub(crate) type Result<T = ()> = std::result::Result<T, JsError>;

/// Default memory limit of an engine, in bytes. It is a quarter of the 32-bit address space, which
/// leaves room for a copy of the pattern and for the contents of a pattern file.
pub(crate) const MEMORY_LIMIT: u64 = 1 << 30;

pub(crate) const WORDING: Wording =
    if cfg!(feature = "playground") { Wording::PLAYGROUND } else { Wording::JAVASCRIPT };

/// Converts `value` to plain JavaScript objects, with 64-bit integers as `bigint` and `None` as
/// `null`.
pub(crate) fn to_js(value: &impl Serialize) -> Result<JsValue> {
    let serializer = serde_wasm_bindgen::Serializer::new()
        .serialize_maps_as_objects(true)
        .serialize_missing_as_null(true)
        .serialize_large_number_types_as_bigints(true);
    Ok(value.serialize(&serializer)?)
}

#[derive(Serialize)]
pub(crate) struct JsBox {
    x: i64,
    y: i64,
    width: u64,
    height: u64,
}

impl From<Rect> for JsBox {
    fn from(rect: Rect) -> Self {
        let Point { x, y } = rect.origin();
        Self { x, y, width: rect.width(), height: rect.height() }
    }
}

/// Returns the rectangle spanned by two opposite corners, given as `[x0, y0, x1, y1]`.
pub(crate) fn rect(corners: &[i64]) -> Result<Rect> {
    let &[left, top, right, bottom] = corners else {
        return Err(JsError::new("a box must have four coordinates"));
    };
    Ok(Rect::spanning(point(left, top)?, point(right, bottom)?))
}

pub(crate) fn point(x: i64, y: i64) -> std::result::Result<Point, Error> {
    Point::checked(x.into(), y.into())
}
