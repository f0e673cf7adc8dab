//! `pinball shots`

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    path::PathBuf,
};

use super::{Failure, output::progress_bar, shot_table};
use crate::{
    format::terminal::{self, tell},
    geometry::Polyline,
    lab::{ShotMap, ShotSurvey, SurveyError, aimed_parts, drawn, untried_flippers},
    level::{Level, picture::shots},
    media::drawing::Picture,
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A level file, or a name from `pinball list`
    level: PathBuf,
    #[command(flatten)]
    choice: Choice,
    /// How many flips to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Print the map as JSON
    #[arg(long)]
    json: bool,
}

/// The options that say which shots are wanted.
#[derive(clap::Args)]
pub(super) struct Choice {
    /// Only the shots of this flipper
    #[arg(long, value_name = "ID")]
    flipper: Option<String>,
    /// Only the shots from this feed: `cradle`, or the id of a part
    #[arg(long, value_name = "ID")]
    feed: Option<String>,
    /// The shots in this mode. It may be given more than once
    #[arg(long, value_name = "ID")]
    mode: Vec<String>,
    /// The shots with this part turned on. It may be given more than once
    #[arg(long, value_name = "ID")]
    on: Vec<String>,
    /// The shots with this part turned off. It may be given more than once
    #[arg(long, value_name = "ID")]
    off: Vec<String>,
}

impl From<SurveyError> for Failure {
    fn from(error: SurveyError) -> Self {
        Self::Other(error.to_string())
    }
}

impl Choice {
    fn survey(&self) -> ShotSurvey {
        let Self { flipper, feed, mode, on, off } = self;
        let (modes, on, off) = (mode.clone(), on.clone(), off.clone());
        ShotSurvey {
            modes,
            on,
            off,
            flipper: flipper.clone(),
            feed: feed.clone(),
            ..ShotSurvey::default()
        }
    }

    pub fn is_made(&self) -> bool {
        self.flipper.is_some()
            || self.feed.is_some()
            || [&self.mode, &self.on, &self.off].iter().any(|ids| !ids.is_empty())
    }

    /// Draws the shots of the first flipper and feed that are chosen.
    pub fn draw(&self, picture: &mut Picture, level: &Level) -> Result<(), Failure> {
        let map = survey(&self.survey().narrowed(level)?, level)?;
        for (delivery, sweep) in &map.sweeps {
            let drawn = Vec::from_iter(
                aimed_parts(&map.shots, level).filter_map(|window| drawn(window, sweep)),
            );
            let title = [delivery.flipper.as_str(), &format!("from {}", delivery.feed)];
            shots::draw(picture, title, &Polyline::new(delivery.path.clone(), false), &drawn);
        }
        Ok(())
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let level = Level::load(&arguments.level)?;
    let mut wanted = arguments.choice.survey();
    wanted.threads = arguments.threads.unwrap_or(wanted.threads);
    let (map, mut out) = (survey(&wanted, &level)?, io::stdout().lock());
    if arguments.json {
        writeln!(out, "{}", terminal::json(&map)?)?;
    } else {
        shot_table::print(&mut out, &map, &level)?;
    }
    Ok(())
}

fn survey(wanted: &ShotSurvey, level: &Level) -> Result<ShotMap, SurveyError> {
    untried_flippers(level).iter().for_each(|note| tell(format!("note: {note}")));
    let bar = progress_bar(1, "flips");
    let map = wanted.run(level, |done, all| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    map
}
