//! The tables of a level file and their keys.
//!
//! Keys that several tables share are repeated, because serde's `flatten` loses their places.

use serde::Deserialize;
use toml::Spanned;

use super::{Color, Colors, Number, Pair};

/// An optional key, with its place in the file.
pub(in crate::level) type Key<T> = Option<Spanned<T>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::level) struct File {
    #[serde(rename = "format")]
    _format: Number,
    pub name: String,
    pub size: Spanned<Pair>,
    #[serde(default)]
    pub physics: Physics,
    #[serde(default)]
    pub game: Game,
    #[serde(default)]
    pub look: Look,
    #[serde(default)]
    pub material: Vec<Spanned<Material>>,
    #[serde(default)]
    pub ball: Vec<Spanned<Ball>>,
    #[serde(default)]
    pub wall: Vec<Spanned<Wall>>,
    #[serde(default)]
    pub gate: Vec<Spanned<Gate>>,
    #[serde(default)]
    pub flipper: Vec<Spanned<Flipper>>,
    #[serde(default)]
    pub plunger: Vec<Spanned<Plunger>>,
    #[serde(default)]
    pub bumper: Vec<Spanned<Bumper>>,
    #[serde(default)]
    pub slingshot: Vec<Spanned<Slingshot>>,
    #[serde(default)]
    pub target: Vec<Spanned<Target>>,
    #[serde(default)]
    pub paint: Vec<Spanned<Paint>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, `[physics]`")]
pub(in crate::level) struct Physics {
    pub gravity: Key<Pair>,
    pub max_speed: Key<Number>,
    pub tick_rate: Key<Number>,
    pub ball_radius: Key<Number>,
    pub ball_restitution: Key<Number>,
    pub rolling_drag: Key<Number>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, `[game]`")]
pub(in crate::level) struct Game {
    pub balls: Key<Number>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, `[look]`")]
pub(in crate::level) struct Look {
    pub playfield: Option<Colors>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, `[[material]]`")]
pub(in crate::level) struct Material {
    pub id: Spanned<String>,
    pub restitution: Key<Number>,
    pub falloff: Key<Number>,
    pub friction: Key<Number>,
    pub color: Option<Color>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, `[[ball]]`")]
pub(in crate::level) struct Ball {
    pub id: Key<String>,
    pub at: Spanned<Pair>,
    pub velocity: Key<Pair>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, `[[wall]]`")]
pub(in crate::level) struct Wall {
    pub id: Key<String>,
    pub points: Key<Vec<Spanned<Pair>>>,
    pub path: Key<String>,
    pub closed: Option<bool>,
    pub thickness: Key<Number>,
    pub material: Key<String>,
    pub restitution: Key<Number>,
    pub falloff: Key<Number>,
    pub friction: Key<Number>,
    pub color: Option<Color>,
    pub fill: Option<Colors>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, `[[gate]]`")]
pub(in crate::level) struct Gate {
    pub id: Key<String>,
    pub points: Key<Vec<Spanned<Pair>>>,
    pub path: Key<String>,
    pub direction: Spanned<Number>,
    pub material: Key<String>,
    pub restitution: Key<Number>,
    pub falloff: Key<Number>,
    pub friction: Key<Number>,
    pub color: Option<Color>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, `[[flipper]]`")]
pub(in crate::level) struct Flipper {
    pub id: Key<String>,
    pub button: Spanned<String>,
    pub pivot: Spanned<Pair>,
    pub length: Key<Number>,
    pub base_radius: Key<Number>,
    pub tip_radius: Key<Number>,
    pub rest_angle: Key<Number>,
    pub raised_angle: Key<Number>,
    pub strength: Key<Number>,
    pub material: Key<String>,
    pub restitution: Key<Number>,
    pub falloff: Key<Number>,
    pub friction: Key<Number>,
    pub color: Option<Color>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, `[[plunger]]`")]
pub(in crate::level) struct Plunger {
    pub id: Key<String>,
    pub at: Spanned<Pair>,
    pub direction: Key<Number>,
    pub speed: Key<Number>,
    pub pull_time: Key<Number>,
    pub color: Option<Color>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, `[[bumper]]`")]
pub(in crate::level) struct Bumper {
    pub id: Key<String>,
    pub at: Spanned<Pair>,
    pub radius: Key<Number>,
    pub kick: Key<Number>,
    pub score: Key<Number>,
    pub material: Key<String>,
    pub restitution: Key<Number>,
    pub falloff: Key<Number>,
    pub friction: Key<Number>,
    pub color: Option<Color>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, `[[slingshot]]`")]
pub(in crate::level) struct Slingshot {
    pub id: Key<String>,
    pub points: Spanned<Vec<Spanned<Pair>>>,
    pub thickness: Key<Number>,
    pub kick: Key<Number>,
    pub score: Key<Number>,
    pub material: Key<String>,
    pub restitution: Key<Number>,
    pub falloff: Key<Number>,
    pub friction: Key<Number>,
    pub color: Option<Color>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, `[[target]]`")]
pub(in crate::level) struct Target {
    pub id: Key<String>,
    pub points: Spanned<Vec<Spanned<Pair>>>,
    pub thickness: Key<Number>,
    pub score: Key<Number>,
    pub material: Key<String>,
    pub restitution: Key<Number>,
    pub falloff: Key<Number>,
    pub friction: Key<Number>,
    pub color: Option<Color>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table, `[[paint]]`")]
pub(in crate::level) struct Paint {
    pub id: Key<String>,
    pub points: Key<Vec<Spanned<Pair>>>,
    pub path: Key<String>,
    pub closed: Option<bool>,
    pub thickness: Key<Number>,
    pub color: Option<Color>,
    pub fill: Option<Colors>,
}
