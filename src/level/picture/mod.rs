//! Pictures of a whole level, put together from those of its parts. The window, `render` and the
//! editor all draw from here.

mod art;
mod backglass;
mod ball;
pub(crate) mod overlays;
pub(crate) mod shots;
mod still;

pub(crate) use self::{
    art::{carried, moving},
    backglass::{WALL_SHAPE, backglass, banner, cabinet_color, rail, wallpaper},
    ball::{ball, trail},
    still::{at_rest, overhead, table},
};
