//! A [`Level`] as entities: its parts, its balls, and what can be asked of them.
//!
//! [`Table`] lists the parts. [`ServeBall`] and [`FireSwitch`] act on them, and [`Fired`] and
//! [`BallLost`] tell what they did.

mod balls;
mod commands;
mod drag;
mod drain;
mod landing;
mod loose;
mod requests;
mod resource;
mod rising;
mod search;
mod spawn;
mod state;

use bevy::{math::DVec2, prelude::*};

pub(crate) use self::{
    balls::serve,
    commands::TableCommands,
    drag::Assisted,
    landing::{Below, Landings},
    resource::PartIndex,
    spawn::build,
    state::{TableState, rebuild},
};
pub use self::{
    drain::{BallLost, Loss},
    requests::{FireSwitch, ServeBall},
    resource::{PartInfo, Table},
    search::BallSearch,
};
pub use crate::parts::{
    Plunger,
    cabinet::{BallId, Fired, Switch, TickCount},
};
use crate::{
    level::PartId,
    parts::{
        self, PartSystems,
        cabinet::{
            self, Beat, ButtonEdges, Sensors, UpdateControls, UpdateParts, WhenActive, nudge,
        },
    },
    physics::{Hit, Tick, init_tick_message},
};

pub(crate) fn plugin(app: &mut App) {
    init_tick_message::<BallLost>(app);
    init_tick_message::<BallSearch>(app);
    app.add_plugins((cabinet::plugin, parts::plugin))
        .init_resource::<Messages<FireSwitch>>()
        .init_resource::<Messages<ServeBall>>()
        .init_resource::<drag::Pointer>()
        .init_resource::<Assisted>()
        .register_type::<(PartId, PartIndex)>();
    app.configure_sets(Tick, WhenActive.run_if(is_active))
        .add_systems(
            UpdateControls,
            (cabinet::read_buttons, drag::grab_and_throw, parts::pull_and_fire, nudge::shove)
                .chain(),
        )
        .add_systems(
            UpdateParts,
            (
                requests::carry_out.run_if(requests::any).before_ignore_deferred(PartSystems),
                (
                    landing::drop_off.run_if(landing::is_ball_on_deck),
                    search::search,
                    loose::tip.run_if(has_loose_balls),
                    loose::break_cycles.run_if(has_loose_balls),
                    drain::drain,
                )
                    .chain_ignore_deferred()
                    .after_ignore_deferred(PartSystems),
            ),
        );
}

fn has_loose_balls(table: Res<Table>) -> bool {
    // The captives come last.
    table.level().balls().first().is_some_and(|ball| ball.id.captor().is_none())
}

/// Whether the parts and the rules have anything to answer in this tick.
fn is_active(
    (beat, buttons, sensors): (Res<Beat>, Res<ButtonEdges>, Res<Sensors>),
    hits: Res<Messages<Hit>>,
    (fires, serves): (Res<Messages<FireSwitch>>, Res<Messages<ServeBall>>),
) -> bool {
    let is_on_sensor = !sensors.trips.is_empty() || !sensors.occupied.is_empty();
    let is_sensed = sensors.is_ball_outside || is_on_sensor || !hits.is_empty();
    let is_asked = buttons.any_changed() || requests::any(fires, serves);
    // A table that has not been built has no size.
    sensors.size != DVec2::ZERO && (beat.seconds().is_some() || is_sensed || is_asked)
}
