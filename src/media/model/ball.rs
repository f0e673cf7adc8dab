//! The ball: polished steel that mirrors the room, the playfield and the lamps near it.

use bevy::{
    color::{ColorToComponents, Srgba},
    math::{IVec2, Vec2, Vec3, Vec3A, Vec3Swizzles, Vec4},
};

use super::{
    compositor::{Compositor, behind, padded},
    glow::Glow,
    lighting::SHADOW_LEAN,
    patch::{Patch, pixels_of},
    shading::exposed,
    texture::smoothstep,
};

/// A ball that is hidden shows through what hides it, by this share.
const GHOST: f32 = 0.62;
/// It starts to show through when less than the first share of it is seen, and has by the second.
const HIDDEN: [f32; 2] = [0.5, 0.25];
/// How far a ball shows below its floor, in radii, as it does in a saucer.
const HOLLOW: f32 = 0.3;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct BallPlace {
    pub centre: Vec3,
    pub radius: f32,
    /// The height of the surface that its shadow falls on.
    pub floor: f32,
}

/// A lit lamp that a ball may mirror. The alpha of its colour is its brightness.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct NearbyLight {
    pub at: Vec3,
    pub reach: f32,
    pub color: Srgba,
}

impl NearbyLight {
    pub fn of(glow: &Glow) -> Self {
        Self { at: glow.at.as_vec3(), reach: 1.2 * glow.reach as f32, color: glow.color }
    }
}

/// One pixel of a ball.
struct Point {
    color: Vec3A,
    cover: f32,
    height: f32,
    front: Vec4,
}

impl Compositor {
    /// Draws a ball and its shadow, among the `pieces` that have been drawn. A share of the general
    /// `lighting` is on, which the ball itself never loses.
    pub fn ball(
        &self,
        ball: BallPlace,
        lights: &[NearbyLight],
        lighting: f32,
        pieces: &[&Patch],
    ) -> Patch {
        let hidden_by = |pixel, height| {
            let front = self.depths.in_front(pixel, height);
            (front * lighting).with_w(front.w)
        };
        self.draw_ball(ball, lights, &hidden_by, pieces)
    }

    /// Draws a ball with nothing in front of it, for a crowd to share.
    pub fn plain_ball(&self, ball: BallPlace) -> Patch {
        self.draw_ball(ball, &[], &|_, _| Vec4::ZERO, &[])
    }

    fn draw_ball(
        &self,
        ball: BallPlace,
        lights: &[NearbyLight],
        hidden_by: &dyn Fn(IVec2, f32) -> Vec4,
        pieces: &[&Patch],
    ) -> Patch {
        let (BallPlace { centre, radius, floor }, eye) = (ball, self.projection.eye);
        let size = radius * eye.scale_at(centre.y) * self.pixels_per_mm();
        let thrown = (centre.xy() + SHADOW_LEAN * (centre.z - floor)).extend(floor);
        let spots = [centre, centre.with_z(floor), thrown];
        let area = self.projection.covering(spots.into_iter(), 1.35 * size + 1.0);
        // A ball may be dragged off the table, and is still seen there.
        let area =
            padded(area.intersect(self.depths.area.inflate(self.depths.area.size().max_element())));
        let mut patch = Patch::new(area, self.pixels_per_mm());
        let [middle, contact, thrown] = spots.map(|spot| self.projection.pixel(spot));

        let toward = eye.toward(centre.into());
        let down = Vec3A::new(0.0, toward.z, -toward.y).normalize();
        let right = down.cross(toward);
        let reaches = |light: &&NearbyLight| light.at.distance(centre) < light.reach + radius;
        let lights = Vec::from_iter(lights.iter().filter(reaches).take(8));
        // Its edge is dark on a pale playfield, and pale on a dark one.
        let is_pale = smoothstep(0.3, 0.6, self.lighting.ground(centre.xy()).element_sum() / 3.0);
        let edge = Vec3A::new(0.8, 0.84, 0.92).lerp(Vec3A::splat(0.1), is_pale);
        let points = Vec::from_iter(pixels_of(patch.area).map(|pixel| {
            let offset = (pixel.as_vec2() + 0.5 - middle) / size;
            let cover = ((1.0 - offset.length()) * size + 0.5).min(1.0);
            (cover > 0.0).then(|| {
                let Vec2 { x, y } = offset.clamp_length_max(0.995);
                let normal = right * x + down * y + toward * (1.0 - x * x - y * y).sqrt();
                let point = Vec3A::from(centre) + normal * radius;
                let sunk = smoothstep(-0.1, 0.1, (point.z - floor) / radius + HOLLOW);
                // A wall that the ball rests on must not show through its edge.
                let height = point.z + 0.15 * radius;
                let steel = self.steel(point, normal, toward, &lights);
                let color = steel.lerp(edge, 0.55 * smoothstep(0.8, 1.0, offset.length()));
                Point { color, cover: cover * sunk, height, front: hidden_by(pixel, height) }
            })
        }));

        let flat = Vec2::new(1.0, eye.foreshortening()) * size;
        let is_down = smoothstep(2.0, 1.0, (centre.z - floor) / radius);
        for (index, (pixel, point)) in pixels_of(patch.area).zip(&points).enumerate() {
            let from = |spot: Vec2| ((pixel.as_vec2() + 0.5 - spot) / flat).length();
            let light = (1.0 - 0.42 * smoothstep(1.3, 0.6, from(thrown)))
                * (1.0 - 0.7 * is_down * smoothstep(1.2, 0.35, from(contact)));
            let shadow = Vec4::W * (1.0 - light) * (1.0 - hidden_by(pixel, floor + 0.2 * radius).w);
            let color =
                point.as_ref().map_or(Vec4::ZERO, |it| behind(it.front, it.color) * it.cover);
            patch.set(index, color + shadow * (1.0 - color.w));
            patch.heights.push(point.as_ref().map_or(floor + 0.2 * radius, |point| point.height));
        }
        pieces.iter().for_each(|piece| patch.yield_to(piece));

        let on_ball = || {
            points.iter().enumerate().filter_map(|(index, point)| Some((index, point.as_ref()?)))
        };
        let seen = on_ball()
            .map(|(index, point)| patch.get(index).w * (1.0 - point.front.w) * point.cover);
        let seen =
            seen.sum::<f32>() / on_ball().map(|(_, point)| point.cover).sum::<f32>().max(1.0);
        let ghost = GHOST * smoothstep(HIDDEN[0], HIDDEN[1], seen);
        for (index, point) in on_ball().filter(|_| ghost > 0.0) {
            let over = point.color.extend(1.0) * ghost * point.cover;
            patch.set(index, over + patch.get(index) * (1.0 - over.w));
        }
        patch
    }

    /// The colour of a point on the ball.
    #[inline]
    fn steel(&self, point: Vec3A, normal: Vec3A, toward: Vec3A, lights: &[&NearbyLight]) -> Vec3A {
        let ray = 2.0 * normal.dot(toward) * normal - toward;
        // It is brighter than a true mirror would be, so that it is easy to find.
        let mut light =
            1.5 * self.lighting.environment(point, ray, 1.0) + 0.035 + 0.16 * normal.z.max(0.0);
        for NearbyLight { at, reach, color } in lights {
            let (way, distance) = (Vec3A::from(*at) - point).normalize_and_length();
            let (tint, near) = (Vec3A::from(color.to_vec3()), (1.0 - distance / reach).max(0.0));
            let image = 2.2 * smoothstep(0.97 - 0.25 * near * near, 0.99, ray.dot(way));
            light += tint * tint * color.alpha * near * (image + 0.35 * normal.dot(way).max(0.0));
        }
        exposed(light)
    }
}
