//! The general lighting of a table, as coarse maps over its playfield: the shadows of the room's
//! light, the light of the table's own bulbs, and the colours that steel mirrors.

use bevy::{
    color::ColorToComponents,
    math::{IRect, UVec2, Vec2, Vec3A, Vec3Swizzles, Vec4},
};

use super::{
    bake::Scene,
    eye::{Eye, Projection},
    mesh::{Mesh, Surface},
    raster::{Fragment, Posed, rasterise},
    shadows::Shadows,
    shapes::Finish,
    texture::{Texture, blur, smoothstep},
};

/// How far the room's light throws a shadow, for each mm of height.
pub(super) const SHADOW_LEAN: Vec2 = Vec2::new(0.3, 0.36);
/// Anything that is lower than this many mm is part of the playfield.
pub(super) const FLUSH: f32 = 0.75;

/// The most cells in a map.
const MOST_CELLS: f32 = 260_000.0;
/// The side of a cell, unless that makes too many. This and the next four are in ball radii.
const CELL: f32 = 0.125;
/// Things that are higher than this throw softer shadows, and are clear of the bulbs' shadows.
const HIGH: f32 = 2.4;
/// The greatest height that the map of casters holds.
const HIGHEST: f32 = 12.0;
/// How far the light of a bulb reaches.
const BULB_REACH: f32 = 11.0;
/// How far round a wall the playfield is darkened.
const OCCLUSION: f32 = 0.4;

/// The light beside a bulb.
const BULB_POWER: f32 = 1.5;
/// The most light that the map of bulbs holds.
const BRIGHTEST: f32 = 3.0;
const MOST_BULBS: usize = 400;

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Lighting {
    cells_per_mm: f32,
    pub ball_radius: f32,
    /// The room's light that gets to the playfield, and how open each place is.
    shade: Texture,
    /// The height and the opacity of the highest thing on each ray of the room's light.
    casters: Texture,
    /// The square root of the bulbs' light.
    bulbs: Texture,
    /// The colours of the playfield and its walls, and whether something stands at each place.
    ground: Texture,
}

impl Lighting {
    /// Lights the mesh of a scene's table, no more finely than its picture shows.
    pub fn new(scene: &Scene, mesh: &Mesh, pixels_per_mm: f32) -> Self {
        let Scene { size: table, ball_radius, .. } = *scene;
        let most = (MOST_CELLS / table.element_product()).sqrt().min(4000.0 / table.max_element());
        let cells_per_mm = (1.0 / (CELL * ball_radius)).min(most).min(pixels_per_mm);
        let size = (table * cells_per_mm).ceil().as_uvec2().max(UVec2::ONE);
        let survey =
            |lean, is_drawn: &dyn Fn(&Surface) -> bool, visit: &mut dyn FnMut(&[Fragment])| {
                let projection =
                    Projection { eye: Eye::Parallel { lean }, pixels_per_mm: cells_per_mm };
                let posed = Posed { mesh, vertices: &mesh.vertices, is_drawn };
                let area = IRect { min: Default::default(), max: size.as_ivec2() };
                rasterise(&posed, projection, area, &mut |_, fragments| visit(fragments));
            };

        let mut ground = Vec::new();
        survey(Vec2::ZERO, &|surface| surface.bottom < ball_radius / 2.0, &mut |fragments| {
            let is_wall = |fragment: &Fragment| f32::from(fragment.position.z > ball_radius / 2.0);
            let colors =
                fragments.iter().map(|seen| seen.color.with_w(is_wall(seen)) * seen.weight);
            ground.push(colors.sum::<Vec4>());
        });

        let (mut low, mut high, mut casters) = (Vec::new(), Vec::new(), Vec::new());
        let is_raised = |surface: &Surface| surface.texture.is_none() || surface.bottom > FLUSH;
        survey(SHADOW_LEAN, &is_raised, &mut |fragments| {
            let top = fragments.first().map_or(0.0, |first| first.position.z);
            let (mut stopped, mut top_opacity) = ([Vec4::ZERO; 2], 0.0);
            for fragment in fragments.iter().filter(|fragment| fragment.position.z > FLUSH) {
                let height = fragment.position.z;
                let passed = match fragment.surface.skin.finish {
                    Finish::Clear | Finish::Lens => 0.4 * fragment.color,
                    _ => Vec4::ZERO,
                };
                stopped[usize::from(height > HIGH * ball_radius)] +=
                    fragment.weight * (1.0 - passed);
                top_opacity += fragment.weight * f32::from(height > top - ball_radius / 2.0);
            }
            low.push(stopped[0]);
            high.push(stopped[1]);
            casters.push(Vec4::new(top / (HIGHEST * ball_radius), top_opacity, 0.0, 0.0));
        });

        let cells = |radii: f32| (radii * ball_radius * cells_per_mm).round() as usize;
        let mut crowding = ground.clone();
        for (map, radii) in [(&mut low, 0.1), (&mut high, 0.2), (&mut crowding, OCCLUSION)] {
            blur(map, size.x as usize, cells(radii));
        }
        let shade = low.iter().zip(&high).zip(&crowding);
        let shade = shade.map(|((low, high), crowding)| 1.0 - (low + high).with_w(crowding.w));
        let mut lighting = Self {
            cells_per_mm,
            ball_radius,
            shade: Texture::of(size, shade),
            casters: Texture::of(size, casters.into_iter()),
            bulbs: Texture { size, bytes: Vec::new() },
            ground: Texture::of(size, ground.into_iter()),
        };
        lighting.bulbs = lighting.light_of_bulbs(scene);
        lighting
    }

    fn light_of_bulbs(&self, scene: &Scene) -> Texture {
        let (size, reach) = (self.ground.size, BULB_REACH * self.ball_radius);
        let mut light = vec![Vec3A::ZERO; size.element_product() as usize];
        for (at, color) in scene.table.bulbs.iter().take(MOST_BULBS) {
            let (at, color) = (at.as_vec3(), Vec3A::from(color.to_vec3()) * color.alpha.sqrt());
            let shadows = self.shadows(at.into(), [self.ball_radius / 2.0, reach]);
            let [min, max] = [-reach, reach]
                .map(|offset| ((at.xy() + offset) * self.cells_per_mm).as_uvec2().min(size));
            for cell in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| UVec2::new(x, y))) {
                let offset = (cell.as_vec2() + 0.5) / self.cells_per_mm - at.xy();
                let near = 1.0 - offset.length() / reach;
                if near > 0.0 {
                    let strength = BULB_POWER * near * near * near * shadows.light_at(offset);
                    light[(cell.y * size.x + cell.x) as usize] += color * color * strength;
                }
            }
        }
        Texture::of(size, light.iter().map(|light| (light / BRIGHTEST).map(f32::sqrt).extend(1.0)))
    }

    /// The shadows of a lamp, between two distances from it. A lamp above the walls has none.
    pub fn shadows(&self, lamp: Vec3A, range: [f32; 2]) -> Shadows {
        let is_low = self.is_among_walls(lamp.z) > 0.5;
        let Texture { size, bytes } = &self.ground;
        let is_blocked = |place: Vec2| {
            let cell = (place * self.cells_per_mm).as_uvec2().min(size - 1);
            is_low && bytes[4 * (cell.y * size.x + cell.x) as usize + 3] > 150
        };
        Shadows::cast(lamp.xy(), range, 1.0 / self.cells_per_mm, is_blocked)
    }

    /// 1 for a height that is among the walls, and 0 for one that is well above them.
    #[inline]
    pub fn is_among_walls(&self, height: f32) -> f32 {
        smoothstep(1.5 * HIGH, HIGH, height / self.ball_radius)
    }

    /// The share of the room's light that gets to a point, in each colour, and how open it is.
    #[inline]
    pub fn room_light(&self, point: Vec3A) -> Vec4 {
        let on_floor = (point.xy() + SHADOW_LEAN * point.z) * self.cells_per_mm;
        if point.z < FLUSH {
            return self.shade.sample(on_floor);
        }
        let (caster, height) = (self.casters.sample(on_floor), point.z / self.ball_radius);
        let shadow = caster.y * smoothstep(0.6, 1.1, caster.x * HIGHEST - height);
        Vec4::splat(1.0 - 0.8 * shadow).with_w(0.55 + 0.45 * smoothstep(0.0, 1.2, height))
    }

    /// How far a place is from the middle of the table, in lengths of the table.
    #[inline]
    pub fn off_centre(&self, place: Vec2) -> Vec2 {
        let size = self.ground.size.as_vec2();
        (place * self.cells_per_mm - size / 2.0) / size.max_element()
    }

    /// The light of the bulbs at a place.
    #[inline]
    pub fn bulb_light(&self, place: Vec2) -> Vec3A {
        let root = Vec3A::from_vec4(self.bulbs.sample(place * self.cells_per_mm));
        root * root * BRIGHTEST
    }

    /// The sRGB colour of the playfield, or of the wall on it, at a place.
    #[inline]
    pub fn ground(&self, place: Vec2) -> Vec3A {
        Vec3A::from_vec4(self.ground.sample(place * self.cells_per_mm))
    }
}
