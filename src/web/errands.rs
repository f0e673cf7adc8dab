//! Hands the menu's and the editor's errands to the page.

use std::io;

use bevy::prelude::*;

use crate::{
    bytes::Bytes,
    format::text::decode,
    link,
    media::pack,
    page,
    player::{
        Tell,
        errand::{Errand, ErrandKind, RunsErrands},
    },
};

/// The table that was open when the list of files was last shown.
#[derive(Resource)]
pub(super) struct Listed(pub Errand);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RunsErrands>().add_observer(run);
}

fn run(errand: On<Errand>, mut commands: Commands) {
    match errand.kind {
        ErrandKind::Download => download(&errand),
        ErrandKind::ShowFiles => {
            page::show_files(&file_name(&errand));
            commands.insert_resource(Listed(errand.clone()));
        }
        ErrandKind::Share => match link::to(&errand.text, &page::address()) {
            Ok(link) => {
                page::copy_link(&link);
                let notes = errand.left_out.iter().map(|it| format!("A link has no media. {it}"));
                notes.for_each(|note| commands.trigger(Tell(note)));
            }
            Err(error) => page::alert(&format!("This table cannot be shared: {error}.")),
        },
    }
}

pub(super) fn download(errand: &Errand) {
    match file(errand) {
        Ok(bytes) => page::download(&file_name(errand), &bytes),
        Err(error) => page::alert(&format!("This table cannot be packed: {error}.")),
    }
}

fn file_name(errand: &Errand) -> String {
    format!("{}.{}", errand.stem, if errand.pack.is_some() { pack::EXTENSION } else { "toml" })
}

/// The table as one file, with its media if they are in a pack.
fn file(Errand { text, pack, .. }: &Errand) -> io::Result<Vec<u8>> {
    let text_of = |pack: &Bytes| decode(&pack::level(pack).ok()?).ok();
    match pack {
        Some(pack) if text_of(pack).as_ref() == Some(text) => Ok(pack.to_vec()),
        Some(pack) => pack::with_level(pack, text.as_bytes()),
        None => Ok(text.clone().into()),
    }
}
