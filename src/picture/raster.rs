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
    shape::{Ink, Mark, Picture},
};
use crate::geometry::Polyline;

/// Nothing is drawn thinner than this many pixels, so that a huge table still shows its walls.
const THINNEST: f32 = 0.7;

/// Rows of sRGB pixels with straight alpha, from the top.
#[cfg(any(test, feature = "window"))]
pub(crate) struct Pixels {
    pub size: UVec2,
    pub rgba: Vec<u8>,
}

impl Picture {
    /// The picture's rectangle exactly, at about `pixels_per_mm`.
    #[cfg(any(test, feature = "window"))]
    pub fn paint(&self, pixels_per_mm: f64) -> Pixels {
        let pixmap = self.pixmap(pixels_per_mm);
        Pixels {
            size: UVec2::new(pixmap.width(), pixmap.height()),
            rgba: pixmap.take_demultiplied(),
        }
    }

    /// The same as the bytes of a PNG file.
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
            let stops = stops.iter().map(|&(share, it)| GradientStop::new(share, color(it)));
            LinearGradient::new(
                point(DVec2::Y * top),
                point(DVec2::Y * bottom),
                stops.collect(),
                spread,
                same,
            )?
        }
        Ink::Glow { centre, radius, stops } => {
            let stops = stops.iter().map(|&(share, it)| GradientStop::new(share, color(it)));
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

#[cfg(test)]
mod tests {
    use crate::{level::Level, picture::at_rest};

    fn painted(parts: &str, pixels_per_mm: f64) -> super::Pixels {
        let text = format!(
            "format = 1\nname = ''\nsize = [100, 50]\n[look]\nplayfield = '#0000ff'\n{parts}"
        );
        at_rest(&Level::parse(text).unwrap()).paint(pixels_per_mm)
    }

    #[test]
    fn paint_lands_where_the_level_puts_it() {
        let pixels =
            painted("[[paint]]\npoints = [[80, 10]]\nthickness = 6\ncolor = '#ff0000'", 2.0);
        let at = |x: usize, y: usize| &pixels.rgba[4 * (200 * y + x)..][..4];
        assert_eq!(pixels.size.to_array(), [200, 100]);
        assert_eq!(at(160, 20), [255, 0, 0, 255]);
        assert_eq!(at(160, 80), [0, 0, 255, 255]);
    }

    #[test]
    fn the_largest_parts_can_be_painted_at_any_scale() {
        let parts = "[[wall]]\npoints = [[-1e5, -1e5], [1e5, 1e5], [1e5, -1e5]]\nthickness = 1e4\nfill = '#fff'";
        assert_eq!(painted(parts, 1e-9).size.to_array(), [1, 1]);
        assert_eq!(painted(parts, 10.0).size.to_array(), [1000, 500]);
    }
}
