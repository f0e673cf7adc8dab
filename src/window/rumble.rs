//! A show's rumble, in each gamepad and in a phone.

use std::time::Duration;

use bevy::{
    input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest},
    prelude::*,
};

use crate::{
    player::{Preferences, Session},
    table::Table,
    view::sprites::{Announcement, Announcing, RUMBLE},
};

/// The share of a rumble's strength that is left with reduced flashing.
const CALM: f64 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, rumble.after(Announcing));
}

fn rumble(
    (table, session, preferences): (If<Res<Table>>, Res<State<Session>>, Res<Preferences>),
    mut announcements: MessageReader<Announcement>,
    gamepads: Query<Entity, With<Gamepad>>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    let shows = announcements
        .read()
        .filter_map(|announcement| table.level().shows().0.get(announcement.show?));
    let hardest = shows.map(|show| show.rumble).fold(0.0, f64::max);
    let strength = hardest * if preferences.reduced_flashing { CALM } else { 1.0 };
    if strength > 0.0 && *session == Session::Play {
        let (duration, motor) = (Duration::from_secs_f64(RUMBLE), strength as f32);
        let intensity = GamepadRumbleIntensity { strong_motor: motor, weak_motor: motor };
        requests.write_batch(gamepads.iter().map(|gamepad| GamepadRumbleRequest::Add {
            gamepad,
            duration,
            intensity,
        }));
        // A phone's motor has one strength, so a soft rumble is a short one.
        #[cfg(target_family = "wasm")]
        crate::platform::page::vibrate(RUMBLE * strength / 2.0);
    }
}
