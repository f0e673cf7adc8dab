//! Who is working the controls, and what happens as their game starts and ends.

use std::time::Duration;

use bevy::prelude::*;

use super::{Menu, Pace, Page, Study, latch::Latch, menu, recordings, scores};
use crate::{
    game::{self, Game, Phase, Setup},
    lab::{Autoplayer, Playback, Recorder, Replay, Skill},
    level::Level,
    physics::{Controls, Settings, run_ticks},
    table::Table,
};

/// How long a finished game is left on the table before the autoplayer takes over.
const LINGER: Duration = Duration::from_secs(30);

#[derive(Resource)]
pub(crate) enum Session {
    /// There is a recorder until the game is over. A sandbox has none.
    Person(Option<Recorder>),
    Attract(Box<Autoplayer>),
    Watching(Playback),
}

/// How many play the next game.
#[derive(Resource, Clone, Copy)]
pub(crate) struct Players(pub u8);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Session::Person(None))
        .insert_resource(Players(1))
        .add_systems(Update, leave_finished_game.run_if(resource_exists::<Game>))
        .add_systems(
            Last,
            stop_recording.after(bevy::window::ExitSystems).run_if(on_message::<AppExit>),
        );
}

/// Starts a game on `level`: the autoplayer's if the chooser is open, or else the person's.
pub(crate) fn start(world: &mut World, level: &Level) {
    stop_recording(world);
    let setup = Setup::seeded(fastrand::u64(..) >> 16);
    let session = if world.get_resource::<Menu>().is_some_and(Menu::is_choosing) {
        game::start_with(world, level, setup);
        Session::Attract(Box::new(Autoplayer::new(level, &[], Skill::Average, setup.seed)))
    } else {
        let setup = setup.with_players(world.resource::<Players>().0);
        Session::Person(Some(Recorder::begin(world, level, setup)).filter(|_| level.is_game()))
    };
    world.insert_resource(session);
}

/// Starts the game on the table again, or the replay.
pub(super) fn restart(world: &mut World) {
    if matches!(world.resource(), Session::Watching(_)) {
        seek(world, f64::NEG_INFINITY);
    } else if let Some(level) = world.get_resource::<Table>().map(|table| table.level().clone()) {
        start(world, &level);
    }
}

/// Carries the game over to an edited `level`, in a new recording.
pub(crate) fn swap(world: &mut World, level: &Level) {
    let old = world.get_resource::<Table>().map(Table::level);
    if old == Some(level) {
        return;
    }
    if old.is_none_or(|old| old.is_game() != level.is_game())
        || !matches!(world.resource(), Session::Person(_))
    {
        return start(world, level);
    }
    let was_recording = matches!(world.resource(), Session::Person(Some(_)));
    stop_recording(world);
    game::swap_level(world, level);
    let recorder = was_recording.then(|| Recorder::resume(world)).flatten();
    world.insert_resource(Session::Person(recorder));
}

pub(super) fn watch(world: &mut World, replay: Replay, from: f64) {
    let mut playback = Playback::begin(replay, world);
    playback.skip(world, from);
    world.insert_resource(Session::Watching(playback));
}

/// Jumps forwards or back in a replay.
pub(super) fn seek(world: &mut World, seconds: f64) {
    if let Session::Watching(playback) = world.resource() {
        watch(world, playback.replay.clone(), (playback.seconds() + seconds).max(0.0));
    }
}

pub(super) fn run_tick(world: &mut World) {
    let (time, settings) =
        (world.resource::<Time<Fixed>>().elapsed(), *world.resource::<Settings>());
    let own = world.resource_mut::<Latch>().controls(time, &settings);
    let plain = |world: &mut World, controls: Controls| {
        *world.resource_mut() = controls;
        run_ticks(world, 1);
    };
    // Taking the resource out of the world and putting it back would cost more than the tick.
    let mut session = std::mem::replace(&mut *world.resource_mut(), Session::Person(None));
    match &mut session {
        Session::Person(Some(recorder)) => recorder.run(world, own, 1),
        Session::Person(None) => plain(world, own),
        Session::Attract(autoplayer) => {
            let (controls, _) = autoplayer.controls(world);
            plain(world, controls);
        }
        Session::Watching(playback) if playback.is_over() => {}
        Session::Watching(playback) => playback.run(world, 1),
    }
    let is_helped =
        world.resource::<Study>().slow_motion || *world.resource::<Pace>() != Pace::Running;
    let is_over = world.get_resource_mut::<Game>().is_some_and(|mut game| {
        game.ranks &= !is_helped;
        game.phase == Phase::Over
    });
    *world.resource_mut() = session;
    match world.resource() {
        Session::Person(Some(_)) if is_over => finish(world),
        Session::Attract(_) if is_over => restart(world),
        _ => {}
    }
}

/// The scores are written in the very tick that ends the game, before any initials are asked for.
fn finish(world: &mut World) {
    let (level, game) =
        (world.resource::<Table>().level().clone(), world.resource::<Game>().clone());
    let entries = scores::enter(world, &level, &game);
    stop_recording(world);
    menu::ask_initials(world, level, entries);
}

fn stop_recording(world: &mut World) {
    if let Session::Person(recorder) = &mut *world.resource_mut()
        && let Some(recorder) = recorder.take().filter(Recorder::has_input)
    {
        let replay = recorder.finish(world);
        recordings::keep(world, &replay);
    }
}

fn leave_finished_game(
    (game, session, pace): (Res<Game>, Res<Session>, Res<Pace>),
    (time, open_menu): (Res<Time<Virtual>>, Option<Res<Menu>>),
    mut waited: Local<Duration>,
    mut commands: Commands,
) {
    let is_idle = game.phase == Phase::Over
        && matches!(*session, Session::Person(_))
        && *pace == Pace::Running;
    *waited = if is_idle && open_menu.is_none() { *waited + time.delta() } else { Duration::ZERO };
    if *waited > LINGER {
        commands.queue(|world: &mut World| menu::open(world, Page::Tables));
    }
}
