//! Every ball's path, as CSV.

use std::{
    io::{self, Write},
    num::NonZeroU64,
    ops::Range,
};

use super::Machine;
use crate::{game::Phase, level::Level, physics::Button};

/// A button held between two times, in seconds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hold {
    pub button: Button,
    pub seconds: Range<f64>,
}

/// Writes a row for each ball at tick 0 and then at every `every`-th tick.
pub(crate) fn trace(
    level: &Level,
    seconds: f64,
    every: NonZeroU64,
    holds: &[Hold],
    out: &mut impl Write,
) -> io::Result<()> {
    let settings = level.settings();
    let mut machine = Machine::new(level);
    writeln!(out, "tick,ball,x,y,vx,vy")?;
    let spans: Vec<_> = holds
        .iter()
        .map(|hold| {
            (
                hold.button,
                settings.ticks_in(hold.seconds.start)..settings.ticks_in(hold.seconds.end),
            )
        })
        .collect();
    let (mut tick, last) = (0, settings.ticks_in(seconds));
    loop {
        if tick % every == 0 {
            let balls = machine.balls();
            for ball in &balls {
                // Adding zero turns -0 into 0.
                let (at, velocity) = (ball.position + 0.0, ball.velocity + 0.0);
                writeln!(
                    out,
                    "{tick},{},{},{},{},{}",
                    ball.id.0, at.x, at.y, velocity.x, velocity.y
                )?;
            }
            let more_to_come = machine.game().is_some_and(|game| game.phase != Phase::Over);
            if last - tick < every.get() || balls.is_empty() && !more_to_come {
                return Ok(());
            }
        }
        for button in Button::ALL {
            let held = spans.iter().any(|(held, span)| *held == button && span.contains(&tick));
            machine.controls().set(button, held);
        }
        // On to the next row, or to the next change of a button if that is sooner.
        let changes =
            spans.iter().flat_map(|(_, span)| [span.start, span.end]).filter(|&it| it > tick);
        let next = changes.fold(tick - tick % every + every.get(), u64::min);
        machine.run_ticks(next - tick);
        tick = next;
    }
}
