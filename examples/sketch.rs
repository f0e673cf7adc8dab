//! The original sketch: one ball, one wall, and a mouse to drag and throw the ball with.

use bevy::prelude::*;
use pinball::physics::{Ball, Controls, Dragging, Position, TickPlugin, Velocity, Wall};

/// The physics' y points down and Bevy's up. A millimetre is drawn as a pixel.
const FLIP: Vec2 = Vec2::new(1.0, -1.0);
const START: Position = Position::new(0.0, -200.0);

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, TickPlugin))
        .add_systems(Startup, spawn)
        .add_systems(Update, (drag, draw))
        .run()
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let white = MeshMaterial2d(assets.add(ColorMaterial::from(Color::WHITE)));
    let disc = Mesh2d(assets.add(Circle::new(25.0).into()));
    let line = Sprite::from_color(Color::WHITE, Vec2::new(200.0, 2.0));
    commands.spawn(Camera2d);
    commands.spawn((Ball { radius: 25.0 }, START, disc, white));
    commands.spawn((Wall::new([[-100.0, 0.0], [100.0, 0.0]]), line));
}

fn drag(
    (window, mouse): (Single<&Window>, Res<ButtonInput<MouseButton>>),
    ball: Single<(Entity, &Ball, &Position)>,
    mut controls: ResMut<Controls>,
    mut commands: Commands,
) {
    if let Some(cursor) = window.cursor_position() {
        controls.pointer = (cursor - window.size() / 2.0).as_dvec2();
    }
    let (entity, ball, position) = *ball;
    let offset = position.0 - controls.pointer;
    if mouse.just_pressed(MouseButton::Left) && offset.length() < ball.radius {
        commands.entity(entity).insert(Dragging { offset });
    } else if !mouse.pressed(MouseButton::Left) {
        commands.entity(entity).remove::<Dragging>();
    }
}

fn draw(ball: Single<(&mut Position, &mut Velocity, &mut Transform)>) {
    let (mut position, mut velocity, mut transform) = ball.into_inner();
    if position.y > 2000.0 {
        (*position, *velocity) = (START, default());
    }
    transform.translation = (position.as_vec2() * FLIP).extend(1.0);
}
