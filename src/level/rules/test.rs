//! A level's own tests of its rules and its shots.

use std::ops::Range;

use super::{
    Action, Condition, Press,
    action::Do,
    condition::If,
    references::{FLIPPER, PART, SCORING},
};
use crate::{
    format::{
        Entry, Problem,
        ids::{PartId, Span},
        keys, limits,
        numbers::{Few, Milliseconds, Seconds, Share},
        values::{Id, *},
    },
    parts::kind::Builder,
};

keys! {
    /// A test of the rules and the shots, for `pinball test`. It starts in a new game for one, with the first ball
    /// on the plunger. No ball hits anything unless a step says so.
    struct TestKeys {
        /// What it proves.
        name: String,
        steps: Vec<Entry<StepKeys>>,
    }

    /// One step of a test. It has one of these keys, or `do` with any of a rule's actions, or
    /// `expect` with any of a rule's conditions.
    struct StepKeys {
        /// Sets off these scoring parts in turn, as if a ball had.
        hit: Ids => "hit {scoring}",
        /// Flips a real ball at each of these scoring parts in turn. It fails if no flip makes the shot.
        shoot: Ids => "shoot {scoring}",
        /// With `shoot`: the only flipper that may make it.
        flipper: Option<Id> => "with {flipper}",
        /// With `shoot`: the only feed that it may be made from, which is `cradle` or a part.
        feed: Option<Id> => "fed from {scoring cradle}",
        /// With `shoot`: the least window.
        window_ms: Option<Milliseconds> => "with a window of #",
        /// With `shoot`: the flippers that nine in ten made shots must come back to.
        returns: Ids => "which returns to {flipper}",
        /// With `shoot`: the greatest share of the made shots that may drain.
        drains: Option<Share> => "and drains at most #",
        /// Taps a button.
        press: Option<Choice<Press>> => "press #",
        /// Lets this much time pass.
        wait: Option<Seconds> => "wait for #",
        /// Loses so many balls. After a turn's last, it waits for the next turn.
        drain: Option<Few> => "lose # balls",
        r#do: Option<Do>,
        expect: Option<If>,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Test {
    pub name: String,
    /// The steps. One in the file that names several parts is several here.
    pub steps: Vec<(Span, TestStep)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TestStep {
    Hit(PartId),
    Shoot(ShotDemand),
    Press(Press),
    /// Waits for this many seconds.
    Wait(f64),
    Drain,
    Act(Vec<Action>),
    Expect(Vec<Condition>),
}

/// A shot that a test asks for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ShotDemand {
    pub part: PartId,
    /// The flippers that may make it. If there are none, any may.
    pub flippers: Vec<PartId>,
    /// The name of its feed.
    pub feed: Option<String>,
    pub least_window_ms: u64,
    pub returns: Vec<PartId>,
    pub most_drains: Option<f64>,
}

impl Builder {
    pub(super) fn tests(&mut self, entries: &[Entry<TestKeys>]) -> Vec<Test> {
        let tests = self.each("test", entries, |builder, _, Entry { keys, span, .. }| {
            if keys.steps.is_empty() {
                let problem = Problem::at(span.clone(), "this test has no `steps`");
                builder.note_if_sound(
                    problem.with_help("add `steps = [{ hit = … }, { expect = … }]`"),
                );
            }
            let steps = builder.each("test.steps", &keys.steps, |builder, _, step| {
                let span = Span(step.span.clone());
                Vec::from_iter(builder.step(step).into_iter().map(|step| (span.clone(), step)))
            });
            Test { name: keys.name.clone(), steps: steps.concat() }
        });
        let mut waited = 0.0;
        let too_long = tests.iter().flat_map(|test| &test.steps).find(|(_, step)| {
            waited += if let TestStep::Wait(seconds) = step { *seconds } else { 0.0 };
            waited > limits::TEST_SECONDS
        });
        if let Some((span, _)) = too_long {
            let cause = format!("a level's tests may wait for {} s in all", limits::TEST_SECONDS);
            self.note(
                Problem::at(span.0.clone(), cause).with_help("stop a long mode with `do.stop`"),
            );
        }
        let mut shots = tests
            .iter()
            .flat_map(|test| &test.steps)
            .filter(|(_, step)| matches!(step, TestStep::Shoot(_)));
        if let Some((span, _)) = shots.nth(limits::TEST_SHOTS) {
            let cause = format!("a level's tests may shoot {} times in all", limits::TEST_SHOTS);
            self.note(
                Problem::at(span.0.clone(), cause)
                    .with_help("use `hit` where the shot itself is not being tested"),
            );
        }
        tests
    }

    /// The shots of a step, if it has `shoot`.
    fn shots(&mut self, keys: &StepKeys, span: &Range<usize>) -> Option<Vec<TestStep>> {
        let given = [
            ("flipper", keys.flipper.is_some()),
            ("feed", keys.feed.is_some()),
            ("window_ms", keys.window_ms.is_some()),
            ("returns", keys.returns.is_some()),
            ("drains", keys.drains.is_some()),
        ];
        if keys.shoot.is_none() {
            let (key, _) = given.into_iter().find(|(_, is_given)| *is_given)?;
            let problem =
                Problem::at(span.clone(), format!("this step has `{key}` and no `shoot`"));
            self.note_if_sound(problem.with_help(match key {
                "drains" => "add `shoot = …`, or to lose a ball write `drain = 1`",
                _ => "add `shoot = …`, with the id of a scoring part",
            }));
            return None;
        }
        let flippers =
            keys.flipper.as_ref().map(|id| self.refer_to_parts(id, FLIPPER)).unwrap_or_default();
        let feed = keys
            .feed
            .as_ref()
            .map(|id| if id.value == "cradle" { id.value.clone() } else { self.refer(id, PART) });
        let returns = self.parts_in(&keys.returns, FLIPPER);
        let demand = |part| ShotDemand {
            part,
            flippers: flippers.clone(),
            feed: feed.clone(),
            least_window_ms: keys.window_ms.map_or(0, |ms| ms.0),
            returns: returns.clone(),
            most_drains: keys.drains.map(|share| share.0),
        };
        Some(
            self.parts_in(&keys.shoot, SCORING)
                .into_iter()
                .map(demand)
                .map(TestStep::Shoot)
                .collect(),
        )
    }

    fn step(&mut self, Entry { keys, span, .. }: &Entry<StepKeys>) -> Vec<TestStep> {
        let known = self.problems_so_far();
        let hits = self.parts_in(&keys.hit, SCORING).into_iter().map(TestStep::Hit);
        let kinds = [
            keys.hit.as_ref().map(|_| hits.collect()),
            self.shots(keys, span),
            keys.press.map(|button| vec![TestStep::Press(button.0)]),
            keys.wait.map(|seconds| vec![TestStep::Wait(seconds.0)]),
            keys.drain.map(|balls| vec![TestStep::Drain; balls.0 as usize]),
            keys.r#do.as_ref().map(|actions| vec![TestStep::Act(self.actions(actions))]),
            keys.expect
                .as_ref()
                .map(|conditions| vec![TestStep::Expect(self.conditions(conditions))]),
        ];
        let given: Vec<_> = kinds.into_iter().flatten().collect();
        let trouble = match &given[..] {
            [] if known < self.problems_so_far() => None,
            [] => Some((
                "this step is empty",
                "give it `hit`, `shoot`, `press`, `wait`, `drain`, `do` or `expect`",
            )),
            [_, _, ..] => Some(("this step does more than one thing", "make a step of each")),
            [only]
                if only[..] == [TestStep::Expect(Vec::new())]
                    && known == self.problems_so_far() =>
            {
                Some((
                    "this step expects nothing",
                    "add a condition, as in `expect.equal.score = 500`",
                ))
            }
            [_] => None,
        };
        if let Some((cause, help)) = trouble {
            self.note_if_sound(Problem::at(span.clone(), cause).with_help(help));
        }
        given.concat()
    }
}
