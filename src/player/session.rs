//! What happens in each [`Session`]: as its game starts, in every tick, and as the game ends.

use bevy::prelude::*;

use super::{
    debug_aids::DebugAids,
    games::{
        recordings::{self, Recording},
        results::{self, Ending, Tally},
        suspended::{Slot, Suspended},
    },
    latch::Latch,
    notices::Notices,
    practice::{self, Practice},
    preferences::Preferences,
    state::{Pace, Screen, Session},
};
use crate::{
    game::{self, Challenge, Cue, Game, Phase, Setup},
    lab::{Autoplayer, GameSpeed, Playback, Recorder, Replay, Skill},
    level::Level,
    physics::{
        Controls, Hit, Settings,
        clock::{Paced, PacedTick, TickClock},
    },
    table::{BallLost, BallSearch, Fired, Table},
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

/// The file of the suspended game that is to be gone on with, in place of a new one.
#[derive(Resource)]
struct NextSlot(Slot);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(NextGame { players: 1, challenge: None })
        .init_resource::<GameSpeed>()
        .add_systems(OnEnter(Session::Play), start_game)
        .add_systems(OnEnter(Session::Attract), start_attract)
        .add_systems(OnExit(Session::Attract), remove::<AttractPlayer>)
        .add_systems(OnExit(Session::Replay), remove::<Playback>);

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
        results::end_game.run_if(
            is_over.and_then(in_state(Session::Play)).and_then(not(resource_exists::<Ending>)),
        ),
        // A host may have started another game.
        remove::<Ending>.run_if(resource_exists::<Ending>.and_then(not(is_over))),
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
        let recorder = recorder.at_speed(*world.resource());
        Recording::begin(world, recorder, None);
    }
}

/// Shows a replay, starting `from` so many seconds in.
pub(super) fn watch(world: &mut World, replay: Replay, from: f64) {
    world.insert_resource(replay.speed());
    let mut playback = Playback::begin(replay, world);
    playback.skip(world, from);
    forget_messages(world);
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

/// Gives up the game on the table, or the replay or the practice, for a new game.
pub(super) fn new_game(world: &mut World) {
    recordings::close(world);
    world.resource_mut::<NextState<Session>>().set(Session::Play);
}

/// Goes on with the game that waits on this table. It is paused, until the player is ready.
pub(super) fn go_on(world: &mut World) {
    let level = world.resource::<Table>().level().clone();
    match world.resource_mut::<Suspended>().take(&level) {
        Some(slot) => world.insert_resource(NextSlot(slot)),
        None => world.resource_mut::<Notices>().add("That game is open in another window."),
    }
    new_game(world);
    world.resource_mut::<NextState<Screen>>().set(Screen::Playfield);
    world.resource_mut::<NextState<Pace>>().set(Pace::Paused);
}

/// Drops the messages of ticks that were skipped over, so that they are neither heard nor shown.
fn forget_messages(world: &mut World) {
    world.resource_mut::<Messages<Hit>>().clear();
    world.resource_mut::<Messages<Fired>>().clear();
    world.resource_mut::<Messages<Cue>>().clear();
    world.resource_mut::<Messages<BallLost>>().clear();
    world.resource_mut::<Messages<BallSearch>>().clear();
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
    let Some((level, setup)) = next_game(world) else { return };
    // Slow motion that was left on would stop the game from ranking.
    world.resource_mut::<DebugAids>().slow_motion &= !level.is_game();
    if let Some(NextSlot(slot)) = world.remove_resource() {
        match catch_up(world, &level, &slot) {
            Ok(recorder) => {
                world.insert_resource(recorder.speed());
                return Recording::begin(world, recorder, Some(slot));
            }
            Err(cause) => {
                world.resource_mut::<Notices>().add(&format!("That game cannot go on: {cause}"));
                slot.empty();
            }
        }
    }
    let (NextGame { players, challenge }, speed) =
        (*world.resource(), world.resource::<Preferences>().speed);
    let setup = setup.with_players(players).with_challenge(challenge);
    let recorder = Recorder::begin(world, &level, setup).at_speed(speed);
    world.insert_resource(speed);
    world.insert_resource(Tally::default());
    // A sandbox is not recorded.
    if level.is_game() {
        Recording::begin(world, recorder, None);
    }
}

/// Plays a suspended game again from its start, which brings the table back to the bit.
fn catch_up(world: &mut World, level: &Level, slot: &Slot) -> Result<Recorder, String> {
    let replay = Replay::load(&slot.path).map_err(|error| error.to_string())?;
    world.insert_resource(Tally::default());
    let recorder = Recorder::go_on(world, replay.on(level));
    forget_messages(world);
    world.resource_mut::<Latch>().interrupt();
    recorder.map_err(|_| "this version plays it differently.".into())
}

fn start_attract(world: &mut World) {
    if let Some((level, setup)) = next_game(world) {
        game::start_with(world, &level, setup);
        let player = Autoplayer::new(&level, &[], Skill::Average, setup.seed);
        world.insert_resource(AttractPlayer(player));
        world.insert_resource(GameSpeed::default());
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
