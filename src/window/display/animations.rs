//! The moving backgrounds of messages.

use std::f32::consts::TAU;

use libm::{atan2f, sinf};

use super::dots::Dots;
use crate::level::show::Animation;

/// The brightness of an animation, low enough for words to stand out. No dot pulses three times a
/// second.
const BRIGHTEST: f32 = 0.5;

pub(super) fn frame(animation: Animation, columns: i32, rows: i32, time: f32) -> Dots {
    let band = |cycles: f32| (2.0 * sinf(TAU * cycles)).clamp(0.0, 1.0);
    Dots::from_fn(columns, rows, |column, row| {
        let (x, y) = ((column - columns / 2) as f32, (row - rows / 2) as f32);
        let reach = (x * x + y * y).sqrt();
        let level = match animation {
            Animation::Rays => {
                band(12.0 * atan2f(2.0 * y, x) / TAU - 1.5 * time) * (reach / 30.0).min(1.0)
            }
            Animation::Rings => band(reach / 16.0 - 2.0 * time),
            Animation::Chevrons => {
                band((x.abs() + y.abs()) / 18.0 + 2.0 * time) * (x.abs() / 50.0).min(1.0)
            }
            Animation::Waves => band((y + 3.0 * sinf(x / 7.0 + 5.0 * time)) / 11.0 + time) * 0.7,
            Animation::Stars => {
                let chance = fastrand::Rng::with_seed((row * columns + column) as u64).f32();
                if chance < 0.12 { 2.0 * band(chance * 99.0 + 1.5 * time) } else { 0.0 }
            }
            Animation::Flames => {
                let tongues = 5.0 * sinf(x / 3.1 + 7.0 * time) + 5.0 * sinf(x / 7.3 - 4.0 * time);
                ((y + 4.0 + tongues) / 16.0).clamp(0.0, 1.2)
            }
        };
        BRIGHTEST * level
    })
}
