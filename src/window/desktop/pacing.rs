//! When the next frame starts, so that frames are even and hardly wait for the display.

use std::time::Duration;

use bevy::platform::time::Instant;

/// Frames start later while they wait longer than this for the swap chain, and earlier otherwise. So
/// they stay in step with the display, whatever its exact rate.
const SLACK: Duration = Duration::from_millis(1);
/// The share of a period by which each start moves. It is too small to be seen in a ball's motion.
const SLEW: f64 = 0.02;

/// When the frame after one that was `due` is due. That one began `now`, and the one before it was
/// `blocked` for so long.
pub(super) fn next_due(due: Instant, now: Instant, period: Duration, blocked: Duration) -> Instant {
    let start = if now > due + period / 2 { now } else { due };
    start + period.mul_f64(if blocked > SLACK { 1.0 + SLEW } else { 1.0 - SLEW })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The start and the wait of each frame on a display that frees an image `true_rate` times a
    /// second. Each frame does a fifth of a period's work.
    fn frames(stated_rate: f64, true_rate: f64) -> Vec<(f64, f64)> {
        let (zero, period) = (Instant::now(), Duration::from_secs_f64(1.0 / stated_rate));
        let (mut due, mut ended, mut blocked) = (zero, 0.0_f64, 0.0_f64);
        let frames = (1..2000).map(|refresh| {
            let began = ended.max((due - zero).as_secs_f64());
            due = next_due(
                due,
                zero + Duration::from_secs_f64(began),
                period,
                Duration::from_secs_f64(blocked),
            );
            let ready = began + 0.1 / true_rate;
            blocked = (f64::from(refresh) / true_rate - ready).max(0.0);
            ended = ready + blocked + 0.1 / true_rate;
            assert!(ended < f64::from(refresh + 1) / true_rate, "frame {refresh} is late");
            (began, blocked)
        });
        frames.skip(200).collect()
    }

    const DISPLAYS: [(f64, f64); 4] =
        [(60.0, 60.0), (59.0, 59.94), (120.0, 119.88), (144.0, 144.0)];

    #[test]
    fn frames_settle_where_they_hardly_wait_for_the_display() {
        for (stated, rate) in DISPLAYS {
            assert!(frames(stated, rate).iter().all(|&(_, blocked)| blocked < 0.002), "{rate} Hz");
        }
    }

    #[test]
    fn frames_start_evenly() {
        for (stated, rate) in DISPLAYS {
            let is_even = |pair: &[(f64, f64)]| ((pair[1].0 - pair[0].0) * rate - 1.0).abs() < 0.04;
            assert!(frames(stated, rate).windows(2).all(is_even), "{rate} Hz");
        }
    }
}
