//! Values on their way between JavaScript and the library.

use life_engines::{Error, Point, Rect};
use life_frontend::Wording;
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// An error becomes an exception with the library's message.
pub(crate) type Result<T = ()> = std::result::Result<T, JsError>;

/// A quarter of what 32-bit addresses reach, which leaves room for a copy and for a file.
pub(crate) const MEMORY_LIMIT: u64 = 1 << 30;

pub(crate) const WORDING: Wording =
    if cfg!(feature = "playground") { Wording::PLAYGROUND } else { Wording::JAVASCRIPT };

/// Plain objects, in which a 64-bit integer is a bigint and `None` is null.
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

/// The box with these corners, which are the x and y of one and then of the other.
pub(crate) fn rect(corners: &[i64]) -> Result<Rect> {
    let &[left, top, right, bottom] = corners else {
        return Err(JsError::new("a box is two corners"));
    };
    Ok(Rect::spanning(point(left, top)?, point(right, bottom)?))
}

pub(crate) fn point(x: i64, y: i64) -> std::result::Result<Point, Error> {
    Point::checked(x.into(), y.into())
}
