//! Draws all of a scene that is still, and the patch of each of its lights.

use std::collections::HashMap;

use bevy::math::{IRect, Rect, Vec2, Vec4};

use super::{
    compositor::Compositor,
    depths::Depths,
    eye::{Eye, Projection},
    glow::{Glow, Shining},
    lighting::{FLUSH, Lighting},
    mesh::{Mesh, Sight},
    patch::Patch,
    raster::{Posed, rasterise},
    shading::exposed,
    shapes::{Finish, Model},
    texture::from_bytes,
};
use crate::{media::drawing::Picture, platform::background::Work};

/// The lights reach less far if their patches would cover the picture more times than this.
const MOST_LIGHT: f32 = 12.0;

#[derive(Clone)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Scene {
    /// The size of the playfield, at whose edge the `table` is cut off.
    pub size: Vec2,
    pub ball_radius: f32,
    pub table: Model,
    /// What stands round the playfield. It throws no shadows.
    pub cabinet: Model,
    /// What is seen behind both, drawn in the picture plane.
    pub background: Option<Picture>,
    pub glows: Vec<Glow>,
    /// The things that move, each about its own origin.
    pub pieces: Vec<Model>,
}

/// A scene, and the picture that is wanted of it.
#[derive(Clone)]
#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Bake {
    pub scene: Scene,
    pub eye: Eye,
    /// The part of the picture plane that is drawn.
    pub frame: Rect,
    pub pixels_per_mm: f32,
}

#[cfg_attr(target_family = "wasm", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Baked {
    pub backdrop: Patch,
    /// What each of the scene's glows adds to that.
    pub glows: Vec<Patch>,
    pub compositor: Compositor,
}

impl Work for Bake {
    type Output = Baked;

    fn run(self) -> Baked {
        let Self { scene, eye, frame, pixels_per_mm } = self;
        let projection = Projection { eye, pixels_per_mm };
        let [min, max] =
            [frame.min, frame.max].map(|corner| (corner * pixels_per_mm).round().as_ivec2());
        let area = IRect { min, max: max.max(min + 1) };
        let playfield = Rect::from_corners(Vec2::ZERO, scene.size).inflate(0.01);
        let sight = Sight { projection, area: Some(area), bounds: Some(playfield), share: 1.0 };

        let mut mesh = Mesh::default();
        mesh.add(&scene.table, sight);
        let lighting = Lighting::new(&scene, &mesh, pixels_per_mm);
        mesh.add(&scene.cabinet, Sight { bounds: None, ..sight });
        let mut lights = lights(&scene.glows, &mesh, projection, &lighting, area);

        let (mut backdrop, mut depths) = (Patch::new(area, pixels_per_mm), Depths::new(area));
        if let Some(Picture { marks, .. }) = scene.background {
            let Rect { min, max } = backdrop.place();
            let background = Picture { min: min.as_dvec2(), max: max.as_dvec2(), marks };
            backdrop.rgba =
                background.paint_premultiplied(area.size().as_uvec2(), std::iter::empty());
        }
        let (mut index, mut in_row, mut light, mut colors) =
            (0, Vec::new(), Vec::new(), Vec::new());
        let posed = Posed { mesh: &mesh, vertices: &mesh.vertices, is_drawn: &|_| true };
        rasterise(&posed, projection, area, &mut |pixel, fragments| {
            if pixel.x == area.min.x {
                let reaches = |area: IRect| (area.min.y..area.max.y).contains(&pixel.y);
                let areas = lights.iter().map(|light| light.patch.area).enumerate();
                in_row = areas.filter(|(_, area)| reaches(*area)).collect();
            }
            light.clear();
            colors.clear();
            for fragment in fragments {
                let shade = lighting.shade(fragment);
                light.push(shade);
                colors.push((fragment.position.z, exposed(shade).extend(1.0) * fragment.weight));
            }
            let color: Vec4 = colors.iter().map(|(_, color)| color).sum();
            let color = color + from_bytes(backdrop.rgba.as_chunks().0[index]) * (1.0 - color.w);
            backdrop.set(index, color);
            depths.push(colors.iter().copied().filter(|&(height, _)| height > FLUSH));
            for (number, area) in &in_row {
                if area.min.x <= pixel.x && pixel.x < area.max.x {
                    lights[*number].draw(pixel, fragments, &light, color, &lighting);
                }
            }
            index += 1;
        });

        let glows = lights.into_iter().map(|light| light.patch.trimmed()).collect();
        let share = 1.0 / scene.pieces.len().max(4) as f64;
        let pieces = scene.pieces.iter().map(|piece| {
            let mut mesh = Mesh::default();
            mesh.add(piece, Sight { projection, area: None, bounds: None, share });
            mesh
        });
        let pieces = pieces.collect();
        Baked { backdrop, glows, compositor: Compositor { projection, depths, lighting, pieces } }
    }
}

/// Gives each glow a patch that covers its reach, and its part's lenses.
fn lights<'a>(
    glows: &'a [Glow],
    mesh: &Mesh,
    projection: Projection,
    lighting: &Lighting,
    picture: IRect,
) -> Vec<Shining<'a>> {
    let mut lenses = HashMap::<_, IRect>::new();
    for triangle in &mesh.triangles {
        let skin = mesh.surfaces[triangle.surface as usize].skin;
        if let Some(part) = skin.part.filter(|_| skin.finish == Finish::Lens) {
            let corners =
                triangle.corners.iter().map(|&corner| mesh.vertices[corner as usize].position);
            let area = projection.covering(corners, 0.0);
            lenses.entry(part).and_modify(|all| *all = all.union(area)).or_insert(area);
        }
    }
    let area_of = |glow: &Glow, share: f32| {
        let lens = glow.part.and_then(|part| lenses.get(&part)).filter(|_| share == 1.0);
        let area = glow.area(projection, share * glow.reach as f32);
        lens.map_or(area, |lens| area.union(*lens)).intersect(picture)
    };
    let pixels = |area: IRect| area.size().as_vec2().element_product();
    let wanted: f32 = glows.iter().map(|glow| pixels(area_of(glow, 1.0))).sum();
    let (mut room, share) = (MOST_LIGHT * pixels(picture), 1.0_f32);
    let share = share.min((room / wanted).sqrt());
    let shining = glows.iter().map(|glow| {
        let area = area_of(glow, share);
        room -= pixels(area) / 2.0;
        let area = if room > 0.0 { area } else { IRect::default() };
        glow.shine(projection, lighting, share * glow.reach as f32, area)
    });
    shining.collect()
}
