//! Finds what is seen in each pixel, with an A-buffer: a list of fragments, each with a mask of the
//! pixel's samples that it covers. That smooths edges and orders what is seen through, and each
//! fragment is shaded only once.

use std::cmp::Reverse;

use bevy::{
    color::ColorToComponents,
    math::{IRect, IVec2, Vec2, Vec3, Vec3A, Vec4},
};

use super::{
    eye::{Eye, Projection},
    mesh::{Mesh, Surface, Triangle, Vertex},
    shapes::Finish,
};

/// The samples of a pixel, in sixteenths from its centre. No two share a row or a column.
const SAMPLES: [[f32; 8]; 2] =
    [[1.0, -1.0, 5.0, -3.0, -5.0, -7.0, 3.0, 7.0], [-3.0, 3.0, 1.0, -5.0, 5.0, -1.0, 7.0, -7.0]];
/// The rows of pixels that are worked on together.
const BAND: i32 = 16;
/// The most fragments in one pixel, which bounds the memory.
const MOST_FRAGMENTS: u8 = 96;
/// Heights are compared in steps of one over this, in mm. Of two that tie, the later surface wins.
const HEIGHT_STEPS: f32 = 32.0;
const NONE: u32 = u32::MAX;

/// A piece of a surface that is seen in a pixel.
pub(super) struct Fragment<'a> {
    pub position: Vec3A,
    /// The unit normal, on the side of the eye.
    pub normal: Vec3A,
    /// The unit vector towards the eye.
    pub toward: Vec3A,
    /// Its colour in sRGB, and its opacity.
    pub color: Vec4,
    /// Its share of the pixel's colour.
    pub weight: f32,
    pub surface: &'a Surface,
}

/// A mesh whose vertices may have been moved.
pub(super) struct Posed<'a> {
    pub mesh: &'a Mesh,
    pub vertices: &'a [Vertex],
    pub is_drawn: &'a dyn Fn(&Surface) -> bool,
}

#[derive(Clone, Copy)]
struct Cover {
    height: i32,
    triangle: u32,
    /// The weights of the triangle's corners.
    corners: Vec3,
    samples: u8,
    next: u32,
}

struct Band {
    area: IRect,
    /// The first cover of each pixel, and how many it has.
    lists: Vec<(u32, u8)>,
    covers: Vec<Cover>,
}

/// Visits each pixel of `area`, row by row, with its fragments from the nearest.
pub(super) fn rasterise<'a>(
    posed: &Posed<'a>,
    projection: Projection,
    area: IRect,
    visit: &mut dyn FnMut(IVec2, &[Fragment<'a>]),
) {
    if area.is_empty() {
        return;
    }
    // Each point is a vertex's pixel, and its scale, which is one over its depth.
    let points = Vec::from_iter(posed.vertices.iter().map(|Vertex { position, .. }| {
        projection.pixel(*position).extend(projection.eye.scale_at(position.y))
    }));
    let mut band = Band { area, lists: Vec::new(), covers: Vec::new() };
    let (mut covers, mut fragments) = (Vec::<Cover>::new(), Vec::new());
    let tops = (area.min.y..).step_by(BAND as usize);
    for (top, triangles) in tops.zip(bin(posed, &points, projection.eye, area)) {
        band.area = IRect::new(area.min.x, top, area.max.x, (top + BAND).min(area.max.y));
        band.covers.clear();
        band.lists.clear();
        band.lists.resize(band.area.size().element_product() as usize, (NONE, 0));
        for index in triangles {
            let corners =
                posed.mesh.triangles[index as usize].corners.map(|corner| corner as usize);
            let heights = corners.map(|corner| posed.vertices[corner].position.z);
            band.cover(index, corners.map(|corner| points[corner]), heights.into());
        }
        for (y, row) in (top..).zip(band.lists.chunks(area.width() as usize)) {
            for (x, &(mut next, _)) in (area.min.x..).zip(row) {
                covers.clear();
                while let Some(cover) = band.covers.get(next as usize) {
                    covers.push(*cover);
                    next = cover.next;
                }
                if covers.len() > 1 {
                    covers.sort_unstable_by_key(|cover| Reverse((cover.height, cover.triangle)));
                }
                resolve(posed, projection.eye, &covers, &mut fragments);
                visit(IVec2::new(x, y), &fragments);
            }
        }
    }
}

/// The triangles that may be seen in each band.
fn bin(posed: &Posed, points: &[Vec3], eye: Eye, area: IRect) -> Vec<Vec<u32>> {
    let mut bands = vec![Vec::new(); ((area.height() + BAND - 1) / BAND) as usize];
    let limits = area.as_rect();
    for (index, Triangle { corners, surface }) in (0..).zip(&posed.mesh.triangles) {
        let [a, b, c] = corners.map(|corner| points[corner as usize].truncate());
        let (min, max) = (a.min(b).min(c).max(limits.min), a.max(b).max(c).min(limits.max - 0.01));
        let surface = &posed.mesh.surfaces[*surface as usize];
        let has_two_sides = surface.texture.is_some() || surface.skin.finish == Finish::Clear;
        let faces_away = || {
            let vertices = corners.map(|corner| &posed.vertices[corner as usize]);
            let toward = Vec3::from(eye.toward(vertices[0].position.into()));
            vertices.iter().all(|vertex| vertex.normal.dot(toward) < -0.1)
        };
        if min.cmple(max).all() && (posed.is_drawn)(surface) && (has_two_sides || !faces_away()) {
            let [first, last] = [min.y, max.y].map(|y| (y - limits.min.y) as usize / BAND as usize);
            bands.iter_mut().take(last + 1).skip(first).for_each(|band| band.push(index));
        }
    }
    bands
}

impl Band {
    /// Adds a triangle to the list of each pixel that it covers.
    fn cover(&mut self, triangle: u32, points: [Vec3; 3], heights: Vec3A) {
        let [a, b, c] = points.map(Vec3::truncate);
        let twice_area = (b - a).perp_dot(c - a);
        if twice_area.abs() < 1e-5 {
            return;
        }
        // How the weights of the three corners change with each pixel across and down.
        let across = Vec3A::new(b.y - c.y, c.y - a.y, a.y - b.y) / twice_area;
        let down = Vec3A::new(c.x - b.x, a.x - c.x, b.x - a.x) / twice_area;
        let margin = (across.abs() + down.abs()) / 2.0;
        let offsets: [Vec3A; 8] =
            std::array::from_fn(|n| (across * SAMPLES[0][n] + down * SAMPLES[1][n]) / 16.0);
        let scales = Vec3A::new(points[0].z, points[1].z, points[2].z);
        let min = a.min(b).min(c).floor().as_ivec2().max(self.area.min);
        let max = a.max(b).max(c).ceil().as_ivec2().min(self.area.max);
        for y in min.y..max.y {
            let at_a = Vec3A::X + down * (y as f32 + 0.5 - a.y);
            // Each edge bounds the row on one side.
            let crossings = -(at_a + margin) / across + (a.x - 0.5);
            let left = Vec3A::select(across.cmpgt(Vec3A::ZERO), crossings, Vec3A::MIN);
            let right = Vec3A::select(across.cmplt(Vec3A::ZERO), crossings, Vec3A::MAX);
            let row = (y - self.area.min.y) * self.area.width() - self.area.min.x;
            let last = (max.x - 1).min(right.min_element() as i32);
            for x in min.x.max(left.max_element() as i32)..=last {
                let mut weights = at_a + across * (x as f32 + 0.5 - a.x);
                let mut samples = u8::MAX;
                if weights.cmplt(margin).any() {
                    let mut centroid = Vec3A::ZERO;
                    for (sample, offset) in offsets.iter().enumerate() {
                        match (weights + *offset).cmpge(Vec3A::ZERO).all() {
                            true => centroid += *offset,
                            false => samples ^= 1 << sample,
                        }
                    }
                    weights += centroid / samples.count_ones() as f32;
                }
                let (first, count) = &mut self.lists[(row + x) as usize];
                if samples != 0 && *count < MOST_FRAGMENTS {
                    let corners = weights * scales / weights.dot(scales);
                    let height = (corners.dot(heights) * HEIGHT_STEPS + 32768.5) as i32;
                    let next = std::mem::replace(first, self.covers.len() as u32);
                    *count += 1;
                    let corners = corners.into();
                    self.covers.push(Cover { height, triangle, corners, samples, next });
                }
            }
        }
    }
}

/// Makes the fragments of a pixel from its covers, which are in order from the nearest.
#[inline]
fn resolve<'a>(posed: &Posed<'a>, eye: Eye, covers: &[Cover], fragments: &mut Vec<Fragment<'a>>) {
    fragments.clear();
    let (mut passing, mut left) = ([0.125_f32; 8], 1.0);
    for cover in covers {
        let is_covered = |sample: usize| cover.samples >> sample & 1 == 1;
        let seen: f32 = (0..8).map(|n| if is_covered(n) { passing[n] } else { 0.0 }).sum();
        if seen > 0.002
            && let Some(mut fragment) = fragment(posed, eye, cover)
        {
            let opacity = fragment.color.w;
            (0..8).for_each(|n| passing[n] *= if is_covered(n) { 1.0 - opacity } else { 1.0 });
            fragment.weight = seen * opacity;
            left -= fragment.weight;
            fragments.push(fragment);
            if left < 0.002 {
                return;
            }
        }
    }
}

/// The fragment of a cover, unless nothing is there.
#[inline]
fn fragment<'a>(posed: &Posed<'a>, eye: Eye, cover: &Cover) -> Option<Fragment<'a>> {
    let Triangle { corners, surface } = &posed.mesh.triangles[cover.triangle as usize];
    let vertex = |corner: usize| &posed.vertices[corners[corner] as usize];
    let ((a, b, c), Vec3 { x: u, y: v, z: w }) = ((vertex(0), vertex(1), vertex(2)), cover.corners);
    let surface = &posed.mesh.surfaces[*surface as usize];
    let mut color = match &surface.texture {
        Some(texture) => {
            let color = texture.sample(a.texel * u + b.texel * v + c.texel * w);
            (color.w > 0.004).then(|| (color / color.w).with_w(color.w))?
        }
        None => surface.skin.color.to_vec4(),
    };
    let blend =
        |a: Vec3, b: Vec3, c: Vec3| Vec3A::from(a) * u + Vec3A::from(b) * v + Vec3A::from(c) * w;
    let position = blend(a.position, b.position, c.position);
    if surface.bounds.is_some_and(|bounds| !bounds.contains(Vec2::new(position.x, position.y))) {
        return None;
    }
    let (mut normal, toward) =
        (blend(a.normal, b.normal, c.normal).normalize_or(Vec3A::Z), eye.toward(position));
    let facing = normal.dot(toward);
    if facing < 0.0 && (surface.texture.is_some() || surface.skin.finish == Finish::Clear) {
        normal = -normal;
    }
    if surface.skin.finish == Finish::Clear {
        // Plastic that is seen edge on is thicker, and mirrors more.
        let grazing = 1.0 - facing.abs();
        color.w += (1.0 - color.w) * color.w * grazing * grazing;
    }
    Some(Fragment { position, normal, toward, color, weight: 0.0, surface })
}
