//! Collects a level's parts and mistakes.

use std::{
    collections::{BTreeMap, HashSet},
    ops::Range,
};

use bevy::{color::Srgba, math::DVec2};

use super::{mirror::Mirror, names::Names};
use crate::{
    geometry::direction,
    level::{
        PartId,
        error::{MOST_MISTAKES, Mistake, suggest},
        file::{self, Common, Entry},
        ids::Spot,
        limits,
        materials::{self, Material},
        parts::{Part, Shape},
    },
    physics::Surface,
};

pub(super) struct Checker {
    mistakes: Vec<Mistake>,
    /// Whether the table in hand holds no placeholder.
    is_sound: bool,
    defined: HashSet<String>,
    materials: BTreeMap<String, Material>,
    pub mirror: Mirror,
    pub names: Names,
    pub parts: Vec<Part>,
    /// How many more segments the level may have: `None` once it has had too many.
    pub room: Option<usize>,
}

/// What one table of the file makes, before it is named and mirrored.
pub(super) struct Made {
    pub shapes: Vec<Shape>,
    /// Whether the shapes are parts of their own, rather than the lines of one.
    pub is_row: bool,
    pub color: Srgba,
    pub score: Option<u64>,
    pub on: Option<bool>,
}

impl Made {
    pub fn new(shapes: impl IntoIterator<Item = Shape>, color: Srgba) -> Self {
        Self { shapes: shapes.into_iter().collect(), is_row: false, color, score: None, on: None }
    }

    pub fn scoring(self, score: u64) -> Self {
        Self { score: Some(score), ..self }
    }

    pub fn switched(self, on: bool) -> Self {
        Self { on: Some(on), ..self }
    }
}

impl Checker {
    pub fn new(mistakes: Vec<Mistake>, mirror_x: f64) -> Self {
        Self {
            mistakes,
            is_sound: true,
            defined: HashSet::new(),
            materials: materials::BUILT_IN.map(|(name, it)| (name.into(), it)).into(),
            mirror: Mirror(mirror_x),
            names: Names::default(),
            parts: Vec::new(),
            room: Some(limits::SEGMENTS),
        }
    }

    pub fn note(&mut self, mistake: Mistake) {
        if !self.is_full() {
            self.mistakes.push(mistake);
        }
    }

    pub fn is_full(&self) -> bool {
        self.mistakes.len() >= MOST_MISTAKES
    }

    /// Notes a mistake in the table in hand as a whole, unless a placeholder may be its cause.
    pub fn judge(&mut self, mistake: Mistake) {
        if self.is_sound {
            self.note(mistake);
        }
    }

    pub fn finish(self) -> Result<Vec<Part>, Vec<Mistake>> {
        if self.mistakes.is_empty() { Ok(self.parts) } else { Err(self.mistakes) }
    }

    /// Takes each table of an array in hand.
    pub fn each<T, R>(
        &mut self,
        kind: &str,
        entries: &[Entry<T>],
        mut check: impl FnMut(&mut Self, usize, &Entry<T>) -> R,
    ) -> Vec<R> {
        let most = if matches!(kind, "wall" | "post") { usize::MAX } else { limits::OF_A_KIND };
        if let Some(extra) = entries.get(most) {
            let cause = format!("a level may have at most {most} of `[[{kind}]]`");
            self.note(Mistake::new(extra.span.clone(), cause).help("remove some"));
        }
        let results = entries.iter().take(most).enumerate().map(|(index, entry)| {
            self.is_sound = entry.is_sound;
            check(self, index, entry)
        });
        let results = results.collect();
        self.is_sound = true;
        results
    }

    /// Adds the parts that each table of an array makes, and their twins.
    pub fn add<T>(
        &mut self,
        kind: &str,
        entries: &[Entry<T>],
        common: fn(&T) -> &Common,
        make: impl Fn(&mut Self, &T, Range<usize>) -> Made,
    ) {
        self.each(kind, entries, |check, index, Entry { keys, span, .. }| {
            let (before, common) = (check.room, common(keys));
            let made = make(check, keys, span.clone());
            let name =
                common.id.as_ref().map_or(format!("{kind}#{}", index + 1), |id| id.value.clone());
            let span = common.id.as_ref().map_or(span.clone(), |id| id.span.clone());
            let mut ids = check.add_made(&made, &name, None, &span);
            if common.mirror {
                let segments = before.zip(check.room).map_or(0, |(before, after)| before - after);
                check.count_segments(segments, span.clone());
                let (twin, mirror) = (super::mirror::twin_name(&name), Some(check.mirror));
                let own = twin.clone().unwrap_or(format!("{name}-mirrored"));
                let twins = check.add_made(&made, &own, mirror, &span);
                check.name_parts(&own, twins.clone(), &span);
                // A name with no side in it stands for both.
                ids.extend(twins.into_iter().filter(|_| twin.is_none()));
            }
            check.name_parts(&name, ids, &span);
        });
    }

    /// Returns the numbers of the new parts, one for each id.
    fn add_made(
        &mut self,
        made: &Made,
        name: &str,
        mirror: Option<Mirror>,
        span: &Range<usize>,
    ) -> Vec<usize> {
        let first = self.parts.len();
        let is_row = made.is_row && made.shapes.len() > 1;
        for (place, shape) in made.shapes.iter().enumerate() {
            let id = if is_row { format!("{name}-{}", place + 1) } else { name.into() };
            if is_row {
                self.name_parts(&id, vec![self.parts.len()], span);
            }
            self.parts.push(Part {
                id: PartId(id),
                spot: Spot(span.clone()),
                color: made.color,
                score: made.score,
                on: made.on,
                shape: mirror.map_or_else(|| shape.clone(), |mirror| mirror.shape(shape)),
            });
        }
        (first..self.parts.len()).take(if is_row { usize::MAX } else { 1 }).collect()
    }

    /// Adds a level's own material. One with a built-in name adjusts that material.
    pub fn define_material(&mut self, file::Material { id, surface }: &file::Material) {
        if !self.defined.insert(id.value.clone()) && !id.span.is_empty() {
            let cause = format!("the material `{}` is defined twice", id.value);
            self.note(Mistake::new(id.span.clone(), cause).help("give each its own id"));
        }
        let base = self.materials.get(&id.value).copied().unwrap_or(materials::PLAIN);
        self.materials.insert(id.value.clone(), overridden(base, surface));
    }

    /// What a part is made of. Unless it names a material, that is the `usual` one for its kind.
    pub fn material(&mut self, keys: &file::Solid, usual: Option<&str>) -> Material {
        let name = keys.material.as_ref().map(|name| name.0.as_str()).or(usual);
        let base = name.and_then(|name| self.materials.get(name)).copied();
        if let (Some(name), None, false) = (&keys.material, base, self.is_full()) {
            let help = suggest(&name.0, self.materials.keys().map(String::as_str));
            let cause = format!("unknown material `{}`", name.0);
            self.note(Mistake::new(name.span.clone(), cause).help(help));
        }
        overridden(base.unwrap_or(materials::PLAIN), &keys.surface)
    }
}

fn overridden(Material { surface, color }: Material, keys: &file::Surface) -> Material {
    let surface = Surface {
        restitution: keys.restitution.map_or(surface.restitution, |it| it.0),
        falloff: keys.falloff.map_or(surface.falloff, |it| it.0),
        friction: keys.friction.map_or(surface.friction, |it| it.0),
    };
    Material { surface, color: keys.color.unwrap_or(color) }
}

/// The unit vector at `degrees`. Straight up is exactly so, or a ball would creep off its plunger.
pub(super) fn heading(degrees: f64) -> DVec2 {
    let heading = direction(degrees.to_radians());
    if degrees % 90.0 == 0.0 { heading.round() + 0.0 } else { heading }
}
