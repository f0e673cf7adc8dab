//! The room round the machine, in the table's own theme, and the cabinet's side rails.

use bevy::{image::ImageSampler, math::DVec2, prelude::*};

use super::pinned::{Pinned, around, pinned};
use crate::{
    level::{Level, picture},
    player::Layout,
    table::Table,
    view::{
        TableView,
        sprites::{Depth, Pose, SpriteBaker},
    },
};

/// The width of the wall's picture in pixels, when it is first painted.
const WALL_PIXELS: [f64; 2] = [600.0, 2200.0];

/// The art is hung twice, this share of the way in from each side, since the machine hides the
/// middle.
const INSET: f32 = 0.09;

/// The most pieces that the wall is drawn in. It is drawn only where the table and the backglass
/// leave it bare.
const PIECES: usize = 20;

/// The width of a side rail, in ball radii. The wall goes on under it, so a shake shows no gap.
const RAIL: f64 = 0.8;

#[derive(Component)]
struct Room;

#[derive(Component)]
struct WallPiece;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (paint, size_wall, hang_wall).chain());
}

fn paint(
    table: If<Res<Table>>,
    old: Query<Entity, With<Room>>,
    mut painted_for: Local<Option<Level>>,
    mut baker: SpriteBaker,
    mut commands: Commands,
) {
    let level = table.level();
    if painted_for.replace(level.clone()).as_ref() == Some(level) {
        return;
    }
    old.iter().for_each(|sprite| commands.entity(sprite).despawn());
    commands.insert_resource(ClearColor(picture::cabinet_color(level).into()));
    let wall =
        baker.sprite_image(picture::wallpaper(level), WALL_PIXELS[0], ImageSampler::nearest());
    for _ in 0..PIECES {
        commands.spawn((
            Room,
            WallPiece,
            pinned(wall.clone().into(), Rect::EMPTY, Depth::Room.z()),
        ));
    }
    let width = RAIL * level.settings().ball_radius;
    let rail = baker.sprite(picture::rail(level, width), Depth::Switched);
    for x in [-width, level.size().x] {
        commands.spawn((Room, rail.clone())).insert(Pose { at: DVec2::X * x, ..default() });
    }
}

/// Has the wall painted for the pixels that it covers, so that it needs no filter.
fn size_wall(layout: Res<Layout>, pieces: Query<&Sprite, With<WallPiece>>, mut baker: SpriteBaker) {
    let width = (layout.window * Vec2::new(1.0 - 2.0 * INSET, picture::WALL_SHAPE)).max_element();
    let pixels = (f64::from(width) * baker.density()).min(WALL_PIXELS[1]);
    pieces.iter().take(1).for_each(|piece| baker.resize(&piece.image, pixels));
}

fn hang_wall(
    (table, layout, view): (If<Res<Table>>, Res<Layout>, Res<TableView>),
    images: Res<Assets<Image>>,
    mut pieces: Query<(&mut Pinned, &mut Sprite, &mut Visibility), With<WallPiece>>,
) {
    let window = Rect::from_corners(Vec2::ZERO, layout.window);
    let machine =
        Rect::from_corners(view.to_window(DVec2::ZERO), view.to_window(table.level().size()));
    let halves = around(window, Rect::new(window.center().x, 0.0, window.center().x, window.max.y));
    let mut bare = halves
        .flat_map(|half| around(half, machine.inflate(-4.0)))
        .flat_map(|piece| around(piece, layout.glass));
    for (mut pinned, sprite, mut visibility) in &mut pieces {
        let piece = bare.next().zip(images.get(&sprite.image).map(Image::size_f32));
        visibility.set_if_neq(piece.map_or(Visibility::Hidden, |_| Visibility::Inherited));
        if let Some((area, pixels)) = piece {
            let scale = (pixels / window.size() / Vec2::new(1.0 - 2.0 * INSET, 1.0)).min_element();
            let across = if area.center().x < window.center().x { INSET } else { 1.0 - INSET };
            let middle = window.size() * Vec2::new(across, 0.5);
            let texel = |point: Vec2| pixels / 2.0 + (point - middle) * scale;
            let texels = Rect::from_corners(texel(area.min), texel(area.max));
            sprite.map_unchanged(|sprite| &mut sprite.rect).set_if_neq(Some(texels));
            pinned.set_if_neq(Pinned(area));
        }
    }
}
