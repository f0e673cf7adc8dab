//! Each kind of part, from its keys.

use bevy::{color::Srgba, math::DVec2};
use toml::Spanned;

use super::{Checker, lines::Points, surfaces::material_keys};
use crate::{
    geometry::{Polyline, direction},
    level::{
        error::{Mistake, suggest},
        file::{self, Color, Colors},
        limits,
        parts::{Fill, Paint, Part, Plunger, Scorer, Shape},
    },
    physics::{Button, Flipper, Wall},
};

const BUTTONS: [(&str, Button); 2] = [("left", Button::Left), ("right", Button::Right)];

impl Checker {
    /// One part for each subpath.
    pub(super) fn wall(&mut self, table: &Spanned<file::Wall>) -> Vec<Part> {
        let keys = table.get_ref();
        let (id, made_of) = (self.id(&keys.id), self.material(&material_keys!(keys), None));
        let thickness = self.number_or("thickness", &keys.thickness, limits::THICKNESS, 0.0);
        let lines =
            self.lines(table.span(), &keys.points, &keys.path, keys.closed.unwrap_or(false));
        if thickness == 0.0 && lines.iter().any(|line| line.points.len() == 1) {
            let span =
                keys.points.as_ref().map(Spanned::span).or(keys.path.as_ref().map(Spanned::span));
            let mistake =
                Mistake::new(span.unwrap_or(table.span()), "a wall of one point has no thickness");
            self.note(mistake.help("add `thickness = 10` to make a post, or add a second point"));
        }
        let part = |line| {
            let wall = Wall::along(line).with_thickness(thickness).with_surface(made_of.surface);
            Part {
                id: id.clone(),
                color: made_of.color,
                shape: Shape::Wall { wall, fill: fill(&keys.fill) },
            }
        };
        lines.into_iter().map(part).collect()
    }

    pub(super) fn gate(&mut self, table: &Spanned<file::Gate>) -> Vec<Part> {
        let keys = table.get_ref();
        let (id, made_of) =
            (self.id(&keys.id), self.material(&material_keys!(keys), Some("metal")));
        let passes = heading(self.number("direction", &keys.direction, limits::ANGLE));
        let lines = self.lines(table.span(), &keys.points, &keys.path, false);
        if lines.iter().any(|line| line.points.len() == 1) {
            self.note(Mistake::new(table.span(), "a gate needs two different points"));
        }
        let part = |line| {
            let wall = Wall::along(line).with_surface(made_of.surface).one_way(passes);
            Part { id: id.clone(), color: made_of.color, shape: Shape::Gate(wall) }
        };
        lines.into_iter().map(part).collect()
    }

    pub(super) fn flipper(&mut self, table: &Spanned<file::Flipper>) -> Part {
        let keys = table.get_ref();
        let button = BUTTONS.into_iter().find(|(name, _)| name == keys.button.get_ref());
        if button.is_none() {
            let help = suggest(keys.button.get_ref(), BUTTONS.iter().map(|(name, _)| *name));
            self.note(
                Mistake::new(keys.button.span(), format!("unknown button `{}`", keys.button))
                    .help(help),
            );
        }
        let pivot = self.pair("pivot", &keys.pivot, limits::COORDINATE);
        let usual = Flipper::new(button.map_or(Button::Left, |(_, button)| button), pivot);
        let made_of = self.material(&material_keys!(keys), Some("flipper"));
        let mut angle = |key, value: &file::Key<_>, usual| {
            value
                .as_ref()
                .map_or(usual, |value| self.number(key, value, limits::ANGLE).to_radians())
        };
        let flipper = Flipper {
            rest_angle: angle("rest_angle", &keys.rest_angle, usual.rest_angle),
            raised_angle: angle("raised_angle", &keys.raised_angle, usual.raised_angle),
            length: self.number_or("length", &keys.length, limits::FLIPPER_LENGTH, usual.length),
            base_radius: self.number_or(
                "base_radius",
                &keys.base_radius,
                limits::RADIUS,
                usual.base_radius,
            ),
            tip_radius: self.number_or(
                "tip_radius",
                &keys.tip_radius,
                limits::RADIUS,
                usual.tip_radius,
            ),
            strength: self.number_or("strength", &keys.strength, limits::STRENGTH, usual.strength),
            surface: made_of.surface,
            ..usual
        };
        if flipper.length <= (flipper.base_radius - flipper.tip_radius).abs() {
            let mistake =
                Mistake::new(table.span(), "one end of this flipper lies inside the other");
            self.note(mistake.help("make `length` more than the difference between the two radii"));
        }
        Part { id: self.id(&keys.id), color: made_of.color, shape: Shape::Flipper(flipper) }
    }

    pub(super) fn plunger(&mut self, keys: &file::Plunger, size: DVec2) -> Part {
        let plunger = Plunger {
            at: self.pair("at", &keys.at, limits::COORDINATE),
            direction: heading(self.number_or("direction", &keys.direction, limits::ANGLE, -90.0)),
            speed: self.number_or("speed", &keys.speed, limits::SPEED, 2900.0),
            pull_time: self.number_or("pull_time", &keys.pull_time, limits::PULL_TIME, 1.0),
        };
        if plunger.at.cmplt(DVec2::ZERO).any() || plunger.at.cmpgt(size).any() {
            self.note(Mistake::new(keys.at.span(), "the plunger is outside the table's `size`"));
        }
        let color = keys.color.map_or(Srgba::rgb(0.95, 0.27, 0.33), |Color(color)| color);
        Part { id: self.id(&keys.id), color, shape: Shape::Plunger(plunger) }
    }

    pub(super) fn bumper(&mut self, keys: &file::Bumper) -> Part {
        let made_of = self.material(&material_keys!(keys), Some("plastic"));
        let radius = self.number_or("radius", &keys.radius, limits::RADIUS, 24.0);
        let post =
            Wall::new([self.pair("at", &keys.at, limits::COORDINATE)]).with_thickness(2.0 * radius);
        let scorer = Scorer {
            wall: post.with_surface(made_of.surface),
            kick: self.number_or("kick", &keys.kick, limits::SPEED, 700.0),
            score: self.whole_or("score", &keys.score, limits::SCORE, 100),
        };
        Part { id: self.id(&keys.id), color: made_of.color, shape: Shape::Bumper(scorer) }
    }

    pub(super) fn slingshot(&mut self, keys: &file::Slingshot) -> Part {
        let made_of = self.material(&material_keys!(keys), Some("rubber"));
        let thickness = self.number_or("thickness", &keys.thickness, limits::THICKNESS, 8.0);
        let scorer = Scorer {
            wall: Wall::along(self.face(&keys.points, true))
                .with_thickness(thickness)
                .with_surface(made_of.surface),
            kick: self.number_or("kick", &keys.kick, limits::SPEED, 1000.0),
            score: self.whole_or("score", &keys.score, limits::SCORE, 10),
        };
        Part { id: self.id(&keys.id), color: made_of.color, shape: Shape::Slingshot(scorer) }
    }

    pub(super) fn target(&mut self, keys: &file::Target) -> Part {
        let made_of = self.material(&material_keys!(keys), Some("target"));
        let thickness = self.number_or("thickness", &keys.thickness, limits::THICKNESS, 6.0);
        let scorer = Scorer {
            wall: Wall::along(self.face(&keys.points, false))
                .with_thickness(thickness)
                .with_surface(made_of.surface),
            kick: 0.0,
            score: self.whole_or("score", &keys.score, limits::SCORE, 500),
        };
        Part { id: self.id(&keys.id), color: made_of.color, shape: Shape::Target(scorer) }
    }

    pub(super) fn paint(&mut self, table: &Spanned<file::Paint>) -> Paint {
        let keys = table.get_ref();
        self.id(&keys.id);
        let outline = if keys.fill.is_some() && keys.color.is_none() { 0.0 } else { 2.0 };
        Paint {
            lines: self.lines(table.span(), &keys.points, &keys.path, keys.closed.unwrap_or(false)),
            thickness: self.number_or("thickness", &keys.thickness, limits::THICKNESS, outline),
            color: keys.color.map_or(Srgba::WHITE, |Color(color)| color),
            fill: fill(&keys.fill),
        }
    }

    /// A line that has at least one segment to strike.
    fn face(&mut self, points: &Points, closed: bool) -> Polyline {
        let line = self.points(points, closed);
        if line.points.len() == 1 {
            self.note(Mistake::new(points.span(), "this part needs two different points"));
        }
        line
    }
}

fn fill(colors: &Option<Colors>) -> Option<Fill> {
    colors.as_ref().map(|Colors(colors)| Fill(colors.clone()))
}

/// The unit vector at `degrees`. Straight up is exactly so, or a ball would creep off its plunger.
fn heading(degrees: f64) -> DVec2 {
    let heading = direction(degrees.to_radians());
    if degrees % 90.0 == 0.0 { heading.round() + 0.0 } else { heading }
}
