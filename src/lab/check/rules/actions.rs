//! Actions that cannot do what they say, in rules that do fire.

use std::collections::{HashMap, HashSet};

use super::{
    super::{Defect, Findings, MOST_FOUND},
    demands::{Demands, Reason},
    possible::{Need, Possible},
};
use crate::level::{
    PartId, Place,
    rules::{Action, Condition, Event, Lasts, Moment, Operand, Quantity, Rule},
};

/// Each lock is compared with no more than this many releases for each event.
const MOST_COMPARED: usize = 20;

pub(super) fn find(findings: &mut Findings, possible: &Possible) {
    let rules = findings.level.rules();
    let locks =
        || possible.live_rules().flat_map(|rule| rule.locks().map(move |saucer| (rule, saucer)));
    let locked: HashSet<_> = locks().map(|(_, saucer)| saucer).collect();
    let has_multiball = possible.live_rules().filter(|rule| !rule.is_after_play()).any(|rule| {
        rule.actions
            .iter()
            .any(|action| matches!(action, Action::AddBalls(balls) if balls.may_be_positive()))
            || rule.releases().any(|saucer| locked.contains(saucer))
    });
    let of_multiball: HashSet<_> = rules
        .modes
        .iter()
        .filter(|mode| mode.lasts == Lasts::Multiball)
        .map(|mode| &mode.id)
        .collect();

    let why_idle = |rule: &Rule, action: &Action| -> Option<Reason> {
        if let Some(key) = action.key_that_gives_balls().filter(|_| rule.is_after_play()) {
            let reason =
                format!("`{key}` can never act: a turn that has drained or tilted gains no balls");
            Some((reason, "move it to a rule that fires while the ball is in play".into()))
        } else if let Action::Release(saucer) = action
            && !locked.contains(saucer)
        {
            let help = format!("add a rule with `do.lock = \"{saucer}\"`, or use `do.add_balls`");
            Some((format!("`release` can never act: no ball is ever locked in `{saucer}`"), help))
        } else if let Action::Start(mode) = action
            && of_multiball.contains(mode)
            && !has_multiball
        {
            let reason = format!(
                "`{mode}` stops as soon as it starts: it lasts for a multiball, and there is never one"
            );
            Some((reason, "add `do.add_balls = 1`, or change its `lasts`".into()))
        } else if let Action::Score { points, times } = action {
            if rule.events.iter().all(|event| *event == Event::Reached(Moment::Tilt)) {
                return Some((
                    "`score` can never act: nothing scores after a tilt".into(),
                    "remove it".into(),
                ));
            }
            let points = if let Operand::Of(quantity) = points { Some(quantity) } else { None };
            let factors = [(times.as_ref(), "multiplies it"), (points, "it scores")];
            let (counter, role) = factors.into_iter().find_map(|(quantity, role)| {
                let Some(Quantity::Counter(counter)) = quantity else { return None };
                (!possible.has(&Need::AtLeast(counter, 1))).then_some((counter, role))
            })?;
            let reason =
                format!("`score` can never act: the counter `{counter}` that {role} is always 0");
            Some((reason, format!("add a rule with `do.add.{counter} = 1`")))
        } else if let Action::AddTime(mode, _) | Action::Pause(mode, _) = action
            && !possible.has(&Need::Event(Event::Started(mode.clone())))
        {
            let reason = format!("the clock of `{mode}` cannot be changed: that mode never starts");
            Some((reason, format!("add a rule with `do.start = \"{mode}\"`")))
        } else {
            None
        }
    };
    let idle = possible.live_rules().filter_map(|rule| {
        Some((rule, rule.actions.iter().find_map(|action| why_idle(rule, action))?))
    });
    for (rule, (cause, help)) in idle.take(MOST_FOUND) {
        findings.add(Defect::DeadAction, &rule.span, cause, help);
    }

    let mut releases = HashMap::<_, Vec<_>>::new();
    for rule in possible.live_rules() {
        for saucer in rule.releases() {
            rule.events
                .iter()
                .for_each(|event| releases.entry((saucer, event.clone())).or_default().push(rule));
        }
    }
    if releases.values().any(|rules| rules.len() > MOST_COMPARED) {
        let cause = format!(
            "each lock was compared with only {MOST_COMPARED} of the releases on one event"
        );
        findings.omit(cause, "release a saucer from fewer rules");
    }
    let pairs = locks()
        .filter_map(|(lock, saucer)| Some((lock, saucer, release_with(lock, saucer, &releases)?)));
    for (lock, saucer, release) in pairs.take(MOST_FOUND) {
        let line = Place::new(findings.level.text(), lock.span.0.clone()).line;
        let cause = format!(
            "this releases `{saucer}` as the rule on line {line} locks a ball in it, which puts one ball more in play than were locked: a lock serves another ball"
        );
        let help = "lock one ball fewer, and let the next hit release them without a lock";
        findings.add(Defect::LockAndRelease, &release.span, cause, help.into());
    }
}

/// A rule that can release a saucer in the tick in which `lock` locks a ball in it: on the same event,
/// or on one that `lock` raises.
fn release_with<'a>(
    lock: &'a Rule,
    saucer: &'a PartId,
    releases: &HashMap<(&PartId, Event), Vec<&'a Rule>>,
) -> Option<&'a Rule> {
    let raised = lock.actions.iter().filter_map(|action| {
        if let Action::Set(counter, _) | Action::Add(counter, _) = action {
            Some(Event::Changed(counter.clone()))
        } else if let Action::Start(mode) = action {
            Some(Event::Started(mode.clone()))
        } else {
            None
        }
    });
    let events = lock
        .events
        .iter()
        .map(|event| (event.clone(), false))
        .chain(raised.map(|event| (event, true)));
    let demands = Demands::of(&lock.conditions);
    events.into_iter().find_map(|(event, is_after)| {
        let mut rules = releases.get(&(saucer, event))?.iter().copied().take(MOST_COMPARED);
        rules.find(|release| {
            release.after.is_none()
                && release
                    .conditions
                    .iter()
                    .all(|condition| can_hold(condition, lock, &demands, is_after))
        })
    })
}

/// Whether a condition is known to hold at some time that `lock` fires: before its actions, or after.
fn can_hold(condition: &Condition, lock: &Rule, demands: &Demands, is_after: bool) -> bool {
    let range = |quantity: &Quantity| {
        let changes = |action: &&Action| matches!(action, Action::Set(id, _) | Action::Add(id, _) if id.0 == quantity.name());
        let range = demands.range(quantity);
        let is_known = range != [0, u64::MAX] || lock.actions.iter().any(|action| changes(&action));
        let changed = |range: [u64; 2], action: &Action| {
            if let Action::Add(_, more) = action {
                more.fixed().map(|more| range.map(|bound| bound.saturating_add_signed(more)))
            } else if let Action::Set(_, number) = action {
                number.fixed().map(|number| [number as u64; 2])
            } else {
                Some(range)
            }
        };
        let mut actions = lock.actions.iter().filter(|action| is_after && changes(action));
        actions.try_fold(range, changed).filter(|_| is_known)
    };
    match condition {
        Condition::Compare(quantity, comparison, number) => {
            let wanted = number.fixed().map(|number| comparison.range(number as u64));
            range(quantity)
                .zip(wanted)
                .is_some_and(|([low, high], [least, most])| low.max(least) <= high.min(most))
        }
        Condition::Any(alternatives) => alternatives
            .iter()
            .any(|all| all.iter().all(|own| can_hold(own, lock, demands, is_after))),
        Condition::Running(..)
        | Condition::Inside(_)
        | Condition::On(..)
        | Condition::Multiball(_) => lock.conditions.contains(condition),
    }
}
