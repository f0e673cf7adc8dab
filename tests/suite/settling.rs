//! What a tilt, a drain or the end of a mode leaves behind, and what modes and shots share.

use pinball::{
    game::{Cue, Game, Setup, start_with},
    lab::Machine,
    level::Light,
    physics::{Button, Layer},
    table::Table,
};

use crate::{
    level_tests::passes,
    rig::{drain, game, level, place, weightless},
    seat::{Scratch, Seat},
};

const DOOR: &str = "[[wall]]\nid = 'door'\npoints = [[300, 600], [360, 620]]\n\
                    [[lamp]]\nid = 'open'\nat = [9, 9]\n";
const OPENS_FOR_A_WHILE: &str = "[[rule]]\nwhen.hit = 'l-1'\ndo = { off = 'door', on = 'open' }\n\
    [[rule]]\nwhen.hit = 'l-1'\nafter = 5\ndo = { on = 'door', off = 'open', score = 700, add.n = 1 }\n";
const LANES: &str = "[[lane]]\nid = 'l'\npoints = [[0, 300], [300, 300]]\ncount = 3\nscore = 0\n\
                     [[counter]]\nid = 'n'\n";
const TILTS_AT_ONCE: &str = "[game]\ntilt_warnings = 0\nball_save = 20\n";

fn now(machine: &Machine) -> &Game {
    machine.game().unwrap()
}

fn roll_through_first_lane(machine: &mut Machine) {
    place(machine, [50.0, 295.0], [0.0, 500.0]);
    machine.run(0.05);
}

fn tilt(machine: &mut Machine) {
    for _ in 0..3 {
        machine.hold(Button::NudgeUp, 0.02);
        machine.run(0.02);
    }
    assert!(now(machine).is_tilted());
}

fn is_shut(machine: &Machine) -> bool {
    machine.world().get(machine.part("door").unwrap()) != Some(&Layer::Sunk)
}

#[test]
fn no_mode_that_lasts_a_ball_outlives_it_whatever_starts_it() {
    for event in ["stop = 'first'", "event = 'drain'", "change = 'lost'"] {
        passes(
            &format!(
                "[[counter]]\nid = 'lost'\nlasts = 'ball'\n[[mode]]\nid = 'first'\n[[mode]]\nid = 'second'\nplayfield = 5\n\
                 [[rule]]\nwhen.hit = 'l-1'\ndo = {{ start = 'first', add.lost = 1 }}\n\
                 [[rule]]\nwhen.{event}\ndo.start = 'second'"
            ),
            "{ hit = 'l-1' }, { drain = 1 }, { expect = { equal.ball = 2, outside = 'second' } }",
        );
    }
}

#[test]
fn a_waiting_rule_only_puts_things_back_when_its_turn_ends() {
    let put_back = "{ expect = { on = 'door', off = 'open', equal = { score = 10, n = 0 } } }";
    passes(
        &format!("{DOOR}{OPENS_FOR_A_WHILE}"),
        &format!(
            "{{ hit = 'l-1' }}, {{ expect.off = 'door' }}, {{ drain = 1 }}, {{ wait = 9 }}, {put_back}"
        ),
    );
}

#[test]
fn a_waiting_rule_only_puts_things_back_when_its_mode_ends() {
    let put_back = "{ expect = { on = 'door', off = 'open', equal = { score = 10, n = 0 } } }";
    let in_mode = OPENS_FOR_A_WHILE.replace("[[rule]]", "[[mode.rule]]");
    passes(
        &format!("{DOOR}[[mode]]\nid = 'm'\nseconds = 2\n{in_mode}"),
        &format!("{{ do.start = 'm' }}, {{ hit = 'l-1' }}, {{ wait = 9 }}, {put_back}"),
    );
}

#[test]
fn a_door_is_shut_after_a_tilt_and_for_both_of_two_players() {
    let level = level(&format!(
        "{TILTS_AT_ONCE}{LANES}{DOOR}{OPENS_FOR_A_WHILE}[[plunger]]\nat = [480, 900]"
    ));
    let mut machine = Machine::new(&level);
    start_with(machine.world_mut(), &level, Setup::seeded(1).with_players(2));
    machine.run(0.5);
    roll_through_first_lane(&mut machine);
    assert!(!is_shut(&machine));
    tilt(&mut machine);
    drain(&mut machine);
    assert_eq!((now(&machine).up(), is_shut(&machine)), (1, true));
    // The ball save gives the second player another ball.
    (0..2).for_each(|_| drain(&mut machine));
    machine.run(6.0);
    assert_eq!((now(&machine).up(), is_shut(&machine), now(&machine).score()), (0, true, 0));
}

#[test]
fn a_waiting_rule_still_acts_after_a_reload() {
    let parts = format!("{LANES}{DOOR}{OPENS_FOR_A_WHILE}[[plunger]]\nat = [480, 900]\n");
    let parts = parts.replace("hit = 'l-1'", "button = 'left'");
    let file = Scratch::level(&parts);
    let mut seat = Seat::at(&file.path, 30.0);
    seat.tap(bevy::prelude::KeyCode::KeyZ);
    file.save(crate::rig::level_text(&format!("{parts}[[post]]\nat = [20, 20]")));
    assert!(seat.within(1.0, |seat| seat.get::<Table>().level().text().contains("post")));
    assert!(seat.within(6.0, |seat| seat.get::<Game>().score() == 700));
}

#[test]
fn no_waiting_rule_is_dropped_however_many_wait() {
    let hits = ["'l-2'"; 450].join(", ");
    passes(
        &format!("{DOOR}{OPENS_FOR_A_WHILE}[[rule]]\nwhen.hit = 'l-2'\nafter = 9\ndo.add.n = 1"),
        &format!(
            "{{ hit = [{hits}, 'l-1'] }}, {{ wait = 12 }}, {{ expect = {{ on = 'door', equal.n = 451 }} }}"
        ),
    );
}

#[test]
fn dead_flippers_shift_no_lanes() {
    let mut machine =
        game(&format!("{TILTS_AT_ONCE}{LANES}[[bank]]\nid = 'b'\nparts = 'l'\nlane_change = true"));
    roll_through_first_lane(&mut machine);
    tilt(&mut machine);
    machine.hold(Button::Right, 0.05);
    drain(&mut machine);
    assert_eq!(["l-1", "l-2"].map(|id| machine.light(id)), [Light::On, Light::Off]);
}

#[test]
fn after_a_tilt_nothing_counts_and_no_goal_is_met() {
    let mut machine = game(&format!(
        "{TILTS_AT_ONCE}{LANES}[[rule]]\nwhen.hit = 'l-1'\ndo.start = 'storm'\n\
         [[mode]]\nid = 'storm'\nseconds = 0.5\nrule = [{{ when.every = 0.3, do = {{ add.n = 1, score = 5, extra_ball = true }} }}]\n\
         [[goal]]\nid = 'g'\ntitle = 'G'\nwhen.timeout = 'storm'"
    ));
    roll_through_first_lane(&mut machine);
    tilt(&mut machine);
    assert!(
        !machine
            .run_until(5.0, |machine| machine.messages().any(|cue| matches!(cue, Cue::Goal(_))))
    );
    let game = now(&machine);
    assert_eq!((game.player().counter("n"), game.score(), game.ball()), (0, 0, 2));
}

#[test]
fn a_tilted_ball_comes_home_within_seconds_and_no_other_is_served() {
    for trap in [
        "[[wall]]\npoints = [[0, 700], [100, 700]]\nrestitution = 0\n[[saucer]]\nat = [50, 684]\nexit = [250, 500]",
        "[[wall]]\npoints = [[0, 700], [100, 700]]\nrestitution = 1",
    ] {
        let mut machine = game(&format!("{TILTS_AT_ONCE}{LANES}{trap}"));
        roll_through_first_lane(&mut machine);
        let ball = machine.ball().unwrap().id;
        tilt(&mut machine);
        assert!(machine.run_until(9.0, |machine| {
            assert!(machine.balls().iter().all(|other| other.id == ball));
            machine.messages().any(|cue| matches!(cue, Cue::TurnOver))
        }));
    }
}

#[test]
fn a_group_and_a_lamp_stay_lit_while_any_running_mode_wants_them() {
    let mode = |id, seconds| {
        format!("[[mode]]\nid = '{id}'\nseconds = {seconds}\nlight = 'arrows'\nblink = 'open'\n")
    };
    let mut machine = weightless(&format!(
        "{LANES}{DOOR}{}{}[[group]]\nid = 'arrows'\nparts = ['l-2', 'l-3']\n\
         [[rule]]\nwhen.hit = 'l-1'\ndo.start = ['long', 'short']",
        mode("long", 4),
        mode("short", 1)
    ));
    roll_through_first_lane(&mut machine);
    place(&mut machine, [250.0, 400.0], [0.0, 0.0]);
    for is_lit in [true, false] {
        machine.run(2.5);
        assert_eq!(["l-2", "open"].map(|id| machine.light(id) != Light::Off), [is_lit; 2]);
    }
}

#[test]
fn a_prize_that_was_drawn_is_paid() {
    passes(
        "[[award]]\nid = 'a'\nprizes = [{ if.below.a = 1, score = 100 }, { if.at_least.a = 1, score = 5000 }]\n\
         [[rule]]\nwhen.hit = 'l-1'\ndo.award = 'a'",
        "{ hit = 'l-1' }, { expect.equal.score = 110 }, { hit = 'l-1' }, { expect.equal.score = 5120 }",
    );
}

#[test]
fn one_pass_of_a_spinner_is_one_shot_though_each_turn_scores() {
    let mut machine = game(&format!(
        "{LANES}[[spinner]]\nid = 'spin'\npoints = [[350, 200], [400, 200]]\nscore = 1\n\
         [[combo]]\nid = 'chain'\nparts = ['spin', 'l-1']\nscore = 1000"
    ));
    place(&mut machine, [375.0, 210.0], [0.0, -1500.0]);
    machine.run(0.02);
    place(&mut machine, [375.0, 400.0], [0.0, -300.0]);
    machine.run(1.0);
    assert_eq!(now(&machine).player().counter("chain"), 1);
    assert!((2..1000).contains(&now(&machine).score()));
}

#[test]
fn a_hold_ends_with_the_ball_that_is_locked_and_delays_no_release() {
    let mut machine = game(
        "[[saucer]]\nid = 's'\nat = [200, 300]\n[[rule]]\nwhen.hit = 's'\ndo.hold = 's'\n\
         [[rule]]\nwhen.hit = 's'\ndo.lock = 's'\n[[rule]]\nwhen.button = 'left'\ndo.release = 's'",
    );
    place(&mut machine, [200.0, 295.0], [0.0, 0.0]);
    machine.run(1.0);
    machine.hold(Button::Left, 0.05);
    assert!(machine.run_until(1.0, |machine| machine.balls().len() == 2));
}
