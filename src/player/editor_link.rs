//! What the game knows of the editor.

use bevy::prelude::*;

use super::{bindings::Action, input::KeyInput, preferences::Preferences, state::Screen};
use crate::platform::bytes::Bytes;

/// What the game knows of the editor. This resource exists only if the program has one.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub(crate) struct EditorLink {
    /// Whether letters are going into one of the editor's boxes.
    pub is_typing: bool,
    pub has_unsaved_work: bool,
}

/// Asks to go from playing to editing, or back.
#[derive(Event)]
pub(crate) struct ToggleEditor;

/// Hands the editor a picture, a sound or a typeface.
#[derive(Event)]
pub(crate) struct MediumGiven {
    pub name: String,
    pub bytes: Bytes,
}

/// Hands the editor the medium that is in a file.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn give_file(path: std::path::PathBuf) -> impl FnOnce(&mut World) {
    use crate::{format::limits::MEDIUM_BYTES, platform::disk};

    move |world| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        match disk::read(&path, MEDIUM_BYTES as u64 + 1) {
            Ok(bytes) => world.trigger(MediumGiven { name, bytes: Bytes(bytes.into()) }),
            Err(error) => world.trigger(super::Tell(format!("{name} cannot be read: {error}."))),
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_observer(press_key.run_if(in_state(Screen::Editor)));
}

/// Handles the key that switches back to the game. The editor reads the rest of its input itself.
fn press_key(
    input: On<KeyInput>,
    (link, preferences): (Res<EditorLink>, Res<Preferences>),
    mut commands: Commands,
) {
    let is_typed = link.is_typing && input.letter.is_some();
    let is_switch = preferences.keys.action(input.key) == Some(Action::Edit);
    if is_switch && input.is_pressed && !input.is_repeat && !is_typed {
        commands.trigger(ToggleEditor);
    }
}
