//! How bright a lamp is in a show's pattern.

use bevy::math::DVec2;

use super::shows::CALM_FADE;
use crate::level::show::{Lights, Pattern};

/// How bright every lamp of a pattern is with reduced flashing.
const CALM: f64 = 0.45;

/// A lamp of a pattern.
#[derive(Clone, Copy)]
pub(super) struct Member {
    /// The lamp's place in the pattern's list.
    pub place: usize,
    /// The length of that list.
    pub of: usize,
    /// Where it is from the middle of the table, in lengths of the table.
    pub at: DVec2,
}

/// The lamp's brightness from 0 to 1, `time` seconds into the show. It is `None` while the pattern
/// is not running.
pub(super) fn brightness(lights: &Lights, lamp: Member, time: f64, is_calm: bool) -> Option<f64> {
    let cycles = lights.during.elapsed(time)? / lights.period;
    // A pulse that is lit for a share of each cycle, and starts this far into it.
    let pulse = |delay: f64, share: f64| wave(((cycles - delay).rem_euclid(1.0) / share).min(1.0));
    Some(match lights.pattern {
        _ if is_calm => CALM * lights.during.envelope(time, CALM_FADE),
        Pattern::On => 1.0,
        Pattern::Glow => wave(cycles),
        Pattern::Flash => (1.6 - 3.2 * cycles.fract()).clamp(0.0, 1.0),
        Pattern::Chase => {
            pulse(lamp.place as f64 / lamp.of as f64, (2.5 / lamp.of as f64).clamp(0.3, 0.8))
        }
        Pattern::Sweep => pulse(0.7 * (0.5 + lamp.at.dot(lights.direction)), 0.3),
        Pattern::Burst => pulse(1.2 * lamp.at.length(), 0.4),
        // Multiples of the golden ratio are spread evenly, and look random.
        Pattern::Sparkle => pulse(0.618_034 * lamp.place as f64, 0.35),
    })
}

/// A wave that goes from 0 to 1 and back in each cycle.
pub(super) fn wave(cycles: f64) -> f64 {
    0.5 - 0.5 * libm::cos(std::f64::consts::TAU * cycles)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{format::values::Named, level::show::Interval};

    /// A lamp's brightness in each hundredth of ten seconds of the quickest pattern.
    fn trace(pattern: Pattern, place: usize, y: f64, is_calm: bool) -> Vec<f64> {
        let (during, direction) = (Interval { start: 0.0, end: 10.0 }, DVec2::NEG_Y);
        let lights =
            Lights { during, lamps: Vec::new(), pattern, period: 0.4, direction, color: None };
        let lamp = Member { place, of: 8, at: DVec2::Y * y };
        (0..1000)
            .map(|step| brightness(&lights, lamp, f64::from(step) / 100.0, is_calm).unwrap())
            .collect()
    }

    #[test]
    fn no_lamp_flashes_three_times_a_second_and_a_calm_one_does_not_flash() {
        for &(name, pattern) in Pattern::NAMES {
            let flashes = |is_calm| {
                let trace = trace(pattern, 3, 0.2, is_calm);
                trace.windows(2).filter(|pair| pair[0] < 0.3 && pair[1] >= 0.3).count()
            };
            assert!(flashes(false) < 30 && flashes(true) == 1, "{name}");
        }
    }

    #[test]
    fn a_chase_follows_its_list() {
        let peak = |trace: Vec<f64>| trace.iter().position(|&bright| bright > 0.9).unwrap();
        assert!(
            [0, 2, 4]
                .map(|place| peak(trace(Pattern::Chase, place, 0.0, false)))
                .is_sorted_by(|a, b| a < b)
        );
    }

    #[test]
    fn a_sweep_follows_its_direction() {
        let peak = |trace: Vec<f64>| trace.iter().position(|&bright| bright > 0.9).unwrap();
        assert!(
            [0.4, 0.0, -0.4]
                .map(|y| peak(trace(Pattern::Sweep, 0, y, false)))
                .is_sorted_by(|a, b| a < b)
        );
    }
}
