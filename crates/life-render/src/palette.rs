//! The colours of a picture. A pixel is an index into them.

pub(crate) const DEAD: u8 = 0;
pub(crate) const ALIVE: u8 = 1;
pub(crate) const GRID_LINE: u8 = 2;

/// Shades are for squares that are partly alive, in a picture that is zoomed out.
const FIRST_SHADE: u8 = 3;
const SHADES: u32 = (FIRST_TRAIL - FIRST_SHADE) as u32;

const FIRST_TRAIL: u8 = 16;
const TRAILS: u32 = (UNCHANGED - FIRST_TRAIL) as u32;

/// A pixel of a GIF that shows the frame before. It fills the palette up to 32 colours.
pub(crate) const UNCHANGED: u8 = 31;

pub(crate) const DEAD_RGB: [u8; 3] = [13, 17, 23];
pub(crate) const ALIVE_RGB: [u8; 3] = [126, 231, 135];
pub(crate) const GRID_LINE_RGB: [u8; 3] = [26, 32, 41];

/// The two colours that all the others lie between.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Palette {
    pub(crate) alive: [u8; 3],
    pub(crate) dead: [u8; 3],
}

impl Palette {
    pub(crate) const DEFAULT: Self = Self { alive: ALIVE_RGB, dead: DEAD_RGB };

    /// Red, green and blue for each index.
    pub(crate) fn rgb(self) -> Vec<u8> {
        // The faintest shade starts this many steps up from dead, so that a lone glider shows.
        const HEAD_START: u32 = 8;

        let grid_line = if self.dead == DEAD_RGB { GRID_LINE_RGB } else { self.mix(1, 12) };
        let mut colours = vec![self.dead, self.alive, grid_line];
        colours.extend((0..SHADES).map(|shade| self.mix(HEAD_START + shade, HEAD_START + SHADES)));
        // The brightest trail is half way, so that it is never taken for a live cell.
        colours.extend((1..=TRAILS).map(|trail| self.mix(trail, 2 * TRAILS)));
        colours.push(self.dead);
        colours.into_flattened()
    }

    /// The colour `step` of `steps` along the way from dead to alive.
    fn mix(self, step: u32, steps: u32) -> [u8; 3] {
        std::array::from_fn(|channel| {
            let dead = u32::from(self.dead[channel]) * (steps - step);
            let alive = u32::from(self.alive[channel]) * step;
            ((dead + alive) / steps) as u8
        })
    }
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

/// The index for a dead square whose trail of `length` frames has at least one left.
pub(crate) fn trail_index(frames_left: u16, length: u16) -> u8 {
    FIRST_TRAIL + ((u32::from(frames_left) * TRAILS - 1) / u32::from(length)) as u8
}
