//! The keys of the parts that a ball meets.

use bevy::color::Srgba;

use super::{keys::keys, numbers::*, reader::At, values::*};
use crate::{level::parts::Fill, physics::Button};

keys! {
    /// The keys of every part.
    struct Common {
        /// A name of its own, for rules and reports.
        id: Option<Id>,
        /// Adds its reflection in `mirror_x`. The twin's id has `left` and `right` swapped.
        mirror: bool = false,
    }

    /// The keys of a part that is a line.
    struct Line {
        /// The corners, as `[[x, y], …]`. Give these or `path`.
        points: Option<At<Vec<Point>>>,
        /// An SVG path, such as `"M 0 0 L 90 0 A 50 50 0 0 1 90 100"`. Each `M` starts a new line.
        path: Option<At<PathData>>,
    }

    /// The keys that a material sets, and a part can override.
    struct Surface {
        /// The share of its approach speed that a ball leaves with.
        restitution: Option<Share>,
        /// Restitution is divided by 1 + falloff × the approach in m/s.
        falloff: Option<Loss>,
        /// Coulomb's coefficient. Friction spins the ball.
        friction: Option<Loss>,
        /// Its colour.
        color: Option<Srgba>,
    }

    /// The keys of a solid part.
    struct Solid(surface: Surface) {
        /// A built-in material, or the id of a `[[material]]`.
        material: Option<At<MaterialName>>,
    }

    /// A wall, solid from both sides, with round ends. One that rules turn on and off is a diverter.
    struct Wall(line: Line, solid: Solid, common: Common) {
        /// Joins the last point to the first.
        closed: bool = false,
        /// How thick it is. One point with a thickness is a round post.
        thickness: Thickness = 0,
        /// Colours the inside, which stays hollow: a colour, or a list that blends downwards.
        fill: Option<Fill>,
        /// Whether it is up when a game starts.
        on: bool = true,
    }

    /// A round post in a rubber sleeve.
    struct Post(solid: Solid, common: Common) {
        /// Its centre.
        at: Point,
        /// Its radius, with the sleeve.
        radius: Radius = 6,
        /// What a hit is worth.
        score: Score = 0,
    }

    /// A rubber band stretched round posts.
    struct Rubber(solid: Solid, common: Common) {
        /// The posts.
        points: At<Vec<Point>>,
        /// How thick the posts are, with the band.
        thickness: Thickness = 10,
        /// What a hit is worth.
        score: Score = 0,
    }

    /// A one-way gate. It is solid only to a ball that has passed right through.
    struct Gate(line: Line, solid: Solid, common: Common) {
        /// The way that a ball may pass.
        direction: Heading,
    }

    /// A flipper. A table may have any number, anywhere.
    struct Flipper(solid: Solid, common: Common) {
        /// The button that raises it.
        button: Choice<Button>,
        /// What it turns about.
        pivot: Point,
        /// From the pivot to the centre of the tip.
        length: Length = 70,
        /// Its radius at the pivot.
        base_radius: Radius = 11.5,
        /// Its radius at the tip.
        tip_radius: Radius = 7,
        /// Where it points at rest: 31 for a left flipper and 149 for a right one, unless given.
        rest_angle: Option<Stop>,
        /// Where it points when raised: -20 or 200, unless given. It turns through every angle
        /// between the two, so write 200 and not -160.
        raised_angle: Option<Stop>,
        /// The coil's torque, where 1 is a real machine's.
        strength: Factor = 1,
    }

    /// The plunger, which makes a level a game. Balls are served to the first.
    struct Plunger(common: Common) {
        /// The centre of the ball that waits on it.
        at: At<Point>,
        /// The way that it shoots.
        direction: Heading = -90,
        /// The ball's speed after a full pull. A shorter pull shoots in proportion.
        speed: Speed = 2900,
        /// How long a full pull takes.
        pull_time: Moment = 1,
        /// The colour of its tip.
        color: Srgba = "#f24554",
    }

    /// A pop bumper, which fires after a hit of 50 mm/s or more.
    struct Bumper(solid: Solid, common: Common) {
        /// Its centre.
        at: Point,
        /// Its radius.
        radius: Radius = 24,
        /// The speed that it adds.
        kick: Speed = 700,
        /// What a hit is worth.
        score: Score = 100,
    }

    /// A slingshot, which fires after a hit of 160 mm/s or more on its first side.
    struct Slingshot(solid: Solid, common: Common) {
        /// The corners of a closed shape.
        points: At<Vec<Point>>,
        /// How thick its rubber is.
        thickness: Thickness = 8,
        /// The speed that it adds in the middle of that side. At the ends it adds none.
        kick: Speed = 1000,
        /// What a hit is worth.
        score: Score = 10,
    }

    /// A stand-up target or a drop target, which scores after a hit of 50 mm/s or more.
    struct Target(solid: Solid, common: Common) {
        /// Its ends.
        points: At<Vec<Point>>,
        /// Cuts it into a row of so many, whose ids end in `-1`, `-2` and so on.
        count: Count = 1,
        /// Whether a hit drops it out of the way, until its bank is reset or the next ball.
        drops: bool = false,
        /// How thick it is.
        thickness: Thickness = 6,
        /// What a hit is worth.
        score: Score = 500,
    }

    /// A rollover lane, which scores once each time that a ball's centre crosses its line.
    struct Lane(common: Common) {
        /// The two ends of a line across the lane.
        points: At<Vec<Point>>,
        /// Cuts it into a row of so many, whose ids end in `-1`, `-2` and so on.
        count: Count = 1,
        /// If given, only a ball that crosses this way counts.
        direction: Option<Heading>,
        /// The colour of its light, which it has when it is in a bank.
        color: Srgba = "#ffd86b",
        /// What a crossing is worth.
        score: Score = 500,
    }

    /// A spinner. A ball that passes under it turns it, the more times the faster it goes.
    struct Spinner(common: Common) {
        /// The two ends of its axle.
        points: At<Vec<Point>>,
        /// Its colour.
        color: Srgba = "#ffd86b",
        /// What each turn is worth.
        score: Score = 100,
    }

    /// A saucer, which catches a ball and kicks it out again. Rules can lock balls in it.
    struct Saucer(common: Common) {
        /// Its centre.
        at: Point,
        /// It catches a ball whose centre comes this near.
        radius: Radius = 14,
        /// A faster ball rolls over it.
        catch_speed: Speed = 4000,
        /// How long it holds a ball.
        hold: Moment = 1,
        /// The way that it kicks.
        direction: Heading = 90,
        /// How fast it kicks.
        speed: Speed = 700,
        /// Where the balls that are locked in it are shown.
        park: Vec<Point>,
        /// The colour of its rim.
        color: Srgba = "#ffd86b",
        /// What a catch is worth.
        score: Score = 1000,
    }

    /// A kickback, which shoots a ball back up an outlane and then turns itself off.
    struct Kickback(common: Common) {
        /// Its centre.
        at: Point,
        /// It kicks a ball whose centre comes this near.
        radius: Radius = 16,
        /// The way that it kicks.
        direction: Heading = -90,
        /// How fast it kicks.
        speed: Speed = 1900,
        /// Whether it is on when a game starts.
        on: bool = true,
        /// Its colour.
        color: Srgba = "#6bf28a",
        /// What a kick is worth.
        score: Score = 100,
    }

    /// A magnet under the playfield. It holds a ball for a time, and then rests for a second.
    struct Magnet(common: Common) {
        /// Its centre.
        at: Point,
        /// How far it reaches.
        radius: Radius = 60,
        /// How hard it pulls.
        strength: Pull = 9000,
        /// How long it holds a ball.
        hold: Moment = 1.5,
        /// Whether it is on when a game starts.
        on: bool = true,
        /// Its colour.
        color: Srgba = "#b58cff",
    }

    /// A raised track that crosses over the playfield, and over earlier ramps. Its line runs along
    /// its middle, from the mouth to where the ball drops off.
    struct Ramp(line: Line, common: Common) {
        /// The room between its rails.
        width: Length = 40,
        /// How high it climbs. A ball needs about 120 × √rise mm/s just for that.
        rise: Thickness = 50,
        /// The most speed that a ball keeps as it drops off.
        exit_speed: Speed = 300,
        /// Its colour.
        color: Srgba = "#54beeb",
        /// What a ball that gets to the end is worth.
        score: Score = 2500,
    }
}
