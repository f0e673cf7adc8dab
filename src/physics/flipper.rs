//! A flipper: a tapered bat with inertia, pulled up by a coil and back by a spring.

use bevy::{math::DVec2, prelude::*};

use super::{
    Button, Controls, Joint, Settings, Surface,
    order::SpawnOrder,
    schedule::{Core, Drive, Stage, Tick},
};
use crate::geometry::{Bat, direction};

/// The coil's acceleration of an unloaded bat, in rad/s². It gives a real machine's 25 ms over the
/// usual 51°.
const COIL: f64 = 3900.0;
/// The return spring's acceleration of an unloaded bat, in rad/s². It gives a real machine's 90 ms.
const SPRING: f64 = 235.0;

/// The seconds that the coil's current takes to build up. The slow rise makes a brief tap a soft
/// shot.
const COIL_RISE: f64 = 0.008;
/// The seconds that the coil's current takes to die away.
const COIL_FALL: f64 = 0.002;

/// The bat's greatest speed after the coil's pulse, in rad/s.
///
/// With [realistic dynamics](Settings::is_realistic) the coil is pulsed for only as long as an
/// unloaded stroke takes. A ball that is further out slows the bat more, and so leaves it earlier
/// in the stroke. That spreads the shots evenly.
const AFTER_PULSE: f64 = 20.0;

/// During the pulse a bat gives way to a ball as if it had only this share of its inertia. Each
/// third of the usual bat then covers 9° to 12° of shots.
const PULSED_INERTIA: f64 = 0.45;

/// The least lift at which a rising bat is drawn, in radians. A real one gets there in 10 ms.
const FIRST_DRAWN_LIFT: f64 = 0.07;
/// The inertia of the bat and its linkage, as a number of balls at the tip.
const INERTIA_IN_BALLS: f64 = 2.5;

/// A flipper's shape and strength. Its movement is in [`Swing`].
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component)]
#[require(Swing, SpawnOrder)]
#[non_exhaustive]
pub struct Flipper {
    /// The button that raises it.
    pub button: Button,
    /// The point that it turns about, in mm.
    pub pivot: DVec2,
    /// From the pivot to the centre of the tip, in mm.
    pub length: f64,
    /// Its radius at the pivot, in mm.
    pub base_radius: f64,
    /// Its radius at the tip, in mm.
    pub tip_radius: f64,
    /// Where it points at rest, in radians clockwise from +x.
    pub rest_angle: f64,
    /// Where it points when raised.
    pub raised_angle: f64,
    /// The coil's torque, where 1 is a real machine's.
    pub strength: f64,
    /// The rubber that it is covered with.
    pub surface: Surface,
}

impl Flipper {
    /// The length of a real flipper, in mm.
    pub(crate) const LENGTH: f64 = 70.0;
    pub(crate) const BASE_RADIUS: f64 = 11.5;
    pub(crate) const TIP_RADIUS: f64 = 7.0;
    pub(crate) const STRENGTH: f64 = 1.0;

    /// A real-sized flipper: a right-hand one for [`Button::Right`], otherwise a left-hand one.
    pub fn new(button: Button, pivot: impl Into<DVec2>) -> Self {
        let (rest, raised): (f64, f64) =
            if button == Button::Right { (149.0, 200.0) } else { (31.0, -20.0) };
        Self {
            button,
            pivot: pivot.into(),
            length: Self::LENGTH,
            base_radius: Self::BASE_RADIUS,
            tip_radius: Self::TIP_RADIUS,
            rest_angle: rest.to_radians(),
            raised_angle: raised.to_radians(),
            strength: Self::STRENGTH,
            surface: Surface::FLIPPER,
        }
    }

    /// Where it points, in radians clockwise from +x.
    pub fn angle(&self, swing: &Swing) -> f64 {
        self.rest_angle + self.sense() * swing.lift
    }

    /// Where it is drawn. A stroke starts so slowly that a press late in a frame would show nothing, so a
    /// bat whose coil is on is drawn at least a little raised.
    pub(crate) fn drawn_angle(&self, swing: &Swing) -> f64 {
        let is_starting = self.strength > 0.0 && swing.current > 0.0 && swing.kick > 0.0;
        let least = if is_starting { FIRST_DRAWN_LIFT.min(self.stroke()) } else { 0.0 };
        self.rest_angle + self.sense() * swing.lift.max(least)
    }

    pub(crate) fn bat(&self) -> Bat {
        Bat {
            pivot: self.pivot,
            heel: 0.0,
            length: self.length,
            base_radius: self.base_radius,
            tip_radius: self.tip_radius,
        }
    }

    /// 1 if it rises clockwise, -1 if not.
    pub(crate) fn sense(&self) -> f64 {
        (self.raised_angle - self.rest_angle).signum()
    }

    /// The normal of the striking face at rest, and the direction along that face towards the tip.
    pub(crate) fn resting_face(&self) -> (DVec2, DVec2) {
        let (axis, face) = (direction(self.rest_angle), self.bat().face());
        let normal = axis * face.x + axis.perp() * self.sense() * face.y;
        (normal, -normal.perp() * self.sense())
    }

    /// The radians between its two stops.
    pub(crate) fn stroke(&self) -> f64 {
        (self.raised_angle - self.rest_angle).abs()
    }

    /// The seconds that a whole stroke takes with no ball.
    fn pulse(&self) -> f64 {
        COIL_RISE / 2.0 + (2.0 * self.stroke() / (COIL * self.strength - SPRING).max(0.0)).sqrt()
    }

    #[inline]
    pub(super) fn joint(&self) -> Joint {
        Joint {
            bat: self.bat(),
            rest_angle: self.rest_angle,
            turn: self.sense(),
            slide: None,
            stroke: self.stroke(),
            inertia: INERTIA_IN_BALLS * self.length * self.length,
            surface: self.surface,
        }
    }
}

/// How far through its stroke a [`Flipper`] is.
#[derive(
    Component, Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize, Reflect,
)]
#[reflect(Component)]
pub struct Swing {
    /// Radians from rest towards raised.
    pub(super) lift: f64,
    /// The rate of lift, in rad/s. Against a stop the bat is still, and this is how hard it
    /// presses: a ball must cancel it before the bat gives way.
    pub(super) rate: f64,
    /// What the coil and the spring added to `rate` in this tick.
    pub(super) kick: f64,
    /// The coil's current, from 0 to 1.
    current: f64,
    /// The seconds that the button has been held for, if the coil is pulsed.
    #[serde(default)]
    held: f64,
    /// Whether the pulse is on in this tick.
    #[serde(skip)]
    is_in_pulse: bool,
}

impl Swing {
    /// A swing that starts from rest at `rate`.
    pub(crate) fn setting_off(rate: f64) -> Self {
        Self { rate, ..default() }
    }

    pub(crate) fn lift(&self) -> f64 {
        self.lift
    }

    /// The share of its joint's inertia that a ball meets.
    pub(super) fn inertia_share(&self) -> f64 {
        if self.is_in_pulse { PULSED_INERTIA } else { 1.0 }
    }

    /// Whether a flipper could be in this state.
    pub(crate) fn is_plausible(&self) -> bool {
        [self.lift, self.rate / 1e6, self.current * 100.0].iter().all(|value| value.abs() <= 100.0)
    }

    /// Whether the bat is pressed against one of its stops.
    pub(super) fn is_stopped(&self, stroke: f64) -> bool {
        (self.lift <= 0.0 && self.rate <= 0.0) || (self.lift >= stroke && self.rate >= 0.0)
    }

    /// How fast the bat really lifts, in rad/s.
    pub(super) fn speed(&self, stroke: f64) -> f64 {
        if self.is_stopped(stroke) { 0.0 } else { self.rate }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.register_type::<(Flipper, Swing, Joint, SpawnOrder)>()
        .add_systems(Tick, drive_flippers.in_set(Drive).in_set(Stage::Physics).in_set(Core));
}

/// Applies one tick of torque. As with a ball, the movement itself is `segment_collision`'s.
pub(super) fn drive_flippers(
    mut flippers: Populated<(&Flipper, &mut Swing)>,
    settings: Res<Settings>,
    controls: Res<Controls>,
) {
    let seconds = settings.tick_seconds();
    for (flipper, mut swing) in flippers.iter_mut() {
        // Most of the time only the spring acts, on a bat that is down already.
        if swing.current == 0.0
            && swing.lift == 0.0
            && swing.rate <= 0.0
            && !controls.is_held(flipper.button)
        {
            (swing.kick, swing.rate) = (-SPRING * seconds, -SPRING * seconds);
            continue;
        }
        let (target, ramp) =
            if controls.is_held(flipper.button) { (1.0, COIL_RISE) } else { (0.0, COIL_FALL) };
        let ramping = seconds.min((target - swing.current).abs() * ramp);
        let before = swing.current;
        swing.current = before + (target - before).clamp(-seconds / ramp, seconds / ramp);
        let charge = before.midpoint(swing.current) * ramping + target * (seconds - ramping);

        swing.lift = swing.lift.min(flipper.stroke());
        let speed = swing.speed(flipper.stroke());
        swing.kick = COIL * flipper.strength * charge - SPRING * seconds;
        // A bat that reaches its stop within the tick is driven for only that part of it.
        // Otherwise a shot would jump in speed as the stroke came to take one tick more.
        let (left, full_turn) = (flipper.stroke() - swing.lift, (speed + swing.kick) * seconds);
        if speed > 0.0 && swing.kick > 0.0 && left < full_turn {
            swing.kick *= left / full_turn;
        }
        swing.rate = speed + swing.kick;

        let is_pulsed = target > 0.0 && settings.is_realistic();
        swing.is_in_pulse = is_pulsed && swing.held < flipper.pulse();
        if is_pulsed && !swing.is_in_pulse && left > 0.0 {
            swing.rate = swing.rate.min(AFTER_PULSE);
        }
        swing.held = if is_pulsed { swing.held + seconds } else { 0.0 };
    }
}
