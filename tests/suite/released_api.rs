//! A program that uses all of the API of version 0.1.0: every item, signature, trait, struct literal
//! and exhaustive match. It must compile and pass for ever, so add to it but never change it.

use std::{
    collections::BTreeMap,
    error::Error,
    fmt::{Debug, Display},
    hash::Hash,
    io,
    num::{NonZeroU8, NonZeroUsize},
    ops::{DerefMut, Range},
    panic::{RefUnwindSafe, UnwindSafe},
    path::PathBuf,
    process::ExitCode,
};

use bevy::{
    ecs::{component::Mutable, schedule::ScheduleLabel, system::RunSystemOnce},
    math::DVec2,
    prelude::*,
};
use pinball::{
    cli,
    game::{self, Cue, Game, GamePlugin, Phase, Player, Setup},
    lab::{
        self, Autoplayer, BallState, Defect, Difference, Drains, Fan, Finding, Incident, Machine,
        Replay, ReplayError, Report, Shot, Simulation, Skill, Spread,
    },
    level::{
        self, BuiltIn, CurrentLevel, Jingle, Level, LevelError, LevelPlugin, LevelSource,
        LevelSourcePlugin, Light, PartId, Place, Problem, Severity,
    },
    physics::{
        self, Ball, Button, Contact, Contacts, Controls, Dragging, Flipper, Hit, Layer,
        PhysicsPlugin, Position, Rebound, Settings, Spin, Stage, Step, Surface, Swing, Tick,
        Velocity, Wall,
    },
    player::{
        HighScore, HighScores, Menu, Notice, Opening, Pace, Page, PlayerPlugin, Preferences, Study,
        View,
    },
    storage::Home,
    table::{BallId, BallLost, BallSearch, Fired, Loss, Plunger, Switch, Table, TickCount},
};
use serde::{Serialize, de::DeserializeOwned};

/// Each of the types has all of the bounds.
macro_rules! implement {
    ($([$($kind:ty),*]: $bounds:tt;)*) => {$(const _: () = {
        implement!(@check $bounds);
        $(check::<$kind>();)*
    };)*};
    (@check ($($bound:tt)*)) => { const fn check<T: $($bound)*>() {} };
}

/// Each type has these public fields.
macro_rules! fields {
    ($($kind:ty { $($field:ident: $of:ty),* })*) => {$($(
        const _: fn(&$kind) -> &$of = |it| &it.$field;
    )*)*};
}

/// Each function has this signature.
macro_rules! functions {
    ($($function:expr => $signature:ty;)*) => {$(const _: $signature = $function;)*};
}

trait Plain: Clone + Debug + PartialEq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Clone + Debug + PartialEq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Plain for T {}

implement! {
    [Ball, Position, Velocity, Spin, Dragging, Swing]: (Plain + Copy + Default + Component<Mutability = Mutable>);
    [Flipper, BallId]: (Plain + Copy + Component<Mutability = Mutable>);
    [Wall, Layer, PartId]: (Plain + Component);
    [Plunger, Switch]: (Debug + Component<Mutability = Mutable>);
    [Position, Velocity]: (DerefMut<Target = DVec2>);
    [Settings, Controls, TickCount, Pace, Study, View]: (Plain + Copy + Default + Resource);
    [Notice, Preferences, HighScores]: (Plain + Default + Resource);
    [Game, Menu, Home]: (Plain + Resource);
    [Contacts, Table, CurrentLevel]: (Debug + Resource);
    [Hit, Fired, BallLost, BallSearch]: (Plain + Copy + Message);
    [Cue]: (Plain + Message);
    [Contact, Surface, BallState, Difference, Incident, Spread<u64>, Drains, Setup]: (Plain + Copy);
    [Button, Layer, Light, Jingle, Severity, Loss, Phase, Skill, Defect, Page]: (Plain + Copy + Eq);
    [Level, Player, Finding, Fan, Shot, Replay, Report]: (Plain);
    [LevelError, Problem, Place, LevelSource, ReplayError, HighScore, HighScores, Home]: (Plain + Eq);
    [Fired, Setup, Drains, Notice, Pace, Study]: (Eq);
    [BuiltIn]: (Debug + Eq);
    [Simulation, Opening]: (Clone + Debug + Send + Sync);
    [Machine]: (Debug);
    [Autoplayer]: (Send + Sync);
    [Button, Jingle, BallId, PartId]: (Hash);
    [BallId, PartId, TickCount, Severity]: (Ord);
    [Contacts, Layer, Surface, LevelSource, Player, Setup, Skill, Spread<f64>, Drains, Opening]: (Default);
    [Layer, Swing, PartId, Light, Game, Phase, Player, Setup]: (Serialize + DeserializeOwned);
    [Preferences, HighScore, HighScores]: (Serialize + DeserializeOwned);
    [Skill, Report, Spread<f64>, Drains, Incident]: (Serialize);
    [Skill]: (clap::ValueEnum);
    [PartId, LevelSource]: (Display);
    [LevelError, ReplayError, Difference]: (Error);
    [Level]: (Asset);
    [Tick, Rebound]: (ScheduleLabel + Clone + Eq + Hash);
    [Stage, Step]: (SystemSet + Copy + Eq + Hash);
    [PhysicsPlugin, GamePlugin, LevelPlugin, LevelSourcePlugin, PlayerPlugin]: (Plugin + Debug + Default);
}

fields! {
    Contact { ball: Entity, other: Entity, normal: DVec2, surface: Surface }
    Contacts { list: Vec<Contact>, when: f64 }
    Hit { ball: Entity, other: Entity, point: DVec2, normal: DVec2, speed: f64 }
    Controls { pointer: DVec2, grab: bool, interrupted: bool }
    Flipper { button: Button, pivot: DVec2, length: f64, base_radius: f64, tip_radius: f64 }
    Flipper { rest_angle: f64, raised_angle: f64, strength: f64, surface: Surface }
    Settings { gravity: DVec2, max_speed: f64, tick_rate: f64, ball_radius: f64 }
    Settings { ball_restitution: f64, rolling_drag: f64 }
    BuiltIn { name: &'static str, summary: &'static str, text: &'static str }
    Problem { severity: Severity, cause: String, help: Option<String>, place: Option<Place> }
    Place { line: usize, column: usize, excerpt: String }
    Fired { part: Entity, ball: Option<Entity>, score: u64 }
    BallLost { ball: BallId, how: Loss, at: DVec2 }
    BallSearch { ball: BallId, at: DVec2 }
    Game { phase: Phase, balls: u32, escapes: u32, ranks: bool }
    Player { score: u64, balls_left: u32, extra_balls: u32 }
    Setup { seed: u64, players: NonZeroU8 }
    BallState { id: BallId, entity: Entity, position: DVec2, velocity: DVec2, spin: f64 }
    Finding { defect: Defect, problem: Problem, at: Option<DVec2>, parts: Vec<PartId> }
    Difference { tick: u64, seconds: f64 }
    Fan { flipper: PartId, shots: Vec<Shot> }
    Shot { along: f64, hits: Vec<PartId> }
    Simulation { games: Range<u64>, seed: u64, skill: Skill, longest_game: f64, threads: NonZeroUsize }
    Report { level: String, seed: u64, skill: Skill, games: u64, unfinished_games: u64, balls: u64 }
    Report { seconds: f64, escapes: u64, stuck_balls: u64, median_score: u64, median_ball_seconds: f64 }
    Report { score: Spread<u64>, ball_seconds: Spread<f64>, drains: Drains, never_hit: Vec<String> }
    Report { hits: BTreeMap<String, u64>, modes: BTreeMap<String, u64> }
    Report { escape_places: Vec<Incident>, stuck_places: Vec<Incident> }
    Spread<u64> { least: u64, lower_quartile: u64, median: u64, upper_quartile: u64, most: u64 }
    Drains { left_outlane: u64, middle: u64, right_outlane: u64 }
    Incident { game: u64, seconds: f64, at: [f64; 2] }
    Study { colliders: bool, slow_motion: bool }
    Preferences { volume: u8, full_screen: bool, reduced_flashing: bool }
    HighScore { initials: String, score: u64, time: String, player: usize }
}

functions! {
    cli::run => fn() -> ExitCode;
    physics::run_ticks => fn(&mut World, u64);
    Position::new => fn(f64, f64) -> Position;
    Velocity::new => fn(f64, f64) -> Velocity;
    Contact::new => fn(Entity, Entity, DVec2, Surface) -> Contact;
    Controls::set => fn(&mut Controls, Button, bool);
    Controls::is_held => fn(&Controls, Button) -> bool;
    Flipper::new => fn(Button, [f64; 2]) -> Flipper;
    Flipper::angle => fn(&Flipper, &Swing) -> f64;
    Settings::tick_seconds => fn(&Settings) -> f64;
    Settings::ticks_in => fn(&Settings, f64) -> u64;
    Surface::frictionless => fn(f64) -> Surface;
    Surface::restitution_at => fn(&Surface, f64) -> f64;
    Wall::new => fn(Vec<[f64; 2]>) -> Wall;
    Wall::closed => fn(Wall) -> Wall;
    Wall::with_thickness => fn(Wall, f64) -> Wall;
    Wall::with_surface => fn(Wall, Surface) -> Wall;
    Wall::one_way => fn(Wall, DVec2) -> Wall;
    Wall::points => fn(&Wall) -> &[DVec2];
    |it| it.segments().collect() => fn(&Wall) -> Vec<(DVec2, DVec2)>;
    Wall::thickness => fn(&Wall) -> f64;
    Wall::surface => fn(&Wall) -> Surface;
    Wall::is_gate => fn(&Wall) -> bool;

    level::schema => fn() -> String;
    Level::parse => fn(Vec<u8>) -> Result<Level, LevelError>;
    Level::load => fn(PathBuf) -> Result<Level, LevelError>;
    Level::name => fn(&Level) -> &str;
    Level::size => fn(&Level) -> DVec2;
    Level::settings => fn(&Level) -> Settings;
    Level::is_game => fn(&Level) -> bool;
    Level::text => fn(&Level) -> &str;
    Level::about => fn(&Level) -> &str;
    LevelError::file => fn(&LevelError) -> &str;
    LevelError::problems => fn(&LevelError) -> &[Problem];
    Problem::location => fn(&Problem, &str) -> String;
    Problem::report => fn(&Problem, &str) -> String;
    PartId::as_str => fn(&PartId) -> &str;
    LevelSource::find => fn(PathBuf) -> LevelSource;
    LevelSource::load => fn(&LevelSource) -> Result<Level, LevelError>;
    CurrentLevel::new => fn(LevelSource) -> CurrentLevel;
    CurrentLevel::source => fn(&CurrentLevel) -> &LevelSource;
    CurrentLevel::level => for<'a> fn(&CurrentLevel, &'a Assets<Level>) -> Option<&'a Level>;
    CurrentLevel::error => fn(&CurrentLevel) -> Option<&LevelError>;

    Table::level => fn(&Table) -> &Level;
    Plunger::pull => fn(&Plunger) -> f64;
    Switch::last_fired => fn(&Switch) -> Option<TickCount>;

    game::start => fn(&mut World, &Level);
    game::start_with => fn(&mut World, &Level, Setup);
    game::swap_level => fn(&mut World, &Level);
    Setup::seeded => fn(u64) -> Setup;
    Setup::with_players => fn(Setup, u8) -> Setup;
    Game::players => fn(&Game) -> &[Player];
    Game::up => fn(&Game) -> usize;
    Game::player => fn(&Game) -> &Player;
    Game::player_mut => fn(&mut Game) -> &mut Player;
    Game::score => fn(&Game) -> u64;
    Game::bonus => fn(&Game) -> (u64, u32);
    Game::is_tilted => fn(&Game) -> bool;
    Game::ball_save => fn(&Game) -> f64;
    Game::light => fn(&Game, &Level, &PartId) -> Light;
    Game::goal => fn(&Game, &Level) -> Option<(String, Option<f64>)>;
    Game::title => for<'a> fn(&Game, &'a Level) -> Option<&'a str>;
    Player::counter => fn(&Player, &str) -> u64;
    Player::is_running => fn(&Player, &str) -> bool;
    Player::locked_in => fn(&Player, &PartId) -> u32;

    Home::of_user => fn() -> Option<Home>;
    Home::at => fn(PathBuf) -> Home;
    Home::replays => fn(&Home) -> PathBuf;
    Home::levels => fn(&Home) -> PathBuf;
    Home::drafts => fn(&Home) -> PathBuf;
    Home::scores => fn(&Home) -> PathBuf;
    Home::settings => fn(&Home) -> PathBuf;

    lab::examine => fn(&Level) -> Vec<Finding>;
    lab::fans => fn(&Level) -> Vec<Fan>;
    Defect::name => fn(Defect) -> &'static str;
    Autoplayer::new => fn(&Level, &[Fan], Skill, u64) -> Autoplayer;
    Autoplayer::controls => fn(&mut Autoplayer, &mut World) -> (Controls, u64);
    Machine::new => fn(&Level) -> Machine;
    Machine::tick => fn(&mut Machine);
    Machine::run => fn(&mut Machine, f64);
    Machine::run_until => fn(&mut Machine, f64, fn(&Machine) -> bool) -> bool;
    Machine::press => fn(&mut Machine, Button);
    Machine::release => fn(&mut Machine, Button);
    Machine::hold => fn(&mut Machine, Button, f64);
    Machine::controls => fn(&mut Machine) -> &mut Controls;
    Machine::ticks => fn(&Machine) -> u64;
    Machine::balls => fn(&Machine) -> Vec<BallState>;
    Machine::ball => fn(&Machine) -> Option<BallState>;
    Machine::game => fn(&Machine) -> Option<&Game>;
    Machine::light => fn(&Machine, &str) -> Light;
    Machine::part => fn(&Machine, &str) -> Option<Entity>;
    |it| it.messages::<Hit>().next() => fn(&Machine) -> Option<&Hit>;
    Machine::world => fn(&Machine) -> &World;
    Machine::world_mut => fn(&mut Machine) -> &mut World;
    Replay::load => fn(PathBuf) -> Result<Replay, ReplayError>;
    Replay::save => fn(&Replay, PathBuf) -> io::Result<()>;
    Replay::level => fn(&Replay) -> &Level;
    Replay::seconds => fn(&Replay) -> f64;
    Replay::scores => fn(&Replay) -> &[u64];
    Replay::is_finished => fn(&Replay) -> bool;
    Replay::has_same_physics => fn(&Replay) -> bool;
    Replay::run => fn(&Replay, f64) -> Machine;
    Replay::verify => fn(&Replay) -> Result<(), Difference>;
    Simulation::new => fn(u64) -> Simulation;
    Simulation::run => fn(&Simulation, &Level, fn()) -> Option<Report>;
    Simulation::record => fn(&Simulation, &Level, u64) -> Option<Replay>;

    Menu::page => fn(&Menu) -> Page;
    |it| it.labels().collect() => fn(&Menu) -> Vec<&str>;
    HighScores::of => for<'a> fn(&'a HighScores, &Level) -> &'a [HighScore];
    View::to_table => fn(&View, Vec2) -> DVec2;
    View::to_window => fn(&View, DVec2) -> Vec2;
    View::menu_row => fn(&View, usize) -> Rect;
}

// Constants, struct literals, and the variants of the enums that may grow.
const _: (&str, &[BuiltIn]) = (Replay::PHYSICS, BuiltIn::ALL);
const _: [Surface; 4] = [
    Surface::PLAIN,
    Surface::FLIPPER,
    Surface::frictionless(0.5),
    Surface { restitution: 0.5, falloff: 0.0, friction: 0.1 },
];
const _: (Ball, Dragging, Spin) =
    (Ball { radius: 1.0 }, Dragging { offset: DVec2::ZERO }, Spin(0.0));
const _: [Position; 2] = [Position(DVec2::ZERO), Position::new(0.0, 0.0)];
const _: [Velocity; 2] = [Velocity(DVec2::ZERO), Velocity::new(0.0, 0.0)];
const _: (BallId, TickCount, Notice) = (BallId(0), TickCount(0), Notice(None));
const _: (LevelPlugin, LevelSourcePlugin) = (LevelPlugin, LevelSourcePlugin);
const _: PlayerPlugin = PlayerPlugin(Opening::Chooser);
const _: fn(LevelSource, Box<Replay>) -> [Opening; 2] =
    |source, replay| [Opening::Level(source), Opening::Replay { replay, from: 0.0 }];
const _: [Button; 3] = [Button::Left, Button::Right, Button::Plunger];
const _: [Button; 3] = [Button::NudgeLeft, Button::NudgeRight, Button::NudgeUp];
const _: [Layer; 3] = [Layer::Playfield, Layer::Ramp(0_u16), Layer::Sunk];
const _: [Jingle; 3] = [Jingle::Chime, Jingle::Award, Jingle::Jackpot];
const _: [Jingle; 3] = [Jingle::Fanfare, Jingle::Alarm, Jingle::Lament];
const _: [Phase; 3] = [Phase::Playing, Phase::BetweenBalls, Phase::Over];
const _: [Skill; 3] = [Skill::Novice, Skill::Average, Skill::Expert];
const _: [Pace; 2] = [Pace::Running, Pace::Paused];
const _: [Page; 5] = [Page::Tables, Page::Paused, Page::Settings, Page::Keys, Page::Initials];
const _: [Defect; 4] = [Defect::Leak, Defect::Pocket, Defect::Unreachable, Defect::TightGap];
const _: [Defect; 3] = [Defect::FlipperClash, Defect::WeakPlunger, Defect::BlockedRamp];
const _: [Defect; 2] = [Defect::DeadRule, Defect::TooDense];
const _: fn(String) -> [Cue; 5] = |words| {
    let scored = Cue::Scored { points: 0_u64, at: DVec2::ZERO };
    [
        Cue::Say(words.clone()),
        Cue::Play(Jingle::Chime),
        scored,
        Cue::ModeStarted(words),
        Cue::TurnOver,
    ]
};

// Exhaustive matches.
const _: fn(Step, Light, Severity, Loss, LevelSource) -> Option<PathBuf> =
    |step, light, severity, loss, source| {
        let (Step::MouseSmoothing
        | Step::Gravity
        | Step::SpeedLimit
        | Step::SegmentCollision
        | Step::Reflection) = step;
        let (Light::Off | Light::On | Light::Blinking) = light;
        let (Severity::Error | Severity::Warning) = severity;
        let (Loss::Drained | Loss::Escaped) = loss;
        match source {
            LevelSource::BuiltIn(&BuiltIn { .. }) => None,
            LevelSource::File(path) => Some(path),
        }
    };

#[test]
fn the_five_systems_run_in_a_schedule_of_the_programs_own() {
    use physics::{gravity, mouse_smoothing, reflection, segment_collision, speed_limit};

    let mut app = App::new();
    app.add_plugins(PhysicsPlugin).add_systems(
        Update,
        (mouse_smoothing, gravity, speed_limit, segment_collision, reflection).chain(),
    );
    app.world_mut().spawn(Wall::new([[-50.0, 20.0], [50.0, 20.0]]));
    app.world_mut().spawn((Ball::default(), Velocity::new(0.0, 1000.0)));
    let hits: Vec<_> = (0..30)
        .map(|_| {
            app.update();
            app.world().resource::<Messages<Hit>>().len()
        })
        .collect();
    assert_eq!((hits.iter().max(), hits.last()), (Some(&1), Some(&0)));
}

#[test]
fn the_physics_plugin_leaves_the_pace_to_the_program() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, PhysicsPlugin));
    let ball = app.world_mut().spawn(Ball::default()).id();
    (0..3).for_each(|_| app.update());
    assert_eq!(app.world().get(ball), Some(&Velocity::default()));

    app.world_mut().run_system_once(physics::gravity).unwrap();
    app.world_mut().run_schedule(Tick);
    assert!((app.world().get::<Velocity>(ball).unwrap().y - 2.22).abs() < 1e-12);
}

#[test]
fn a_system_in_a_stage_may_change_what_the_games_do_and_runs_after_them() {
    #[derive(Resource, Default)]
    struct Seen([u64; 2]);

    let mut app = App::new();
    app.add_plugins(GamePlugin).init_resource::<Seen>();
    let touch = |mut balls: Query<&mut Velocity>| balls.iter_mut().for_each(|mut it| it.x += 0.0);
    let add_up = |fired: Res<Messages<Fired>>, mut seen: ResMut<Seen>, _: Query<&mut Velocity>| {
        seen.0[0] += fired.iter_current_update_messages().map(|it| it.score).sum::<u64>();
    };
    let compare = |game: ResMut<Game>, mut seen: ResMut<Seen>| {
        seen.0[1] = game.score();
        assert_eq!(seen.0[0], seen.0[1]);
    };
    app.add_systems(
        Tick,
        (touch.in_set(Stage::Controls), add_up.in_set(Stage::Parts), compare.in_set(Stage::Rules)),
    );
    let level = "format = 1\nname = ''\nsize = [200, 600]\nplunger = [{ at = [20, 550] }]\n\
        ball = [{ at = [100, 50] }]\nbumper = [{ at = [100, 100], score = 250 }]";
    game::start(app.world_mut(), &Level::parse(level).unwrap());
    physics::run_ticks(app.world_mut(), 300);
    assert_eq!(app.world().resource::<Seen>().0, [250, 250]);
}
