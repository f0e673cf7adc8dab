//! Runs a level with scripted buttons, and writes what happens as CSV.

use std::{
    io::{self, Write},
    num::NonZeroU64,
    ops::Range,
};

use super::{Machine, events::EventLog};
use crate::{
    game::{self, Phase, Setup},
    level::Level,
    physics::Button,
};

/// A button held between two times, in seconds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hold {
    pub button: Button,
    pub seconds: Range<f64>,
}

pub(crate) struct Trace {
    machine: Machine,
    /// Each button that is held, and in which ticks.
    holds: Vec<(Button, Range<u64>)>,
    last_tick: u64,
}

impl Trace {
    /// Sets up a run. `taps` are buttons that are held for one tick, at these times.
    pub fn new(
        level: &Level,
        setup: Setup,
        seconds: f64,
        holds: &[Hold],
        taps: &[(Button, f64)],
    ) -> Self {
        let tick = |seconds| level.settings().ticks_in(seconds);
        let holds = holds
            .iter()
            .map(|hold| (hold.button, tick(hold.seconds.start)..tick(hold.seconds.end)));
        let taps = taps.iter().map(|&(button, at)| (button, tick(at)..tick(at).saturating_add(1)));
        let machine = Machine::started(|world| game::start_with(world, level, setup));
        Self { machine, holds: holds.chain(taps).collect(), last_tick: tick(seconds) }
    }

    /// Writes a row for each ball at tick 0 and then at every `every`-th tick.
    pub fn write_paths(mut self, every: NonZeroU64, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "tick,ball,x,y,vx,vy")?;
        loop {
            let (tick, balls) = (self.machine.ticks(), self.machine.balls());
            for ball in &balls {
                // Adding zero turns -0 into 0.
                let (at, velocity) = (ball.position + 0.0, ball.velocity + 0.0);
                writeln!(
                    out,
                    "{tick},{},{},{},{},{}",
                    ball.id.0, at.x, at.y, velocity.x, velocity.y
                )?;
            }
            if self.last_tick - tick < every.get() || self.is_over() {
                return Ok(());
            }
            self.run_to(tick + every.get());
        }
    }

    /// Writes a row for each event.
    pub fn write_events(mut self, out: &mut impl Write) -> io::Result<()> {
        let mut log = EventLog::begin(out)?;
        while self.machine.ticks() < self.last_tick && !self.is_over() {
            self.run_to(self.machine.ticks() + 1);
            log.write_tick(&self.machine, out)?;
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.machine.game().is_none_or(|game| game.phase == Phase::Over)
            && self.machine.ball().is_none()
    }

    fn run_to(&mut self, end: u64) {
        while self.machine.ticks() < end {
            let tick = self.machine.ticks();
            for button in Button::ALL {
                let held =
                    self.holds.iter().any(|(own, span)| *own == button && span.contains(&tick));
                self.machine.controls().set(button, held);
            }
            let changes = self.holds.iter().flat_map(|(_, span)| [span.start, span.end]);
            self.machine
                .run_ticks(changes.filter(|&change| change > tick).fold(end, u64::min) - tick);
        }
    }
}
