//! Sprites that keep their place in the window. They cost a software renderer far less than the
//! nodes of Bevy's UI do, so they draw all that is large.

use bevy::{prelude::*, window::PrimaryWindow};

use crate::view::TableView;

/// The z of the backglass, which is over all of the table's sprites.
pub(super) const GLASS: f32 = 20.0;

/// The part of the window that a sprite is stretched over.
#[derive(Component, Clone, Copy, PartialEq)]
pub(super) struct Pinned(pub Rect);

pub(super) fn pinned(sprite: Sprite, area: Rect, z: f32) -> impl Bundle {
    (sprite, Pinned(area), Transform::from_xyz(0.0, 0.0, z))
}

/// The rectangle of whole device pixels that is nearest to `area`.
pub(super) fn snapped(area: Rect, density: f32) -> Rect {
    let snap = |point: Vec2| (point * density).round() / density;
    Rect { min: snap(area.min), max: snap(area.max) }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, place.before(TransformSystems::Propagate));
}

fn place(
    (view, window): (Res<TableView>, Single<&Window, With<PrimaryWindow>>),
    mut sprites: Query<(&Pinned, &mut Sprite, &mut Transform)>,
) {
    for (&Pinned(area), sprite, transform) in &mut sprites {
        let area = snapped(area, window.scale_factor());
        let size = Some(area.size().max(Vec2::ZERO));
        sprite.map_unchanged(|sprite| &mut sprite.custom_size).set_if_neq(size);
        let middle = view.to_world(area.center()).extend(transform.translation.z);
        transform.map_unchanged(|transform| &mut transform.translation).set_if_neq(middle);
    }
}

/// The parts of `area` that are not in `hole`.
pub(super) fn around(area: Rect, hole: Rect) -> impl Iterator<Item = Rect> {
    let [min, max] = [hole.min, hole.max].map(|corner| corner.max(area.min).min(area.max));
    let pieces = [
        Rect { min: area.min, max: area.max.with_x(min.x) },
        Rect { min: area.min.with_x(max.x), max: area.max },
        Rect { min: min.with_y(area.min.y), max: max.with_y(min.y) },
        Rect { min: min.with_y(max.y), max: max.with_y(area.max.y) },
    ];
    pieces.into_iter().filter(|piece| !piece.is_empty())
}
