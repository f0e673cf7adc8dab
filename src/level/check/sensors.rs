//! The parts that a ball rolls over or into, from their keys.

use super::{
    Checker,
    checker::{Made, heading},
};
use crate::level::{
    file::File,
    parts::{Kicker, Magnet, Saucer, Shape},
};

impl Checker {
    pub(super) fn sensors(&mut self, file: &File, ball_radius: f64) {
        self.add(
            "lane",
            &file.lane,
            |it| &it.common,
            |check, keys, _| {
                let way = keys.direction.map(|it| heading(it.0));
                let lanes = check.row(&keys.points, keys.count.0).into_iter();
                let made = Made::new(lanes.map(|ends| Shape::Lane { ends, way }), keys.color);
                Made { is_row: true, ..made }.scoring(keys.score.0)
            },
        );
        self.add(
            "spinner",
            &file.spinner,
            |it| &it.common,
            |check, keys, _| {
                let axle = check.row(&keys.points, 1).into_iter();
                Made::new(axle.map(|ends| Shape::Spinner { ends }), keys.color)
                    .scoring(keys.score.0)
            },
        );
        self.add(
            "saucer",
            &file.saucer,
            |it| &it.common,
            |_, keys, _| {
                let velocity = heading(keys.direction.0) * keys.speed.0;
                let saucer = Saucer {
                    kicker: Kicker { at: keys.at.0, radius: keys.radius.0, velocity },
                    catch_speed: keys.catch_speed.0,
                    hold: keys.hold.0,
                    park: keys.park.iter().map(|place| place.0).collect(),
                };
                Made::new([Shape::Saucer(saucer)], keys.color).scoring(keys.score.0)
            },
        );
        self.add(
            "kickback",
            &file.kickback,
            |it| &it.common,
            |_, keys, _| {
                let velocity = heading(keys.direction.0) * keys.speed.0;
                let kicker = Kicker { at: keys.at.0, radius: keys.radius.0, velocity };
                Made::new([Shape::Kickback(kicker)], keys.color)
                    .scoring(keys.score.0)
                    .switched(keys.on)
            },
        );
        self.add(
            "magnet",
            &file.magnet,
            |it| &it.common,
            |_, keys, _| {
                let (at, radius) = (keys.at.0, keys.radius.0);
                let magnet = Magnet { at, radius, strength: keys.strength.0, hold: keys.hold.0 };
                Made::new([Shape::Magnet(magnet)], keys.color).switched(keys.on)
            },
        );
        self.add(
            "ramp",
            &file.ramp,
            |it| &it.common,
            |check, keys, table| {
                let ramp = check.ramp(keys, ball_radius, table);
                Made::new(ramp.map(Box::new).map(Shape::Ramp), keys.color).scoring(keys.score.0)
            },
        );
    }
}
