//! Shapes and colours in mm, which can be painted as pixels or written as SVG. No GPU is involved,
//! so edges are smooth on any adapter.

mod alphabet;
mod bitmap;
mod extent;
mod fill;
mod font;
mod image;
mod jpeg;
mod lettering;
mod picture;
mod raster;
mod strokes;
mod svg;
mod typeface;
mod vector;
pub(crate) mod xml;

pub(crate) use self::{
    fill::Fill,
    font::Font,
    image::Image,
    picture::{Ink, Lettering, Mark, Picture, STEEL, bounds, darker, lighter, shifted, star},
    raster::Pixels,
    typeface::Typeface,
    vector::svg_options,
};
