//! The words on screen.

mod backglass;
mod notices;
mod style;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<style::Fonts>().add_plugins((backglass::plugin, notices::plugin));
}
