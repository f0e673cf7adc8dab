//! What the game knows of the editor.

use bevy::prelude::*;

/// There is one only if the program has an editor.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub(crate) struct Workbench {
    /// While it is open, the game takes no input but the key that switches back.
    pub is_open: bool,
    /// Whether letters are going into one of its boxes.
    pub is_typing: bool,
    pub wants_switch: bool,
}

/// Asks to go from playing to editing, or back.
pub(super) fn switch(world: &mut World) {
    if let Some(mut workbench) = world.get_resource_mut::<Workbench>() {
        workbench.wants_switch = true;
    }
}
