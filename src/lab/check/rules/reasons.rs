//! Why a rule can never fire, in words.

use super::{
    contradictions::Contradictions,
    demands::{Demands, Reason},
    possible::{Need, Possible},
};
use crate::{
    format::ids::CounterId,
    level::{
        Level, PartId,
        rules::{Event, Rule},
    },
    parts::Lamp,
};

pub(super) fn why_dead<'a>(
    level: &Level,
    rule: &'a Rule,
    possible: &Possible<'a>,
    contradictions: &Contradictions,
) -> Option<Reason> {
    let demands = Demands::of(&rule.conditions);
    let unmet = |need: Option<Need>| {
        need.filter(|need| !possible.has(need)).map(|need| why_unmet(level, &need))
    };
    let never = |event| {
        unmet(Possible::need_of_event(event)).or_else(|| contradictions.why_not(event, &demands))
    };
    let events: Option<Vec<_>> = rule.events.iter().map(never).collect();
    (events.and_then(|mut reasons| reasons.pop()))
        .or_else(|| {
            rule.conditions.iter().find_map(|condition| unmet(possible.need_of(rule, condition)))
        })
        .or(demands.clash)
}

fn why_unmet(level: &Level, need: &Need) -> Reason {
    let count = |counter: &CounterId| format!("add a rule with `do.add.{counter} = 1`");
    match need {
        Need::Event(Event::Started(mode)) => (
            format!("the mode `{mode}` never starts"),
            format!("add a rule with `do.start = \"{mode}\"`"),
        ),
        Need::Event(Event::Changed(counter)) => {
            (format!("the counter `{counter}` never changes"), count(counter))
        }
        Need::Event(Event::Prize(award, _)) => (
            format!("the award `{award}` is never given"),
            format!("add a rule with `do.award = \"{award}\"`"),
        ),
        Need::Event(_) => (
            "there is never a multiball".into(),
            "add a rule with `do.add_balls` or `do.release`".into(),
        ),
        Need::Alternative(_) => (
            "none of the alternatives in its `if.any` can ever hold".into(),
            "change one of them, or add another".into(),
        ),
        Need::AtLeast(counter, least) => {
            (format!("the counter `{counter}` never reaches {least}"), count(counter))
        }
        &Need::Switched(id, wanted) => {
            let state = if wanted { "on" } else { "off" };
            let plain = (
                format!("`{id}` is never {state}"),
                format!("add a rule with `do.{state} = \"{id}\"`"),
            );
            why_only_lit(level, id).filter(|_| wanted).unwrap_or(plain)
        }
    }
}

/// The reason, if a lamp is lit by something that does not count as being on.
fn why_only_lit(level: &Level, id: &PartId) -> Option<Reason> {
    let shows = level.part(id)?.get().and_then(|lamp: &Lamp| lamp.shows.first());
    let counted = shows.map(|(counter, least)| {
        let reason = format!("`{id}` is lit only by its `shows`, which does not count as on");
        (reason, format!("test the counter instead, with `if.at_least.{counter} = {least}`"))
    });
    counted.or_else(|| {
        let mode = &level.rules().modes.iter().find(|mode| mode.blink.contains(id))?.id;
        let reason = format!("`{id}` is lit only by a mode's `blink`, which does not count as on");
        Some((reason, format!("test the mode instead, with `if.during = \"{mode}\"`")))
    })
}
