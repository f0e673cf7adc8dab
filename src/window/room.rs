//! The room round the machine, which is dark, with a hint of the table's own colour.

use bevy::prelude::*;

use crate::{level::picture, table::Table};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint.run_if(resource_exists_and_changed::<Table>));
}

fn paint(table: Res<Table>, mut commands: Commands) {
    commands.insert_resource(ClearColor(picture::room_color(table.level()).into()));
}
