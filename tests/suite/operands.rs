//! Counters that stand for numbers, alternatives, `each`, and what lamps show.

use bevy::color::Srgba;
use pinball::{
    lab::{Machine, examine},
    level::{Level, Light},
    table::{FireSwitch, Table},
};

use crate::{
    level_tests::{TABLE, failure, passes},
    rig::{level, level_text},
};

const THREE: &str = "[[counter]]\nid = 'three'\nstart = 3\n";

#[test]
fn a_counter_stands_for_the_number_of_every_action() {
    for (action, expected) in [
        ("score = 'three', times = 'three'", "equal.score = 9"),
        ("set.n = 'three'", "equal.n = 'three'"),
        ("add = { n = 'three', three = '-ball' }", "equal = { n = 3, three = 2 }"),
        ("add_balls = 'three'", "equal.balls_in_play = 4"),
    ] {
        passes(THREE, &format!("{{ do = {{ {action} }} }}, {{ expect = {{ {expected} }} }}"));
    }
    passes(
        THREE,
        "{ do.playfield = 'three' }, { hit = 'l-1' }, { do.playfield = 'n' }, { hit = 'l-1' }, { expect.equal.score = 40 }",
    );
    passes(
        THREE,
        "{ do = { bonus = 'three', multiplier = 'three' } }, { drain = 1 }, { expect.equal.score = 12 }",
    );
    passes(
        THREE,
        "{ do.ball_save = 'three' }, { wait = 2.9 }, { drain = 1 }, { expect.equal.ball = 1 }",
    );
}

#[test]
fn the_largest_counter_breaks_nothing() {
    let huge = "[[counter]]\nid = 'big'\nstart = 1e12\n[[mode]]\nid = 'm'\nseconds = 1\n";
    let all = "score = 'big', times = 'big', multiplier = 'big', add_balls = 'big', ball_save = 'big', start = 'm', add_time.m = 'big'";
    passes(
        huge,
        &format!(
            "{{ do = {{ {all} }} }}, {{ do.add.n = 'score' }}, {{ do.add.n = 'n' }}, {{ expect.equal = {{ n = 'score', m = 3600, balls_in_play = 12 }} }}"
        ),
    );
}

#[test]
fn one_alternative_is_enough_and_all_of_it_must_hold() {
    let rule = "[[mode]]\nid = 'm'\n[[rule]]\nwhen.hit = 'l-1'\nif.below.n = 12\n\
                if.any = [{ during = 'm', on = 'l-2' }, { equal.n = 0 }]\ndo.add.n = 4";
    passes(
        rule,
        "{ hit = ['l-1', 'l-1'] }, { expect.equal.n = 4 }, { do = { start = 'm', off = 'l-2' } }, { hit = 'l-1' }, \
                  { expect.equal.n = 4 }, { do.on = 'l-2' }, { hit = ['l-1', 'l-1', 'l-1'] }, { expect.equal.n = 12 }",
    );
}

#[test]
fn what_did_not_hold_is_explained() {
    assert_eq!(
        failure(THREE, "{ expect.any = [{ at_least.n = 'three' }, { off = 'l-1' }] }").unwrap(),
        "T: expected `n` to be at least `three` (3) or `l-1` to be off, found 0 and it on"
    );
}

const LADDERS: &str = "[[counter]]\nid = '{each}-hits'\neach = ['l-1', 'l-2']\n\
    [[mode]]\nid = '{each}-mode'\neach = ['l-1', 'l-2']\n\
    [[mode.rule]]\nwhen.hit = '{each}'\ndo.add.n = 1\n\
    [[mode.rule]]\neach = ['{each}', 'l-3']\nwhen.hit = '{each}'\ndo.score = 1000\n\
    [[rule]]\neach = ['l-1', 'l-2']\nwhen.hit = '{each}'\ndo = { add.'{each}-hits' = 1, start = '{each}-mode', say = '{{each}-hits}' }\n";

#[test]
fn each_copy_has_its_own_word() {
    passes(
        LADDERS,
        "{ hit = ['l-2', 'l-2', 'l-3'] }, \
        { expect = { equal = { l-1-hits = 0, l-2-hits = 2, n = 1, score = 2030 }, during = 'l-2-mode', outside = 'l-1-mode' } }",
    );
}

#[test]
fn mistakes_name_their_causes_once() {
    let swollen = format!(
        "[[rule]]\neach = [{}]\nwhen.hit = 'l'\ndo.say = '{}'",
        "'a', ".repeat(2000),
        "x".repeat(3000)
    );
    for (rules, cause) in [
        ("[[counter]]\nid = 'c'\neach = ['a', 'b']", "every copy would have the id `c`"),
        ("[[rule]]\neach = ['l-1', 'l-2']\nwhen.hit = '{each}'\ndo.scor = 1", "unknown key `scor`"),
        ("[[rule]]\neach = ['l-1', 'l-4']\nwhen.hit = '{each}'", "with the id `l-4`"),
        ("[[rule]]\neach = [1]\nwhen.hit = 'l'", "expected text for `each`"),
        (&swollen, "at most 4 MB"),
        ("[[rule]]\nwhen.hit = 'l'\ndo.score = '500'", "expected a number for `score`"),
        ("[[rule]]\nwhen.hit = 'l'\ndo.score = 'm'", "no counter with the id `m`"),
        ("[[rule]]\nwhen.hit = 'l'\nif.any = [{}]", "this alternative has no condition"),
        (
            "[[mode]]\nid = 'm'\n[[rule]]\nwhen.hit = 'l'\ndo.pause = 'm'",
            "not a mode with `seconds`",
        ),
        ("[[lane]]\npoints = [[0, 9], [9, 9]]\nonto = 'l'", "not a deck"),
    ] {
        let error = Level::parse(level_text(&format!("{TABLE}{rules}"))).unwrap_err();
        assert!(
            matches!(error.problems(), [only] if only.cause.contains(cause)),
            "{cause}: {:?}",
            error.problems()
        );
    }
}

#[test]
fn check_follows_operands_alternatives_and_clocks() {
    let found = |keys: &str| {
        let rules = format!(
            "{TABLE}{THREE}[[mode]]\nid = 'm'\nseconds = 1\n[[rule]]\nwhen.hit = 'l'\n{keys}"
        );
        let causes = examine(&level(&rules)).into_iter().map(|finding| finding.problem.cause);
        Vec::from_iter(
            causes.filter(|cause| cause.contains("never") || cause.contains("cannot be changed")),
        )
        .join("; ")
    };
    for (keys, cause) in [
        ("if.at_least.n = 'three'", "`n` never reaches 3"),
        (
            "if.any = [{ during = 'm' }, { at_least.n = 1 }, { on = 'l-1', off = 'l-1' }]",
            "none of the alternatives",
        ),
        ("if.below.n = 'n'", "never below itself"),
        ("do.score = 'n'", "`n` that it scores is always 0"),
        ("do.add_time.m = 5", "that mode never starts"),
    ] {
        assert!(found(keys).contains(cause), "{keys}: {}", found(keys));
    }
    for keys in [
        "if.any = [{ during = 'm' }, { equal.n = 0 }]",
        "if.at_least.n = 'three'\n[[rule]]\nwhen.hit = 'l'\ndo.add.three = -1",
        "do.set.n = 'three'\n[[rule]]\nwhen.hit = 'l'\nif.any = [{ at_least.n = 3 }]",
    ] {
        assert_eq!(found(keys), "", "{keys}");
    }
}

fn hit(machine: &mut Machine, id: &str) {
    let part = machine.part(id).unwrap();
    machine.world_mut().write_message(FireSwitch::new(part));
    machine.run(0.02);
}

#[test]
fn a_row_of_lamps_shows_a_counter() {
    let row = "[[lamp]]\nid = 'row'\nat = [9, 9]\ncount = 3\nprogress = 'n'\n[[rule]]\nwhen.hit = 'l'\ndo.add.n = 2";
    let mut machine = Machine::new(&level(&format!("{TABLE}{row}")));
    hit(&mut machine, "l-1");
    assert_eq!(
        ["row-1", "row-2", "row-3"].map(|id| machine.light(id)),
        [Light::On, Light::On, Light::Off]
    );
}

#[test]
fn stacked_modes_share_an_arrow_over_a_rules_colour() {
    let rules = "[[lamp]]\nid = 'arrow'\nat = [9, 9]\n[[group]]\nid = 'g'\nparts = 'l-3'\nlamps = 'arrow'\n\
        [[mode]]\nid = 'red'\nblink = 'arrow'\ncolor = '#f00'\n[[mode]]\nid = 'blue'\nlight = 'g'\ncolor = '#00f'\n\
        [[rule]]\nwhen.hit = 'l-1'\ndo.color.arrow = '#0f0'\n[[rule]]\nwhen.hit = 'l-2'\ndo.start = ['red', 'blue']";
    let mut machine = Machine::new(&level(&format!("{TABLE}{rules}")));
    let colors = |machine: &Machine| {
        let id = machine.world().get(machine.part("arrow").unwrap()).unwrap();
        machine.game().unwrap().colors(machine.world().resource::<Table>().level(), id)
    };
    assert_eq!(colors(&machine), []);
    for (part, expected) in
        [("l-1", &[Srgba::GREEN][..]), ("l-2", &[Srgba::RED, Srgba::BLUE]), ("l-3", &[Srgba::RED])]
    {
        hit(&mut machine, part);
        assert_eq!(colors(&machine), expected);
    }
    crate::rig::drain(&mut machine);
    assert_eq!(colors(&machine), [Srgba::GREEN]);
}
