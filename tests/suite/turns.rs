//! A turn from its start to its bonus: saves, multiball, tilt, the ball search and other players.

use pinball::{
    game::{self, Game, Phase, Setup},
    lab::Machine,
    level::{BuiltIn, Level, Light, PartId},
    physics::{Button, Position, Velocity},
    table::{BallSearch, Fired, Table},
};

use crate::rig::{assert_at, drain, game, place, starter};

const LANE: &str = "[[lane]]\nid = 'lane'\npoints = [[50, 200], [150, 200]]\nscore = 10";

fn hit_lane(machine: &mut Machine) {
    place(machine, [100.0, 199.5], [0.0, 1000.0]);
    machine.tick();
}

fn state(machine: &Machine) -> &Game {
    machine.game().unwrap()
}

fn starter_with(parts: &str) -> Machine {
    Machine::new(&Level::parse(format!("{}\n{parts}", BuiltIn::STARTER.text)).unwrap())
}

fn nudge(machine: &mut Machine, times: u32, apart: f64) {
    for _ in 0..times {
        machine.hold(Button::NudgeLeft, 0.02);
        machine.run(apart - 0.02);
    }
}

#[test]
fn a_ball_that_drains_early_is_saved_once_and_shot_back_into_play() {
    let mut machine = game(&format!("[game]\nball_save = 5\n{LANE}"));
    machine.run(9.0);
    hit_lane(&mut machine);
    assert!(
        machine
            .run_until(3.0, |machine| machine.ball().is_some_and(|ball| ball.velocity.y < -2000.0))
    );
    assert_eq!(state(&machine).player().balls_left, 3);
    drain(&mut machine);
    assert_eq!(state(&machine).player().balls_left, 2);
}

#[test]
fn the_bonus_is_multiplied_and_paid_when_the_ball_drains() {
    let mut machine = game(&format!(
        "{LANE}\n[[rule]]\nwhen.hit = 'lane'\ndo = {{ bonus = 1000, multiplier = 1 }}"
    ));
    hit_lane(&mut machine);
    hit_lane(&mut machine);
    assert_eq!((state(&machine).score(), state(&machine).bonus()), (20, (2000, 3)));
    drain(&mut machine);
    assert_eq!((state(&machine).score(), state(&machine).bonus()), (6020, (0, 1)));
}

#[test]
fn players_take_turns_with_their_own_progress_and_an_extra_ball_shoots_again() {
    let mut machine = game(&format!(
        "[game]\nballs = 2\n{LANE}\n[[lamp]]\nid = 'lamp'\nat = [9, 9]\n\
         [[rule]]\nwhen.hit = 'lane'\ndo = {{ on = 'lamp', extra_ball = true }}"
    ));
    let level = machine.world().resource::<Table>().level().clone();
    game::start_with(machine.world_mut(), &level, Setup::default().with_players(4));
    hit_lane(&mut machine);
    let mut turns = Vec::new();
    while state(&machine).phase != Phase::Over {
        turns.push(state(&machine).up());
        assert_eq!(machine.light("lamp") == Light::On, state(&machine).up() == 0);
        drain(&mut machine);
    }
    assert_eq!(turns, [0, 0, 1, 2, 3, 0, 1, 2, 3]);
    assert_eq!(
        Vec::from_iter(state(&machine).players().iter().map(|player| player.score)),
        [10, 0, 0, 0]
    );
}

#[test]
fn a_skill_shot_must_be_the_first_hit() {
    let text = format!(
        "[game]\nskill_shot = 'lane'\n{LANE}\n[[lane]]\npoints = [[250, 200], [350, 200]]\nscore = 0"
    );
    let mut machine = game(&text);
    machine.run(0.02);
    assert_eq!(machine.light("lane"), Light::Blinking);
    hit_lane(&mut machine);
    hit_lane(&mut machine);
    assert_eq!(state(&machine).score(), 10_020);

    drain(&mut machine);
    place(&mut machine, [300.0, 199.5], [0.0, 1000.0]);
    machine.tick();
    hit_lane(&mut machine);
    assert_eq!(state(&machine).score(), 10_030);
}

#[test]
fn some_plunge_lands_in_each_of_sunny_piers_balloons() {
    let (level, mut made) = (Level::load("sunny-pier").unwrap(), std::collections::BTreeSet::new());
    let mut machine = Machine::new(&level);
    for pull in (400..1000).step_by(4) {
        game::start(machine.world_mut(), &level);
        machine.hold(Button::Plunger, f64::from(pull) / 1000.0);
        if !machine.run_until(3.0, |machine| machine.messages::<Fired>().next().is_some()) {
            continue;
        }
        let hit = machine.messages::<Fired>().map(|fired| fired.part);
        let ids = hit.map(|part| machine.world().get::<PartId>(part).unwrap().as_str().to_owned());
        made.extend(ids.filter(|id| id.ends_with("balloon")));
    }
    assert_eq!(made.len(), 3, "{made:?}");
}

#[test]
fn a_multiball_clears_the_lane_and_keeps_count_when_balls_fall_back_into_it() {
    let mut machine = starter_with(
        "[[rule]]\nwhen.event = 'game_start'\ndo = { add_balls = 5, start = 'multiball' }",
    );
    let mut served = std::collections::BTreeSet::new();
    for step in 0.. {
        assert!(step < 1200, "{:?}", machine.balls());
        machine.run(0.1);
        let balls = machine.balls();
        if state(&machine).phase != Phase::Playing {
            break;
        }
        served.extend(balls.iter().map(|ball| ball.id));
        if step == 12 || step == 20 {
            // Two at once, on top of whatever is waiting there.
            for (ball, y) in balls.iter().filter(|ball| ball.position.x < 470.0).zip([600.0, 700.0])
            {
                machine
                    .world_mut()
                    .entity_mut(ball.entity)
                    .insert((Position::new(491.0, y), Velocity::default()));
            }
        }
        assert_eq!(state(&machine).player().balls_left, 3);
    }
    assert!(served.len() >= 6 && machine.balls().is_empty());
    assert_eq!(
        (state(&machine).player().balls_left, state(&machine).player().is_running("multiball")),
        (2, false)
    );
}

#[test]
fn a_locked_ball_is_replaced_and_later_set_free() {
    let mut machine = game(&format!(
        "{LANE}\n[[saucer]]\nid = 'lock'\nat = [300, 200]\n\
         [[rule]]\nwhen.hit = 'lock'\ndo.lock = 'lock'\n[[rule]]\nwhen.hit = 'lane'\ndo.release = 'lock'"
    ));
    for _ in 0..2 {
        place(&mut machine, [300.0, 180.0], [0.0, 500.0]);
        machine.run(2.0);
        assert_eq!(Vec::from_iter(machine.balls().iter().map(|ball| ball.position.x)), [480.0]);
    }
    hit_lane(&mut machine);
    assert!(machine.run_until(5.0, |machine| state(machine).phase != Phase::Playing));
    machine.run(1.0);
    assert_eq!((machine.ball().unwrap().id.0, state(&machine).player().balls_left), (5, 2));
}

#[test]
fn a_nudge_moves_a_free_ball_without_changing_its_speed() {
    let mut machine = crate::rig::weightless("");
    place(&mut machine, [250.0, 500.0], [0.0, 0.0]);
    nudge(&mut machine, 1, 0.5);
    assert_at(machine.ball().unwrap().position, [239.0, 500.0], 1.2);
    assert_at(machine.ball().unwrap().velocity, [0.0, 0.0], 1e-9);
}

#[test]
fn an_occasional_nudge_is_free() {
    let mut machine = starter();
    nudge(&mut machine, 10, 1.6);
    nudge(&mut machine, 6, 0.2);
    assert!(!state(&machine).is_tilted());
}

#[test]
fn a_flurry_of_nudges_tilts_at_the_third_warning() {
    let mut machine = starter();
    // The third, fifth and seventh touch the ring. Those between are too soon to count again.
    nudge(&mut machine, 6, 0.2);
    assert!(!state(&machine).is_tilted());
    nudge(&mut machine, 1, 0.2);
    assert!(state(&machine).is_tilted());
}

#[test]
fn after_a_tilt_no_flipper_guard_or_saucer_keeps_the_ball_and_nothing_scores() {
    let parts = "[[wall]]\nid = 'guard'\npoints = [[140, 560], [240, 640], [340, 560]]\n[[saucer]]\nat = [240, 500]\nhold = 60\n\
                 [[rule]]\nwhen.event = 'ball_start'\ndo = { on = 'guard', bonus = 5000, ball_save = 60 }";
    for at in [[240.0, 600.0], [240.0, 470.0], [160.0, 915.0]] {
        let mut machine = starter_with(parts);
        machine.press(Button::Left);
        machine.run(0.1);
        place(&mut machine, at, [0.0, 0.0]);
        machine.run(3.0);
        nudge(&mut machine, 7, 0.2);
        let score = state(&machine).score();
        assert!(
            machine.run_until(8.0, |machine| state(machine).phase == Phase::BetweenBalls),
            "{at:?}"
        );
        machine.run(1.0);
        assert_eq!((state(&machine).score(), state(&machine).is_tilted()), (score, false));
        place(&mut machine, [160.0, 915.0], [0.0, 0.0]);
        machine.run(3.0);
        assert!(machine.ball().unwrap().position.y < 930.0);
    }
}

fn searched(machine: &mut Machine, seconds: f64) -> bool {
    machine.run_until(seconds, |machine| machine.messages::<BallSearch>().count() > 0)
}

#[test]
fn the_ball_search_never_takes_a_cradled_or_waiting_ball() {
    let mut machine = starter_with("[[post]]\nat = [240, 600]");
    assert!(!searched(&mut machine, 20.0));
    machine.hold(Button::Left, 0.1);
    machine.press(Button::Left);
    place(&mut machine, [160.0, 915.0], [0.0, 0.0]);
    assert!(!searched(&mut machine, 40.0));
}

#[test]
fn the_ball_search_frees_a_ball_on_a_post() {
    let mut machine = starter_with("[[post]]\nat = [240, 600]");
    place(&mut machine, [240.0, 580.0], [0.0, 0.0]);
    assert!(!searched(&mut machine, 14.9) && searched(&mut machine, 0.2));
    machine.run(0.2);
    assert!(machine.ball().unwrap().position.y < 570.0);
}

#[test]
fn a_ball_that_no_search_can_free_is_served_again_at_no_cost() {
    let mut machine = starter_with("[[wall]]\npath = 'M 240 560 l 40 40 l -40 40 l -40 -40 z'");
    place(&mut machine, [240.0, 600.0], [0.0, 0.0]);
    machine.run(45.1);
    assert_at(machine.ball().unwrap().position, [491.0, 985.0], 1e-6);
    assert_eq!(state(&machine).player().balls_left, 3);
}

#[test]
fn a_mode_that_lasts_for_a_multiball_stops_at_once_with_one_ball() {
    for (more, is_running) in [("", false), ("do.add_balls = 1", true)] {
        let mut machine = game(&format!(
            "{LANE}\n[[mode]]\nid = 'storm'\nlasts = 'multiball'\n[[rule]]\nwhen.hit = 'lane'\ndo.start = 'storm'\n{more}"
        ));
        hit_lane(&mut machine);
        assert_eq!(state(&machine).player().is_running("storm"), is_running);
    }
}

#[test]
fn a_timer_stops_at_the_drain_and_goes_on_at_the_next_turns_first_hit() {
    let mut machine = game(&format!(
        "{LANE}\n[[mode]]\nid = 'timer'\nseconds = 0.5\nlasts = 'game'\n\
         [[rule]]\nwhen.event = 'game_start'\ndo.start = 'timer'"
    ));
    hit_lane(&mut machine);
    drain(&mut machine);
    hit_lane(&mut machine);
    machine.run(0.48);
    assert!(state(&machine).player().is_running("timer"));
    machine.run(0.03);
    assert!(!state(&machine).player().is_running("timer"));
}

#[test]
fn the_plunger_waits_for_the_player_after_they_have_shot_a_saved_ball_themselves() {
    for at in [[300.0, 180.0], [480.0, 880.0]] {
        let mut machine = game(&format!(
            "[game]\nball_save = 9\n{LANE}\n[[saucer]]\nid = 'lock'\nat = [300, 200]\n[[rule]]\nwhen.hit = 'lock'\ndo.lock = 'lock'"
        ));
        place(&mut machine, [250.0, 5000.0], [0.0, 0.0]);
        machine.run(0.1);
        hit_lane(&mut machine);
        place(&mut machine, at, [0.0, 100.0]);
        assert!(!machine.run_until(3.0, |machine| {
            machine.ball().is_some_and(|ball| ball.velocity.y < -1000.0)
        }));
        assert_at(machine.ball().unwrap().position, [480.0, 900.0], 0.01);
    }
}
