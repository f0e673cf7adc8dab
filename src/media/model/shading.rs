//! The colour of a surface in the general lighting. Light is added up as the square of sRGB, which is
//! close to linear.

use bevy::math::{Vec3A, Vec3Swizzles};

use super::{
    lighting::{FLUSH, Lighting},
    raster::Fragment,
    shapes::Finish,
    texture::smoothstep,
};

/// The unit vector towards the room's light, which throws the shadows.
const KEY: Vec3A = Vec3A::new(-0.272, -0.326, 0.905);
/// The unit vector towards a second light, over the player's shoulder.
const FILL: Vec3A = Vec3A::new(0.46, 0.46, 0.76);
/// The unit vector towards the backglass.
const BACKGLASS: Vec3A = Vec3A::new(0.0, -0.8, 0.6);

/// The length of the table, as a share of the distance to the room's lights.
const NEARNESS: f32 = 0.55;

/// The light that falls on open, level playfield from the whole room.
const AMBIENT: f32 = 0.2;
/// The light that falls on it from the room's light.
const DIRECT: f32 = 0.5;
/// The light that falls on a surface that faces the second light.
const FILLING: f32 = 0.36;

impl Lighting {
    /// The light that a fragment sends to the eye.
    #[inline]
    pub fn shade(&self, fragment: &Fragment) -> Vec3A {
        let Fragment { position, normal, toward, .. } = *fragment;
        let (albedo, finish) = (albedo(fragment), fragment.surface.skin.finish);
        if finish == Finish::Backlit {
            return albedo;
        }
        let (room, bulbs) = (self.room_light(position), self.bulb_light(position.xy()));
        let direct = DIRECT * Vec3A::from_vec4(room);
        if position.z.abs() < FLUSH && finish == Finish::Matte {
            return albedo * (direct + (AMBIENT + bulbs) * room.w * room.w) + 0.012 * bulbs;
        }
        let bulbs = bulbs * (0.3 + 0.7 * self.is_among_walls(position.z));
        let fill = FILLING * normal.dot(FILL).max(0.0);
        let light = direct * normal.dot(KEY).max(0.0)
            + (AMBIENT + fill) * room.w
            + bulbs * (0.6 - 0.3 * normal.z);
        let facing = normal.dot(toward).max(0.0);
        let mirrored = || self.environment(position, 2.0 * facing * normal - toward, room.x);
        let grazing = (1.0 - facing) * (1.0 - facing);
        // A whole sheet would mirror one patch of the room, which would only grey its print.
        let shine = if fragment.surface.texture.is_some() { 0.12 } else { 1.0 };
        let gloss = shine * (0.035 + 0.3 * grazing * grazing);
        match finish {
            Finish::Matte | Finish::Backlit => albedo * light,
            Finish::Gloss => albedo * light + gloss * mirrored(),
            Finish::Metal => albedo * (0.45 * light + 0.75 * mirrored()),
            Finish::Lens => {
                // Dense ink is what shows a bulb most, since pale plastic is bright already.
                let color = Vec3A::from_vec4(fragment.color);
                let through = bulbs * color * 0.4 * (1.0 - 0.85 * color.element_sum() / 3.0);
                albedo * light + through + gloss * mirrored()
            }
            // A highlight is as bright on faint plastic as on dense.
            Finish::Clear => {
                albedo * (light + 0.2) + gloss * mirrored() / fragment.color.w.max(0.45)
            }
        }
    }

    /// The light that comes to a point along a `ray` from it: the playfield's, or the room's. A share of
    /// the room's own light gets there.
    #[inline]
    pub fn environment(&self, point: Vec3A, ray: Vec3A, share: f32) -> Vec3A {
        // The lights are not far off, so their images slide along a rail.
        let far =
            (ray + (self.off_centre(point.xy()) * NEARNESS).extend(0.0).to_vec3a()).normalize();
        let lamps = 3.6 * share * smoothstep(0.95, 0.985, far.dot(KEY))
            + 2.4 * smoothstep(0.94, 0.985, far.dot(FILL))
            + 0.35 * smoothstep(0.8, 0.99, far.dot(BACKGLASS));
        // Two strip lights run the length of the room, and draw a bright line down every rail.
        let strips =
            smoothstep(0.09, 0.03, (far.x.abs() - 0.62).abs()) * smoothstep(0.2, 0.4, far.z);
        let ceiling = 0.02 + 0.56 * smoothstep(0.15, 1.0, far.z) + 0.9 * strips;
        let room = Vec3A::new(0.94, 0.98, 1.06) * ceiling + lamps;
        if ray.z > 0.05 {
            return room;
        }
        let distance = (point.z.max(0.0) / (-ray.z).max(0.01)).min(5.0 * self.ball_radius);
        let place = point.xy() + ray.xy() * distance;
        let (ground, bulbs) = (self.ground(place), self.bulb_light(place));
        let playfield = ground * ground * (AMBIENT + DIRECT + bulbs) + 0.12 * bulbs + 0.02;
        playfield.lerp(room, smoothstep(-0.1, 0.05, ray.z))
    }
}

#[inline]
pub(super) fn albedo(fragment: &Fragment) -> Vec3A {
    let color = Vec3A::from_vec4(fragment.color);
    color * color
}

/// The light of a lens when the lamp inside it is lit. It is whitest where it faces the eye.
#[inline]
pub(super) fn glowing(fragment: &Fragment) -> Vec3A {
    let facing = fragment.normal.dot(fragment.toward).max(0.0);
    albedo(fragment) * (1.2 + 1.6 * facing) + 0.22 * facing * facing
}

/// The sRGB colour of some light. A colour that is too bright for the screen turns towards white.
#[inline]
pub(super) fn exposed(light: Vec3A) -> Vec3A {
    let light =
        (light + 0.22 * (light.max_element() - 1.0).max(0.0)).clamp(Vec3A::ZERO, Vec3A::ONE);
    Vec3A::new(light.x.sqrt(), light.y.sqrt(), light.z.sqrt())
}
