//! The map of shots, against flips that are made one at a time.

use std::sync::LazyLock;

use pinball::{
    lab::{Feed, Machine, Return, ShotMap, ShotSurvey, Window, fans},
    level::{BuiltIn, Level, PartId},
    physics::{Button, Hit, Roll},
    table::Fired,
};
use serde_json::Value;

use crate::{
    cli::{outcome, pinball},
    rig::{assert_near, first_edition, place},
};

static ABYSS: LazyLock<Level> = LazyLock::new(|| first_edition("abyss"));
static LEFT_FLIPPER: LazyLock<ShotMap> =
    LazyLock::new(|| map(&ABYSS, |survey| survey.flipper = Some("left-flipper".into())));

fn map(level: &Level, change: impl FnOnce(&mut ShotSurvey)) -> ShotMap {
    let mut survey = ShotSurvey::default();
    change(&mut survey);
    survey.run(level, |_, _| {}).unwrap()
}

fn from_left_inlane(level: &Level, change: impl FnOnce(&mut ShotSurvey)) -> ShotMap {
    map(level, |survey| {
        survey.feed = Some("left-inlane".into());
        change(survey);
    })
}

fn row<'a>(map: &'a ShotMap, feed: &str, part: &str) -> Option<&'a Window> {
    map.shots.iter().find(|shot| shot.feed.to_string() == feed && shot.part.as_str() == part)
}

fn has_fired(machine: &Machine, part: &str) -> bool {
    machine
        .messages::<Fired>()
        .any(|fired| machine.world().get::<PartId>(fired.part).unwrap().as_str() == part)
}

fn down_the_left_inlane() -> Machine {
    let mut machine = Machine::new(&ABYSS);
    place(&mut machine, [71.0, 811.0], [0.0, 400.0]);
    let ball = machine.ball().unwrap();
    machine.world_mut().entity_mut(ball.entity).insert(Roll(ball.velocity));
    machine
}

fn out_of_the_left_cradle() -> Machine {
    let mut machine = Machine::new(&ABYSS);
    machine.press(Button::Left);
    machine.run(0.2);
    place(&mut machine, [160.0, 920.0], [0.0, 0.0]);
    machine.run(1.5);
    machine.release(Button::Left);
    machine
}

/// Whether a flip after so many ms sends the ball over a ramp.
fn makes(ramp: &str, machine: &mut Machine, ms: u32) -> bool {
    machine.run(f64::from(ms) / 1000.0);
    machine.hold(Button::Left, 0.14);
    machine.run_until(2.0, |machine| has_fired(machine, ramp))
}

/// The moments of the first run, within a range, at which a flip makes the ramp.
fn window_by_hand(ramp: &str, feed: fn() -> Machine, moments: std::ops::Range<u32>) -> Vec<u32> {
    let first = moments.clone().step_by(8).find(|&ms| makes(ramp, &mut feed(), ms)).unwrap();
    let run = |step: i32| {
        let moments = (1..).map(move |steps| first.strict_add_signed(steps * step));
        moments.take_while(move |&ms| makes(ramp, &mut feed(), ms))
    };
    run(-1).chain([first]).chain(run(1)).collect()
}

#[test]
fn a_window_from_an_inlane_is_that_of_flips_made_one_at_a_time() {
    let by_hand = window_by_hand("right-ramp", down_the_left_inlane, 200..700);
    assert_eq!(
        row(&LEFT_FLIPPER, "left-inlane", "right-ramp").unwrap().window_ms,
        by_hand.len() as u64
    );
}

#[test]
fn a_window_from_a_cradle_is_that_of_flips_made_one_at_a_time() {
    let by_hand = window_by_hand("left-ramp", out_of_the_left_cradle, 150..900);
    let mapped = row(&LEFT_FLIPPER, "cradle", "left-ramp").unwrap().window_ms;
    // The two balls have settled in the cradle from different places.
    assert_near(mapped as f64, by_hand.len() as f64, 1.0);
}

#[test]
fn a_made_shot_comes_back_where_and_when_a_real_one_does() {
    let (by_hand, mut machine) =
        (window_by_hand("right-ramp", down_the_left_inlane, 200..700), down_the_left_inlane());
    let press = by_hand.iter().sum::<u32>() / by_hand.len() as u32;
    assert!(makes("right-ramp", &mut machine, press));
    let flipper = machine.part("right-flipper").unwrap();
    let is_back = |machine: &Machine| {
        machine.ball().unwrap().position.x < 310.0
            || machine.messages::<Hit>().any(|hit| hit.other == flipper)
    };
    assert!(machine.run_until(3.0, is_back));
    let shot = row(&LEFT_FLIPPER, "left-inlane", "right-ramp").unwrap();
    let returns = Vec::from_iter(shot.returns.iter().map(|(to, share)| (to.to_string(), *share)));
    assert_eq!(returns, [("right-flipper".into(), 1.0)]);
    assert_near(
        shot.return_seconds.unwrap(),
        (machine.ticks() - u64::from(press)) as f64 / 1000.0,
        0.2,
    );
}

#[test]
fn the_odds_are_those_of_a_normal_scatter_about_the_middle_of_the_window() {
    let shot = row(&LEFT_FLIPPER, "left-inlane", "right-ramp").unwrap();
    let within = |deviation: f64| libm::erf(shot.window_ms as f64 / 2.0 / deviation / 2f64.sqrt());
    // Stray makes beside the window can only add to them.
    for (odds, deviation) in
        [(shot.odds.novice, 28.0), (shot.odds.average, 14.0), (shot.odds.expert, 6.0)]
    {
        assert!((-0.005..0.05).contains(&(odds - within(deviation))), "{shot:?}");
    }
}

#[test]
fn a_flipper_is_fed_by_its_cradle_its_inlane_and_the_ramp_over_that() {
    let mut feeds = Vec::from_iter(LEFT_FLIPPER.shots.iter().map(|shot| shot.feed.to_string()));
    feeds.dedup();
    assert_eq!(LEFT_FLIPPER.shots[0].feed, Feed::Cradle);
    assert!(feeds[1] == "left-inlane" && feeds.contains(&"left-ramp".into()), "{feeds:?}");
}

#[test]
fn no_moment_is_lost_after_a_flip_that_drains() {
    let fan = &fans(&ABYSS)[0];
    let cradle = Vec::from_iter(fan.shots.iter().filter(|shot| shot.feed == Feed::Cradle));
    // In 4 ms a ball from the cradle rolls less than 2 mm.
    assert!(
        cradle.len() > 100
            && cradle.windows(2).all(|pair| (0.0..2.0).contains(&(pair[1].along - pair[0].along)))
    );
}

#[test]
fn every_share_of_the_made_shots_ends_up_somewhere() {
    for shot in &LEFT_FLIPPER.shots {
        assert_near(shot.returns.values().sum(), 1.0, 0.001);
    }
    assert!(LEFT_FLIPPER.shots.iter().any(|shot| shot.near_misses.contains_key(&Return::Drain)));
}

#[test]
fn a_saucer_behind_drop_targets_is_reached_only_once_they_are_down() {
    assert!(LEFT_FLIPPER.unreached.iter().any(|part| part.as_str() == "hatch"));
    let open = from_left_inlane(&ABYSS, |survey| survey.off = vec!["bolt".into()]);
    assert!(
        row(&open, "left-inlane", "hatch").is_some()
            && row(&open, "left-inlane", "bolt-2").is_none()
    );
}

/// `starter` with a wide target across the table, and `more`.
fn with_a_wide_target(more: &str) -> Level {
    Level::parse(format!(
        "{}\n[[target]]\nid = 'wide'\npoints = [[200, 600], [330, 600]]\n{more}",
        BuiltIn::STARTER.text
    ))
    .unwrap()
}

fn from_left_cradle(level: &Level, change: impl FnOnce(&mut ShotSurvey)) -> ShotMap {
    map(level, |survey| {
        (survey.flipper, survey.feed) = (Some("left-flipper".into()), Some("cradle".into()));
        change(survey);
    })
}

#[test]
fn a_mode_that_lasts_for_a_multiball_keeps_its_door_shut_while_one_ball_is_tried() {
    let level = with_a_wide_target(
        "[[wall]]\nid = 'door'\npoints = [[170, 630], [360, 630]]\non = false\n\
         [[mode]]\nid = 'shut'\nlasts = 'multiball'\n\
         [[rule]]\nwhen.start = 'shut'\ndo.on = 'door'\n[[rule]]\nwhen.stop = 'shut'\ndo.off = 'door'",
    );
    let is_aimed = |modes: &[&str]| {
        let map = from_left_cradle(&level, |survey| {
            survey.modes = modes.iter().map(|&id| id.into()).collect()
        });
        row(&map, "cradle", "wide").is_some_and(|shot| shot.is_aimed)
    };
    assert_eq!([is_aimed(&[]), is_aimed(&["shut"])], [true, false]);
}

#[test]
fn a_toy_that_slides_across_a_shot_blocks_it_for_part_of_the_time() {
    let level =
        with_a_wide_target("[[toy]]\nid = 'guard'\npoints = [[250, 660], [90, 660]]\nradius = 25");
    let blocked = |off: &[&str]| {
        let map = from_left_cradle(&level, |survey| {
            survey.off = off.iter().map(|&id| id.into()).collect()
        });
        row(&map, "cradle", "wide").unwrap().blocked
    };
    assert!((0.05..0.75).contains(&blocked(&[])), "{}", blocked(&[]));
    assert_eq!(blocked(&["guard"]), 0.0);
}

#[test]
fn the_map_does_not_depend_on_the_threads() {
    let on = |threads: usize| {
        from_left_inlane(&ABYSS, |survey| survey.threads = threads.try_into().unwrap())
    };
    assert!(on(1) == on(3));
}

#[test]
fn a_flipper_on_a_deck_has_shots_at_the_parts_up_there() {
    let map = map(&Level::load("night-train").unwrap(), |survey| {
        survey.flipper = Some("right-car-flipper".into())
    });
    assert!(
        map.shots.iter().any(|shot| shot.is_aimed && shot.part.as_str().starts_with("sack")),
        "{:?}",
        map.shots
    );
}

/// A plunger at the foot of a lane, in which a ball is thrown at 1,000 mm/s for each second of pull.
fn lane_with_a_switch() -> Level {
    crate::rig::level(
        "game.skill_shot = 'top'\n[physics]\ngravity = [0, 1000]\n[[plunger]]\nat = [250, 900]\nspeed = 1000\n\
         [[lane]]\nid = 'top'\npoints = [[200, 580], [300, 580]]",
    )
}

#[test]
fn the_plungers_window_opens_at_the_pull_that_lifts_the_ball_to_the_switch() {
    let map = map(&lane_with_a_switch(), |_| {});
    let [top] = &map.plunger[..] else { panic!("{:?}", map.plunger) };
    // The ball must rise by 320 mm, for which it needs √(2 g h) = 800 mm/s.
    assert_near(top.from_ms as f64, 800.0, 2.0);
    assert!(top.is_skill_shot && top.is_full_pull && top.from_ms + top.window_ms == 1001);
}

#[test]
fn the_command_prints_rows_with_the_documented_members() {
    let (status, out, _) = outcome(&mut pinball("shots abyss --feed left-inlane --json"));
    let map: Value = serde_json::from_str(&out).unwrap();
    let ramp =
        map["shots"].as_array().unwrap().iter().find(|row| row["part"] == "right-ramp").unwrap();
    assert_eq!(
        (status, &ramp["flipper"], &ramp["feed"]),
        (0, &"left-flipper".into(), &"left-inlane".into())
    );
    assert!(ramp["window_ms"].is_u64() && ramp["returns"]["left-flipper"] == 1.0, "{ramp}");
}

#[test]
fn an_id_that_the_level_lacks_is_named_with_the_one_that_was_meant() {
    for (option, meant) in [
        ("--flipper left-fliper", "left-flipper"),
        ("--mode krakn", "kraken"),
        ("--off hatc", "hatch"),
        ("--feed cradel", "cradle"),
    ] {
        let (status, out, message) = outcome(&mut pinball(&format!("shots abyss {option}")));
        assert!(
            status == 1 && out.is_empty() && message.contains(&format!("`{meant}`")),
            "{message}"
        );
    }
}

#[test]
fn a_table_with_no_flipper_has_no_shots() {
    let map = map(&Level::load("classic").unwrap(), |_| {});
    assert_eq!((map.flips, map.shots.len(), map.plunger.len()), (0, 0, 0));
}
