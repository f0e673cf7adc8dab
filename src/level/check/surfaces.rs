//! Materials, and the keys that override them.

use super::Checker;
use crate::{
    level::{
        error::{Mistake, suggest},
        file::{self, Color, Key, Number},
        limits,
        materials::{self, Material},
    },
    physics::Surface,
};

/// The keys that say what a part is made of.
pub(super) struct MaterialKeys<'a> {
    pub material: &'a Key<String>,
    pub restitution: &'a Key<Number>,
    pub falloff: &'a Key<Number>,
    pub friction: &'a Key<Number>,
    pub color: Option<Color>,
}

/// Borrows the [`MaterialKeys`] of any table that has them.
macro_rules! material_keys {
    ($table:expr) => {
        super::surfaces::MaterialKeys {
            material: &$table.material,
            restitution: &$table.restitution,
            falloff: &$table.falloff,
            friction: &$table.friction,
            color: $table.color,
        }
    };
}
pub(super) use material_keys;

impl Checker {
    /// Adds a level's own material. One with a built-in name adjusts that material.
    pub(super) fn define_material(&mut self, keys: &file::Material) {
        self.material_name(&keys.id);
        let base = self.materials.get(keys.id.get_ref()).copied().unwrap_or(materials::PLAIN);
        let (restitution, falloff, friction) = (&keys.restitution, &keys.falloff, &keys.friction);
        let material = self.overridden(
            base,
            &MaterialKeys { material: &None, restitution, falloff, friction, color: keys.color },
        );
        self.materials.insert(keys.id.get_ref().clone(), material);
    }

    /// What a part is made of. Unless it names a material, that is the `usual` one for its kind.
    pub(super) fn material(&mut self, keys: &MaterialKeys, usual: Option<&str>) -> Material {
        let name = keys.material.as_ref().map(|name| name.get_ref().as_str()).or(usual);
        let base = name.and_then(|name| self.materials.get(name)).copied();
        if let (Some(name), None) = (keys.material, base) {
            let help = suggest(name.get_ref(), self.materials.keys().map(String::as_str));
            self.note(Mistake::new(name.span(), format!("unknown material `{name}`")).help(help));
        }
        self.overridden(base.unwrap_or(materials::PLAIN), keys)
    }

    fn overridden(
        &mut self,
        Material { surface, color }: Material,
        keys: &MaterialKeys,
    ) -> Material {
        Material {
            surface: Surface {
                restitution: self.number_or(
                    "restitution",
                    keys.restitution,
                    limits::RESTITUTION,
                    surface.restitution,
                ),
                falloff: self.number_or("falloff", keys.falloff, limits::LOSS, surface.falloff),
                friction: self.number_or("friction", keys.friction, limits::LOSS, surface.friction),
            },
            color: keys.color.map_or(color, |Color(color)| color),
        }
    }
}
