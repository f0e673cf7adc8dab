//! The autoplayer, the fans of shots, and what many games show.

use pinball::{
    game::Challenge,
    lab::{Autoplayer, Machine, Report, Simulation, Skill, fans},
    level::{BuiltIn, Level},
    physics::Button,
};

use crate::rig::{assert_at, assert_near, level};

fn simulate(level: &Level, games: u64, change: impl FnOnce(&mut Simulation)) -> Report {
    let mut simulation = Simulation::new(games);
    change(&mut simulation);
    simulation.run(level, || {}).unwrap()
}

fn starter_with(from: &str, to: &str) -> Level {
    Level::parse(BuiltIn::STARTER.text.replacen(from, to, 1)).unwrap()
}

#[test]
fn the_result_depends_on_the_seed_and_not_on_the_threads() {
    let level = Level::load("caldera").unwrap();
    let run = |threads: usize, seed| {
        simulate(&level, 4, |simulation| {
            (simulation.threads, simulation.seed, simulation.longest_game) =
                (threads.try_into().unwrap(), seed, 25.0)
        })
    };
    let alone = run(1, 5);
    assert_eq!(alone, run(3, 5));
    assert_ne!(alone.hits, run(3, 6).hits);
}

#[test]
fn the_report_adds_up() {
    let level = Level::load("starter").unwrap();
    let mut simulation = Simulation::new(1);
    simulation.games = 3..4;
    let report = simulation.run(&level, || {}).unwrap();
    assert_eq!(
        (report.games, report.balls, report.unfinished_games, report.hits.len()),
        (1, 3, 0, 12)
    );
    assert!(report.drains.left_outlane + report.drains.middle + report.drains.right_outlane >= 3);
}

#[test]
fn a_saved_game_is_the_one_that_was_counted() {
    let level = Level::load("starter").unwrap();
    let mut simulation = Simulation::new(1);
    simulation.games = 3..4;
    let (report, replay) =
        (simulation.run(&level, || {}).unwrap(), simulation.record(&level, 3).unwrap());
    assert_eq!((replay.scores(), replay.is_finished()), (&[report.median_score][..], true));
    assert_near(replay.seconds(), report.seconds, 0.02);
}

#[test]
fn a_better_player_keeps_the_ball_longer_and_any_beats_no_flipping() {
    let level = Level::load("starter").unwrap();
    let seconds = |level: &Level, skill| {
        simulate(level, 10, |simulation| {
            (simulation.skill, simulation.longest_game) = (skill, 150.0)
        })
        .median_ball_seconds
    };
    let limp =
        BuiltIn::STARTER.text.replace("button = \"left\"", "button = \"left\"\nstrength = 0.1");
    let limp =
        Level::parse(limp.replace("button = \"right\"", "button = \"right\"\nstrength = 0.1"))
            .unwrap();
    let [limp, novice, expert] =
        [(&limp, Skill::Novice), (&level, Skill::Novice), (&level, Skill::Expert)]
            .map(|(level, skill)| seconds(level, skill));
    assert!(limp < novice && novice < expert, "{limp} {novice} {expert}");
}

#[test]
fn the_autoplayer_cradles_a_slow_ball_and_then_shoots_it() {
    let level = Level::load("starter").unwrap();
    let mut machine = Machine::new(&level);
    let mut player = Autoplayer::new(&level, &fans(&level), Skill::Expert, 1);
    crate::rig::place(&mut machine, [105.0, 884.0], [0.0, 0.0]);
    let (mut was_cradled, mut highest) = (false, f64::MAX);
    while machine.ticks() < 6000 {
        *machine.controls() = player.controls(machine.world_mut()).0;
        machine.tick();
        let Some(ball) = machine.ball() else { break };
        was_cradled |= ball.velocity.length() < 15.0
            && ball.position.y > 900.0
            && machine.controls().is_held(Button::Left);
        highest = if was_cradled { highest.min(ball.position.y) } else { highest };
    }
    assert!(was_cradled && highest < 550.0, "{was_cradled} {highest}");
}

#[test]
fn a_stuck_ball_is_reported_with_its_place() {
    let level = starter_with(
        "[[plunger]]",
        "[[wall]]\npoints = [[9, 500], [240, 600], [471, 500]]\n[[plunger]]",
    );
    let report = simulate(&level, 1, |simulation| simulation.longest_game = 60.0);
    assert!(report.stuck_balls > 0 && report.unfinished_games == 1);
    assert_at(report.stuck_places[0].at.into(), [240.0, 585.3], 1.0);
}

#[test]
fn a_table_that_leaks_every_ball_or_launches_none_comes_to_an_end() {
    let leaking = simulate(
        &level("[[plunger]]\nat = [480, 900]\nspeed = 9000\n[[bumper]]\nat = [9, 9]"),
        1,
        |_| {},
    );
    // In each turn five balls are served again, and the sixth is lost.
    assert_eq!((leaking.escapes, leaking.unfinished_games), (18, 0));
    assert_at(leaking.escape_places[0].at.into(), [480.0, 0.0], 10.0);
    assert_eq!(leaking.never_hit, ["bumper#1"]);

    let endless = level("game.balls = 9\n[[plunger]]\nat = [480, 900]\nspeed = 9000");
    let given_up = simulate(&endless, 1, |_| {});
    assert_eq!((given_up.escapes, given_up.unfinished_games), (20, 1));

    let stalled = simulate(&level("[[plunger]]\nat = [480, 900]\nspeed = 0"), 1, |_| {});
    assert_eq!((stalled.unfinished_games, stalled.stuck_balls), (0, 3));
}

#[test]
fn a_sandbox_has_no_games() {
    assert_eq!(Simulation::new(1).run(&Level::load("classic").unwrap(), || {}), None);
}

#[test]
fn a_better_player_makes_more_of_the_ramps_that_it_aims_at() {
    let level = crate::rig::first_edition("abyss");
    let made = |skill| {
        let report = simulate(&level, 6, |simulation| {
            (simulation.skill, simulation.longest_game) = (skill, 120.0)
        });
        let ramps = report.shots["left-ramp"] + report.shots["right-ramp"];
        assert!(ramps.makes <= report.hits["left-ramp"] + report.hits["right-ramp"]);
        ramps.makes as f64 / ramps.attempts as f64
    };
    let (novice, expert) = (made(Skill::Novice), made(Skill::Expert));
    // An average player's timing would make a window of 18 ms 48% of the time, with every ball a clean one.
    assert!(novice < 0.48 && 0.48 < expert, "{novice} {expert}");
}

#[test]
fn a_challenge_is_played_in_place_of_the_levels_own_game() {
    let level = Level::load("starter").unwrap();
    let play = |challenge| simulate(&level, 1, |simulation| simulation.challenge = Some(challenge));
    assert_eq!(play(Challenge::OneBall).balls, 1);
    assert!(play(Challenge::ThreeMinutes).seconds > 180.0);
}

#[test]
fn it_aims_at_a_shot_that_lies_behind_targets() {
    for (table, hidden) in [("abyss", "hatch"), ("minotaur", "minotaur")] {
        let report = simulate(&Level::load(table).unwrap(), 1, |simulation| {
            (simulation.skill, simulation.longest_game) = (Skill::Expert, 60.0);
            simulation.repeat = Some(hidden.into());
        });
        assert!(report.shots.get(hidden).is_some_and(|shot| shot.makes > 0), "{table}");
    }
}
