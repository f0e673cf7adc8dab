//! The kinds of part. Each has one file, with its keys, checks, mirroring, behaviour, saved state
//! and picture. `docs/architecture.md` walks through adding one.
//!
//! Two folders here are not kinds: [`kind`] is what every kind implements, and [`cabinet`] is what
//! every part is wired to.

mod bumper;
pub(crate) mod cabinet;
mod captive;
mod deck;
mod elevation;
mod flipper;
mod gate;
mod kickback;
pub(crate) mod kind;
mod lamp;
mod lane;
mod layering;
mod magnet;
mod plunger;
mod ramp;
mod rubber;
mod saucer;
mod sensor;
mod slingshot;
mod spinner;
mod target;
mod toy;
mod turntable;
mod wall;

use bevy::prelude::*;

use self::cabinet::Sensors;
pub use self::plunger::Plunger;
pub(crate) use self::{
    bumper::Bumper,
    captive::Captive,
    deck::Deck,
    elevation::height_of,
    gate::Gate,
    kickback::Kickback,
    lamp::Lamp,
    lane::Lane,
    layering::exit_of,
    plunger::{Shooter, pull_and_fire},
    ramp::Ramp,
    rubber::Rubber,
    saucer::{BEZEL, Cup, Saucer, put_in_saucer, seat_saucers},
    slingshot::Slingshot,
    target::Target,
    toy::{Toy, moving_toys, wind_toys},
    wall::PlainWall,
};
use crate::{
    format::{Entry, keys},
    parts::{
        cabinet::{UpdateParts, impact, nudge},
        kind::Builder,
    },
    physics::{Core, Drive, Stage, Tick, Touching, order},
};

keys! {
    struct PartLists {
        wall: Vec<Entry<wall::Keys>>,
        post: Vec<Entry<rubber::PostKeys>>,
        rubber: Vec<Entry<rubber::RubberKeys>>,
        gate: Vec<Entry<gate::Keys>>,
        flipper: Vec<Entry<flipper::Keys>>,
        plunger: Vec<Entry<plunger::Keys>>,
        bumper: Vec<Entry<bumper::Keys>>,
        slingshot: Vec<Entry<slingshot::Keys>>,
        target: Vec<Entry<target::Keys>>,
        lane: Vec<Entry<lane::Keys>>,
        spinner: Vec<Entry<spinner::Keys>>,
        saucer: Vec<Entry<saucer::Keys>>,
        kickback: Vec<Entry<kickback::Keys>>,
        magnet: Vec<Entry<magnet::Keys>>,
        ramp: Vec<Entry<ramp::Keys>>,
        sensor: Vec<Entry<sensor::Keys>>,
        toy: Vec<Entry<toy::Keys>>,
        turntable: Vec<Entry<turntable::Keys>>,
        captive: Vec<Entry<captive::Keys>>,
        deck: Vec<Entry<deck::Keys>>,
        lamp: Vec<Entry<lamp::Keys>>,
    }
}

impl PartLists {
    /// Builds every part. Recorded games depend on this order, so a new kind goes last.
    pub fn build(&self, builder: &mut Builder) {
        builder.add("wall", &self.wall);
        builder.add("gate", &self.gate);
        builder.add("target", &self.target);
        builder.add("rubber", &self.rubber);
        builder.add("post", &self.post);
        builder.add("slingshot", &self.slingshot);
        builder.add("bumper", &self.bumper);
        builder.add("flipper", &self.flipper);
        builder.add("plunger", &self.plunger);
        builder.add("lane", &self.lane);
        builder.add("spinner", &self.spinner);
        builder.add("saucer", &self.saucer);
        builder.add("kickback", &self.kickback);
        builder.add("magnet", &self.magnet);
        builder.add("ramp", &self.ramp);
        builder.add("lamp", &self.lamp);
        builder.add("sensor", &self.sensor);
        builder.add("toy", &self.toy);
        builder.add("turntable", &self.turntable);
        builder.add("captive", &self.captive);
        builder.add("deck", &self.deck);
        layering::resolve(builder);
        elevation::resolve(&mut builder.parts, builder.ball_radius);
    }
}

/// The parts' own systems in [`UpdateParts`].
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PartSystems;

/// The systems that run only when a ball has tripped a sensor.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Tripped;

/// The systems that a table with no toy skips.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Toys;

pub(crate) fn plugin(app: &mut App) {
    order::track::<Plunger>(app);
    order::track::<spinner::Plate>(app);
    order::track::<Saucer>(app);
    order::track::<magnet::Magnet>(app);
    order::track::<turntable::Turntable>(app);
    app.register_type::<(Plunger, lane::Rollover, spinner::Plate, Saucer, Cup, Kickback)>()
        .register_type::<(magnet::Magnet, magnet::HoldTimer, ramp::track::Track, spinner::Spinner)>(
        )
        .register_type::<(Toy, toy::Motor, turntable::Turntable, turntable::Turned, Deck, lane::Crossover)>();

    // Recorded games depend on this order too. No system sees another's commands.
    let systems = (
        impact::answer_hits.run_if(impact::any_hits),
        lane::roll_over.in_set(Tripped),
        spinner::spin.run_if(any_with_component::<spinner::Plate>),
        kickback::kick.in_set(Tripped),
        magnet::pull.run_if(any_with_component::<magnet::Magnet>),
        nudge::spring_back,
        plunger::fire_by_itself.run_if(any_with_component::<Plunger>),
        (ramp::track::drop_through, ramp::track::climb)
            .chain_ignore_deferred()
            .run_if(ramp::track::is_in_use),
        ramp::track::pass.run_if(ramp::track::is_crossed),
        saucer::cup::catch_and_kick.run_if(any_with_component::<Saucer>),
        turntable::drag.run_if(any_with_component::<turntable::Turntable>),
        lane::cross_over.in_set(Tripped).run_if(any_with_component::<lane::Crossover>),
    );
    app.configure_sets(
        UpdateParts,
        Tripped.run_if(|sensors: Res<Sensors>| !sensors.trips.is_empty()),
    );
    app.add_systems(UpdateParts, systems.chain_ignore_deferred().in_set(PartSystems));
    let toys = (toy::drive.before(Drive), toy::follow.after(Touching));
    app.configure_sets(Tick, Toys.run_if(any_with_component::<Toy>))
        .add_systems(Tick, toys.in_set(Toys).in_set(Stage::Physics).in_set(Core));
}
