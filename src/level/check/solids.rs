//! The parts that a ball strikes, from their keys.

use std::ops::Range;

use bevy::math::DVec2;

use super::{
    Checker,
    checker::{Made, heading},
};
use crate::{
    geometry::Polyline,
    level::{
        error::Mistake,
        file::{self, File},
        materials::Material,
        parts::{Plunger, Shape},
    },
    physics::{Flipper, Wall},
};

/// The gap between the targets of a row, in mm.
const TARGET_GAP: f64 = 2.0;

impl Checker {
    pub(super) fn solids(&mut self, file: &File) {
        self.add("wall", &file.wall, |it| &it.common, Self::wall);
        self.add("gate", &file.gate, |it| &it.common, Self::gate);
        self.add("target", &file.target, |it| &it.common, Self::target);
        self.add(
            "rubber",
            &file.rubber,
            |it| &it.common,
            |check, keys, _| {
                let made_of = check.material(&keys.solid, Some("rubber"));
                rubber(check.face(&keys.points, true), keys.thickness.0, made_of, keys.score.0)
            },
        );
        self.add(
            "post",
            &file.post,
            |it| &it.common,
            |check, keys, span| {
                let made_of = check.material(&keys.solid, Some("rubber"));
                check.count_segments(1, span);
                rubber(dot(keys.at.0), 2.0 * keys.radius.0, made_of, keys.score.0)
            },
        );
        self.add(
            "slingshot",
            &file.slingshot,
            |it| &it.common,
            |check, keys, _| {
                let made_of = check.material(&keys.solid, Some("rubber"));
                let wall = solid(check.face(&keys.points, true), keys.thickness.0, made_of);
                Made::new([Shape::Slingshot { wall, kick: keys.kick.0 }], made_of.color)
                    .scoring(keys.score.0)
            },
        );
        self.add(
            "bumper",
            &file.bumper,
            |it| &it.common,
            |check, keys, _| {
                let made_of = check.material(&keys.solid, Some("plastic"));
                let wall = solid(dot(keys.at.0), 2.0 * keys.radius.0, made_of);
                Made::new([Shape::Bumper { wall, kick: keys.kick.0 }], made_of.color)
                    .scoring(keys.score.0)
            },
        );
        self.add("flipper", &file.flipper, |it| &it.common, Self::flipper);
        self.add(
            "plunger",
            &file.plunger,
            |it| &it.common,
            |check, keys, _| check.plunger(keys, file.size.0),
        );
    }

    fn wall(&mut self, keys: &file::Wall, table: Range<usize>) -> Made {
        let made_of = self.material(&keys.solid, None);
        let lines = self.lines(&keys.line, keys.closed, table.clone());
        if keys.thickness.0 == 0.0 && lines.iter().any(|line| line.points.len() == 1) {
            let file::Line { points, path } = &keys.line;
            let span = points.as_ref().map(|it| &it.span).or(path.as_ref().map(|it| &it.span));
            let mistake = Mistake::new(
                span.cloned().unwrap_or(table),
                "a wall of one point has no thickness",
            );
            self.judge(mistake.help("add `thickness = 10` to make a post, or add a second point"));
        }
        let shape = |line| Shape::Wall {
            wall: solid(line, keys.thickness.0, made_of),
            fill: keys.fill.clone(),
        };
        Made::new(lines.into_iter().map(shape), made_of.color).switched(keys.on)
    }

    fn gate(&mut self, keys: &file::Gate, table: Range<usize>) -> Made {
        let made_of = self.material(&keys.solid, Some("metal"));
        let lines = self.lines(&keys.line, false, table.clone());
        if lines.iter().any(|line| line.points.len() == 1) {
            let mistake = Mistake::new(table, "a gate needs two different points");
            self.judge(mistake.help("add a second, or move one"));
        }
        let shape =
            |line| Shape::Gate(solid(line, 0.0, made_of).one_way(heading(keys.direction.0)));
        Made::new(lines.into_iter().map(shape), made_of.color)
    }

    fn target(&mut self, keys: &file::Target, _: Range<usize>) -> Made {
        let (made_of, thickness) = (self.material(&keys.solid, Some("target")), keys.thickness.0);
        let lines = if keys.count.0 > 1 {
            let shortened = |[a, b]: [DVec2; 2]| {
                let inset = (b - a).clamp_length_max(thickness + TARGET_GAP) / 2.0;
                Polyline::new(vec![a + inset, b - inset], false)
            };
            self.row(&keys.points, keys.count.0).into_iter().map(shortened).collect()
        } else {
            vec![self.face(&keys.points, false)]
        };
        let shape =
            |line| Shape::Target { wall: solid(line, thickness, made_of), drops: keys.drops };
        Made { is_row: true, ..Made::new(lines.into_iter().map(shape), made_of.color) }
            .scoring(keys.score.0)
    }

    fn flipper(&mut self, keys: &file::Flipper, table: Range<usize>) -> Made {
        let usual = Flipper::new(keys.button.0, keys.pivot.0);
        let made_of = self.material(&keys.solid, Some("flipper"));
        let flipper = Flipper {
            rest_angle: keys.rest_angle.map_or(usual.rest_angle, |it| it.0.to_radians()),
            raised_angle: keys.raised_angle.map_or(usual.raised_angle, |it| it.0.to_radians()),
            length: keys.length.0,
            base_radius: keys.base_radius.0,
            tip_radius: keys.tip_radius.0,
            strength: keys.strength.0,
            surface: made_of.surface,
            ..usual
        };
        if flipper.length <= (flipper.base_radius - flipper.tip_radius).abs() {
            let mistake = Mistake::new(table, "one end of this flipper lies inside the other");
            self.judge(
                mistake.help("make `length` more than the difference between the two radii"),
            );
        }
        Made::new([Shape::Flipper(flipper)], made_of.color)
    }

    fn plunger(&mut self, keys: &file::Plunger, size: DVec2) -> Made {
        let plunger = Plunger {
            at: keys.at.0,
            direction: heading(keys.direction.0),
            speed: keys.speed.0,
            pull_time: keys.pull_time.0,
        };
        // A size of nothing is a placeholder.
        if plunger.at != plunger.at.clamp(DVec2::ZERO, size) && size != DVec2::ZERO {
            let mistake =
                Mistake::new(keys.at.span.clone(), "the plunger is outside the table's `size`");
            self.judge(mistake.help("move it in, or make the table larger"));
        }
        Made::new([Shape::Plunger(plunger)], keys.color)
    }
}

fn dot(at: DVec2) -> Polyline {
    Polyline::new(vec![at], false)
}

fn solid(line: Polyline, thickness: f64, made_of: Material) -> Wall {
    Wall::along(line).with_thickness(thickness).with_surface(made_of.surface)
}

/// It is a scoring part only if it is worth something.
fn rubber(line: Polyline, thickness: f64, made_of: Material, score: u64) -> Made {
    let made = Made::new([Shape::Rubber(solid(line, thickness, made_of))], made_of.color);
    if score > 0 { made.scoring(score) } else { made }
}
