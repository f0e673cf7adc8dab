//! What fingers do while the table has them.

use std::{num::NonZeroU8, time::Duration};

use bevy::{ecs::system::SystemParam, input::touch::TouchPhase, math::DVec2, prelude::*};

use super::{
    bindings::Action,
    input::{FingerInput, InputLost},
    latch::Latch,
    layout::Layout,
    playfield::{act, open_menu},
    preferences,
    state::{Pace, Screen},
};
use crate::{
    game::{Game, Phase},
    lab::Playback,
    parts::cabinet::Origin,
    physics::{Ball, Button, Layer, Position},
    table::{Plunger, Table},
    view::TableView,
};

/// How far a finger goes down before it takes the plunger, in logical pixels. A thumb on a flipper
/// drifts less.
const SLACK: f32 = 24.0;
/// How much further a finger goes for a full pull, in logical pixels.
const FULL_PULL: f32 = 140.0;
/// Near the bottom edge the slack takes no more than this share of the finger's room, and as much is
/// left over after a full pull.
const EDGE_SHARE: f32 = 0.2;
/// A finger is on the plunger from this far above its ball, and this far to each side, in logical pixels.
const ON_PLUNGER: f32 = 36.0;

/// The logical pixels that a swipe covers.
const SWIPE: f32 = 48.0;
/// The longest that a swipe takes.
const SWIPE_TIME: Duration = Duration::from_millis(250);
/// A finger nudges no more often than this, so that one long swipe cannot tilt.
const NUDGE_EVERY: Duration = Duration::from_millis(600);

/// How far from a ball's edge a finger still takes it, in logical pixels.
const REACH: f32 = 28.0;

#[derive(Resource, Default)]
struct Fingers(Vec<Finger>);

struct Finger {
    id: u64,
    role: Role,
    start: Vec2,
    /// Where and when the movement that may be a swipe began.
    anchor: (Vec2, Duration),
    may_nudge_at: Duration,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Flipper(Button),
    /// It is where a pull is expected, so it works this flipper only if it is lifted without one.
    Undecided(Button),
    Plunger,
    /// It holds a ball that is this far from it, in mm.
    Drag(DVec2),
    /// It has done its job, and waits to be lifted.
    Spent,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fingers>()
        .add_observer(touch.run_if(in_state(Screen::Playfield)))
        .add_observer(|_: On<InputLost>, mut fingers: ResMut<Fingers>| fingers.0.clear())
        .add_systems(OnExit(Screen::Playfield), |mut fingers: ResMut<Fingers>| fingers.0.clear());
}

#[derive(SystemParam)]
struct Gestures<'w, 's> {
    fingers: ResMut<'w, Fingers>,
    latch: ResMut<'w, Latch>,
    table: Option<Res<'w, Table>>,
    view: Res<'w, TableView>,
    layout: Res<'w, Layout>,
    time: Res<'w, Time<Real>>,
    game: Option<Res<'w, Game>>,
    playback: Option<Res<'w, Playback>>,
    balls: Query<'w, 's, (&'static Ball, &'static Position)>,
    layers: Query<'w, 's, (&'static Origin, &'static Layer)>,
    plungers: Query<'w, 's, &'static Plunger>,
    commands: Commands<'w, 's>,
}

fn touch(input: On<FingerInput>, mut gestures: Gestures) {
    let FingerInput { id, phase, pixel } = *input;
    let known = gestures.fingers.0.iter().position(|finger| finger.id == id);
    match (phase, known.map(|place| gestures.fingers.0.swap_remove(place))) {
        (TouchPhase::Started, old) => {
            old.into_iter().for_each(|old| gestures.lift(old.role));
            gestures.put_down(id, pixel);
        }
        (TouchPhase::Moved, Some(mut finger)) => {
            gestures.slide(&mut finger, pixel);
            gestures.fingers.0.push(finger);
        }
        (TouchPhase::Ended, Some(Finger { role: Role::Undecided(button), .. })) => {
            gestures.latch.tap(button)
        }
        (TouchPhase::Ended, Some(finger)) => gestures.lift(finger.role),
        (TouchPhase::Canceled, Some(finger)) => {
            gestures.lift(finger.role);
            // The system has taken the finger, which must neither plunge nor throw.
            if matches!(finger.role, Role::Plunger | Role::Drag(_)) {
                gestures.latch.interrupt();
            }
        }
        (_, None) => {}
    }
}

impl Gestures<'_, '_> {
    fn put_down(&mut self, id: u64, pixel: Vec2) {
        if self.layout.is_touch && self.layout.menu_button().contains(pixel) {
            return self.commands.run_system_cached(open_menu);
        }
        let role = if let Some(ball) = self.ball_to_drag(pixel) {
            self.latch.point_at(ball);
            self.latch.set_grab(true);
            self.commands.set_state(Pace::Running);
            Role::Drag(ball - self.view.to_table(pixel))
        } else {
            let (button, action) = match pixel.x < self.layout.window.x / 2.0 {
                true => (Button::Left, Action::LeftFlipper),
                false => (Button::Right, Action::RightFlipper),
            };
            self.commands.run_system_cached_with(act, action);
            if self.expects_pull(pixel) {
                Role::Undecided(button)
            } else {
                self.latch.set_button(button, true);
                Role::Flipper(button)
            }
        };
        let now = self.time.elapsed();
        let finger = Finger { id, role, start: pixel, anchor: (pixel, now), may_nudge_at: now };
        self.fingers.0.push(finger);
    }

    /// The ball that a finger takes. Only a sandbox's balls can be taken, and one at a time.
    fn ball_to_drag(&self, pixel: Vec2) -> Option<DVec2> {
        if self.game.is_some()
            || self.fingers.0.iter().any(|finger| matches!(finger.role, Role::Drag(_)))
        {
            return None;
        }
        let place = self.view.to_table(pixel);
        let gaps = self.balls.iter().map(|(ball, at)| (at.0, at.distance(place) - ball.radius));
        let (ball, gap) = gaps.min_by(|a, b| a.1.total_cmp(&b.1))?;
        (gap <= f64::from(REACH / self.view.pixels_per_mm)).then_some(ball)
    }

    fn slide(&mut self, finger: &mut Finger, pixel: Vec2) {
        let moved = pixel - finger.start;
        let pulled = if moved.y > moved.x.abs() { moved.y } else { 0.0 };
        match finger.role {
            Role::Drag(offset) => self.latch.point_at(self.view.to_table(pixel) + offset),
            Role::Plunger => self.pull(finger.start, pixel),
            Role::Flipper(_) if pulled > SLACK + SWIPE && self.is_over() => {
                self.lift(std::mem::replace(&mut finger.role, Role::Spent));
                // The plunger starts a replay again.
                let action =
                    if self.playback.is_some() { Action::Plunger } else { Action::NewGame };
                self.commands.run_system_cached_with(act, action);
            }
            Role::Flipper(_) | Role::Undecided(_)
                if pulled > self.travel(finger.start).0 && self.may_plunge() =>
            {
                self.lift(std::mem::replace(&mut finger.role, Role::Plunger));
                self.latch.set_button(Button::Plunger, true);
                self.pull(finger.start, pixel);
            }
            Role::Flipper(_) | Role::Undecided(_) => self.swipe(finger, pixel),
            Role::Spent => {}
        }
    }

    fn is_over(&self) -> bool {
        match &self.playback {
            Some(playback) => playback.is_over(),
            None => self.game.as_ref().is_some_and(|game| game.phase == Phase::Over),
        }
    }

    /// The balls that wait for the player to shoot them.
    fn waiting_balls(&self) -> impl Iterator<Item = DVec2> {
        let is_waiting = |&(ball, at): &(&Ball, &Position)| {
            self.plungers
                .iter()
                .any(|plunger| plunger.waits_for_player() && plunger.holds(ball, at.0))
        };
        self.balls.iter().filter(is_waiting).map(|(_, at)| at.0)
    }

    fn rule_awaits_plunger(&self) -> bool {
        let game = self.game.as_ref().zip(self.table.as_ref());
        game.is_some_and(|(game, table)| game.awaits(Button::Plunger, table.level()))
    }

    /// Whether a rule waits for the plunger while no ball needs a flipper.
    fn is_choosing(&self) -> bool {
        let is_in_play = |(origin, layer): (&Origin, &Layer)| {
            *origin == Origin::Plunger && *layer != Layer::Sunk
        };
        !self.layers.iter().any(is_in_play) && self.rule_awaits_plunger()
    }

    fn expects_pull(&self, pixel: Vec2) -> bool {
        let is_on_plunger = |ball| {
            let offset = pixel - self.view.to_window(ball);
            offset.x.abs() < ON_PLUNGER && offset.y > -ON_PLUNGER
        };
        self.playback.is_none() && (self.is_choosing() || self.waiting_balls().any(is_on_plunger))
    }

    fn may_plunge(&self) -> bool {
        self.fingers.0.iter().all(|finger| finger.role != Role::Plunger)
            && (self.waiting_balls().next().is_some() || self.is_choosing())
    }

    /// The slack of a pull from `start`, and how much further a full one goes. Both end within the window.
    fn travel(&self, start: Vec2) -> (f32, f32) {
        let room = (self.layout.window.y - start.y).max(1.0);
        let slack = SLACK.min(EDGE_SHARE * room);
        (slack, FULL_PULL.min(room - 2.0 * slack))
    }

    fn pull(&mut self, start: Vec2, pixel: Vec2) {
        let (slack, full) = self.travel(start);
        let hundredths = (100.0 * (pixel.y - start.y - slack) / full).min(100.0) as u8;
        self.latch.set_pull(NonZeroU8::new(hundredths).unwrap_or(NonZeroU8::MIN));
    }

    fn swipe(&mut self, finger: &mut Finger, pixel: Vec2) {
        let (now, (from, since)) = (self.time.elapsed(), finger.anchor);
        let way = pixel - from;
        let button = match way.x.abs() > way.y.abs() {
            true if way.x < 0.0 => Some(Button::NudgeLeft),
            true => Some(Button::NudgeRight),
            false if way.y < 0.0 => Some(Button::NudgeUp),
            false => self.rule_awaits_plunger().then_some(Button::Plunger),
        };
        let is_swipe = way.length() >= SWIPE;
        if let Some(button) = button.filter(|_| is_swipe && now >= finger.may_nudge_at) {
            self.latch.tap(button);
            if matches!(finger.role, Role::Undecided(_)) {
                finger.role = Role::Spent;
            }
            finger.may_nudge_at = now + NUDGE_EVERY;
        }
        if is_swipe || now > since + SWIPE_TIME {
            finger.anchor = (pixel, now);
        }
    }

    /// Ends a `role`. Its finger has already been taken out of the list.
    fn lift(&mut self, role: Role) {
        match role {
            Role::Flipper(button) => {
                self.latch
                    .set_button(button, self.fingers.0.iter().any(|finger| finger.role == role));
            }
            Role::Plunger => {
                self.latch.set_button(Button::Plunger, false);
                self.commands.queue(preferences::change(|settings| settings.touch_guide = false));
            }
            Role::Drag(_) => self.latch.set_grab(false),
            Role::Undecided(_) | Role::Spent => {}
        }
    }
}
