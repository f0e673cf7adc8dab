//! The game inside another Bevy app.

use std::time::Duration;

use bevy::{
    app::FixedMainScheduleOrder,
    asset::{AssetLoader, LoadContext, LoadedUntypedAsset, io::Reader},
    ecs::{reflect::ReflectComponent, schedule::ScheduleLabel},
    math::DVec2,
    prelude::*,
    time::TimeUpdateStrategy,
};
use pinball::{
    game::{self, Cue, Game, GamePlugin},
    lab::{Machine, Replay},
    level::{Level, LevelPlugin, LevelSourcePlugin, Light, PartId},
    physics::{
        Ball, Button, Controls, Hit, PhysicsPlugin, Position, Stage, Tick, TickPlugin, TickSystems,
        Velocity, run_ticks,
    },
    player::{Menu, Opening, Pace, PlayerPlugin},
    table::{BallId, BallLost, FireSwitch, Fired, ServeBall, Switch, Table, TickCount},
};

use crate::{
    rig::{self, GRAVITY, assert_near},
    seat::{Scratch, Seat},
};

const EVERY_KEY: &str = include_str!("../levels/every-key.toml");

#[derive(Component, Debug, PartialEq)]
struct Mine(u64);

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
fn an_update_moves_a_ball_and_leaves_the_hosts_clocks_alone() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TickPlugin))
        .insert_resource(Time::<Fixed>::from_hz(30.0))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)));
    app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.5);
    let ball = app.world_mut().spawn(Ball::default()).id();

    (0..11).for_each(|_| app.update());

    assert_near(app.world().get::<Velocity>(ball).unwrap().y, GRAVITY * 0.1, 1e-9);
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
    let every_other = |mut is_on: Local<bool>| std::mem::replace(&mut *is_on, true);
    app.configure_sets(RunFixedMainLoop, TickSystems.run_if(every_other));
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
fn a_hosts_components_on_balls_and_parts_change_nothing() {
    let level = Level::parse(EVERY_KEY).unwrap();
    let [mut plain, mut marked] = [(); 2].map(|()| Machine::new(&level));
    let mut rng = fastrand::Rng::with_seed(1);
    for step in 0..3000 {
        let world = marked.world_mut();
        for entity in world.query_filtered::<Entity, With<PartId>>().iter(world).collect::<Vec<_>>()
        {
            match rng.bool() {
                true => world.entity_mut(entity).insert(Mine(step)),
                false => world.entity_mut(entity).remove::<Mine>(),
            };
        }
        let [a, b] = [&mut plain, &mut marked].map(|machine| {
            machine.controls().set(Button::Left, step % 37 < 9);
            machine.controls().set(Button::Right, step % 53 < 20);
            machine.controls().set(Button::Plunger, step % 300 < 100);
            machine.run(0.01);
            Vec::from_iter(machine.balls().iter().map(|it| (it.id, it.position, it.velocity)))
        });
        assert_eq!(a, b);
    }
    assert_eq!(plain.game(), marked.game());
}

#[test]
fn a_replay_verifies_though_its_balls_were_marked_as_it_was_played() {
    let place = crate::seat::Homestead::new();
    let file = Scratch::named("mine.toml", EVERY_KEY);
    let mut seat = place.seat(&file.path);
    seat.app.add_systems(Update, |balls: Query<(Entity, &BallId)>, mut commands: Commands| {
        for (ball, id) in balls.iter().filter(|(_, id)| id.0 % 2 == 0) {
            commands.entity(ball).insert(Mine(id.0));
        }
    });
    seat.tap(KeyCode::KeyZ);
    seat.wait(0.5);
    let marked = |seat: &mut Seat| {
        let world = seat.app.world_mut();
        let mut marked: Vec<_> =
            world.query::<(Entity, &Mine)>().iter(world).map(|it| it.0).collect();
        marked.sort();
        marked
    };
    let before = marked(&mut seat);
    seat.set_fps(1000.0);
    file.save(EVERY_KEY.replace("Every key", "Edited"));
    assert!(seat.within(0.5, |seat| seat.level_name() == "Edited"));
    assert!(!before.is_empty() && before.iter().all(|it| marked(&mut seat).contains(it)));

    seat.set_fps(30.0);
    seat.tap(KeyCode::KeyZ);
    seat.wait(4.0);
    seat.tap(KeyCode::KeyN);
    let files = std::fs::read_dir(place.home.replays()).unwrap();
    let verdicts: Vec<_> =
        files.map(|it| Replay::load(it.unwrap().path()).unwrap().verify()).collect();
    assert_eq!(verdicts, [Ok(()), Ok(())]);
}

#[test]
fn a_hosts_component_on_a_ball_survives_a_reload() {
    let mut machine = rig::starter();
    let ball = machine.ball().unwrap().entity;
    machine.world_mut().entity_mut(ball).insert(Mine(7));
    let edited = format!("{}\n[[post]]\nat = [240, 500]", Level::load("starter").unwrap().text());
    game::swap_level(machine.world_mut(), &Level::parse(edited).unwrap());
    assert_eq!(machine.world().get(machine.ball().unwrap().entity), Some(&Mine(7)));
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
fn the_plugins_can_be_added_together_in_any_order_and_tick_once() {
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
fn every_schedule_stays_in_the_world_and_bevys_fixed_ones_all_run() {
    #[derive(Resource, Default)]
    struct Runs(usize);

    let mut seat = Seat::at("starter", 32.0);
    let fixed = FixedMainScheduleOrder::default().labels;
    for &label in &fixed {
        seat.app.init_resource::<Runs>().add_systems(label, |mut runs: ResMut<Runs>| runs.0 += 1);
    }
    seat.tap(KeyCode::KeyZ);
    assert_eq!(seat.get::<Runs>().0, 2 * fixed.len());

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
fn a_host_lists_the_parts() {
    let machine =
        rig::game("[[post]]\nid = 'left-post'\nat = [100, 200]\nscore = 5\nmirror = true");
    let table = machine.world().resource::<Table>();
    let parts: Vec<_> =
        table.parts().map(|it| (it.id.as_str(), it.kind, it.at.x, it.score)).collect();
    let posts = [("left-post", "post", 100.0, Some(5)), ("right-post", "post", 400.0, Some(5))];
    assert_eq!(parts, [posts[0], posts[1], ("plunger#1", "plunger", 480.0, None)]);
    assert_eq!(table.part("right-post").map(|it| it.entity), machine.part("right-post"));
    assert_eq!(table.part("no-such-part"), None);
}

#[test]
fn a_switch_that_a_host_fires_scores_once_and_sets_off_its_rules() {
    let mut machine = rig::game(
        "[[bumper]]\nid = 'pop'\nat = [100, 100]\n[[lamp]]\nid = 'lit'\nat = [9, 9]\n\
         [[rule]]\nwhen.hit = 'pop'\ndo.on = 'lit'",
    );
    let own = machine.world_mut().spawn(Switch::new(7)).id();
    for part in [machine.part("pop").unwrap(), own, Entity::PLACEHOLDER] {
        machine.world_mut().write_message(FireSwitch::new(part));
    }
    machine.tick();
    assert_eq!((machine.game().unwrap().score(), machine.light("lit")), (107, Light::On));
    machine.run(0.1);
    assert_eq!(machine.game().unwrap().score(), 107);
}

#[test]
fn a_ball_that_a_host_serves_is_the_players() {
    let mut machine = rig::weightless("");
    let at = ServeBall::At { position: DVec2::new(100.0, 990.0), velocity: DVec2::Y * 100.0 };
    machine.world_mut().write_message(at);
    machine.tick();
    assert_eq!(machine.balls()[1].position, DVec2::new(100.0, 990.0));

    // The turn goes on while either is in play.
    rig::place(&mut machine, [250.0, 5000.0], [0.0, 0.0]);
    machine.run(0.05);
    machine.world_mut().write_message(ServeBall::Plunger);
    machine.run(0.1);
    assert_eq!(Vec::from_iter(machine.balls().iter().map(|it| it.id)), [BallId(2)]);
    assert_eq!(machine.world().resource::<Game>().player().balls_left, 3);
}

#[test]
fn a_host_closes_the_menu_by_removing_it() {
    let mut seat = Seat::at("starter", 30.0);
    seat.tap(KeyCode::Escape);
    seat.app.world_mut().remove_resource::<Menu>().unwrap();
    seat.key(KeyCode::KeyZ, true);
    seat.frame();
    assert!(*seat.get::<Pace>() == Pace::Running && seat.get::<Controls>().is_held(Button::Left));
}

#[test]
fn every_component_on_a_table_is_reflected() {
    let machine = Machine::new(&Level::parse(EVERY_KEY).unwrap());
    let (world, parts) = (machine.world(), machine.world().resource::<Table>().parts());
    let registry = world.resource::<AppTypeRegistry>().read();
    for entity in parts.map(|it| it.entity).chain(machine.balls().iter().map(|it| it.entity)) {
        for component in world.inspect_entity(entity).unwrap() {
            let reflected =
                registry.get_type_data::<ReflectComponent>(component.type_id().unwrap());
            let is_ours = component.name().starts_with("pinball");
            assert!(reflected.is_some() || !is_ours, "{}", component.name());
        }
    }
}

#[derive(Asset, TypePath)]
struct Config;

#[derive(TypePath)]
struct ConfigLoader;

impl AssetLoader for ConfigLoader {
    type Asset = Config;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(
        &self,
        _: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> std::io::Result<Config> {
        Ok(Config)
    }

    fn extensions(&self) -> &[&str] {
        &["toml"]
    }
}

#[test]
fn the_loader_leaves_a_hosts_own_toml_files_to_it() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["config.toml", "table.toml", "table.level.toml"] {
        std::fs::write(folder.path().join(name), rig::level_text("")).unwrap();
    }
    let mut app = App::new();
    let assets = AssetPlugin { file_path: folder.path().display().to_string(), ..default() };
    app.add_plugins((MinimalPlugins, assets))
        .init_asset::<Config>()
        .register_asset_loader(ConfigLoader)
        .add_plugins(LevelPlugin);
    let server = app.world().resource::<AssetServer>().clone();
    let typed = server.load::<Level>("table.toml");
    let untyped =
        ["config.toml", "table.level.toml"].map(|name| server.load_builder().load_untyped(name));
    let is_loaded = || server.is_loaded(&typed) && untyped.iter().all(|it| server.is_loaded(it));
    assert!((0..6000).any(|_| {
        app.update();
        std::thread::sleep(Duration::from_millis(5));
        is_loaded()
    }));
    let loaded = app.world().resource::<Assets<LoadedUntypedAsset>>();
    let [config, table] = untyped.map(|it| loaded.get(&it).unwrap().handle.clone());
    assert!(config.try_typed::<Config>().is_ok() && table.try_typed::<Level>().is_ok());
}

#[cfg(feature = "view")]
#[test]
fn the_view_draws_a_moving_ball_in_the_area_that_the_host_gives_it() {
    use pinball::view::{TableView, TableViewPlugin};

    let mut app = App::new();
    app.add_plugins((WindowPlugin::default(), TickPlugin, TableViewPlugin))
        .init_resource::<Assets<Image>>();
    app.world_mut().resource_mut::<TableView>().area = Some(Rect::new(640.0, 0.0, 1280.0, 500.0));
    let level =
        rig::level("[physics]\ngravity = [0, 0]\n[[ball]]\nat = [100, 200]\nvelocity = [100, 0]");
    game::start(app.world_mut(), &level);
    (0..60).for_each(|_| app.update());

    // The table is shown at half size, 250 pixels wide, in a window of 1280 × 720.
    let pixel = Vec2::new(960.0 - 125.0 + 100.0, 100.0);
    rig::assert_at(app.world().resource::<TableView>().to_table(pixel), [200.0, 200.0], 1e-3);
    let from_middle = Vec2::new(pixel.x - 640.0, 360.0 - pixel.y);
    let mut sprites = app.world_mut().query_filtered::<&Transform, With<Sprite>>();
    assert!(sprites.iter(app.world()).any(|it| it.translation.xy().distance(from_middle) < 0.1));
}
