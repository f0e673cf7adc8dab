//! Paints a picture into pixels.

use bevy::{
    color::Srgba,
    math::{DVec2, UVec2},
};
use resvg::tiny_skia::{
    self, BlendMode, ColorU8, FillRule, FilterQuality, GradientStop, LineCap, LineJoin,
    LinearGradient, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Point, RadialGradient, Shader,
    SpreadMode, Stroke, Transform,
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
        Pixels::of(self.pixmap(pixels_per_mm))
    }

    /// Paints it at exactly this `size`, with premultiplied colours, and cuts out round `holes`.
    pub fn paint_premultiplied(
        &self,
        size: UVec2,
        holes: impl Iterator<Item = (DVec2, f64)>,
    ) -> Vec<u8> {
        let mut pixmap = blank(size);
        let transform = self.draw_on(&mut pixmap);
        let eraser = Paint { blend_mode: BlendMode::Clear, ..Paint::default() };
        let circle = |(at, radius): (DVec2, f64)| {
            PathBuilder::from_circle(at.x as f32, at.y as f32, radius as f32)
        };
        for hole in holes.filter_map(circle) {
            pixmap.fill_path(&hole, &eraser, FillRule::Winding, transform, None);
        }
        pixmap.take()
    }

    /// Paints it over some pixels, which its rectangle is stretched to.
    pub fn paint_over(&self, pixels: Pixels) -> Pixels {
        let mut pixmap = pixels.into_pixmap();
        self.draw_on(&mut pixmap);
        Pixels::of(pixmap)
    }

    fn pixmap(&self, pixels_per_mm: f64) -> Pixmap {
        let mut pixmap = blank(((self.max - self.min) * pixels_per_mm).round().as_uvec2());
        self.draw_on(&mut pixmap);
        pixmap
    }

    /// Draws its rectangle over the whole of a pixmap, and returns the transform that does so.
    fn draw_on(&self, pixmap: &mut Pixmap) -> Transform {
        let size = UVec2::new(pixmap.width(), pixmap.height());
        let scale = (size.as_dvec2() / (self.max - self.min)).as_vec2();
        let transform = Transform::from_scale(scale.x, scale.y)
            .pre_translate(-self.min.x as f32, -self.min.y as f32);
        for mark in &self.marks {
            // A mark that is too small or too far out to have a path leaves no trace.
            let _ = draw(pixmap, mark, transform);
        }
        transform
    }
}

impl Pixels {
    /// Encodes them as a PNG file.
    pub fn into_png(self) -> std::io::Result<Vec<u8>> {
        Ok(self.into_pixmap().encode_png()?)
    }

    fn of(pixmap: Pixmap) -> Self {
        Self { size: UVec2::new(pixmap.width(), pixmap.height()), rgba: pixmap.take_demultiplied() }
    }

    fn into_pixmap(self) -> Pixmap {
        let mut pixmap = blank(self.size);
        for (pixel, &[red, green, blue, alpha]) in
            pixmap.pixels_mut().iter_mut().zip(self.rgba.as_chunks().0)
        {
            *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        }
        pixmap
    }
}

fn blank(size: UVec2) -> Pixmap {
    Pixmap::new(size.x.max(1), size.y.max(1))
        .expect("the caller asks for a size that fits in memory")
}

fn draw(pixmap: &mut Pixmap, mark: &Mark, transform: Transform) -> Option<()> {
    let thinnest = THINNEST / transform.get_scale().0;
    match mark {
        Mark::Words(words) => lettering::paint(pixmap, words, transform)?,
        Mark::Image(image, min, max) => image.paint(pixmap, *min, *max, transform)?,
        Mark::Framed(picture, min, max) => {
            let (across, down) = transform.get_scale();
            let size =
                ((max - min) * DVec2::new(across.into(), down.into())).min(DVec2::splat(4096.0));
            let mut own = blank(size.ceil().as_uvec2());
            picture.draw_on(&mut own);
            let scale = (max - min).as_vec2() / UVec2::new(own.width(), own.height()).as_vec2();
            let placed =
                transform.pre_translate(min.x as f32, min.y as f32).pre_scale(scale.x, scale.y);
            let smooth = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
            pixmap.draw_pixmap(0, 0, own.as_ref(), &smooth, placed, None);
        }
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
        Mark::Letters(outlines, ink) => {
            pixmap.fill_path(&path(outlines)?, &paint(ink)?, FillRule::Winding, transform, None)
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
