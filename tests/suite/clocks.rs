//! A mode's clock: reading it, changing it, its grace, and its waiting for the ball.

use crate::level_tests::passes;

const STORM: &str =
    "[[saucer]]\nid = 'hole'\nat = [100, 600]\nscore = 0\n[[mode]]\nid = 'storm'\nseconds = 10\n";
const WAITING: &str = "[game]\nclocks_wait = true\n[[rule]]\nwhen.hit = 'hole'\ndo.hold = 'hole'\n";

#[test]
fn it_is_read_added_to_and_paused() {
    passes(
        STORM,
        "{ expect.equal.storm = 0 }, { do.start = 'storm' }, { expect.equal.storm = 10 }, { wait = 3.5 }, \
        { do = { score = 100, times = 'storm', add_time.storm = 5, pause = 'storm' } }, { wait = 60 }, \
        { expect.equal = { storm = 12, score = 700 } }, { do.resume = 'storm' }, { wait = 11 }, { expect.during = 'storm' }, \
        { do.add_time.storm = -5 }, { wait = 0.1 }, { expect.outside = 'storm' }",
    );
}

#[test]
fn a_mode_that_is_not_running_keeps_no_time_and_no_pause() {
    passes(
        STORM,
        "{ do = { add_time.storm = 5, pause = 'storm' } }, { do.start = 'storm' }, { wait = 2 }, { expect.equal.storm = 8 }, \
        { do.pause = 'storm' }, { drain = 1 }, { do.start = 'storm' }, { wait = 2 }, { expect.equal.storm = 8 }",
    );
}

#[test]
fn a_shot_counts_in_the_grace_period_and_time_won_there_counts_from_zero() {
    let rules = format!(
        "{STORM}grace = 2\nrule = [{{ when.hit = 'l-1', do.add_time.storm = 3 }}, {{ when.timeout = 'storm', do.add.n = 1 }}]"
    );
    passes(
        &rules,
        "{ do.start = 'storm' }, { wait = 11.5 }, { expect = { during = 'storm', equal.storm = 0 } }, { hit = 'l-1' }, \
        { expect.equal.storm = 3 }, { wait = 4.9 }, { expect.equal.n = 0 }, { wait = 0.2 }, { expect.equal.n = 1 }",
    );
}

#[test]
fn it_waits_for_the_only_ball_if_the_level_says_so() {
    let held = "{ do.start = 'storm' }, { wait = 1.5 }, { hit = 'hole' }, { wait = 5 }";
    passes(
        &format!("{STORM}{WAITING}"),
        &format!(
            "{held}, {{ expect.equal.storm = 9 }}, {{ do.eject = 'hole' }}, {{ wait = 5 }}, {{ expect.equal.storm = 4 }}"
        ),
    );
    passes(
        &format!("{STORM}{WAITING}"),
        &format!(
            "{held}, {{ do.lock = 'hole' }}, {{ wait = 20 }}, {{ expect.equal.storm = 9 }}, {{ hit = 'l-1' }}, {{ wait = 5 }}, {{ expect.equal.storm = 4 }}"
        ),
    );
    for rules in [
        format!("{STORM}{}", WAITING.replace("true", "false")),
        format!("{STORM}waits = false\n{WAITING}"),
        format!("{STORM}rule = [{{ when.stop = 'storm', do.eject = 'hole' }}]\n{WAITING}"),
        format!("{STORM}rule = [{{ when.start = 'storm', do.add_balls = 1 }}]\n{WAITING}"),
    ] {
        passes(&rules, &format!("{held}, {{ expect.equal.storm = 4 }}"));
    }
}

#[test]
fn the_event_log_has_each_change_of_music() {
    let music = "[sound]\nmusic = 'calm'\n[[music]]\nid = 'calm'\ntracks = [{ instrument = 'kick', notes = 'x' }]\n\
        [[music]]\nid = 'wild'\ntracks = [{ instrument = 'kick', notes = 'x' }]\n[[mode]]\nid = 'm'\nmusic = 'wild'\n\
        [[lane]]\nid = 'l'\npoints = [[10, 700], [45, 700]]\n[[rule]]\nwhen.hit = 'l'\ndo.start = 'm'";
    let file = crate::seat::Scratch::level(&format!("{}\n{music}", crate::rig::LANES));
    let (_, log, _) = crate::cli::outcome(
        crate::cli::pinball("trace --seconds 8 --events --hold plunger:0-1").arg(&file.path),
    );
    let changes = Vec::from_iter(log.lines().filter_map(|row| Some(row.split_once(",music,,")?.1)));
    assert_eq!(changes, ["calm", "wild", "calm"]);
}
