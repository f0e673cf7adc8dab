//! Adds sounds together in stereo, and keeps the sum from clipping.

use std::{sync::Arc, time::Duration};

use super::synth::{RATE, Voice};

/// A new sound is dropped while this many play. Cutting an old one off would click.
const MOST_PLAYING: usize = 24;

/// The gain of a sound at full loudness. It leaves room for several at once.
const HEADROOM: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sound {
    pub voice: Voice,
    /// From 0 to 1.
    pub loudness: f32,
    /// From -1 at the left to 1 at the right.
    pub pan: f32,
}

impl Sound {
    /// Its gains on the left and the right. The power is the same wherever it is.
    pub fn gains(self) -> [f32; 2] {
        [1.0 - self.pan, 1.0 + self.pan]
            .map(|share| HEADROOM * self.loudness * (share / 2.0).sqrt())
    }
}

#[derive(Clone)]
struct Playing {
    voice: usize,
    /// The index of its next sample, which is negative until it starts.
    next: isize,
    gains: [f32; 2],
}

#[derive(Clone)]
pub(super) struct Mixer {
    voices: [Arc<[f32]>; Voice::ALL.len()],
    playing: Vec<Playing>,
}

impl Mixer {
    pub fn new() -> Self {
        Self { voices: Voice::ALL.map(|voice| voice.samples().into()), playing: Vec::new() }
    }

    /// Starts a sound after a `delay` from the next frame.
    pub fn start(&mut self, sound: Sound, delay: Duration) {
        if let Some(voice) = Voice::ALL.iter().position(|&it| it == sound.voice)
            && self.playing.len() < MOST_PLAYING
        {
            let next = -(delay.as_secs_f64() * f64::from(RATE)).round() as isize;
            self.playing.push(Playing { voice, next, gains: sound.gains() });
        }
    }

    /// The next left and right samples.
    pub fn frame(&mut self) -> [f32; 2] {
        let mut sum = [0.0; 2];
        self.playing.retain_mut(|it| {
            let sample = usize::try_from(it.next)
                .map_or(Some(0.0), |next| self.voices[it.voice].get(next).copied());
            sum = [0, 1].map(|side| sum[side] + sample.unwrap_or(0.0) * it.gains[side]);
            it.next += 1;
            sample.is_some()
        });
        // A quiet sum is all but untouched, and a loud one bends smoothly towards 1.
        sum.map(|it| it / (1.0 + it * it).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use std::path::{Path, PathBuf};

    use super::*;

    fn mixed(sounds: &[Sound]) -> Vec<[f32; 2]> {
        let mut mixer = Mixer::new();
        sounds.iter().for_each(|&sound| mixer.start(sound, Duration::ZERO));
        std::iter::from_fn(|| (!mixer.playing.is_empty()).then(|| mixer.frame())).collect()
    }

    fn through_file(path: &Path, samples: &[f32]) -> Vec<f32> {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut writer = hound::WavWriter::create(path, spec).unwrap();
        samples.iter().for_each(|it| writer.write_sample((it * 32_768.0) as i16).unwrap());
        writer.finalize().unwrap();
        hound::WavReader::open(path)
            .unwrap()
            .samples::<i16>()
            .map(|it| f32::from(it.unwrap()) / 32_768.0)
            .collect()
    }

    /// `PINBALL_SOUNDS` names a folder to keep the files in.
    #[test]
    fn no_sound_clips_clicks_or_leans_to_one_side_of_silence() {
        let scratch = tempfile::tempdir().unwrap();
        let folder =
            std::env::var_os("PINBALL_SOUNDS").map_or(scratch.path().into(), PathBuf::from);
        let mut mixer = Mixer::new();
        for voice in Voice::ALL {
            mixer.start(Sound { voice, loudness: 1.0, pan: -1.0 }, Duration::ZERO);
            let left: Vec<_> =
                std::iter::from_fn(|| (!mixer.playing.is_empty()).then(|| mixer.frame()[0]))
                    .collect();
            let samples = through_file(&folder.join(format!("{voice:?}.wav")), &left);
            let peak = |samples: &[f32]| samples.iter().fold(0.0, |peak, it| it.abs().max(peak));
            assert!((0.4..0.9).contains(&peak(&samples)), "{voice:?}");
            // A click is a step: at an end, or against the run of its neighbours.
            assert!(
                peak(&samples[..2]).max(peak(&samples[samples.len() - 20..])) < 0.01,
                "{voice:?}"
            );
            let kinks: Vec<_> = samples.windows(3).map(|it| it[0] - 2.0 * it[1] + it[2]).collect();
            assert!(peak(&kinks) < 0.5 * peak(&samples), "{voice:?}: {}", peak(&kinks));
            assert!((samples.iter().sum::<f32>() / samples.len() as f32).abs() < 0.02, "{voice:?}");
        }
    }

    #[test]
    fn a_delayed_sound_starts_at_its_own_sample() {
        let (mut mixer, sound) =
            (Mixer::new(), Sound { voice: Voice::Clack, loudness: 1.0, pan: 0.0 });
        mixer.start(sound, Duration::from_millis(10));
        assert!((0..441).all(|_| mixer.frame() == [0.0; 2]));
        assert!(mixed(&[sound]).into_iter().all(|frame| frame == mixer.frame()));
    }

    #[test]
    fn everything_at_once_does_not_clip() {
        let sounds = [Sound { voice: Voice::Bumper, loudness: 1.0, pan: 1.0 }; 100];
        assert!(mixed(&sounds).iter().all(|frame| frame[1].abs() < 1.0 && frame[0] == 0.0));
    }
}
