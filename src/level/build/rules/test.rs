//! Tests, from their keys.

use super::SCORING;
use crate::{
    format::{Entry, Problem, ids::Span, limits},
    level::{
        keys,
        rules::{Test, TestStep},
    },
    part::Builder,
};

impl Builder {
    pub(super) fn tests(&mut self, entries: &[Entry<keys::Test>]) -> Vec<Test> {
        let tests = self.each("test", entries, |builder, _, Entry { keys, span, .. }| {
            if keys.steps.is_empty() {
                let problem = Problem::at(span.clone(), "this test has no `steps`");
                builder.note_if_sound(
                    problem.with_help("add `steps = [{ hit = … }, { expect = … }]`"),
                );
            }
            let steps = builder.each("test.steps", &keys.steps, |builder, _, step| {
                let span = Span(step.span.clone());
                Vec::from_iter(builder.step(step).into_iter().map(|it| (span.clone(), it)))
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

    fn step(&mut self, Entry { keys, span, .. }: &Entry<keys::Step>) -> Vec<TestStep> {
        let known = self.problems_so_far();
        let hits = self.parts_in(&keys.hit, SCORING).into_iter().map(TestStep::Hit);
        let kinds = [
            keys.hit.as_ref().map(|_| hits.collect()),
            keys.press.map(|it| vec![TestStep::Press(it.0)]),
            keys.wait.map(|it| vec![TestStep::Wait(it.0)]),
            keys.drain.map(|it| vec![TestStep::Drain; it.0 as usize]),
            keys.r#do.as_ref().map(|it| vec![TestStep::Act(self.actions(it))]),
            keys.expect.as_ref().map(|it| vec![TestStep::Expect(self.conditions(it))]),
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
