//! Subways, toys, turntables, captive balls, sensors, decks, and ramps that fork, join and cross.

use bevy::math::DVec2;
use pinball::{
    game::Phase,
    lab::{Defect, Machine, examine},
    level::{Level, PartId},
    physics::{Button, Layer},
    table::{BallSearch, Fired},
};

use crate::rig::{LANES, assert_at, assert_near, game, level, level_text, place, weightless};

/// The ids of the parts that fire in so many seconds.
fn fired(machine: &mut Machine, seconds: f64) -> Vec<String> {
    let mut ids = Vec::new();
    let _ = machine.run_until(seconds, |machine| {
        let parts =
            machine.messages::<Fired>().map(|fired| machine.world().get::<PartId>(fired.part));
        ids.extend(parts.flatten().map(ToString::to_string));
        false
    });
    ids
}

fn thrown(parts: &str, at: [f64; 2], velocity: [f64; 2]) -> Machine {
    let mut machine = weightless(parts);
    machine.tick();
    place(&mut machine, at, velocity);
    machine
}

fn layer(machine: &Machine) -> Layer {
    *machine.world().get(machine.ball().unwrap().entity).unwrap()
}

const SUBWAY: &str = "[[saucer]]\nid = 'in'\nat = [100, 200]\nexit = [400, 100]\nhold = 0.5\n";

#[test]
fn a_subway_delivers_at_its_exit() {
    let mut machine = thrown(SUBWAY, [100.0, 200.0], [0.0, 0.0]);
    machine.run(0.1);
    assert!(machine.run_until(0.5, |machine| layer(machine) == Layer::Playfield));
    assert_at(machine.ball().unwrap().position, [400.0, 100.0], 0.0);
    assert_near(machine.ball().unwrap().velocity.length(), 700.0, 1e-9);
}

#[test]
fn a_subway_waits_for_room_before_it_gives_the_ball_back() {
    let post = "[[post]]\nid = 'post'\nat = [405, 100]\n";
    let opens = "[[rule]]\nwhen.hit = 'in'\nafter = 2\ndo.off = 'post'";
    for (more, seconds, at) in [(opens, 2.0, [400.0, 100.0]), ("", 5.5, [100.0, 200.0])] {
        let mut machine = thrown(&format!("{SUBWAY}{post}{more}"), [100.0, 200.0], [0.0, 0.0]);
        machine.run(0.1);
        assert!(machine.run_until(6.0, |machine| layer(machine) == Layer::Playfield));
        assert_near(machine.ticks() as f64 / 1000.0, seconds, 0.03);
        assert_at(machine.ball().unwrap().position, at, 0.0);
    }
}

#[test]
fn check_finds_a_subway_whose_exit_is_blocked() {
    let post = "[[post]]\nid = 'post'\nat = [405, 100]\n";
    let findings = examine(&level(&format!("{LANES}\n{SUBWAY}{post}")));
    assert!(findings.iter().any(|finding| finding.defect == Defect::BlockedExit));
}

#[test]
fn a_subway_can_come_up_in_another_saucer() {
    let mut machine = game(&format!("{SUBWAY}[[saucer]]\nid = 'up'\nat = [400, 100]"));
    place(&mut machine, [100.0, 200.0], [0.0, 0.0]);
    assert_eq!(fired(&mut machine, 1.4), ["in", "up"]);
    assert_at(machine.ball().unwrap().position, [400.0, 100.0], 0.0);
}

#[test]
fn two_subways_that_feed_each_other_do_not_keep_a_game_going() {
    let back = "[[saucer]]\nat = [400, 100]\nexit = [100, 200]";
    let mut machine = Machine::new(&level(&format!("game.balls = 1\n{LANES}\n{SUBWAY}{back}")));
    place(&mut machine, [100.0, 200.0], [0.0, 0.0]);
    assert!(machine.run_until(40.0, |machine| machine.messages::<BallSearch>().next().is_some()));
    assert!(machine.run_until(10.0, |machine| machine.game().unwrap().phase == Phase::Over));
}

#[test]
fn a_held_ball_waits_for_its_rule_but_not_for_ever() {
    let rules = "[[rule]]\nwhen.hit = 'in'\ndo.hold = 'in'\n[[rule]]\nwhen.button = 'right'\ndo.eject = 'in'";
    for (presses, seconds) in [(true, 10.0), (false, 30.0)] {
        let mut machine = thrown(&format!("{SUBWAY}{rules}"), [100.0, 200.0], [0.0, 0.0]);
        machine.run(10.0);
        machine.controls().set(Button::Right, presses);
        assert!(machine.run_until(21.0, |machine| layer(machine) == Layer::Playfield));
        assert_near(machine.ticks() as f64 / 1000.0, seconds, 0.03);
    }
}

#[test]
fn a_sliding_toy_strikes_a_still_ball_as_a_body_of_endless_mass_does() {
    let toy = "[[toy]]\nid = 'toy'\npoints = [[100, 300], [300, 300]]\nspeed = 200\nrestitution = 0.5\nfalloff = 0";
    let mut machine = thrown(toy, [200.0, 300.0], [0.0, 0.0]);
    assert_eq!(fired(&mut machine, 0.5), ["toy"]);
    assert_at(machine.ball().unwrap().velocity, [300.0, 0.0], 1e-6);
}

#[test]
fn a_spinning_toy_strikes_with_its_tail() {
    let toy =
        "[[toy]]\nat = [250, 300]\nradius = 5\ntail = 80\nspin = 90\nrestitution = 0\nfriction = 0";
    let mut machine = thrown(toy, [190.0, 270.0], [0.0, 0.0]);
    assert_eq!(fired(&mut machine, 0.2).len(), 1);
    assert!(machine.ball().unwrap().velocity.y < -90.0);
}

#[test]
fn a_stopped_toy_scores_only_when_it_is_struck() {
    let toy =
        "[[toy]]\nat = [250, 300]\nradius = 5\ntail = 80\nspin = 90\nrestitution = 0\nfriction = 0";
    let mut machine = thrown(&format!("{toy}\non = false"), [190.0, 270.0], [0.0, 0.0]);
    assert!(fired(&mut machine, 1.0).is_empty());
    place(&mut machine, [190.0, 270.0], [0.0, 300.0]);
    assert_eq!(fired(&mut machine, 0.2).len(), 1);
}

#[test]
fn a_toy_stalls_on_a_ball_against_a_wall_and_backs_off() {
    let parts = "[[toy]]\npoints = [[100, 300], [400, 300]]\nspeed = 500\nrestitution = 0\n\
                 [[wall]]\npoints = [[300, 0], [300, 600]]\nrestitution = 0";
    let mut machine = thrown(parts, [200.0, 300.0], [0.0, 0.0]);
    assert!(!machine.run_until(3.0, |machine| machine.ball().unwrap().position.x > 286.51));
    assert_near(machine.ball().unwrap().position.x, 286.5, 0.01);
}

#[test]
fn a_turntable_drags_a_ball_round_while_it_is_on() {
    for (is_on, is_dragged) in [(true, true), (false, false)] {
        let disc = format!("[[turntable]]\nat = [250, 300]\non = {is_on}");
        let mut machine = thrown(&disc, [280.0, 300.0], [0.0, 0.0]);
        machine.run(0.05);
        assert_eq!(machine.ball().unwrap().velocity.y > 50.0, is_dragged);
    }
}

#[test]
fn a_captive_ball_scores_for_a_hard_hit_and_comes_back() {
    for (speed, hits) in [(2000.0, 1), (300.0, 0)] {
        let mut machine = game("[[captive]]\npoints = [[250, 400], [250, 320]]");
        let [captive, own] = machine.balls()[..] else { panic!() };
        let motion = (
            pinball::physics::Position::new(250.0, 440.0),
            pinball::physics::Velocity::new(0.0, -speed),
        );
        machine.world_mut().entity_mut(own.entity).insert(motion);
        assert_eq!(fired(&mut machine, 3.0).len(), hits);
        assert_at(machine.balls()[0].position, captive.position, 0.01);
    }
}

#[test]
fn a_wall_can_kick() {
    let wall =
        "[[wall]]\npoints = [[0, 300], [400, 300]]\nrestitution = 0.5\nkick = 400\nscore = 70";
    let mut machine = thrown(wall, [200.0, 270.0], [0.0, 200.0]);
    machine.run(0.2);
    assert_at(machine.ball().unwrap().velocity, [0.0, -500.0], 1e-9);
}

#[test]
fn a_wall_can_score() {
    let wall =
        "[[wall]]\npoints = [[0, 300], [400, 300]]\nrestitution = 0.5\nkick = 400\nscore = 70";
    let mut machine = thrown(wall, [200.0, 270.0], [0.0, 200.0]);
    machine.run(0.2);
    assert_eq!(machine.game().unwrap().score(), 70);
}

#[test]
fn a_sensor_of_any_outline_scores_once_for_each_entry_at_any_speed() {
    let horseshoe = "points = [[100, 200], [150, 200], [150, 350], [200, 350], [200, 200], [250, 200], [250, 400], [100, 400]]";
    let mirrored = "points = [[150, 250], [100, 300], [150, 350], [200, 300]]";
    for (shape, entries) in [("at = [200, 305]", 1), (horseshoe, 2), (mirrored, 1)] {
        for speed in [400.0, 12_000.0] {
            let mut machine = thrown(&format!("[[sensor]]\n{shape}"), [20.0, 301.0], [speed, 0.0]);
            assert_eq!(fired(&mut machine, 400.0 / speed).len(), entries, "{shape} at {speed}");
        }
    }
}

#[test]
fn a_spinner_takes_its_share_of_the_speed() {
    let mut machine = thrown(
        "[[spinner]]\npoints = [[100, 300], [200, 300]]\ndrag = 0.25",
        [150.0, 280.0],
        [0.0, 400.0],
    );
    machine.run(0.1);
    assert_at(machine.ball().unwrap().velocity, [0.0, 300.0], 1e-9);
}

#[test]
fn a_drop_target_falls_from_its_front() {
    let row = "[[target]]\nid = 't'\npoints = [[100, 300], [190, 300]]\ncount = 3\ndrops = true\ndirection = -90\npairs = true";
    let hit = |at, speed| fired(&mut thrown(row, at, [0.0, speed]), 0.2);
    assert_eq!(hit([145.0, 340.0], -500.0), ["t-2"]);
}

#[test]
fn drop_targets_fall_in_pairs_on_their_seam() {
    let row = "[[target]]\nid = 't'\npoints = [[100, 300], [190, 300]]\ncount = 3\ndrops = true\ndirection = -90\npairs = true";
    let hit = |at, speed| fired(&mut thrown(row, at, [0.0, speed]), 0.2);
    assert_eq!(hit([132.0, 340.0], -500.0), ["t-2", "t-1"]);
}

#[test]
fn a_drop_target_stands_when_it_is_hit_from_behind() {
    let row = "[[target]]\nid = 't'\npoints = [[100, 300], [190, 300]]\ncount = 3\ndrops = true\ndirection = -90\npairs = true";
    let hit = |at, speed| fired(&mut thrown(row, at, [0.0, speed]), 0.2);
    assert_eq!(hit([145.0, 260.0], 500.0), [""; 0]);
}

#[test]
fn every_kind_of_part_can_be_switched_off_and_on_again() {
    let across = "points = [[150, 300], [250, 300]]";
    let kinds = [
        ("wall", format!("{across}\nscore = 1"), false),
        ("rubber", format!("{across}\nscore = 1"), false),
        ("target", across.into(), false),
        ("slingshot", across.into(), true),
        ("lane", across.into(), false),
        ("spinner", across.into(), false),
        ("post", "at = [200, 300]\nscore = 1".into(), false),
        ("bumper", "at = [200, 300]".into(), true),
        ("saucer", "at = [200, 300]".into(), false),
        ("sensor", "at = [200, 300]".into(), false),
        ("ramp", "points = [[200, 300], [200, 100]]\nrise = 0".into(), true),
    ];
    for (kind, keys, is_solid) in kinds {
        let parts = format!(
            "[[{kind}]]\nid = 'it'\non = false\n{keys}\n[[rule]]\nwhen.button = 'left'\ndo.on = 'it'"
        );
        let mut machine = thrown(&parts, [200.0, 360.0], [0.0, -1000.0]);
        assert!(fired(&mut machine, 0.25).is_empty(), "{kind}");
        assert_eq!(machine.ball().unwrap().position.y > 200.0, is_solid, "{kind}");
        machine.hold(Button::Left, 0.01);
        place(&mut machine, [200.0, 360.0], [0.0, -1000.0]);
        assert!(!fired(&mut machine, 0.3).is_empty(), "{kind}");
    }
}

#[test]
fn a_flipper_that_is_off_is_dead() {
    let mut machine = thrown(
        "[[flipper]]\nbutton = 'left'\npivot = [150, 500]\non = false",
        [200.0, 490.0],
        [0.0, 0.0],
    );
    machine.hold(Button::Left, 0.1);
    assert_eq!(machine.ball().unwrap().velocity, DVec2::ZERO);
}

#[test]
fn a_plunger_that_is_off_fires_by_itself() {
    let mut machine = Machine::new(&level("[[plunger]]\nat = [480, 900]\non = false"));
    assert!(machine.run_until(0.7, |machine| machine.ball().unwrap().position.y < 700.0));
}

const TRUNK: &str = "[[ramp]]\nid = 'trunk'\npoints = [[200, 700], [200, 100]]\nrise = 0\n";

#[test]
fn a_ramp_forks_at_a_branch_that_is_on_and_carries_switches() {
    let lane = "[[lane]]\nid = 'high'\nlayer = 'trunk'\npoints = [[170, 600], [230, 600]]\n\
                [[lane]]\nid = 'low'\npoints = [[170, 550], [230, 550]]\n";
    for (is_on, end) in [(true, "branch"), (false, "trunk")] {
        let branch = format!(
            "[[ramp]]\nid = 'branch'\nlayer = 'trunk'\non = {is_on}\npath = 'M 200 500 Q 200 400 350 300'"
        );
        let mut machine = thrown(&format!("{TRUNK}{lane}{branch}"), [203.0, 740.0], [0.0, -1500.0]);
        assert_eq!(fired(&mut machine, 0.6), ["high", end]);
    }
}

#[test]
fn a_ramp_joins_another() {
    let feeder = "[[ramp]]\nid = 'feeder'\nonto = 'trunk'\nrise = 0\npath = 'M 350 700 C 350 500 200 500 200 300'";
    let mut machine = thrown(&format!("{TRUNK}{feeder}"), [350.0, 740.0], [0.0, -1500.0]);
    assert_eq!(fired(&mut machine, 0.8), ["feeder", "trunk"]);
}

#[test]
fn an_up_kicker_lands_on_a_ramp() {
    let kicker = "[[saucer]]\nid = 'vuk'\nat = [400, 400]\nexit = [200, 300]\nonto = 'trunk'\ndirection = -90\nhold = 0.1";
    let mut machine = thrown(&format!("{TRUNK}{kicker}"), [400.0, 400.0], [0.0, 0.0]);
    assert_eq!(fired(&mut machine, 0.5), ["vuk", "trunk"]);
}

#[test]
fn a_ramp_crosses_itself_at_any_speed() {
    let helix = |rise| {
        format!(
            "[[ramp]]\nid = 'helix'\ncrosses = true\nrise = {rise}\npath = 'M 200 700 V 600 A 50 50 0 1 1 250 650 H 100 A 50 50 0 0 1 50 600 V 50'"
        )
    };
    for speed in [600.0, 3000.0, 12_000.0] {
        let mut machine = thrown(&helix(0), [204.0, 740.0], [0.0, -speed]);
        assert!(
            machine.run_until(4.0, |machine| machine.messages::<Fired>().next().is_some()),
            "{speed}"
        );
        assert_at(machine.ball().unwrap().position, [50.0, 50.0], 0.0);
    }
}

#[test]
fn a_weak_shot_comes_back_round_a_ramp_that_crosses_itself() {
    let helix = |rise| {
        format!(
            "[[ramp]]\nid = 'helix'\ncrosses = true\nrise = {rise}\npath = 'M 200 700 V 600 A 50 50 0 1 1 250 650 H 100 A 50 50 0 0 1 50 600 V 50'"
        )
    };
    let mut machine = thrown(&helix(100), [200.0, 740.0], [0.0, -1100.0]);
    assert!(machine.run_until(1.0, |machine| matches!(layer(machine), Layer::Ramp(1..))));
    assert!(machine.run_until(3.0, |machine| layer(machine) == Layer::Playfield));
    assert_near(machine.ball().unwrap().position.y, 700.0, 0.01);
}

const DECK: &str = "[[deck]]\nid = 'deck'\npoints = [[100, 100], [400, 100], [400, 400], [100, 400]]\n\
                    [[saucer]]\nat = [50, 600]\nexit = [200, 150]\nonto = 'deck'\nhold = 0.01\n";

#[test]
fn a_ball_on_a_deck_meets_only_its_parts() {
    let parts = "[[lane]]\nid = 'above'\nlayer = 'deck'\npoints = [[100, 200], [400, 200]]\n\
                 [[target]]\npoints = [[100, 300], [400, 300]]\n[[wall]]\npoints = [[0, 405], [500, 405]]";
    let mut machine = thrown(&format!("{DECK}{parts}"), [50.0, 600.0], [0.0, 0.0]);
    assert_eq!(fired(&mut machine, 0.35), ["saucer#1", "above"]);
}

#[test]
fn a_ball_drops_off_a_decks_edge_where_there_is_room() {
    let parts = "[[lane]]\nid = 'above'\nlayer = 'deck'\npoints = [[100, 200], [400, 200]]\n\
                 [[target]]\npoints = [[100, 300], [400, 300]]\n[[wall]]\npoints = [[0, 405], [500, 405]]";
    let mut machine = thrown(&format!("{DECK}{parts}"), [50.0, 600.0], [0.0, 0.0]);
    assert_eq!(fired(&mut machine, 0.35), ["saucer#1", "above"]);
    assert!(machine.run_until(0.2, |machine| layer(machine) == Layer::Playfield));
    assert_near(machine.ball().unwrap().position.y, 418.5 + 3.5, 3.6);
}

#[test]
fn a_decks_flipper_strikes_a_ball_on_it_and_not_one_under_it() {
    let parts = format!("{DECK}[[flipper]]\nlayer = 'deck'\nbutton = 'left'\npivot = [150, 300]");
    for (on, is_struck) in [(Layer::Deck(0), true), (Layer::Playfield, false)] {
        let mut machine = thrown(&parts, [200.0, 290.0], [0.0, 0.0]);
        let ball = machine.ball().unwrap().entity;
        machine.world_mut().entity_mut(ball).insert(on);
        machine.hold(Button::Left, 0.04);
        assert_eq!(machine.ball().unwrap().velocity.y < -1000.0, is_struck);
    }
}

#[test]
fn check_finds_a_pocket_on_a_deck_and_none_on_a_peak() {
    let cup = "[[wall]]\nlayer = 'deck'\npoints = [[150, 200], [200, 260], [250, 200]]\n";
    let peak = "[[wall]]\npath = 'M 162 590 V 770 L 286 720 Z'\nthickness = 5";
    let findings =
        examine(&level(&format!("{LANES}\n{}{cup}{peak}", DECK.replace("[50, 600]", "[27, 600]"))));
    let pockets: Vec<_> =
        findings.iter().filter(|finding| finding.defect == Defect::Pocket).collect();
    assert!(matches!(pockets[..], [only] if only.at.unwrap().y < 260.0), "{pockets:#?}");
}

#[test]
fn mistakes_in_mechanisms_name_their_causes() {
    let mistakes = [
        (
            "[[lane]]\nlayer = 'trunc'\npoints = [[0, 0], [9, 0]]\ncount = 3",
            "no deck or ramp with the id `trunc`",
        ),
        (
            "[[saucer]]\nat = [9, 9]\nexit = [230, 300]\nonto = 'trunk'",
            "(230, 300) is not on `trunk`",
        ),
        ("[[ramp]]\nid = 'r'\nonto = 'r'\npoints = [[9, 9], [9, 300]]", "onto itself"),
        ("[[toy]]\nradius = 5", "no `at`, `points` or `path`"),
        ("[[sensor]]\npoints = [[0, 0], [9, 9]]", "nothing inside it"),
        ("[[captive]]\npoints = [[99, 99], [99, 200]]", "would not roll back"),
    ];
    for (parts, cause) in mistakes {
        let error = Level::parse(level_text(&format!("{TRUNK}{parts}"))).unwrap_err();
        assert!(error.problems().len() == 1 && error.to_string().contains(cause), "{error}");
    }
}
