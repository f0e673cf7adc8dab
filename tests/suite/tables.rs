//! The full tables. `docs/tables.md` gives their figures over 1,000 games.

use pinball::{
    lab::{Simulation, fans},
    level::Level,
};

const MAIN_SHOTS: [(&str, &[&str]); 4] = [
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
            .flat_map(|it| &it.hits)
            .map(|it| it.as_str())
            .collect();
        let missing: Vec<_> = shots.iter().filter(|shot| !hits.contains(shot)).collect();
        assert!(missing.is_empty(), "{table}: {missing:?}");
    }
}

#[test]
fn each_has_25_scoring_parts_and_plays_without_an_escape_or_a_stuck_ball() {
    for (table, _) in MAIN_SHOTS {
        let mut simulation = Simulation::new(2);
        simulation.longest_game = 90.0;
        let report = simulation.run(&Level::load(table).unwrap(), || {}).unwrap();
        assert_eq!((report.escapes, report.stuck_balls), (0, 0), "{table}");
        assert!(
            report.hits.len() >= 25 && report.never_hit.len() < 10,
            "{table}: {:?}",
            report.never_hit
        );
    }
}
