//! Arrows at the top of a following camera's frame, which point to the shots that are out of sight
//! while the ball is on a flipper.

use bevy::{math::DVec2, prelude::*};

use crate::{
    geometry::{Polyline, angle_of},
    media::drawing::{Fill, Picture, lighter},
    player::{Layout, sightlines::Sightlines},
    table::Table,
    view::{
        TableView,
        sprites::{Colors, Depth, Lamps, Pose, SpriteBaker},
    },
};

/// Half the length of an arrow, in ball radii.
const SIZE: f64 = 0.9;
/// The seconds in which arrows come and go.
const FADE: f32 = 0.15;
/// How solid the arrow of a shot that is not lit is.
const UNLIT: f32 = 0.6;

/// The arrow from one flipper to one shot, which are known by their numbers, and how far it has come.
#[derive(Component)]
struct Pointer {
    flipper: usize,
    shot: usize,
    shown: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (spawn, point).chain().run_if(resource_exists::<Table>));
}

fn spawn(
    sightlines: Res<Sightlines>,
    old: Query<Entity, With<Pointer>>,
    mut baker: SpriteBaker,
    mut last: Local<Vec<[usize; 2]>>,
    table: Res<Table>,
    mut commands: Commands,
) {
    if *last == sightlines.all && !table.is_changed() {
        return;
    }
    last.clone_from(&sightlines.all);
    old.iter().for_each(|pointer| commands.entity(pointer).despawn());
    let size = SIZE * table.level().settings().ball_radius;
    let corners = [[1.0, 0.0], [-0.8, 0.8], [-0.4, 0.0], [-0.8, -0.8]];
    let outline = Polyline::new(corners.map(|corner| DVec2::from(corner) * size).into(), true);
    let mut arrow = Picture::blank();
    arrow.line(&outline, 0.4 * size, Srgba::BLACK.with_alpha(0.8));
    arrow.area(&[outline], &Fill(vec![Srgba::WHITE]));
    let sprite = baker.sprite(arrow.fitted(), Depth::Trails);
    for &[flipper, shot] in &sightlines.all {
        commands.spawn((Pointer { flipper, shot, shown: 0.0 }, sprite.clone(), Visibility::Hidden));
    }
}

fn point(
    (table, sightlines, lamps): (Res<Table>, Res<Sightlines>, Res<Lamps>),
    (layout, view, colors, time): (Res<Layout>, Res<TableView>, Res<Colors>, Res<Time>),
    mut pointers: Query<(&mut Pointer, &mut Pose, &mut Sprite, &mut Visibility)>,
) {
    let (parts, radius) = (table.level().parts(), table.level().settings().ball_radius);
    let edge = view.to_table(layout.table.min).y + 1.6 * SIZE * radius;
    for (mut pointer, mut pose, sprite, mut visibility) in &mut pointers {
        let Some((flipper, shot)) = parts.get(pointer.flipper).zip(parts.get(pointer.shot)) else {
            continue;
        };
        let (from, to) = (Sightlines::origin(flipper), shot.middle());
        let is_wanted =
            sightlines.loaded == Some(pointer.flipper) && to.y < edge - radius && edge < from.y;
        let step = time.delta_secs() / FADE;
        pointer.shown = f32::from(is_wanted).clamp(pointer.shown - step, pointer.shown + step);
        visibility.set_if_neq(if pointer.shown > 0.0 {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        if pointer.shown > 0.0 {
            let lit = lamps.of_part(pointer.shot);
            let at = from.lerp(to, (edge - from.y) / (to.y - from.y));
            *pose = Pose {
                at,
                angle: angle_of(to - from),
                scale: DVec2::splat(1.0 + 0.3 * f64::from(lit)),
            };
            let opacity = pointer.shown * (UNLIT + (1.0 - UNLIT) * lit);
            colors.paint(sprite, lighter(shot.color, 0.15 + 0.5 * lit).with_alpha(opacity));
        }
    }
}
