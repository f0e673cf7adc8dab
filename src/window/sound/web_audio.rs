//! Sound in a browser. Whole clips go to Web Audio, which mixes them on a thread of its own, so a
//! slow frame cannot make one stutter.

use bevy::{platform::time::Instant, prelude::*};

use super::{
    mixer::Sound,
    synth::{RATE, Voice},
};
use crate::page;

#[derive(Resource)]
pub(super) struct Speaker;

impl Speaker {
    pub fn connect() -> Self {
        Voice::ALL.into_iter().for_each(|voice| page::add_clip(&voice.samples(), RATE));
        Self
    }

    /// Plays a sound at the time `due`, or at once if that has passed.
    pub fn play(&self, sound: Sound, due: Instant) {
        if let Some(clip) = Voice::ALL.iter().position(|&it| it == sound.voice) {
            let ([left, right], delay) =
                (sound.gains(), due.saturating_duration_since(Instant::now()));
            page::play_clip(clip, left, right, delay.as_secs_f64());
        }
    }
}
