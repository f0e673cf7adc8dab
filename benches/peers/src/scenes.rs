//! The standard scenes: lively, frictionless posts in a closed cabinet with a domed top.

use std::f64::consts::{PI, TAU};

use bevy::math::{DVec2, dvec2};
use pinball::level::Level;

const PITCH: f64 = 100.0;
const POST_RADIUS: f64 = 14.0;
const POST_SIDES: u32 = 10;
const DOME_SIDES: u32 = 48;

pub struct Posts {
    pub name: &'static str,
    pub columns: u32,
    pub rows: u32,
    pub balls: usize,
}

pub const TABLE: Posts = Posts { name: "table", columns: 4, rows: 7, balls: 1 };
pub const MULTIBALL: Posts = Posts { name: "multiball", balls: 6, ..TABLE };
pub const CROWD: Posts = Posts { name: "crowd", columns: 40, rows: 25, balls: 1000 };
pub const MANY_WALLS: Posts = Posts { name: "many-walls", columns: 100, rows: 100, balls: 1 };
pub const ALL: [Posts; 4] = [TABLE, MULTIBALL, CROWD, MANY_WALLS];

impl Posts {
    pub fn level(&self) -> Level {
        Level::parse(self.text()).expect("the scene is a valid level")
    }

    /// The level file. Balls are thrown at 1 to 6 m/s from the gaps between the posts.
    pub fn text(&self) -> String {
        let width = f64::from(self.columns + 1) * PITCH;
        let (dome, height) = (width / 2.0, width / 2.0 + f64::from(self.rows + 1) * PITCH);
        let cell = |index: u32| (f64::from(index % self.columns), f64::from(index / self.columns));
        let post = |(column, row): (f64, f64)| {
            dvec2(column + 0.75 + row % 2.0 / 2.0, row + 0.5) * PITCH + DVec2::Y * dome
        };
        let mut posts: Vec<_> = (0..self.columns * self.rows).map(cell).map(post).collect();

        let mut text =
            format!("format = 1\nname = \"{}\"\nsize = [{width}, {height}]\n", self.name);
        let arch = (0..=DOME_SIDES)
            .map(|side| dome + towards(PI + PI * f64::from(side) / f64::from(DOME_SIDES)) * dome);
        text += &wall(arch.chain([dvec2(width, height), dvec2(0.0, height)]));
        for post in &posts {
            text += &wall((0..POST_SIDES).map(|side| {
                post + towards(TAU * f64::from(side) / f64::from(POST_SIDES)) * POST_RADIUS
            }));
        }
        let mut rng = fastrand::Rng::with_seed(1);
        rng.shuffle(&mut posts);
        for post in posts.iter().take(self.balls) {
            let velocity = towards(rng.f64() * TAU) * (1000.0 + 5000.0 * rng.f64());
            text += &format!(
                "[[ball]]\nat = {:.0}\nvelocity = {velocity:.0}\n",
                post + DVec2::Y * PITCH / 2.0
            );
        }
        text
    }
}

fn wall(points: impl Iterator<Item = DVec2>) -> String {
    let points: Vec<_> = points.map(|point| format!("{point:.3}")).collect();
    format!("[[wall]]\npoints = [{}]\nclosed = true\nrestitution = 0.95\n", points.join(", "))
}

fn towards(radians: f64) -> DVec2 {
    DVec2::new(libm::cos(radians), libm::sin(radians))
}
