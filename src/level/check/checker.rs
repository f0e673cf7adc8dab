//! Collects the mistakes in single values.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    ops::Range,
};

use bevy::math::DVec2;
use toml::Spanned;

use crate::level::{
    PartId,
    error::Mistake,
    file::{Key, Number, Pair},
    limits::{self, Bounds},
    materials::{self, Material},
};

/// After a mistake each method still returns some value, which is never used for a level.
pub(super) struct Checker {
    mistakes: Vec<Mistake>,
    ids: HashMap<String, Range<usize>>,
    defined: HashSet<String>,
    pub materials: BTreeMap<String, Material>,
    /// How many more segments the level may have: `None` once it has had too many.
    pub room: Option<usize>,
}

impl Checker {
    pub fn new() -> Self {
        let materials = materials::BUILT_IN
            .into_iter()
            .map(|(name, material)| (name.into(), material))
            .collect();
        Self {
            mistakes: Vec::new(),
            ids: HashMap::new(),
            defined: HashSet::new(),
            materials,
            room: Some(limits::SEGMENTS),
        }
    }

    pub fn note(&mut self, mistake: Mistake) {
        self.mistakes.push(mistake);
    }

    pub fn finish<T>(self, checked: T) -> Result<T, Vec<Mistake>> {
        if self.mistakes.is_empty() { Ok(checked) } else { Err(self.mistakes) }
    }

    pub fn id(&mut self, id: &Key<String>) -> Option<PartId> {
        let id = id.as_ref()?;
        if let Some(other) = self.ids.insert(id.get_ref().clone(), id.span()) {
            let later = if other.start > id.span().start { other } else { id.span() };
            self.note(
                Mistake::new(later, format!("the id `{id}` is used twice"))
                    .help("give each part its own"),
            );
        }
        Some(PartId(id.get_ref().clone()))
    }

    pub fn material_name(&mut self, name: &Spanned<String>) {
        if !self.defined.insert(name.get_ref().clone()) {
            self.note(Mistake::new(name.span(), format!("the material `{name}` is defined twice")));
        }
    }

    pub fn number(&mut self, key: &str, value: &Spanned<Number>, bounds: Bounds) -> f64 {
        self.within(key, value.get_ref().0, value.span(), &bounds)
    }

    pub fn number_or(&mut self, key: &str, value: &Key<Number>, bounds: Bounds, usual: f64) -> f64 {
        value.as_ref().map_or(usual, |value| self.number(key, value, bounds))
    }

    pub fn whole_or(&mut self, key: &str, value: &Key<Number>, bounds: Bounds, usual: u64) -> u64 {
        value.as_ref().map_or(usual, |value| {
            let number = self.number(key, value, bounds);
            if number.fract() != 0.0 {
                self.note(Mistake::new(
                    value.span(),
                    format!("`{key}` must be a whole number, not {number}"),
                ));
            }
            number as u64
        })
    }

    pub fn pair(&mut self, key: &str, value: &Spanned<Pair>, bounds: Bounds) -> DVec2 {
        let DVec2 { x, y } = value.get_ref().0;
        if bounds.contains(&x) {
            DVec2::new(x, self.within(key, y, value.span(), &bounds))
        } else {
            DVec2::splat(self.within(key, x, value.span(), &bounds))
        }
    }

    fn within(&mut self, key: &str, value: f64, span: Range<usize>, bounds: &Bounds) -> f64 {
        if bounds.contains(&value) {
            return value;
        }
        let (low, high) = (bounds.start(), bounds.end());
        let cause = if !value.is_finite() {
            format!("`{key}` must be a finite number, not {value}")
        } else if value.abs() < 1e15 {
            format!("`{key}` must be from {low} to {high}, not {value}")
        } else {
            format!("`{key}` must be from {low} to {high}, not {value:e}")
        };
        self.note(Mistake::new(span, cause));
        *high
    }
}
