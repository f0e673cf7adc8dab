//! Sound as samples, with no device: our synthesiser's effects and music, and authors' recordings.

mod clip;
mod effects;
mod instruments;
mod jingle;
mod music;
pub(crate) mod notation;
mod recording;

pub use self::jingle::Jingle;
pub(crate) use self::{
    clip::Clip,
    effects::{Effect, Kit, rolling},
    instruments::Instrument,
    music::{Piece, Track},
    recording::Recording,
};

/// The synthesiser's samples a second.
pub(crate) const RATE: u32 = 44_100;
