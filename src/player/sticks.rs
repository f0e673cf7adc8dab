//! A gamepad's sticks. The left one nudges, or moves through a menu, and the right one is the plunger.

use std::{collections::VecDeque, num::NonZeroU8, time::Duration};

use bevy::prelude::*;

use super::{
    bindings::Key,
    input::{Device, InputLost, KeyInput, StickInput},
    latch::Latch,
    playfield::Shove,
    state::{Pace, Screen},
};
use crate::physics::Button;

/// A stick counts as flicked once it has gone this share of its travel.
const FLICKED: f32 = 0.7;
/// A stick is at rest within this share of its travel, which allows for a worn one.
const AT_REST: f32 = 0.2;
/// The share of a stick's travel that is a full pull. Few sticks reach their very end.
const FULL_PULL: f32 = 0.95;
/// A stick that is let go springs back within this time, so the plunger lags it by as much on the way in.
const SPRING_BACK: Duration = Duration::from_millis(120);

#[derive(Resource, Default)]
struct Sticks {
    /// Whether each axis of the left stick has been flicked, and has not come back.
    is_flicked: [bool; 2],
    /// How far the right stick is pulled, from 0 to 1, while it holds the plunger.
    pull: Option<f32>,
    /// The pulls that it has lately left, each with the time at which it did.
    earlier: VecDeque<(Duration, f32)>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sticks>()
        .add_observer(flick)
        .add_observer(pull.run_if(in_state(Screen::Playfield)))
        .add_observer(|_: On<InputLost>, mut sticks: ResMut<Sticks>| sticks.pull = None)
        .add_systems(OnExit(Screen::Playfield), |mut sticks: ResMut<Sticks>| sticks.pull = None)
        .add_systems(Update, follow_pull);
}

fn flick(
    input: On<StickInput>,
    (mut sticks, mut device): (ResMut<Sticks>, ResMut<Device>),
    screen: Res<State<Screen>>,
    mut commands: Commands,
) {
    let StickInput { axis, value } = *input;
    let axes = [GamepadAxis::LeftStickX, GamepadAxis::LeftStickY];
    let Some(axis) = axes.iter().position(|own| *own == axis) else { return };
    sticks.is_flicked[axis] &= value.abs() > AT_REST;
    if value.abs() < FLICKED || sticks.is_flicked.contains(&true) {
        return;
    }
    (sticks.is_flicked[axis], *device) = (true, Device::Gamepad);
    let (arrow, nudge) = match (axis, value > 0.0) {
        (0, false) => (GamepadButton::DPadLeft, Some(Button::NudgeLeft)),
        (0, true) => (GamepadButton::DPadRight, Some(Button::NudgeRight)),
        (_, true) => (GamepadButton::DPadUp, Some(Button::NudgeUp)),
        (_, false) => (GamepadButton::DPadDown, None),
    };
    if *screen == Screen::Menu {
        commands.trigger(KeyInput::of_button(Key::Gamepad(arrow), true));
    } else if let Some(nudge) = nudge {
        commands.trigger(Shove(nudge));
    }
}

fn pull(
    input: On<StickInput>,
    (mut sticks, mut latch, time): (ResMut<Sticks>, ResMut<Latch>, Res<Time<Real>>),
    mut commands: Commands,
) {
    if input.axis != GamepadAxis::RightStickY {
        return;
    }
    let share = ((-input.value - AT_REST) / (FULL_PULL - AT_REST)).min(1.0);
    let before = std::mem::replace(&mut sticks.pull, (share > 0.0).then_some(share));
    match (before, sticks.pull) {
        (None, None) => return,
        (None, Some(_)) => {
            sticks.earlier.clear();
            latch.set_button(Button::Plunger, true);
            commands.set_state_if_neq(Pace::Running);
        }
        (Some(_), None) => latch.set_button(Button::Plunger, false),
        (Some(_), Some(_)) => {}
    }
    sticks.earlier.extend(before.map(|share| (time.elapsed(), share)));
    sticks.set_pull(&mut latch, time.elapsed());
}

/// Lets the plunger catch up with a stick that has been eased forwards, and is held there.
fn follow_pull(mut sticks: ResMut<Sticks>, mut latch: ResMut<Latch>, time: Res<Time<Real>>) {
    if sticks.pull.is_some() {
        sticks.set_pull(&mut latch, time.elapsed());
    }
}

impl Sticks {
    fn set_pull(&mut self, latch: &mut Latch, now: Duration) {
        self.earlier.retain(|&(left_at, _)| now < left_at + SPRING_BACK);
        let furthest =
            self.earlier.iter().map(|&(_, share)| share).chain(self.pull).fold(0.0, f32::max);
        latch.set_pull(NonZeroU8::new((100.0 * furthest).round() as u8).unwrap_or(NonZeroU8::MIN));
    }
}
