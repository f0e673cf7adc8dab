//! `check`'s examination. Each fault is planted in a good table, and must be the only finding.

use pinball::{
    lab::{Defect, Finding, examine},
    level::{BuiltIn, Level, Severity},
};

use crate::rig::{LANES, assert_at, level};

const CABINET: &str = "M 6 1080 V 260 A 254 254 0 0 1 514 260 V 1080";

fn findings(text: &str) -> Vec<Finding> {
    examine(&Level::parse(text).unwrap_or_else(|error| panic!("{error}")))
}

fn with(parts: &str) -> String {
    format!("{}\n{parts}\n", BuiltIn::STARTER.text)
}

fn changed(from: &str, to: &str) -> String {
    assert!(BuiltIn::STARTER.text.contains(from));
    BuiltIn::STARTER.text.replacen(from, to, 1)
}

#[track_caller]
fn only(text: &str, defect: Defect) -> Finding {
    let mut found = findings(text);
    let causes: Vec<_> = found.iter().map(|finding| &finding.problem.cause).collect();
    assert_eq!(
        found.iter().map(|finding| finding.defect).collect::<Vec<_>>(),
        [defect],
        "{causes:#?}"
    );
    let finding = found.remove(0);
    assert_eq!(finding.problem.severity == Severity::Error, defect == Defect::Leak);
    finding
}

fn names(finding: &Finding) -> Vec<&str> {
    let mut names: Vec<_> = finding.parts.iter().map(|part| part.as_str()).collect();
    names.sort_unstable();
    names
}

#[test]
fn the_built_in_levels_have_no_findings() {
    for level in BuiltIn::ALL {
        assert_eq!(findings(level.text), [], "{}", level.name);
    }
}

#[test]
fn a_gap_in_the_cabinet_is_an_error_at_the_gap() {
    for (path, place, width) in [
        ("M 6 1080 V 500 M 6 260 A 254 254 0 0 1 514 260 V 1080", [6.0, 380.0], "228.0 mm"),
        ("M 6 1080 V 260 M 514 260 V 1080", [260.0, 260.0], "496.0 mm"),
        ("M 6 1080 V 440 M 6 380 V 260 A 254 254 0 0 1 514 260 V 1080", [6.0, 410.0], "48.0 mm"),
        ("M 6 1080 V 420.6 M 6 380 V 260 A 254 254 0 0 1 514 260 V 1080", [6.0, 400.3], "28.6 mm"),
        (
            "M 6 1080 V 260 A 254 254 0 0 1 514 260 V 600 M 514 650 V 1080",
            [514.0, 625.0],
            "38.0 mm",
        ),
        (
            "M 6 1080 V 260 A 254 254 0 0 1 230 7.8 M 290 7.8 A 254 254 0 0 1 514 260 V 1080",
            [260.0, 7.8],
            "48.0 mm",
        ),
    ] {
        let finding = only(&changed(CABINET, path), Defect::Leak);
        assert_at(finding.at.unwrap(), place, 0.1);
        assert!(finding.problem.cause.contains(width), "{}", finding.problem.cause);
        assert_eq!(names(&finding), ["cabinet"]);
    }
}

#[test]
fn a_gap_that_the_ball_cannot_pass_is_no_leak() {
    assert_eq!(
        findings(&changed(CABINET, "M 6 1080 V 416 M 6 380 V 260 A 254 254 0 0 1 514 260 V 1080")),
        []
    );
}

#[test]
fn two_gaps_are_two_findings() {
    let path = "M 6 1080 V 440 M 6 380 V 260 A 254 254 0 0 1 514 260 V 600 M 514 650 V 1080";
    assert_eq!(
        findings(&changed(CABINET, path)).iter().map(|finding| finding.defect).collect::<Vec<_>>(),
        [Defect::Leak; 2]
    );
}

#[test]
fn a_game_with_no_walls_leaks() {
    assert!(
        examine(&level("[[plunger]]\nat = [480, 900]"))
            .iter()
            .any(|finding| finding.defect == Defect::Leak)
    );
}

#[test]
fn a_sandbox_is_not_examined() {
    assert_eq!(examine(&level("[[ball]]\nat = [480, 900]")), []);
}

#[test]
fn a_pocket_is_found_where_the_ball_would_rest() {
    for (wall, place) in [
        ("points = [[200, 560], [240, 600], [280, 560]]", [240.0, 600.0 - 13.5 * 2f64.sqrt()]),
        ("path = 'M 200 560 A 40 40 0 0 0 280 560'", [240.0, 586.5]),
        ("points = [[200, 600], [280, 600]]", [240.0, 586.5]),
        ("path = 'M 228 600 M 252 600'\nthickness = 13", [240.0, 584.0]),
    ] {
        let finding = only(&with(&format!("[[wall]]\nid = 'trap'\n{wall}")), Defect::Pocket);
        assert_at(finding.at.unwrap(), place, 0.5);
        assert_eq!(names(&finding), ["trap"]);
    }
}

#[test]
fn a_slope_a_dome_a_post_and_a_saucers_cup_are_no_pockets() {
    for parts in [
        "[[wall]]\npoints = [[200, 600], [280, 604]]",
        "[[wall]]\npath = 'M 180 640 A 60 60 0 0 1 300 640'",
        "[[post]]\nat = [240, 600]",
        "[[wall]]\npath = 'M 200 560 A 40 40 0 0 0 280 560'\n[[saucer]]\nat = [240, 586]\ndirection = -80",
    ] {
        assert_eq!(findings(&with(parts)), [], "{parts}");
    }
}

#[test]
fn a_scoring_part_that_is_walled_in_is_unreachable() {
    for part in [
        "[[bumper]]\nat = [240, 600]\nradius = 8",
        "[[target]]\npoints = [[235, 595], [245, 605]]",
        "[[lane]]\npoints = [[220, 600], [260, 600]]",
        "[[saucer]]\nat = [240, 600]",
    ] {
        let text = with(&format!(
            "[[wall]]\npath = 'M 240 520 l 80 80 l -80 80 l -80 -80 z'\n{part}\nid = 'it'"
        ));
        assert_eq!(names(&only(&text, Defect::Unreachable)), ["it"]);
    }
}

#[test]
fn a_gate_or_a_wall_that_rules_switch_counts_as_open() {
    let cage =
        "[[wall]]\npath = 'M 310 590 L 240 520 L 170 590'\n[[post]]\nat = [240, 595]\nscore = 1";
    for floor in ["[[gate]]\ndirection = 90", "[[wall]]\non = false"] {
        assert_eq!(
            findings(&with(&format!(
                "{cage}\n{floor}\npoints = [[170, 590], [240, 660], [310, 590]]"
            ))),
            []
        );
    }
}

#[test]
fn a_gap_within_a_millimetre_of_the_ball_is_one_warning() {
    let lane = |width: f64| {
        with(&format!(
            "[[wall]]\nid = 'a'\npoints = [[220, 560], [220, 640]]\n[[wall]]\nid = 'b'\npoints = [[{0}, 560], [{0}, 640]]",
            220.0 + width
        ))
    };
    for width in [27.1, 27.9] {
        assert_eq!(names(&only(&lane(width), Defect::TightGap)), ["a", "b"]);
    }
    assert_eq!(findings(&lane(28.1)), []);
    // A ball that is too wide for a gap also rests on it, unless the gap is on its side.
    let slot = |y: f64| with(&format!("[[post]]\nat = [240, 560]\n[[post]]\nat = [240, {y}]"));
    assert_at(only(&slot(598.5), Defect::TightGap).at.unwrap(), [240.0, 579.25], 0.01);
    assert_eq!(findings(&slot(597.9)), []);
}

#[test]
fn a_flipper_that_sweeps_through_a_wall_is_found() {
    let finding = only(
        &with("[[wall]]\nid = 'it'\npoints = [[205, 935]]\nthickness = 4"),
        Defect::FlipperClash,
    );
    assert_eq!(names(&finding), ["it", "left-flipper"]);
}

#[test]
fn a_weak_plunger_is_told_a_speed_that_is_enough() {
    let finding = only(&changed("speed = 2600", "speed = 900"), Defect::WeakPlunger);
    assert_at(finding.at.unwrap(), [491.0, 985.0 - 900.0 * 900.0 / (2.0 * 1110.0)], 10.0);
    let speed: String = finding.problem.help.unwrap().matches(char::is_numeric).collect();
    assert_eq!(findings(&changed("speed = 2600", &format!("speed = {speed}"))), []);
}

#[test]
fn a_ramp_that_ends_on_a_wall_is_found() {
    only(&with("[[ramp]]\npoints = [[240, 640], [225, 345]]"), Defect::BlockedRamp);
}

#[test]
fn a_rule_that_can_never_fire_is_found_with_the_reason() {
    let rule = "[[counter]]\nid = 'c'\n[[lamp]]\nid = 'lamp'\nat = [9, 9]\n[[rule]]\ndo.score = 1";
    for (keys, reason) in [
        ("when.change = 'c'", "`c` never changes"),
        ("when.timeout = 'multiball'", "no time to run out"),
        ("when.event = 'skill_shot'", "no skill shot"),
        ("when.hit = 'low-bumper'\nif.on = 'lamp'", "`lamp` is never on"),
        ("when.hit = 'low-bumper'\nif.at_least.c = 2\ndo.add.c = 1", "never reaches 2"),
        (
            "when.hit = 'low-bumper'\nif = { during = 'multiball', outside = 'multiball' }",
            "cannot both hold",
        ),
    ] {
        let cause = only(&with(&format!("{rule}\n{keys}")), Defect::DeadRule).problem.cause;
        assert!(cause.contains(reason), "{cause}");
    }
    only(&with("[[mode]]\nid = 'idle'"), Defect::DeadRule);
}

fn of_kind(level: &Level, defect: Defect) -> Vec<Finding> {
    examine(level).into_iter().filter(|finding| finding.defect == defect).collect()
}

#[test]
fn a_side_that_is_open_below_the_drain_is_blamed_and_not_the_drain() {
    let right = "L 10 10 L 490 10 V 1000 M 455 1000 V 300";
    for left in [
        "M 455 880 L 295 970 M 170 970 L 10 880",
        "M 455 800 H 260 M 200 800 H 10",
        "M 455 800 L 300 900 M 170 900 L 50 820 V 600 M 10 780",
    ] {
        let table = |more: &str| {
            level(&format!(
                "[[plunger]]\nat = [473, 950]\n[[wall]]\npath = '{left} {right} {more}'"
            ))
        };
        let [leak] = &of_kind(&table(""), Defect::Leak)[..] else { panic!("{left}") };
        let (at, help) = (leak.at.unwrap(), leak.problem.help.as_deref().unwrap());
        assert!(at.x == 0.0 && at.y > 780.0 && help.contains("down the left side"), "{leak:?}");
        assert_eq!(of_kind(&table("M 10 700 V 1000"), Defect::Leak), []);
    }
}

#[test]
fn a_plunger_is_not_blamed_for_a_ball_that_is_sent_back_or_for_a_ramp_that_crosses_itself() {
    let kicker = "[[slingshot]]\npoints = [[0, 800], [55, 800], [27, 820]]\nkick = 500";
    assert_eq!(of_kind(&level(&format!("{LANES}\n{kicker}")), Defect::WeakPlunger), []);

    let table = level(
        "[[plunger]]\nat = [240, 900]\n[[wall]]\npath = 'M 220 1000 V 700 M 260 1000 V 700'\n\
         [[ramp]]\npath = 'M 240 700 V 400 A 50 50 0 1 1 290 450 H 150 A 50 50 0 0 0 100 500 V 700'",
    );
    assert_eq!(of_kind(&table, Defect::WeakPlunger), []);
    assert_at(of_kind(&table, Defect::CrossedRamp)[0].at.unwrap(), [240.0, 450.0], 1e-6);
}

#[test]
fn a_ramp_at_a_low_tick_rate_is_found() {
    let table = level(&format!(
        "[physics]\ntick_rate = 60\n{LANES}\n[[ramp]]\npoints = [[240, 640], [240, 400]]\n\
         [[wall]]\npath = 'M 100 600 l 25 25 l -25 25 l -25 -25 z'\n[[saucer]]\nat = [100, 625]\nradius = 60"
    ));
    assert!(of_kind(&table, Defect::BlockedRamp)[0].problem.cause.contains("60 ticks"));
}

#[test]
fn a_saucer_behind_a_wall_is_found() {
    let table = level(&format!(
        "[physics]\ntick_rate = 60\n{LANES}\n[[ramp]]\npoints = [[240, 640], [240, 400]]\n\
         [[wall]]\npath = 'M 100 600 l 25 25 l -25 25 l -25 -25 z'\n[[saucer]]\nat = [100, 625]\nradius = 60"
    ));
    assert_eq!(names(&of_kind(&table, Defect::Unreachable)[0]), ["saucer#1"]);
}

/// The starter table with a timer `t` that its bumper starts, a counter `c` that it raises, a lamp that
/// shows that, and these rules.
fn with_rules(rules: &[&str]) -> String {
    with(&format!(
        "[[mode]]\nid = 't'\nseconds = 1\n[[counter]]\nid = 'c'\n[[counter]]\nid = 'n'\n\
         [[lamp]]\nid = 'ready'\nat = [9, 9]\nshows.c = 2\n[[saucer]]\nid = 'cup'\nat = [240, 600]\n\
         [[rule]]\nwhen.hit = 'low-bumper'\ndo = {{ start = 't', add.c = 1 }}\n[[rule]]\n{}",
        rules.join("\n[[rule]]\n")
    ))
}

#[test]
fn a_rule_or_an_action_that_cannot_work_is_told_the_real_cause() {
    let lock = "when.hit = 'cup'\nif.below.n = 3\ndo = { add.n = 1, lock = 'cup' }";
    for (rules, defect, words) in [
        (&["when.timeout = 't'\nif.during = 't'"][..], Defect::DeadRule, "has stopped when"),
        (&["when.stop = 't'\nif.during = 't'"], Defect::DeadRule, "not running once"),
        (&["when.start = 't'\nif.outside = 't'"], Defect::DeadRule, "is running once"),
        (&["when.event = 'drain'\nif.multiball = true"], Defect::DeadRule, "over by then"),
        (&["when.hit = 'cup'\nif.on = 'ready'"], Defect::DeadRule, "`if.at_least.c = 2`"),
        (&["when.event = 'drain'\ndo.extra_ball = true"], Defect::DeadAction, "`extra_ball`"),
        (&["when.event = 'tilt'\ndo.ball_save = 3"], Defect::DeadAction, "`ball_save`"),
        (&["when.hit = 'cup'\ndo.release = 'cup'"], Defect::DeadAction, "ever locked"),
        (&["when.hit = 'cup'\ndo = { score = 1, times = 'n' }"], Defect::DeadAction, "always 0"),
        (
            &["when.hit = 'cup'\ndo = { lock = 'cup', release = 'cup' }"],
            Defect::LockAndRelease,
            "one ball more",
        ),
        (
            &[lock, "when.change = 'n'\nif.at_least.n = 3\ndo.release = 'cup'"],
            Defect::LockAndRelease,
            "one ball more",
        ),
    ] {
        let report = only(&with_rules(rules), defect).problem.report("");
        assert!(report.contains(words), "{report}");
    }
    for rules in [
        &["when.stop = 't'\ndo.start = 't'", "when.timeout = 't'\nif.during = 't'"][..],
        &["when.event = ['drain', 'skill_shot', 'ball_start']\ndo.ball_save = 3"],
        &[lock, "when.hit = 'cup'\nif.at_least.n = 3\ndo.release = 'cup'"],
    ] {
        assert_eq!(findings(&with_rules(rules)), []);
    }
}

#[test]
fn a_long_chain_of_rules_is_followed_to_its_end_in_any_order() {
    let link =
        |step: u32| format!("when.change = 'n'\nif.at_least.n = {step}\ndo.set.n = {}", step + 1);
    let mut rules: Vec<_> = (1..1900).rev().map(link).collect();
    rules.extend(["when.hit = 'cup'\ndo.set.n = 1".into(), link(1901)]);
    let text = with_rules(&Vec::from_iter(rules.iter().map(String::as_str)));
    assert!(only(&text, Defect::DeadRule).problem.cause.contains("never reaches 1901"));
}

#[test]
fn a_ramp_with_a_kink_or_a_way_off_the_table_is_found() {
    let cause = |ramp: &str, defect| {
        let found = findings(&with(&format!("[[ramp]]\nid = 'r'\n{ramp}")));
        let own = found
            .into_iter()
            .find(|finding| finding.defect == defect && names(finding).contains(&"r"));
        own.map(|finding| finding.problem.cause).unwrap_or_default()
    };
    for (ramp, defect, words) in [
        (
            "points = [[120, 600], [100, 330], [70, 280], [30, 330], [40, 550], [70, 760]]",
            Defect::BlockedRamp,
            "turns too tightly",
        ),
        (
            "path = 'M 150 600 V 400 A 150 150 0 0 0 -150 400 C -150 600 71 600 71 765'",
            Defect::Leak,
            "leaves the table",
        ),
        ("points = [[170, 600], [170, 957]]", Defect::BlockedRamp, "no room"),
        (
            "points = [[240, 700], [240, 560]]\n[[toy]]\nid = 'rock'\nat = [240, 560]",
            Defect::BlockedRamp,
            "no room",
        ),
    ] {
        assert!(cause(ramp, defect).contains(words), "{words}: {}", cause(ramp, defect));
    }
}

#[test]
fn a_toy_that_never_moves_is_a_wall() {
    let behind_toy = with(
        "[[wall]]\npath = 'M 197 640 V 530 L 240 480 L 283 530 V 640'\n\
         [[toy]]\nat = [240, 590]\nradius = 10\nlength = 28\ntail = 28\n[[saucer]]\nid = 'hole'\nat = [240, 525]",
    );
    assert!(
        findings(&behind_toy)
            .iter()
            .any(|finding| finding.defect == Defect::Unreachable && names(finding) == ["hole"])
    );
}

#[test]
fn every_deck_is_examined() {
    let deck = |index: u32| {
        let y = 300 + 30 * index;
        format!(
            "[[deck]]\nid = 'd{index}'\npoints = [[100, {y}], [400, {y}], [400, {0}], [100, {0}]]\n\
             [[sensor]]\nlayer = 'd{index}'\nat = [250, {y}]\nscore = 5\n",
            y + 20
        )
    };
    let found = examine(&level(&format!("{LANES}\n{}", String::from_iter((0..20).map(deck)))));
    let is_on_last = |finding: &Finding| finding.at.is_some_and(|at| at.y > 860.0);
    assert!(
        found.iter().any(|finding| finding.defect == Defect::Unreachable && is_on_last(finding)),
        "{found:#?}"
    );
}

#[test]
fn it_says_when_it_has_left_something_out() {
    let walled_off = |index| format!("[[lane]]\npoints = [[492, {0}], [498, {0}]]\n", 10 + index);
    let plunger = |index| format!("[[plunger]]\nat = [{}, 950]\nspeed = 1000\n", 100 + 50 * index);
    for (parts, words) in [
        (String::from_iter((0..60).map(walled_off)), "more findings"),
        (String::from_iter((0..5).map(plunger)), "plungers"),
    ] {
        let last = examine(&level(&format!("{LANES}\n{parts}"))).pop().unwrap();
        assert!(
            last.defect == Defect::Unexamined && last.problem.cause.contains(words),
            "{last:?}"
        );
    }
}

#[test]
fn a_pile_of_toys_is_too_dense() {
    only(&with(&"[[toy]]\nat = [240, 500]\n".repeat(100)), Defect::TooDense);
}
