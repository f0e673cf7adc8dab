//! Watches every move within a tick, with geometry of its own and no spatial index.

use bevy::{
    ecs::{entity::EntityHashMap, schedule::ScheduleLabel},
    math::DVec2,
    prelude::*,
};
use pinball::physics::*;

use crate::rig::{Rig, distance_to_segment, towards};

const DEEPEST_ALLOWED: f64 = 0.01;

/// Marks a flipper that no ball can get round.
#[derive(Component)]
pub struct Sealed;

#[derive(Debug, Default)]
pub struct Record {
    pub contacts: u64,
    deepest_in_wall: f64,
    deepest_in_flipper: f64,
    /// As a share of the ball's kinetic energy.
    most_energy_added: f64,
}

impl Record {
    pub fn add(&mut self, other: &Self) {
        self.contacts += other.contacts;
        self.deepest_in_wall = self.deepest_in_wall.max(other.deepest_in_wall);
        self.deepest_in_flipper = self.deepest_in_flipper.max(other.deepest_in_flipper);
        self.most_energy_added = self.most_energy_added.max(other.most_energy_added);
    }
}

#[derive(Resource, Default)]
pub struct Referee {
    pub record: Record,
    last_seen: EntityHashMap<DVec2>,
    sides: EntityHashMap<bool>,
    /// The energy of each ball that is about to be reflected by walls alone.
    energies: Vec<(Entity, f64)>,
    foul: Option<String>,
}

impl Referee {
    pub fn watch(rig: &mut Rig) {
        let world = rig.0.world_mut();
        let last_seen = world
            .query::<(Entity, &Position)>()
            .iter(world)
            .map(|(ball, at)| (ball, at.0))
            .collect();
        world.insert_resource(Self { last_seen, ..default() });
        for schedule in [Tick.intern(), Rebound.intern()] {
            let before = (watch_walls, note_energies)
                .chain()
                .after(Step::SegmentCollision)
                .before(Step::Reflection);
            rig.0.add_systems(schedule, before);
            rig.0.add_systems(schedule, watch_energies.in_set(Step::Reflection).after(reflection));
        }
        rig.0.add_systems(Tick, watch_flippers.after(Stage::Physics));
    }

    pub fn foul(rig: &mut Rig) -> Option<String> {
        rig.0.world_mut().resource_mut::<Self>().foul.take()
    }

    fn call(&mut self, fair: bool, foul: impl FnOnce() -> String) {
        if !fair {
            self.foul.get_or_insert_with(foul);
        }
    }
}

fn watch_walls(
    mut referee: ResMut<Referee>,
    balls: Query<(Entity, &Ball, &Position)>,
    walls: Query<&Wall>,
) {
    for (entity, ball, &Position(to)) in &balls {
        let Some(from) = referee.last_seen.insert(entity, to).filter(|&from| from != to) else {
            continue;
        };
        referee.call(to.is_finite(), || format!("a ball is at {to}"));
        for (wall, (a, b)) in
            walls.iter().flat_map(|wall| wall.segments().map(move |segment| (wall, segment)))
        {
            let depth = ball.radius + wall.thickness() / 2.0 - distance_to_segment(to, (a, b));
            referee.record.deepest_in_wall = referee.record.deepest_in_wall.max(depth);
            referee
                .call(depth <= DEEPEST_ALLOWED, || format!("a ball sank {depth} mm into a wall"));
            let parts = |p: DVec2, q: DVec2, r: DVec2, s: DVec2| {
                (q - p).perp_dot(r - p) * (q - p).perp_dot(s - p) < 0.0
            };
            referee.call(!(parts(a, b, from, to) && parts(from, to, a, b)), || {
                "a ball crossed a wall".into()
            });
        }
    }
}

fn watch_flippers(
    mut referee: ResMut<Referee>,
    balls: Query<(Entity, &Ball, &Position)>,
    flippers: Query<(&Flipper, &Swing, Has<Sealed>)>,
) {
    for (flipper, swing, sealed) in &flippers {
        let angle = flipper.angle(swing);
        for (entity, ball, &Position(at)) in &balls {
            let axis = (flipper.pivot, flipper.pivot + towards(angle) * flipper.length);
            let near = distance_to_segment(at, axis)
                < ball.radius + flipper.base_radius.max(flipper.tip_radius);
            let depth = if near { ball.radius - gap_to_flipper(at, flipper, angle) } else { 0.0 };
            referee.record.deepest_in_flipper = referee.record.deepest_in_flipper.max(depth);
            referee.call(depth <= DEEPEST_ALLOWED, || {
                format!("a ball sank {depth} mm into a flipper")
            });
            let side = towards(angle).perp_dot(at - flipper.pivot) > 0.0;
            let crossed = sealed && *referee.sides.entry(entity).or_insert(side) != side;
            referee.call(!crossed, || "a ball crossed a flipper".into());
        }
    }
}

/// A bat is all the circles between its two ends, and the nearest is found by thirds.
pub fn gap_to_flipper(point: DVec2, flipper: &Flipper, angle: f64) -> f64 {
    let tip = flipper.pivot + towards(angle) * flipper.length;
    let gap = |share: f64| {
        point.distance(flipper.pivot.lerp(tip, share))
            - flipper.base_radius.lerp(flipper.tip_radius, share)
    };
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..32 {
        let (a, b) = (low.lerp(high, 1.0 / 3.0), low.lerp(high, 2.0 / 3.0));
        if gap(a) < gap(b) { high = b } else { low = a }
    }
    gap(low)
}

fn energy((ball, velocity, spin): (&Ball, &Velocity, &Spin)) -> f64 {
    velocity.length_squared() / 2.0 + (spin.0 * ball.radius) * (spin.0 * ball.radius) / 5.0
}

fn note_energies(
    mut referee: ResMut<Referee>,
    contacts: Res<Contacts>,
    balls: Query<(&Ball, &Velocity, &Spin)>,
    walls: Query<&Wall>,
) {
    referee.record.contacts += contacts.list.len() as u64;
    for Contact { ball, .. } in &contacts.list {
        let mut own =
            contacts.list.iter().filter(|contact| contact.ball == *ball || contact.other == *ball);
        if own.all(|contact| walls.contains(contact.other)) {
            referee.energies.push((*ball, energy(balls.get(*ball).unwrap())));
        }
    }
}

fn watch_energies(mut referee: ResMut<Referee>, balls: Query<(&Ball, &Velocity, &Spin)>) {
    while let Some((ball, before)) = referee.energies.pop() {
        let added = (energy(balls.get(ball).unwrap()) - before) / before.max(1e-12);
        referee.record.most_energy_added = referee.record.most_energy_added.max(added);
        // All that is allowed is the rounding of the sum.
        referee.call(added < 1e-12, || format!("a still wall added {added} of a ball's energy"));
    }
}
