//! Turns input, which comes once a frame, into controls for each tick. A press or a release is
//! given to the tick in which it happened.

use std::{collections::VecDeque, num::NonZeroU8, time::Duration};

use bevy::{math::DVec2, prelude::*};

use crate::physics::{Button, Controls, Settings};

/// The seconds that a press lasts at least, if its length is not known. A tap within one frame would
/// otherwise last none.
const SHORTEST_PRESS: f64 = 0.010;

#[derive(Resource, Default)]
pub(super) struct Latch {
    buttons: [ButtonQueue; Button::ALL.len()],
    grab: ButtonQueue,
    /// When the input that is being handled happened, if that is known.
    pub input_time: Option<Duration>,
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
    changes: VecDeque<Change>,
    /// The time of the last change, if that is known.
    changed_at: Option<Duration>,
    ticks_since_change: u64,
}

/// A press or a release that is still to come.
#[derive(Clone, Copy)]
struct Change {
    time: Option<Duration>,
    pointer: DVec2,
}

impl ButtonQueue {
    fn set(&mut self, closed: bool, change: Change) {
        if closed != (self.closed ^ (self.changes.len() % 2 == 1)) {
            self.changes.push_back(change);
        }
    }

    /// Moves on by a tick, which takes a change from `until` or before. If that makes a change, returns
    /// where the pointer was.
    fn tick(&mut self, until: Duration, settings: &Settings) -> Option<DVec2> {
        self.ticks_since_change = self.ticks_since_change.saturating_add(1);
        let Change { time, pointer } = *self.changes.front()?;
        let is_timed = time.zip(self.changed_at).is_some_and(|(release, press)| release > press);
        let is_too_short =
            self.closed && !is_timed && self.ticks_since_change < settings.ticks_in(SHORTEST_PRESS);
        if is_too_short || time.is_some_and(|time| time > until) {
            return None;
        }
        self.changes.pop_front();
        (self.closed, self.changed_at, self.ticks_since_change) = (!self.closed, time, 0);
        Some(pointer)
    }

    /// Makes every change at once.
    fn catch_up(&mut self) {
        self.closed ^= self.changes.drain(..).len() % 2 == 1;
        self.ticks_since_change = u64::MAX;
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
        self.buttons[button as usize]
            .set(held, Change { time: self.input_time, pointer: self.to.pointer });
    }

    /// Presses a button, and lets go of it.
    pub fn tap(&mut self, button: Button) {
        self.set_button(button, true);
        self.set_button(button, false);
    }

    pub fn set_pull(&mut self, hundredths: NonZeroU8) {
        self.pull = Some(hundredths);
    }

    pub fn set_grab(&mut self, held: bool) {
        self.grab.set(held, Change { time: None, pointer: self.to.pointer });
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

    /// The controls for the tick that ends at `time`. A frame's last tick also takes what happened just
    /// after it, so that no press waits for another frame.
    pub fn controls(
        &mut self,
        time: Duration,
        is_last_tick: bool,
        settings: &Settings,
    ) -> Controls {
        let until = if is_last_tick { Duration::MAX } else { time };
        let mut controls = Controls::default();
        controls.interrupted = std::mem::take(&mut self.interrupted);
        for (button, queue) in Button::ALL.into_iter().zip(&mut self.buttons) {
            queue.tick(until, settings);
            controls.set(button, queue.closed);
        }
        let plunger = &self.buttons[Button::Plunger as usize];
        self.pull.take_if(|_| !plunger.closed && plunger.changes.is_empty());
        controls.pull = self.pull;
        // A press that resumes the game must outlast the interruption, to grab what it is on.
        if !controls.interrupted
            && let Some(pointer) = self.grab.tick(until, settings)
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
