//! The table's sprites, painted for the very pixels that they cover.
//!
//! A sprite is an entity of its own that follows a body. Adding components to the body instead
//! would change the order in which the physics visits it, and with that the game.

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::SystemParam,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
    sprite::Anchor,
    window::PrimaryWindow,
};

use super::motion::{Flash, Follows, Pose};
use crate::{
    level::{Level, parts::Shape},
    physics::Ball,
    picture::{self, Picture, Pixels},
    player::View,
    table::{PartIndex, Table},
};

/// Sprites that move are painted this much finer, because they land between pixels.
const OVERSAMPLING: f64 = 2.0;

/// The longest side of a picture, in pixels. Every adapter takes the first. The second keeps parts
/// that are far larger than their table from filling the memory.
const LARGEST_TABLE: f64 = 8192.0;
const LARGEST_PART: f64 = 1024.0;

/// What lies over what.
#[derive(Clone, Copy)]
enum Layer {
    Table,
    Flashes,
    Parts,
    Balls,
}

/// Marks the sprites that are painted afresh when the table or the window changes.
#[derive(Component, Clone)]
struct Painted;

/// The sprite that every ball gets a copy of.
#[derive(Resource)]
struct BallSprite((Sprite, Anchor, Transform, Painted));

/// What the sprites were painted for.
#[derive(PartialEq)]
struct Sitting {
    level: Level,
    pixels_per_mm: f64,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (paint_table, show_new_balls.run_if(resource_exists::<BallSprite>)).chain(),
    );
}

#[derive(SystemParam)]
struct Studio<'w, 's> {
    images: ResMut<'w, Assets<Image>>,
    commands: Commands<'w, 's>,
}

impl Studio<'_, '_> {
    /// A sprite measured in mm and anchored at the picture's origin.
    fn sprite(
        &mut self,
        picture: &Picture,
        pixels_per_mm: f64,
        layer: Layer,
    ) -> (Sprite, Anchor, Transform, Painted) {
        let longest_side = if matches!(layer, Layer::Table) { LARGEST_TABLE } else { LARGEST_PART };
        let Pixels { size, rgba } = picture
            .paint(pixels_per_mm.min(longest_side / (picture.max - picture.min).max_element()));
        let size = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
        let image = Image::new(
            size,
            TextureDimension::D2,
            rgba,
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::default(),
        );
        let extent = (picture.max - picture.min).as_vec2();
        let origin = -picture.min.midpoint(picture.max).as_vec2() / extent;
        let sprite =
            Sprite { image: self.images.add(image), custom_size: Some(extent), ..default() };
        (
            sprite,
            Anchor(Vec2::new(origin.x, -origin.y)),
            Transform::from_xyz(0.0, 0.0, f32::from(layer as u8)),
            Painted,
        )
    }
}

fn paint_table(
    (table, view): (If<Res<Table>>, Res<View>),
    window: Single<&Window, With<PrimaryWindow>>,
    parts: Query<(Entity, Ref<PartIndex>)>,
    old: Query<Entity, With<Painted>>,
    mut painted_for: Local<Option<Sitting>>,
    mut studio: Studio,
) {
    let (level, pixels_per_mm) =
        (table.level(), f64::from(view.pixels_per_mm * window.scale_factor()));
    let sitting = Some(Sitting { level: level.clone(), pixels_per_mm });
    let respawned = parts.iter().next().is_some_and(|(_, index)| index.is_added());
    if *painted_for == sitting && !respawned {
        return;
    }
    *painted_for = sitting;
    old.iter().for_each(|sprite| studio.commands.entity(sprite).despawn());

    let still = studio.sprite(&picture::table(level), pixels_per_mm, Layer::Table);
    studio.commands.spawn((still, Pose::default()));
    let (fine, radius) = (pixels_per_mm * OVERSAMPLING, level.settings().ball_radius);
    let ball = studio.sprite(&picture::ball(radius), fine, Layer::Balls);
    studio.commands.insert_resource(BallSprite(ball));

    for (entity, index) in &parts {
        let part = &level.parts()[index.0];
        let moving = match &part.shape {
            Shape::Flipper(flipper) => picture::flipper(flipper.bat(), part.color),
            Shape::Plunger(_) => picture::plunger(radius, part.color),
            Shape::Bumper(scorer) | Shape::Slingshot(scorer) | Shape::Target(scorer) => {
                let flash = studio.sprite(
                    &picture::flash(&scorer.wall, part.color),
                    pixels_per_mm,
                    Layer::Flashes,
                );
                studio.commands.spawn((flash, Pose::default(), Flash(entity)));
                continue;
            }
            Shape::Wall { .. } | Shape::Gate(_) => continue,
        };
        let sprite = studio.sprite(&moving, fine, Layer::Parts);
        studio.commands.spawn((sprite, Follows::new(entity)));
    }
}

fn show_new_balls(
    sprite: Res<BallSprite>,
    balls: Query<(Entity, Ref<Ball>)>,
    mut commands: Commands,
) {
    for (entity, _) in balls.iter().filter(|(_, ball)| ball.is_added() || sprite.is_changed()) {
        commands.spawn((sprite.0.clone(), Follows::new(entity)));
    }
}
