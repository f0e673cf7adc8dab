//! The built-in music, as `pinball music` writes it, and the mistakes that music can have.

use std::fs;

use pinball::level::Level;

use crate::{
    cli::{outcome, pinball},
    rig::level_text,
    seat::Scratch,
    tables::TABLES,
};

/// The left channel of each piece of a level.
fn rendered(level: &str) -> Vec<Vec<f64>> {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(outcome(pinball("music -o").arg(folder.path()).arg(level)).0, 0);
    let left = |file: fs::DirEntry| {
        let samples = hound::WavReader::open(file.path()).unwrap().into_samples::<i16>();
        samples.step_by(2).map(|sample| f64::from(sample.unwrap()) / 32_768.0).collect()
    };
    fs::read_dir(folder.path()).unwrap().map(Result::unwrap).map(left).collect()
}

#[test]
fn every_piece_is_as_loud_as_the_rest_and_neither_clips_nor_clicks_as_it_loops() {
    for table in TABLES {
        let pieces = rendered(table);
        assert!(pieces.len() >= 2, "{table}");
        for samples in pieces {
            let power =
                samples.iter().map(|sample| sample * sample).sum::<f64>() / samples.len() as f64;
            assert!((10.0 * libm::log10(power) + 18.0).abs() < 1.0, "{table}: {power}");
            assert!(samples.iter().all(|sample| sample.abs() < 0.85), "{table}");
            // The step from its last sample to its first is no larger than those just before it.
            let (last, seam) =
                (&samples[samples.len() - 441..], samples[0] - samples[samples.len() - 1]);
            let usual = last.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.001, f64::max);
            assert!(seam.abs() <= usual, "{table}: {seam} against {usual}");
        }
    }
}

#[test]
fn a_loop_is_a_whole_number_of_beats() {
    let music = "[[music]]\nid = 'm'\ntempo = 60\ntracks = [{ instrument = 'organ', steps = 1, notes = '. a4 - .' }]";
    let samples = &rendered(Scratch::level(music).path.to_str().unwrap())[0];
    assert_eq!(samples.len(), 4 * 44_100);
}

#[test]
fn a_note_comes_on_its_beat() {
    let music = "[[music]]\nid = 'm'\ntempo = 60\ntracks = [{ instrument = 'organ', steps = 1, notes = '. a4 - .' }]";
    let samples = &rendered(Scratch::level(music).path.to_str().unwrap())[0];
    assert!(
        (44_100..44_110).contains(&samples.iter().position(|sample| sample.abs() > 0.001).unwrap())
    );
}

#[test]
fn a_note_has_its_pitch() {
    let music = "[[music]]\nid = 'm'\ntempo = 60\ntracks = [{ instrument = 'organ', steps = 1, notes = '. a4 - .' }]";
    let samples = &rendered(Scratch::level(music).path.to_str().unwrap())[0];
    // 11 cycles of 440 Hz take 1,102.5 samples, so it repeats after twice as many.
    assert!((50_000..80_000).all(|at| (samples[at] - samples[at + 2205]).abs() < 0.01));
}

#[test]
fn mistakes_in_music_and_shows_are_named() {
    let track = |notes: &str| format!("{{ instrument = 'bass', notes = '{notes}' }}");
    let music = |tracks: &str| format!("[[music]]\nid = 'm'\ntempo = 30\ntracks = [{tracks}]");
    for (keys, cause) in [
        (music(""), "either `tracks` or a `file`"),
        (music(&track("c2 h2")), "`h2`, in bar 1"),
        (music(&[track("c2 c2 c2 c2"), track("c2 c2 c2")].join(",")), "do not fit evenly"),
        (music(&track(&"c2 ".repeat(800))), "600 s in all"),
        ("[sound]\nmusic = 'none'".into(), "there is no `[[music]]`"),
        ("[[show]]\nid = 's'\nlights = [{ period = 0.1 }]".into(), "from 0.4"),
        ("[[show]]\nid = 's'\nlights = [{ from = 5 }]".into(), "after its show has ended"),
        ("[[show]]\nid = 's'\nmoves = [{ figure = 's' }]".into(), "not a figure or toy"),
        (format!("[[show]]\nid = 's'\nframes = '{}'", "#".repeat(129)), "128 dots"),
    ] {
        let error = Level::parse(level_text(&keys)).unwrap_err();
        assert!(
            error.problems().len() == 1 && error.problems()[0].cause.contains(cause),
            "{error}"
        );
    }
}
