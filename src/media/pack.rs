//! A pack: a zip archive of a level and its media. The level's name in the archive holds the
//! version of this format. It is at the top of the archive, or in a folder that has been zipped
//! whole.

use std::io::{self, Read, Write};

use flate2::{Compression, bufread::DeflateDecoder, write::DeflateEncoder};
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipArchiveWriter};

use crate::format::limits::{FILE_BYTES, MEDIA_BYTES, MEDIUM_BYTES};

/// The level's name in the version that this program writes, which is the newest that it reads.
const LEVEL: &str = "pinball-1.toml";

/// The extension of the packs that the chooser lists.
pub(crate) const EXTENSION: &str = "pinball";

/// Room for the largest level and the most media.
pub(crate) const MOST_BYTES: usize = FILE_BYTES + MEDIA_BYTES;

/// The Unix mode of a plain file that anyone can read. `unzip` reads a name as UTF-8 only if its
/// entry has one.
const PERMISSIONS: u32 = 0o100_644;

/// Whether a file is a zip archive, and so is meant as a pack.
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
    let is_level = |entry: &Entry| {
        let name = entry.name.rsplit('/').next().unwrap_or_default();
        name.strip_prefix("pinball-")?.strip_suffix(".toml")?.parse::<u32>().ok()
    };
    let is_newer =
        || entries(pack).is_ok_and(|all| all.iter().any(|entry| is_level(entry) > Some(1)));
    read(pack, LEVEL, FILE_BYTES).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound if is_newer() => "a newer version of pinball made this pack".into(),
        io::ErrorKind::NotFound => format!("this zip archive is not a pack: it has no {LEVEL}"),
        io::ErrorKind::Unsupported => format!("this pack cannot be read: {error}"),
        _ => format!("this pack is damaged: {error}"),
    })
}

/// Reads one of a pack's media files. Reading stops one byte past the limit on its size.
pub(super) fn file(pack: &[u8], name: &str) -> io::Result<Vec<u8>> {
    read(pack, name, MEDIUM_BYTES)
}

/// A pack of a level's text and these named files.
pub(crate) fn write(text: &[u8], files: &[(&str, Vec<u8>)]) -> io::Result<Vec<u8>> {
    let write = || {
        let mut pack = Vec::new();
        let mut archive = ZipArchiveWriter::new(&mut pack);
        let media = files.iter().map(|(name, bytes)| (*name, &bytes[..]));
        for (name, bytes) in [(LEVEL, text)].into_iter().chain(media) {
            let file = archive.new_file(name).compression_method(CompressionMethod::DEFLATE);
            let (mut entry, config) = file.unix_permissions(PERMISSIONS).start()?;
            let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
            writer.write_all(bytes)?;
            let (encoder, descriptor) = writer.finish()?;
            encoder.finish()?;
            entry.finish(descriptor)?;
        }
        archive.finish()?;
        Ok(pack)
    };
    write().map_err(|error: rawzip::Error| io::Error::other(error))
}

/// A copy of a pack with its level replaced. Every other file stays, whether or not the level names
/// it.
pub(crate) fn with_level(pack: &[u8], text: &[u8]) -> io::Result<Vec<u8>> {
    with_files(pack, text, Vec::new())
}

/// The same, with more `files`, whose names must be new to it.
pub(crate) fn with_files(
    pack: &[u8],
    text: &[u8],
    files: Vec<(&str, Vec<u8>)>,
) -> io::Result<Vec<u8>> {
    let (all, mut room) = (entries(pack)?, MEDIA_BYTES);
    let mut files = Vec::from_iter(files);
    for entry in all.iter().filter(|entry| entry.name != LEVEL && !entry.name.ends_with('/')) {
        let bytes = entry.read(pack, room)?;
        let too_large = || io::Error::other(format!("its files are over {} MB", MEDIA_BYTES >> 20));
        room = room.checked_sub(bytes.len()).ok_or_else(too_large)?;
        files.push((&entry.name[..], bytes));
    }
    write(text, &files)
}

struct Entry {
    name: String,
    place: ZipArchiveEntryWayfinder,
    /// Its compression, or `None` if it is encrypted.
    method: Option<CompressionMethod>,
}

impl Entry {
    /// Reads the entry, and stops one byte past `most`.
    fn read(&self, pack: &[u8], most: usize) -> io::Result<Vec<u8>> {
        let archive = ZipArchive::from_slice(pack).map_err(io::Error::other)?;
        let stored = archive.get_entry(self.place).map_err(io::Error::other)?;
        let reader: Box<dyn Read> = match self.method {
            Some(CompressionMethod::STORE) => Box::new(stored.data()),
            Some(CompressionMethod::DEFLATE) => Box::new(DeflateDecoder::new(stored.data())),
            _ => {
                let cause = "it has a password, or is compressed by another method than Deflate";
                return Err(io::Error::new(io::ErrorKind::Unsupported, cause));
            }
        };
        let mut bytes = Vec::new();
        stored.verifying_reader(reader).take(most as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

fn read(pack: &[u8], name: &str, most: usize) -> io::Result<Vec<u8>> {
    let entry = entries(pack)?.into_iter().find(|entry| entry.name == name);
    entry.ok_or(io::ErrorKind::NotFound)?.read(pack, most)
}

/// The entries in the level's folder, named from there. With no level they are all the archive's.
fn entries(pack: &[u8]) -> io::Result<Vec<Entry>> {
    let archive = ZipArchive::from_slice(pack).map_err(io::Error::other)?;
    let (mut listed, mut all) = (archive.entries(), Vec::new());
    while let Some(entry) = listed.next_entry().map_err(io::Error::other)? {
        all.push(Entry {
            // Some tools on Windows write its own separator.
            name: String::from_utf8_lossy(entry.file_path().as_ref()).replace('\\', "/"),
            place: entry.wayfinder(),
            method: Some(entry.compression_method()).filter(|_| !entry.flags().is_encrypted()),
        });
    }
    let folders = all.iter().filter_map(|entry| entry.name.strip_suffix(LEVEL));
    let folders = folders.filter(|folder| folder.is_empty() || folder.ends_with('/'));
    let folder = folders.min_by_key(|folder| folder.len()).unwrap_or_default().to_owned();
    let inside = |entry: Entry| {
        let name = entry.name.strip_prefix(&folder).filter(|name| !name.is_empty())?.into();
        Some(Entry { name, ..entry })
    };
    Ok(all.into_iter().filter_map(inside).collect())
}
