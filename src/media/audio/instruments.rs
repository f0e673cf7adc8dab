//! The synthesiser's instruments: subtractive, additive and FM voices, and drums.

use std::f32::consts::{PI, TAU};

use libm::{expf, sinf};

use super::RATE;

/// The seconds between two samples.
const STEP: f32 = 1.0 / RATE as f32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Instrument {
    Bass,
    Lead,
    Pad,
    Pluck,
    Brass,
    Keys,
    Bell,
    Organ,
    Flute,
    Kick,
    Snare,
    Hat,
    Crash,
    Tom,
    Block,
}

/// The shape of a note's loudness, in seconds: how long it takes to start, to fall to 37% while it
/// is held, and to end.
struct Envelope {
    attack: f32,
    decay: f32,
    release: f32,
}

impl Instrument {
    pub fn is_drum(self) -> bool {
        use Instrument::*;
        matches!(self, Kick | Snare | Hat | Crash | Tom | Block)
    }

    /// How long a note sounds on after it is let go, in seconds.
    pub fn release(self) -> f64 {
        self.envelope().release.into()
    }

    fn envelope(self) -> Envelope {
        let [attack, decay, release] = match self {
            Self::Bass => [0.004, 0.9, 0.04],
            Self::Lead => [0.006, 2.5, 0.07],
            Self::Pad => [0.25, 20.0, 0.5],
            Self::Pluck => [0.002, 0.35, 0.25],
            Self::Brass => [0.025, 3.0, 0.09],
            Self::Keys => [0.002, 0.9, 0.15],
            Self::Bell => [0.002, 0.55, 1.2],
            Self::Organ => [0.008, 30.0, 0.05],
            Self::Flute => [0.04, 6.0, 0.1],
            Self::Kick => [0.001, 0.09, 0.3],
            Self::Snare => [0.001, 0.06, 0.25],
            Self::Hat => [0.001, 0.022, 0.1],
            Self::Crash => [0.002, 0.45, 1.6],
            Self::Tom => [0.001, 0.14, 0.5],
            Self::Block => [0.001, 0.02, 0.1],
        };
        Envelope { attack, decay, release }
    }

    /// Synthesises one channel of a note that is held for `seconds`.
    pub fn play(self, pitch: u8, seconds: f64) -> Vec<f32> {
        let hertz = 440.0 * libm::exp2f((f32::from(pitch) - 69.0) / 12.0);
        let Envelope { attack, decay, release } = self.envelope();
        let end = release + if self.is_drum() { 0.0 } else { seconds as f32 };
        let mut voice = Voice::new(pitch);
        let times = (0..(end / STEP) as usize).map(|index| index as f32 * STEP);
        let edges = |time: f32| (time / attack).min(1.0) * ((end - time) / release).min(1.0);
        times.map(|at| voice.next(self, hertz, at) * edges(at) * expf(-at / decay)).collect()
    }
}

/// The oscillators and the filter of one note.
struct Voice {
    /// The phase of each oscillator, in cycles.
    phases: [f32; 2],
    filter: [f32; 2],
    rng: fastrand::Rng,
}

impl Voice {
    fn new(pitch: u8) -> Self {
        Self { phases: [0.0; 2], filter: [0.0; 2], rng: fastrand::Rng::with_seed(pitch.into()) }
    }

    fn next(&mut self, instrument: Instrument, hertz: f32, time: f32) -> f32 {
        let fall = |seconds: f32| expf(-time / seconds);
        // The vibrato sets in after a moment, and swings by 9 cents.
        let vibrato = || hertz * (1.0 + 0.005 * (time / 0.4).min(1.0) * sinf(TAU * 5.5 * time));
        match instrument {
            Instrument::Bass => {
                let (saw, sub) = (self.saw(0, hertz), sinf(self.angle(1, hertz)));
                0.6 * self.low_pass(saw, 3.0 * hertz + 250.0 + 1300.0 * fall(0.08)) - 0.6 * sub
            }
            Instrument::Lead => {
                self.phases[1] = (self.phases[0] + 0.3).fract();
                let hertz = vibrato();
                let pulse = self.saw(0, hertz) - self.saw(1, hertz);
                0.45 * self.low_pass(pulse, 3800.0)
            }
            Instrument::Pad => {
                let pair = 1.3 * self.saw(0, hertz) + 0.6 * self.saw(1, hertz * 1.003);
                0.25 * self.low_pass(pair, 900.0 + 1.5 * hertz)
            }
            Instrument::Pluck => {
                let saw = self.saw(0, hertz);
                0.9 * self.low_pass(saw, 3.0 * hertz + 4000.0 * fall(0.07))
            }
            Instrument::Brass => {
                let pair = self.saw(0, vibrato()) + 0.4 * self.saw(1, hertz * 1.002);
                0.55 * self.low_pass(pair, hertz + 2600.0 * (1.0 - fall(0.05)) * (0.6 + fall(0.3)))
            }
            Instrument::Keys => {
                let angle = self.angle(0, hertz);
                0.45 * sinf(angle + (0.4 + 1.5 * fall(0.25)) * sinf(angle))
            }
            Instrument::Bell => {
                let (angle, strike) = (self.angle(0, hertz), self.angle(1, 3.5 * hertz));
                0.5 * sinf(angle + 1.1 * fall(0.12) * sinf(strike)) + 0.1 * sinf(2.0 * angle)
            }
            Instrument::Organ => {
                let angle = self.angle(0, hertz);
                let stops = [(1.0, 0.28), (2.0, 0.18), (3.0, 0.12), (4.0, 0.06), (6.0, 0.03)];
                stops.iter().map(|(harmonic, gain)| gain * sinf(harmonic * angle)).sum()
            }
            Instrument::Flute => {
                let (angle, noise) = (self.angle(0, vibrato()), self.noise());
                let breath = self.low_pass(noise, 2500.0) * (0.03 + 0.2 * fall(0.05));
                0.5 * sinf(angle) + 0.1 * sinf(2.0 * angle) + 0.05 * sinf(3.0 * angle) + breath
            }
            Instrument::Kick => 1.7 * sinf(self.angle(0, 50.0 + 130.0 * fall(0.02))),
            Instrument::Snare => {
                let (skin, noise) = (sinf(self.angle(0, 180.0 + 80.0 * fall(0.01))), self.noise());
                0.7 * skin * fall(0.05) + 1.3 * self.low_pass(noise, 6000.0)
            }
            Instrument::Hat | Instrument::Crash => {
                let noise = self.noise();
                0.4 * (noise - self.low_pass(noise, 6500.0) - 1.4 * self.filter[0])
            }
            Instrument::Tom => 1.1 * sinf(self.angle(0, 88.0 + 70.0 * fall(0.05))),
            Instrument::Block => {
                0.7 * sinf(self.angle(0, 1050.0)) + 0.3 * sinf(self.angle(1, 1690.0))
            }
        }
    }

    /// Moves an oscillator on by a sample, and returns its phase in radians.
    fn angle(&mut self, oscillator: usize, hertz: f32) -> f32 {
        let phase = &mut self.phases[oscillator];
        *phase += hertz * STEP;
        *phase -= f32::from(*phase >= 1.0);
        TAU * *phase
    }

    /// A sawtooth whose jump is rounded by PolyBLEP, so that it does not alias.
    fn saw(&mut self, oscillator: usize, hertz: f32) -> f32 {
        let (phase, width) = (self.angle(oscillator, hertz) / TAU, hertz * STEP);
        let [after, before] =
            [phase, 1.0 - phase].map(|distance| (1.0 - distance / width).max(0.0));
        2.0 * phase - 1.0 + after * after - before * before
    }

    fn noise(&mut self) -> f32 {
        2.0 * self.rng.f32() - 1.0
    }

    /// Chamberlin's state variable filter, which is stable up to about a sixth of the rate.
    fn low_pass(&mut self, sample: f32, cutoff: f32) -> f32 {
        let ([band, low], share) = (&mut self.filter, (2.0 * PI * cutoff * STEP).min(0.9));
        *low += share * *band;
        *band += share * (sample - *low - 1.2 * *band);
        *low
    }
}

#[cfg(test)]
mod tests {
    use super::{Instrument::*, *};

    /// The strength of one frequency in some samples, under a Hann window.
    fn strength(samples: &[f32], hertz: f64) -> f64 {
        let (mut sum, count) = (bevy::math::DVec2::ZERO, samples.len() as f64);
        for (index, &sample) in (0..).map(f64::from).zip(samples) {
            let window = 1.0 - libm::cos(std::f64::consts::TAU * index / count);
            let angle = std::f64::consts::TAU * hertz * index / f64::from(RATE);
            sum += crate::geometry::direction(angle) * f64::from(sample) * window;
        }
        sum.length()
    }

    #[test]
    fn every_instrument_is_within_five_cents_of_equal_temperament() {
        for instrument in [Bass, Lead, Pad, Pluck, Brass, Keys, Bell, Organ, Flute] {
            for (pitch, hertz) in [(45, 110.0), (69, 440.0), (84, 1046.502)] {
                let samples = &instrument.play(pitch, 0.5)[..RATE as usize / 2];
                let at =
                    |cents: &i32| strength(samples, hertz * libm::exp2(f64::from(*cents) / 1200.0));
                let cents = (-50..=50).step_by(2).max_by(|a, b| at(a).total_cmp(&at(b))).unwrap();
                assert!(cents.abs() < 5, "{instrument:?} {pitch}: {cents}");
            }
        }
    }

    #[test]
    fn every_note_starts_and_ends_in_silence_and_stays_bounded() {
        let tuned = [Bass, Lead, Pad, Pluck, Brass, Keys, Bell, Organ, Flute];
        for instrument in tuned.into_iter().chain([Kick, Snare, Hat, Crash, Tom, Block]) {
            for samples in [23, 108].map(|pitch| instrument.play(pitch, 0.1)) {
                assert!(samples[0].abs().max(samples[samples.len() - 1].abs()) < 0.002);
                assert!(samples.iter().all(|sample| sample.abs() < 2.5), "{instrument:?}");
            }
        }
    }
}
