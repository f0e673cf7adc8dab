//! The numbers of the rule card, on the playfield while its page of the menu is open.

use bevy::prelude::*;

use super::overlay::over;
use crate::{
    level::picture::overlays,
    media::model::Eye,
    player::{Menu, Page},
    table::Table,
    view::{
        TableView,
        sprites::{Depth, SpriteBaker},
    },
};

#[derive(Component)]
struct Marks;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, mark_shots);
}

fn mark_shots(
    (table, menu, view): (If<Res<Table>>, Option<Res<Menu>>, Res<TableView>),
    mut painted_for: Local<Option<Eye>>,
    old: Query<Entity, With<Marks>>,
    mut baker: SpriteBaker,
    mut commands: Commands,
) {
    let is_open = menu.is_some_and(|menu| menu.page() == Page::Rules);
    let has_moved = painted_for.replace(view.eye) != Some(view.eye);
    if !is_open || table.is_changed() || has_moved {
        old.iter().for_each(|marks| commands.entity(marks).despawn());
    } else if old.is_empty() {
        let picture = over(table.level(), &view, |picture| {
            overlays::dim(picture, 0.25);
            overlays::card(picture, table.level());
        });
        commands.spawn((Marks, baker.sprite(picture, Depth::Overlay)));
    }
}
