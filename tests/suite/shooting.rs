//! The `shoot` step of a level's tests.

use pinball::{lab::run_tests, level::Level};

use crate::rig::first_edition;

fn abyss_with(steps: &str) -> String {
    format!("{}\n[[test]]\nname = 'T'\nsteps = [{steps}]", first_edition("abyss").text())
}

/// Why the steps fail on Abyss, if they do.
fn failure(steps: &str) -> Option<String> {
    let level = Level::parse(abyss_with(steps)).unwrap();
    run_tests(&level).pop().unwrap().failure.map(|failure| failure.cause)
}

const FROM_THE_INLANE: &str = "flipper = 'left-flipper', feed = 'left-inlane'";

#[test]
fn a_shot_scores_as_a_real_ball_does() {
    assert_eq!(failure("{ shoot = 'right-ramp' }, { expect.at_least.score = 5000 }"), None);
}

#[test]
fn a_hole_that_is_walled_up_cannot_be_shot() {
    let cause = failure(&format!("{{ shoot = 'hatch', {FROM_THE_INLANE} }}")).unwrap();
    assert_eq!(cause, "T: expected a shot at `hatch`, found no flip that makes it");
}

#[test]
fn a_hole_can_be_shot_once_earlier_steps_have_opened_it() {
    assert_eq!(
        failure("{ hit = 'bolt' }, { shoot = 'hatch' }, { expect.equal.balls_in_play = 1 }"),
        None
    );
}

#[test]
fn a_window_that_is_too_narrow_is_given_in_the_failure() {
    assert_eq!(
        failure(&format!("{{ shoot = 'right-ramp', {FROM_THE_INLANE}, window_ms = 10 }}")),
        None
    );
    let cause =
        failure(&format!("{{ shoot = 'right-ramp', {FROM_THE_INLANE}, window_ms = 90 }}")).unwrap();
    assert!(cause.contains("with a window of 90 ms, found one of "), "{cause}");
}

#[test]
fn a_shot_must_come_back_to_the_flipper_that_is_named() {
    let returning = |to| {
        failure(&format!(
            "{{ shoot = 'right-ramp', {FROM_THE_INLANE}, returns = '{to}', drains = 0 }}"
        ))
    };
    assert_eq!(returning("right-flipper"), None);
    assert!(returning("left-flipper").unwrap().contains("does so 0% of the time"));
}

#[test]
fn a_key_of_a_shot_is_refused_in_a_step_that_makes_none() {
    let error = Level::parse(abyss_with("{ hit = 'hatch', window_ms = 9 }")).unwrap_err();
    assert_eq!(error.problems()[0].cause, "this step has `window_ms` and no `shoot`");
}
