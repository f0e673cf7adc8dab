//! A table as shapes and colours, in mm, and those as pixels or as SVG. The window, `render` and
//! the heat map all draw from here. No GPU is involved, so edges are smooth on any adapter.

#[cfg(feature = "window")]
mod cabinet;
mod insets;
mod lettering;
mod moving;
pub(crate) mod overlays;
mod ramp;
mod raster;
mod shape;
mod solids;
mod still;
mod svg;

#[cfg(feature = "window")]
pub(crate) use self::{
    cabinet::{backglass, glow},
    insets::light,
    moving::{ball, moving_part, trail},
    ramp::ramp,
    raster::Pixels,
    shape::bounds,
    solids::switched,
    still::table,
};
pub(crate) use self::{shape::Picture, still::at_rest};
