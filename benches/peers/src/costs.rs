//! What our own engine costs: how it scales, what it allocates, and how long levels take to load.

use std::{
    num::NonZeroUsize,
    time::{Duration, Instant},
};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use pinball::{
    game::{self, Phase},
    lab::{Machine, Simulation, examine},
    level::{Level, LevelSourcePlugin},
    physics::{Button, Position, Velocity},
    player::{Opening, PlayerPlugin},
};

use crate::{
    allocator::usage_of,
    engines::OURS,
    race::nanoseconds_a_tick,
    scene::Scene,
    scenes::{self, CROWD, MANY_WALLS, Posts, TABLE},
};

const HUGE_AND_EMPTY: &str = "format = 1\nname = 'huge and empty'\nsize = [200000, 200000]\n\
    [[ball]]\nat = [500, 0]\nvelocity = [3000, 1000]\n\
    [[wall]]\npath = 'M -1e5 -1e5 H 1e5 V 1e5 H -1e5 Z L 1e5 1e5'\nrestitution = 0.95";

pub fn report(seconds: f64) {
    println!("| Measure | Result |\n|---|--:|");
    scaling(seconds);
    for scene in scenes::ALL {
        let mut engine = (OURS.build)(&Scene::of(&scene.level()));
        engine.run(30_000);
        println!(
            "| Allocations in 10,000 ticks of {}, after 30,000 | {} |",
            scene.name,
            usage_of(|| engine.run(10_000)).allocations
        );
    }
    loading("many-walls", &MANY_WALLS.text());
    loading("a huge, nearly empty level", HUGE_AND_EMPTY);
    long_play();
    ["starter", "abyss", "caldera", "clockwork"].into_iter().for_each(tools);
    crowded_checks();
    real_time();
}

fn scaling(seconds: f64) {
    let time = |level: &Level| nanoseconds_a_tick(&OURS, &Scene::of(level), seconds);
    let table = time(&TABLE.level());
    println!(
        "| A tick among 100,051 segments ÷ one among 331 | {:.2} |",
        time(&MANY_WALLS.level()) / table
    );
    let empty = time(&Level::parse(HUGE_AND_EMPTY).expect("it is valid"));
    println!("| A tick in a huge, nearly empty level ÷ the same | {:.2} |", empty / table);
    // The width grows with the balls and the rows stay, so that the balls gather as deep at the bottom.
    let [few, some, many] = [4, 49, 499].map(|columns| {
        let scene =
            Scene::of(&Posts { columns, balls: 20 * (columns as usize + 1), ..CROWD }.level());
        // Slice by slice, since a long run would meet more of the machine's noise than a short one.
        let mut quickest = vec![f64::MAX; (10.0 * seconds).ceil() as usize];
        for mut engine in (0..5).map(|_| (OURS.build)(&scene)) {
            engine.run(1);
            for slice in &mut quickest {
                let start = Instant::now();
                engine.run(100);
                *slice = slice.min(start.elapsed().as_secs_f64());
            }
        }
        quickest.iter().sum::<f64>()
    });
    println!("| 1,000 balls ÷ 100 at the same density | {:.1} |", some / few);
    println!("| 10,000 balls ÷ 1,000 | {:.1} |", many / some);
}

fn loading(name: &str, text: &str) {
    let start = Instant::now();
    let usage = usage_of(|| Machine::new(&Level::parse(text).expect("it is valid")).tick());
    let (milliseconds, megabytes) =
        (start.elapsed().as_secs_f64() * 1e3, usage.peak_bytes as f64 / 1e6);
    println!(
        "| Loading {name}, to the end of its first tick | {milliseconds:.0} ms, {megabytes:.1} MB at most |"
    );
}

/// Games of `starter`, one after another, with the buttons worked in a fixed rhythm.
fn long_play() {
    let level = Level::load("starter").expect("it is built in");
    let mut machine = Machine::new(&level);
    let mut play = |hours: u32| {
        for step in 0..hours * 36_000 {
            for (button, period, held) in
                [(Button::Left, 5, 2), (Button::Right, 7, 2), (Button::Plunger, 23, 8)]
            {
                machine.controls().set(button, step % period < held);
            }
            machine.run(0.1);
            if machine.game().is_some_and(|game| game.phase == Phase::Over) {
                game::start(machine.world_mut(), &level);
            }
        }
    };
    play(1);
    let growth = usage_of(|| play(10)).bytes;
    println!("| Memory gained in ten hours of starter, after the first | {growth} bytes |");
}

/// The quickest of three runs on one core, and the same for `check`.
fn tools(name: &str) {
    let level = Level::load(name).expect("it is built in");
    let mut simulation = Simulation::new(if name == "starter" { 60 } else { 20 });
    simulation.threads = NonZeroUsize::MIN;
    let timed = |work: &dyn Fn() -> f64| {
        let start = Instant::now();
        work() / start.elapsed().as_secs_f64()
    };
    let best = |work: &dyn Fn() -> f64| (0..3).map(|_| timed(work)).fold(0.0, f64::max);
    let pace = best(&|| simulation.run(&level, || {}).expect("it is a game").seconds);
    let checks =
        best(&|| f64::from(examine(&Level::load(name).expect("it is built in")).is_empty()));
    println!("| `simulate {name}` ÷ real time, and `check` | {pace:.0}, {:.0} ms |", 1e3 / checks);
}

/// `check` on as many toys and captives as a level may have.
fn crowded_checks() {
    for kind in ["toy", "captive"] {
        let part = |index: u32| {
            let (x, y) = (60 + 60 * (index % 40), 100 + 150 * (index / 40));
            match kind {
                "toy" => {
                    format!("[[toy]]\nat = [{x}, {y}]\nlength = 20\nspin = {}\n", 90 * (index % 2))
                }
                _ => format!("[[captive]]\npoints = [[{x}, {}], [{x}, {y}]]\n", y + 40),
            }
        };
        let text = "format = 1\nname = ''\nsize = [2600, 8000]\nplunger = [{ at = [2580, 7900] }]\n\
                    wall = [{ path = 'M 0 8000 V 0 H 2600 V 8000' }]\n"
            .to_owned() + &String::from_iter((0..2000).map(part));
        let start = Instant::now();
        examine(&Level::parse(text).expect("it has no mistakes"));
        println!("| `check` of 2,000 {kind}s | {} ms |", start.elapsed().as_millis());
    }
}

/// All of the running game but its drawing, at 60 frames a second with a ball kept in play.
fn real_time() {
    const FRAMES: u32 = 3600;
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, bevy::input::InputPlugin, WindowPlugin::default()))
        .add_plugins((
            LevelSourcePlugin,
            AssetPlugin::default(),
            PlayerPlugin(Opening::Level(default())),
        ))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60))
        .add_systems(Update, |mut ball: Single<(&mut Position, &mut Velocity)>| {
            if ball.0.y > 970.0 {
                (*ball.0, *ball.1) = (Position::new(230.0, 900.0), Velocity::new(300.0, -3000.0));
            }
        });
    let start = Instant::now();
    (0..FRAMES).for_each(|_| app.update());
    let share = start.elapsed().as_secs_f64() / (f64::from(FRAMES) / 60.0);
    println!("| Share of a core for the running game, without drawing | {:.2}% |", 100.0 * share);
}
