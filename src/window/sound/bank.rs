//! The samples of the table that is being played. They are made in the background, and until then
//! the last table's effects play, with no music.

use bevy::prelude::*;

use super::device::{Sample, Speaker};
use crate::{
    format::ids::{ClipId, MusicId},
    level::{Level, soundtrack::Soundtrack},
    media::audio::{self, Clip, Effect, Kit, Piece, Recording},
    platform::background::{Effort, Job, Work},
    table::Table,
};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Voice {
    Effect(Effect),
    Clip(ClipId),
}

/// A loop, and the seconds in each of its beats.
#[derive(Clone)]
pub(super) struct Tune {
    pub sample: Sample,
    pub beat: f64,
}

#[derive(Resource)]
pub(super) struct Bank {
    /// The sample of each voice. Where a voice has several, the first plays.
    samples: Vec<(Voice, Sample)>,
    tunes: Vec<(MusicId, Tune)>,
    pub rolling: Sample,
}

/// All that a table's samples are made from.
#[derive(Clone, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Render {
    kit: Kit,
    /// The table's music, and then its clips.
    sources: Vec<Source>,
}

#[derive(Clone, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
enum Source {
    Synthesised(Piece),
    /// A sound file, or `None` if it cannot be used.
    Recorded(Option<Recording>),
}

impl From<Effect> for Voice {
    fn from(effect: Effect) -> Self {
        Self::Effect(effect)
    }
}

impl Bank {
    pub fn sample(&self, voice: &Voice) -> Option<&Sample> {
        self.samples.iter().find(|(own, _)| own == voice).map(|(_, sample)| sample)
    }

    pub fn tune(&self, id: &MusicId) -> Option<&Tune> {
        self.tunes.iter().find(|(own, _)| own == id).map(|(_, tune)| tune)
    }

    fn fill(&mut self, soundtrack: &Soundtrack, (effects, own): (Vec<Clip>, Vec<Option<Clip>>)) {
        let mut own =
            own.into_iter().map(|clip| clip.filter(|clip| clip.len() > 0).map(Speaker::load));
        let tunes = soundtrack.music.iter().zip(own.by_ref()).filter_map(|(music, sample)| {
            Some((music.id.clone(), Tune { sample: sample?, beat: music.piece.beat }))
        });
        self.tunes = tunes.collect();
        // A rule can play a piece once through, as it does a clip.
        let once =
            |(id, tune): &(MusicId, Tune)| (Voice::Clip(ClipId(id.0.clone())), tune.sample.clone());
        self.samples = self.tunes.iter().map(once).collect();
        for (clip, sample) in
            soundtrack.clips.iter().zip(own).filter_map(|(clip, sample)| Some((clip, sample?)))
        {
            let voices = clip
                .replaces
                .iter()
                .map(|&effect| effect.into())
                .chain(clip.id.clone().map(Voice::Clip));
            self.samples.extend(voices.map(|voice| (voice, sample.clone())));
        }
        let effects = effects.into_iter().map(Speaker::load);
        self.samples.extend(Effect::ALL.into_iter().map(Voice::from).zip(effects));
    }
}

impl Render {
    /// Only the source at this place.
    pub(super) fn only(self, place: usize) -> Self {
        Self { sources: self.sources.into_iter().skip(place).take(1).collect(), ..self }
    }

    pub(super) fn of(level: &Level) -> Self {
        let soundtrack = level.soundtrack();
        let recorded = |file| Source::Recorded(level.media().sound(file).cloned());
        let music = soundtrack.music.iter().map(|music| {
            music.file.as_ref().map_or_else(|| Source::Synthesised(music.piece.clone()), recorded)
        });
        let clips = soundtrack.clips.iter().map(|clip| recorded(&clip.file));
        Self { kit: soundtrack.kit, sources: music.chain(clips).collect() }
    }
}

impl Work for Render {
    /// The effects, and what each source gives.
    type Output = (Vec<Clip>, Vec<Option<Clip>>);

    fn run(self) -> Self::Output {
        let own = self.sources.iter().map(|source| match source {
            Source::Synthesised(piece) => Some(piece.render()),
            Source::Recorded(recording) => recording.as_ref()?.decode().ok(),
        });
        (Effect::ALL.map(|effect| effect.clip(self.kit)).into(), own.collect())
    }
}

pub(super) fn plugin(app: &mut App) {
    let samples = Effect::ALL
        .map(|effect| (effect.into(), Speaker::load(effect.clip(Kit::Electronic))))
        .into();
    let bank = Bank { samples, tunes: Vec::new(), rolling: Speaker::load(audio::rolling()) };
    app.insert_resource(bank).add_systems(Update, follow_table);
}

/// The soundtrack that is wanted, after a number that changes whenever it does.
#[derive(Default)]
struct Wanted(u64, Option<(Soundtrack, Render)>);

fn follow_table(
    table: If<Res<Table>>,
    (mut wanted, mut job): (Local<Wanted>, Local<Job<u64, Render>>),
    mut bank: ResMut<Bank>,
) {
    let level = table.level();
    if let Some(new) = table.is_changed().then(|| (level.soundtrack().clone(), Render::of(level)))
        && wanted.1.as_ref() != Some(&new)
    {
        *wanted = Wanted(wanted.0 + 1, Some(new));
        bank.tunes.clear();
    }
    if let Wanted(number, Some((soundtrack, render))) = &*wanted {
        job.want(Some(*number), Effort::Full, |_| render.clone());
        if let Some((_, rendered)) = job.take().filter(|(done, _)| *done == number) {
            bank.fill(soundtrack, rendered);
        }
    }
}
