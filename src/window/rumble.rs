//! Vibration, in each gamepad and in a phone: a show's rumble, and the kick of a bumper or a slingshot.

use std::time::Duration;

use bevy::{
    input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest},
    prelude::*,
};

use crate::{
    parts::{Bumper, Slingshot, kind::Part},
    player::{Preferences, Session},
    table::{Fired, PartIndex, Table},
    view::sprites::{Announcement, Announcing, RUMBLE},
};

/// The share of a rumble's strength that is left with reduced flashing.
const CALM: f64 = 0.3;

/// The strength of a kick, from 0 to 1, and its seconds.
const KICK: (f64, f64) = (0.6, 0.06);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, rumble.after(Announcing));
}

fn rumble(
    (table, session, preferences): (If<Res<Table>>, Res<State<Session>>, Res<Preferences>),
    (mut announcements, mut fired): (MessageReader<Announcement>, MessageReader<Fired>),
    (parts, gamepads): (Query<&PartIndex>, Query<Entity, With<Gamepad>>),
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    let level = table.level();
    let shows =
        announcements.read().filter_map(|announcement| level.shows().0.get(announcement.show?));
    let hardest = shows.map(|show| show.rumble).fold(0.0, f64::max);
    let struck = fired.read().filter_map(|fired| level.parts().get(parts.get(fired.part).ok()?.0));
    let kicks = struck.filter(|part: &&Part| part.is::<Bumper>() || part.is::<Slingshot>()).count();
    let (strength, seconds) = if hardest == 0.0 && kicks > 0 { KICK } else { (hardest, RUMBLE) };
    let strength = strength * if preferences.reduced_flashing { CALM } else { 1.0 };
    if strength > 0.0
        && preferences.vibration
        && matches!(session.get(), Session::Play | Session::Practice)
    {
        let (duration, motor) = (Duration::from_secs_f64(seconds), strength as f32);
        let intensity = GamepadRumbleIntensity { strong_motor: motor, weak_motor: motor };
        requests.write_batch(gamepads.iter().map(|gamepad| GamepadRumbleRequest::Add {
            gamepad,
            duration,
            intensity,
        }));
        #[cfg(target_family = "wasm")]
        crate::platform::page::vibrate(seconds, strength);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        game::{self, GamePlugin},
        level::Level,
        physics::TickPlugin,
    };

    /// The rumbles that are asked for while a ball drops onto a part.
    fn rumbles(part: &str, vibration: bool) -> usize {
        let text = format!(
            "format = 1\nname = ''\nsize = [500, 1000]\nball = [{{ at = [250, 440] }}]\n{part}"
        );
        let mut app = App::new();
        app.add_plugins((GamePlugin, TickPlugin, plugin))
            .add_message::<Announcement>()
            .add_message::<GamepadRumbleRequest>()
            .insert_resource(State::new(Session::Play))
            .insert_resource(Preferences { vibration, ..default() });
        app.world_mut().spawn(Gamepad::default());
        game::start(app.world_mut(), &Level::parse(text).unwrap());
        let frame = |_| {
            app.update();
            app.world_mut().resource_mut::<Messages<GamepadRumbleRequest>>().drain().count()
        };
        (0..25).map(frame).sum()
    }

    #[test]
    fn a_bumpers_kick_is_felt_unless_vibration_is_off() {
        let bumper = "bumper = [{ at = [250, 500] }]";
        assert_eq!([rumbles(bumper, true), rumbles(bumper, false)], [1, 0]);
    }

    #[test]
    fn a_target_is_not_felt() {
        assert_eq!(rumbles("target = [{ points = [[200, 480], [300, 480]] }]", true), 0);
    }
}
