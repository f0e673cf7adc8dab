//! The one piece of music, or the one clip, that the editor plays.

use bevy::prelude::*;

use super::{
    Ambience, MUSIC,
    bank::{Bank, Render, Tune},
    device::Speaker,
    gains, volumes,
};
use crate::{
    level::Level,
    platform::background::{Effort, Job},
    player::{Preferences, Session},
};

#[derive(Resource, Default)]
pub(crate) struct Audition(pub Option<Excerpt>);

#[derive(Clone, PartialEq)]
pub(crate) struct Excerpt {
    render: Render,
    loops: bool,
    /// When it was asked for, which tells one hearing from the next.
    asked_at: f64,
}

impl Excerpt {
    pub fn music(level: &Level, id: &str, asked_at: f64) -> Option<Self> {
        let place = level.soundtrack().music.iter().position(|music| music.id.0 == id)?;
        Some(Self { render: Render::of(level).only(place), loops: true, asked_at })
    }

    pub fn clip(level: &Level, file: &str, asked_at: f64) -> Option<Self> {
        let place =
            level.soundtrack().clips.iter().position(|clip| file.ends_with(&clip.file.name))?;
        let render = Render::of(level).only(level.soundtrack().music.len() + place);
        Some(Self { render, loops: false, asked_at })
    }
}

pub(super) fn play(
    (audition, speaker, bank): (Res<Audition>, Res<Speaker>, Res<Bank>),
    (preferences, time): (Res<Preferences>, Res<Time<Real>>),
    (mut job, mut tune): (Local<Job<Excerpt, Render>>, Local<Option<Tune>>),
) {
    let [music, effects] = volumes(&preferences, Session::Play);
    job.want(audition.0.clone(), Effort::Full, |excerpt| excerpt.render.clone());
    if let Some((excerpt, (_, clips))) = job.take() {
        let sample = clips.into_iter().flatten().find(|clip| clip.len() > 0).map(Speaker::load);
        match (excerpt.loops, sample) {
            (false, Some(sample)) => {
                let now = time.last_update().unwrap_or(time.startup());
                speaker.play(&sample, gains(1.0, 0.5).map(|gain| gain * effects), now);
            }
            // A short beat lets an edit be heard at once.
            (_, sample) => *tune = sample.map(|sample| Tune { sample, beat: 0.1 }),
        }
    }
    tune.take_if(|_| audition.0.as_ref().is_none_or(|excerpt| !excerpt.loops));
    speaker.set(Ambience {
        music: tune.clone(),
        music_gain: if tune.is_some() { MUSIC * music } else { 0.0 },
        rolling: bank.rolling.clone(),
        rolling_gains: [0.0; 2],
        rolling_speed: 1.0,
    });
}
