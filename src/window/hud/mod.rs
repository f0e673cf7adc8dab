//! The words on screen.

mod backglass;
mod banner;
mod debugger;
mod errors;
mod keys;
mod marks;
mod meter;
mod pictures;
mod points;
mod readouts;
mod status;
mod style;
mod touch;

use bevy::{
    prelude::*,
    ui::{ContentSize, UiSystems},
};

pub(crate) use self::errors::quoted;
pub(super) use self::meter::Meter;
use super::display::Displaying;

pub(super) fn plugin(app: &mut App) {
    // Bevy would walk every node in every frame for these, which is slow in an unoptimised build.
    app.configure_sets(PreUpdate, UiSystems::Focus.run_if(any_with_component::<Interaction>))
        .configure_sets(PostUpdate, UiSystems::Layout.run_if(has_layout_changed));
    app.init_resource::<style::Fonts>()
        .init_resource::<marks::Marks>()
        .add_plugins((meter::plugin, points::plugin))
        .add_systems(
            Update,
            (
                backglass::build.before(Displaying),
                (readouts::show, banner::show, touch::show, marks::draw).chain().after(Displaying),
                (debugger::build, debugger::update, debugger::click).chain(),
                errors::show,
                errors::show_notices,
            ),
        );
}

type LayoutChange = Or<(
    Changed<Node>,
    Changed<ContentSize>,
    Changed<Children>,
    Changed<UiTransform>,
    Changed<ComputedUiRenderTargetInfo>,
)>;

fn has_layout_changed(
    changed: Query<(), (With<Node>, LayoutChange)>,
    mut removed: RemovedComponents<Node>,
) -> bool {
    removed.read().count() > 0 || !changed.is_empty()
}
