//! The colours of a picture. A pixel is an index into them.

pub(crate) const DEAD: u8 = 0;
pub(crate) const ALIVE: u8 = 1;
pub(crate) const GRID_LINE: u8 = 2;
const FIRST_SHADE: u8 = 3;

/// These fill the palette up to 16 colours.
const SHADES: u32 = 16 - FIRST_SHADE as u32;

pub(crate) const DEAD_RGB: [u8; 3] = [13, 17, 23];
pub(crate) const ALIVE_RGB: [u8; 3] = [126, 231, 135];
pub(crate) const GRID_LINE_RGB: [u8; 3] = [26, 32, 41];

/// Red, green and blue for each index.
pub(crate) fn rgb() -> Vec<u8> {
    let mut colours = vec![DEAD_RGB, ALIVE_RGB, GRID_LINE_RGB];
    colours.extend((0..SHADES).map(shade_rgb));
    colours.into_flattened()
}

/// The index for a square of `parts` parts, of which `live_parts` have live cells.
pub(crate) fn index(live_parts: u32, parts: u32) -> u8 {
    if live_parts == 0 {
        DEAD
    } else if live_parts == parts {
        ALIVE
    } else {
        FIRST_SHADE + (live_parts * SHADES / parts) as u8
    }
}

fn shade_rgb(shade: u32) -> [u8; 3] {
    // The faintest shade starts this many steps up from dead, so that a lone glider shows.
    const HEAD_START: u32 = 8;
    std::array::from_fn(|channel| {
        let dead = u32::from(DEAD_RGB[channel]);
        let alive = u32::from(ALIVE_RGB[channel]);
        (dead + (alive - dead) * (HEAD_START + shade) / (HEAD_START + SHADES)) as u8
    })
}
