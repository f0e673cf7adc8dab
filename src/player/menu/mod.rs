//! The menus, as rows with a cursor. The window only draws them.

mod initials;
mod model;
mod navigation;
mod pages;

use std::time::Duration;

use bevy::prelude::*;

pub(super) use self::model::OpenMenu;
pub use self::model::{Menu, Page};
use self::pages::Options;
pub(crate) use self::{
    initials::TouchKey,
    model::{Row, Signing},
};
use super::{
    pace::Pace,
    state::{Screen, Session},
};
use crate::{
    game::{Game, Phase},
    storage::Home,
};

/// How long a finished game is left on the table before the chooser opens.
const LINGER: Duration = Duration::from_secs(30);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open)
        .add_observer(enter_screen)
        .add_observer(leave_screen)
        .add_observer(initials::ask)
        .add_observer(navigation::press_key.run_if(in_state(Screen::Menu)))
        .add_observer(navigation::point.run_if(in_state(Screen::Menu)))
        .add_observer(navigation::touch.run_if(in_state(Screen::Menu)))
        .add_systems(OnEnter(Screen::Editor), |mut commands: Commands| {
            commands.remove_resource::<Menu>();
        })
        .add_systems(Update, leave_finished_game.run_if(resource_exists::<Game>));
}

/// Keeps the rows up to date with changes that were not made in the menu.
pub(super) fn lay_out(mut menu: If<ResMut<Menu>>, options: Options) {
    let laid_out = options.laid_out(menu.clone());
    menu.set_if_neq(laid_out);
}

fn open(
    event: On<OpenMenu>,
    home: Option<Res<Home>>,
    (mut pace, mut session): (ResMut<Pace>, ResMut<NextState<Session>>),
    mut options: Options,
    mut commands: Commands,
) {
    let mut menu = Menu::new(event.0);
    if event.0 == Page::Tables {
        options.playlist.refresh(home.as_deref());
        menu.cursor = options.playlist.place_of(options.current.as_deref()).unwrap_or(0);
        commands.insert_resource(options.playlist.level(menu.cursor));
        *pace = Pace::Running;
        session.set(Session::Attract);
    }
    commands.insert_resource(options.laid_out(menu));
}

/// The screen follows the public resource, which a host may also insert or remove.
fn enter_screen(_: On<Add, Menu>, mut next: ResMut<NextState<Screen>>) {
    next.set(Screen::Menu);
}

fn leave_screen(_: On<Remove, Menu>, now: Res<State<Screen>>, mut next: ResMut<NextState<Screen>>) {
    if *now != Screen::Editor {
        next.set(Screen::Playfield);
    }
}

fn leave_finished_game(
    (game, pace, time): (Res<Game>, Res<Pace>, Res<Time<Virtual>>),
    (session, screen): (Res<State<Session>>, Res<State<Screen>>),
    mut waited: Local<Duration>,
    mut commands: Commands,
) {
    let is_idle = game.phase == Phase::Over
        && *pace == Pace::Running
        && (*session.get(), *screen.get()) == (Session::Play, Screen::Playfield);
    *waited = if is_idle { *waited + time.delta() } else { Duration::ZERO };
    if *waited > LINGER {
        commands.trigger(OpenMenu(Page::Tables));
    }
}
