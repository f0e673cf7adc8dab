//! A [`Level`] as entities, and what each part does.

mod balls;
mod drain;
mod hand;
mod parts;
mod plunger;
mod switch;

use bevy::{math::DVec2, prelude::*};

pub use self::{
    balls::BallId,
    drain::{BallLost, Loss},
    plunger::Plunger,
    switch::{Fired, Switch},
};
pub(crate) use self::{
    balls::{Origin, serve},
    parts::PartIndex,
};
use crate::{
    level::Level,
    physics::{Stage, Tick},
};

/// The level that the entities were built from.
#[derive(Resource, Debug)]
pub struct Table {
    level: Level,
    next_ball: BallId,
}

impl Table {
    /// That level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Where balls come into play.
    fn starts(&self) -> Vec<DVec2> {
        let plungers = self.level.plungers().map(|plunger| plunger.at);
        plungers.chain(self.level.balls().iter().map(|ball| ball.at)).collect()
    }
}

/// How many ticks have begun.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TickCount(pub u64);

fn count(mut ticks: ResMut<TickCount>) {
    ticks.0 += 1;
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<TickCount>()
        .init_resource::<Messages<Fired>>()
        .init_resource::<Messages<BallLost>>()
        .init_resource::<hand::Hand>();
    app.add_systems(
        Tick,
        (
            (count, hand::grab_and_throw, plunger::pull_and_fire).chain().in_set(Stage::Controls),
            (switch::fire_switches, drain::drain).chain().in_set(Stage::Parts),
        ),
    );
}

/// Clears the table and sets up `level` as it starts.
pub(crate) fn build(world: &mut World, level: &Level) {
    despawn_all::<PartIndex>(world);
    despawn_all::<Origin>(world);
    world.insert_resource(level.settings());
    world.insert_resource(Table { level: level.clone(), next_ball: BallId(0) });
    parts::spawn(world, level);
    (0..level.balls().len()).for_each(|index| serve(world, Origin::Loose(index)));
}

/// Changes the table to an edited `level`, leaving the balls and the flippers where they are.
pub(crate) fn rebuild(world: &mut World, level: &Level) {
    let moving = parts::Moving::of(world);
    despawn_all::<PartIndex>(world);
    world.insert_resource(level.settings());
    let old = std::mem::replace(&mut world.resource_mut::<Table>().level, level.clone());
    parts::spawn(world, level);
    moving.restore(world);
    balls::carry_over(world, &old, level);
}

fn despawn_all<C: Component>(world: &mut World) {
    let entities: Vec<_> = world.query_filtered::<Entity, With<C>>().iter(world).collect();
    for entity in entities {
        world.despawn(entity);
    }
}
