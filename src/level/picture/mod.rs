//! Pictures of a whole level, put together from the looks of its parts. The window, `render` and the
//! editor all draw from here.

mod art;
mod backglass;
mod ball;
mod cabinet;
pub(crate) mod overlays;
mod pieces;
mod plastics;
mod scene;
pub(crate) mod shots;
mod still;

pub(crate) use self::{
    backglass::{backglass, banner, cabinet_color, room_color},
    ball::trail,
    cabinet::{Cabinet, Vantage},
    pieces::{Owner, Piece},
    scene::{LampId, Staging},
    still::{Lit, plan, still},
};
