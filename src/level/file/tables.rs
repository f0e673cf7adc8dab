//! The top of a level file, and the tables that it has only one of.

use bevy::color::Srgba;

use super::{
    art::*,
    keys::keys,
    numbers::*,
    parts::*,
    reader::{At, Entry},
    rules::*,
    values::*,
};
use crate::level::parts::Fill;

keys! {
    /// A pinball table. The origin is its top left corner and y points down, so angles turn
    /// clockwise from +x.
    struct File {
        /// The version of the level format. A level starts with `format = 1`.
        format: Version,
        /// The name that players see.
        name: String,
        /// One line about it, for the table chooser.
        about: Option<String>,
        /// The width and the height. A ball whose centre passes the bottom edge has drained.
        size: Size,
        /// The x of the upright line that `mirror` reflects parts in. It is half the width unless
        /// given.
        mirror_x: Option<Coordinate>,
        physics: Physics = {},
        game: Game = {},
        look: Look = {},
        material: Vec<Entry<Material>>,
        ball: Vec<Entry<Ball>>,
        wall: Vec<Entry<Wall>>,
        post: Vec<Entry<Post>>,
        rubber: Vec<Entry<Rubber>>,
        gate: Vec<Entry<Gate>>,
        flipper: Vec<Entry<Flipper>>,
        plunger: Vec<Entry<Plunger>>,
        bumper: Vec<Entry<Bumper>>,
        slingshot: Vec<Entry<Slingshot>>,
        target: Vec<Entry<Target>>,
        lane: Vec<Entry<Lane>>,
        spinner: Vec<Entry<Spinner>>,
        saucer: Vec<Entry<Saucer>>,
        kickback: Vec<Entry<Kickback>>,
        magnet: Vec<Entry<Magnet>>,
        ramp: Vec<Entry<Ramp>>,
        lamp: Vec<Entry<Lamp>>,
        paint: Vec<Entry<Paint>>,
        text: Vec<Entry<Text>>,
        bank: Vec<Entry<Bank>>,
        sequence: Vec<Entry<Sequence>>,
        counter: Vec<Entry<Counter>>,
        mode: Vec<Entry<Mode>>,
        rule: Vec<Entry<Rule>>,
    }

    /// The constants of the physics. The defaults are a real machine's.
    struct Physics {
        /// The pull down the playfield's slope.
        gravity: Gravity = [0, 1110],
        /// The speed limit.
        max_speed: SpeedLimit = 12000,
        /// How finely time is cut.
        tick_rate: TickRate = 1000,
        /// The radius of every ball.
        ball_radius: Radius = 13.5,
        /// The restitution of one ball on another.
        ball_restitution: Share = 0.9,
        /// The rate, per second, at which a ball loses its velocity.
        rolling_drag: Loss = 0,
    }

    /// How a game goes. A level with no plunger is a sandbox, and has none.
    struct Game {
        /// The balls that each player gets.
        balls: Count = 3,
        /// How long after its first hit a ball that drains is given back.
        ball_save: Seconds = 0,
        /// The warnings that rough nudging gets before the table tilts.
        tilt_warnings: Few = 2,
        /// One of these parts blinks as a ball is served. Hitting it first is a skill shot.
        skill_shot: Ids,
        /// What a skill shot is worth.
        skill_shot_score: Score = 10000,
    }

    /// The colours of the whole table.
    struct Look {
        /// A colour, or a list that blends from top to bottom.
        playfield: Fill = ["#172140", "#0d1226"],
        /// The colour of the scores on the backglass.
        accent: Srgba = "#ffc247",
        /// The y of the paint that the backglass shows a strip of: just below the middle, unless
        /// given.
        backglass_y: Option<Coordinate>,
    }

    /// A material of your own, or changes to the built-in one of the same name.
    struct Material(surface: Surface) {
        /// The name that parts use for it.
        id: Id,
    }

    /// A loose ball, on the table from the start. In a game, its draining costs nothing.
    struct Ball {
        /// A name of its own.
        id: Option<Id>,
        /// Its centre.
        at: At<Point>,
        /// How it is moving at the start.
        velocity: Velocity = [0, 0],
    }
}
