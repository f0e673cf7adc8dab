//! Every game ends: balls in cycles and on points are freed, and no rules lose count of the balls.

use std::{collections::BTreeSet, fmt::Write};

use fastrand::Rng;
use pinball::{
    game::{self, Cue, Game, Phase, Setup},
    lab::{Machine, Simulation},
    level::{Level, PartId},
    physics::{Button, Layer},
    table::{BallId, BallLost, BallSearch, Fired, Loss},
};

use crate::rig::{LANES, RADIUS, assert_near, game, level, place};

/// Plunges a ball that has waited for a while. It is called ten times a second.
fn plunge_if_waiting(machine: &mut Machine, waited: &mut f64) {
    // A loose ball has the first number, and never gets to the plunger.
    let balls = Vec::from_iter(
        machine.balls().into_iter().filter(|ball| ball.id.0 > 0 || ball.position.x > 400.0),
    );
    let is_waiting =
        matches!(balls[..], [only] if only.position.distance([473.0, 950.0].into()) < RADIUS);
    *waited = if is_waiting { *waited + 0.1 } else { 0.0 };
    machine.controls().set(Button::Plunger, (0.6..1.7).contains(waited));
}

/// Plays with the plunger alone until the game is over, and returns the number of ball searches.
fn play_out(parts: &str) -> usize {
    let text = format!("[physics]\ntick_rate = 250\n[game]\nballs = 1\n{LANES}\n{parts}");
    let (mut machine, mut waited, mut searches) = (Machine::new(&level(&text)), 0.0, 0);
    let is_over = (0..6000).any(|_| {
        plunge_if_waiting(&mut machine, &mut waited);
        machine.run_until(0.1, |machine| {
            searches += machine.messages::<BallSearch>().count();
            machine.game().unwrap().phase == Phase::Over
        })
    });
    assert!(is_over, "{parts}");
    searches
}

#[test]
fn a_ball_that_a_saucer_keeps_kicking_into_itself_is_freed_and_reported_with_the_saucer() {
    let table =
        level(&format!("{LANES}\n[[saucer]]\nid = 'hole'\nat = [27.5, 800]\ndirection = -90"));
    let report = Simulation::new(1).run(&table, || {}).unwrap();
    assert_eq!((report.unfinished_games, report.stuck_balls), (0, 3));
    assert_eq!(report.stuck_cycles[0].parts, ["hole"]);
    assert_near(report.stuck_cycles[0].place.at[0], 27.5, 4.1);
}

#[test]
fn every_kind_of_cycle_ends() {
    let lane = "[[lane]]\nid = 'lane'\npoints = [[10, 700], [45, 700]]";
    let gate = "[[gate]]\npoints = [[10, 600], [45, 600]]\ndirection = 90\nrestitution = 1";
    for parts in [
        "[[kickback]]\nid = 'kick'\nat = [27.5, 800]\nspeed = 700\n[[rule]]\nwhen.hit = 'kick'\ndo.on = 'kick'",
        "[[bumper]]\nat = [27.5, 900]\nkick = 300",
        "[[saucer]]\nat = [27.5, 800]\nspeed = 0\n[[wall]]\npoints = [[10, 814], [45, 814]]",
        &format!("{lane}\n[[wall]]\npoints = [[10, 800], [45, 800]]\nrestitution = 1\n{gate}"),
        "[[wall]]\npoints = [[10, 800], [45, 800]]\nrestitution = 0",
    ] {
        assert!(play_out(parts) > 0, "{parts}");
    }
    for gift in ["ball_save = 30", "add_balls = 1"] {
        assert_eq!(play_out(&format!("{lane}\n[[rule]]\nwhen.hit = 'lane'\ndo.{gift}")), 0);
    }
}

#[test]
fn a_game_ends_with_a_renewed_hold_a_shut_door_or_a_leak() {
    for parts in [
        "[[saucer]]\nid = 's'\nat = [27.5, 800]\ndirection = 90\n[[rule]]\nwhen = { hit = 's', every = 10 }\ndo.hold = 's'",
        "[[wall]]\npoints = [[455, 700], [490, 700]]\n[[rule]]\nwhen.every = 1\ndo.add_balls = 1",
        "[[wall]]\nid = 'door'\npoints = [[455, 700], [490, 700]]\non = false\n[[lane]]\nid = 'lane'\npoints = [[455, 500], [490, 500]]\n\
         [[rule]]\nwhen.hit = 'lane'\ndo = { on = 'door', add_balls = 1 }\n[[rule]]\nwhen.every = 7\ndo.add_balls = 1",
        "[[saucer]]\nat = [27.5, 800]\nexit = [30, 30]\ndirection = -90",
    ] {
        play_out(parts);
    }
}

#[test]
fn a_loose_ball_in_a_loop_is_searched_for() {
    let mut machine = game(
        "[physics]\ntick_rate = 250\n[[wall]]\npath = 'M 185 300 V 600 M 215 300 V 600 M 0 900 V 0 H 500 V 900'\n\
         [[bumper]]\nat = [200, 620]\n[[ball]]\nat = [200, 500]",
    );
    assert!(machine.run_until(45.0, |machine| machine.messages::<BallSearch>().count() > 0));
    machine.run(120.0);
    let score = machine.game().unwrap().score();
    machine.run(10.0);
    assert_eq!(machine.game().unwrap().score(), score);
}

#[test]
fn twenty_seconds_among_the_bumpers_are_left_alone() {
    let mut machine = game("[[bumper]]\nat = [250, 600]\nkick = 300");
    place(&mut machine, [250.0, 500.0], [0.0, 0.0]);
    assert!(!machine.run_until(20.0, |machine| machine.messages::<BallSearch>().count() > 0));
    assert!(machine.game().unwrap().score() > 1000);
}

#[test]
fn a_loose_ball_on_a_point_is_tipped_off_and_one_that_lies_safely_is_left() {
    let v = "[[wall]]\npoints = [[200, 500], [250, 550], [300, 500]]\n[[ball]]\nat = [250, 530]";
    for (support, is_tipped) in [
        ("[[post]]\nat = [250, 520]", true),
        ("[[wall]]\npoints = [[200, 560], [250, 510], [300, 560]]", true),
        (v, true),
        ("[[wall]]\npoints = [[200, 510], [300, 510]]", false),
        ("[[wall]]\npoints = [[200, 480], [250, 530], [300, 480]]", false),
        ("[[post]]\nat = [250, 520]\n[[wall]]\npath = 'M 235 400 V 520 M 265 400 V 520'", false),
    ] {
        let mut machine = Machine::new(&level(&format!(
            "[physics]\ntick_rate = 250\n[[ball]]\nat = [250, 490]\n{support}"
        )));
        let is_searched =
            machine.run_until(25.0, |machine| machine.messages::<BallSearch>().count() > 0);
        machine.run(0.5);
        let has_moved = (machine.ball().unwrap().position.x - 250.0).abs() > 10.0;
        assert_eq!((is_searched, has_moved), (is_tipped, is_tipped), "{support}");
    }
}

/// A table whose ball goes through a lane, two saucers and a bumper, and between two flippers.
const PLAYFIELD: &str = "
    plunger = [{ at = [473, 950] }]
    flipper = [{ button = 'left', pivot = [140, 900] }, { button = 'right', pivot = [320, 900] }]
    wall = [
        { path = 'M 10 1000 V 250 A 240 240 0 0 1 490 250 V 1000 M 455 1000 V 300', restitution = 0.1 },
        { path = 'M 10 450 L 150 540 M 10 800 L 142 889 M 455 800 L 318 889' },
        { id = 'guard', points = [[200, 720], [230, 740], [260, 720]], on = false },
        { id = 'door', points = [[455, 700], [490, 700]], on = false },
    ]
    lane = [{ id = 'lane', points = [[10, 350], [455, 350]] }]
    saucer = [
        { id = 'high', at = [80, 470], radius = 25, direction = 20, hold = 0.3 },
        { id = 'low', at = [380, 820], radius = 25, direction = -110, hold = 0.3 },
        { id = 'leak', at = [230, 640], radius = 40, exit = [30, 30], direction = -90, on = false },
    ]
    bumper = [{ id = 'pop', at = [300, 600] }]
    counter = [{ id = 'n', lasts = 'ball' }, { id = 'extra' }, { id = 'added' }]
    mode = [{ id = 'timed', seconds = 1, lasts = 'game' }, { id = 'multi', lasts = 'multiball' }]";

/// A loose ball that a kickback keeps in a tube, out of the way of the others.
const LOOP: &str = "[[ball]]\nat = [30, 930]\n[[kickback]]\nid = 'kick'\nat = [30, 970]\nspeed = 400\n\
                    [[rule]]\nwhen.hit = 'kick'\ndo.on = 'kick'\n";

fn random_rules(rng: &mut Rng) -> Level {
    let events = [
        "hit = 'lane'",
        "hit = 'high'",
        "hit = 'high'",
        "hit = 'low'",
        "hit = 'pop'",
        "change = 'n'",
        "start = 'multi'",
        "stop = 'multi'",
        "timeout = 'timed'",
        "event = 'ball_start'",
        "event = 'multiball_end'",
        "event = 'drain'",
        "event = 'tilt'",
        "every = 7",
    ];
    let conditions = [
        "",
        "",
        "if.multiball = false",
        "if.below.n = 3",
        "if.during = 'timed'",
        "if.outside = 'multi'",
    ];
    let actions = [
        "do.lock = 'high'",
        "do.lock = 'low'",
        "do.release = 'high'",
        "do.release = 'low'",
        "do.ball_save = 2",
        "do.add.n = 1",
        "do.start = 'timed'",
        "do.start = 'multi'",
        "do.stop = 'multi'",
        "do.on = 'guard'",
        "do.off = 'guard'",
        "do.on = 'door'",
        "do.on = 'leak'",
        "do.hold = 'high'",
        "do.add_balls = 2\ndo.add.added = 2",
        // A table that always gives an extra ball is meant to go on.
        "do.extra_ball = true\ndo.add.extra = 1\nif.below.extra = 2",
    ];
    let mut text = format!(
        "{PLAYFIELD}\n[physics]\ntick_rate = 250\n[game]\nballs = 2\nball_save = {}\n",
        rng.u32(..3)
    );
    if rng.u32(..4) == 0 {
        text += LOOP;
    }
    for _ in 0..rng.u32(1..12) {
        let [event, condition] = [&events[..], &conditions].map(|list| rng.choice(list).unwrap());
        let actions = rng.choose_multiple(actions, 2).join("\n");
        writeln!(text, "[[rule]]\nwhen.{event}\n{condition}\n{actions}").unwrap();
    }
    let is_twice = |rule: &&str| {
        ["do.lock", "do.release", "do.start", "do.on"]
            .iter()
            .any(|key| rule.matches(key).count() > 1)
    };
    level(&Vec::from_iter(text.split("[[rule]]").filter(|rule| !is_twice(rule))).join("[[rule]]"))
}

/// Where every ball of a game has come from and gone.
#[derive(Default)]
struct Ledger {
    has_loose_ball: bool,
    on_table: BTreeSet<u64>,
    sunk: BTreeSet<u64>,
    served: u64,
    /// The balls that have been replaced, saved or locked, and those that locks may give back.
    owed: u64,
    /// Each player's turns, less the extra balls that they won.
    turns: [i32; 4],
    empty_ticks: u32,
}

impl Ledger {
    fn is_loose(&self, ball: BallId) -> bool {
        self.has_loose_ball && ball.0 == 0
    }

    fn check(&mut self, machine: &Machine) -> Result<(), String> {
        let (game, balls) = (machine.game().unwrap(), machine.balls());
        let balls = Vec::from_iter(balls.into_iter().filter(|ball| !self.is_loose(ball.id)));
        let escaped = |lost: &&BallLost| lost.how == Loss::Escaped && !self.is_loose(lost.ball);
        self.owed += machine.messages().filter(escaped).count() as u64;
        let now: BTreeSet<_> = balls.iter().map(|ball| ball.id.0).collect();
        let is_caught = |fired: &&Fired| {
            ["high", "low"].contains(&machine.world().get::<PartId>(fired.part).unwrap().as_str())
        };
        for &ball in self.on_table.difference(&now) {
            if machine.messages::<BallSearch>().any(|search| search.ball.0 == ball) {
                self.owed += 1;
            } else if !machine.messages::<BallLost>().any(|lost| lost.ball.0 == ball) {
                // Only a lock is left, which serves one ball and keeps one.
                let was_in_saucer =
                    self.sunk.contains(&ball) || machine.messages().any(|fired| is_caught(&fired));
                was_in_saucer.then_some(()).ok_or(format!("ball {ball} vanished"))?;
                self.owed += 2;
            }
        }
        for cue in machine.messages::<Cue>() {
            self.owed += u64::from(*cue == Cue::TurnOver || *cue == Cue::Say("Ball saved".into()));
            self.turns[game.up()] +=
                i32::from(*cue == Cue::TurnOver) - i32::from(*cue == Cue::Say("Extra ball".into()));
        }
        self.served += now.difference(&self.on_table).count() as u64;
        let is_sunk = |entity| machine.world().get(entity) == Some(&Layer::Sunk);
        self.sunk =
            balls.iter().filter(|ball| is_sunk(ball.entity)).map(|ball| ball.id.0).collect();
        self.empty_ticks =
            if now.is_empty() && game.phase == Phase::Playing { self.empty_ticks + 1 } else { 0 };
        self.on_table = now;

        let added: u64 = game.players().iter().map(|player| player.counter("added")).sum();
        let faults = [
            (self.served > 1 + self.owed + added, "a ball came from nowhere"),
            (balls.len() > 12, "over 12 balls are in play"),
            (game.phase != Phase::Playing && !balls.is_empty(), "a ball outlived its turn"),
            (self.empty_ticks > 250, "a turn has had no ball for a second"),
        ];
        faults.iter().find(|(is, _)| *is).map_or(Ok(()), |(_, fault)| Err(fault.to_string()))
    }
}

/// `PINBALL_GAMES` sets how many games are played.
#[test]
fn under_any_rules_and_any_play_balls_are_conserved_and_the_game_ends() {
    let games = std::env::var("PINBALL_GAMES").map_or(40, |games| games.parse().unwrap());
    let (mut tilts, mut multiballs) = (0, 0);
    for seed in 0..games {
        let mut rng = Rng::with_seed(seed);
        let (level, players) = (random_rules(&mut rng), rng.u8(1..=4));
        let (mut machine, mut ledger, mut waited) = (Machine::new(&level), Ledger::default(), 0.0);
        ledger.has_loose_ball = level.text().contains("[[ball]]");
        game::start_with(machine.world_mut(), &level, Setup::seeded(seed).with_players(players));
        let nudges_apart = rng.choice([3, 20, 1000]).unwrap();
        let is_over = (0..36_000).any(|tenth| {
            plunge_if_waiting(&mut machine, &mut waited);
            // A player who never stops may never lose, so this one tires after a minute.
            for (button, apart) in
                [(Button::Left, 4), (Button::Right, 4), (Button::NudgeUp, nudges_apart)]
            {
                machine.controls().set(button, tenth < 600 && rng.u32(..apart) == 0);
            }
            tilts += u32::from(machine.game().is_some_and(Game::is_tilted));
            multiballs += u32::from(ledger.on_table.len() > 1);
            machine.run_until(0.1, |machine| {
                assert_eq!(ledger.check(machine), Ok(()), "seed {seed}:\n{}", level.text());
                machine.game().unwrap().phase == Phase::Over
            })
        });
        assert!(is_over, "seed {seed}:\n{}", level.text());
        assert!(ledger.turns[..players.into()].iter().all(|&turns| turns == 2), "seed {seed}");
    }
    assert!(tilts > 0 && multiballs > 0);
}
