//! Rules and tests, made with the mouse alone.

use super::{rig::Screen, *};
use crate::{
    editor::{
        schema::{Field, SCHEMA, Sort},
        shapes::{Blank, Filling},
        state::Tab,
        text::Address,
    },
    lab::run_tests,
};

const TABLE: &str = "format = 1\nname = ''\nsize = [500, 1000]\n[[plunger]]\nat = [480, 900]\n\
    [[bumper]]\nid = 'pop'\nat = [250, 300]\n[[saucer]]\nat = [100, 500]\n\
    [[wall]]\nid = 'door'\npoints = [[300, 600], [400, 640]]\n[[lamp]]\nid = 'arrow'\nat = [250, 700]\n";

fn added(screen: &Screen) -> &str {
    assert!(!screen.editor.analysis.has_errors(), "{}", screen.text());
    screen.text().split_once("at = [250, 700]\n").unwrap().1
}

#[test]
fn a_rule_is_put_together_from_lists_and_from_the_table() {
    let mut screen = Screen::of(TABLE);
    screen.choose(&["rule", "+ event", "… is hit", "Pick on the table"]);
    screen.on_table(&[(100.0, 500.0)]);
    screen.choose(&["+ action", "add … to …", "A new counter"]);
    screen.choose(&["+ condition", "… is below …", "counter"]);
    screen.choose(&["+ condition", "one of these holds", "… is on", "arrow"]);
    screen.choose(&["+ alternative", "a multiball is on"]);
    assert_eq!(
        added(&screen),
        "\n[[rule]]\nwhen.hit = [\"pop\", \"saucer\"]\ndo.score = 1000\ndo.add.counter = 1\nif.below.counter = 1\n\
         if.any = [{ on = \"arrow\" }, { multiball = true }]\n\n[[counter]]\nid = \"counter\"\n"
    );
    assert!(screen.shows("When pop, saucer is hit, if arrow is on or a multiball is on and counter is below 1, score 1,000 and add 1 to counter"));
    assert!(!screen.shows("add_balls"));
}

#[test]
fn a_counter_takes_the_place_of_a_number_and_a_clause_is_removed_whole() {
    let mut screen = Screen::of(&format!(
        "{TABLE}[[counter]]\nid = 'n'\n[[rule]]\nwhen.hit = 'pop'\ndo = {{ score = 5, add.n = 1 }}\n"
    ));
    screen.choose(&["When pop", "×"]);
    screen.choose(&["…", "n"]);
    assert!(added(&screen).ends_with("do = { score = \"n\" }\n"), "{}", screen.text());
}

#[test]
fn a_modes_rules_are_added_under_it() {
    let mut screen = Screen::of(TABLE);
    screen.choose(&["mode", "+ rule", "+ rule", "+ action", "stop …", "mode"]);
    let rule = "\n[[mode.rule]]\nwhen.hit = \"pop\"\ndo.score = 1000\n";
    assert!(
        added(&screen).ends_with(&format!("{rule}{rule}do.stop = \"mode\"\n")),
        "{}",
        screen.text()
    );
}

#[test]
fn a_test_is_built_step_by_step() {
    let mut screen = Screen::of(TABLE);
    screen.choose(&["test", "+ step", "hit …", "pop"]);
    screen.choose(&["+ step", "expect …", "… is at least …", "score"]);
    assert!(
        added(&screen).ends_with("{ hit = \"pop\" }, { expect.at_least.score = 1 }]\n")
            && screen.shows("Tests: 1 of 1 pass")
    );
    screen.click("^");
    assert!(screen.shows("Tests: 0 of 1 pass"));
}

const RULES: &str = "[[counter]]\nid = 'n'\n[[mode]]\nid = 'storm'\nseconds = 8\nblink = 'arrow'\n\
    [[mode]]\nid = 'balls'\nlasts = 'multiball'\n[[rule]]\nwhen.hit = 'pop'\ndo = { add.n = 2, start = 'storm', off = 'door' }\n";

#[test]
fn a_test_that_is_recorded_from_clicks_passes() {
    let mut screen = Screen::of(&format!("{TABLE}{RULES}"));
    screen.choose(&["Rules", "Record a test"]);
    screen.on_table(&[(250.0, 300.0)]);
    screen.choose(&["wait 5 s", "Expect this", "balls", "wait 5 s", "Keep the test"]);
    let steps = "steps = [\n    { hit = \"pop\" },\n    { wait = 5 },\n    { expect = { during = [\"storm\"], equal = { score = 100, n = 2 } } },\n\
        \x20   { do = { start = \"balls\", add_balls = 2 } },\n    { wait = 5 },\n    { expect = { during = [\"balls\"], equal = { score = 100, n = 2 } } },\n]\n";
    assert!(added(&screen).ends_with(steps), "{}", screen.text());
    assert_eq!(
        (run_tests(&level(screen.editor.snapshot()))[0].failure.clone(), screen.editor.tab),
        (None, Tab::Selection)
    );
}

#[test]
fn the_debugger_shows_an_open_door_on_the_table() {
    let mut screen = Screen::of(&format!("{TABLE}{RULES}"));
    screen.click("Rules");
    let (before, is_open) = (screen.picture.clone(), |screen: &Screen| {
        screen.words.iter().any(|(words, _)| words == "open")
    });
    assert!(!is_open(&screen));
    screen.on_table(&[(250.0, 300.0)]);
    assert!(is_open(&screen) && screen.picture != before);
}

/// Each key that names something, with the way to it from an item.
fn references(fields: &'static [Field], at: &Address, found: &mut Vec<(&'static Field, Address)>) {
    for field in fields {
        let at = at.key(&field.key);
        match &field.sort {
            Sort::Id | Sort::Ids | Sort::ById(_) => found.push((field, at)),
            Sort::Table(inner) => references(inner, &at, found),
            Sort::Tables(inner) => references(inner, &at.index(0), found),
            _ => {}
        }
    }
}

#[test]
fn every_id_that_a_list_offers_is_of_the_kind_that_its_key_wants() {
    let (snapshot, mut keys) =
        (snapshot(include_str!("../../../tests/levels/every-key.toml")), Vec::new());
    references(&SCHEMA.settings, &Address::default(), &mut keys);
    SCHEMA
        .kinds()
        .for_each(|kind| references(kind.fields(), &Item { kind, index: 0 }.into(), &mut keys));
    let mut tried = std::collections::HashSet::new();
    for (field, address) in
        keys.into_iter().filter(|(field, _)| field.key != "each" && tried.insert(&field.help))
    {
        let form = match &field.sort {
            Sort::ById(sort) if matches!(**sort, Sort::Color) => Filling::NewKey("#fff".into()),
            Sort::ById(_) => Filling::NewKey(1.into()),
            _ => Filling::Only,
        };
        let blank = Blank { address, form, names: &field.names };
        let choices = blank.choices(&snapshot);
        assert!(!choices.is_empty(), "{blank:?}");
        for id in choices {
            let problems = Level::parse(blank.fill(&snapshot, &id).unwrap().text()).err();
            let mut causes =
                problems.iter().flat_map(|error| error.problems()).map(|problem| &problem.cause);
            assert_eq!(
                causes.find(|cause| cause.contains("is not a") || cause.contains("there is no")),
                None,
                "{blank:?}"
            );
        }
    }
}
