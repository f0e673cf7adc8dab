//! Pictures as cameras and drawing programs save them.

use std::fs;

use base64::{Engine, engine::general_purpose::STANDARD};
use image::{
    ExtendedColorType, ImageEncoder,
    codecs::{jpeg::JpegEncoder, png::PngEncoder, webp::WebPEncoder},
};
use resvg::tiny_skia::Pixmap;

use crate::{
    media::{findings, run},
    seat::Scratch,
};

const COLORS: [(char, [u8; 3]); 4] =
    [('r', [255, 0, 0]), ('g', [0, 255, 0]), ('b', [0, 0, 255]), ('w', [255; 3])];

/// A picture whose quarters are red and green above blue and white, with an EXIF orientation.
fn encode(mut encoder: impl ImageEncoder, [width, height]: [u32; 2], orientation: u8) {
    let exif = [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[orientation][..], &[0; 7]];
    encoder.set_exif_metadata(exif.concat()).unwrap();
    let color = |x, y| COLORS[(2 * x / width + 2 * (2 * y / height)) as usize].1;
    let pixels =
        Vec::from_iter((0..height).flat_map(|y| (0..width).flat_map(move |x| color(x, y))));
    encoder.write_image(&pixels, width, height, ExtendedColorType::Rgb8).unwrap();
}

fn png(size: [u32; 2]) -> Vec<u8> {
    let mut file = Vec::new();
    encode(PngEncoder::new(&mut file), size, 1);
    file
}

/// The colours of the quarters of a table that this file covers, in reading order. It has no findings.
fn quarters(file: impl AsRef<[u8]>) -> String {
    let level = Scratch::level("[[picture]]\nfile = 'art'\nat = [250, 500]\nsize = [500, 1000]");
    fs::write(level.path.with_file_name("art"), file).unwrap();
    assert_eq!(findings(&level.path), []);
    assert_eq!(run(&level.path, "render mine.toml -o out.png --scale 0.04").0, 0);
    let picture = Pixmap::load_png(level.path.with_file_name("out.png")).unwrap();
    let name = |(x, y)| {
        let pixel = picture.pixel(x, y).unwrap();
        let rgb = [pixel.red(), pixel.green(), pixel.blue()];
        let is_near =
            |color: &[u8; 3]| (0..3).all(|channel| color[channel].abs_diff(rgb[channel]) < 20);
        COLORS.iter().find(|(_, color)| is_near(color)).map_or('?', |(name, _)| *name)
    };
    String::from_iter([(5, 10), (15, 10), (5, 30), (15, 30)].map(name))
}

fn svg(inside: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'>{inside}</svg>")
}

#[test]
fn a_photo_is_upright_however_the_camera_was_held() {
    let upright = ["rgbw", "grwb", "wbgr", "bwrg", "rbgw", "brwg", "wgbr", "gwrb"];
    for (orientation, upright) in (1..).zip(upright) {
        let mut files = [(); 3].map(|()| Vec::new());
        encode(JpegEncoder::new(&mut files[0]), [64, 48], orientation);
        encode(PngEncoder::new(&mut files[1]), [64, 48], orientation);
        encode(WebPEncoder::new_lossless(&mut files[2]), [64, 48], orientation);
        assert_eq!(files.map(quarters), [upright; 3], "{orientation}");
    }
}

#[test]
fn a_large_picture_is_scaled_down() {
    assert_eq!(quarters(png([9000, 600])), "rgbw");
}

#[test]
fn a_jpeg_may_have_fill_bytes_and_data_after_its_end() {
    let mut file = Vec::new();
    encode(JpegEncoder::new(&mut file), [64, 48], 1);
    file.splice(2..2, [0xff; 3]);
    file.extend(b"a phone's video");
    assert_eq!(quarters(file), "rgbw");
}

#[test]
fn a_drawing_may_be_deep() {
    let (open, close) = ("<g opacity='0.9999'>".repeat(97), "</g>".repeat(97));
    assert_eq!(quarters(svg(&format!("{open}<path d='M0 0h8v8H0' fill='red'/>{close}"))), "rrrr");
}

#[test]
fn a_drawing_may_hold_a_bitmap() {
    let url = format!("data:image/png;base64,{}", STANDARD.encode(png([64, 64])));
    assert_eq!(quarters(svg(&format!("<image href='{url}' width='8' height='8'/>"))), "rgbw");
}

#[test]
fn a_picture_in_another_format_is_named() {
    let level = Scratch::level("look.backglass = 'art'");
    for (start, name) in [(&b"GIF89a"[..], "GIF"), (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC")]
    {
        fs::write(level.path.with_file_name("art"), [start, &[0; 40]].concat()).unwrap();
        assert!(findings(&level.path)[0].1.contains(&format!("it is {name}")), "{name}");
    }
}
