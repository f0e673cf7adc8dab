//! Rules as data: each test is a short story of hits and waits.

use bevy::math::DVec2;
use pinball::{
    game::{Cue, Player},
    lab::Machine,
    level::{Jingle, Light},
    physics::Button,
};

use crate::rig::{drain, place, weightless};

/// Three lanes, `a-1` to `a-3`, that are worth nothing themselves.
fn table(rules: &str) -> Machine {
    weightless(&format!(
        "[[lane]]\nid = 'a'\npoints = [[50, 200], [350, 200]]\ncount = 3\nscore = 0\n{rules}"
    ))
}

fn hit(machine: &mut Machine, lane: u32) -> Vec<Cue> {
    place(machine, [100.0 * f64::from(lane), 199.5], [0.0, 1000.0]);
    machine.tick();
    let cues = machine.messages().cloned().collect();
    place(machine, [250.0, 600.0], [0.0, 0.0]);
    cues
}

fn player(machine: &Machine) -> &Player {
    machine.game().unwrap().player()
}

#[test]
fn a_hit_scores_lights_counts_speaks_and_sounds() {
    let mut machine = table(
        "[[lamp]]\nid = 'lamp'\nat = [9, 9]\n[[counter]]\nid = 'c'\n[[rule]]\nwhen.hit = 'a-2'\n\
         do = { score = 70, blink = 'lamp', add.c = 2, say = 'Now {c}', sound = 'award' }",
    );
    assert_eq!(hit(&mut machine, 1), []);
    let scored = Cue::Scored { points: 70, at: DVec2::splat(200.0) };
    assert_eq!(hit(&mut machine, 2), [Cue::Say("Now 2".into()), Cue::Play(Jingle::Award), scored]);
    assert_eq!((player(&machine).score, machine.light("lamp")), (70, Light::Blinking));
}

#[test]
fn every_rule_tests_its_conditions_before_any_acts() {
    let mut machine = table(
        "[[lamp]]\nid = 'lamp'\nat = [9, 9]\n[[rule]]\nwhen.hit = 'a'\nif.off = 'lamp'\ndo.on = 'lamp'\n\
         [[rule]]\nwhen.hit = 'a'\nif.on = 'lamp'\ndo.off = 'lamp'",
    );
    for light in [Light::On, Light::Off, Light::On] {
        hit(&mut machine, 1);
        assert_eq!(machine.light("lamp"), light);
    }
}

#[test]
fn a_bank_completes_once_flashes_and_resets() {
    let mut machine = table(
        "[[bank]]\nid = 'b'\nparts = 'a'\nscore = 5\n[[rule]]\nwhen.complete = 'b'\ndo.score = 10",
    );
    for lane in [3, 3, 1] {
        hit(&mut machine, lane);
    }
    assert_eq!(
        (player(&machine).score, machine.light("a-1"), machine.light("a-2")),
        (0, Light::On, Light::Off)
    );
    for lane in [2, 2] {
        hit(&mut machine, lane);
    }
    assert_eq!((player(&machine).score, machine.light("a-2")), (15, Light::Blinking));
    machine.run(1.0);
    assert_eq!(machine.light("a-2"), Light::Off);
}

#[test]
fn the_flippers_change_lanes() {
    let mut machine = table("[[bank]]\nid = 'b'\nparts = 'a'\nlane_change = true");
    hit(&mut machine, 1);
    for (button, lit) in [(Button::Right, "a-2"), (Button::Left, "a-1"), (Button::Left, "a-3")] {
        machine.hold(button, 0.05);
        machine.tick();
        assert_eq!(
            ["a-1", "a-2", "a-3"].map(|id| machine.light(id) == Light::On),
            ["a-1", "a-2", "a-3"].map(|id| id == lit)
        );
    }
}

#[test]
fn a_sequence_counts_only_in_order_and_in_time() {
    let mut machine =
        table("[[sequence]]\nid = 's'\nparts = ['a-1', 'a-3']\nwithin = 2\nscore = 1");
    for (lanes, wait, score) in [([3, 1], 0.1, 0), ([1, 3], 2.1, 0), ([1, 3], 1.9, 1)] {
        hit(&mut machine, lanes[0]);
        machine.run(wait);
        hit(&mut machine, 2);
        hit(&mut machine, lanes[1]);
        assert_eq!(player(&machine).score, score);
    }
}

#[test]
fn a_timed_mode_blinks_shows_its_goal_scores_and_times_out() {
    let mut machine = table(
        "[[mode]]\nid = 'm'\nseconds = 3\ngoal = 'Go'\nblink = 'a-2'\n[[rule]]\nwhen.hit = 'a-1'\ndo.start = 'm'\n\
         [[rule]]\nwhen.hit = 'a-2'\nif.during = 'm'\ndo.score = 1\n[[rule]]\nwhen.timeout = 'm'\ndo.score = 100",
    );
    hit(&mut machine, 2);
    hit(&mut machine, 1);
    machine.run(2.9);
    hit(&mut machine, 2);
    let level = machine.world().resource::<pinball::table::Table>().level();
    let (goal, left) = machine.game().unwrap().hint(level).unwrap();
    assert_eq!(
        (goal.as_str(), (10.0 * left.unwrap()).round(), machine.light("a-2")),
        ("Go", 1.0, Light::Blinking)
    );
    machine.run(0.11);
    hit(&mut machine, 2);
    assert_eq!((player(&machine).score, player(&machine).is_running("m")), (101, false));
}

#[test]
fn progress_lasts_as_long_as_the_level_says() {
    let mut machine = table(
        "[[counter]]\nid = 'kept'\n[[counter]]\nid = 'lost'\nlasts = 'ball'\n\
         [[mode]]\nid = 'long'\nlasts = 'game'\n[[mode]]\nid = 'short'\n\
         [[lamp]]\nid = 'lamp'\nat = [9, 9]\nshows.lost = 1\n\
         [[rule]]\nwhen.hit = 'a'\ndo = { add = { kept = 1, lost = 1 }, start = ['long', 'short'] }",
    );
    hit(&mut machine, 1);
    assert_eq!(machine.light("lamp"), Light::On);
    drain(&mut machine);
    assert_eq!(
        (["kept", "lost"].map(|counter| player(&machine).counter(counter)), machine.light("lamp")),
        ([1, 0], Light::Off)
    );
    assert_eq!(["long", "short"].map(|mode| player(&machine).is_running(mode)), [true, false]);
}

#[test]
fn a_drop_target_gets_out_of_the_way_until_its_bank_resets() {
    let mut machine = weightless(
        "[[target]]\nid = 't'\npoints = [[100, 200], [200, 200]]\ncount = 2\ndrops = true\n[[bank]]\nid = 'b'\nparts = 't'",
    );
    let mut passes = |x: f64, wait: f64| {
        place(&mut machine, [x, 240.0], [0.0, -1000.0]);
        machine.run(0.1);
        let passed = machine.ball().unwrap().position.y < 200.0;
        place(&mut machine, [250.0, 600.0], [0.0, 0.0]);
        machine.run(wait);
        passed
    };
    assert_eq!(
        [passes(125.0, 2.0), passes(125.0, 0.0), passes(175.0, 1.0), passes(125.0, 0.0)],
        [false, true, false, false]
    );
}

#[test]
fn a_wall_that_a_rule_raises_under_a_ball_neither_flings_nor_traps_it() {
    let mut machine = table(
        "[[wall]]\nid = 'w'\npoints = [[0, 605], [400, 605]]\non = false\n[[rule]]\nwhen.hit = 'a'\ndo.on = 'w'",
    );
    place(&mut machine, [250.0, 600.0], [0.0, 0.0]);
    machine.run(0.1);
    assert_eq!(machine.ball().unwrap().position.y, 600.0);
    hit(&mut machine, 1);
    machine.run(0.1);
    crate::rig::assert_at(machine.ball().unwrap().position, [250.0, 591.5], 1e-6);
    assert_eq!(machine.ball().unwrap().velocity, DVec2::ZERO);
}

#[test]
fn rules_that_set_each_other_off_cannot_hang_a_tick_or_overflow_a_score() {
    let mut machine = table(
        "[[counter]]\nid = 'c'\n[[rule]]\nwhen = { hit = 'a', change = 'c' }\n\
         do = { score = 1e12, times = 'c', add.c = 1e12, bonus = 1e12, multiplier = 9, add_balls = 9 }",
    );
    hit(&mut machine, 1);
    assert_eq!(player(&machine).score, u64::MAX);
    machine.run(6.0);
    assert!(machine.balls().len() <= 12);
}

#[test]
fn a_mirrored_part_is_its_twins_reflection_with_the_other_sides_name() {
    let flipper = |text: &str| {
        let machine = weightless(text);
        let flipper = *machine
            .world()
            .get::<pinball::physics::Flipper>(machine.part("right-bat").unwrap())
            .unwrap();
        (
            flipper.button,
            flipper.pivot,
            [flipper.rest_angle, flipper.raised_angle].map(|angle| angle.to_degrees().round()),
        )
    };
    assert_eq!(
        flipper("[[flipper]]\nid = 'left-bat'\nbutton = 'left'\npivot = [170, 900]\nmirror = true"),
        flipper("[[flipper]]\nid = 'right-bat'\nbutton = 'right'\npivot = [330, 900]")
    );
    let mut machine = table(
        "[[lane]]\nid = 'side'\npoints = [[90, 199.8], [110, 199.8]]\nscore = 0\nmirror = true\n[[rule]]\nwhen.hit = 'side'\ndo.score = 1",
    );
    hit(&mut machine, 1);
    hit(&mut machine, 4);
    assert_eq!(player(&machine).score, 2);
}

#[test]
fn a_target_waits_to_rise_while_it_would_trap_a_ball() {
    let mut machine = crate::rig::weightless(
        "[[wall]]\npoints = [[100, 420], [400, 420]]\n[[bank]]\nid = 'bank'\nparts = 'drop'\n\
         [[target]]\nid = 'drop'\npoints = [[100, 400], [400, 400]]\ndrops = true",
    );
    let target = machine.part("drop").unwrap();
    let is_down =
        |machine: &Machine| machine.world().get(target) == Some(&pinball::physics::Layer::Sunk);
    crate::rig::place(&mut machine, [200.0, 380.0], [0.0, 500.0]);
    assert!(machine.run_until(0.1, is_down));
    crate::rig::place(&mut machine, [200.0, 406.5], [100.0, 0.0]);
    assert!(machine.run_until(3.0, |machine| !is_down(machine)));
    assert!((400.0..418.0).contains(&machine.ball().unwrap().position.x));
}
