//! Music and recorded sounds, from their keys.

use crate::{
    format::{
        Entry, Problem,
        ids::{ClipId, MusicId},
        limits,
    },
    level::{
        keys,
        soundtrack::{Music, RecordedClip, Soundtrack},
    },
    media::audio::{Piece, Track, notation},
    parts::kind::{Builder, Wanted},
};

impl Builder {
    pub(super) fn soundtrack(
        &mut self,
        keys: &keys::Sound,
        lists: &keys::SoundLists,
    ) -> Soundtrack {
        let (mut seconds, mut note_seconds) = (0.0, 0.0);
        let music = self.each("music", &lists.music, |builder, _, entry| {
            let is_within = |seconds, note_seconds| {
                seconds <= limits::SOUND_SECONDS && note_seconds <= limits::NOTE_SECONDS
            };
            let (music, was_within) = (builder.music(entry), is_within(seconds, note_seconds));
            seconds += music.piece.seconds();
            note_seconds += music.piece.note_seconds();
            if was_within && !is_within(seconds, note_seconds) {
                let cause = format!(
                    "a level's pieces may last for {} s in all, and their notes for {} s",
                    limits::SOUND_SECONDS,
                    limits::NOTE_SECONDS
                );
                let problem = Problem::at(entry.span.clone(), cause);
                builder
                    .note_if_sound(problem.with_help("shorten one, as each is played as a loop"));
            }
            music
        });
        let clips = self.each("clip", &lists.clip, |_, _, Entry { keys, .. }| RecordedClip {
            id: keys.id.as_ref().map(|id| ClipId(id.value.clone())),
            file: keys.file.clone(),
            replaces: keys
                .replaces
                .iter()
                .flat_map(|several| &several.0)
                .map(|choice| choice.0)
                .collect(),
        });
        let theme = keys.music.as_ref().map(|id| MusicId(self.refer(id, Wanted::Music)));
        Soundtrack { kit: keys.effects.0, theme, music, clips }
    }

    fn music(&mut self, Entry { keys, span, .. }: &Entry<keys::Music>) -> Music {
        if keys.file.is_some() != keys.tracks.is_empty() {
            let problem = Problem::at(span.clone(), "music needs either `tracks` or a `file`");
            self.note_if_sound(problem.with_help("give one of the two"));
        }
        self.limit("tracks in a piece", &keys.tracks, limits::TRACKS);
        let tracks =
            self.each("music.tracks", &keys.tracks, |builder, _, entry| builder.track(&entry.keys));
        let beats = tracks.iter().flatten().map(Track::beats).fold(0.0, f64::max);
        for (track, entry) in tracks.iter().zip(&keys.tracks) {
            let repeats = track.as_ref().map_or(1.0, |track| beats / track.beats());
            if (repeats - repeats.round()).abs() > 1e-9 && tracks.iter().all(Option::is_some) {
                let cause = format!(
                    "this track's {:.4} beats do not fit evenly into the {beats} of the longest",
                    beats / repeats
                );
                let problem =
                    Problem::at(entry.keys.notes.span.clone(), cause.replace(".0000", ""));
                self.note(problem.with_help("add or remove bars, or check its `steps`"));
            }
        }
        let piece = Piece {
            beat: 60.0 / keys.tempo.0.max(1.0),
            tracks: tracks.into_iter().flatten().collect(),
        };
        Music { id: MusicId(keys.id.value.clone()), piece, file: keys.file.clone() }
    }

    fn track(&mut self, keys: &keys::Track) -> Option<Track> {
        let phrase = notation::read(&keys.notes, keys.instrument.0).map_err(|misprint| {
            let problem = Problem::at(keys.notes.span.clone(), misprint.cause);
            self.note_if_sound(problem.with_help(misprint.help));
        });
        Some(Track {
            instrument: keys.instrument.0,
            phrase: phrase.ok().filter(|_| keys.steps.0 > 0)?,
            steps_per_beat: keys.steps.0,
            volume: keys.volume.0 as f32,
            pan: keys.pan.0 as f32,
            echo: keys.echo.0 as f32,
        })
    }
}
