//! The full tables. `docs/tables.md` gives their figures over many games.

use std::collections::BTreeSet;

use pinball::{
    lab::{Simulation, Skill},
    level::Level,
};
use toml::Value;

pub const TABLES: [&str; 7] =
    ["sunny-pier", "minotaur", "abyss", "caldera", "clockwork", "night-train", "spire"];

/// The items of a list, or a lone value as the only item.
fn items(value: &Value) -> Vec<Value> {
    value.as_array().cloned().unwrap_or_else(|| vec![value.clone()])
}

fn id_of(value: &Value) -> String {
    value.as_str().unwrap().into()
}

/// All the items that some entries have under one key.
fn values_of(key: &str, entries: &[Value]) -> Vec<Value> {
    entries.iter().filter_map(|entry| entry.get(key)).flat_map(items).collect()
}

#[test]
fn no_two_tables_have_the_same_lettering() {
    let typefaces = TABLES.map(|table| {
        let file: toml::Table = Level::load(table).unwrap().text().parse().unwrap();
        id_of(&file["look"]["typeface"])
    });
    assert_eq!(BTreeSet::from(typefaces).len(), TABLES.len());
}

/// `pinball test` holds each such step to its window and its drains.
#[test]
fn every_shot_on_a_rule_card_is_shot_in_the_tables_own_tests() {
    for table in TABLES {
        let file: toml::Table = Level::load(table).unwrap().text().parse().unwrap();
        let mut steps = values_of("steps", &items(&file["test"]));
        steps.retain(|step| {
            step.get("window_ms").and_then(Value::as_integer) >= Some(15)
                && step.get("drains").and_then(Value::as_float).is_some_and(|most| most <= 0.15)
        });
        let ids = |values: Vec<Value>| BTreeSet::from_iter(values.iter().map(id_of));
        let shot = ids(values_of("shoot", &steps));
        let marked = ids(values_of("shots", &items(&file["card"])));
        assert!(shot.len() >= if table == "sunny-pier" { 4 } else { 7 }, "{table}");
        assert_eq!(marked.difference(&shot).next(), None, "{table}");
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
fn the_player_who_flails_flips_about_three_times_a_second_whatever_the_ball_does() {
    let text = crate::rig::level_text(
        "[[plunger]]\nat = [480, 950]\nspeed = 0\n[[rule]]\nwhen.button = 'left'\ndo.score = 1",
    );
    let mut simulation = Simulation::new(1);
    (simulation.skill, simulation.longest_game) = (Skill::Flail, 10.0);
    let report = simulation.run(&Level::parse(text).unwrap(), || {}).unwrap();
    assert!((2.5..3.5).contains(&(report.score.most as f64 / report.seconds)), "{report:?}");
}
