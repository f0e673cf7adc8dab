//! Writes the site: the page and its companions, and a folder that is named for its contents.
//! So no cache can mix the files of two versions.

use std::{
    collections::BTreeMap,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::Path,
};

use anyhow::Result;
use libdeflater::{CompressionLvl, Compressor};
use wasm_bindgen_cli_support::Bindgen;

use crate::notices;

/// The compiled game, under a name that no server takes for a file that it should unpack.
const GAME: &str = "pinball.bin";

type Files = BTreeMap<String, Vec<u8>>;

pub fn run(wasm: &Path, sources: &Path, site: &Path, is_quick: bool) -> Result<()> {
    let (templates, mut app) = (files_in(sources)?, files_in(&sources.join("app"))?);
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true)?.remove_name_section(true).remove_producers_section(true);
    let mut bound = bindgen.generate_output()?;
    let level = if is_quick { CompressionLvl::fastest() } else { CompressionLvl::best() };
    app.insert(GAME.into(), gzip(&bound.wasm_mut().emit_wasm(), level)?);
    app.insert("pinball.js".into(), bound.js().into());

    let mut hasher = DefaultHasher::new();
    (&templates, &app).hash(&mut hasher);
    let version = format!("{:016x}", hasher.finish());
    let mut paths = Vec::from_iter(app.keys().map(|name| format!("{version}/{name}")));
    paths.extend(["manifest.webmanifest", "fallback.js"].map(String::from));

    if site.exists() {
        fs::remove_dir_all(site)?;
    }
    fs::create_dir_all(site.join(&version))?;
    for (name, bytes) in &app {
        fs::write(site.join(&version).join(name), bytes)?;
    }
    for (name, bytes) in templates {
        let text = String::from_utf8(bytes)?
            .replace("@VERSION@", &version)
            .replace("@FILES@", &paths.join(" "))
            .replace("@GAME_BYTES@", &app[GAME].len().to_string());
        fs::write(site.join(name), text)?;
    }
    fs::write(site.join("notices.txt"), notices::of("wasm32-unknown-unknown")?)?;
    let bytes: usize = app.values().map(Vec::len).sum();
    println!("Wrote {} ({:.1} MB)", site.display(), bytes as f64 / 1e6);
    Ok(())
}

fn gzip(bytes: &[u8], level: CompressionLvl) -> Result<Vec<u8>> {
    let mut compressor = Compressor::new(level);
    let mut packed = vec![0; compressor.gzip_compress_bound(bytes.len())];
    let length = compressor.gzip_compress(bytes, &mut packed)?;
    packed.truncate(length);
    Ok(packed)
}

fn files_in(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.path().is_file() {
            files.insert(entry.file_name().to_string_lossy().into(), fs::read(entry.path())?);
        }
    }
    Ok(files)
}
