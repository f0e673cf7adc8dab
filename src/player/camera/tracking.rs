//! How the camera follows the balls up and down the table. Lengths are in mm.
//!
//! The goal moves only when the ball is about to leave a dead zone, or is coming to a flipper. The
//! camera reaches it through a speed limit and three low-pass filters, so its acceleration has no jump.

/// The time constant of each filter on the camera's place, in seconds.
const PAN: f64 = 0.05;
/// The time constant of each filter on the zoom, in seconds.
const ZOOM: f64 = 0.16;

/// The speed limit, in mm/s.
const FASTEST: f64 = 4000.0;

/// The longest step of the filters, in seconds.
const STEP: f64 = 0.004;

/// How many seconds ahead of the ball the camera looks. This more than makes up for the filters'
/// lag.
const LEAD: f64 = 0.17;

/// The dead zone for a free ball, as shares of the frame from its top.
const ZONE: [f64; 2] = [0.1, 0.55];
/// The dead zone for a dragged ball.
const DRAG_ZONE: [f64; 2] = [0.08, 0.92];

/// In a multiball the camera shows this many times as much.
const WIDER: f64 = 2.1;

pub(super) struct Scene {
    /// The length of the table.
    pub length: f64,
    /// The length of the table that the closest frame shows.
    pub closest: f64,
    pub balls: Vec<Subject>,
    /// The y that must be in view for each flipper to be.
    pub flippers: Vec<f64>,
}

#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub y: f64,
    /// In mm/s down the table.
    pub speed: f64,
    pub is_dragged: bool,
}

impl Subject {
    /// The ball that is being dragged, or else the lowest.
    pub fn most_urgent(balls: &[Self]) -> Option<Self> {
        balls
            .iter()
            .copied()
            .max_by(|a, b| a.is_dragged.cmp(&b.is_dragged).then(a.y.total_cmp(&b.y)))
    }
}

/// The state of the camera's filters. The first of each array is their input, and the last is the
/// camera's own value.
pub(in crate::player) struct Tracking {
    goal: f64,
    middle: [f64; 4],
    height: [f64; 4],
}

impl Tracking {
    pub(super) fn settled_on(scene: &Scene) -> Self {
        let mut tracking =
            Self { goal: scene.length, middle: [0.0; 4], height: [scene.closest; 4] };
        tracking.aim(scene);
        Self { middle: [tracking.goal; 4], height: [tracking.height[0]; 4], ..tracking }
    }

    /// The y in the middle of the frame, and the frame's height.
    pub fn frame(&self) -> (f64, f64) {
        (self.middle[3], self.height[3])
    }

    pub(super) fn advance(&mut self, scene: &Scene, seconds: f64) {
        self.aim(scene);
        let steps = (seconds / STEP).ceil();
        let step = seconds / steps;
        for _ in 0..steps as usize {
            self.middle[0] += (self.goal - self.middle[0]).clamp(-FASTEST * step, FASTEST * step);
            for (stages, lag) in [(&mut self.middle, PAN), (&mut self.height, ZOOM)] {
                (1..4).for_each(|stage| {
                    stages[stage] += (stages[stage - 1] - stages[stage]) * step / lag
                });
            }
        }
        // At its closest the table is painted for the very pixels that it covers.
        if self.height.iter().all(|height| (height - self.height[0]).abs() < 0.05) {
            self.height = [self.height[0]; 4];
        }
    }

    fn aim(&mut self, scene: &Scene) {
        let Some(ball) = Subject::most_urgent(&scene.balls) else { return };
        let widest = (WIDER * scene.closest).min(scene.length).max(scene.closest);
        let height = if scene.balls.len() > 1 { widest } else { scene.closest };
        let (ahead, [top, bottom]) = match ball.is_dragged {
            true => (ball.y, DRAG_ZONE),
            false => (ball.y + LEAD * ball.speed, ZONE),
        };
        let middle_for = |y: f64, share: f64| y + (0.5 - share) * height;
        let highest = middle_for(ahead, top);
        let flippers = scene.flippers.iter().filter(|&&y| y > ball.y && !ball.is_dragged);
        let for_flippers =
            flippers.map(|&y| middle_for(y, 1.0)).filter(|&middle| middle <= highest);
        let middle = for_flippers.fold(self.goal.max(middle_for(ahead, bottom)), f64::max);
        self.goal = middle.min(highest).min(scene.length - height / 2.0).max(height / 2.0);
        self.height[0] = height;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        lab::{Autoplayer, Machine, Skill},
        level::Level,
        parts::cabinet::Origin,
        physics::{Controls, Flipper, Position, Tick, Velocity},
    };

    const FRAME: f64 = 0.016;

    /// Each frame of two minutes of play: the scene, and the top and the bottom of what is shown.
    fn film(level: &Level) -> Vec<(Scene, [f64; 2])> {
        let (mut machine, mut tracking) = (Machine::new(level), None);
        let (world, mut player) =
            (machine.world_mut(), Autoplayer::new(level, &[], Skill::Average, 1));
        let mut balls = world.query::<(&Origin, &Position, &Velocity)>();
        let frame = |_| {
            for _ in 0..level.settings().ticks_in(FRAME) {
                *world.resource_mut::<Controls>() = player.controls(world).0;
                world.run_schedule(Tick);
            }
            let own = balls.iter(world).filter(|(origin, ..)| **origin == Origin::Plunger);
            let scene = Scene {
                length: level.size().y,
                closest: super::super::framed_length(level),
                balls: own
                    .map(|(_, at, velocity)| Subject {
                        y: at.y,
                        speed: velocity.y,
                        is_dragged: false,
                    })
                    .collect(),
                flippers: level
                    .parts_of::<Flipper>()
                    .map(|(_, flipper)| flipper.pivot.y + flipper.length)
                    .collect(),
            };
            let tracking = tracking.get_or_insert_with(|| Tracking::settled_on(&scene));
            tracking.advance(&scene, FRAME);
            let (middle, height) = tracking.frame();
            (scene, [middle - height / 2.0, middle + height / 2.0])
        };
        (0..(120.0 / FRAME) as usize).map(frame).collect()
    }

    #[test]
    fn the_ball_stays_in_view() {
        let frames = film(&Level::load("abyss").unwrap());
        let single = || frames.iter().filter(|(scene, _)| scene.balls.len() == 1);
        let lost =
            single().filter(|(scene, [top, bottom])| !(*top..*bottom).contains(&scene.balls[0].y));
        assert!(100 * lost.count() < single().count());
    }

    #[test]
    fn the_flippers_are_in_view_before_the_ball_comes_to_them() {
        let frames = film(&Level::load("abyss").unwrap());
        // The flippers' pivots are at 970, and a person needs a fifth of a second to react.
        let is_above = |scene: &Scene| matches!(scene.balls[..], [ball] if ball.y < 945.0);
        // A ball that is served or added has not come down to them.
        let is_there =
            |scene: &Scene| matches!(scene.balls[..], [ball] if (945.0..1000.0).contains(&ball.y));
        let arrivals = frames.windows(14).filter(|run| {
            run[..13].iter().all(|(scene, _)| is_above(scene)) && is_there(&run[13].0)
        });
        let bottoms = Vec::from_iter(arrivals.map(|run| run[0].1[1]));
        assert!(bottoms.len() > 10 && bottoms.iter().all(|&bottom| bottom > 970.0), "{bottoms:?}");
    }

    #[test]
    fn the_camera_never_jerks() {
        let frames = film(&Level::load("abyss").unwrap());
        // From one frame to the next, its step changes by under a fiftieth of the view.
        let kinks =
            frames.windows(3).map(|run| (run[0].1[0] - 2.0 * run[1].1[0] + run[2].1[0]).abs());
        let worst = kinks.fold(0.0, f64::max);
        assert!(worst < frames[0].0.closest / 50.0, "{worst}");
    }

    #[test]
    fn the_camera_widens_for_as_long_as_a_multiball_lasts() {
        let ball = Subject { y: 900.0, speed: 0.0, is_dragged: false };
        let scene = |balls| Scene { length: 1080.0, closest: 520.0, balls, flippers: Vec::new() };
        let mut tracking = Tracking::settled_on(&scene(vec![ball]));
        tracking.advance(&scene(vec![ball; 2]), 4.0);
        assert_eq!(tracking.frame().1, 1080.0);
        tracking.advance(&scene(vec![ball]), 4.0);
        assert_eq!(tracking.frame().1, 520.0);
    }
}
