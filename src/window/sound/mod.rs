//! Sound, which rodio or Web Audio carries to the device.

mod audition;
mod bank;
#[cfg_attr(target_family = "wasm", path = "web_audio.rs")]
mod device;
mod listen;
#[cfg(not(target_family = "wasm"))]
mod mixer;

use bevy::prelude::*;

pub(crate) use self::audition::{Audition, Excerpt};
#[cfg(target_family = "wasm")]
pub(crate) use self::bank::Render;
use self::{
    bank::{Bank, Tune, Voice},
    device::{Sample, Speaker},
    listen::Heard,
};
use crate::{
    game::{Game, Phase},
    physics::{Dragging, Layer, Position, Velocity},
    player::{Preferences, Screen, Session, may_tick},
    table::Table,
};

/// The gain of a sound at full loudness. It leaves room for several at once.
const HEADROOM: f64 = 0.6;

/// How far to one side the table's edge sounds, from 0 to 1.
const WIDTH: f64 = 0.7;

/// The gain of the music at full volume.
const MUSIC: f32 = 0.9;
/// The shares of the music's and the effects' volumes that attract mode has.
const ATTRACT: [f32; 2] = [0.6, 0.3];

/// The speed from which a rolling ball is at its loudest, in mm/s.
const FULL_ROLL: f64 = 2000.0;
/// The loudness of a ball that rolls at [`FULL_ROLL`].
const ROLL: f64 = 0.3;

/// The sounds that go on: the music and the rolling. This is sent in every frame, so a device that
/// has just opened soon has it.
#[derive(Clone)]
struct Ambience {
    /// The tune to play. A change waits for the next beat of the tune that is playing.
    music: Option<Tune>,
    music_gain: f32,
    rolling: Sample,
    rolling_gains: [f32; 2],
    /// The playback rate of the rolling sample, where 1 is its own.
    rolling_speed: f32,
}

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((listen::plugin, bank::plugin))
        .insert_resource(Speaker::connect())
        .init_resource::<Audition>()
        .add_systems(Update, play.after(listen::Listening))
        .add_systems(Update, may_tick.pipe(keep_ambience).run_if(not(in_state(Screen::Editor))))
        .add_systems(Update, audition::play.run_if(in_state(Screen::Editor)));
}

/// The left and right gains of a sound that is this share of the way across the table. Its power is
/// the same wherever it is.
fn gains(loudness: f64, across: f64) -> [f32; 2] {
    let pan = WIDTH * (2.0 * across - 1.0).clamp(-1.0, 1.0);
    [1.0 - pan, 1.0 + pan].map(|share| (HEADROOM * loudness.min(1.0) * (share / 2.0).sqrt()) as f32)
}

/// The gains of the music and of the effects. The ear hears ratios, so their steps are not even.
fn volumes(preferences: &Preferences, session: Session) -> [f32; 2] {
    let shares = if session == Session::Attract { ATTRACT } else { [1.0; 2] };
    let steps = preferences.volumes().map(|volume| f32::from(volume) / 10.0);
    [0, 1].map(|index| steps[index] * steps[index] * shares[index])
}

fn play(
    (mut heard, speaker, bank): (ResMut<Heard>, Res<Speaker>, Res<Bank>),
    (preferences, session): (Res<Preferences>, Res<State<Session>>),
    time: Res<Time<Real>>,
) {
    let [_, volume] = volumes(&preferences, **session);
    let frame_began = time.last_update().unwrap_or(time.startup());
    for (sound, delay) in heard.0.drain(..).filter(|_| volume > 0.0) {
        if let Some(sample) = bank.sample(&sound.voice) {
            speaker.play(sample, sound.gains.map(|gain| gain * volume), frame_began + delay);
        }
    }
}

fn keep_ambience(
    In(is_running): In<bool>,
    (table, game, speaker, bank): (If<Res<Table>>, Option<Res<Game>>, Res<Speaker>, Res<Bank>),
    preferences: Res<Preferences>,
    (session, screen): (Res<State<Session>>, Res<State<Screen>>),
    balls: Query<(&Position, &Velocity, &Layer), Without<Dragging>>,
) {
    let (level, [music, effects]) = (table.level(), volumes(&preferences, **session));
    let tune = match game {
        Some(game) if game.phase == Phase::Over || game.is_tilted() => None,
        Some(game) => game.music(level),
        None => level.soundtrack().theme.as_ref(),
    };
    let speeds = balls.iter().map(|(at, velocity, layer)| (velocity.length(), at.x, *layer));
    let fastest = speeds.filter(|_| is_running).max_by(|a, b| a.0.total_cmp(&b.0));
    let (speed, x, layer) = fastest.unwrap_or_default();
    let share = (speed / FULL_ROLL).min(1.0);
    // A ramp rings higher than the wood does.
    let pitch = if matches!(layer, Layer::Ramp(_)) { 2.0 } else { 1.0 };
    speaker.set(Ambience {
        music: tune.and_then(|id| bank.tune(id)).cloned(),
        // The music goes on in the menu, where its volume is set.
        music_gain: if is_running || *screen == Screen::Menu { MUSIC * music } else { 0.0 },
        rolling: bank.rolling.clone(),
        rolling_gains: gains(ROLL * share.sqrt(), x / level.size().x).map(|gain| gain * effects),
        rolling_speed: (pitch * (0.6 + 0.9 * share)) as f32,
    });
}
