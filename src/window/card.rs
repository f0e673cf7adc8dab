//! The numbers of the rule card, on the playfield while its page of the menu is open.

use bevy::{math::DVec2, prelude::*};

use crate::{
    level::picture::overlays,
    media::drawing::Picture,
    player::{Menu, Page},
    table::Table,
    view::sprites::{Depth, SpriteBaker},
};

#[derive(Component)]
struct Marks;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, mark_shots);
}

fn mark_shots(
    (table, menu): (If<Res<Table>>, Option<Res<Menu>>),
    old: Query<Entity, With<Marks>>,
    mut baker: SpriteBaker,
    mut commands: Commands,
) {
    let is_open = menu.is_some_and(|menu| menu.page() == Page::Rules);
    if !is_open || table.is_changed() {
        old.iter().for_each(|marks| commands.entity(marks).despawn());
    } else if old.is_empty() {
        let mut picture = Picture::new(DVec2::ZERO, table.level().size());
        overlays::dim(&mut picture, 0.25);
        overlays::card(&mut picture, table.level());
        commands.spawn((Marks, baker.sprite(picture, Depth::Overlay)));
    }
}
