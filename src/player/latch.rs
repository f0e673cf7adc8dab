//! Turns input, which comes once a frame, into controls for each tick.

use std::{collections::VecDeque, num::NonZeroU8, time::Duration};

use bevy::{math::DVec2, prelude::*};

use crate::physics::{Button, Controls, Settings};

/// The seconds that the briefest press lasts. Key events carry no time, so a tap within one frame
/// would otherwise last none.
const SHORTEST_PRESS: f64 = 0.010;

#[derive(Resource, Default)]
pub(super) struct Latch {
    buttons: [ButtonQueue; Button::ALL.len()],
    grab: ButtonQueue,
    interrupted: bool,
    /// How far a finger has pulled the plunger, until that is let go.
    pull: Option<NonZeroU8>,
    /// Where the pointer was at the start of the frame. It is taken to move steadily from here to
    /// `to`. If it jumped on a frame's first tick, the throw would depend on the frame rate.
    from: Sample,
    to: Sample,
}

#[derive(Clone, Copy, Default)]
struct Sample {
    time: Duration,
    pointer: DVec2,
}

/// The presses and releases of one button, each of which is given to at least one tick.
#[derive(Default)]
struct ButtonQueue {
    closed: bool,
    /// Where the pointer was at each change that is still to come.
    changes: VecDeque<DVec2>,
    ticks_to_wait: u64,
}

impl ButtonQueue {
    fn set(&mut self, closed: bool, pointer: DVec2) {
        if closed != (self.closed ^ (self.changes.len() % 2 == 1)) {
            self.changes.push_back(pointer);
        }
    }

    /// Moves on by a tick. If that makes a change, returns where the pointer was.
    fn tick(&mut self, settings: &Settings) -> Option<DVec2> {
        self.ticks_to_wait = self.ticks_to_wait.saturating_sub(1);
        if self.ticks_to_wait > 0 {
            return None;
        }
        let pointer = self.changes.pop_front()?;
        self.closed = !self.closed;
        self.ticks_to_wait = if self.closed { settings.ticks_in(SHORTEST_PRESS) } else { 0 };
        Some(pointer)
    }

    /// Makes every change at once.
    fn catch_up(&mut self) {
        self.closed ^= self.changes.drain(..).len() % 2 == 1;
        self.ticks_to_wait = 0;
    }
}

pub(super) fn begin_frame(time: Res<Time<Virtual>>, mut latch: ResMut<Latch>) {
    latch.from = Sample { time: time.elapsed() - time.delta(), pointer: latch.to.pointer };
    latch.to.time = time.elapsed();
}

impl Latch {
    pub fn point_at(&mut self, pointer: DVec2) {
        self.to.pointer = pointer;
    }

    pub fn set_button(&mut self, button: Button, held: bool) {
        self.buttons[button as usize].set(held, self.to.pointer);
    }

    pub fn set_pull(&mut self, hundredths: NonZeroU8) {
        self.pull = Some(hundredths);
    }

    pub fn set_grab(&mut self, held: bool) {
        self.grab.set(held, self.to.pointer);
    }

    /// Takes back a press of the pointer that was meant for something else.
    pub fn cancel_grab(&mut self) {
        self.grab = default();
    }

    pub fn release_all(&mut self) {
        Button::ALL.into_iter().for_each(|button| self.set_button(button, false));
        self.set_grab(false);
    }

    pub fn interrupt(&mut self) {
        self.interrupted = true;
        self.buttons.iter_mut().chain([&mut self.grab]).for_each(ButtonQueue::catch_up);
    }

    /// The controls for the tick that ends at `time`.
    pub fn controls(&mut self, time: Duration, settings: &Settings) -> Controls {
        let mut controls = Controls::default();
        controls.interrupted = std::mem::take(&mut self.interrupted);
        for (button, queue) in Button::ALL.into_iter().zip(&mut self.buttons) {
            queue.tick(settings);
            controls.set(button, queue.closed);
        }
        let plunger = &self.buttons[Button::Plunger as usize];
        self.pull.take_if(|_| !plunger.closed && plunger.changes.is_empty());
        controls.pull = self.pull;
        // A press that resumes the game must outlast the interruption, to grab what it is on.
        if !controls.interrupted
            && let Some(pointer) = self.grab.tick(settings)
        {
            self.from = Sample { time, pointer };
        }
        controls.grab = self.grab.closed;
        let (passed, whole) =
            (time.saturating_sub(self.from.time), self.to.time.saturating_sub(self.from.time));
        let share = if passed.is_zero() { 0.0 } else { passed.div_duration_f64(whole).min(1.0) };
        controls.pointer = self.from.pointer + (self.to.pointer - self.from.pointer) * share;
        controls
    }
}
