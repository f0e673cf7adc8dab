//! Shapes and colours in mm, and those as pixels or as SVG. No GPU is involved, so edges are smooth
//! on any adapter.

mod image;
mod lettering;
mod picture;
mod raster;
mod svg;
pub(crate) mod xml;

pub(crate) use self::{
    image::{Image, svg_options},
    picture::{Fill, Ink, Lettering, Mark, Picture, STEEL, bounds, darker, lighter, shifted, star},
    raster::Pixels,
};
