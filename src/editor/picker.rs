//! Opens the system's or the browser's file picker when the editor wants a file.

use bevy::prelude::*;

use super::switch::EditorSlot;
use crate::media::Medium;

/// The medium that the picker is to be opened for. Each is given once.
fn newly_wanted(slot: &mut EditorSlot) -> Option<Medium> {
    let wanted = slot.editor.as_mut()?.wanted.as_mut()?;
    (!std::mem::replace(&mut wanted.is_asked, true)).then_some(wanted.medium)
}

/// The page hands the file over as it does one that is dropped.
#[cfg(target_family = "wasm")]
pub(super) fn pick(mut slot: ResMut<EditorSlot>) {
    if let Some(medium) = newly_wanted(&mut slot) {
        crate::platform::page::pick_file(&format!(".{}", medium.extensions().join(",.")));
    }
}

#[cfg(not(target_family = "wasm"))]
type Picking = std::pin::Pin<Box<dyn Future<Output = Option<rfd::FileHandle>> + Send>>;

#[cfg(not(target_family = "wasm"))]
pub(super) fn pick(
    mut slot: ResMut<EditorSlot>,
    mut open: Local<Option<Picking>>,
    mut commands: Commands,
) {
    if let Some(medium) = newly_wanted(&mut slot).filter(|_| open.is_none()) {
        let extensions =
            medium.extensions().iter().flat_map(|own| [own.to_string(), own.to_uppercase()]);
        let picker = rfd::AsyncFileDialog::new().set_title("Choose a file");
        let folder = slot.editor.as_ref().map(|editor| {
            crate::platform::disk::behind_links(editor.work.path()).with_file_name("")
        });
        let picker = picker.set_directory(folder.unwrap_or_default());
        *open = Some(Box::pin(
            picker.add_filter(format!("{medium:?}"), &Vec::from_iter(extensions)).pick_file(),
        ));
    }
    if let Some(picked) = open.as_mut().and_then(bevy::tasks::futures::check_ready) {
        *open = None;
        picked.into_iter().for_each(|file| {
            commands.queue(crate::player::editor_link::give_file(file.path().into()))
        });
    }
}
