//! The sounds of a table, built from decaying tones and filtered noise.

use std::f64::consts::TAU;

use super::{Clip, Jingle, RATE};

/// The seconds over which each sound fades in, so that it does not click.
const ATTACK: f64 = 0.0015;
/// The seconds over which each sound fades out.
const RELEASE: f64 = 0.012;

/// The two sets of effects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Kit {
    Electronic,
    /// The three bars and the knocker of an electromechanical machine.
    Chimes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    FlipperUp,
    FlipperDown,
    Bumper,
    Slingshot,
    Plunger,
    Target,
    DropTarget,
    Lane,
    Spinner,
    Saucer,
    Kick,
    Ramp,
    Rubber,
    Metal,
    Clack,
    Nudge,
    Drain,
    Jingle(Jingle),
}

impl Effect {
    pub const ALL: [Self; 23] = {
        use {self::Jingle::*, Effect::*};
        [
            FlipperUp,
            FlipperDown,
            Bumper,
            Slingshot,
            Plunger,
            Target,
            DropTarget,
            Lane,
            Spinner,
            Saucer,
            Kick,
            Ramp,
            Rubber,
            Metal,
            Clack,
            Nudge,
            Drain,
            Jingle(Chime),
            Jingle(Award),
            Jingle(Jackpot),
            Jingle(Fanfare),
            Jingle(Alarm),
            Jingle(Lament),
        ]
    };

    /// Synthesises the effect, with its loudest sample at full scale.
    pub fn clip(self, kit: Kit) -> Clip {
        let chimed = (kit == Kit::Chimes).then(|| self.chimed()).flatten();
        chimed.unwrap_or_else(|| self.electronic()).finish()
    }

    fn chimed(self) -> Option<Layers> {
        let (sound, [low, middle, high]) = (Layers::default(), [3, 7, 10]);
        let knock = |sound: Layers| sound.thud(0.0, 120.0, 0.05).hiss(0.0, 1500.0, 0.015, 1.8);
        Some(match self {
            Self::Bumper => knock(sound).chimes(&[middle], 0.0),
            Self::Slingshot => knock(sound).chimes(&[high], 0.0),
            Self::Target | Self::DropTarget => sound.chimes(&[low], 0.0),
            Self::Lane => sound.chimes(&[middle, middle], 0.11),
            Self::Spinner => sound.bell(0.0, high, 0.08, 1.0),
            Self::Saucer | Self::Ramp => sound.chimes(&[low, low, low], 0.13),
            Self::Jingle(Jingle::Chime) => sound.chimes(&[middle, high], 0.13),
            Self::Jingle(Jingle::Award) => sound.chimes(&[low, middle, high], 0.13),
            Self::Jingle(Jingle::Jackpot) => {
                knock(sound).chimes(&[low, middle, high].repeat(3), 0.1)
            }
            Self::Jingle(Jingle::Fanfare) => sound.chimes(&[low, low, middle, low, high], 0.13),
            Self::Jingle(Jingle::Lament) => sound.chimes(&[high, middle, low], 0.26),
            _ => return None,
        })
    }

    fn electronic(self) -> Layers {
        let sound = Layers::default();
        match self {
            Self::FlipperUp => sound
                .thud(0.0, 150.0, 0.035)
                .hiss(0.0, 2400.0, 0.009, 1.6)
                .hiss(0.022, 1500.0, 0.012, 1.8),
            Self::FlipperDown => sound.thud(0.0, 210.0, 0.018).hiss(0.0, 1100.0, 0.01, 1.5),
            Self::Bumper => {
                sound.thud(0.0, 130.0, 0.06).hiss(0.0, 1800.0, 0.014, 1.4).bell(0.004, 7, 0.11, 0.4)
            }
            Self::Slingshot => sound.thud(0.0, 190.0, 0.04).hiss(0.0, 3000.0, 0.018, 1.8).tone(
                0.0,
                [520.0, 240.0],
                0.05,
                0.4,
            ),
            Self::Plunger => sound
                .thud(0.0, 110.0, 0.05)
                .hiss(0.0, 2000.0, 0.02, 1.5)
                .tone(0.01, [340.0, 290.0], 0.13, 0.3)
                .tone(0.01, [367.0, 301.0], 0.13, 0.3),
            Self::Target => sound.hiss(0.0, 2600.0, 0.008, 1.5).bell(0.0, 14, 0.09, 0.8),
            Self::DropTarget => sound
                .hiss(0.0, 2600.0, 0.008, 1.5)
                .thud(0.035, 240.0, 0.03)
                .bell(0.0, 10, 0.08, 0.5),
            Self::Lane => sound.bell(0.0, 19, 0.06, 0.7).bell(0.05, 22, 0.09, 0.7),
            Self::Spinner => {
                sound.hiss(0.0, 3200.0, 0.004, 1.0).tone(0.0, [1250.0, 1100.0], 0.012, 0.6)
            }
            Self::Saucer => sound.thud(0.0, 170.0, 0.04).thud(0.07, 200.0, 0.02).tone(
                0.05,
                [220.0, 660.0],
                0.12,
                0.4,
            ),
            Self::Kick => sound.thud(0.0, 100.0, 0.07).hiss(0.0, 1600.0, 0.03, 1.8),
            Self::Ramp => sound.melody(&[0, 7, 12, 19], 0.045, 0.1).thud(0.1, 180.0, 0.02),
            Self::Rubber => sound.thud(0.0, 260.0, 0.014),
            Self::Metal => sound
                .hiss(0.0, 2200.0, 0.005, 1.5)
                .tone(0.0, [930.0, 900.0], 0.012, 0.5)
                .thud(0.0, 300.0, 0.008),
            Self::Clack => {
                sound.tone(0.0, [2900.0, 2800.0], 0.005, 1.0).hiss(0.0, 3500.0, 0.003, 1.0)
            }
            Self::Nudge => sound.thud(0.0, 65.0, 0.07).hiss(0.0, 400.0, 0.03, 2.0),
            Self::Drain => sound.thud(0.0, 120.0, 0.05).thud(0.12, 100.0, 0.04).tone(
                0.05,
                [330.0, 70.0],
                0.2,
                0.6,
            ),
            Self::Jingle(Jingle::Chime) => sound.melody(&[12, 19], 0.08, 0.16),
            Self::Jingle(Jingle::Award) => sound.melody(&[3, 7, 10, 15], 0.07, 0.18),
            Self::Jingle(Jingle::Jackpot) => sound
                .melody(&[3, 7, 10, 15, 10, 15, 19, 22, 27], 0.06, 0.22)
                .bell(0.48, 3, 0.3, 1.0),
            Self::Jingle(Jingle::Fanfare) => sound
                .melody(&[-2, -2, 3, 3, 7, 10], 0.1, 0.14)
                .bell(0.6, 15, 0.3, 1.0)
                .bell(0.6, 3, 0.3, 0.8),
            Self::Jingle(Jingle::Alarm) => sound.melody(&[6, 0, 6, 0], 0.11, 0.07),
            Self::Jingle(Jingle::Lament) => sound.melody(&[3, 2, 1, -5], 0.2, 0.22),
        }
    }
}

/// A second of a steel ball on wood, as a loop. Its noise is filtered twice round, so that the end
/// leads into the start.
pub(crate) fn rolling() -> Clip {
    let mut rng = fastrand::Rng::with_seed(1);
    let noise = Vec::from_iter((0..RATE).map(|_| 2.0 * rng.f64() - 1.0));
    let (mut poles, mut rumble) = ([0.0; 3], Vec::new());
    for sample in noise.iter().chain(&noise) {
        poles[0] += 0.07 * (sample - poles[0]);
        poles[1] += 0.07 * (poles[0] - poles[1]);
        poles[2] += 0.012 * (poles[1] - poles[2]);
        rumble.push(poles[1] - poles[2]);
    }
    Layers(rumble.split_off(noise.len())).finish()
}

/// A sound that is being mixed. Its methods take times and decays in seconds, and pitches in Hz.
#[derive(Default)]
struct Layers(Vec<f64>);

impl Layers {
    fn add(mut self, start: f64, decay: f64, mut wave: impl FnMut(f64) -> f64) -> Self {
        let (rate, length) = (f64::from(RATE), 5.0 * decay + RELEASE);
        let (first, count) = ((start * rate) as usize, (length * rate) as usize);
        self.0.resize(self.0.len().max(first + count + 1), 0.0);
        for (index, sample) in self.0[first..first + count].iter_mut().enumerate() {
            let time = index as f64 / rate;
            let edges = (time / ATTACK).min((length - time) / RELEASE).min(1.0);
            *sample += wave(time) * edges * libm::exp(-time / decay);
        }
        self
    }

    /// A sine that glides from one pitch to another as it fades.
    fn tone(self, start: f64, [from, to]: [f64; 2], decay: f64, gain: f64) -> Self {
        let cycles =
            move |time: f64| to * time + (from - to) * decay * (1.0 - libm::exp(-time / decay));
        self.add(start, decay, |time| gain * libm::sin(TAU * cycles(time)))
    }

    fn thud(self, start: f64, pitch: f64, decay: f64) -> Self {
        self.tone(start, [1.6 * pitch, 0.7 * pitch], decay, 1.0)
    }

    /// Noise with little above `cutoff`.
    fn hiss(self, start: f64, cutoff: f64, decay: f64, gain: f64) -> Self {
        let share = 1.0 - libm::exp(-TAU * cutoff / f64::from(RATE));
        let (mut rng, mut first, mut second) =
            (fastrand::Rng::with_seed(cutoff.to_bits()), 0.0, 0.0);
        self.add(start, decay, |_| {
            first += share * (2.0 * rng.f64() - 1.0 - first);
            second += share * (first - second);
            2.0 * gain * second
        })
    }

    /// A struck bar. Its pitch is `semitones` above the A at 440 Hz.
    fn bell(self, start: f64, semitones: i32, decay: f64, gain: f64) -> Self {
        let pitch = hertz(semitones);
        [(1.0, 1.0), (2.0, 0.35), (3.01, 0.1)].into_iter().fold(self, |track, (overtone, share)| {
            track.tone(start, [pitch * overtone; 2], decay / overtone, gain * share)
        })
    }

    fn melody(self, notes: &[i32], step: f64, decay: f64) -> Self {
        (0..)
            .zip(notes)
            .fold(self, |track, (beat, &note)| track.bell(f64::from(beat) * step, note, decay, 1.0))
    }

    /// Bars that are struck by plungers, and ring with the overtone of a free bar.
    fn chimes(self, notes: &[i32], step: f64) -> Self {
        (0..).zip(notes).fold(self, |layers, (beat, &note)| {
            let (start, pitch) = (f64::from(beat) * step, hertz(note));
            (layers.tone(start, [pitch; 2], 0.3, 1.0))
                .tone(start, [2.756 * pitch; 2], 0.06, 0.3)
                .hiss(start, 2000.0, 0.005, 0.8)
        })
    }

    fn finish(self) -> Clip {
        let peak = self.0.iter().fold(f64::MIN_POSITIVE, |peak, sample| sample.abs().max(peak));
        Clip::new(RATE, self.0.into_iter().map(|sample| [(sample / peak) as f32; 2]))
    }
}

fn hertz(semitones: i32) -> f64 {
    440.0 * libm::exp2(f64::from(semitones) / 12.0)
}
