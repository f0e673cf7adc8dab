//! A level's own `[[test]]`s, and the features of rules that the cookbook's recipes leave out.

use pinball::{
    game::{Cue, Setup, start_with},
    lab::{Defect, Machine, Simulation, Skill, examine, run_tests},
    level::{BuiltIn, Level, Light},
    physics::Button,
};

use crate::rig::{game, level, level_text};

pub const TABLE: &str = "[[plunger]]\nat = [480, 900]\n\
                     [[lane]]\nid = 'l'\npoints = [[0, 300], [300, 300]]\ncount = 3\nscore = 10\n\
                     [[counter]]\nid = 'n'\n";

pub fn failure(rules: &str, steps: &str) -> Option<String> {
    let level = level(&format!("{TABLE}{rules}\n[[test]]\nname = 'T'\nsteps = [{steps}]"));
    run_tests(&level).remove(0).failure.map(|failure| failure.cause)
}

#[track_caller]
pub fn passes(rules: &str, steps: &str) {
    assert_eq!(failure(rules, steps), None);
}

#[test]
fn every_built_in_game_has_tests_and_passes_them() {
    for level in
        BuiltIn::ALL.iter().map(|level| Level::parse(level.text).unwrap()).filter(Level::is_game)
    {
        let outcomes = run_tests(&level);
        assert!(
            !outcomes.is_empty() && outcomes.iter().all(|outcome| outcome.failure.is_none()),
            "{outcomes:#?}"
        );
    }
}

#[test]
fn a_failure_says_what_was_expected_and_what_was_found() {
    let cases = [
        (
            "{ hit = 'l' }, { expect.at_least.score = 2000 }",
            "`score` to be at least 2,000, found 30",
        ),
        ("{ expect.during = 'm' }", "`m` to be running, found it stopped"),
        ("{ expect.off = 'l-1' }", "`l-1` to be off, found it on"),
        ("{ expect.multiball = true }", "a multiball, found 1 in play"),
        ("{ drain = 4 }", "a ball in play, found the game over"),
    ];
    for (steps, words) in cases {
        assert_eq!(failure("[[mode]]\nid = 'm'", steps), Some(format!("T: expected {words}")));
    }
}

#[test]
fn the_first_step_finds_the_game_begun() {
    passes(
        "[[rule]]\nwhen.event = ['game_start', 'ball_start']\ndo.add.n = 1",
        "{ expect.equal = { n = 2, ball = 1, player = 1, balls_in_play = 1 } }",
    );
}

#[test]
fn each_test_starts_a_new_game_in_which_no_ball_rolls() {
    let test = "[[test]]\nname = 'T'\nsteps = [{ do.add_balls = 2 }, { hit = 'l-1' }, { wait = 60 }, \
                { expect.equal = { score = 10, balls_in_play = 3, ball = 1, player = 1 } }]\n";
    let outcomes = run_tests(&level(&format!("{TABLE}[[ball]]\nat = [50, 50]\n{test}{test}")));
    assert_eq!(Vec::from_iter(outcomes.iter().map(|outcome| &outcome.failure)), [&None; 2]);
}

#[test]
fn mistakes_in_rules_and_tests_name_their_causes() {
    let mistakes = [
        ("[[test]]\nname = ''\nsteps = [{}]", "this step is empty"),
        ("[[test]]\nname = ''\nsteps = [{ hit = 'l', wait = 1 }]", "more than one thing"),
        ("[[test]]\nname = ''\nsteps = [{ expect = {} }]", "expects nothing"),
        ("[[test]]\nname = ''\nsteps = [{ wait = 3600 }, { wait = 1 }]", "3600 s in all"),
        ("[[mode]]\nid = 'm'\nworth = 5", "needs `seconds`"),
        ("[[counter]]\nid = 'c'\nwraps = true", "no `most`"),
        ("[[award]]\nid = 'a'", "no `prizes`"),
        ("[[rule]]\nid = 'n'\nwhen.hit = 'l'", "`n` is used twice"),
        (
            "[[lamp]]\nid = 'x'\nat = [1, 1]\n[[group]]\nid = 'g'\nparts = 'l'\nlamps = 'x'",
            "3 parts, and 1",
        ),
    ];
    for (rules, cause) in mistakes {
        let error = Level::parse(level_text(&format!("{TABLE}{rules}"))).unwrap_err();
        assert!(error.problems().len() == 1 && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_counter_stays_within_its_most_or_wraps_and_goes_back_to_its_start() {
    let counters = "[[counter]]\nid = 'a'\nstart = 2\nmost = 3\nlasts = 'ball'\n[[counter]]\nid = 'b'\nmost = 3\nwraps = true";
    passes(
        counters,
        "{ do.add = { a = 9, b = -1 } }, { expect.equal = { a = 3, b = 3 } }, { drain = 1 }, \
         { expect.equal = { a = 2, b = 3, ball = 2 } }",
    );
}

#[test]
fn a_counter_hides_the_games_own_number_of_that_name() {
    passes("[[counter]]\nid = 'ball'", "{ expect.equal.ball = 0 }");
}

#[test]
fn multipliers_stack_and_leave_the_bonus_alone() {
    passes(
        "[[mode]]\nid = 'm'\nplayfield = 2",
        "{ do = { playfield = 3, start = 'm', bonus = 7 } }, { hit = 'l-1' }, { expect.equal.score = 60 }, \
         { drain = 1 }, { hit = 'l-1' }, { expect.equal.score = 77 }",
    );
}

#[test]
fn a_combo_grows_until_its_time_runs_out() {
    passes(
        "[[combo]]\nid = 'c'\nparts = 'l'\nwithin = 1\nscore = 100",
        "{ hit = 'l' }, { expect.equal = { c = 3, score = 530 } }, { wait = 1.1 }, { hit = 'l-1' }, \
         { expect.equal = { c = 1, score = 540 } }",
    );
}

#[test]
fn a_rotated_group_lights_again_when_complete() {
    let group = "[[group]]\nid = 'g'\nparts = 'l'\nlit = 2\non = true\nlane_change = true\nrepeats = true\n\
                 [[rule]]\nwhen.shot = 'g'\ndo.add.n = 1\n[[rule]]\nwhen.complete = 'g'\ndo.add.n = 10";
    passes(
        group,
        "{ press = 'right' }, { hit = 'l-1' }, { expect.equal.n = 0 }, { hit = ['l-2', 'l-2', 'l-3'] }, \
         { expect.equal.n = 12 }, { hit = 'l-1' }, { expect.equal.n = 13 }",
    );
}

#[test]
fn a_groups_lit_shots_blink() {
    let group = "[[group]]\nid = 'g'\nparts = 'l'\nlit = 2\non = true\nlane_change = true\nrepeats = true\n\
                 [[rule]]\nwhen.shot = 'g'\ndo.add.n = 1\n[[rule]]\nwhen.complete = 'g'\ndo.add.n = 10";
    let mut machine = Machine::new(&level(&format!("{TABLE}{group}")));
    machine.run(0.02);
    assert_eq!(["l-2", "l-3"].map(|id| machine.light(id)), [Light::Blinking, Light::Off]);
}

#[test]
fn a_rule_in_a_mode_acts_only_while_that_runs_and_as_it_ends() {
    passes(
        "[[mode]]\nid = 'm'\nseconds = 1\n[[mode.rule]]\nwhen = { hit = 'l', timeout = 'm' }\ndo.add.n = 1",
        "{ hit = 'l-1' }, { do.start = 'm' }, { hit = 'l-1' }, { wait = 1.1 }, { hit = 'l-1' }, { expect.equal.n = 2 }",
    );
}

#[test]
fn a_repeating_rule_keeps_time_and_a_delayed_one_ends_with_its_turn() {
    passes(
        "[[rule]]\nwhen.every = 0.037\ndo.add.n = 1\n[[rule]]\nwhen.hit = 'l'\nafter = 50\ndo.score = 5",
        "{ hit = 'l-1' }, { wait = 37.01 }, { expect.equal.n = 1000 }, { drain = 1 }, { wait = 20 }, \
         { expect.equal.score = 10 }",
    );
}

#[test]
fn prizes_are_drawn_by_weight_from_the_seed_among_those_whose_conditions_hold() {
    let level = level(&format!(
        "{TABLE}[[award]]\nid = 'a'\nprizes = [{{ weight = 3, add.n = 1 }}, {{}}, \
         {{ weight = 99, if.equal.ball = 2, score = 1 }}]\n[[rule]]\nwhen.button = 'left'\ndo.award = 'a'"
    ));
    let drawn = |seed| {
        let mut machine = Machine::new(&level);
        start_with(machine.world_mut(), &level, Setup::seeded(seed));
        for _ in 0..2000 {
            machine.hold(Button::Left, 0.001);
            machine.tick();
        }
        (machine.game().unwrap().player().counter("n"), machine.game().unwrap().score())
    };
    // Four standard deviations of 2,000 draws at 3 in 4 are 78.
    assert!(drawn(1).0.abs_diff(1500) < 78 && drawn(1).1 == 0);
    assert!(drawn(1) == drawn(1) && drawn(1) != drawn(2));
}

#[test]
fn a_message_shows_the_games_numbers_with_their_thousands_apart() {
    let mut machine = game(
        "[[rule]]\nwhen.button = 'left'\ndo = { score = 1234567, say = '{points} {score} {ball}/{player}/{balls_in_play} {' }",
    );
    machine.hold(Button::Left, 0.001);
    assert!(
        machine.messages::<Cue>().any(|cue| *cue == Cue::Say("1,234,567 1,234,567 1/1/1 {".into()))
    );
}

#[test]
fn check_knows_which_of_the_newer_rules_can_fire() {
    let dead = |rules: &str| {
        let findings = examine(&level(&format!("{TABLE}{rules}")));
        findings
            .into_iter()
            .find(|finding| finding.defect == Defect::DeadRule)
            .map(|finding| finding.problem.cause)
    };
    assert!(
        dead("[[award]]\nid = 'a'\nprizes = [{ score = 1 }]")
            .unwrap()
            .contains("`a` is never given")
    );
    let wrapping = "[[counter]]\nid = 'c'\nmost = 2\nwraps = true\n[[rule]]\nwhen.button = 'left'\ndo.add.c = -1\n[[rule]]\nwhen.every = 1";
    assert!(dead(&format!("{wrapping}\nif.equal.c = 3")).unwrap().contains("never reaches 3"));
    assert!(
        dead(&format!("{wrapping}\nif = {{ equal.c = 2, below.c = 2 }}"))
            .unwrap()
            .contains("cannot both")
    );
    assert_eq!(dead(&format!("{wrapping}\nif.equal.c = 2")), None);
}

#[test]
fn a_simulation_that_starts_in_a_mode_accounts_for_every_point() {
    let (level, mut simulation) = (crate::rig::first_edition("night-train"), Simulation::new(1));
    (simulation.modes, simulation.longest_game) = (vec!["last-stop".into()], 30.0);
    simulation.skill = Skill::Expert;
    let report = simulation.run(&level, || {}).unwrap();
    assert_eq!((report.modes["last-stop"], report.points.values().sum()), (1, report.score.most));
    assert_eq!(report.points["last-stop.rule#1"], 1_000_000 * report.rules["last-stop.rule#1"]);
}

#[test]
fn a_game_that_starts_in_a_mode_verifies() {
    let (level, mut simulation) = (crate::rig::first_edition("night-train"), Simulation::new(1));
    (simulation.modes, simulation.longest_game) = (vec!["last-stop".into()], 30.0);
    let report = simulation.run(&level, || {}).unwrap();
    let replay = simulation.record(&level, 1).unwrap();
    assert_eq!((replay.verify(), replay.scores()), (Ok(()), &[report.score.most][..]));
}
