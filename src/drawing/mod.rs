//! Shapes and colours in mm, and those as pixels or as SVG. No GPU is involved, so edges are smooth
//! on any adapter.

mod bitmap;
mod image;
mod jpeg;
mod lettering;
mod picture;
mod raster;
mod svg;
mod vector;
pub(crate) mod xml;

pub(crate) use self::{
    image::Image,
    picture::{Fill, Ink, Lettering, Mark, Picture, STEEL, bounds, darker, lighter, shifted, star},
    raster::Pixels,
    vector::svg_options,
};
