//! Adds sounds together in stereo, and keeps the sum from clipping.

use std::{sync::Arc, time::Duration};

use super::{Ambience, Sample, Tune};
use crate::media::audio::RATE;

/// A new sound is dropped while this many play. Cutting an old one off would click.
const MOST_PLAYING: usize = 24;

/// A gain moves this share of the way to its goal in each frame, which takes about 20 ms.
const GLIDE: f32 = 0.001;

/// A clip as it plays.
struct Channel {
    clip: Sample,
    /// The position in the clip's own frames. It is negative until the clip starts.
    place: f64,
    gains: [f32; 2],
}

#[derive(Default)]
pub(super) struct Mixer {
    effects: Vec<Channel>,
    ambience: Option<Ambience>,
    /// The music, with the seconds in its beat.
    music: Option<(Channel, f64)>,
    /// The music before it, while that fades out.
    fading: Option<Channel>,
    rolling: Option<Channel>,
}

impl Channel {
    /// The next frame, interpolated, with the clip played at `speed` times its own rate.
    fn next(&mut self, speed: f64, loops: bool) -> [f32; 2] {
        let (place, length) = (self.place, self.clip.len());
        self.place += speed * f64::from(self.clip.rate) / f64::from(RATE);
        if loops && self.place >= length as f64 {
            self.place -= length as f64;
        } else if place < 0.0 {
            return [0.0; 2];
        }
        let (index, share) = (place as usize, (place - (place as usize) as f64) as f32);
        let after = if loops && index + 1 == length { 0 } else { index + 1 };
        let [a, b] = [index, after].map(|index| self.clip.frame(index));
        [0, 1].map(|side| (a[side] + share * (b[side] - a[side])) * self.gains[side])
    }

    fn glide_to(&mut self, gains: [f32; 2]) {
        // The sum keeps a gain that is falling to 0 from becoming denormal, which is slow.
        self.gains =
            [0, 1].map(|side| self.gains[side] + GLIDE * (gains[side] + 1e-9 - self.gains[side]));
    }

    fn beats(&self, beat: f64) -> u64 {
        (self.place / f64::from(self.clip.rate) / beat) as u64
    }
}

impl Mixer {
    /// Starts a sound after a `delay` from the next frame.
    pub fn start(&mut self, clip: Sample, gains: [f32; 2], delay: Duration) {
        if self.effects.len() < MOST_PLAYING {
            let place = -(delay.as_secs_f64() * f64::from(clip.rate)).round();
            self.effects.push(Channel { clip, place, gains });
        }
    }

    pub fn set(&mut self, ambience: Ambience) {
        let clip = ambience.rolling.clone();
        self.rolling.get_or_insert(Channel { clip, place: 0.0, gains: [0.0; 2] });
        self.ambience = Some(ambience);
    }

    /// The next left and right samples.
    pub fn frame(&mut self) -> [f32; 2] {
        let mut sum = [0.0; 2];
        let mut add = |[left, right]: [f32; 2]| sum = [sum[0] + left, sum[1] + right];
        self.effects.retain_mut(|channel| {
            add(channel.next(1.0, false));
            channel.place < channel.clip.len() as f64
        });
        if let Some(ambience) = &self.ambience {
            let (gains, mut is_on_beat) = ([ambience.music_gain; 2], true);
            if let Some((music, beat)) = &mut self.music {
                let before = music.beats(*beat);
                music.glide_to(gains);
                add(music.next(1.0, true));
                is_on_beat = music.beats(*beat) != before || music.place < 1.0;
            }
            let playing = self.music.as_ref().map(|(channel, _)| Arc::as_ptr(&channel.clip));
            if is_on_beat
                && playing != ambience.music.as_ref().map(|tune| Arc::as_ptr(&tune.sample))
            {
                let start =
                    |Tune { sample: clip, beat }| (Channel { clip, place: 0.0, gains }, beat);
                let old = std::mem::replace(&mut self.music, ambience.music.clone().map(start));
                self.fading = old.map(|(channel, _)| channel);
            }
            let loops = [
                (&mut self.fading, [0.0; 2], 1.0),
                (&mut self.rolling, ambience.rolling_gains, ambience.rolling_speed),
            ];
            for (channel, gains, speed) in loops {
                if let Some(channel) = channel {
                    channel.glide_to(gains);
                    add(channel.next(speed.into(), true));
                }
            }
            self.fading.take_if(|channel| channel.gains[0] < 1e-4);
        }
        // A quiet sum is all but untouched, and a loud one bends smoothly towards 1.
        sum.map(|sample| sample / (1.0 + sample * sample).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use super::{super::gains, *};
    use crate::media::audio::{Clip, Effect, Kit};

    fn rest_of(mixer: &mut Mixer) -> Vec<[f32; 2]> {
        std::iter::from_fn(|| (!mixer.effects.is_empty()).then(|| mixer.frame())).collect()
    }

    fn mixed(effects: &[Effect], kit: Kit, gains: [f32; 2]) -> Vec<[f32; 2]> {
        let mut mixer = Mixer::default();
        effects
            .iter()
            .for_each(|effect| mixer.start(effect.clip(kit).into(), gains, Duration::ZERO));
        rest_of(&mut mixer)
    }

    /// `PINBALL_SOUNDS` names a folder to keep the files in.
    #[test]
    fn no_sound_clips_clicks_or_leans_to_one_side_of_silence() {
        let folder = std::env::var_os("PINBALL_SOUNDS").map(PathBuf::from);
        for (kit, effect) in [Kit::Electronic, Kit::Chimes]
            .into_iter()
            .flat_map(|kit| Effect::ALL.map(|effect| (kit, effect)))
        {
            let (clip, name) = (
                Clip::new(RATE, mixed(&[effect], kit, gains(1.0, 0.0))),
                format!("{kit:?}-{effect:?}"),
            );
            folder.iter().for_each(|folder| {
                std::fs::write(folder.join(format!("{name}.wav")), clip.to_wav().unwrap()).unwrap()
            });
            let samples = Vec::from_iter(clip.frames().map(|[left, _]| left));
            let peak =
                |samples: &[f32]| samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
            assert!((0.4..0.9).contains(&peak(&samples)), "{name}");
            // A click is a step: at an end, or against the run of its neighbours.
            assert!(peak(&samples[..2]).max(peak(&samples[samples.len() - 20..])) < 0.01, "{name}");
            let kinks: Vec<_> =
                samples.windows(3).map(|run| run[0] - 2.0 * run[1] + run[2]).collect();
            assert!(peak(&kinks) < 0.5 * peak(&samples), "{name}: {}", peak(&kinks));
            assert!((samples.iter().sum::<f32>() / samples.len() as f32).abs() < 0.02, "{name}");
        }
    }

    #[test]
    fn a_delayed_sound_starts_at_its_own_sample() {
        let mut mixer = Mixer::default();
        mixer.start(
            Effect::Clack.clip(Kit::Electronic).into(),
            [0.5; 2],
            Duration::from_millis(10),
        );
        assert!((0..441).all(|_| mixer.frame() == [0.0; 2]));
        assert_eq!(rest_of(&mut mixer), mixed(&[Effect::Clack], Kit::Electronic, [0.5; 2]));
    }

    #[test]
    fn everything_at_once_does_not_clip() {
        let frames = mixed(&[Effect::Bumper; 100], Kit::Electronic, [0.0, 0.6]);
        assert!(frames.iter().all(|frame| frame[1].abs() < 1.0 && frame[0] == 0.0));
    }

    #[test]
    fn the_music_changes_on_its_next_beat_whatever_the_rate_of_its_clip() {
        let on_side = |frame| Tune { sample: Clip::new(8000, [frame; 16_000]).into(), beat: 0.5 };
        let ambience = |tune| Ambience {
            music: Some(tune),
            music_gain: 1.0,
            rolling: Clip::new(RATE, [[0.0; 2]]).into(),
            rolling_gains: [0.0; 2],
            rolling_speed: 1.0,
        };
        let mut mixer = Mixer::default();
        mixer.set(ambience(on_side([0.1, 0.0])));
        let before = (0..30_000).map(|_| mixer.frame()).filter(|frame| frame[1] == 0.0).count();
        mixer.set(ambience(on_side([0.0, 0.1])));
        let after =
            std::iter::repeat_with(|| mixer.frame()).take_while(|frame| frame[1] == 0.0).count();
        assert!((before + after).abs_diff(RATE as usize) <= 2, "{before} + {after}");
    }
}
