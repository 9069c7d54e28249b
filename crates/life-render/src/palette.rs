//! The palette of 32 colours. Each pixel is stored as an index into the palette.

pub(crate) const DEAD: u8 = 0;
pub(crate) const ALIVE: u8 = 1;
pub(crate) const GRID_LINE: u8 = 2;

/// Index of the first intermediate shade. In a zoomed-out image, shades represent pixels that cover
/// both live and dead cells.
const FIRST_SHADE: u8 = 3;
const SHADES: u32 = (FIRST_TRAIL - FIRST_SHADE) as u32;

const FIRST_TRAIL: u8 = 16;
const TRAILS: u32 = (UNCHANGED - FIRST_TRAIL) as u32;

/// Index of the transparent colour, for GIF pixels that are unchanged from the previous frame. It
/// is the last of the 32 palette entries.
pub(crate) const UNCHANGED: u8 = 31;

pub(crate) const DEAD_RGB: [u8; 3] = [13, 17, 23];
pub(crate) const ALIVE_RGB: [u8; 3] = [126, 231, 135];
pub(crate) const GRID_LINE_RGB: [u8; 3] = [26, 32, 41];

/// The RGB colours of live and dead cells, from which the other palette entries are interpolated.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Palette {
    pub(crate) alive: [u8; 3],
    pub(crate) dead: [u8; 3],
}

impl Palette {
    pub(crate) const DEFAULT: Self = Self { alive: ALIVE_RGB, dead: DEAD_RGB };

    /// Returns the palette as consecutive red, green and blue bytes for each index.
    pub(crate) fn rgb(self) -> Vec<u8> {
        // The shades for partly live pixels start this many steps brighter than the dead colour, so
        // that a lone glider stays visible when zoomed out.
        const SHADE_OFFSET: u32 = 8;

        let grid_line = if self.dead == DEAD_RGB { GRID_LINE_RGB } else { self.mix(1, 12) };
        let mut colours = vec![self.dead, self.alive, grid_line];
        colours
            .extend((0..SHADES).map(|shade| self.mix(SHADE_OFFSET + shade, SHADE_OFFSET + SHADES)));
        // The fading trails of cells that have died reach at most half brightness, so that they are
        // not mistaken for live cells.
        colours.extend((1..=TRAILS).map(|trail| self.mix(trail, 2 * TRAILS)));
        colours.push(self.dead);
        colours.into_flattened()
    }

    /// Returns the colour at the fraction `step / steps` of the way from the dead colour to the
    /// live colour.
    fn mix(self, step: u32, steps: u32) -> [u8; 3] {
        std::array::from_fn(|channel| {
            let dead = u32::from(self.dead[channel]) * (steps - step);
            let alive = u32::from(self.alive[channel]) * step;
            ((dead + alive) / steps) as u8
        })
    }
}

/// Returns the palette index for an area of the image. The area is divided into `subsamples`
/// regions, of which `live_subsamples` contain live cells. The larger that fraction is, the closer
/// the shade is to the live colour.
pub(crate) fn index(live_subsamples: u32, subsamples: u32) -> u8 {
    if live_subsamples == 0 {
        DEAD
    } else if live_subsamples == subsamples {
        ALIVE
    } else {
        FIRST_SHADE + (live_subsamples * SHADES / subsamples) as u8
    }
}

/// Returns the palette index for a cell that has died and is fading out. The fade lasts `length`
/// frames, of which `frames_left` remain. `frames_left` must be at least 1.
pub(crate) fn trail_index(frames_left: u16, length: u16) -> u8 {
    FIRST_TRAIL + ((u32::from(frames_left) * TRAILS - 1) / u32::from(length)) as u8
}
