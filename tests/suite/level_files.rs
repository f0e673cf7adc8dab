//! Good level files, however they are saved.

use bevy::{
    math::{DVec2, dvec2},
    prelude::*,
};
use pinball::{
    lab::Machine,
    level::{BuiltIn, Level, LevelPlugin},
    physics::{Flipper, Settings, Surface, Wall},
};

use crate::{
    rig::{assert_near, level, level_text},
    seat::{Scratch, Seat},
};

fn wall(keys: &str) -> Wall {
    let machine = Machine::new(&level(&format!("[[wall]]\nid = 'it'\n{keys}")));
    machine.world().get::<Wall>(machine.part("it").unwrap()).unwrap().clone()
}

fn surface(keys: &str) -> [f64; 3] {
    let Surface { restitution, falloff, friction } =
        wall(&format!("points = [[0, 0], [9, 0]]\n{keys}")).surface();
    [restitution, falloff, friction]
}

#[test]
fn all_but_two_of_the_built_in_levels_are_games() {
    let games: Vec<_> = BuiltIn::ALL
        .iter()
        .map(|level| (level.name, Level::load(level.name).unwrap().is_game()))
        .collect();
    assert_eq!(
        games,
        [
            ("sunny-pier", true),
            ("minotaur", true),
            ("abyss", true),
            ("caldera", true),
            ("clockwork", true),
            ("night-train", true),
            ("spire", true),
            ("starter", true),
            ("pachinko", false),
            ("classic", false),
        ]
    );
}

#[test]
fn the_sample_of_format_1_opens_whole() {
    let level = Level::parse(include_bytes!("../formats/level-1.toml")).unwrap();
    assert_eq!(
        (level.name(), level.size(), level.settings().ball_radius),
        ("Every key", dvec2(400.0, 700.0), 13.0)
    );
    let machine = Machine::new(&level);
    assert_eq!((machine.balls().len(), machine.game().unwrap().balls), (4, 5));
    for id in ["first", "cabinet", "gate", "plunger", "bumper", "slingshot", "target"] {
        assert!(machine.part(id).is_some(), "{id}");
    }
    let flipper = machine.world().get::<Flipper>(machine.part("left").unwrap()).unwrap();
    assert_eq!((flipper.length, flipper.strength, flipper.surface.restitution), (65.0, 0.9, 0.75));
}

#[test]
fn what_is_left_out_has_its_default() {
    let Settings { gravity, max_speed, tick_rate, ball_radius, rolling_drag, .. } =
        level("").settings();
    assert_eq!(
        (gravity, max_speed, tick_rate, ball_radius, rolling_drag),
        (dvec2(0.0, 1110.0), 12e3, 1e3, 13.5, 0.0)
    );
    assert_eq!(surface(""), [0.46, 0.0, 0.0]);
}

#[test]
fn a_parts_keys_override_its_material() {
    assert_eq!(surface("material = 'rubber'"), [0.8, 0.3, 0.6]);
    assert_eq!(surface("material = 'rubber'\nfriction = 0"), [0.8, 0.3, 0.0]);
}

#[test]
fn a_level_can_define_a_material() {
    assert_eq!(
        surface("material = 'ice'\n[[material]]\nid = 'ice'\nrestitution = 0.1"),
        [0.1, 0.0, 0.0]
    );
}

#[test]
fn a_level_can_adjust_a_built_in_material() {
    assert_eq!(
        surface("material = 'rubber'\n[[material]]\nid = 'rubber'\nfalloff = 1"),
        [0.8, 1.0, 0.6]
    );
}

#[test]
fn points_and_paths_give_the_same_wall() {
    let triangle = wall("points = [[0, 0], [10, 0], [10, 10]]\nclosed = true");
    assert_eq!(triangle.segments().count(), 3);
    assert_eq!(triangle, wall("path = 'm0,0h10v10z'"));
    assert_eq!(
        triangle,
        wall("points = [[0.0, 0], [1e1, 0], [10, 0], [10, 10], [0, 0]]\nclosed = true")
    );
}

#[test]
fn an_arc_is_round() {
    let arch = wall("path = 'M 100 300 A 150 150 0 0 1 400 300'");
    arch.points()
        .iter()
        .for_each(|point| assert_near(point.distance(dvec2(250.0, 300.0)), 150.0, 1e-9));
    assert_near(arch.points().iter().copied().fold(DVec2::MAX, DVec2::min).y, 150.0, 0.01);
}

#[test]
fn a_file_reads_the_same_however_its_editor_saved_it() {
    let text = level_text("# Été\n[[wall]]\nid = \"café €\"\npath = \"\"\"\nM 0 0\nL 5 5\"\"\"");
    let windows = text.replace('\n', "\r\n");
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    for (index, saved) in [
        format!("\u{feff}{text}").into_bytes(),
        windows.clone().into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.trim_end().into(),
        utf16(&format!("\u{feff}{windows}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
        utf16(&text, u16::to_be_bytes),
        windows.chars().map(|letter| if letter == '€' { 0x80 } else { letter as u8 }).collect(),
    ]
    .into_iter()
    .enumerate()
    {
        assert_eq!(Level::parse(saved), Level::parse(&text), "variant {index}");
    }
    assert!(Machine::new(&Level::parse(&text).unwrap()).part("café €").is_some());
}

#[test]
fn a_file_of_any_name_loads_through_the_asset_server() {
    let names: [std::ffi::OsString; _] = [
        "my table #2.toml".into(),
        "LOUD.TOML".into(),
        "台.v2.toml".into(),
        "стол".into(),
        "100%.txt".into(),
        #[cfg(target_os = "linux")]
        std::os::unix::ffi::OsStringExt::from_vec(b"caf\xe9.toml".to_vec()),
    ];
    for name in names {
        let file = Scratch::named(name, level_text("[[wall]]\npoints = [[0, 0], [1, 1]]"));
        assert_eq!(Seat::at(&file.path, 60.0).all::<Wall>(), [Wall::new([[0.0, 0.0], [1.0, 1.0]])]);
    }
}

#[test]
fn a_level_is_an_ordinary_asset() {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        AssetPlugin {
            file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/assets").into(),
            ..default()
        },
        LevelPlugin,
    ));
    let handle: Handle<Level> = app.world().resource::<AssetServer>().load("levels/classic.toml");
    let loaded = (0..1000).find_map(|_| {
        app.update();
        app.world().resource::<Assets<Level>>().get(&handle).cloned()
    });
    assert_eq!(loaded, Level::load("classic").ok());
}
