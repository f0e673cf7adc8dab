//! What the keys and the pointer do while the table has them.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    bindings::{Action, Key},
    camera::View,
    debug_aids::DebugAids,
    editor_link::ToggleEditor,
    input::{InputLost, KeyInput, PointerAction, PointerInput},
    latch::Latch,
    layout::Layout,
    levels,
    menu::{Menu, OpenMenu, Page},
    preferences::Preferences,
    session::{Restart, Seek},
    state::{Pace, Screen, Session},
    user_files::UserFiles,
};
use crate::{
    game::Game,
    parts::height_of,
    physics::{Ball, Button, Layer, Position, clock::PacedTick},
    table::Table,
    view::TableView,
};

/// The seconds that a flipper key jumps in a replay.
const JUMP: f64 = 5.0;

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
        .add_observer(click.run_if(in_state(Screen::Playfield)))
        .add_observer(follow_pointer)
        .add_observer(lose_input)
        .add_systems(OnExit(Screen::Playfield), |mut hands: Hands| hands.let_go())
        .add_systems(OnEnter(Screen::Menu), open_menu.run_if(not(resource_exists::<Menu>)));
}

#[derive(SystemParam)]
pub(super) struct Hands<'w> {
    held: ResMut<'w, HeldKeys>,
    latch: ResMut<'w, Latch>,
    pace: Option<Res<'w, State<Pace>>>,
    next_pace: ResMut<'w, NextState<Pace>>,
}

impl Hands<'_> {
    fn let_go(&mut self) {
        self.held.0.clear();
        self.latch.release_all();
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
    preferences: Res<Preferences>,
    mut hands: Hands,
    mut commands: Commands,
) {
    let KeyInput { key, is_pressed, is_repeat, .. } = *input;
    let action = preferences.keys.action(key);
    if is_repeat && action != Some(Action::Step) {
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
    if is_pressed {
        commands.run_system_cached_with(act, action);
    }
}

pub(super) fn open_menu(mut hands: Hands, mut commands: Commands) {
    hands.let_go();
    hands.pause();
    commands.trigger(OpenMenu(Page::Paused));
}

pub(super) fn act(
    In(action): In<Action>,
    (session, table): (Res<State<Session>>, Option<Res<Table>>),
    mut aids: ResMut<DebugAids>,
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
        Action::NewGame => commands.trigger(Restart),
        Action::NextLevel => commands.run_system_cached(levels::go_to_next),
        _ => match action.button().filter(|_| *session == Session::Replay) {
            Some(Button::Left) => return commands.queue(Seek(-JUMP)),
            Some(Button::Right) => return commands.queue(Seek(JUMP)),
            Some(Button::Plunger) if is_running => return hands.pause(),
            _ => {}
        },
    }
    hands.set_pace(Pace::Running);
}

fn click(input: On<PointerInput>, game: Option<Res<Game>>, mut hands: Hands) {
    if input.action == PointerAction::Press {
        // The click that resumes a game takes no ball, since that would stop the game from ranking.
        let is_resuming = hands.is_at(Pace::Paused) && game.is_some_and(|game| game.ranks);
        hands.latch.set_grab(!is_resuming);
        hands.set_pace(Pace::Running);
    } else if input.action == PointerAction::Release {
        hands.latch.set_grab(false);
    }
}

fn follow_pointer(
    input: On<PointerInput>,
    (view, table, balls): (Res<TableView>, Option<Res<Table>>, Query<(&Ball, &Position, &Layer)>),
    (mut pointer, mut latch): (ResMut<Pointer>, ResMut<Latch>),
) {
    if matches!(input.action, PointerAction::Rest | PointerAction::Move) {
        pointer.0 = Some(input.pixel);
        latch.point_at(view.to_table(input.pixel));
    }
    // A ball on a ramp or a deck is seen further up the window than its place on the playfield.
    if let Some(table) = table.filter(|_| input.action == PointerAction::Press) {
        let mut raised =
            balls.iter().filter(|(.., layer)| matches!(layer, Layer::Deck(_) | Layer::Ramp(_)));
        let under = raised.find_map(|(ball, position, &layer)| {
            let at =
                view.to_floor(input.pixel, height_of(table.level().parts(), layer, position.0));
            (at.distance(position.0) < 2.0 * ball.radius).then_some(at)
        });
        under.into_iter().for_each(|at| latch.point_at(at));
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
