//! Ticks among a host's own frames, schedules and systems.

use std::time::Duration;

use bevy::{
    app::FixedMainScheduleOrder,
    ecs::{schedule::ScheduleLabel, system::RunSystemOnce},
    math::DVec2,
    prelude::*,
    time::TimeUpdateStrategy,
};
use pinball::{
    game::{self, Cue, Game, GamePlugin},
    level::{Level, LevelPlugin, LevelSourcePlugin},
    physics::{
        Ball, Button, Controls, Hit, PhysicsPlugin, Position, Stage, Tick, TickPlugin, TickSystems,
        Velocity, Wall, gravity, mouse_smoothing, reflection, run_ticks, segment_collision,
        speed_limit,
    },
    player::{Opening, PlayerPlugin},
    table::{BallLost, Fired, ServeBall, TickCount},
};

use crate::{
    rig::{self, EVERY_KEY, GRAVITY, assert_near},
    seat::Seat,
};

fn host(level: &str) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, GamePlugin, TickPlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)));
    game::start(app.world_mut(), &Level::parse(level).unwrap());
    // Bevy's first frame takes no time.
    app.update();
    app
}

fn ticks(app: &App) -> u64 {
    app.world().resource::<TickCount>().0
}

#[test]
fn an_update_runs_a_frames_ticks() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TickPlugin))
        .insert_resource(Time::<Fixed>::from_hz(30.0))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)));
    app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.5);
    let ball = app.world_mut().spawn(Ball::default()).id();

    (0..11).for_each(|_| app.update());

    assert_near(app.world().get::<Velocity>(ball).unwrap().y, GRAVITY * 0.1, 1e-9);
}

#[test]
fn an_update_leaves_the_hosts_clocks_alone() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TickPlugin))
        .insert_resource(Time::<Fixed>::from_hz(30.0))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)));
    app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.5);
    (0..11).for_each(|_| app.update());
    assert_eq!(
        app.world().resource::<Time<Fixed>>().timestep(),
        Duration::from_secs_f64(1.0 / 30.0)
    );
    assert_eq!(app.world().resource::<Time<Virtual>>().relative_speed(), 0.5);
}

#[test]
fn with_no_clock_sixty_updates_are_a_second() {
    let mut app = App::new();
    app.add_plugins((GamePlugin, TickPlugin));
    (0..60).for_each(|_| app.update());
    assert_eq!(ticks(&app), 1000);
}

#[test]
fn a_run_condition_pauses_the_table_and_no_time_piles_up() {
    let mut app = host(EVERY_KEY);
    let after_the_first = |mut is_on: Local<bool>| std::mem::replace(&mut *is_on, true);
    app.configure_sets(RunFixedMainLoop, TickSystems.run_if(after_the_first));
    (0..2).for_each(|_| app.update());
    assert_eq!(ticks(&app), 20);
}

/// What was read in `Update`, and what was read in the ticks both ways.
#[derive(Resource)]
struct Heard<M>([Vec<M>; 3]);

fn listen<M: Message + Clone>(app: &mut App) {
    let reader = |place: usize| {
        move |mut messages: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
            heard.0[place].extend(messages.read().cloned());
        }
    };
    let this_ticks = |messages: Res<Messages<M>>, mut heard: ResMut<Heard<M>>| {
        heard.0[2].extend(messages.iter_current_update_messages().cloned());
    };
    app.insert_resource(Heard::<M>(default()))
        .add_systems(Update, reader(0))
        .add_systems(Tick, (reader(1), this_ticks).chain().in_set(Stage::Rules));
}

fn assert_all_heard<M: Message + PartialEq>(app: &App) {
    let Heard([in_update, in_ticks, tick_by_tick]) = app.world().resource::<Heard<M>>();
    assert!(!in_update.is_empty(), "{}", std::any::type_name::<M>());
    assert_eq!([in_update.len(); 2], [in_ticks.len(), tick_by_tick.len()]);
    assert!(in_update == in_ticks && in_update == tick_by_tick);
    assert!(app.world().resource::<Messages<M>>().len() < in_update.len());
}

#[test]
fn a_system_in_update_sees_every_hit_score_and_lost_ball_once() {
    let mut app = host(EVERY_KEY);
    app.add_plugins((listen::<Hit>, listen::<Fired>, listen::<BallLost>, listen::<Cue>));
    for frame in 0..1000 {
        app.world_mut().resource_mut::<Controls>().set(Button::Plunger, frame % 100 < 50);
        if frame % 50 == 0 {
            // The level's flippers leave no gap, so these start below them.
            let position = DVec2::new(300.0, 690.0);
            app.world_mut().write_message(ServeBall::At { position, velocity: DVec2::ZERO });
        }
        if frame % 7 == 0 {
            run_ticks(app.world_mut(), 30);
        }
        app.update();
    }
    assert_all_heard::<Hit>(&app);
    assert_all_heard::<Fired>(&app);
    assert_all_heard::<BallLost>(&app);
    assert_all_heard::<Cue>(&app);
}

#[test]
fn systems_that_were_added_before_the_plugins_are_kept_and_run_after_the_games() {
    #[derive(Resource, Default)]
    struct Heights(Vec<f64>);

    let mut app = App::new();
    let note = |ball: Single<&mut Position>, mut heights: ResMut<Heights>| heights.0.push(ball.y);
    app.init_resource::<Heights>().add_systems(Tick, note).add_plugins(GamePlugin);
    app.world_mut().spawn((Ball::default(), Velocity::new(0.0, 998.89)));
    run_ticks(app.world_mut(), 1);
    assert_near(app.world().resource::<Heights>().0[0], 1.0, 1e-9);
}

#[test]
fn the_plugins_tick_once_in_whichever_order_they_are_added() {
    let plugins: [fn(&mut App) -> &mut App; 5] = [
        |app| app.add_plugins(PhysicsPlugin),
        |app| app.add_plugins(TickPlugin),
        |app| app.add_plugins(GamePlugin),
        |app| app.add_plugins(LevelPlugin),
        |app| app.add_plugins(PlayerPlugin(Opening::Level(default()))),
    ];
    for first in 0..plugins.len() {
        let mut app = App::new();
        app.add_plugins((
            MinimalPlugins,
            WindowPlugin::default(),
            LevelSourcePlugin,
            AssetPlugin::default(),
        ))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)));
        (0..plugins.len()).for_each(|next| _ = plugins[(first + next) % plugins.len()](&mut app));
        app.add_plugins(bevy::state::app::StatesPlugin);
        (0..10).for_each(|_| app.update());
        let before = ticks(&app);
        app.update();
        assert_eq!(ticks(&app) - before, 20);
    }
}

#[test]
fn all_of_bevys_fixed_schedules_run() {
    #[derive(Resource, Default)]
    struct Runs(usize);

    let mut seat = Seat::at("starter", 32.0);
    let fixed = FixedMainScheduleOrder::default().labels;
    for &label in &fixed {
        seat.app.init_resource::<Runs>().add_systems(label, |mut runs: ResMut<Runs>| runs.0 += 1);
    }
    seat.tap(KeyCode::KeyZ);
    assert_eq!(seat.get::<Runs>().0, 2 * fixed.len());
}

#[test]
fn every_schedule_stays_in_the_world() {
    let labels = |world: &World| world.resource::<Schedules>().iter().count();
    let mut machine = rig::starter();
    let before = labels(machine.world());
    machine.hold(Button::Plunger, 0.1);
    assert_eq!(labels(machine.world()), before);
    assert!(machine.world().resource::<Schedules>().contains(Tick.intern()));
}

#[test]
fn each_stage_holds_the_games_systems_for_it() {
    let without = |stage: Option<Stage>| {
        let mut machine = rig::game("[[bumper]]\nat = [480, 700]");
        for stage in stage.into_iter() {
            machine
                .world_mut()
                .resource_mut::<Schedules>()
                .configure_sets(Tick, stage.run_if(|| false));
        }
        machine.hold(Button::Plunger, 0.5);
        let (mut has_moved, mut has_fired) = (false, false);
        for _ in 0..300 {
            machine.tick();
            has_moved |= machine.ball().is_some_and(|ball| ball.position.y < 800.0);
            has_fired |= machine.messages::<Fired>().next().is_some();
        }
        [has_moved, has_fired, machine.game().unwrap().score() > 0]
    };
    assert_eq!(without(None), [true; 3]);
    assert_eq!(without(Some(Stage::Controls)), [false; 3]);
    assert_eq!(without(Some(Stage::Physics)), [false; 3]);
    assert_eq!(without(Some(Stage::Parts)), [true, false, false]);
    assert_eq!(without(Some(Stage::Rules)), [true, true, false]);
}

#[test]
fn a_system_before_the_controls_works_them_in_the_same_tick() {
    let mut machine = rig::starter();
    let pull = |mut controls: ResMut<Controls>| controls.set(Button::Plunger, true);
    machine.world_mut().resource_mut::<Schedules>().add_systems(Tick, pull.before(Stage::Controls));
    machine.tick();
    let world = machine.world_mut();
    assert!(world.query::<&pinball::table::Plunger>().single(world).unwrap().pull() > 0.0);
}

#[test]
fn the_five_systems_run_in_a_schedule_of_the_programs_own() {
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

    app.world_mut().run_system_once(gravity).unwrap();
    app.world_mut().run_schedule(Tick);
    assert!((app.world().get::<Velocity>(ball).unwrap().y - 2.22).abs() < 1e-12);
}

#[test]
fn a_system_in_a_stage_may_change_what_the_games_do_and_runs_after_them() {
    #[derive(Resource, Default)]
    struct Seen([u64; 2]);

    let mut app = App::new();
    app.add_plugins(GamePlugin).init_resource::<Seen>();
    let touch = |mut balls: Query<&mut Velocity>| {
        balls.iter_mut().for_each(|mut velocity| velocity.x += 0.0)
    };
    let add_up = |fired: Res<Messages<Fired>>, mut seen: ResMut<Seen>, _: Query<&mut Velocity>| {
        seen.0[0] += fired.iter_current_update_messages().map(|fired| fired.score).sum::<u64>();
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
    run_ticks(app.world_mut(), 300);
    assert_eq!(app.world().resource::<Seen>().0, [250, 250]);
}
