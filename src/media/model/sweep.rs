//! Cuts a solid into triangles, as finely as its picture needs.

use std::f32::consts::PI;

use bevy::math::{DVec4, Vec2, Vec3, Vec4};

use super::{
    mesh::{Mesh, Vertex},
    shapes::Solid,
};

/// The cosine of the sharpest turn of a spine that is mitred. A sharper one gets a round joint.
const MITRE: f32 = 0.8;
/// The cosine of the sharpest corner of a section that is shaded as a curve.
const CREASE: f32 = 0.6;
/// The most pieces that one segment of a spine is cut into.
const MOST_PIECES: f32 = 48.0;

/// One place at which the section is set up.
#[derive(Clone, Copy)]
struct Rib {
    centre: Vec4,
    /// The direction in which the section reaches out. At a mitre it is longer than 1.
    out: Vec3,
    up: Vec3,
}

/// How finely solids are cut, in mm.
#[derive(Clone, Copy)]
pub(super) struct Fineness {
    /// The size of a pixel.
    pub pixel: f32,
    /// The longest segment that the eye draws straight.
    pub straight: f32,
}

impl Mesh {
    /// Adds a solid's triangles to the surface that was added last.
    pub(super) fn sweep(&mut self, solid: &Solid, fineness: Fineness) {
        let spine = resampled(&solid.spine, fineness);
        let Some(first) = spine.first() else { return };
        let section = corners(&solid.section, first.w);
        let steps = (2.2 * (first.w / fineness.pixel).sqrt()).clamp(3.0, 24.0) as u32;
        let heading = |index: usize| (spine[index + 1] - spine[index]).truncate().truncate();
        let is_sharp = |index: usize| {
            heading(index - 1).normalize_or_zero().dot(heading(index).normalize_or_zero()) < MITRE
        };
        let mut start = 0;
        for end in (1..spine.len() - 1).filter(|&index| is_sharp(index)).chain([spine.len() - 1]) {
            let right = side(&spine[start..=end]);
            let left = right.iter().rev().map(|rib| Rib { out: -rib.out, ..*rib });
            let left = Vec::from_iter(left);
            if solid.has_round_ends {
                let ends = [&right, &left].map(|side| round_end(side[side.len() - 1], steps));
                let [far, near] = ends.map(Vec::from_iter);
                self.skin(&[&right[..], &far, &left, &near, &right[..1]].concat(), &section);
            } else {
                [right, left].iter().for_each(|side| self.skin(side, &section));
            }
            start = end;
        }
    }

    /// Joins the sections on neighbouring ribs.
    fn skin(&mut self, ribs: &[Rib], section: &[(Vec2, Vec2)]) {
        let (first, count) = (self.vertices.len() as u32, section.len() as u32);
        for Rib { centre, out, up } in ribs {
            self.vertices.extend(section.iter().map(|(corner, normal)| Vertex {
                position: centre.truncate() + out * corner.x * centre.w + up * corner.y,
                normal: out * normal.x + up * normal.y,
                texel: Vec2::ZERO,
            }));
        }
        for edge in
            (1..count).filter(|&edge| section[edge as usize - 1].0 != section[edge as usize].0)
        {
            for corner in (1..ribs.len() as u32).map(|rib| first + rib * count + edge) {
                self.quad([corner - count - 1, corner - count, corner, corner - 1]);
            }
        }
    }
}

/// The spine with no two points in one pixel, and no segment too long to be drawn straight.
fn resampled(spine: &[DVec4], fineness: Fineness) -> Vec<Vec4> {
    let mut points = Vec::<Vec4>::new();
    for (index, point) in spine.iter().map(|point| point.as_vec4()).enumerate() {
        let Some(&last) = points.last() else {
            points.push(point);
            continue;
        };
        let length = last.distance(point);
        if length > fineness.pixel || index + 1 == spine.len() && length > 0.0 {
            let pieces = (length / fineness.straight).ceil().clamp(1.0, MOST_PIECES);
            points.extend((1..=pieces as u32).map(|piece| last.lerp(point, piece as f32 / pieces)));
        }
    }
    points
}

/// Each corner of a section with its normal. A crease is listed twice, once for each side.
fn corners(section: &[[f64; 2]], radius: f32) -> Vec<(Vec2, Vec2)> {
    let corner = |index: usize| Vec2::from(section[index].map(|value| value as f32));
    let mut corners = Vec::<(Vec2, Vec2)>::new();
    let mut last_length = 0.0;
    for (from, to) in (1..section.len()).map(|index| (corner(index - 1), corner(index))) {
        let edge = (to - from) * Vec2::new(radius, 1.0);
        let Some(normal) = (-edge.perp()).try_normalize() else { continue };
        match corners.last_mut() {
            // The longer edge has more weight, so that a flat side beside a small curve stays flat.
            Some((_, before)) if before.dot(normal) > CREASE => {
                *before = (*before * last_length + normal * edge.length()).normalize();
            }
            _ => corners.push((from, normal)),
        }
        corners.push((to, normal));
        last_length = edge.length();
    }
    corners
}

/// The ribs along the right side of a smooth run of a spine.
fn side(run: &[Vec4]) -> Vec<Rib> {
    let rib = |(index, &centre): (usize, &Vec4)| {
        let before = (centre - run[index.saturating_sub(1)]).truncate().try_normalize();
        let after = (run[(index + 1).min(run.len() - 1)] - centre).truncate().try_normalize();
        let [before, after] =
            [before.or(after), after.or(before)].map(|way| way.unwrap_or(Vec3::X));
        let along = (before + after).normalize_or(Vec3::X);
        let [before, after] = [before, after].map(|way| way.truncate().normalize_or(Vec2::X));
        let out = ((before + after).perp() / (1.0 + before.dot(after)).max(1.0)).extend(0.0);
        Rib { centre, out, up: along.cross(out).normalize_or(Vec3::Z) }
    };
    run.iter().enumerate().map(rib).collect()
}

/// The ribs that turn half a circle from the last rib of a side to the first of the other.
fn round_end(last: Rib, steps: u32) -> impl Iterator<Item = Rib> {
    let ahead = last.out.cross(last.up);
    (1..steps).map(move |step| {
        let (sine, cosine) = libm::sincosf(PI * step as f32 / steps as f32);
        Rib { out: last.out * cosine + ahead * sine, ..last }
    })
}
