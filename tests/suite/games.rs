//! Games and sandboxes from start to finish.

use bevy::prelude::KeyCode;
use pinball::{
    game::{Cue, Game, Phase},
    lab::Machine,
    level::Level,
    physics::Button,
    table::{BallId, BallLost, Fired, Loss},
};

use crate::{
    rig::{assert_at, level, place, starter},
    seat::{Scratch, Seat},
};

#[test]
fn a_game_runs_from_the_first_plunge_to_the_next_game() {
    let mut seat = Seat::at("starter", 20.0);
    for balls_left in [3, 2, 1] {
        assert!(seat.within(2.0, |seat| seat.get::<Game>().phase == Phase::Playing));
        assert_eq!(seat.get::<Game>().player().balls_left, balls_left);
        seat.key(KeyCode::Space, true);
        seat.wait(0.55);
        seat.key(KeyCode::Space, false);
        assert!(seat.within(90.0, |seat| seat.get::<Game>().phase != Phase::Playing));
    }
    seat.wait(2.0);
    let game = seat.get::<Game>().clone();
    assert_eq!((game.phase, game.player().balls_left, game.escapes), (Phase::Over, 0, 0));
    assert!(game.score() > 0);
    assert_eq!(seat.all::<BallId>(), []);

    // Escape leaves the initials as they are.
    seat.tap(KeyCode::Escape);
    seat.tap(KeyCode::KeyN);
    let game = seat.get::<Game>();
    assert_eq!((game.phase, game.player().balls_left, game.score()), (Phase::Playing, 3, 0));
    assert_eq!(seat.all::<BallId>(), [BallId(0)]);
}

#[test]
fn on_starter_every_ball_drains_every_part_scores_and_nothing_escapes() {
    let (mut rng, mut fired) = (fastrand::Rng::with_seed(7), std::collections::BTreeSet::new());
    for _ in 0..8 {
        let mut machine = starter();
        let mut score = 0;
        while machine.game().unwrap().phase != Phase::Over {
            assert!(machine.ticks() < 600_000, "stuck: {:?}", machine.ball());
            let ball = machine.ball().map(|ball| ball.position).unwrap_or_default();
            if ball.x > 474.0 && ball.y > 980.0 {
                machine.hold(Button::Plunger, 0.3 + 0.7 * rng.f64());
            }
            let flip = ball.y > 890.0 + 70.0 * rng.f64();
            machine.controls().set(Button::Left, flip && (150.0..240.0).contains(&ball.x));
            machine.controls().set(Button::Right, flip && (240.0..330.0).contains(&ball.x));
            for _ in 0..40 {
                machine.tick();
                for cue in machine.messages::<Cue>() {
                    if let Cue::Scored { points, .. } = cue {
                        score += points;
                    }
                }
                for message in machine.messages::<Fired>() {
                    fired.insert(
                        machine
                            .world()
                            .get::<pinball::level::PartId>(message.part)
                            .unwrap()
                            .as_str()
                            .to_owned(),
                    );
                }
            }
        }
        assert_eq!((machine.game().unwrap().score(), machine.game().unwrap().escapes), (score, 0));
    }
    assert_eq!(fired.len(), 12, "{fired:?}");
}

#[test]
fn no_ball_is_left_hanging_in_pachinko() {
    let mut machine = Machine::new(&Level::load("pachinko").unwrap());
    machine.run(30.0);
    assert_eq!(machine.balls(), []);
}

#[test]
fn in_a_game_a_ball_that_escapes_is_counted_and_served_again() {
    let mut machine = Machine::new(&level("[[plunger]]\nat = [480, 900]"));
    place(&mut machine, [10.0, 100.0], [-1000.0, 0.0]);
    assert!(machine.run_until(0.1, |machine| {
        machine.messages::<BallLost>().any(|lost| lost.how == Loss::Escaped)
    }));
    let game = machine.game().unwrap();
    assert_eq!((game.escapes, game.player().balls_left), (1, 3));
    assert_at(machine.ball().unwrap().position, [480.0, 900.0], 0.0);
}

#[test]
fn a_loose_ball_that_drains_costs_the_player_nothing() {
    let mut machine = Machine::new(&level(
        "[game]\nballs = 5\n[[plunger]]\nat = [480, 900]\n[[ball]]\nat = [100, 990]",
    ));
    machine.run(2.0);
    assert_eq!(machine.balls().iter().map(|ball| ball.id).collect::<Vec<_>>(), [BallId(1)]);
    assert_eq!(machine.game().unwrap().player().balls_left, 5);
}

#[test]
fn in_a_sandbox_a_ball_flies_on_past_the_side_and_drains_past_the_bottom() {
    let mut machine = Machine::new(&level("[[ball]]\nat = [10, 10]\nvelocity = [-1000, -500]"));
    machine.run(1.0);
    assert!(machine.ball().unwrap().position.x < -900.0);
    machine.run(1.0);
    assert_eq!((machine.ball(), machine.game()), (None, None));
}

#[test]
fn for_a_player_a_sandboxs_drained_ball_starts_again() {
    let file = Scratch::level("[[ball]]\nat = [100, 900]");
    let mut seat = Seat::at(&file.path, 100.0);
    assert!(seat.within(1.0, |seat| seat.all::<BallId>() == [BallId(1)]));
    assert_at(seat.ball().0, [100.0, 900.0], 0.1);
}
