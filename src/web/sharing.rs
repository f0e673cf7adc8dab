//! Hands the menu's and the editor's requests to the page.

use std::io;

use bevy::prelude::*;

use crate::{
    format::text::decode,
    level::link,
    media::{Folder, pack},
    platform::{bytes::Bytes, page},
    player::platform_request::{HasPlatform, PlatformRequest, RequestKind},
};

/// The table that was open when the list of files was last shown.
#[derive(Resource)]
pub(super) struct Listed(pub PlatformRequest);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HasPlatform>().add_observer(run);
}

fn run(request: On<PlatformRequest>, mut commands: Commands) {
    match request.kind {
        RequestKind::Download => download(&request),
        RequestKind::ShowFiles => {
            page::show_files(&file_name(&request));
            commands.insert_resource(Listed(request.clone()));
        }
        RequestKind::Share => share(&request)
            .unwrap_or_else(|cause| page::alert(&format!("This table cannot be shared: {cause}."))),
    }
}

/// Copies a link. If that is not all a friend needs, the page says so, and offers the pack.
fn share(request: &PlatformRequest) -> Result<(), String> {
    let level = request.level()?;
    let (link, mut drawbacks) = match link::to(&request.text, &page::address()) {
        Ok(link) => (link.clone(), link::drawbacks(&link, &level)),
        Err(_) => (String::new(), vec!["This table is too large for a link.".into()]),
    };
    let pack = (!drawbacks.is_empty()).then(|| level.to_pack()).transpose();
    drawbacks.extend(pack.as_ref().err().map(|cause| format!("No pack can be made, as {cause}.")));
    let name = format!("{}.{}", request.stem, pack::EXTENSION);
    page::share(&link, &drawbacks.join(" "), &name, pack.unwrap_or_default());
    Ok(())
}

pub(super) fn download(request: &PlatformRequest) {
    match file(request) {
        Ok(bytes) => page::download(&file_name(request), &bytes),
        Err(error) => page::alert(&format!("This table cannot be packed: {error}.")),
    }
}

fn file_name(request: &PlatformRequest) -> String {
    format!(
        "{}.{}",
        request.stem,
        if matches!(request.folder, Folder::Pack(_)) { pack::EXTENSION } else { "toml" }
    )
}

/// The table as one file, with its media if they are in a pack.
fn file(PlatformRequest { text, folder, .. }: &PlatformRequest) -> io::Result<Vec<u8>> {
    let text_of = |pack: &Bytes| decode(&pack::level(pack).ok()?).ok();
    match folder {
        Folder::Pack(pack) if text_of(pack).as_ref() == Some(text) => Ok(pack.to_vec()),
        Folder::Pack(pack) => pack::with_level(pack, text.as_bytes()),
        Folder::None | Folder::Disk(_) => Ok(text.clone().into()),
    }
}
