//! `pinball render`

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::{Failure, output::PictureFile};
use crate::{
    format::terminal::tell,
    lab::{examine, fans, unfanned},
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
    /// Draw the fan of shots that each flipper can make
    #[arg(long)]
    shots: bool,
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
    if arguments.shots || arguments.colliders {
        overlays::dim(&mut picture, 0.45);
    }
    if arguments.grid {
        overlays::grid(&mut picture);
    }
    if arguments.colliders {
        overlays::colliders(&mut picture, &level);
    }
    for fan in arguments.shots.then(|| fans(&level)).into_iter().flatten() {
        overlays::fan(&mut picture, fan.shots.iter().map(|shot| &shot.path));
    }
    unfanned(&level)
        .filter(|_| arguments.shots)
        .iter()
        .for_each(|note| tell(format!("note: {note}")));
    if arguments.ids {
        overlays::ids(&mut picture, &level);
    }
    for finding in arguments.findings.then(|| examine(&level)).into_iter().flatten() {
        if let Some(at) = finding.at {
            overlays::finding(&mut picture, at, finding.problem.severity, finding.defect.name());
        }
    }
    arguments.output.save(&picture, level.name(), arguments.scale)
}
