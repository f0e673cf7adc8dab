//! Authors' own pictures and sounds, and packs.

use std::{
    fs,
    io::{Cursor, Read, Write},
    path::Path,
};

use hound::{SampleFormat, WavSpec, WavWriter};
use pinball::{
    lab::{Defect, examine},
    level::Level,
    player::Notices,
    table::Table,
};
use resvg::tiny_skia::Pixmap;

use crate::{
    cli::{outcome, pinball},
    seat::{Scratch, Seat},
};

const PACK: &[u8] = include_bytes!("../formats/pack-1.pinball");
const COLORS: [[u8; 3]; 3] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];

/// A copy of the level in `tests/media`, with its files.
pub fn with_media() -> Scratch {
    let level = Scratch::named("level.toml", "");
    for file in fs::read_dir("tests/media").unwrap().map(Result::unwrap) {
        fs::copy(file.path(), level.path.with_file_name(file.file_name())).unwrap();
    }
    level
}

pub fn run(beside: &Path, command: &str) -> (i32, String, String) {
    outcome(pinball(command).current_dir(beside.parent().unwrap()))
}

/// The colour of each third of a level's picture, to the nearest 5, since a JPEG's is not exact.
fn thirds(level: &Path) -> [[u8; 3]; 3] {
    let name = level.file_name().unwrap().display();
    assert_eq!(run(level, &format!("render {name} -o out.png --scale 0.1")).0, 0);
    let picture = Pixmap::load_png(level.with_file_name("out.png")).unwrap();
    let pixels = [5, 15, 25].map(|x| picture.pixel(x, 5).unwrap());
    pixels.map(|pixel| {
        [pixel.red(), pixel.green(), pixel.blue()]
            .map(|channel| (f32::from(channel) / 5.0).round() as u8 * 5)
    })
}

/// The line and the cause of each finding.
pub fn findings(level: &Path) -> Vec<(usize, String)> {
    let findings = examine(&Level::load(level).unwrap());
    assert!(findings.iter().all(|finding| finding.defect == Defect::BadMedia));
    findings
        .into_iter()
        .map(|finding| (finding.problem.place.unwrap().line, finding.problem.cause))
        .collect()
}

/// A WAV file of so many seconds.
fn silence(seconds: u32) -> Vec<u8> {
    let (channels, sample_rate, bits_per_sample) = (1, 1000, 8);
    let spec = WavSpec { channels, sample_rate, bits_per_sample, sample_format: SampleFormat::Int };
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, spec).unwrap();
    (0..seconds * sample_rate).for_each(|_| writer.write_sample(0_i8).unwrap());
    writer.finalize().unwrap();
    file.into_inner()
}

#[test]
fn a_long_piece_of_music_is_within_the_limits() {
    let level = with_media();
    fs::write(level.path.with_file_name("a440.wav"), silence(900)).unwrap();
    assert_eq!(findings(&level.path), []);
}

#[test]
fn a_huge_file_is_refused() {
    let level = with_media();
    fs::File::create(level.path.with_file_name("red.png")).unwrap().set_len(257 << 20).unwrap();
    assert!(findings(&level.path)[0].1.contains("256 MB"));
}

#[test]
fn a_pack_opens_after_its_folder_is_zipped_again() {
    let archive = rawzip::ZipArchive::from_slice(PACK).unwrap();
    let (mut entries, mut zip) = (archive.entries(), rawzip::ZipArchiveWriter::new(Vec::new()));
    while let Some(entry) = entries.next_entry().unwrap() {
        let name = String::from_utf8(entry.file_path().as_ref().to_vec()).unwrap();
        let mut bytes = archive.get_entry(entry.wayfinder()).unwrap().data().to_vec();
        if entry.compression_method() != rawzip::CompressionMethod::STORE {
            let packed = std::mem::take(&mut bytes);
            flate2::read::DeflateDecoder::new(&packed[..]).read_to_end(&mut bytes).unwrap();
        }
        let path = format!("My table/{name}");
        let (mut file, config) = zip.new_file(&path[..]).start().unwrap();
        let mut writer = config.wrap(&mut file);
        writer.write_all(&bytes).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        file.finish(descriptor).unwrap();
    }
    let pack = Scratch::named("again.zip", zip.finish().unwrap());
    assert_eq!((findings(&pack.path), thirds(&pack.path)), (vec![], COLORS));
}

#[test]
fn a_packs_names_are_marked_as_unix() {
    let pack = Scratch::named("again.zip", PACK);
    assert_eq!(run(&pack.path, "pack again.zip -o mine.pinball").0, 0);
    let written = fs::read(pack.path.with_file_name("mine.pinball")).unwrap();
    // The sixth byte of a central header is the system, and `unzip` recodes the names of DOS.
    let headers = written.windows(6).filter(|bytes| bytes.starts_with(b"PK\x01\x02"));
    assert_eq!(Vec::from_iter(headers.map(|header| header[5])), [3; 6]);
}

#[test]
fn each_kind_of_picture_is_painted_and_each_kind_of_sound_decodes() {
    let level = with_media();
    assert_eq!((findings(&level.path), thirds(&level.path)), (vec![], COLORS));
}

#[test]
fn a_missing_damaged_or_oversized_file_is_a_finding_at_its_line() {
    let own = |name| fs::read(Path::new("tests/media").join(name)).unwrap();
    let cut = |name| own(name)[..own(name).len() * 3 / 4].to_vec();
    let patched = |name, at: usize, bytes: [u8; 4]| {
        let mut file = own(name);
        file[at..at + 4].copy_from_slice(&bytes);
        file
    };
    let frame = own("green.jpg").windows(2).position(|pair| pair == [0xff, 0xc0]).unwrap();
    let deep = format!("<svg xmlns='http://www.w3.org/2000/svg'>{}", "<g>".repeat(9000));
    for (name, contents, line, cause) in [
        ("red.png", None, 8, "is missing"),
        ("red.png", Some(vec![]), 8, "is not a PNG"),
        ("red.png", Some(cut("red.png")), 8, "is damaged"),
        ("red.png", Some(patched("red.png", 16, 99_999_u32.to_be_bytes())), 8, "is damaged"),
        ("green.jpg", Some(patched("green.jpg", frame + 5, [0xf0; 4])), 4, "at most 210 million"),
        ("green.jpg", Some(cut("green.jpg")), 4, "is damaged"),
        ("blue.svg", Some(cut("blue.svg")), 18, "is damaged"),
        ("blue.svg", Some(deep.into()), 18, "nested"),
        ("a440.ogg", Some(cut("a440.ogg")), 24, "is damaged"),
        ("a440.ogg", Some(own("red.png")), 24, "is not a WAV"),
        ("a440.wav", Some(cut("a440.wav")), 27, "is damaged"),
        ("a440.wav", Some(patched("a440.wav", 40, 4_000_000_u32.to_le_bytes())), 27, "is damaged"),
        ("a440.wav", Some(silence(1201)), 27, "1200 s"),
    ] {
        let level = with_media();
        let file = level.path.with_file_name(name);
        contents.map_or_else(|| fs::remove_file(&file), |bytes| fs::write(&file, bytes)).unwrap();
        let found = findings(&level.path);
        assert!(
            found.first().is_some_and(|first| first.0 == line && first.1.contains(cause)),
            "{cause}: {found:?}"
        );
        // The rest of the table is still drawn.
        assert!(thirds(&level.path).iter().zip(COLORS).filter(|(a, b)| *a == b).count() >= 2);
    }
}

#[test]
fn a_level_can_name_nothing_outside_its_folder() {
    for name in [
        "../a.png",
        "a/../../a.png",
        "/etc/a.png",
        r"C:\a.png",
        r"..\a.png",
        "http://a/b.png",
        ".. /a",
        "",
    ] {
        let text = format!("format = 1\nname = ''\nsize = [9, 9]\nlook.backglass = '{name}'");
        let error = Level::parse(text).unwrap_err();
        assert!(error.problems()[0].cause.contains("inside the level's folder"), "{name}");
    }
    let (level, other) = (with_media(), with_media());
    let outside = other.path.with_file_name("blue.svg");
    let drawing = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><image href='{}' width='9' height='9'/></svg>",
        outside.display()
    );
    fs::write(level.path.with_file_name("blue.svg"), drawing).unwrap();
    assert_ne!(thirds(&level.path)[2], COLORS[2]);
    #[cfg(unix)]
    {
        fs::remove_file(level.path.with_file_name("red.png")).unwrap();
        std::os::unix::fs::symlink(outside, level.path.with_file_name("red.png")).unwrap();
        assert!(findings(&level.path)[0].1.contains("leads out of the level's folder"));
    }
}

#[test]
fn the_game_plays_without_a_missing_file() {
    let level = with_media();
    let file = level.path.with_file_name("red.png");
    fs::remove_file(&file).unwrap();
    let seat = Seat::at(&level.path, 30.0);
    assert!(seat.get::<Notices>()[0].contains(":8:8: `red.png` is missing"));
}

#[test]
fn a_missing_file_is_loaded_when_it_is_saved() {
    let level = with_media();
    let file = level.path.with_file_name("red.png");
    fs::remove_file(&file).unwrap();
    let mut seat = Seat::at(&level.path, 30.0);
    fs::copy("tests/media/red.png", &file).unwrap();
    assert!(seat.within(1.0, |seat| examine(seat.get::<Table>().level()).is_empty()));
}

#[test]
fn a_pack_is_a_level_to_every_command_and_to_the_game() {
    let level = with_media();
    assert_eq!(run(&level.path, "pack level.toml -o mine.pinball").0, 0);
    let written = fs::read(level.path.with_file_name("mine.pinball")).unwrap();
    for pack in [&written[..], PACK].map(|bytes| Scratch::named("any.name", bytes)) {
        assert_eq!((findings(&pack.path), thirds(&pack.path)), (vec![], COLORS));
        for command in ["check", "test", "trace --seconds 0.1", "pack -o again.pinball"] {
            assert_eq!(run(&pack.path, &format!("{command} any.name")).0, 0, "{command}");
        }
        assert_eq!(
            Seat::at(&pack.path, 30.0).get::<Table>().level(),
            &Level::load(&level.path).unwrap()
        );
    }
}

#[test]
fn a_pack_is_whole() {
    let level = with_media();
    fs::remove_file(level.path.with_file_name("a440.wav")).unwrap();
    let (status, _, said) = run(&level.path, "pack level.toml -o mine.pinball");
    assert!(status == 1 && said.contains("`a440.wav` is missing"), "{said}");
    assert!(!level.path.with_file_name("mine.pinball").exists());
}

#[test]
fn a_pack_that_is_cut_short_or_newer_is_refused_with_the_reason() {
    let cause = |bytes: &[u8]| Level::parse(bytes).unwrap_err().problems()[0].cause.clone();
    assert!((4..PACK.len()).step_by(97).all(|end| cause(&PACK[..end]).contains("damaged")));
    let mut newer = PACK.to_vec();
    let names = (0..PACK.len()).filter(|&at| PACK[at..].starts_with(b"pinball-1"));
    names.for_each(|at| newer[at + 8] = b'2');
    assert!(cause(&newer).contains("newer version"));
}

#[test]
fn a_link_says_what_it_leaves_out() {
    let (status, link, said) =
        run(&with_media().path, "link level.toml --site https://example.org/");
    assert!(status == 0 && link.starts_with("https://example.org/#level-1="));
    assert!(
        said.contains("leaves out a440.ogg, a440.wav, blue.svg, green.jpg, red.png."),
        "{said}"
    );
}

#[test]
fn import_keeps_the_art_layer_as_a_picture_and_makes_no_wall_of_it() {
    let drawing = Scratch::named(
        "in.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' width='300mm' height='100mm' viewBox='0 0 300 100'>\
         <g id='art'><rect x='1' width='99' height='100' fill='red'/></g>\
         <path d='M 200 90 H 290' stroke='#fff'/></svg>",
    );
    let (status, _, said) = run(&drawing.path, "import in.svg -o out.toml --art");
    assert!(status == 0 && said.contains("has 1 wall."), "{said}");
    assert_eq!(thirds(&drawing.path.with_file_name("out.toml"))[0], COLORS[0]);
}
