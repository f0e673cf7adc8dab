//! The full tables. `docs/tables.md` gives their figures over many games.

use pinball::{
    lab::{ShotSurvey, Simulation, Skill, fans},
    level::Level,
};

pub const TABLES: [&str; 7] =
    ["sunny-pier", "minotaur", "abyss", "caldera", "clockwork", "night-train", "spire"];

const MAIN_SHOTS: [(&str, &[&str]); 6] = [
    (
        "sunny-pier",
        &["duck-1", "duck-3", "duck-5", "boardwalk", "bell", "left-coconut-2", "right-coconut-2"],
    ),
    ("spire", &["crypt-stairs", "lift", "hall-stairs", "book-2", "gargoyle"]),
    ("night-train", &["orbit", "saloon", "trestle", "locomotive", "switchback", "safe", "sack-1"]),
    (
        "abyss",
        &[
            "left-ramp",
            "right-ramp",
            "left-orbit",
            "right-orbit",
            "bolt-1",
            "bolt-2",
            "bolt-3",
            "left-pearl",
            "right-pearl",
        ],
    ),
    ("caldera", &["lava-ramp", "orbit", "crater", "crust-1", "crust-4", "boulder-1", "boulder-3"]),
    (
        "clockwork",
        &[
            "pendulum",
            "left-orbit",
            "right-orbit",
            "left-bell",
            "right-bell",
            "key-1",
            "left-cog-2",
            "right-cog-2",
        ],
    ),
];

#[test]
fn every_main_shot_can_be_made_from_a_flipper() {
    for (table, shots) in MAIN_SHOTS {
        let fans = fans(&Level::load(table).unwrap());
        let hits: Vec<_> = fans
            .iter()
            .flat_map(|fan| &fan.shots)
            .flat_map(|shot| &shot.hits)
            .map(|part| part.as_str())
            .collect();
        let missing: Vec<_> = shots.iter().filter(|shot| !hits.contains(shot)).collect();
        assert!(missing.is_empty(), "{table}: {missing:?}");
    }
}

#[test]
fn each_has_25_scoring_parts_and_plays_without_an_escape_or_a_stuck_ball() {
    for table in TABLES {
        let mut simulation = Simulation::new(6);
        simulation.longest_game = 90.0;
        let report = simulation.run(&Level::load(table).unwrap(), || {}).unwrap();
        assert_eq!((report.escapes, report.stuck_balls), (0, 0), "{table}");
        assert!(
            report.hits.len() >= 25 && report.never_hit.len() < 4,
            "{table}: {:?}",
            report.never_hit
        );
    }
}

#[test]
fn the_crater_is_a_fair_shot_from_a_lower_flipper() {
    let mut survey = ShotSurvey::default();
    (survey.flipper, survey.feed) = (Some("left-flipper".into()), Some("cradle".into()));
    let map = survey.run(&Level::load("caldera").unwrap(), |_, _| {}).unwrap();
    let crater = map.shots.iter().find(|shot| shot.part.as_str() == "crater").unwrap();
    assert!(crater.window_ms >= 20, "{crater:?}");
}

#[test]
fn the_player_who_flails_flips_about_three_times_a_second_whatever_the_ball_does() {
    let text = crate::rig::level_text(
        "[[plunger]]\nat = [480, 950]\nspeed = 0\n[[rule]]\nwhen.button = 'left'\ndo.score = 1",
    );
    let mut simulation = Simulation::new(1);
    (simulation.skill, simulation.longest_game) = (Skill::Flail, 10.0);
    let report = simulation.run(&Level::parse(text).unwrap(), || {}).unwrap();
    assert!((2.5..3.5).contains(&(report.score.most as f64 / report.seconds)), "{report:?}");
}
