//! The shots that a table has, found by making them.
//!
//! A [`Delivery`] is one way that a ball comes to a flipper. A *sweep* plays that ball again and
//! again, and presses the button a little later each time. Each flip is a [`Shot`], and a run of
//! flips that all set off one part is that part's [`Window`].
//!
//! | Module | Job |
//! |---|---|
//! | `situation`, `reach`, `bench` | A table with no ball, and the means to play one ball on it many times |
//! | `delivery`, `feeds` | The ways that a ball comes to each flipper |
//! | `flip`, `sweep`, `plunge` | One flip, a run of them, and a run of plunges |
//! | `window`, `map`, `drawing` | What the flips add up to |
//! | `survey`, `search`, `demand` | Every shot of a table, and the best shot at one part |

mod bench;
mod delivery;
mod demand;
mod drawing;
mod feeds;
mod flip;
mod map;
mod plunge;
mod reach;
mod search;
mod situation;
mod survey;
mod sweep;
mod window;

pub use self::{
    delivery::Feed,
    flip::{Return, Shot},
    map::{BlindSpot, ShotMap},
    plunge::PlungeWindow,
    survey::{Fan, ShotSurvey, SurveyError, fans},
    window::{Odds, Window},
};
pub(crate) use self::{
    demand::meet,
    drawing::drawn,
    flip::{HELD, LONGEST},
    reach::untried_flippers,
    search::{Aim, Finder},
    situation::Situation,
    survey::fans_on,
    window::aimed_parts,
};
