//! How the player's view moves up and down a table that is too long to be seen at once. It stops at
//! each storey, which is a group of flippers. Lengths are in mm.

use super::tracking::Subject;
use crate::{level::Level, physics::Flipper};

/// The view stops this many ball radii below a storey's flippers.
const BELOW: f64 = 7.0;
/// The least and the most from one stop to the next, as shares of the table's width.
const APART: [f64; 2] = [0.8, 1.6];
/// A ball takes the view up to a stop once it is this many of its radii above that.
const ARRIVED: f64 = 10.0;
/// How many seconds ahead of a falling ball the view looks.
const LEAD: f64 = 0.05;
/// The time constant of each of the three filters on the view's place, in seconds.
const GLIDE: f64 = 0.07;
/// The longest step of the filters, in seconds.
const STEP: f64 = 0.004;

pub(in crate::player) struct Storeys {
    /// The y of the near end of the view at each stop, from the foot of the table up.
    stops: Vec<f64>,
    ball_radius: f64,
    stop: usize,
    /// The state of the filters. The last is the y of the view's near end.
    near: [f64; 3],
}

impl Storeys {
    pub fn of(level: &Level) -> Self {
        let (size, ball_radius) = (level.size(), level.settings().ball_radius);
        let ([least, most], mut stops) = (APART.map(|share| share * size.x), vec![size.y]);
        let flippers =
            level.parts_of::<Flipper>().map(|(_, flipper)| flipper.pivot.y + BELOW * ball_radius);
        let flippers = Vec::from_iter(flippers);
        while let Some(&last) = stops.last().filter(|&&last| last > most && stops.len() < 200) {
            let within = flippers.iter().copied().filter(|y| (least..=most).contains(&(last - y)));
            stops.push(within.reduce(f64::max).unwrap_or(last - least.midpoint(most)));
        }
        Self { stops, ball_radius, stop: 0, near: [size.y; 3] }
    }

    pub fn has_same_stops(&self, other: &Self) -> bool {
        self.stops == other.stops
    }

    /// The y of the near end of the view.
    pub fn near(&self) -> f64 {
        self.near[2]
    }

    /// The y of that end at the highest stop.
    pub fn top(&self) -> f64 {
        self.stops[self.stops.len() - 1]
    }

    /// Moves towards the storey of the ball that matters most.
    pub(super) fn advance(&mut self, ball: Option<Subject>, seconds: f64) {
        if let Some(Subject { y, speed, .. }) = ball {
            let y = y + LEAD * speed.max(0.0);
            while self
                .stops
                .get(self.stop + 1)
                .is_some_and(|next| y < next - ARRIVED * self.ball_radius)
            {
                self.stop += 1;
            }
            while self.stop > 0 && y > self.stops[self.stop] {
                self.stop -= 1;
            }
        }
        let (goal, steps) = (self.stops[self.stop], (seconds / STEP).ceil());
        for _ in 0..steps as usize {
            let inputs = [goal, self.near[0], self.near[1]];
            for (stage, input) in self.near.iter_mut().zip(inputs) {
                *stage += (input - *stage) * seconds / steps / GLIDE;
            }
        }
        if self.near.iter().all(|near| (near - goal).abs() < 0.05) {
            self.near = [goal; 3];
        }
    }
}
