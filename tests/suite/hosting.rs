//! A host's own components, requests, assets and window.

use std::time::Duration;

use bevy::{
    asset::{AssetLoader, LoadContext, LoadedUntypedAsset, io::Reader},
    ecs::reflect::ReflectComponent,
    math::DVec2,
    prelude::*,
};
use pinball::{
    game::{self, Game},
    lab::{Machine, Replay},
    level::{Level, LevelPlugin, Light, PartId},
    physics::{Button, Controls},
    player::{Menu, Pace, Page, Screen},
    table::{BallId, FireSwitch, ServeBall, Switch, Table},
};

use crate::{
    rig::{self, EVERY_KEY},
    seat::{Scratch, Seat},
};

#[derive(Component, Debug, PartialEq)]
struct Mine(u64);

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
            Vec::from_iter(
                machine.balls().iter().map(|ball| (ball.id, ball.position, ball.velocity)),
            )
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
            world.query::<(Entity, &Mine)>().iter(world).map(|found| found.0).collect();
        marked.sort();
        marked
    };
    let before = marked(&mut seat);
    seat.set_fps(1000.0);
    file.save(EVERY_KEY.replace("Every key", "Edited"));
    assert!(seat.within(0.5, |seat| seat.level_name() == "Edited"));
    assert!(!before.is_empty() && before.iter().all(|ball| marked(&mut seat).contains(ball)));

    seat.set_fps(30.0);
    seat.tap(KeyCode::KeyZ);
    seat.wait(4.0);
    seat.hold(KeyCode::KeyN);
    let files = std::fs::read_dir(place.home.replays()).unwrap();
    let verdicts: Vec<_> =
        files.map(|entry| Replay::load(entry.unwrap().path()).unwrap().verify()).collect();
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
fn a_host_lists_the_parts() {
    let machine =
        rig::game("[[post]]\nid = 'left-post'\nat = [100, 200]\nscore = 5\nmirror = true");
    let table = machine.world().resource::<Table>();
    let parts: Vec<_> =
        table.parts().map(|part| (part.id.as_str(), part.kind, part.at.x, part.score)).collect();
    let posts = [("left-post", "post", 100.0, Some(5)), ("right-post", "post", 400.0, Some(5))];
    assert_eq!(parts, [posts[0], posts[1], ("plunger#1", "plunger", 480.0, None)]);
    assert_eq!(table.part("right-post").map(|part| part.entity), machine.part("right-post"));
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
    assert_eq!(Vec::from_iter(machine.balls().iter().map(|ball| ball.id)), [BallId(2)]);
    assert_eq!(machine.world().resource::<Game>().player().balls_left, 3);
}

#[test]
fn a_game_in_which_a_host_has_served_a_ball_or_fired_a_switch_does_not_rank() {
    let requests: [(fn(&mut Machine), bool); 3] = [
        (|_| {}, true),
        (|machine| _ = machine.world_mut().write_message(ServeBall::Plunger), false),
        (
            |machine| {
                let part = machine.part("left-bumper").unwrap();
                machine.world_mut().write_message(FireSwitch::new(part));
            },
            false,
        ),
    ];
    for (request, ranks) in requests {
        let mut machine = rig::starter();
        request(&mut machine);
        machine.run(0.05);
        assert_eq!(machine.game().unwrap().ranks, ranks);
    }
}

#[test]
fn a_hosts_json_keeps_the_order_of_serde_jsons_defaults() {
    assert_eq!(serde_json::json!({ "b": 1, "a": 2 }).to_string(), r#"{"a":2,"b":1}"#);
}

#[test]
fn a_host_opens_the_menu_by_setting_the_screen() {
    let mut seat = Seat::at("starter", 30.0);
    let ticks = seat.ticks();
    seat.app.world_mut().resource_mut::<NextState<Screen>>().set(Screen::Menu);
    seat.wait(0.2);
    assert_eq!((seat.get::<Menu>().page(), seat.ticks()), (Page::Paused, ticks));
}

#[test]
fn a_host_pauses_the_game_by_setting_the_pace() {
    let mut seat = Seat::at("starter", 30.0);
    let ticks = seat.ticks();
    seat.app.world_mut().resource_mut::<NextState<Pace>>().set(Pace::Paused);
    seat.wait(0.2);
    assert_eq!(seat.ticks(), ticks);
}

#[test]
fn a_host_closes_the_menu_by_setting_the_screen() {
    let mut seat = Seat::at("starter", 30.0);
    seat.tap(KeyCode::Escape);
    seat.app.world_mut().resource_mut::<NextState<Screen>>().set(Screen::Playfield);
    seat.key(KeyCode::KeyZ, true);
    seat.frame();
    assert!(seat.pace() == Pace::Running && seat.get::<Controls>().is_held(Button::Left));
}

#[test]
fn every_component_on_a_table_is_reflected() {
    let machine = Machine::new(&Level::parse(EVERY_KEY).unwrap());
    let (world, parts) = (machine.world(), machine.world().resource::<Table>().parts());
    let registry = world.resource::<AppTypeRegistry>().read();
    for entity in
        parts.map(|part| part.entity).chain(machine.balls().iter().map(|ball| ball.entity))
    {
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
    let is_loaded =
        || server.is_loaded(&typed) && untyped.iter().all(|handle| server.is_loaded(handle));
    assert!((0..6000).any(|_| {
        app.update();
        std::thread::sleep(Duration::from_millis(5));
        is_loaded()
    }));
    let loaded = app.world().resource::<Assets<LoadedUntypedAsset>>();
    let [config, table] = untyped.map(|handle| loaded.get(&handle).unwrap().handle.clone());
    assert!(config.try_typed::<Config>().is_ok() && table.try_typed::<Level>().is_ok());
}

#[cfg(feature = "view")]
#[test]
fn a_host_gets_the_players_view_by_asking_for_it() {
    use pinball::{
        physics::TickPlugin,
        view::{TableView, TableViewPlugin, Viewpoint},
    };

    let mut app = App::new();
    app.add_plugins((WindowPlugin::default(), TickPlugin, TableViewPlugin))
        .init_resource::<Assets<Image>>();
    game::start(app.world_mut(), &rig::level(""));
    let mut far_over_near = |viewpoint| {
        let mut view = app.world_mut().resource_mut::<TableView>();
        view.viewpoint = Option::unwrap_or(viewpoint, view.viewpoint);
        app.update();
        let view = app.world().resource::<TableView>();
        let width =
            |y: f64| view.to_window([500.0, y].into()).x - view.to_window([0.0, y].into()).x;
        width(0.0) / width(1000.0)
    };
    assert_eq!(far_over_near(None), 1.0);
    assert!(far_over_near(Some(Viewpoint::Player)) < 0.7);
}

#[cfg(feature = "view")]
#[test]
fn the_view_draws_a_moving_ball_in_the_area_that_the_host_gives_it() {
    use pinball::{
        physics::TickPlugin,
        view::{TableView, TableViewPlugin},
    };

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
    assert!(
        sprites.iter(app.world()).any(|sprite| sprite.translation.xy().distance(from_middle) < 0.1)
    );
}
