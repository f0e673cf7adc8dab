//! A JPEG decoder that says when a file is cut short, and passes over lesser faults.

use std::io::Cursor;

use image::{ColorType, ImageDecoder, ImageError, ImageFormat, ImageResult, error::DecodingError};
use zune_jpeg::{JpegDecoder, errors::DecodeErrors, zune_core::options::DecoderOptions};

/// A JPEG decoder. resvg reads through the same `Cursor` type, so the program holds one copy of the
/// decoder's code.
pub(super) struct Jpeg<'a>(JpegDecoder<Cursor<&'a [u8]>>);

impl<'a> Jpeg<'a> {
    pub fn new(file: Cursor<&'a [u8]>) -> ImageResult<Self> {
        let lenient = DecoderOptions::default().set_strict_mode(false);
        let options = lenient.set_max_width(usize::MAX).set_max_height(usize::MAX);
        let mut decoder = JpegDecoder::new_with_options(file, options);
        decoder.set_incremental_mode(true);
        decoder.decode_headers().map_err(wrapped)?;
        Ok(Self(decoder))
    }
}

impl ImageDecoder for Jpeg<'_> {
    fn dimensions(&self) -> (u32, u32) {
        self.0.info().map_or((0, 0), |info| (info.width.into(), info.height.into()))
    }

    fn color_type(&self) -> ColorType {
        ColorType::Rgb8
    }

    fn exif_metadata(&mut self) -> ImageResult<Option<Vec<u8>>> {
        Ok(self.0.exif().cloned())
    }

    fn read_image(mut self, samples: &mut [u8]) -> ImageResult<()> {
        self.0.decode_into(samples).map_err(wrapped)
    }

    fn read_image_boxed(self: Box<Self>, samples: &mut [u8]) -> ImageResult<()> {
        (*self).read_image(samples)
    }
}

fn wrapped(error: DecodeErrors) -> ImageError {
    ImageError::Decoding(DecodingError::new(ImageFormat::Jpeg.into(), error))
}
