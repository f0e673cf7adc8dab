//! Checks a file's values and fills in its defaults. It goes on past a mistake, to find them all.

mod checker;
mod lines;
mod parts;
mod surfaces;

use bevy::color::Srgba;
use toml::Spanned;

use self::checker::Checker;
use super::{
    Contents,
    error::Mistake,
    file::{self, File},
    limits,
    parts::{Fill, Look, LooseBall},
};
use crate::physics::Settings;

const PLAYFIELD: [Srgba; 2] = [Srgba::rgb(0.09, 0.13, 0.25), Srgba::rgb(0.05, 0.07, 0.15)];

pub(super) fn level(file: File) -> Result<Contents, Vec<Mistake>> {
    let mut check = Checker::new();
    file.material.iter().for_each(|material| check.define_material(material.get_ref()));

    let mut parts = Vec::new();
    file.wall.iter().for_each(|it| parts.extend(check.wall(it)));
    file.gate.iter().for_each(|it| parts.extend(check.gate(it)));
    parts.extend(file.target.iter().map(|it| check.target(it.get_ref())));
    parts.extend(file.slingshot.iter().map(|it| check.slingshot(it.get_ref())));
    parts.extend(file.bumper.iter().map(|it| check.bumper(it.get_ref())));
    parts.extend(file.flipper.iter().map(|it| check.flipper(it)));
    let size = check.pair("size", &file.size, limits::SIZE);
    parts.extend(file.plunger.iter().map(|it| check.plunger(it.get_ref(), size)));

    let contents = Contents {
        name: file.name,
        size,
        settings: check.settings(&file.physics),
        balls_per_game: check.whole_or("balls", &file.game.balls, limits::BALLS_PER_GAME, 3) as u32,
        look: Look {
            playfield: Fill(file.look.playfield.map_or(PLAYFIELD.to_vec(), |colors| colors.0)),
            paint: file.paint.iter().map(|it| check.paint(it)).collect(),
        },
        balls: check.balls(&file.ball),
        parts,
    };
    check.finish(contents)
}

impl Checker {
    fn settings(&mut self, keys: &file::Physics) -> Settings {
        let usual = Settings::default();
        Settings {
            gravity: keys
                .gravity
                .as_ref()
                .map_or(usual.gravity, |it| self.pair("gravity", it, limits::GRAVITY)),
            max_speed: self.number_or(
                "max_speed",
                &keys.max_speed,
                limits::MAX_SPEED,
                usual.max_speed,
            ),
            tick_rate: self.number_or(
                "tick_rate",
                &keys.tick_rate,
                limits::TICK_RATE,
                usual.tick_rate,
            ),
            ball_radius: self.number_or(
                "ball_radius",
                &keys.ball_radius,
                limits::RADIUS,
                usual.ball_radius,
            ),
            ball_restitution: self.number_or(
                "ball_restitution",
                &keys.ball_restitution,
                limits::RESTITUTION,
                usual.ball_restitution,
            ),
            rolling_drag: self.number_or(
                "rolling_drag",
                &keys.rolling_drag,
                limits::LOSS,
                usual.rolling_drag,
            ),
        }
    }

    fn balls(&mut self, balls: &[Spanned<file::Ball>]) -> Vec<LooseBall> {
        if let Some(extra) = balls.get(limits::BALLS) {
            self.note(Mistake::new(
                extra.span(),
                format!("a level may have at most {} balls", limits::BALLS),
            ));
        }
        let ball = |keys: &file::Ball| LooseBall {
            id: self.id(&keys.id),
            at: self.pair("at", &keys.at, limits::COORDINATE),
            velocity: keys
                .velocity
                .as_ref()
                .map(|it| self.pair("velocity", it, limits::VELOCITY))
                .unwrap_or_default(),
        };
        balls.iter().map(Spanned::get_ref).map(ball).collect()
    }
}
