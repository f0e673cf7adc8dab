//! The shots that lie in a straight line from each flipper, for a following camera to point to.

use bevy::{math::DVec2, prelude::*};

use super::layout::Layout;
use crate::{
    geometry::{Capsule, direction},
    level::Level,
    parts::{Bumper, PlainWall, Rubber, Slingshot, kind::Part},
    physics::{Flipper, Position, TickSystems},
    table::Table,
};

/// The cosine of the widest angle from straight ahead at which a flipper can shoot.
const FAN: f64 = 0.66;
/// The furthest that a shot can be, in ball radii.
const RANGE: f64 = 62.0;
/// Of two shots whose directions are closer than this, in radians, only the nearer counts.
const APART: f64 = 0.06;
/// A ball is on a flipper while it is within this many of its lengths, which takes in the inlane.
const NEAR: f64 = 2.2;
const MOST_FLIPPERS: usize = 16;
/// The most parts that are looked at, for shots or for walls in the way.
const MOST_PARTS: usize = 1000;

#[derive(Resource, Default)]
pub(crate) struct Sightlines {
    /// The numbers of a flipper and of one of its shots. There are none unless the camera follows.
    pub all: Vec<[usize; 2]>,
    /// The number of the flipper that a ball is on.
    pub loaded: Option<usize>,
}

impl Sightlines {
    /// The place on a flipper that its shots are aimed from.
    pub fn origin(part: &Part) -> DVec2 {
        let along = |flipper: &Flipper| {
            0.65 * flipper.length * direction(flipper.rest_angle.midpoint(flipper.raised_angle))
        };
        part.middle() + part.get().map_or(DVec2::ZERO, along)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sightlines>().add_systems(RunFixedMainLoop, look.after(TickSystems));
}

fn look(
    (table, layout): (If<Res<Table>>, Res<Layout>),
    balls: Query<&Position>,
    mut sightlines: ResMut<Sightlines>,
) {
    let level = table.level();
    if table.is_changed() || layout.is_changed() {
        sightlines.all = if layout.is_following { find(level) } else { Vec::new() };
    }
    let reach = |&[number, _]: &[usize; 2]| {
        let (part, flipper) =
            level.parts().get(number).and_then(|part| Some((part, part.get::<Flipper>()?)))?;
        let gaps =
            balls.iter().map(|ball| ball.distance(Sightlines::origin(part)) / flipper.length);
        gaps.reduce(f64::min).filter(|&gap| gap < NEAR).map(|gap| (number, gap))
    };
    let nearest = sightlines.all.iter().filter_map(reach).min_by(|a, b| a.1.total_cmp(&b.1));
    sightlines.loaded = nearest.map(|(number, _)| number);
}

/// Whether a part is of a kind that players aim at.
pub(super) fn is_shot(part: &Part) -> bool {
    part.score.is_some() && !(part.is::<Bumper>() || part.is::<Slingshot>() || part.is::<Rubber>())
}

fn find(level: &Level) -> Vec<[usize; 2]> {
    let (parts, radius, mut all) = (level.parts(), level.settings().ball_radius, Vec::new());
    let flippers = parts.iter().enumerate().filter(|(_, part)| part.is::<Flipper>());
    for (flipper, own) in flippers.take(MOST_FLIPPERS) {
        let (from, beside) =
            (Sightlines::origin(own), |part: &&Part| part.layers.on == own.layers.on);
        let walls = parts
            .iter()
            .filter(beside)
            .filter(|part| part.is::<PlainWall>() && level.rules().is_fixed(part));
        let walls = Vec::from_iter(
            walls.filter_map(Part::wall).flat_map(|wall| wall.capsules()).take(20 * MOST_PARTS),
        );
        let shots = parts
            .iter()
            .enumerate()
            .filter(|(_, part)| beside(part) && is_shot(part))
            .take(MOST_PARTS);
        let mut shots = Vec::from_iter(shots.map(|(number, part)| (number, part.middle() - from)));
        shots.retain(|(_, way)| -way.y > FAN * way.length() && way.length() < RANGE * radius);
        shots.sort_by(|a, b| a.1.length().total_cmp(&b.1.length()));
        let mut ways = Vec::<DVec2>::new();
        for (shot, way) in shots {
            let line = Capsule::new(from, from + way.move_towards(DVec2::ZERO, radius), 0.0);
            let blocks = |wall: &Capsule| {
                let (a, b) = line.bridge(wall);
                a.distance(b) < 1e-6
            };
            if ways.iter().all(|other| other.distance(way.normalize()) > APART)
                && !walls.iter().any(blocks)
            {
                ways.push(way.normalize());
                all.push([flipper, shot]);
            }
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flipper_points_to_the_shots_ahead_of_it_that_no_wall_hides() {
        let text = "format = 1\nname = ''\nsize = [500, 1000]
            flipper = [{ button = 'left', pivot = [200, 900] }]
            wall = [{ points = [[50, 600], [200, 600]] }]
            saucer = [
                { id = 'open', at = [350, 400], direction = 90 },
                { id = 'hidden', at = [100, 400], direction = 90 },
                { id = 'beside', at = [480, 880], direction = 90 },
            ]";
        let level = Level::parse(text).unwrap();
        let shots = find(&level).into_iter().map(|[_, shot]| level.parts()[shot].id.as_str());
        assert_eq!(Vec::from_iter(shots), ["open"]);
    }
}
