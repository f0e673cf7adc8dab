//! All that changes on a table. It carries play across an edit of the level, and starts a replay in
//! the middle of a game, so its serialised form is part of the replay format.

use std::collections::{BTreeMap, HashMap};

use bevy::{ecs::entity::EntityHashSet, math::DVec2, prelude::*};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::{
    balls,
    drag::{Assisted, Pointer},
    resource::Table,
    spawn::build_parts,
};
use crate::{
    format::limits,
    level::{Level, PartId},
    parts::{
        Saucer,
        cabinet::{
            BallId, Beat, ButtonEdges, ClimbWork, Cycle, GameRng, Idle, Ignored, Nudge, Origin,
            Switch, TickCount, Tilt, Trough, Unaided,
        },
        kind::Part,
    },
    physics::{
        self, Ball, CollisionState, Controls, Dragging, EnergySurplus, Layer, Position, Roll, Spin,
        Velocity, all_balls,
    },
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TableState {
    cabinet: CabinetState,
    hand: Pointer,
    controls: u8,
    ticks_since_beat: u16,
    /// In the order that the physics takes them.
    balls: Vec<BallState>,
    ticks_since_fired: BTreeMap<PartId, u64>,
    /// The state of each part by its id, under the key of its [`Saved`](crate::parts::kind::Saved) component.
    #[serde(flatten)]
    parts: BTreeMap<String, Json>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct CabinetState {
    next_ball: u64,
    chance: u64,
    waiting: u32,
    auto_plunge: bool,
    unaided: Unaided,
    tilted: bool,
    tilted_for: f64,
    handled: bool,
    #[serde(flatten)]
    nudge: Nudge,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct BallState {
    id: u64,
    origin: Origin,
    layer: Layer,
    position: [f64; 2],
    velocity: [f64; 2],
    spin: f64,
    #[serde(default)]
    roll: [f64; 2],
    surplus: f64,
    idle: Idle,
    #[serde(default)]
    cycle: Cycle,
    /// Its offset from the pointer, if it is being dragged.
    offset: Option<[f64; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    lift: Option<f64>,
}

/// Changes the table to an edited `level`, leaving the balls and the flippers where they are.
pub(crate) fn rebuild(world: &mut World, level: &Level) {
    let old = world.resource::<Table>().level.clone();
    TableState::of(world).restore(world, level);
    balls::carry_over(world, &old, level);
}

impl TableState {
    pub fn of(world: &World) -> Self {
        let mut state = Self {
            cabinet: CabinetState::of(world),
            hand: *world.resource(),
            controls: world.resource::<ButtonEdges>().now.bits(),
            ticks_since_beat: world.resource::<Beat>().ticks_since as u16,
            balls: all_balls(world).filter_map(|ball| BallState::of(world.entity(ball))).collect(),
            ..default()
        };
        let (table, now) = (world.resource::<Table>(), world.resource::<TickCount>().0);
        for (part, &entity) in table.level.parts().iter().zip(&table.entities) {
            let Ok(entity) = world.get_entity(entity) else { continue };
            if let Some(then) = entity.get::<Switch>().and_then(Switch::last_fired) {
                state.ticks_since_fired.insert(part.id.clone(), now.wrapping_sub(then.0));
            }
            if let Some(codec) = part.kind.saved_state()
                && let Some(saved) = (codec.save)(entity)
            {
                state.parts.entry(codec.key.into()).or_default()[part.id.as_str()] = saved;
            }
        }
        state
    }

    /// Whether play on `level` could have led to this state. One that is read from a file may hold
    /// anything.
    pub fn is_plausible(&self, level: &Level) -> bool {
        let within =
            |limit: f64, numbers: &[f64]| numbers.iter().all(|number| number.abs() <= limit);
        let is_sound = |part: &Part| {
            let codec = part.kind.saved_state();
            codec.is_none_or(|codec| self.saved(codec.key, part).is_none_or(codec.is_plausible))
        };
        self.balls.len() <= 2 * limits::BALLS
            && self.cabinet.nudge.is_plausible()
            && level.parts().iter().all(is_sound)
            && self.balls.iter().all(|ball| {
                let offset = ball.offset.unwrap_or_default();
                within(1e12, &[ball.position, offset, [ball.spin, ball.surplus]].concat())
                    && within(1e8, &[ball.velocity, ball.roll].concat())
                    && ball.lift.is_none_or(|lift| (0.0..1e12).contains(&lift))
            })
    }

    /// Builds `level` in this state, as far as its parts have the same ids.
    pub fn restore(&self, world: &mut World, level: &Level) {
        build_parts(world, level);
        self.load(world, level);
    }

    /// Takes the table back to this state, which it has been in since it was built. That is far
    /// quicker than building it again.
    pub fn rewind(&self, world: &mut World) {
        physics::clear_caches(world);
        self.load(world, &world.resource::<Table>().level.clone());
    }

    /// Leaves only the captive balls. Returns how many of the player's there were, or were to come.
    pub fn remove_free_balls(&mut self, level: &Level) -> u32 {
        let own = self.balls.iter().filter(|ball| ball.origin == Origin::Plunger).count() as u32;
        self.balls.retain(|ball| match ball.origin {
            Origin::Loose(index) => {
                level.balls().get(index).is_some_and(|ball| ball.id.captor().is_some())
            }
            Origin::Plunger => false,
        });
        self.cabinet.auto_plunge = false;
        own.saturating_add(std::mem::take(&mut self.cabinet.waiting))
    }

    fn load(&self, world: &mut World, level: &Level) {
        let now = world.resource::<TickCount>().0;
        for (part, entity) in level.parts().iter().zip(world.resource::<Table>().entities.clone()) {
            let mut entity = world.entity_mut(entity);
            if let Some(codec) = part.kind.saved_state()
                && let Some(saved) = self.saved(codec.key, part)
            {
                (codec.load)(&mut entity, saved);
            }
            if let Some(mut switch) = entity.get_mut::<Switch>() {
                let ago = self.ticks_since_fired.get(&part.id);
                switch.last_fired = ago.map(|&ago| TickCount(now.wrapping_sub(ago)));
            }
        }
        self.restore_balls(world, level);
        self.cabinet.restore(world);
        world.insert_resource(self.hand);
        world.resource_mut::<ButtonEdges>().now = Controls::from_bits(self.controls, DVec2::ZERO);
        world.resource_mut::<Beat>().ticks_since = self.ticks_since_beat.into();
    }

    fn saved(&self, key: &str, part: &Part) -> Option<&Json> {
        self.parts.get(key)?.get(part.id.as_str())
    }

    /// A ball that is on the table already keeps its entity, and with that a host's components.
    fn restore_balls(&self, world: &mut World, level: &Level) {
        let mut old = world.query_filtered::<(&BallId, Entity), With<Origin>>();
        let old: Vec<_> = old.iter(world).map(|(id, entity)| (id.0, entity)).collect();
        let mut unused: HashMap<_, _> = old.iter().copied().collect();
        let mut restored = Vec::new();
        for ball in &self.balls {
            let entity = unused.remove(&ball.id).unwrap_or_else(|| world.spawn_empty().id());
            ball.restore(world.entity_mut(entity), level);
            restored.push(entity);
        }
        let kept: EntityHashSet = restored.iter().copied().collect();
        for (_, entity) in old.into_iter().filter(|(_, entity)| !kept.contains(entity)) {
            world.despawn(entity);
        }
        world.resource_mut::<CollisionState>().balls.move_to_end(&restored);
    }
}

impl CabinetState {
    fn of(world: &World) -> Self {
        let Trough { next_ball, waiting, auto_plunge, unaided, tilted_for, .. } = *world.resource();
        Self {
            next_ball,
            chance: world.resource::<GameRng>().0,
            waiting,
            auto_plunge,
            unaided,
            tilted: world.resource::<Tilt>().0,
            tilted_for,
            handled: world.resource::<Assisted>().0,
            nudge: *world.resource(),
        }
    }

    fn restore(&self, world: &mut World) {
        let Self {
            next_ball,
            chance,
            waiting,
            auto_plunge,
            unaided,
            tilted,
            tilted_for,
            handled,
            nudge,
        } = *self;
        let trough =
            Trough { next_ball, waiting, auto_plunge, unaided, tilted_for, ..*world.resource() };
        world.insert_resource(trough);
        world.insert_resource(GameRng(chance));
        world.insert_resource(Tilt(tilted));
        world.insert_resource(Assisted(handled));
        world.insert_resource(nudge);
    }
}

impl BallState {
    fn of(ball: EntityRef) -> Option<Self> {
        Some(Self {
            id: ball.get::<BallId>()?.0,
            origin: *ball.get()?,
            layer: *ball.get()?,
            position: ball.get::<Position>()?.0.into(),
            velocity: ball.get::<Velocity>()?.0.into(),
            spin: ball.get::<Spin>()?.0,
            roll: ball.get::<Roll>()?.0.into(),
            surplus: ball.get::<EnergySurplus>()?.0,
            idle: *ball.get()?,
            cycle: ball.get::<Cycle>()?.clone(),
            offset: ball.get::<Dragging>().map(|dragging| dragging.offset.into()),
            lift: ball.get::<ClimbWork>().map(|lift| lift.0),
        })
    }

    fn restore(&self, mut ball: EntityWorldMut, level: &Level) {
        let position = Position(self.position.into());
        // An edit may have moved the saucer that held it.
        let is_held =
            || level.parts_of::<Saucer>().any(|(_, saucer)| saucer.holds(&self.layer, &position));
        let layer =
            if self.layer == Layer::Sunk && !is_held() { Layer::Playfield } else { self.layer };
        ball.insert((
            (
                Ball { radius: level.settings().ball_radius },
                BallId(self.id),
                self.origin,
                self.idle,
                self.cycle.clone(),
            ),
            (layer, position, Velocity(self.velocity.into())),
            (Spin(self.spin), Roll(self.roll.into()), EnergySurplus(self.surplus)),
        ));
        balls::identify(&mut ball, level, self.origin);
        match self.lift {
            Some(lift) => ball.insert(ClimbWork(lift)),
            None => ball.remove::<ClimbWork>(),
        };
        match self.cycle.is_ignored() {
            true => ball.insert(Ignored),
            false => ball.remove::<Ignored>(),
        };
        match self.offset {
            Some(offset) => ball.insert(Dragging { offset: offset.into() }),
            None => ball.remove::<Dragging>(),
        };
    }
}
