//! The referee of whole tables. It sees each move of the sweep, and what the parts did after it.

use std::collections::HashMap;

use bevy::{
    ecs::{entity::EntityHashMap, schedule::ScheduleLabel},
    math::DVec2,
    prelude::*,
};
use pinball::{lab::Machine, physics::*};

use super::tables::{DIVIDER, Scene};
use crate::rig::{RADIUS, distance_to_segment};

const DEEPEST_ALLOWED: f64 = 0.01;
/// The seconds in which a ball must be out of a wall that has risen under it.
const EASING: f64 = 0.25;
/// Half a ramp's width, with its rail.
const MOUTH: f64 = 21.6;
/// The furthest from its middle that a saucer may hold a ball.
const SEAT: f64 = RADIUS + DEEPEST_ALLOWED;

#[derive(Debug, Default)]
pub struct Record {
    pub catches: u64,
    pub rides: u64,
    pub deliveries: u64,
    pub walls_risen: u64,
    pub risen_under_a_ball: u64,
    deepest: f64,
}

#[derive(Resource)]
pub struct Referee {
    scene: Scene,
    pub record: Record,
    pub foul: Option<String>,
    balls: EntityHashMap<(DVec2, Layer)>,
    walls: EntityHashMap<Layer>,
    /// The ticks for which each ball has been in a wall that rose under it.
    easing: HashMap<(Entity, Entity), u64>,
}

type Balls<'w, 's> = Query<'w, 's, (Entity, &'static Position, &'static Layer), With<Ball>>;
type Walls<'w, 's> = Query<'w, 's, (Entity, &'static Wall, Option<&'static Layer>)>;

impl Referee {
    pub fn watch(scene: Scene, record: Record) -> Machine {
        let mut machine = Machine::new(&scene.level);
        let (foul, balls, walls, easing) = default();
        let world = machine.world_mut();
        world.insert_resource(Self { scene, record, foul, balls, walls, easing });
        let mut schedules = world.resource_mut::<Schedules>();
        for schedule in [Tick.intern(), Rebound.intern()] {
            let sweep = watch_sweep.after(Step::SegmentCollision).before(Step::Reflection);
            schedules.add_systems(schedule, sweep);
        }
        schedules.add_systems(Tick, (watch_parts, watch_rising).chain().after(Stage::Rules));
        machine
    }

    fn call(&mut self, fair: bool, foul: impl FnOnce() -> String) {
        if !fair {
            self.foul.get_or_insert_with(foul);
        }
    }
}

fn depth(wall: &Wall, at: DVec2) -> f64 {
    let distance =
        wall.segments().map(|segment| distance_to_segment(at, segment)).fold(f64::MAX, f64::min);
    RADIUS + wall.thickness() / 2.0 - distance
}

/// A ball that was put into a wall may be in it, but may go no deeper.
fn watch_sweep(mut referee: ResMut<Referee>, balls: Balls, walls: Walls) {
    for (ball, &Position(to), &layer) in &balls {
        let Some((from, _)) =
            referee.balls.insert(ball, (to, layer)).filter(|before| before.0 != to)
        else {
            continue;
        };
        referee.call(layer != Layer::Sunk, || "a ball moved in a saucer".into());
        for (_, wall, _) in walls.iter().filter(|wall| wall.2.copied().unwrap_or_default() == layer)
        {
            for (a, b) in wall.segments() {
                let reach = RADIUS + wall.thickness() / 2.0;
                let [before, after] = [from, to].map(|at| reach - distance_to_segment(at, (a, b)));
                let is_beside = |at: DVec2| (at - a).dot(b - a) > 0.0 && (at - b).dot(b - a) < 0.0;
                let is_through = (from - a).dot(referee.scene.gate) > RADIUS - 1e-3;
                if wall.is_gate() && !(is_through && is_beside(from) && is_beside(to)) {
                    continue;
                }
                let sunk = after - before.max(0.0);
                referee.record.deepest = referee.record.deepest.max(sunk);
                referee.call(sunk <= DEEPEST_ALLOWED, || format!("a ball sank {sunk} mm at {to}"));
                let parts = |p: DVec2, q: DVec2, r: DVec2, s: DVec2| {
                    (q - p).perp_dot(r - p) * (q - p).perp_dot(s - p) < 0.0
                };
                let has_crossed = parts(a, b, from, to) && parts(from, to, a, b);
                referee.call(!has_crossed, || format!("a ball crossed a wall from {from} to {to}"));
            }
        }
    }
}

/// A part may move a ball only to a place that the level names.
fn watch_parts(mut referee: ResMut<Referee>, balls: Balls, walls: Walls) {
    for (ball, &Position(to), &layer) in &balls {
        let Some((from, was_on)) = referee.balls.insert(ball, (to, layer)) else { continue };
        let Referee { scene, record, .. } = &mut *referee;
        let is_at_mouth = |ramp: u16| scene.ramps[usize::from(ramp)][0].distance(to) < MOUTH;
        let fair = match (was_on, layer) {
            (Layer::Playfield, Layer::Sunk) => {
                record.catches += 1;
                // A saucer that overlaps a fixed wall holds its ball beside it.
                let mut fixed = walls.iter().filter(|(_, wall, layer)| {
                    !wall.is_gate() && layer.is_none_or(|own| *own == Layer::Playfield)
                });
                scene.saucers.iter().any(|saucer| saucer.distance(to) <= SEAT)
                    && fixed.all(|(_, wall, _)| depth(wall, to) <= DEEPEST_ALLOWED)
                    && (from.x < DIVIDER) == (to.x < DIVIDER)
            }
            (Layer::Playfield, Layer::Ramp(ramp)) => is_at_mouth(ramp),
            (Layer::Ramp(ramp), Layer::Playfield) => {
                let is_at_end = to == scene.ramps[usize::from(ramp)][1];
                record.rides += u64::from(is_at_end);
                is_at_end || is_at_mouth(ramp)
            }
            (Layer::Sunk, Layer::Playfield)
                if from.distance(scene.subway[0]) <= SEAT && to == scene.subway[1] =>
            {
                record.deliveries += 1;
                true
            }
            _ => from == to,
        };
        referee
            .call(fair, || format!("a ball jumped from {from} on {was_on:?} to {to} on {layer:?}"));
    }
}

fn watch_rising(mut referee: ResMut<Referee>, settings: Res<Settings>, balls: Balls, walls: Walls) {
    for (entity, wall, layer) in &walls {
        let Some(&layer) = layer else { continue };
        let has_risen =
            referee.walls.insert(entity, layer) == Some(Layer::Sunk) && layer == Layer::Playfield;
        referee.record.walls_risen += u64::from(has_risen);
        for (ball, &Position(at), &on) in &balls {
            let is_inside =
                on == layer && layer == Layer::Playfield && depth(wall, at) > DEEPEST_ALLOWED;
            let ticks = referee.easing.remove(&(ball, entity)).or(has_risen.then_some(0));
            if let Some(ticks) = ticks.filter(|_| is_inside) {
                referee.record.risen_under_a_ball += u64::from(ticks == 0);
                referee.easing.insert((ball, entity), ticks + 1);
                referee.call(ticks <= settings.ticks_in(EASING), || {
                    format!("a wall rose through the ball at {at}")
                });
            }
        }
    }
}
