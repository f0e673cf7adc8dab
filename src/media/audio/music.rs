//! Renders a piece of music as a loop. What rings past its end is added to its start, so it has no
//! seam.

use std::collections::HashMap;

use super::{Clip, Instrument, RATE, notation::Phrase};

/// Every piece is brought to this root mean square, which is 18 dB below full scale.
const LOUDNESS: f32 = 0.126;

/// The amplitude at which the soft limiter starts.
const KNEE: f32 = 0.5;
/// The amplitude that the soft limiter approaches and never reaches.
const CEILING: f32 = 0.85;

/// The beats from a note to its echo.
const ECHO_BEATS: f64 = 0.75;
/// The share of one echo that is in the next.
const FEEDBACK: f32 = 0.45;
const ECHOES: usize = 4;

/// A note is let go after this share of its last step, so that repeated ones stay apart.
const GATE: f64 = 0.85;

/// The gain of a soft note.
const SOFT: f32 = 0.45;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Piece {
    /// The length of a beat, in seconds.
    pub beat: f64,
    /// A track that is shorter than the longest repeats.
    pub tracks: Vec<Track>,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Track {
    pub instrument: Instrument,
    pub phrase: Phrase,
    pub steps_per_beat: u64,
    pub volume: f32,
    /// From -1 at the left to 1 at the right.
    pub pan: f32,
    pub echo: f32,
}

impl Track {
    pub fn beats(&self) -> f64 {
        self.phrase.steps as f64 / self.steps_per_beat as f64
    }
}

impl Piece {
    pub fn beats(&self) -> f64 {
        self.tracks.iter().map(Track::beats).fold(0.0, f64::max)
    }

    pub fn seconds(&self) -> f64 {
        self.beats() * self.beat
    }

    /// The seconds that all its notes sound for, which is what rendering it costs.
    pub fn note_seconds(&self) -> f64 {
        let of = |track: &Track| {
            let step = self.beat / track.steps_per_beat as f64;
            let notes = track.phrase.notes.iter();
            let once: f64 =
                notes.map(|note| note.length as f64 * step + track.instrument.release()).sum();
            once * self.beats() / track.beats()
        };
        self.tracks.iter().map(of).sum()
    }

    pub fn render(&self) -> Clip {
        let frames_in = |seconds: f64| (seconds * f64::from(RATE)).round() as usize;
        let mut mix = vec![[0.0; 2]; frames_in(self.seconds()).max(1)];
        for track in &self.tracks {
            let (step, mut dry) = (self.beat / track.steps_per_beat as f64, vec![0.0; mix.len()]);
            let mut played = HashMap::new();
            for repeat in 0..(self.beats() / track.beats()).round() as usize {
                for note in &track.phrase.notes {
                    let held = (note.length as f64 - 1.0 + GATE) * step;
                    let samples = (played.entry((note.pitch, note.length)))
                        .or_insert_with(|| track.instrument.play(note.pitch, held));
                    let start = frames_in((repeat * track.phrase.steps + note.start) as f64 * step);
                    let gain = if note.is_soft { SOFT } else { 1.0 };
                    add_round(&mut dry, start, samples, |sum, sample| *sum += gain * sample);
                }
            }
            let echoes = if track.echo > 0.0 { ECHOES } else { 0 };
            let (mut gain, mut pan) = (track.volume, track.pan);
            for echo in 0..=echoes {
                let [left, right] = [1.0 - pan, 1.0 + pan].map(|side| gain * (side / 2.0).sqrt());
                let start = frames_in(echo as f64 * ECHO_BEATS * self.beat);
                add_round(&mut mix, start, &dry, |sum, sample| {
                    *sum = [sum[0] + left * sample, sum[1] + right * sample];
                });
                gain *= if echo == 0 { track.echo } else { FEEDBACK };
                pan = if echo % 2 == 0 { -0.7 } else { 0.7 };
            }
        }
        master(mix)
    }
}

/// Adds `samples` to a loop from `start`, wrapping round at its end.
fn add_round<T>(sums: &mut [T], start: usize, mut samples: &[f32], add: impl Fn(&mut T, f32)) {
    let mut start = start % sums.len();
    while !samples.is_empty() {
        let (now, later) = samples.split_at(samples.len().min(sums.len() - start));
        sums[start..].iter_mut().zip(now).for_each(|(sum, &sample)| add(sum, sample));
        (samples, start) = (later, 0);
    }
}

fn master(mix: Vec<[f32; 2]>) -> Clip {
    let samples = mix.as_flattened();
    let mean = |of: &dyn Fn(f32) -> f32| {
        (samples.iter().map(|&sample| f64::from(of(sample))).sum::<f64>() / samples.len() as f64)
            as f32
    };
    let offset = mean(&|sample| sample);
    let gain = LOUDNESS / mean(&|sample| (sample - offset) * (sample - offset)).sqrt().max(1e-6);
    let limit = |sample: f32| {
        let over = (sample.abs() - KNEE).max(0.0);
        (sample.abs() - over + over / (1.0 + over / (CEILING - KNEE))).copysign(sample)
    };
    Clip::new(RATE, mix.iter().map(|frame| frame.map(|sample| limit(gain * (sample - offset)))))
}
