//! An author's picture file: PNG, JPEG or SVG.

use base64::{Engine, engine::general_purpose::STANDARD};
use bevy::math::{DVec2, UVec2};
use imagesize::ImageType;
use resvg::{
    tiny_skia::{FilterQuality, IntSize, Pixmap, PixmapPaint, Transform},
    usvg::{ImageHrefResolver, Options, Tree},
};
use zune_jpeg::{
    JpegDecoder,
    zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions},
};

use super::{lettering, xml};
use crate::bytes::Bytes;

/// A file whose header has been read. It is decoded each time that it is painted, which spares the
/// memory.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Image {
    bytes: Bytes,
    format: Format,
    /// In its own pixels.
    pub size: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
enum Format {
    Png,
    Jpeg,
    Svg,
}

/// With these options usvg reads no file or address that a drawing names.
pub(crate) fn svg_options() -> Options<'static> {
    let image_href_resolver = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _| None),
        resolve_string: Box::new(|_, _| None),
    };
    Options { image_href_resolver, ..Options::default() }
}

impl Image {
    /// # Errors
    ///
    /// With the cause, as words that follow the file's name.
    pub fn open(bytes: Bytes) -> Result<Self, String> {
        let format = match imagesize::image_type(&bytes) {
            Ok(ImageType::Png) => Format::Png,
            Ok(ImageType::Jpeg) => Format::Jpeg,
            _ => {
                let size = drawing(&bytes)?.size();
                let size = DVec2::new(size.width().into(), size.height().into());
                return Ok(Self { bytes, format: Format::Svg, size });
            }
        };
        let size = imagesize::blob_size(&bytes).map_err(damaged)?;
        Ok(Self {
            bytes,
            format,
            size: DVec2::new(size.width as f64, size.height as f64).max(DVec2::ONE),
        })
    }

    /// The pixels that decoding it makes. A drawing makes none.
    pub fn pixels(&self) -> UVec2 {
        if self.format == Format::Svg { UVec2::ZERO } else { self.size.as_uvec2() }
    }

    /// Decodes it, to find damage past its header.
    pub fn verify(&self) -> Result<(), String> {
        if self.format == Format::Svg { Ok(()) } else { self.decode().map(drop) }
    }

    pub(super) fn to_data_url(&self) -> String {
        let kind = match self.format {
            Format::Png => "png",
            Format::Jpeg => "jpeg",
            Format::Svg => "svg+xml",
        };
        format!("data:image/{kind};base64,{}", STANDARD.encode(&self.bytes[..]))
    }

    pub(super) fn paint(
        &self,
        onto: &mut Pixmap,
        min: DVec2,
        max: DVec2,
        transform: Transform,
    ) -> Option<()> {
        let (corner, scale) = (min.as_vec2(), ((max - min) / self.size).as_vec2());
        let mut transform = transform.pre_translate(corner.x, corner.y).pre_scale(scale.x, scale.y);
        if self.format == Format::Svg {
            resvg::render(&drawing(&self.bytes).ok()?, transform, &mut onto.as_mut());
            return Some(());
        }
        let mut pixmap = self.decode().ok()?;
        let smooth = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        // Bilinear filtering skips pixels below half size, so a large image is halved as a mipmap is.
        while transform.get_scale().0 < 0.5 && pixmap.width().min(pixmap.height()) > 1 {
            let mut half = Pixmap::new(pixmap.width().div_ceil(2), pixmap.height().div_ceil(2))?;
            let x = half.width() as f32 / pixmap.width() as f32;
            let y = half.height() as f32 / pixmap.height() as f32;
            half.draw_pixmap(0, 0, pixmap.as_ref(), &smooth, Transform::from_scale(x, y), None);
            (pixmap, transform) = (half, transform.pre_scale(1.0 / x, 1.0 / y));
        }
        onto.draw_pixmap(0, 0, pixmap.as_ref(), &smooth, transform, None);
        Some(())
    }

    fn decode(&self) -> Result<Pixmap, String> {
        if self.format == Format::Png {
            return Pixmap::decode_png(&self.bytes).map_err(damaged);
        }
        let UVec2 { x, y } = self.pixels();
        let options = (DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGBA))
            .set_strict_mode(true)
            .set_max_width(x as usize)
            .set_max_height(y as usize);
        let rgba = JpegDecoder::new_with_options(ZCursor::new(&self.bytes[..]), options).decode();
        let rgba = rgba.map_err(damaged)?;
        let pixmap = IntSize::from_wh(x, y).and_then(|size| Pixmap::from_vec(rgba, size));
        pixmap.ok_or_else(|| damaged("its size is not that of its header"))
    }
}

fn drawing(bytes: &[u8]) -> Result<Tree, String> {
    let text = str::from_utf8(bytes).ok().filter(|text| text.contains("<svg"));
    let text = text.ok_or("is not a PNG, a JPEG or a UTF-8 SVG file")?;
    let options = Options { fontdb: lettering::fonts_for(text), ..svg_options() };
    Tree::from_xmltree(&xml::parse(text).map_err(damaged)?, &options).map_err(damaged)
}

fn damaged(error: impl std::fmt::Display) -> String {
    format!("is damaged: {}", error.to_string().trim())
}
