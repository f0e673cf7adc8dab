//! The game of the Rules tab, and the test that can be recorded from it.

use crate::{
    format::{
        ids::ModeId,
        literal::{Keys, Literal},
        values::Named,
    },
    game::Game,
    lab::RulesRig,
    level::{
        Level, Light, PartId,
        rules::{Condition, Lasts, TestStep},
    },
    parts::{Lamp, kind::Switching},
};

pub(super) struct Debugger {
    pub rig: RulesRig,
    /// The steps of the test that is being recorded. Time stands still meanwhile, but for its waits.
    recorded: Option<Vec<Literal>>,
    /// The modes that a game starts with.
    first_modes: Vec<ModeId>,
}

impl Debugger {
    pub fn new(level: &Level) -> Self {
        let mut debugger =
            Self { rig: RulesRig::new(level), recorded: None, first_modes: Vec::new() };
        debugger.first_modes = debugger.running();
        debugger
    }

    pub fn restart(&mut self, records: bool) {
        *self = Self { recorded: records.then(Vec::new), ..Self::new(&self.rig.level) };
    }

    /// How many steps have been recorded, if a test is being.
    pub fn steps(&self) -> Option<usize> {
        self.recorded.as_ref().map(Vec::len)
    }

    pub fn pass_time(&mut self, seconds: f64) {
        if self.recorded.is_none() {
            self.rig.run(seconds);
        }
    }

    /// Takes a step, unless the game is over.
    pub fn take(&mut self, step: &TestStep) {
        let (key, value): (_, Literal) = match step {
            TestStep::Hit(part) => ("hit", part.as_str().into()),
            TestStep::Press(press) => ("press", press.name().into()),
            TestStep::Wait(seconds) => ("wait", (*seconds).into()),
            TestStep::Drain => ("drain", 1.into()),
            TestStep::Shoot(_) | TestStep::Act(_) | TestStep::Expect(_) => return,
        };
        if self.rig.take(step).is_ok() {
            self.record(key, value);
        }
    }

    pub fn toggle_mode(&mut self, id: &ModeId) {
        let (level, is_running) = (&self.rig.level, self.running().contains(id));
        let is_alone =
            self.rig.game().is_some_and(|game| game.meets(&Condition::Multiball(false), level));
        let lasts = level.rules().mode(id).map(|mode| mode.lasts);
        // The debugger gives a multiball its balls.
        let balls = (!is_running && is_alone && lasts == Some(Lasts::Multiball))
            .then(|| ("add_balls".into(), 2.into()));
        let action = (if is_running { "stop" } else { "start" }.into(), id.0[..].into());
        self.record("do", Literal::Table([action].into_iter().chain(balls).collect()));
        self.rig.toggle_mode(id);
    }

    fn record(&mut self, key: &str, value: Literal) {
        self.recorded
            .iter_mut()
            .for_each(|steps| steps.push(Literal::Table(vec![(key.into(), value.clone())])));
    }

    /// Records that the score, the counters that have changed and the running modes are as they are now.
    pub fn expect(&mut self) {
        let (Some(game), rules) = (self.rig.game(), self.rig.level.rules()) else { return };
        let numbers =
            rules.counters.iter().map(|counter| (counter, game.player().counter(&counter.id.0)));
        let changed =
            numbers.filter(|(counter, number)| *number != counter.start || counter.id.0 == "score");
        let mut equal = Keys::from_iter(
            changed.map(|(counter, number)| (counter.id.0.clone(), (number as f64).into())),
        );
        if equal.iter().all(|(id, _)| id != "score") {
            equal.insert(0, ("score".into(), (game.score() as f64).into()));
        }
        let modes = self.running();
        let during = (!modes.is_empty())
            .then(|| ("during".into(), modes.iter().map(|id| &id.0[..]).collect()));
        self.record(
            "expect",
            Literal::Table(
                during.into_iter().chain([("equal".into(), Literal::Table(equal))]).collect(),
            ),
        );
    }

    /// Ends the recording, and returns its steps. The last of them expects something.
    pub fn finish(&mut self) -> Vec<Literal> {
        let expects =
            |step: &Literal| matches!(step, Literal::Table(keys) if keys[0].0 == "expect");
        if !self.recorded.iter().flatten().last().is_some_and(expects) {
            self.expect();
        }
        self.recorded.take().unwrap_or_default()
    }

    fn running(&self) -> Vec<ModeId> {
        let is_running = |id: &&ModeId| {
            self.rig.game().is_some_and(|game: &Game| game.player().is_running(&id.0))
        };
        self.rig
            .level
            .rules()
            .modes
            .iter()
            .map(|mode| &mode.id)
            .filter(is_running)
            .cloned()
            .collect()
    }

    /// The modes that have been started since the game began.
    pub fn started(&self) -> Vec<ModeId> {
        self.running().into_iter().filter(|id| !self.first_modes.contains(id)).collect()
    }

    /// The parts that have gone down or come up, and the lamps that have gone dark.
    pub fn switches(&self) -> Vec<(PartId, bool)> {
        let (Some(game), level) = (self.rig.game(), &self.rig.level) else { return Vec::new() };
        let states = level.parts().iter().filter_map(|part| {
            let is_on = match part.kind.switching() {
                Switching::Sinks | Switching::DownWhenHit => game.is_powered(part),
                _ if part.is::<Lamp>() => part.on && game.light(level, &part.id) == Light::On,
                _ => part.on,
            };
            (is_on != part.on).then(|| (part.id.clone(), is_on))
        });
        states.collect()
    }
}
