//! Paints a picture into pixels.

use bevy::{
    color::Srgba,
    math::{DVec2, UVec2},
};
use resvg::tiny_skia::{
    self, FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Paint, Path, PathBuilder,
    Pixmap, Point, RadialGradient, Shader, SpreadMode, Stroke, Transform,
};

use super::{
    lettering,
    picture::{Ink, Mark, Picture},
};
use crate::geometry::Polyline;

/// Nothing is drawn thinner than this many pixels, so that a huge table still shows its walls.
const THINNEST: f32 = 0.7;

/// Rows of sRGB pixels with straight alpha, from the top.
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Pixels {
    pub size: UVec2,
    #[cfg_attr(target_family = "wasm", serde(with = "serde_bytes"))]
    pub rgba: Vec<u8>,
}

impl Picture {
    /// Paints exactly the picture's rectangle, at about `pixels_per_mm`.
    pub fn paint(&self, pixels_per_mm: f64) -> Pixels {
        let pixmap = self.pixmap(pixels_per_mm);
        Pixels {
            size: UVec2::new(pixmap.width(), pixmap.height()),
            rgba: pixmap.take_demultiplied(),
        }
    }

    /// Paints the picture, and encodes it as a PNG file.
    pub fn to_png(&self, pixels_per_mm: f64) -> std::io::Result<Vec<u8>> {
        Ok(self.pixmap(pixels_per_mm).encode_png()?)
    }

    fn pixmap(&self, pixels_per_mm: f64) -> Pixmap {
        let extent = self.max - self.min;
        let size = (extent * pixels_per_mm).round().as_uvec2().max(UVec2::ONE);
        let mut pixmap =
            Pixmap::new(size.x, size.y).expect("the caller asks for a size that fits in memory");
        let scale = (size.as_dvec2() / extent).as_vec2();
        let transform = Transform::from_scale(scale.x, scale.y)
            .pre_translate(-self.min.x as f32, -self.min.y as f32);
        for mark in &self.marks {
            // A mark that is too small or too far out to have a path leaves no trace.
            let _ = draw(&mut pixmap, mark, transform);
        }
        pixmap
    }
}

fn draw(pixmap: &mut Pixmap, mark: &Mark, transform: Transform) -> Option<()> {
    let thinnest = THINNEST / transform.get_scale().0;
    match mark {
        Mark::Words(words) => lettering::paint(pixmap, words, transform)?,
        Mark::Image(image, min, max) => image.paint(pixmap, *min, *max, transform)?,
        Mark::Placed { at, angle, marks } => {
            let placed = transform
                .pre_translate(at.x as f32, at.y as f32)
                .pre_rotate(angle.to_degrees() as f32);
            marks.iter().for_each(|mark| {
                draw(pixmap, mark, placed);
            });
        }
        Mark::Area(outlines, ink) => {
            pixmap.fill_path(&path(outlines)?, &paint(ink)?, FillRule::EvenOdd, transform, None)
        }
        Mark::Disc(centre, radius, ink) => {
            let circle = PathBuilder::from_circle(
                centre.x as f32,
                centre.y as f32,
                thinnest.max(*radius as f32),
            )?;
            pixmap.fill_path(&circle, &paint(ink)?, FillRule::Winding, transform, None);
        }
        Mark::Line(line, width, ink) => {
            let width = thinnest.max(*width as f32);
            let stroke = Stroke {
                width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            pixmap.stroke_path(
                &path(std::slice::from_ref(line))?,
                &paint(ink)?,
                &stroke,
                transform,
                None,
            );
        }
    }
    Some(())
}

fn path(lines: &[Polyline]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for line in lines {
        for (index, Point { x, y }) in line.points.iter().copied().map(point).enumerate() {
            if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        if line.closed {
            path.close();
        }
    }
    path.finish()
}

fn paint(ink: &Ink) -> Option<Paint<'static>> {
    let (spread, same) = (SpreadMode::Pad, Transform::identity());
    let shader = match ink {
        Ink::Solid(solid) => Shader::SolidColor(color(*solid)),
        Ink::Blend { top, bottom, stops } => {
            let stops = stops.iter().map(|&(share, stop)| GradientStop::new(share, color(stop)));
            LinearGradient::new(
                point(DVec2::Y * top),
                point(DVec2::Y * bottom),
                stops.collect(),
                spread,
                same,
            )?
        }
        Ink::Glow { centre, radius, stops } => {
            let stops = stops.iter().map(|&(share, stop)| GradientStop::new(share, color(stop)));
            RadialGradient::new(
                point(*centre),
                0.0,
                point(*centre),
                *radius as f32,
                stops.collect(),
                spread,
                same,
            )?
        }
    };
    Some(Paint { shader, ..Paint::default() })
}

fn point(point: DVec2) -> Point {
    Point::from_xy(point.x as f32, point.y as f32)
}

fn color(Srgba { red, green, blue, alpha }: Srgba) -> tiny_skia::Color {
    let unit = |channel: f32| channel.clamp(0.0, 1.0);
    tiny_skia::Color::from_rgba(unit(red), unit(green), unit(blue), unit(alpha))
        .unwrap_or(tiny_skia::Color::TRANSPARENT)
}
