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
    state::Pace,
    state::{Screen, Session},
};
use crate::{
    game::{Game, Phase},
    player::storage::Home,
};

/// How long a finished game is left on the table before the chooser opens.
const LINGER: Duration = Duration::from_secs(30);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open)
        .add_observer(initials::ask)
        .add_observer(navigation::press_key.run_if(in_state(Screen::Menu)))
        .add_observer(navigation::point.run_if(in_state(Screen::Menu)))
        .add_observer(navigation::touch.run_if(in_state(Screen::Menu)))
        .add_systems(OnEnter(Screen::Playfield), close)
        .add_systems(OnEnter(Screen::Editor), close)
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
    mut session: ResMut<NextState<Session>>,
    mut options: Options,
    mut commands: Commands,
) {
    let mut menu = Menu::new(event.0);
    if event.0 == Page::Tables {
        options.playlist.refresh(home.as_deref());
        menu.cursor = options.playlist.place_of(options.current.as_deref()).unwrap_or(0);
        commands.insert_resource(options.playlist.level(menu.cursor));
        session.set(Session::Attract);
    }
    commands.insert_resource(options.laid_out(menu));
    commands.set_state_if_neq(Screen::Menu);
}

fn close(mut commands: Commands) {
    commands.remove_resource::<Menu>();
}

fn leave_finished_game(
    (game, pace, time): (Res<Game>, Option<Res<State<Pace>>>, Res<Time<Virtual>>),
    session: Res<State<Session>>,
    mut waited: Local<Duration>,
    mut commands: Commands,
) {
    let is_idle = game.phase == Phase::Over
        && pace.is_some_and(|pace| *pace == Pace::Running)
        && *session == Session::Play;
    *waited = if is_idle { *waited + time.delta() } else { Duration::ZERO };
    if *waited > LINGER {
        commands.trigger(OpenMenu(Page::Tables));
    }
}
