//! A [`Level`] as entities, and what each part does. One file for each kind of part.

mod balls;
mod cabinet;
mod drain;
mod hand;
mod kickback;
mod lane;
mod magnet;
mod nudge;
mod parts;
mod plunger;
mod pulse;
mod ramp;
mod saucer;
mod search;
mod sensor;
mod service;
mod spinner;
mod state;
mod struck;
mod switch;

use bevy::{math::DVec2, prelude::*};

#[cfg(feature = "window")]
pub(crate) use self::spinner::Spinner;
pub use self::{
    balls::BallId,
    drain::{BallLost, Loss},
    plunger::Plunger,
    pulse::TickCount,
    search::BallSearch,
    switch::{Fired, Switch},
};
pub(crate) use self::{
    balls::{Origin, serve, spawn as spawn_ball},
    cabinet::Cabinet,
    parts::PartIndex,
    pulse::{Astir, HandsOn, Pulse},
    service::Service,
    state::TableState,
};
use crate::{
    level::Level,
    physics::{Stage, Sweep},
};

/// The level that the entities were built from.
#[derive(Resource, Debug)]
pub struct Table {
    level: Level,
    /// The entity of each of its parts.
    #[cfg_attr(not(feature = "window"), expect(dead_code, reason = "only sprites look parts up"))]
    pub(crate) entities: Vec<Entity>,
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

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(pulse::plugin)
        .init_resource::<Messages<Fired>>()
        .init_resource::<Messages<BallLost>>()
        .init_resource::<Messages<BallSearch>>()
        .init_resource::<Cabinet>()
        .init_resource::<sensor::Sensors>()
        .init_resource::<hand::Hand>();
    app.add_systems(
        HandsOn,
        (forget_messages, hand::grab_and_throw, plunger::pull_and_fire, nudge::shove).chain(),
    );
    app.add_systems(
        Astir(Stage::Parts),
        (
            struck::answer_hits,
            lane::roll_over,
            spinner::spin,
            kickback::kick,
            magnet::pull,
            nudge::spring_back,
            plunger::fire_by_itself,
            ramp::carry,
            saucer::catch_and_kick,
            search::search,
            drain::drain,
        )
            .chain_ignore_deferred(),
    );
}

fn forget_messages(
    mut fired: ResMut<Messages<Fired>>,
    mut lost: ResMut<Messages<BallLost>>,
    mut searches: ResMut<Messages<BallSearch>>,
) {
    fired.clear();
    lost.clear();
    searches.clear();
}

/// Clears the table and sets up `level` as it starts. `seed` decides all that is left to chance.
pub(crate) fn build(world: &mut World, level: &Level, seed: u64) {
    build_without_balls(world, level);
    world.insert_resource(Cabinet::new(seed));
    (0..level.balls().len()).for_each(|index| serve(world, Origin::Loose(index)));
}

/// Changes the table to an edited `level`, leaving the balls and the flippers where they are.
pub(crate) fn rebuild(world: &mut World, level: &Level) {
    let old = world.resource::<Table>().level.clone();
    TableState::of(world).restore(world, level);
    balls::carry_over(world, &old, level);
}

/// Nothing is left that could make play differ from play in a new world.
fn build_without_balls(world: &mut World, level: &Level) {
    let mut old = world.query_filtered::<Entity, Or<(With<parts::Fitting>, With<Origin>)>>();
    for entity in old.iter(world).collect::<Vec<_>>() {
        world.despawn(entity);
    }
    world.insert_resource(Sweep::default());
    world.insert_resource(hand::Hand::default());
    world.insert_resource(Pulse::new(&level.settings()));
    world.insert_resource(level.settings());
    let entities = parts::spawn(world, level);
    world.insert_resource(Table { level: level.clone(), entities });
}
