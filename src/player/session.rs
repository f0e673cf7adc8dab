//! What happens in each [`Session`]: as its game starts, in every tick, and as the game ends.

use bevy::prelude::*;

use super::{
    debug_aids::DebugAids,
    latch::Latch,
    practice::{self, Practice},
    preferences::Preferences,
    recordings::{self, Recording},
    scores::{HighScore, HighScores},
    state::{Pace, Session},
    user_files::UserFiles,
};
use crate::{
    game::{self, Challenge, Game, Phase, Setup},
    lab::{Autoplayer, Playback, Recorder, Replay, Skill},
    level::Level,
    physics::{
        Controls, Settings,
        clock::{Paced, PacedTick, TickClock},
    },
    table::Table,
};

/// How many play the next game, and in what challenge.
#[derive(Resource, Clone, Copy)]
pub(crate) struct NextGame {
    pub players: u8,
    pub challenge: Option<Challenge>,
}

/// The level of the next game, if that is not the one on the table.
#[derive(Resource)]
struct NextLevel(Level);

#[derive(Resource)]
struct AttractPlayer(Autoplayer);

/// Starts the game on the table again, or the replay.
#[derive(Event)]
pub(super) struct Restart;

/// A finished game's scores have been written, and these have placed.
#[derive(Event)]
pub(super) struct ScoresPlaced {
    pub level: Level,
    pub challenge: Option<Challenge>,
    pub entries: Vec<HighScore>,
}

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(NextGame { players: 1, challenge: None })
        .add_observer(restart)
        .add_systems(OnEnter(Session::Play), start_game)
        .add_systems(OnExit(Session::Play), recordings::close)
        .add_systems(OnEnter(Session::Attract), start_attract)
        .add_systems(OnExit(Session::Attract), remove::<AttractPlayer>)
        .add_systems(OnExit(Session::Replay), remove::<Playback>)
        .add_systems(
            Last,
            (recordings::note_ending, recordings::close.run_if(on_message::<AppExit>))
                .chain()
                .after(bevy::window::ExitSystems),
        );

    let before = (
        read_latch,
        autoplay.run_if(in_state(Session::Attract)),
        play_back.run_if(in_state(Session::Replay)),
        practice::feed.run_if(resource_exists::<Practice>),
    );
    let after = (
        note_help,
        record.run_if(resource_exists::<Recording>),
        verify.run_if(resource_exists::<Playback>),
        (enter_scores, recordings::close)
            .chain()
            .run_if(resource_exists::<Recording>.and_then(is_over)),
        start_again.run_if(in_state(Session::Attract).and_then(is_over)),
    );
    app.configure_sets(PacedTick, Paced::Tick.run_if(has_ticks_left)).add_systems(
        PacedTick,
        (
            before.chain().in_set(Paced::Before),
            after.chain().run_if(has_ticks_left).in_set(Paced::After),
        ),
    );
}

/// Starts a new game on `level` at the next change of state.
pub(crate) fn start(world: &mut World, level: &Level, session: Session) {
    world.insert_resource(NextLevel(level.clone()));
    world.resource_mut::<NextState<Session>>().set(session);
}

/// Carries a person's game over to an edited `level`, in a new recording. Any other starts again.
pub(crate) fn swap(world: &mut World, level: &Level) {
    let session = *world.resource::<State<Session>>().get();
    let old = world.get_resource::<Table>().map(Table::level);
    if old == Some(level) {
        return game::swap_level(world, level);
    }
    if old.is_none_or(|old| old.is_game() != level.is_game()) || session != Session::Play {
        return start(world, level, session.on_another_level());
    }
    let was_recording = world.contains_resource::<Recording>();
    recordings::close(world);
    game::swap_level(world, level);
    if let Some(recorder) = was_recording.then(|| Recorder::resume(world)).flatten() {
        Recording::begin(world, recorder);
    }
}

/// Shows a replay, starting `from` so many seconds in.
pub(super) fn watch(world: &mut World, replay: Replay, from: f64) {
    let mut playback = Playback::begin(replay, world);
    playback.skip(world, from);
    world.insert_resource(playback);
    world.resource_mut::<NextState<Session>>().into_inner().set_if_neq(Session::Replay);
}

/// Jumps forwards or back in a replay, by this many seconds.
pub(super) struct Seek(pub f64);

impl Command for Seek {
    type Out = ();

    fn apply(self, world: &mut World) {
        if let Some(playback) = world.get_resource::<Playback>() {
            watch(world, playback.replay.clone(), (playback.seconds() + self.0).max(0.0));
        }
    }
}

fn restart(_: On<Restart>, session: Res<State<Session>>, mut commands: Commands) {
    match session.get() {
        Session::Replay => commands.queue(Seek(f64::NEG_INFINITY)),
        Session::Practice => commands.set_state(Session::Play),
        Session::Play | Session::Attract => commands.run_system_cached(start_again),
    }
}

fn start_again(session: Res<State<Session>>, mut next: ResMut<NextState<Session>>) {
    next.set(*session.get());
}

/// The level and the seed of the game that is about to start.
fn next_game(world: &mut World) -> Option<(Level, Setup)> {
    let level = match world.remove_resource() {
        Some(NextLevel(level)) => level,
        None => world.get_resource::<Table>()?.level().clone(),
    };
    Some((level, Setup::seeded(fastrand::u64(..) >> 16)))
}

fn start_game(world: &mut World) {
    if let Some((level, setup)) = next_game(world) {
        let NextGame { players, challenge } = *world.resource();
        let setup = setup.with_players(players).with_challenge(challenge);
        let recorder = Recorder::begin(world, &level, setup);
        // A sandbox is not recorded.
        if level.is_game() {
            Recording::begin(world, recorder);
        }
    }
}

fn start_attract(world: &mut World) {
    if let Some((level, setup)) = next_game(world) {
        game::start_with(world, &level, setup);
        let player = Autoplayer::new(&level, &[], Skill::Average, setup.seed);
        world.insert_resource(AttractPlayer(player));
    }
}

fn remove<R: Resource>(mut commands: Commands) {
    commands.remove_resource::<R>();
}

fn has_ticks_left(playback: Option<Res<Playback>>) -> bool {
    playback.is_none_or(|playback| !playback.is_over())
}

fn is_over(game: Option<Res<Game>>) -> bool {
    game.is_some_and(|game| game.phase == Phase::Over)
}

/// Sets the controls from the player's input. The latch is emptied whoever plays, so that no old
/// press waits in it.
fn read_latch(
    (time, clock, settings): (Res<Time<Virtual>>, Res<TickClock>, Res<Settings>),
    session: Res<State<Session>>,
    (mut latch, recording): (ResMut<Latch>, Option<ResMut<Recording>>),
    mut controls: ResMut<Controls>,
) {
    let own = latch.controls(
        time.elapsed().saturating_sub(clock.overstep),
        clock.is_last_tick(),
        &settings,
    );
    if matches!(session.get(), Session::Play | Session::Practice) {
        *controls = recording.map_or(own, |mut recording| recording.recorder.before_tick(own));
    }
}

fn autoplay(world: &mut World) {
    world.try_resource_scope(|world, mut player: Mut<AttractPlayer>| {
        let (controls, _) = player.0.controls(world);
        *world.resource_mut() = controls;
    });
}

fn play_back(mut playback: ResMut<Playback>, mut controls: ResMut<Controls>) {
    *controls = playback.before_tick().unwrap_or(*controls);
}

fn record(world: &mut World) {
    world.resource_scope(|world, mut recording: Mut<Recording>| {
        recording.recorder.after_tick(world)
    });
}

fn verify(world: &mut World) {
    world.resource_scope(|world, mut playback: Mut<Playback>| playback.after_tick(world));
}

/// Stops a game from ranking if time has been slowed or stepped.
fn note_help(aids: Res<DebugAids>, pace: Option<Res<State<Pace>>>, mut game: If<ResMut<Game>>) {
    if aids.slow_motion || pace.is_some_and(|pace| *pace == Pace::Paused) {
        game.ranks = false;
    }
}

/// Writes the scores in the very tick that ends the game, before any initials are asked for.
fn enter_scores(
    (table, game, preferences): (Res<Table>, Res<Game>, Res<Preferences>),
    mut scores: ResMut<HighScores>,
    mut files: UserFiles,
    mut commands: Commands,
) {
    let entries = scores.enter(&mut files, table.level(), &game, &preferences.initials);
    if !entries.is_empty() {
        commands.trigger(ScoresPlaced {
            level: table.level().clone(),
            challenge: game.challenge,
            entries,
        });
    }
}
