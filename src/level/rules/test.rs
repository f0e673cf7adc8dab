//! A level's own tests of its rules.

use super::{Action, Condition, Press, action::Do, condition::If, references::SCORING};
use crate::{
    format::{
        Entry, Problem,
        ids::{PartId, Span},
        keys, limits,
        numbers::{Few, Seconds},
        values::*,
    },
    parts::kind::Builder,
};

keys! {
    /// A test of the rules, for `pinball test`. It starts in a new game for one, with the first ball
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
        hit: Ids,
        /// Taps a button.
        press: Option<Choice<Press>>,
        /// Lets this much time pass.
        wait: Option<Seconds>,
        /// Loses so many balls. After a turn's last, it waits for the next turn.
        drain: Option<Few>,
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
    Press(Press),
    /// Waits for this many seconds.
    Wait(f64),
    Drain,
    Act(Vec<Action>),
    Expect(Vec<Condition>),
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
        tests
    }

    fn step(&mut self, Entry { keys, span, .. }: &Entry<StepKeys>) -> Vec<TestStep> {
        let known = self.problems_so_far();
        let hits = self.parts_in(&keys.hit, SCORING).into_iter().map(TestStep::Hit);
        let kinds = [
            keys.hit.as_ref().map(|_| hits.collect()),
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
            [] => Some((
                "this step is empty",
                "give it `hit`, `press`, `wait`, `drain`, `do` or `expect`",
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
