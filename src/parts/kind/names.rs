//! What each id stands for. A level has one set of ids for everything but its materials.

use std::{collections::BTreeMap, ops::Range};

use super::{Builder, Part};
use crate::format::{
    Problem,
    error::{one_of, suggest},
    ids::PartId,
    limits,
    values::Id,
};

#[derive(Default)]
pub(crate) struct Names {
    meanings: BTreeMap<String, (Meaning, Range<usize>)>,
    mentions: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Meaning {
    /// Some parts, by their numbers.
    Parts(Vec<usize>),
    /// A bank, with the numbers of its parts once those are built.
    Bank(Vec<usize>),
    Sequence,
    Combo,
    Group,
    Award,
    Counter,
    Mode,
    /// A mode that has a clock.
    TimedMode,
    /// One that is also a counter.
    HurryUp,
    Show,
    Music,
    Clip,
    Figure,
    /// A ball, a rule or a piece of art.
    Scenery,
}

/// What a key needs an id to stand for.
#[derive(Clone, Copy)]
pub(crate) enum Wanted {
    /// Parts that pass a test, with the words for such a part.
    Parts(&'static str, fn(&Part) -> bool),
    /// Any parts, or a bank, which stands for its own.
    Switchable,
    BankOrGroup,
    /// Anything that is completed.
    Feature,
    Group,
    Award,
    Counter,
    Mode,
    TimedMode,
    Show,
    Music,
    Clip,
    /// A figure, or else parts that pass a test, with the words for either.
    FigureOr(&'static str, fn(&Part) -> bool),
}

impl Meaning {
    fn words(&self, parts: &[Part]) -> String {
        let kind = match self {
            Self::Parts(numbers) => numbers.first().map_or("part", |&index| parts[index].kind_name),
            Self::Bank(_) => "bank",
            Self::Sequence => "sequence",
            Self::Combo => "combo",
            Self::Group => "group",
            Self::Award => return "an award".into(),
            Self::Counter => "counter",
            Self::Mode | Self::TimedMode | Self::HurryUp => "mode",
            Self::Show => "show",
            Self::Music => "piece of music",
            Self::Clip => "clip",
            Self::Figure => "figure",
            Self::Scenery => "ball, a rule or a piece of art",
        };
        format!("a {kind}")
    }
}

impl Wanted {
    fn is_met_by(self, meaning: &Meaning, parts: &[Part]) -> bool {
        use Meaning::{Award, Bank, Combo, Counter, Group, HurryUp, Mode, Sequence, TimedMode};
        match self {
            Self::FigureOr(..) if *meaning == Meaning::Figure => true,
            Self::Parts(_, test) | Self::FigureOr(_, test) => {
                matches!(meaning, Meaning::Parts(numbers) if numbers.iter().all(|&index| test(&parts[index])))
            }
            Self::Switchable => matches!(meaning, Meaning::Parts(_) | Bank(_)),
            Self::BankOrGroup => matches!(meaning, Bank(_) | Group),
            Self::Feature => matches!(meaning, Bank(_) | Sequence | Combo | Group),
            Self::Group => *meaning == Group,
            Self::Award => *meaning == Award,
            Self::Counter => matches!(meaning, Counter | Combo | Award | HurryUp),
            Self::Mode => matches!(meaning, Mode | TimedMode | HurryUp),
            Self::TimedMode => matches!(meaning, TimedMode | HurryUp),
            Self::Show => *meaning == Meaning::Show,
            Self::Music => *meaning == Meaning::Music,
            Self::Clip => matches!(meaning, Meaning::Clip | Meaning::Music),
        }
    }

    fn words(self) -> &'static str {
        match self {
            Self::Parts(words, _) | Self::FigureOr(words, _) => words,
            Self::Switchable => "part",
            Self::BankOrGroup => "bank or group",
            Self::Feature => "bank, sequence, combo or group",
            Self::Group => "group",
            Self::Award => "`[[award]]`",
            Self::Counter => "counter",
            Self::Mode => "mode",
            Self::TimedMode => "mode with `seconds`",
            Self::Show => "show",
            Self::Music => "`[[music]]`",
            Self::Clip => "clip or piece of music",
        }
    }
}

impl Builder {
    pub(crate) fn name(&mut self, name: &str, meaning: Meaning, span: &Range<usize>) {
        // An id with no place is a placeholder.
        if !span.is_empty()
            && let Some((_, other)) =
                self.names.meanings.insert(name.into(), (meaning, span.clone()))
        {
            let later = if other.start > span.start { other } else { span.clone() };
            let problem = Problem::at(later, format!("the id `{name}` is used twice"));
            self.note(
                problem
                    .with_help("give each its own, counting those that `mirror` and `count` make"),
            );
        }
    }

    pub(crate) fn name_parts(&mut self, name: &str, numbers: Vec<usize>, span: &Range<usize>) {
        self.name(name, Meaning::Parts(numbers), span);
    }

    /// The id of something that no rule can name.
    pub(crate) fn plain_id(&mut self, kind: &str, index: usize, id: Option<&Id>) -> PartId {
        id.iter().for_each(|id| self.name(id, Meaning::Scenery, &id.span));
        PartId(id.map_or(format!("{kind}#{}", index + 1), |id| id.value.clone()))
    }

    /// Lets a bank's id stand for its parts, where a rule switches them.
    pub(crate) fn fill_bank(&mut self, id: &Id, parts: &[Id]) {
        let numbers = parts.iter().flat_map(|part| self.parts_named(part)).copied();
        let numbers = numbers.take(limits::OF_A_KIND).collect();
        if let Some((Meaning::Bank(own), _)) = self.names.meanings.get_mut(&id.value) {
            *own = numbers;
        }
    }

    /// Whether an id stands for what is `wanted`.
    pub(crate) fn names(&self, id: &str, wanted: Wanted) -> bool {
        let found = self.names.meanings.get(id);
        found.is_some_and(|(meaning, _)| wanted.is_met_by(meaning, &self.parts))
    }

    /// The numbers of the parts that a name stands for.
    pub(crate) fn parts_named(&self, name: &str) -> &[usize] {
        if let Some((Meaning::Parts(numbers), _)) = self.names.meanings.get(name) {
            numbers
        } else {
            &[]
        }
    }

    /// Checks that an id stands for what is `wanted`, and returns its text.
    pub(crate) fn refer(&mut self, id: &Id, wanted: Wanted) -> String {
        let meanings = &self.names.meanings;
        let fits = |meaning| wanted.is_met_by(meaning, &self.parts);
        let found = meanings.get(&id.value);
        if !found.is_some_and(|(meaning, _)| fits(meaning)) && !self.is_full() {
            let cause = match found {
                Some((meaning, _)) => {
                    let is = meaning.words(&self.parts);
                    format!("`{}` is not a {}: this is {is}", id.value, wanted.words())
                }
                None => format!("there is no {} with the id `{}`", wanted.words(), id.value),
            };
            let known: Vec<_> = meanings
                .iter()
                .filter(|(name, (meaning, _))| !name.contains('#') && fits(meaning))
                .map(|(name, _)| name.as_str())
                .take(limits::OF_A_KIND)
                .collect();
            let help = match (found, wanted, &known[..]) {
                (Some((Meaning::Mode, _)), Wanted::Counter, _) => {
                    "test a mode with `if.during`; only one that has `seconds` is a number too"
                        .into()
                }
                (Some((Meaning::TimedMode, _)), Wanted::Counter, _) => {
                    "change a mode's clock with `do.add_time`".into()
                }
                (Some((Meaning::Mode, _)), Wanted::TimedMode, _) => "give it `seconds`".into(),
                (None, _, []) => format!("add a {} with that id", wanted.words()),
                (None, ..) => suggest(id, known.into_iter()),
                (Some(_), _, []) => format!("add a {}, and name that", wanted.words()),
                (Some(_), ..) => one_of(known.into_iter()),
            };
            self.note(Problem::at(id.span.clone(), cause).with_help(help));
        }
        id.value.clone()
    }

    /// The parts that an id stands for: several if it is a row's, or a mirrored pair's.
    pub(crate) fn refer_to_parts(&mut self, id: &Id, wanted: Wanted) -> Vec<PartId> {
        self.refer(id, wanted);
        let numbers = match (self.names.meanings.get(&id.value), wanted) {
            (Some((Meaning::Parts(numbers), _)), _)
            | (Some((Meaning::Bank(numbers), _)), Wanted::Switchable) => numbers,
            _ => return Vec::new(),
        };
        let before = self.names.mentions;
        self.names.mentions += numbers.len();
        if self.names.mentions <= limits::MENTIONS {
            return numbers.iter().map(|&number| self.parts[number].id.clone()).collect();
        }
        if before <= limits::MENTIONS {
            let cause = format!("the rules may name at most {} parts in all", limits::MENTIONS);
            self.note(Problem::at(id.span.clone(), cause).with_help("use fewer or shorter lists"));
        }
        Vec::new()
    }
}
