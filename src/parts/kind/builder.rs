//! Builds a level's parts from their keys, and collects what is wrong with them.

use std::{
    collections::{BTreeMap, HashSet},
    ops::Range,
    sync::Arc,
};

use bevy::{color::Srgba, math::DVec2};

use super::{
    Common, Kind, LayerLink, Part, Placed,
    materials::{self, Material},
    mirror::{Mirror, twin_name},
    names::Names,
};
use crate::{
    format::{
        Entry, Problem,
        error::MOST_KEPT,
        ids::{PartId, Span},
        limits,
        numbers::Length,
        values::{Id, Named},
    },
    geometry::direction,
    media::model::Finish,
    physics::Settings,
};

/// The keys of one kind of part, such as a `[[magnet]]`'s.
pub(crate) trait PartKeys {
    type Kind: Kind + Clone;

    fn common(&self) -> &Common;

    /// Checks the keys against each other, and makes the part. `table` is their place in the file.
    fn build(&self, builder: &mut Builder, table: Range<usize>) -> Built<Self::Kind>;
}

pub(crate) struct Builder {
    problems: Vec<Problem>,
    /// Whether the current table holds no placeholder.
    is_sound: bool,
    pub(super) defined: HashSet<String>,
    pub(super) materials: BTreeMap<String, Material>,
    /// The table's size, which is zero if the file's is wrong.
    pub size: DVec2,
    pub ball_radius: f64,
    pub gravity: DVec2,
    pub mirror: Mirror,
    pub names: Names,
    pub parts: Vec<Part>,
    pub layer_links: Vec<LayerLink>,
    /// How many more segments the level may have: `None` once it has had too many.
    pub room: Option<usize>,
}

/// What one table of the file makes, before it is named and mirrored.
pub(crate) struct Built<K> {
    kinds: Vec<K>,
    /// Whether they are parts of their own, rather than the lines of one.
    is_row: bool,
    color: Srgba,
    finish: Finish,
    height: Option<f64>,
    look: &'static str,
    score: Option<u64>,
    on: bool,
    /// The surfaces that it is on and that it leads onto.
    layers: [Option<Id>; 2],
}

impl<K> Built<K> {
    pub fn new(kinds: impl IntoIterator<Item = K>, color: Srgba) -> Self {
        let kinds = kinds.into_iter().collect();
        let (finish, height) = (Finish::Gloss, None);
        Self {
            kinds,
            is_row: false,
            color,
            finish,
            height,
            look: "",
            score: None,
            on: true,
            layers: [None, None],
        }
    }

    pub fn of(kinds: impl IntoIterator<Item = K>, material: Material) -> Self {
        Self {
            finish: material.finish,
            height: material.height,
            ..Self::new(kinds, material.color)
        }
    }

    pub fn with_height(self, height: Option<Length>) -> Self {
        Self { height: height.map(|height| height.0), ..self }
    }

    pub fn looking(self, look: impl Named + PartialEq) -> Self {
        Self { look: look.name(), ..self }
    }

    pub fn in_a_row(self) -> Self {
        Self { is_row: true, ..self }
    }

    pub fn scoring(self, score: u64) -> Self {
        Self { score: Some(score), ..self }
    }

    pub fn switched(self, on: bool) -> Self {
        Self { on, ..self }
    }

    pub fn placed(mut self, keys: &Placed) -> Self {
        self.layers[0].clone_from(&keys.layer);
        self
    }

    pub fn leading_onto(mut self, surface: Option<&Id>) -> Self {
        self.layers[1] = surface.cloned();
        self
    }
}

impl Builder {
    pub fn new(problems: Vec<Problem>, size: DVec2, settings: &Settings, mirror_x: f64) -> Self {
        Self {
            problems,
            is_sound: true,
            defined: HashSet::new(),
            materials: materials::BUILT_IN.map(|(name, material)| (name.into(), material)).into(),
            size,
            ball_radius: settings.ball_radius,
            gravity: settings.gravity,
            layer_links: Vec::new(),
            mirror: Mirror(mirror_x),
            names: Names::default(),
            parts: Vec::new(),
            room: Some(limits::SEGMENTS),
        }
    }

    pub fn note(&mut self, problem: Problem) {
        if !self.is_full() {
            self.problems.push(problem);
        }
    }

    /// The number of problems so far. A caller compares it before and after a step, to avoid
    /// reporting one mistake twice.
    pub fn problems_so_far(&self) -> usize {
        self.problems.len()
    }

    pub fn is_full(&self) -> bool {
        self.problems.len() >= MOST_KEPT
    }

    /// Notes a problem in the current table as a whole, unless a placeholder may be its cause.
    pub fn note_if_sound(&mut self, problem: Problem) {
        if self.is_sound {
            self.note(problem);
        }
    }

    pub fn finish(self) -> Result<Vec<Part>, Vec<Problem>> {
        if self.problems.is_empty() { Ok(self.parts) } else { Err(self.problems) }
    }

    /// Notes a problem if there are more than `most` entries.
    pub fn limit<T>(&mut self, what: &str, entries: &[Entry<T>], most: usize) {
        if let Some(extra) = entries.get(most) {
            let cause = format!("a level may have at most {most} {what}");
            self.note(Problem::at(extra.span.clone(), cause).with_help("remove some"));
        }
    }

    /// Visits each table of an array, up to the limit for its kind.
    pub fn each<T, R>(
        &mut self,
        kind: &str,
        entries: &[Entry<T>],
        mut builder: impl FnMut(&mut Self, usize, &Entry<T>) -> R,
    ) -> Vec<R> {
        let most = if matches!(kind, "wall" | "post") { usize::MAX } else { limits::OF_A_KIND };
        self.limit(&format!("of `[[{kind}]]`"), entries, most);
        let results = entries.iter().take(most).enumerate().map(|(index, entry)| {
            self.is_sound = entry.is_sound;
            builder(self, index, entry)
        });
        let results = results.collect();
        self.is_sound = true;
        results
    }

    /// Adds the parts that each table of an array makes, and their twins.
    pub fn add<T: PartKeys>(&mut self, kind: &'static str, entries: &[Entry<T>]) {
        self.each(kind, entries, |builder, index, Entry { keys, span, .. }| {
            let (before, common) = (builder.room, keys.common());
            let built = keys.build(builder, span.clone());
            let name =
                common.id.as_ref().map_or(format!("{kind}#{}", index + 1), |id| id.value.clone());
            let span = common.id.as_ref().map_or(span.clone(), |id| id.span.clone());
            let mut ids = builder.add_built(kind, &built, &name, None, &span);
            if common.mirror {
                let segments = before.zip(builder.room).map_or(0, |(before, after)| before - after);
                builder.count_segments(segments, span.clone());
                let (twin, mirror) = (twin_name(&name), Some(builder.mirror));
                let own = twin.clone().unwrap_or(format!("{name}-mirrored"));
                let twins = builder.add_built(kind, &built, &own, mirror, &span);
                builder.name_parts(&own, twins.clone(), &span);
                // A name with no side in it stands for both.
                ids.extend(twins.into_iter().filter(|_| twin.is_none()));
            }
            builder.name_parts(&name, ids, &span);
        });
    }

    /// Adds the parts of one table, and returns the index of each that has an id of its own.
    fn add_built<K: Kind + Clone>(
        &mut self,
        kind_name: &'static str,
        built: &Built<K>,
        name: &str,
        mirror: Option<Mirror>,
        span: &Range<usize>,
    ) -> Vec<usize> {
        let first = self.parts.len();
        let is_row = built.is_row && built.kinds.len() > 1;
        for (place, kind) in built.kinds.iter().enumerate() {
            let id = if is_row { format!("{name}-{}", place + 1) } else { name.into() };
            if is_row {
                self.name_parts(&id, vec![self.parts.len()], span);
            }
            let (part, is_twin) = (self.parts.len(), mirror.is_some());
            for (id, is_exit) in built.layers.iter().cloned().zip([false, true]) {
                self.layer_links.extend(id.map(|id| LayerLink { part, id, is_twin, is_exit }));
            }
            self.parts.push(Part {
                id: PartId(id),
                span: Span(span.clone()),
                color: built.color,
                finish: built.finish,
                height: built.height.unwrap_or(kind.usual_height() * self.ball_radius),
                floor: 0.0,
                look: built.look,
                score: built.score,
                on: built.on,
                layers: Default::default(),
                kind_name,
                kind: Arc::new(mirror.map_or_else(|| kind.clone(), |mirror| kind.mirrored(mirror))),
            });
        }
        (first..self.parts.len()).take(if is_row { usize::MAX } else { 1 }).collect()
    }
}

/// The unit vector at `degrees`. Straight up is exactly so, or a ball would creep off its plunger.
pub(crate) fn heading(degrees: f64) -> DVec2 {
    let heading = direction(degrees.to_radians());
    if degrees % 90.0 == 0.0 { heading.round() + 0.0 } else { heading }
}
