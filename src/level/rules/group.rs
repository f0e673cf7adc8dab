//! Groups: shots that light together.

use super::{Lasts, references::LAMP};
use crate::{
    format::{
        Problem,
        ids::{FeatureId, PartId},
        keys,
        numbers::{Count, Moment, Score},
        values::*,
    },
    parts::kind::Builder,
};

keys! {
    /// Shots that light together. A lit one blinks until it is made, and the last completes it.
    struct GroupKeys {
        /// Its name, for rules and modes.
        id: Id,
        /// Its scoring parts.
        parts: Several<Id> => "{scoring}",
        /// A lamp for each of those, in the same order.
        lamps: Ids => "{lamp}",
        /// How many of them light, from the first. All do unless this is given.
        lit: Option<Count>,
        /// Whether it is lit when a game starts, and again when what it `lasts` for has ended.
        on: bool = false,
        /// Whether it lights again when complete.
        repeats: bool = false,
        /// Whether the flipper buttons rotate its lights.
        lane_change: bool = false,
        /// Its lights rotate by themselves this often.
        every: Option<Moment>,
        /// How long its progress is kept.
        lasts: Choice<Lasts> = "game",
        /// What each lit shot is worth.
        score: Score = 0,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Group {
    pub id: FeatureId,
    pub shots: Vec<PartId>,
    /// A lamp for each shot, unless the list is empty.
    pub lamps: Vec<PartId>,
    /// How many shots light when the group does.
    pub lit: usize,
    pub starts_lit: bool,
    pub repeats: bool,
    pub lane_change: bool,
    /// The seconds between two rotations of the lights, if they rotate by themselves.
    pub every: Option<f64>,
    pub lasts: Lasts,
    pub score: u64,
}

impl Builder {
    pub(super) fn group(&mut self, keys: &GroupKeys) -> Group {
        let known = self.problems_so_far();
        let (shots, lamps) = (self.steps(&keys.parts.0).concat(), self.parts_in(&keys.lamps, LAMP));
        // A part that has a mistake of its own may not have been built.
        let mut named = keys.parts.0.iter().chain(keys.lamps.iter().flat_map(|lamps| &lamps.0));
        if let Some(first) = keys.lamps.as_ref().and_then(|lamps| lamps.0.first())
            && lamps.len() != shots.len()
            && known == self.problems_so_far()
            && named.all(|id| !self.parts_named(id).is_empty())
        {
            let cause =
                format!("this group has {} parts, and {} in `lamps`", shots.len(), lamps.len());
            let problem = Problem::at(first.span.clone(), cause);
            self.note_if_sound(problem.with_help("give one lamp for each part, in the same order"));
        }
        Group {
            id: FeatureId(keys.id.value.clone()),
            lit: keys.lit.map_or(shots.len(), |count| count.0 as usize),
            shots,
            lamps,
            starts_lit: keys.on,
            repeats: keys.repeats,
            lane_change: keys.lane_change,
            every: keys.every.map(|seconds| seconds.0),
            lasts: keys.lasts.0,
            score: keys.score.0,
        }
    }
}
