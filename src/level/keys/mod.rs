//! The top of a level file, and the tables that it has only one of.

mod art;
mod show;
mod sound;

use bevy::color::Srgba;

pub(super) use self::{art::*, show::*, sound::*};
use crate::{
    format::{At, Entry, keys, numbers::*, values::*},
    level::{
        look::Scoreboard,
        rules::{GameKeys, RuleLists},
    },
    media::drawing::{Fill, Typeface},
    parts::{PartLists, kind::MaterialKeys},
    physics::Settings,
};

keys! {
    /// A pinball table. The origin is its top left corner and y points down, so angles turn
    /// clockwise from +x.
    struct File(parts: PartLists, art: ArtLists, rules: RuleLists, shows: ShowLists, sounds: SoundLists) {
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
        game: GameKeys = {},
        look: Look = {},
        sound: Sound = {},
        material: Vec<Entry<MaterialKeys>>,
        ball: Vec<Entry<Ball>>,
    }

    /// The constants of the physics.
    struct Physics {
        /// How steep the playfield is, in place of `gravity`. The ball then slides and rolls as a real
        /// one does. A real machine has about 6.5.
        slope: Option<At<Slope>>,
        /// Coulomb's coefficient between the ball and a playfield that has a `slope`.
        playfield_friction: Share = Settings::PLAYFIELD_FRICTION,
        /// The pull on a ball that slides and never rolls. The default is 40% more than a real ball
        /// gains.
        gravity: At<Gravity> = Settings::default().gravity,
        /// The speed limit.
        max_speed: SpeedLimit = Settings::default().max_speed,
        /// How finely time is cut.
        tick_rate: TickRate = Settings::default().tick_rate,
        /// The radius of every ball.
        ball_radius: Radius = Settings::default().ball_radius,
        /// The restitution of one ball on another.
        ball_restitution: Share = Settings::default().ball_restitution,
        /// The rate, per second, at which a ball loses its velocity.
        rolling_drag: Loss = Settings::default().rolling_drag,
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
        /// A PNG, JPEG, WebP or SVG file for the backglass, in place of that strip and the name. It is cut
        /// to 4 by 3.
        backglass: Option<FileName>,
        /// What shows the score: a dot-matrix display, or the reels of an older machine.
        display: Choice<Scoreboard> = "dots",
        /// The typeface of its name on the machine, which is any that lettering can have.
        typeface: Typeface = "plain",
        /// The colour of the general lighting's bulbs along the cabinet's sides, and of any `bulbs`.
        lighting: Srgba = "#ffe6bd",
        /// Places for more bulbs of the general lighting. Slingshots and filled walls have their own.
        bulbs: Option<Vec<Point>>,
    }

    /// A loose ball, on the table from the start. In a game, its draining costs nothing.
    struct Ball {
        /// A name of its own.
        id: Option<Id>,
        /// Its centre.
        at: At<Point>,
        /// How it is moving at the start.
        velocity: StartVelocity = [0, 0],
    }
}

impl Named for Scoreboard {
    const NAMES: &[(&str, Self)] = &[("dots", Self::Dots), ("reels", Self::Reels)];
}
