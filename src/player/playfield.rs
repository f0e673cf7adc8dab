//! What the keys and the pointer do while the table has them.

use bevy::{ecs::system::SystemParam, math::DVec2, prelude::*};

use super::{
    bindings::{Action, Key},
    camera::View,
    debug_aids::DebugAids,
    editor_link::ToggleEditor,
    games::results::Ending,
    holds::{Hold, Purpose, Stakes},
    input::{InputLost, KeyInput, PointerAction, PointerInput},
    latch::Latch,
    layout::Layout,
    levels,
    menu::{Menu, OpenMenu, Page},
    preferences::Preferences,
    session::{self, Seek},
    state::{Pace, Screen, Session},
    user_files::UserFiles,
};
use crate::{
    lab::Playback,
    parts::height_of,
    physics::{Ball, Button, Layer, Position, clock::PacedTick},
    table::Table,
    view::TableView,
};

/// The seconds that a flipper key jumps in a replay.
const JUMP: f64 = 5.0;

/// A press is on a ball within this many of its radii from its centre.
const ON_BALL: f64 = 2.0;
/// A pointer that goes this many logical pixels from a ball that it has pressed means to drag it.
const DRAG: f32 = 32.0;

/// Nudges the table once.
#[derive(Event)]
pub(crate) struct Shove(pub Button);

/// The bound keys that are down. Several may hold one button.
#[derive(Resource, Default)]
struct HeldKeys(Vec<Key>);

/// Where the mouse is in the picture, once that is known.
#[derive(Resource, Default)]
pub(super) struct Pointer(Option<Vec2>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HeldKeys>()
        .init_resource::<Pointer>()
        .add_observer(press_key.run_if(in_state(Screen::Playfield)))
        .init_resource::<Hold>()
        .add_observer(shove.run_if(in_state(Pace::Running)))
        .add_observer(point)
        .add_observer(lose_input)
        .add_systems(OnExit(Screen::Playfield), |mut hands: Hands| hands.let_go())
        .add_systems(OnEnter(Screen::Menu), open_menu.run_if(not(resource_exists::<Menu>)));
}

#[derive(SystemParam)]
pub(super) struct Hands<'w> {
    held: ResMut<'w, HeldKeys>,
    latch: ResMut<'w, Latch>,
    hold: ResMut<'w, Hold>,
    time: Res<'w, Time<Real>>,
    pace: Option<Res<'w, State<Pace>>>,
    next_pace: ResMut<'w, NextState<Pace>>,
}

impl Hands<'_> {
    fn let_go(&mut self) {
        self.held.0.clear();
        self.latch.release_all();
        *self.hold = Hold::None;
    }

    fn pause(&mut self) {
        self.set_pace(Pace::Paused);
        self.latch.interrupt();
    }

    fn is_at(&self, pace: Pace) -> bool {
        self.pace.as_ref().is_some_and(|now| *now.get() == pace)
    }

    fn set_pace(&mut self, pace: Pace) {
        if !self.is_at(pace) {
            self.next_pace.set(pace);
        }
    }
}

fn press_key(
    input: On<KeyInput>,
    (preferences, stakes): (Res<Preferences>, Stakes),
    mut hands: Hands,
    mut commands: Commands,
) {
    let KeyInput { key, is_pressed, is_repeat, .. } = *input;
    let action = preferences.keys.action(key);
    if is_repeat && (action != Some(Action::Step) || stakes.has_rank()) {
        return;
    }
    if is_pressed && Key::MENU.contains(&key) {
        return commands.run_system_cached(open_menu);
    }
    let Some(action) = action else {
        return;
    };
    hands.held.0.retain(|&held| held != key);
    hands.held.0.extend(is_pressed.then_some(key));
    if let Some(button) = action.button() {
        let is_held =
            hands.held.0.iter().any(|&held| preferences.keys.action(held) == Some(action));
        hands.latch.set_button(button, is_held);
    }
    let now = hands.time.elapsed();
    if is_pressed && stakes.needs_hold(action) {
        *hands.hold = Hold::Held(Purpose::Act(action), now);
    } else if is_pressed {
        commands.run_system_cached_with(act, action);
    } else if hands.hold.purpose() == Some(Purpose::Act(action)) && !hands.hold.is_done(now) {
        hands.hold.let_go(now);
    }
}

/// Does what a control has been held for, once it has been held for long enough. A ball that is dragged
/// away is picked up at once.
pub(super) fn finish_hold(
    (view, pointer): (Res<TableView>, Res<Pointer>),
    mut hands: Hands,
    mut commands: Commands,
) {
    let is_done = hands.hold.is_done(hands.time.elapsed());
    match (hands.hold.purpose(), pointer.0) {
        (Some(Purpose::Act(action)), _) if is_done => commands.run_system_cached_with(act, action),
        (Some(Purpose::Grab { place, pixel }), Some(now))
            if is_done || now.distance(pixel) > DRAG =>
        {
            hands.latch.point_at(place);
            hands.latch.set_grab(true);
            hands.latch.point_at(if now == pixel { place } else { view.to_table(now) });
        }
        _ => return,
    }
    *hands.hold = Hold::None;
}

fn shove(shove: On<Shove>, mut latch: ResMut<Latch>) {
    latch.tap(shove.0);
}

pub(super) fn open_menu(ending: Option<Res<Ending>>, mut hands: Hands, mut commands: Commands) {
    hands.let_go();
    hands.pause();
    commands.trigger(OpenMenu(if ending.is_some() { Page::GameOver } else { Page::Paused }));
}

pub(super) fn act(
    In(action): In<Action>,
    (session, table): (Res<State<Session>>, Option<Res<Table>>),
    (mut aids, playback): (ResMut<DebugAids>, Option<Res<Playback>>),
    mut hands: Hands,
    mut commands: Commands,
) {
    let is_running = hands.is_at(Pace::Running);
    match action {
        Action::Camera => return commands.run_system_cached(change_camera),
        Action::Colliders => return aids.colliders ^= true,
        Action::Rules => return aids.rules ^= true,
        Action::SlowMotion => return aids.slow_motion ^= true,
        Action::Step if is_running || table.is_none() => return hands.set_pace(Pace::Paused),
        Action::Step => return commands.run_schedule(PacedTick),
        Action::Pause if is_running => return hands.pause(),
        Action::Edit => return commands.trigger(ToggleEditor),
        Action::NewGame => commands.queue(session::new_game),
        Action::NextLevel => commands.run_system_cached(levels::go_to_next),
        _ => match action.button().filter(|_| *session == Session::Replay) {
            Some(Button::Left) => return commands.queue(Seek(-JUMP)),
            Some(Button::Right) => return commands.queue(Seek(JUMP)),
            Some(Button::Plunger) if playback.is_some_and(|playback| playback.is_over()) => {
                commands.queue(Seek(f64::NEG_INFINITY))
            }
            Some(Button::Plunger) if is_running => return hands.pause(),
            _ => {}
        },
    }
    hands.set_pace(Pace::Running);
}

fn point(
    input: On<PointerInput>,
    (view, table, balls): (Res<TableView>, Option<Res<Table>>, Query<(&Ball, &Position, &Layer)>),
    (stakes, mut pointer, mut hands): (Stakes, ResMut<Pointer>, Hands),
    mut commands: Commands,
) {
    let (PointerInput { action, pixel }, now) = (*input, hands.time.elapsed());
    let is_taking = matches!(hands.hold.purpose(), Some(Purpose::Grab { .. }));
    // A ball on a ramp or a deck is seen further up the window than its place on the playfield.
    let on_ball = || -> Option<DVec2> {
        let parts = table.as_ref()?.level().parts();
        balls.iter().find_map(|(ball, position, &layer)| {
            let is_raised = matches!(layer, Layer::Deck(_) | Layer::Ramp(_));
            let floor = if is_raised { height_of(parts, layer, position.0) } else { 0.0 };
            Some(view.to_floor(pixel, floor))
                .filter(|at| at.distance(position.0) <= ON_BALL * ball.radius)
        })
    };
    match action {
        PointerAction::Rest | PointerAction::Move => {
            pointer.0 = Some(pixel);
            hands.latch.point_at(view.to_table(pixel));
            if is_taking {
                commands.run_system_cached(finish_hold);
            }
        }
        // There is a pace only while the table has the pointer.
        PointerAction::Press if hands.pace.is_some() => {
            match on_ball() {
                Some(place) if stakes.has_rank() && hands.is_at(Pace::Running) => {
                    *hands.hold = Hold::Held(Purpose::Grab { place, pixel }, now)
                }
                _ if stakes.has_rank() => {}
                place => {
                    place.into_iter().for_each(|place| hands.latch.point_at(place));
                    hands.latch.set_grab(true);
                }
            }
            hands.set_pace(Pace::Running);
        }
        PointerAction::Release if is_taking => hands.hold.let_go(now),
        PointerAction::Release => hands.latch.set_grab(false),
        PointerAction::Press | PointerAction::ScrollUp | PointerAction::ScrollDown => {}
    }
}

/// Moves the pointer with the camera, since a mouse that lies still then points at another place.
pub(super) fn follow_camera(view: Res<TableView>, pointer: Res<Pointer>, mut latch: ResMut<Latch>) {
    if let Some(pixel) = pointer.0.filter(|_| view.is_changed()) {
        latch.point_at(view.to_table(pixel));
    }
}

fn change_camera(layout: Res<Layout>, mut preferences: ResMut<Preferences>, mut files: UserFiles) {
    let step = View::step(&preferences, &layout, false);
    preferences.change(&mut files, step);
}

fn lose_input(_: On<InputLost>, session: Res<State<Session>>, mut hands: Hands) {
    hands.let_go();
    if *session != Session::Attract {
        hands.pause();
    }
}
