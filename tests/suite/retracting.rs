//! Toys and banks that sink out of the way, and lanes that lead to another layer.

use pinball::{
    lab::{Defect, Machine, examine},
    physics::{Button, Layer},
};

use crate::{
    level_tests::passes,
    rig::{assert_at, level, place, weightless},
};

/// The left button turns `it` off, and the right one on.
const BUTTONS: &str = "\n[[rule]]\nwhen.button = 'left'\ndo.off = 'it'\n[[rule]]\nwhen.button = 'right'\ndo.on = 'it'";
const TOY: &str = "[[toy]]\nid = 'it'\nat = [250, 400]\nradius = 30\nretracts = true";
const BANK: &str = "[[target]]\nid = 't'\npoints = [[200, 400], [300, 400]]\ncount = 3\n[[bank]]\nid = 'it'\nparts = 't'";

/// Whether a ball gets through the middle of the table.
fn gets_by(machine: &mut Machine) -> bool {
    place(machine, [250.0, 500.0], [0.0, -1000.0]);
    machine.run(0.2);
    machine.ball().unwrap().position.y < 350.0
}

#[test]
fn a_toy_or_a_bank_sinks_and_rises() {
    for part in [TOY, BANK] {
        let mut machine = weightless(&format!("{part}{BUTTONS}"));
        for (button, is_down) in
            [(Button::Plunger, false), (Button::Left, true), (Button::Right, false)]
        {
            machine.hold(button, 0.05);
            let before = machine.game().unwrap().score();
            assert_eq!(
                (gets_by(&mut machine), machine.game().unwrap().score() == before),
                (is_down, is_down),
                "{part}"
            );
        }
    }
}

#[test]
fn a_toy_waits_to_rise_until_the_ball_has_gone() {
    let mut machine = weightless(&format!("{TOY}\non = false{BUTTONS}"));
    place(&mut machine, [250.0, 400.0], [0.0, -50.0]);
    machine.hold(Button::Right, 0.5);
    assert_at(machine.ball().unwrap().velocity, [0.0, -50.0], 1e-9);
    machine.run(1.0);
    assert!(!gets_by(&mut machine));
}

#[test]
fn a_toy_that_is_down_cannot_be_hit_in_a_test() {
    passes(
        TOY,
        "{ do.off = 'it' }, { hit = 'it' }, { expect.equal.score = 0 }, { do.on = 'it' }, { hit = 'it' }, { expect.equal.score = 1000 }",
    );
}

const LOFT: &str = "[[deck]]\nid = 'loft'\npoints = [[100, 100], [400, 100], [400, 600], [100, 600]]\n\
    [[lane]]\npoints = [[200, 550], [300, 550]]\nonto = 'loft'\n\
    [[lane]]\nid = 'down'\npoints = [[200, 300], [300, 300]]\nlayer = 'loft'\nonto = 'playfield'\n\
    [[wall]]\npoints = [[150, 450], [350, 450]]\n";

#[test]
fn a_lane_moves_a_ball_between_layers_at_any_speed() {
    for speed in [300.0, 5000.0] {
        let mut machine = weightless(LOFT);
        place(&mut machine, [250.0, 700.0], [0.0, -speed]);
        for (y, layer) in [(450.0, Layer::Deck(0)), (250.0, Layer::Playfield)] {
            assert!(machine.run_until(3.0, |machine| machine.ball().unwrap().position.y < y));
            let ball = machine.ball().unwrap();
            assert_eq!(machine.world().get(ball.entity), Some(&layer));
            assert_at(ball.velocity, [0.0, -speed], 1e-9);
        }
    }
}

#[test]
fn a_lane_puts_no_ball_inside_a_wall() {
    let mut machine = weightless(&format!("{LOFT}[[post]]\nat = [250, 545]\nlayer = 'loft'"));
    place(&mut machine, [250.0, 700.0], [0.0, -500.0]);
    machine.run(0.4);
    assert_eq!(machine.world().get(machine.ball().unwrap().entity), Some(&Layer::Playfield));
}

#[test]
fn check_follows_a_ball_over_a_lane() {
    let is_unreachable = |parts: &str| {
        let findings = examine(&level(&format!("{parts}[[plunger]]\nat = [480, 900]")));
        findings.iter().any(|finding| {
            finding.defect == Defect::Unreachable && finding.problem.cause.contains("`down`")
        })
    };
    assert!(!is_unreachable(LOFT) && is_unreachable(&LOFT.replace("onto = 'loft'\n", "")));
}
