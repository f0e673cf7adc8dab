//! `pinball render`

use std::path::PathBuf;

use bevy::math::DVec2;
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::{Failure, output::PictureFile, shots::Choice};
use crate::{
    lab::examine,
    level::{
        Level,
        picture::{self, Cabinet, Lit, Vantage, overlays},
    },
    media::drawing::Picture,
    player::storage::Guard,
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A level file, or a name from `pinball list`
    level: PathBuf,
    /// The picture to write: .svg or .png
    #[arg(short, long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(PictureFile::named))]
    output: PictureFile,
    /// A flat plan, or the table in its own light from above or as the player sees it. Only the plan can be an SVG
    #[arg(long, value_enum, default_value = "plan")]
    view: View,
    /// Light every insert
    #[arg(long)]
    lit: bool,
    /// Label each part with its id
    #[arg(long)]
    ids: bool,
    /// Add a millimetre grid
    #[arg(long)]
    grid: bool,
    /// Mark what `pinball check` finds
    #[arg(long)]
    findings: bool,
    /// Draw the shots from one flipper and feed, and their returns [default: the first of each]
    #[arg(long)]
    shots: bool,
    #[command(flatten)]
    choice: Choice,
    /// Outline the walls and the sensors
    #[arg(long)]
    colliders: bool,
    /// A PNG's pixels for each mm [default: 2,000 pixels along its longer side]
    #[arg(long, value_name = "N", value_parser = super::positive)]
    scale: Option<f64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum View {
    Plan,
    Above,
    Player,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let level = Level::load(&arguments.level)?;
    arguments.output.claim(&mut Guard::reading_level(&arguments.level, &level))?;
    let lit = if arguments.lit { Lit::All } else { Lit::AtTheStart };
    let vantage = match arguments.view {
        View::Plan => {
            let mut picture = picture::plan(&level, lit);
            picture.cover(Some(annotations(arguments, &level)?));
            return arguments.output.save(&picture, level.name(), arguments.scale);
        }
        View::Above => Vantage::Playfield,
        View::Player => Vantage::Player,
    };
    let (cabinet, mut notes) = (Cabinet::new(&level, vantage), annotations(arguments, &level)?);
    let (frame, height) = (cabinet.whole(), level.settings().ball_radius);
    notes.warp(|place| cabinet.eye.project(place.extend(height).as_vec3()).as_dvec2());
    (notes.min, notes.max) = (frame.min.as_dvec2(), frame.max.as_dvec2());
    arguments.output.save_pixels(notes.max - notes.min, arguments.scale, |scale| {
        notes.paint_over(picture::still(&level, vantage, lit, frame, scale as f32))
    })
}

/// What has been asked for over the table.
fn annotations(arguments: &Arguments, level: &Level) -> Result<Picture, Failure> {
    let mut picture = Picture::new(DVec2::ZERO, level.size());
    let has_shots = arguments.shots || arguments.choice.is_made();
    if has_shots || arguments.colliders {
        overlays::dim(&mut picture, 0.5);
    }
    if arguments.grid {
        overlays::grid(&mut picture);
    }
    if arguments.colliders {
        overlays::colliders(&mut picture, level);
    }
    if arguments.ids {
        overlays::ids(&mut picture, level);
    }
    for finding in arguments.findings.then(|| examine(level)).into_iter().flatten() {
        if let Some(at) = finding.at {
            overlays::finding(&mut picture, at, finding.problem.severity, finding.defect.name());
        }
    }
    if has_shots {
        arguments.choice.draw(&mut picture, level)?;
    }
    Ok(picture)
}
