//! The level files in the manual are real.

use pinball::level::Level;

const MANUAL: &str = include_str!("../../docs/levels.md");

#[test]
fn the_examples_in_the_manual_make_one_level() {
    let examples = MANUAL.split("```toml").skip(1).filter_map(|rest| rest.split("```").next());
    let level =
        Level::parse(examples.collect::<String>()).unwrap_or_else(|error| panic!("{error}"));
    assert!(level.is_game());
}

#[test]
fn the_manual_names_every_key() {
    let sample = include_str!("../formats/level-1.toml");
    for (key, _) in sample.lines().filter_map(|line| line.split_once(" = ")) {
        assert!(MANUAL.contains(&format!("`{key}`")), "{key}");
    }
}
