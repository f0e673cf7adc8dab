//! The dark room round the table, and the glow that the table throws on it.

use bevy::{color::Mix, prelude::*};

use crate::{
    level::Level,
    picture,
    table::Table,
    view::{Depth, Quality, SpriteBaker},
};

/// The room round the table, before the table's own colour tints it.
const ROOM: Srgba = Srgba::rgb(0.012, 0.012, 0.025);

#[derive(Component)]
struct Glow;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint);
}

fn paint(
    (table, quality): (If<Res<Table>>, Res<Quality>),
    old: Query<Entity, With<Glow>>,
    mut painted_for: Local<Option<Level>>,
    mut baker: SpriteBaker,
    mut commands: Commands,
) {
    let level = table.level();
    if painted_for.replace(level.clone()).as_ref() == Some(level) {
        return;
    }
    old.iter().for_each(|sprite| commands.entity(sprite).despawn());
    let colors = &level.look().playfield.0;
    let tint = colors[colors.len() / 2].with_alpha(1.0);
    commands.insert_resource(ClearColor(ROOM.mix(&tint, 0.13).into()));
    if *quality == Quality::Hardware {
        commands.spawn((Glow, baker.sprite(picture::glow(level), Depth::Room)));
    }
}
