//! Sound in a browser. Whole clips go to Web Audio, which mixes them on a thread of its own, so a
//! slow frame cannot make one stutter.

use std::sync::Arc;

use bevy::{platform::time::Instant, prelude::*};

use super::Ambience;
use crate::{media::audio::Clip, platform::page};

/// A clip that the speaker can play.
pub(super) type Sample = Arc<PageClip>;

/// The page's number for a clip.
pub(super) struct PageClip(u32);

impl Drop for PageClip {
    fn drop(&mut self) {
        page::remove_clip(self.0);
    }
}

#[derive(Resource)]
pub(super) struct Speaker;

impl Speaker {
    pub fn connect() -> Self {
        Self
    }

    pub fn load(clip: Clip) -> Sample {
        Arc::new(PageClip(page::add_clip(&clip.bytes, clip.rate)))
    }

    /// Plays a sound at the time `due`, or at once if that has passed.
    pub fn play(&self, sample: &Sample, [left, right]: [f32; 2], due: Instant) {
        let delay = due.saturating_duration_since(Instant::now());
        page::play_clip(sample.0, left, right, delay.as_secs_f64());
    }

    pub fn set(&self, ambience: Ambience) {
        let (tune, [left, right]) = (ambience.music.as_ref(), ambience.rolling_gains);
        let beat = tune.map_or(0.0, |tune| tune.beat);
        page::set_music(tune.map(|tune| tune.sample.0), beat, ambience.music_gain);
        page::set_rolling(ambience.rolling.0, left, right, ambience.rolling_speed);
    }
}
