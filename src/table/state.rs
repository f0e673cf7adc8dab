//! All that changes on a table, apart from its entities. It carries play across an edit of the
//! level, and starts a replay in the middle of a game.

use std::collections::BTreeMap;

use bevy::{math::DVec2, prelude::*};
use serde::{Deserialize, Serialize};

use super::{
    BallId, Cabinet, Origin, Pulse, Switch, TickCount, balls,
    hand::Hand,
    magnet::Grip,
    plunger::Plunger,
    saucer::{Cup, Saucer},
    search::Idle,
    spinner::Spinner,
};
use crate::{
    level::{Level, PartId, limits},
    physics::{Controls, Dragging, EnergySurplus, Layer, Position, Spin, Swing, Velocity},
};

type ByPart<T> = BTreeMap<PartId, T>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TableState {
    cabinet: Cabinet,
    hand: Hand,
    controls: u8,
    ticks_since_beat: u16,
    balls: Vec<BallState>,
    flippers: ByPart<Swing>,
    plungers: ByPart<[f64; 2]>,
    spinners: ByPart<Spinner>,
    saucers: ByPart<Cup>,
    magnets: ByPart<Grip>,
    ticks_since_fired: ByPart<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct BallState {
    id: u64,
    origin: Origin,
    layer: Layer,
    position: [f64; 2],
    velocity: [f64; 2],
    spin: f64,
    surplus: f64,
    idle: Idle,
    /// From the pointer, if that holds it.
    offset: Option<[f64; 2]>,
}

impl TableState {
    pub fn of(world: &mut World) -> Self {
        let mut balls = world.query::<(
            (&BallId, &Origin, &Layer, &Idle, Option<&Dragging>),
            (&Position, &Velocity, &Spin, &EnergySurplus),
        )>();
        let balls =
            balls.iter(world).map(|((id, &origin, &layer, &idle, dragging), motion)| BallState {
                id: id.0,
                origin,
                layer,
                position: motion.0.0.into(),
                velocity: motion.1.0.into(),
                spin: motion.2.0,
                surplus: motion.3.0,
                idle,
                offset: dragging.map(|it| it.offset.into()),
            });
        let (now, pulse) = (world.resource::<TickCount>().0, world.resource::<Pulse>());
        Self {
            balls: balls.collect(),
            cabinet: world.resource::<Cabinet>().clone(),
            hand: *world.resource(),
            controls: pulse.now.bits(),
            ticks_since_beat: pulse.ticks_since_beat as u16,
            flippers: save(world, |it: &Swing| Some(*it)),
            plungers: save(world, |it: &Plunger| Some([it.pull, it.waited])),
            spinners: save(world, |it: &Spinner| Some(*it)),
            saucers: save(world, |it: &Cup| Some(*it)),
            magnets: save(world, |it: &Grip| Some(*it)),
            ticks_since_fired: save(world, |it: &Switch| {
                it.last_fired.map(|it| now.wrapping_sub(it.0))
            }),
        }
    }

    /// Whether play could have led to it. One read from a file may be anything.
    pub fn is_plausible(&self) -> bool {
        let within = |limit: f64, numbers: &[f64]| numbers.iter().all(|it| it.abs() <= limit);
        self.balls.len() <= 2 * limits::BALLS
            && within(1e3, &self.cabinet.shove.unwrap_or_default().0)
            && self.flippers.values().all(Swing::is_plausible)
            && self.plungers.values().all(|it| (0.0..=1.0).contains(&it[0]))
            && self.balls.iter().all(|ball| {
                within(
                    1e12,
                    &[ball.position, ball.offset.unwrap_or_default(), [ball.spin, ball.surplus]]
                        .concat(),
                ) && within(1e8, &ball.velocity)
            })
    }

    /// Builds `level` in this state, as far as its parts have the same ids.
    pub fn restore(&self, world: &mut World, level: &Level) {
        super::build_without_balls(world, level);
        let now = world.resource::<TickCount>().0;
        load(world, &self.flippers, |it: &mut Swing, saved| *it = saved);
        load(world, &self.plungers, |it: &mut Plunger, saved| [it.pull, it.waited] = saved);
        load(world, &self.spinners, |it: &mut Spinner, saved| *it = saved);
        load(world, &self.saucers, |it: &mut Cup, saved| *it = saved);
        load(world, &self.magnets, |it: &mut Grip, saved| *it = saved);
        load(world, &self.ticks_since_fired, |it: &mut Switch, ago| {
            it.last_fired = Some(TickCount(now.wrapping_sub(ago)))
        });
        for ball in &self.balls {
            let position = Position(ball.position.into());
            let held =
                world.query::<&Saucer>().iter(world).any(|it| it.holds(&ball.layer, &position));
            let layer =
                if ball.layer == Layer::Sunk && !held { Layer::Playfield } else { ball.layer };
            let mut entity = balls::spawn(world, ball.origin);
            entity.insert((BallId(ball.id), layer, ball.idle, position));
            entity.insert((
                Velocity(ball.velocity.into()),
                Spin(ball.spin),
                EnergySurplus(ball.surplus),
            ));
            if let Some(offset) = ball.offset {
                entity.insert(Dragging { offset: offset.into() });
            }
        }
        world.insert_resource(self.cabinet.clone());
        world.insert_resource(self.hand);
        let mut pulse = world.resource_mut::<Pulse>();
        pulse.now = Controls::from_bits(self.controls, DVec2::ZERO);
        pulse.ticks_since_beat = self.ticks_since_beat.into();
    }
}

fn save<C: Component, T>(world: &mut World, read: impl Fn(&C) -> Option<T>) -> ByPart<T> {
    let mut parts = world.query::<(&PartId, &C)>();
    parts.iter(world).filter_map(|(id, part)| Some((id.clone(), read(part)?))).collect()
}

fn load<C: Component<Mutability = bevy::ecs::component::Mutable>, T: Copy>(
    world: &mut World,
    saved: &ByPart<T>,
    write: impl Fn(&mut C, T),
) {
    for (id, mut part) in world.query::<(&PartId, &mut C)>().iter_mut(world) {
        saved.get(id).into_iter().for_each(|&saved| write(&mut part, saved));
    }
}
