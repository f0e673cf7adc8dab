//! `pinball render`

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::{Failure, output::PictureFile, shots::Choice};
use crate::{
    lab::examine,
    level::{
        Level,
        picture::{self, overlays},
    },
    player::storage::Guard,
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A level file, or a name from `pinball list`
    level: PathBuf,
    /// The picture to write: .svg or .png
    #[arg(short, long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(PictureFile::named))]
    output: PictureFile,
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

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let level = Level::load(&arguments.level)?;
    arguments.output.claim(&mut Guard::reading_level(&arguments.level, &level))?;
    let mut picture = picture::at_rest(&level);
    let has_shots = arguments.shots || arguments.choice.is_made();
    if has_shots || arguments.colliders {
        overlays::dim(&mut picture, 0.5);
    }
    if arguments.grid {
        overlays::grid(&mut picture);
    }
    if arguments.colliders {
        overlays::colliders(&mut picture, &level);
    }
    if arguments.ids {
        overlays::ids(&mut picture, &level);
    }
    for finding in arguments.findings.then(|| examine(&level)).into_iter().flatten() {
        if let Some(at) = finding.at {
            overlays::finding(&mut picture, at, finding.problem.severity, finding.defect.name());
        }
    }
    if has_shots {
        arguments.choice.draw(&mut picture, &level)?;
    }
    arguments.output.save(&picture, level.name(), arguments.scale)
}
