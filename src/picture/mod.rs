//! A table as shapes and colours, in mm, and those as pixels. No GPU is involved, so edges are
//! smooth on any adapter.

mod moving;
mod raster;
mod shape;
mod still;

pub(crate) use self::{
    moving::{PLUNGER_LENGTH, ball, flash, flipper, plunger},
    raster::Pixels,
    shape::Picture,
    still::table,
};
