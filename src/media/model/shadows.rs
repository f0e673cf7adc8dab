//! The shadows that walls and posts throw along the playfield, away from one lamp.

use bevy::math::Vec2;

use super::texture::smoothstep;

const RAYS: usize = 256;
/// The share of a lamp's light that reaches its shadows, from other surfaces.
const SCATTERED: f32 = 0.14;

/// How far each of a fan of rays gets from a lamp.
pub(super) struct Shadows {
    reaches: [f32; RAYS],
    /// The distance over which a shadow begins, in mm.
    soft: f32,
}

impl Shadows {
    /// Casts rays from a lamp in steps of `step` mm. They ignore what is within the first of the
    /// `range`, which is the lamp's own part.
    pub fn cast(from: Vec2, range: [f32; 2], step: f32, is_blocked: impl Fn(Vec2) -> bool) -> Self {
        let steps = (range[0] / step) as u32..(range[1] / step) as u32;
        let reaches = std::array::from_fn(|ray| {
            let turn = 4.0 * ray as f32 / RAYS as f32;
            let x = (turn - 2.0).abs() - 1.0;
            let way = Vec2::new(x, (1.0 - x.abs()).copysign(2.0 - turn)).normalize();
            let mut distances = steps.clone().map(|count| count as f32 * step);
            distances.find(|distance| is_blocked(from + way * *distance)).unwrap_or(range[1])
        });
        Self { reaches, soft: 3.0 * step }
    }

    /// The share of the lamp's light that gets to an `offset` from it.
    #[inline]
    pub fn light_at(&self, offset: Vec2) -> f32 {
        // The angle is measured round a diamond, which needs no arc tangent.
        let x = offset.x / offset.abs().element_sum().max(1e-6);
        let ray = (2.0 - (1.0 + x).copysign(offset.y)) * RAYS as f32 / 4.0;
        let (low, distance) = (ray as usize, offset.length());
        let lit =
            |ray: usize| smoothstep(2.0 * self.soft, 0.0, distance - self.reaches[ray % RAYS]);
        let share = ray - low as f32;
        // Four rays are blended, which softens the shadow's edge as it gets further away.
        let ends = lit(low + RAYS - 1) * (1.0 - share) + lit(low + 2) * share;
        SCATTERED + (1.0 - SCATTERED) * (ends + lit(low) + lit(low + 1)) / 3.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_post_throws_its_shadow_away_from_the_lamp_in_every_direction() {
        for way in [[1.0, 0.0], [0.6, 0.8], [-0.8, 0.6], [-1.0, 0.0], [0.0, -1.0], [0.6, -0.8]] {
            let way = Vec2::from(way);
            let is_post = |place: Vec2| place.distance(40.0 * way) < 6.0;
            let shadows = Shadows::cast(Vec2::ZERO, [0.0, 150.0], 1.0, is_post);
            let light = [20.0 * way, 80.0 * way, -80.0 * way, 80.0 * way.perp()];
            let light = light.map(|offset| shadows.light_at(offset) > 0.5);
            assert_eq!(light, [true, false, true, true], "{way}");
        }
    }
}
