//! A level and its media in one file: a zip archive with the level at its top, under a name that
//! has the version of this format.

use std::io::{self, Read, Write};

use flate2::{Compression, bufread::DeflateDecoder, write::DeflateEncoder};
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveWriter};

use crate::format::limits::{FILE_BYTES, MEDIA_BYTES};

/// The level in the version that this program writes, which is the newest that it reads.
const LEVEL: &str = "pinball-1.toml";

/// How the names end of the packs that the chooser lists.
pub(crate) const EXTENSION: &str = "pinball";

/// Room for the largest level and the most media.
pub(crate) const MOST_BYTES: usize = FILE_BYTES + MEDIA_BYTES;

pub(crate) fn is_pack(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// The bytes of a pack's level file.
///
/// # Errors
///
/// With the cause.
pub(crate) fn level(pack: &[u8]) -> Result<Vec<u8>, String> {
    if pack.len() > MOST_BYTES {
        return Err(format!("a pack may be at most {} MB", MOST_BYTES >> 20));
    }
    let is_level = |name: &str| name.starts_with("pinball-") && name.ends_with(".toml");
    read(pack, |name| name == LEVEL).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound if read(pack, is_level).is_ok() => {
            "a newer version of pinball made this pack".into()
        }
        io::ErrorKind::NotFound => format!("this zip archive is not a pack: it has no {LEVEL}"),
        _ => format!("this pack is damaged: {error}"),
    })
}

/// The first entry that is `wanted`, but no more of it than shows that it is too large.
pub(super) fn read(pack: &[u8], wanted: impl Fn(&str) -> bool) -> io::Result<Vec<u8>> {
    let archive = ZipArchive::from_slice(pack).map_err(io::Error::other)?;
    let mut entries = archive.entries();
    while let Some(entry) = entries.next_entry().map_err(io::Error::other)? {
        if str::from_utf8(entry.file_path().as_ref()).is_ok_and(&wanted) {
            let stored = archive.get_entry(entry.wayfinder()).map_err(io::Error::other)?;
            let reader: Box<dyn Read> = match entry.compression_method() {
                CompressionMethod::STORE => Box::new(stored.data()),
                _ => Box::new(DeflateDecoder::new(stored.data())),
            };
            let mut bytes = Vec::new();
            stored.verifying_reader(reader).take(FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
            return Ok(bytes);
        }
    }
    Err(io::ErrorKind::NotFound.into())
}

/// A pack of a level's text and these named files.
pub(crate) fn write(text: &str, files: &[(&str, Vec<u8>)]) -> Result<Vec<u8>, rawzip::Error> {
    let mut pack = Vec::new();
    let mut archive = ZipArchiveWriter::new(&mut pack);
    let media = files.iter().map(|(name, bytes)| (*name, &bytes[..]));
    for (name, bytes) in [(LEVEL, text.as_bytes())].into_iter().chain(media) {
        let file = archive.new_file(name).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start()?;
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        writer.write_all(bytes)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
    }
    archive.finish()?;
    Ok(pack)
}
