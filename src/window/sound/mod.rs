//! Sound: our own synthesis, which rodio or Web Audio carries to the device.

#[cfg_attr(target_family = "wasm", path = "web_audio.rs")]
mod device;
mod listen;
mod mixer;
mod synth;

use bevy::prelude::*;

use self::{device::Speaker, listen::Heard, mixer::Sound};
use crate::player::{Preferences, Session};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(listen::plugin)
        .insert_resource(Speaker::connect())
        .add_systems(Update, play.after(listen::Listening));
}

fn play(
    (mut heard, speaker): (ResMut<Heard>, Res<Speaker>),
    (preferences, session): (Res<Preferences>, Res<State<Session>>),
    time: Res<Time<Real>>,
) {
    // The ear hears ratios, so the steps of the volume are not even.
    let share = f32::from(preferences.volume.min(10)) / 10.0;
    let volume = share * share * if *session == Session::Attract { 0.3 } else { 1.0 };
    let frame_began = time.last_update().unwrap_or(time.startup());
    for (sound, delay) in heard.0.drain(..).filter(|_| volume > 0.0) {
        speaker.play(Sound { loudness: sound.loudness * volume, ..sound }, frame_began + delay);
    }
}
