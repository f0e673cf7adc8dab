//! The sprites that come and go with the state of the game: lights, raised walls and locked balls.

use bevy::prelude::*;

use super::viewport::TableView;
use crate::{
    game::Game,
    level::Light,
    physics::{Layer, Settings},
    table::{PartIndex, Switch, Table, TickCount},
};

/// The seconds that a part's flash takes to fade.
const FLASH: f64 = 0.22;
/// Blinks a second. Three or more can bring on a seizure.
const BLINKS: f64 = 2.5;

#[derive(Component, Clone, Copy)]
pub(super) enum Shows {
    Light(PartIndex),
    Raised(PartIndex),
    /// The ball that is locked in a saucer after this many others.
    Locked(PartIndex, u32),
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        show.before(bevy::camera::visibility::VisibilitySystems::VisibilityPropagate),
    );
}

fn show(
    (table, game): (If<Res<Table>>, Option<Res<Game>>),
    (now, settings, view): (Res<TickCount>, Res<Settings>, Res<TableView>),
    parts: Query<(Option<&Switch>, Option<&Layer>)>,
    mut sprites: Query<(&Shows, &mut Sprite, &mut Visibility)>,
) {
    let (level, seconds, is_calm) =
        (table.level(), now.0 as f64 / settings.tick_rate, view.reduced_flashing);
    for (&shows, mut sprite, mut visibility) in &mut sprites {
        let (Shows::Light(PartIndex(index))
        | Shows::Raised(PartIndex(index))
        | Shows::Locked(PartIndex(index), _)) = shows;
        let Some((part, Ok((switch, layer)))) =
            level.parts().get(index).zip(table.entities.get(index).map(|&it| parts.get(it)))
        else {
            continue;
        };
        let is_up = layer != Some(&Layer::Sunk);
        let opacity = match shows {
            Shows::Raised(_) => f64::from(is_up),
            Shows::Locked(_, place) => {
                f64::from(game.as_ref().is_some_and(|it| it.player().locked_in(&part.id) > place))
            }
            Shows::Light(_) => {
                let usual = Light::on_if(part.starts_lit());
                let steady = match game.as_ref().map_or(usual, |game| game.light(level, &part.id)) {
                    // In attract mode a wave runs up the dark lamps.
                    Light::Off if view.is_attracting && part.score.is_none() && !is_calm => {
                        (3.0 * wave(0.4 * seconds + part.middle().y / 500.0) - 2.0).max(0.0)
                    }
                    _ if !is_up => 0.0,
                    Light::Off => 0.0,
                    Light::On => 1.0,
                    Light::Blinking if is_calm => 0.55 + 0.45 * wave(0.5 * seconds),
                    Light::Blinking => (4.0 * wave(BLINKS * seconds) - 1.3).clamp(0.0, 1.0),
                };
                let ago =
                    switch.and_then(Switch::last_fired).map(|then| now.0.wrapping_sub(then.0));
                let flash = ago
                    .map_or(0.0, |ticks| 1.0 - ticks as f64 / settings.tick_rate / FLASH)
                    .max(0.0);
                let steady = if part.wall().is_some() { 0.75 * steady } else { steady };
                steady.max(flash * flash * if is_calm { 0.25 } else { 1.0 })
            }
        };
        visibility.set_if_neq(if opacity > 0.0 {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        if sprite.color.alpha() != opacity as f32 {
            sprite.color.set_alpha(opacity as f32);
        }
    }
}

/// A wave that goes from 0 to 1 and back in each cycle.
fn wave(cycles: f64) -> f64 {
    0.5 - 0.5 * libm::cos(std::f64::consts::TAU * cycles)
}
