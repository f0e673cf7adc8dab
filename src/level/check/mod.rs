//! Turns a file's keys into a level, and checks them against each other. It goes on past a
//! mistake, to find them all.

mod art;
mod checker;
mod lines;
mod mirror;
mod names;
mod ramp;
mod rules;
mod sensors;
mod solids;

use std::collections::HashMap;

use self::checker::Checker;
#[cfg(feature = "window")]
pub(crate) use self::mirror::twin_name;
use super::{
    Contents,
    error::Mistake,
    file::{self, Entry, File},
    ids::Spot,
    limits,
    parts::{Look, LooseBall},
};
use crate::physics::Settings;

/// `mistakes` are those that reading the file has found.
pub(super) fn level(file: &File, mistakes: Vec<Mistake>) -> Result<Contents, Vec<Mistake>> {
    let size = file.size.0;
    let mut check = Checker::new(mistakes, file.mirror_x.map_or(size.x / 2.0, |it| it.0));
    let settings = settings(&file.physics);
    file.material.iter().for_each(|material| check.define_material(&material.keys));
    check.declare_rules(file);

    let balls = check.balls(&file.ball);
    check.solids(file);
    check.sensors(file, settings.ball_radius);
    check.lamps(&file.lamp);
    let look = Look {
        playfield: file.look.playfield.clone(),
        accent: file.look.accent,
        middle_x: check.mirror.0,
        backglass_y: file.look.backglass_y.map_or(0.55 * size.y, |it| it.0),
        paint: check.paint(&file.paint),
        lettering: check.lettering(&file.text),
    };
    let rules = check.rules(file);

    let parts = check.finish()?;
    let mut by_id = HashMap::new();
    for (index, part) in parts.iter().enumerate() {
        by_id.entry(part.id.clone()).or_insert(index);
    }
    let (name, about) = (file.name.clone(), file.about.clone().unwrap_or_default());
    debug_assert_eq!(file.format.0, u64::from(limits::FORMAT));
    Ok(Contents { name, about, size, settings, look, balls, parts, by_id, rules })
}

fn settings(keys: &file::Physics) -> Settings {
    Settings {
        gravity: keys.gravity.0,
        max_speed: keys.max_speed.0,
        tick_rate: keys.tick_rate.0,
        ball_radius: keys.ball_radius.0,
        ball_restitution: keys.ball_restitution.0,
        rolling_drag: keys.rolling_drag.0,
    }
}

impl Checker {
    fn balls(&mut self, balls: &[Entry<file::Ball>]) -> Vec<LooseBall> {
        if let Some(extra) = balls.get(limits::BALLS) {
            self.note(limits::too_many_balls(extra.span.clone()));
        }
        let ball = |(index, Entry { keys, .. }): (usize, &Entry<file::Ball>)| LooseBall {
            id: self.plain_id("ball", index, keys.id.as_ref()),
            spot: Spot(keys.at.span.clone()),
            at: keys.at.0,
            velocity: keys.velocity.0,
        };
        balls.iter().enumerate().map(ball).collect()
    }
}
