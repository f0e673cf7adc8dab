//! Things with height, and how they are lit and drawn. No GPU is involved, so a picture is the same
//! on every adapter, and in `pinball render`.
//!
//! The eye does not move against the table, so a [`Scene`] is baked once: into a picture of all that
//! is still, a patch for each light, and the depths of every pixel. A [`Compositor`] then draws what
//! moves, as small patches that pass behind and beneath the rest.
//!
//! x runs to the right, y down the table and z up from the playfield, all in mm.

mod bake;
mod ball;
mod compositor;
mod depths;
mod eye;
mod glow;
mod lighting;
mod mesh;
mod patch;
mod plan;
mod posture;
mod raster;
mod shading;
mod shadows;
mod shapes;
mod sweep;
mod texture;

pub(crate) use self::{
    bake::{Bake, Baked, Scene},
    ball::{BallPlace, NearbyLight},
    compositor::Compositor,
    eye::Eye,
    glow::Glow,
    patch::Patch,
    posture::{Dent, Posture},
    shapes::{Finish, Model, Skin, Solid},
};
