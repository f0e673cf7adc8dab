//! A picture made of pixels: PNG, JPEG or WebP.

use std::{error::Error, io::Cursor};

use bevy::math::{DVec2, UVec2};
use image::{
    ColorType, ImageDecoder, ImageEncoder, ImageError, ImageFormat,
    codecs::{
        png::{CompressionType, FilterType, PngDecoder, PngEncoder},
        webp::WebPDecoder,
    },
    metadata::Orientation,
};
use resvg::tiny_skia::{FilterQuality, IntSize, Pixmap, PixmapPaint, Transform};
use zune_jpeg::errors::DecodeErrors;

use super::jpeg::Jpeg;
use crate::platform::bytes::Bytes;

/// The most pixels in one picture.
const MOST_PIXELS: u64 = 210_000_000;
/// The most bytes that one picture may take once decoded.
const MOST_DECODED: u64 = 3 * MOST_PIXELS;

/// The pixels along the longer side of a copy that goes into an SVG document.
const EMBEDDED_SIDE: u32 = 4096;

/// A file whose header has been read. It is decoded each time that it is painted, which spares the
/// memory.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Bitmap {
    bytes: Bytes,
    /// Its size in pixels once it is upright.
    pub size: UVec2,
    /// Its EXIF orientation, from 1 to 8.
    orientation: u8,
}

impl Bitmap {
    /// Reads the header. Returns `None` if the bytes are not PNG, JPEG or WebP.
    pub fn open(bytes: &Bytes) -> Option<Result<Self, String>> {
        Some(decoder(bytes)?.and_then(|mut decoder| {
            // A picture whose metadata is damaged can still be shown.
            let orientation = decoder.orientation().map_or(1, Orientation::to_exif);
            let (stored, decoded) = (UVec2::from(decoder.dimensions()), decoder.total_bytes());
            let size = if orientation > 4 { UVec2::new(stored.y, stored.x) } else { stored };
            if size.as_u64vec2().element_product() > MOST_PIXELS || decoded > MOST_DECODED {
                return Err(format!(
                    "is {} × {} pixels, and a picture may have at most {} million, or {} MB of them",
                    size.x,
                    size.y,
                    MOST_PIXELS / 1_000_000,
                    MOST_DECODED / 1_000_000
                ));
            }
            Ok(Self { bytes: bytes.clone(), size, orientation })
        }))
    }

    /// Decodes it, to find damage past its header.
    pub fn verify(&self) -> Result<(), String> {
        self.decode(self.size.max_element()).map(drop)
    }

    /// Paints it so that `transform` takes its upright pixels to those of `onto`.
    pub fn paint(&self, onto: &mut Pixmap, transform: Transform) -> Option<()> {
        let (across, down) = (transform.sx.hypot(transform.ky), transform.kx.hypot(transform.sy));
        // Bilinear filtering skips pixels below half size, so a large picture is scaled down first.
        let pixmap = self.decode((1.0 / across.max(down)) as u32).ok()?;
        let scale =
            self.size.as_dvec2() / DVec2::new(pixmap.width().into(), pixmap.height().into());
        let smooth = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        let transform = transform.pre_scale(scale.x as f32, scale.y as f32);
        onto.draw_pixmap(0, 0, pixmap.as_ref(), &smooth, transform, None);
        Some(())
    }

    /// The file and its media type, if it can be embedded in an SVG document as it is.
    pub fn as_embeddable(&self) -> Option<(&Bytes, &'static str)> {
        let format =
            image::guess_format(&self.bytes).ok().filter(|&format| format != ImageFormat::WebP)?;
        let is_plain = self.orientation == 1 && self.size.max_element() <= EMBEDDED_SIDE;
        is_plain.then(|| (&self.bytes, format.to_mime_type()))
    }

    /// An upright copy for an SVG document, which is scaled down if it is large.
    pub fn to_png(&self) -> Result<Vec<u8>, String> {
        let pixmap = self.decode(self.size.max_element().div_ceil(EMBEDDED_SIDE))?;
        let (width, height, mut png) = (pixmap.width(), pixmap.height(), Vec::new());
        PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Sub)
            .write_image(&pixmap.take_demultiplied(), width, height, ColorType::Rgba8.into())
            .map_err(explain)?;
        Ok(png)
    }

    /// The upright picture, each pixel of which is the mean of about `shrink` × `shrink` of the file's.
    fn decode(&self, shrink: u32) -> Result<Pixmap, String> {
        let decoder = decoder(&self.bytes).ok_or("is not a picture")??;
        let (stored, color) = (UVec2::from(decoder.dimensions()), decoder.color_type());
        let mut samples = zeros(decoder.total_bytes() as usize)?;
        decoder.read_image_boxed(&mut samples).map_err(explain)?;

        let small = (stored / shrink.max(1)).max(UVec2::ONE);
        let size = if self.orientation > 4 { UVec2::new(small.y, small.x) } else { small };
        let mut rgba = vec![0; 4 * size.element_product() as usize];
        let edge = |cell: u32, cells: u32, pixels: u32| {
            (u64::from(cell) * u64::from(pixels) / u64::from(cells)) as usize
        };
        let (pixel_bytes, width) = (usize::from(color.bytes_per_pixel()), stored.x as usize);
        for (x, y) in (0..small.y).flat_map(|y| (0..small.x).map(move |x| (x, y))) {
            let [left, right] = [x, x + 1].map(|column| edge(column, small.x, stored.x));
            let rows = edge(y, small.y, stored.y)..edge(y + 1, small.y, stored.y);
            let (count, mut sum) = ((rows.len() * (right - left)) as u64, [0_u64; 4]);
            for row in rows {
                let run =
                    &samples[(row * width + left) * pixel_bytes..][..(right - left) * pixel_bytes];
                for pixel in run.chunks_exact(pixel_bytes) {
                    let pixel = premultiplied(pixel, color);
                    sum = [0, 1, 2, 3].map(|channel| sum[channel] + pixel[channel]);
                }
            }
            let at = upright(UVec2::new(x, y), small, self.orientation);
            let mean = sum.map(|sum| ((sum + 127 * count) / (255 * count)) as u8);
            rgba[4 * (at.y * size.x + at.x) as usize..][..4].copy_from_slice(&mean);
        }
        let pixmap = IntSize::from_wh(size.x, size.y).and_then(|size| Pixmap::from_vec(rgba, size));
        pixmap.ok_or_else(|| "has no pixels".into())
    }
}

fn decoder(bytes: &[u8]) -> Option<Result<Box<dyn ImageDecoder + '_>, String>> {
    let file = Cursor::new(bytes);
    let decoder: Result<Box<dyn ImageDecoder>, _> = match image::guess_format(bytes).ok()? {
        ImageFormat::Png => PngDecoder::new(file).map(|png| Box::new(png) as _),
        ImageFormat::Jpeg => Jpeg::new(file).map(|jpeg| Box::new(jpeg) as _),
        ImageFormat::WebP => WebPDecoder::new(file).map(|webp| Box::new(webp) as _),
        _ => return None,
    };
    Some(decoder.map_err(explain))
}

fn zeros(length: usize) -> Result<Vec<u8>, &'static str> {
    let mut samples = Vec::new();
    samples.try_reserve_exact(length).map_err(|_| "is too large for the memory that is free")?;
    samples.resize(length, 0);
    Ok(samples)
}

/// A pixel's red, green and blue times its alpha, and its alpha, each from 0 to 255².
#[inline]
fn premultiplied(pixel: &[u8], color: ColorType) -> [u64; 4] {
    let channels = usize::from(color.channel_count());
    let sample = |channel: usize| match pixel.len() == channels {
        true => u64::from(pixel[channel]),
        false => u64::from(u16::from_ne_bytes([pixel[2 * channel], pixel[2 * channel + 1]]) >> 8),
    };
    let alpha = if channels % 2 == 0 { sample(channels - 1) } else { 255 };
    let [red, green, blue] = if channels > 2 { [0, 1, 2].map(sample) } else { [sample(0); 3] };
    [red, green, blue, 255].map(|channel| channel * alpha)
}

/// Where a pixel of a file of this `size` is once the picture is upright.
fn upright(at: UVec2, size: UVec2, orientation: u8) -> UVec2 {
    let flipped = size - 1 - at;
    match orientation {
        2 => UVec2::new(flipped.x, at.y),
        3 => flipped,
        4 => UVec2::new(at.x, flipped.y),
        5 => UVec2::new(at.y, at.x),
        6 => UVec2::new(flipped.y, at.x),
        7 => UVec2::new(flipped.y, flipped.x),
        8 => UVec2::new(at.y, flipped.x),
        _ => at,
    }
}

fn explain(error: ImageError) -> String {
    match (error.source().and_then(|source| source.downcast_ref()), &error) {
        (Some(jpeg), _) => explain_jpeg(jpeg),
        (None, ImageError::Unsupported(what)) => unreadable(&what.to_string()),
        (None, _) => format!("is damaged: {}", error.to_string().trim()),
    }
}

/// Explains a JPEG's error. The decoder passes over most damage, so what stops it is usually a rare
/// but valid encoding.
fn explain_jpeg(error: &DecodeErrors) -> String {
    match error.is_recoverable_eof() {
        true => "is damaged: it is cut short".into(),
        false => unreadable(&format!("JPEG: {}", error.to_string().trim().trim_matches('"'))),
    }
}

fn unreadable(what: &str) -> String {
    format!("has an encoding that cannot be read ({what}): save it again as a plain PNG or JPEG")
}
