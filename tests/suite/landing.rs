//! Where a deck or a saucer leaves a ball.

use bevy::math::DVec2;
use pinball::{
    lab::Machine,
    physics::{Layer, Position, Velocity},
    table::BallLost,
};

use crate::rig::{LANES, RADIUS, game, level, towards};

/// Rolls the game's ball off a deck, and returns where it comes down.
fn landing(parts: &str, from: [f64; 2], velocity: DVec2) -> DVec2 {
    let mut machine =
        Machine::new(&level(&format!("[physics]\ntick_rate = 250\n{LANES}\n{parts}")));
    let ball = machine.ball().unwrap().entity;
    let on_deck = (Position(from.into()), Velocity(velocity), Layer::Deck(0));
    machine.world_mut().entity_mut(ball).insert(on_deck);
    assert!(machine.run_until(9.0, |machine| {
        assert_eq!(machine.messages::<BallLost>().count(), 0, "{velocity}");
        machine.world().get(ball) == Some(&Layer::Playfield)
    }));
    machine.ball().unwrap().position
}

fn throws() -> impl Iterator<Item = DVec2> {
    (0..12).flat_map(|step| [50.0, 3000.0].map(|speed| towards(f64::from(step) * 0.52) * speed))
}

#[test]
fn a_ball_that_leaves_a_deck_lands_inside_the_cabinet() {
    for throw in throws() {
        let deck = "[[deck]]\nid = 'loft'\npoints = [[5, 5], [200, 5], [200, 300], [5, 300]]";
        let at = landing(deck, [100.0, 150.0], throw);
        let to_middle = at.distance([250.0, at.y.max(250.0)].into());
        assert!(to_middle <= 240.0 - RADIUS + 0.01, "{at}");
    }
}

#[test]
fn it_never_lands_inside_a_closed_part() {
    let corners = "points = [[120, 440], [380, 440], [380, 640], [120, 640]]";
    for part in [
        format!("[[wall]]\n{corners}\nclosed = true"),
        format!(
            "[[wall]]\nid = 'box'\n{corners}\nclosed = true\n[[rule]]\nwhen.button = 'left'\ndo.off = 'box'"
        ),
    ] {
        let parts = format!(
            "{part}\n[[deck]]\nid = 'loft'\npoints = [[150, 300], [350, 300], [350, 500], [150, 500]]"
        );
        for throw in throws() {
            let at = landing(&parts, [250.0, 400.0], throw);
            assert!(!(120.0..380.0).contains(&at.x) || !(440.0..640.0).contains(&at.y), "{at}");
        }
    }
}

#[test]
fn a_captive_stays_in_its_lane_while_its_deck_is_off_and_beside_a_saucer() {
    for parts in [
        "layer = 'loft'\n[[deck]]\nid = 'loft'\npoints = [[100, 300], [300, 300], [300, 600], [100, 600]]\n\
         [[rule]]\nwhen.every = 0.2\ndo.off = 'loft'",
        "[[saucer]]\nat = [200, 495]\nexit = [400, 800]",
    ] {
        let mut machine = game(&format!("[[captive]]\npoints = [[200, 500], [200, 400]]\n{parts}"));
        machine.run(4.0);
        assert!(
            machine.balls().iter().any(|ball| ball.position.distance([200.0, 500.0].into()) < 1.0)
        );
    }
}

#[test]
fn a_saucer_that_overlaps_a_wall_holds_and_kicks_its_ball_clear_of_it() {
    let mut machine = game(
        "[[ball]]\nat = [200, 270]\n[[wall]]\npoints = [[100, 300], [300, 300]]\n\
         [[saucer]]\nat = [200, 294]\ndirection = 0",
    );
    let ball = machine.balls().into_iter().find(|ball| ball.position.y < 300.0).unwrap().entity;
    assert!(machine.run_until(1.0, |machine| machine.world().get(ball) == Some(&Layer::Sunk)));
    assert!(machine.run_until(3.0, |machine| {
        let at = machine.world().get::<Position>(ball).unwrap();
        assert!(at.y <= 300.0 - RADIUS + 0.01, "{at:?}");
        at.x > 280.0
    }));
}
