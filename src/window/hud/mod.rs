//! The words on screen.

mod backglass;
mod banner;
mod errors;
mod menu;
mod meter;
mod news;
mod readouts;
mod style;

use bevy::prelude::*;

pub(crate) use self::errors::quoted;
pub(super) use self::meter::Meter;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<style::Fonts>().add_plugins((meter::plugin, news::plugin)).add_systems(
        Update,
        (
            (backglass::build, readouts::update).chain(),
            menu::build,
            banner::show,
            errors::show,
            errors::show_notice,
        ),
    );
}
