//! What solid parts are made of.

use bevy::color::Srgba;
use serde_json::{Value as Json, json};

use super::Builder;
use crate::{
    format::{
        At, Problem,
        error::suggest,
        keys,
        numbers::{Length, Loss, Share},
        reader::{Node, Reader, Value},
        values::{Choice, Id, Named},
    },
    geometry::Polyline,
    media::model::Finish,
    physics::{Surface, Wall},
};

keys! {
    /// The keys that a material sets, and a part can override.
    struct SurfaceKeys {
        /// The share of its approach speed that a ball leaves with.
        restitution: Option<Share>,
        /// Restitution is divided by 1 + falloff × the approach in m/s.
        falloff: Option<Loss>,
        /// Coulomb's coefficient. Friction spins the ball.
        friction: Option<Loss>,
        /// Its colour.
        color: Option<Srgba>,
        /// How it takes the light.
        finish: Option<Choice<Finish>>,
        /// How tall it is drawn. The ball meets it whatever its height.
        height: Option<Length>,
    }

    /// The keys of a solid part.
    struct Solid(surface: SurfaceKeys) {
        /// A built-in material, or the id of a `[[material]]`.
        material: Option<At<MaterialName>>,
    }

    /// A material of your own, or changes to the built-in one of the same name.
    struct MaterialKeys(surface: SurfaceKeys) {
        /// The name that parts use for it.
        id: Id,
    }
}

#[derive(Debug, Default)]
pub(crate) struct MaterialName(String);

impl Value for MaterialName {
    fn read(node: &Node, key: &str, reader: &mut Reader) -> Result<Self, Problem> {
        String::read(node, key, reader).map(Self)
    }

    fn schema() -> Json {
        json!({ "type": "string", "examples": BUILT_IN.map(|(name, _)| name), "x-role": "material" })
    }
}

impl Named for Finish {
    const NAMES: &[(&str, Self)] = &[
        ("metal", Self::Metal),
        ("gloss", Self::Gloss),
        ("matte", Self::Matte),
        ("translucent", Self::Lens),
    ];
}

/// A surface, and how a part that is made of it looks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Material {
    pub surface: Surface,
    pub color: Srgba,
    pub finish: Finish,
    pub height: Option<f64>,
}

impl Material {
    /// A wall made of this.
    pub fn wall(self, line: Polyline, thickness: f64) -> Wall {
        Wall::along(line).with_thickness(thickness).with_surface(self.surface)
    }
}

const fn material(
    [restitution, falloff, friction]: [f64; 3],
    [r, g, b]: [u8; 3],
    finish: Finish,
) -> Material {
    let color = Srgba::rgb(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0);
    Material { surface: Surface { restitution, falloff, friction }, color, finish, height: None }
}

/// The material of a wall that names none.
pub(crate) const PLAIN: Material = Material { surface: Surface::PLAIN, ..METAL };
const FLIPPER: Material =
    Material { surface: Surface::FLIPPER, color: Srgba::rgb(0.95, 0.27, 0.33), ..RUBBER };
const METAL: Material = material([0.3, 0.0, 0.05], [176, 188, 208], Finish::Metal);
const PLASTIC: Material = material([0.4, 0.1, 0.15], [84, 190, 235], Finish::Lens);
const RUBBER: Material = material([0.8, 0.3, 0.6], [244, 240, 228], Finish::Matte);
const TARGET: Material = material([0.35, 0.5, 0.2], [255, 204, 72], Finish::Lens);
const WOOD: Material = material([0.3, 0.0, 0.3], [178, 126, 78], Finish::Gloss);

pub(crate) const BUILT_IN: [(&str, Material); 6] = [
    ("flipper", FLIPPER),
    ("metal", METAL),
    ("plastic", PLASTIC),
    ("rubber", RUBBER),
    ("target", TARGET),
    ("wood", WOOD),
];

impl Builder {
    /// Adds a level's own material. One with a built-in name adjusts that material.
    pub fn define_material(&mut self, MaterialKeys { id, surface }: &MaterialKeys) {
        if !self.defined.insert(id.value.clone()) && !id.span.is_empty() {
            let cause = format!("the material `{}` is defined twice", id.value);
            self.note(Problem::at(id.span.clone(), cause).with_help("give each its own id"));
        }
        let base = self.materials.get(&id.value).copied().unwrap_or(PLAIN);
        self.materials.insert(id.value.clone(), overridden(base, surface));
    }

    /// What a part is made of. Unless it names a material, that is the `usual` one for its kind.
    pub fn material(&mut self, keys: &Solid, usual: Option<&str>) -> Material {
        let name = keys.material.as_ref().map(|name| name.0.as_str()).or(usual);
        let base = name.and_then(|name| self.materials.get(name)).copied();
        if let (Some(name), None, false) = (&keys.material, base, self.is_full()) {
            let help = suggest(&name.0, self.materials.keys().map(String::as_str));
            let cause = format!("unknown material `{}`", name.0);
            self.note(Problem::at(name.span.clone(), cause).with_help(help));
        }
        overridden(base.unwrap_or(PLAIN), &keys.surface)
    }
}

fn overridden(
    Material { surface, color, finish, height }: Material,
    keys: &SurfaceKeys,
) -> Material {
    let surface = Surface {
        restitution: keys.restitution.map_or(surface.restitution, |restitution| restitution.0),
        falloff: keys.falloff.map_or(surface.falloff, |falloff| falloff.0),
        friction: keys.friction.map_or(surface.friction, |friction| friction.0),
    };
    Material {
        surface,
        color: keys.color.unwrap_or(color),
        finish: keys.finish.map_or(finish, |finish| finish.0),
        height: keys.height.map(|height| height.0).or(height),
    }
}
