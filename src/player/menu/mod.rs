//! The menus. Each page is laid out here as widgets and marks, and the window only draws them.
//!
//! `pages` says what is on each page, and `form` places it. `navigation` and `pointing` turn input into
//! a `Choice`, and `choices` carries that out.

mod choices;
mod form;
mod item;
mod model;
mod navigation;
mod options;
mod pages;
mod pointing;
mod signing;
#[cfg(test)]
mod tests;

use std::time::Duration;

use bevy::prelude::*;

pub(super) use self::model::OpenMenu;
pub use self::model::{Menu, Page};
use self::{
    model::{Choice, Deafness},
    options::Options,
    signing::Signing,
};
use super::{
    games::{
        results::Ending,
        suspended::{self, Suspended},
    },
    holds::Stakes,
    levels::Playlist,
    scores::HighScores,
    state::{Pace, Screen, Session},
    storage::Home,
};
use crate::{level::CurrentLevel, table::Table};

/// How long a finished game is left on the table, with no menu, before the chooser opens.
const LINGER: Duration = Duration::from_secs(30);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open)
        .add_observer(navigation::press_key.run_if(in_state(Screen::Menu)))
        .add_observer(pointing::point.run_if(in_state(Screen::Menu)))
        .add_observer(pointing::touch.run_if(in_state(Screen::Menu)))
        .add_systems(OnEnter(Screen::Playfield), close)
        .add_systems(OnEnter(Screen::Editor), close)
        .add_systems(Update, (show_ending.run_if(resource_added::<Ending>), leave_finished_game));
}

/// Keeps the page up to date with changes that were not made in the menu.
pub(super) fn lay_out(mut menu: If<ResMut<Menu>>, options: Options) {
    let laid_out = pages::laid_out(menu.clone(), &options);
    menu.set_if_neq(laid_out);
}

/// Opens the chooser at the table of the game that was left last, unless a table has been asked for.
pub(super) fn open_at_start(world: &mut World) {
    if !world.contains_resource::<CurrentLevel>()
        && let Some(source) = world.resource::<Suspended>().last_table().cloned()
    {
        let home = world.get_resource::<Home>().cloned();
        world.resource_mut::<Playlist>().adopt(source.clone(), home.as_ref());
        world.insert_resource(CurrentLevel::new(source));
    }
    world.trigger(OpenMenu(Page::Tables));
}

/// Asks about a game that waits on the table: before another is begun there, and as the program starts.
pub(super) fn offer_suspended_game(
    (table, current, suspended): (If<Res<Table>>, Option<Res<CurrentLevel>>, Res<Suspended>),
    (screen, session, stakes): (Res<State<Screen>>, Res<State<Session>>, Stakes),
    (ending, mut has_started): (Option<Res<Ending>>, Local<bool>),
    mut commands: Commands,
) {
    if current.is_some_and(|current| current.version().is_none()) {
        return;
    }
    let is_first = !std::mem::replace(&mut *has_started, true) && *session == Session::Attract;
    let is_about_to_play = (screen.get(), session.get()) == (&Screen::Playfield, &Session::Play)
        && !stakes.has_game()
        && ending.is_none();
    if (is_first || is_about_to_play) && suspended.on(table.level()).is_some() {
        commands.trigger(OpenMenu(Page::Suspended));
    }
}

fn open(
    event: On<OpenMenu>,
    home: Option<Res<Home>>,
    mut session: ResMut<NextState<Session>>,
    mut options: Options,
    mut commands: Commands,
) {
    let mut menu = Menu::new(event.0, options.list_on_table());
    if event.0 == Page::Tables {
        options.playlist.refresh(home.as_deref());
        let place = options.selected().unwrap_or(0);
        menu.focus = Some(Choice::Table(place));
        commands.insert_resource(options.playlist.level(place));
        commands.queue(suspended::refresh);
        session.set(Session::Attract);
    }
    commands.insert_resource(pages::laid_out(menu, &options));
    commands.set_state_if_neq(Screen::Menu);
}

/// Opens the page of a game's results, under that for its initials if it has a high score.
fn show_ending(
    (ending, table, scores): (Res<Ending>, Res<Table>, Res<HighScores>),
    time: Res<Time<Real>>,
    mut commands: Commands,
) {
    let list = ending.list;
    let mut menu = Menu::new(Page::GameOver, list);
    menu.deafness = Deafness::from(time.elapsed());
    menu.signing = Signing::of(scores.on(table.level(), list), &ending.time);
    if menu.signing.is_some() {
        menu.go(Page::Initials);
    }
    commands.insert_resource(menu);
    commands.run_system_cached(lay_out);
    commands.set_state_if_neq(Screen::Menu);
}

fn close(mut commands: Commands) {
    commands.remove_resource::<Menu>();
}

fn leave_finished_game(
    (ending, pace, time): (Option<Res<Ending>>, Option<Res<State<Pace>>>, Res<Time<Virtual>>),
    mut waited: Local<Duration>,
    mut commands: Commands,
) {
    let is_idle = ending.is_some() && pace.is_some_and(|pace| *pace == Pace::Running);
    *waited = if is_idle { *waited + time.delta() } else { Duration::ZERO };
    if *waited > LINGER {
        commands.trigger(OpenMenu(Page::Tables));
    }
}
