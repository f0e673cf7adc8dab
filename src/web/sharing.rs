//! Hands the menu's and the editor's requests to the page.

use std::io;

use bevy::prelude::*;

use crate::{
    format::text::decode,
    level::link,
    media::pack,
    platform::{bytes::Bytes, page},
    player::{
        Tell,
        platform_request::{HasPlatform, PlatformRequest, RequestKind},
    },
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
        RequestKind::Share => match link::to(&request.text, &page::address()) {
            Ok(link) => {
                page::copy_link(&link);
                let notes = request
                    .left_out
                    .iter()
                    .map(|left_out| format!("A link has no media. {left_out}"));
                notes.for_each(|note| commands.trigger(Tell(note)));
            }
            Err(error) => page::alert(&format!("This table cannot be shared: {error}.")),
        },
    }
}

pub(super) fn download(request: &PlatformRequest) {
    match file(request) {
        Ok(bytes) => page::download(&file_name(request), &bytes),
        Err(error) => page::alert(&format!("This table cannot be packed: {error}.")),
    }
}

fn file_name(request: &PlatformRequest) -> String {
    format!("{}.{}", request.stem, if request.pack.is_some() { pack::EXTENSION } else { "toml" })
}

/// The table as one file, with its media if they are in a pack.
fn file(PlatformRequest { text, pack, .. }: &PlatformRequest) -> io::Result<Vec<u8>> {
    let text_of = |pack: &Bytes| decode(&pack::level(pack).ok()?).ok();
    match pack {
        Some(pack) if text_of(pack).as_ref() == Some(text) => Ok(pack.to_vec()),
        Some(pack) => pack::with_level(pack, text.as_bytes()),
        None => Ok(text.clone().into()),
    }
}
