//! A part's reflection in an upright line.

use std::f64::consts::PI;

use bevy::math::DVec2;

use crate::{
    geometry::Polyline,
    level::parts::{Kicker, Shape},
    physics::{Button, Wall},
};

/// The x of the line.
#[derive(Clone, Copy)]
pub(super) struct Mirror(pub f64);

/// The name with its side swapped, if it has one as a word of its own.
pub(crate) fn twin_name(name: &str) -> Option<String> {
    let swap = |piece: &str| {
        let word = piece.trim_end_matches(|it: char| !it.is_alphabetic());
        let other = match word {
            "left" => "right",
            "right" => "left",
            "Left" => "Right",
            "Right" => "Left",
            _ => word,
        };
        format!("{other}{}", &piece[word.len()..])
    };
    let twin: String = name.split_inclusive(|it: char| !it.is_alphabetic()).map(swap).collect();
    (twin != name).then_some(twin)
}

impl Mirror {
    pub fn point(self, point: DVec2) -> DVec2 {
        point.with_x(2.0 * self.0 - point.x)
    }

    pub fn line(self, line: &Polyline) -> Polyline {
        line.mapped(|point| self.point(point))
    }

    pub fn shape(self, shape: &Shape) -> Shape {
        let turn = |vector: &mut DVec2| vector.x = 0.0 - vector.x;
        let place = |point: &mut DVec2| *point = self.point(*point);
        let wall = |wall: &mut Wall| {
            wall.line = self.line(&wall.line);
            wall.passes.iter_mut().for_each(turn);
        };
        let kicker = |Kicker { at, velocity, .. }: &mut Kicker| {
            place(at);
            turn(velocity);
        };
        let mut shape = shape.clone();
        match &mut shape {
            Shape::Wall { wall: it, .. }
            | Shape::Rubber(it)
            | Shape::Gate(it)
            | Shape::Bumper { wall: it, .. }
            | Shape::Slingshot { wall: it, .. }
            | Shape::Target { wall: it, .. } => wall(it),
            Shape::Flipper(it) => {
                place(&mut it.pivot);
                (it.rest_angle, it.raised_angle) = (PI - it.rest_angle, PI - it.raised_angle);
                it.button = if it.button == Button::Left { Button::Right } else { Button::Left };
            }
            Shape::Plunger(it) => {
                place(&mut it.at);
                turn(&mut it.direction);
            }
            Shape::Lane { ends, way } => {
                ends.iter_mut().for_each(place);
                way.iter_mut().for_each(turn);
            }
            Shape::Spinner { ends } => ends.iter_mut().for_each(place),
            Shape::Saucer(it) => {
                kicker(&mut it.kicker);
                it.park.iter_mut().for_each(place);
            }
            Shape::Kickback(it) => kicker(it),
            Shape::Magnet(it) => place(&mut it.at),
            Shape::Ramp(it) => {
                it.middle = self.line(&it.middle);
                it.rails.iter_mut().chain([&mut it.mouth]).for_each(wall);
            }
            Shape::Lamp(it) => {
                place(&mut it.at);
                turn(&mut it.direction);
            }
        }
        shape
    }
}
