//! Hands the menu's and the editor's errands to the page.

use bevy::prelude::*;

use crate::{
    link, page,
    player::{
        Tell,
        errand::{Errand, ErrandKind, RunsErrands},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RunsErrands>().add_observer(run);
}

fn run(errand: On<Errand>, mut commands: Commands) {
    let (name, text) = (format!("{}.toml", errand.stem), &errand.text);
    match errand.kind {
        ErrandKind::Download => page::download(&name, text),
        ErrandKind::ShowFiles => page::show_files(&name, text),
        ErrandKind::Share => match link::to(text, &page::address()) {
            Ok(link) => {
                page::copy_link(&link);
                let notes = errand.left_out.iter().map(|it| format!("A link has no media. {it}"));
                notes.for_each(|note| commands.trigger(Tell(note)));
            }
            Err(error) => page::alert(&format!("This table cannot be shared: {error}.")),
        },
    }
}
