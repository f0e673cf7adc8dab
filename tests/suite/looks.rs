//! Height and light, as `render --view` draws them, and the keys that change a table's look.

use std::fs;

use bevy::math::{Vec2, Vec3};
use pinball::level::Level;
use resvg::tiny_skia::Pixmap;

use crate::{
    media::{findings, run},
    rig,
    seat::Scratch,
};

const GREY: &str = "look.playfield = '#808080'\n";

/// A picture of a table, 500 by 1,000 mm, at a pixel for every 2 mm.
struct Drawn(Pixmap);

impl Drawn {
    fn of(parts: &str, options: &str) -> Self {
        Self::of_file(&Scratch::level(&format!("{GREY}{parts}")), options)
    }

    fn of_file(level: &Scratch, options: &str) -> Self {
        let (status, _, errors) =
            run(&level.path, &format!("render mine.toml -o out.png --scale 0.5 {options}"));
        assert_eq!(status, 0, "{errors}");
        Self(Pixmap::load_png(level.path.with_file_name("out.png")).unwrap())
    }

    /// The colour at a place in a picture from above.
    fn at(&self, place: impl Into<Vec2>) -> Vec3 {
        let [x, y] = (place.into() / 2.0).as_uvec2().to_array();
        let pixel = self.0.pixel(x, y).unwrap();
        Vec3::new(pixel.red().into(), pixel.green().into(), pixel.blue().into()) / 255.0
    }

    fn brightness(&self, place: impl Into<Vec2>) -> f32 {
        self.at(place).dot(Vec3::new(0.3, 0.6, 0.1))
    }

    fn pixels_unlike(&self, other: &Self) -> usize {
        let pairs = self.0.data().chunks(4).zip(other.0.data().chunks(4));
        pairs.filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 24)).count()
    }
}

#[test]
fn a_lit_insert_of_any_colour_is_over_twice_as_bright_as_a_dark_one() {
    for color in ["#ff0000", "#0000ff", "#ffffff", "#ffd86b"] {
        let lamp = format!("[[lamp]]\nat = [250, 500]\ncolor = '{color}'");
        let [dark, lit] = ["", "--lit"]
            .map(|lit| Drawn::of(&lamp, &format!("--view above {lit}")).brightness([250.0, 500.0]));
        assert!(lit > 2.0 * dark, "{color}: {dark} and {lit}");
    }
}

#[test]
fn a_lit_insert_spills_its_colour_onto_the_playfield() {
    let drawn =
        Drawn::of("[[lamp]]\nat = [250, 500]\ncolor = '#ff0000'\non = true", "--view above");
    let redness = |x: f32| drawn.at([x, 500.0]).x - drawn.at([x, 500.0]).y;
    assert!(
        redness(270.0) > 0.1 && redness(350.0) < 0.02,
        "{} and {}",
        redness(270.0),
        redness(350.0)
    );
}

#[test]
fn a_post_throws_a_shadow_away_from_a_flasher() {
    let parts = "[[lamp]]\nat = [250, 500]\nshape = 'flasher'\non = true\n[[post]]\nat = [185, 500]\nradius = 9";
    let drawn = Drawn::of(parts, "--view above");
    let [shadow, open] = [150.0, 350.0].map(|x| drawn.brightness([x, 500.0]));
    assert!(shadow < open - 0.05, "{shadow} and {open}");
}

#[test]
fn a_plastic_throws_its_shadow_further_the_higher_it_is() {
    let shadow_at = |height: u32| {
        let art = format!(
            "[[paint]]\npoints = [[250, 500]]\nradius = 12\nfill = '#000'\nheight = {height}"
        );
        Drawn::of(&art, "--view above").brightness([280.0, 536.0])
    };
    assert!(shadow_at(100) < 0.8 * shadow_at(20), "{} and {}", shadow_at(100), shadow_at(20));
}

#[test]
fn a_ball_shows_through_an_opaque_plastic() {
    let plastic = "[[paint]]\npoints = [[250, 500]]\nradius = 60\nfill = '#000'\nabove = true";
    let drawn = Drawn::of(&format!("{plastic}\n[[ball]]\nat = [250, 500]"), "--view above");
    assert!(drawn.brightness([250.0, 500.0]) > drawn.brightness([280.0, 500.0]) + 0.3);
}

#[test]
fn a_filled_wall_is_covered_only_if_no_ball_plays_inside_it() {
    let wall = |reach: f64| {
        let corners = [[-1.0, -2.0], [1.0, -2.0], [1.0, 2.0], [-1.0, 2.0]]
            .map(|[x, y]| [250.0 + x * reach, 500.0 + y * reach]);
        format!("[[wall]]\npoints = {corners:?}\nclosed = true\nfill = '#0000ff'\n")
    };
    let spot = "[[paint]]\npoints = [[250, 500]]\nradius = 9\nfill = '#f00'\nheight = 2\n";
    let is_covered =
        |parts: String| Drawn::of(&(parts + spot), "--view above").at([250.0, 500.0]).z > 0.4;
    assert!(is_covered(wall(50.0)));
    assert!(!is_covered(wall(50.0) + "[[post]]\nat = [250, 560]\n"));
    assert!(!is_covered(wall(240.0)));
}

#[test]
fn a_plastic_over_the_whole_table_is_cut_away_over_a_flipper() {
    let plastic = "[[paint]]\npath = 'M 0 0 H 500 V 1000 H 0 Z'\nfill = '#000'\nabove = true";
    let drawn = Drawn::of(
        &format!("{plastic}\n[[flipper]]\nbutton = 'left'\npivot = [200, 900]"),
        "--view above",
    );
    assert!(drawn.brightness([230.0, 918.0]) > 0.3 && drawn.brightness([230.0, 700.0]) < 0.15);
}

#[test]
fn a_ball_passes_beneath_a_ramp() {
    let ramp = "[[ramp]]\npoints = [[250, 900], [250, 100]]\ncolor = '#ff0000'\n";
    let drawn = Drawn::of(
        &format!("{ramp}[[ball]]\nat = [250, 130]\n[[ball]]\nat = [100, 130]"),
        "--view above",
    );
    let [under, open] = [250.0, 100.0].map(|x| drawn.at([x + 4.0, 134.0]));
    assert!(under.x - under.y > open.x - open.y + 0.1, "{under} and {open}");
}

#[test]
fn a_ball_mirrors_the_playfield_near_it() {
    let ball_on = |color: &str| {
        let art = format!("[[paint]]\npoints = [[250, 500]]\nradius = 200\nfill = '{color}'");
        Drawn::of(
            &format!("physics.ball_radius = 40\n{art}\n[[ball]]\nat = [250, 500]"),
            "--view above",
        )
        .at([216.0, 500.0])
    };
    let [on_red, on_green] = ["#c00000", "#00c000"].map(ball_on);
    assert!(on_red.x > on_red.y + 0.2 && on_green.y > on_green.x + 0.2, "{on_red} and {on_green}");
}

const PARTS: &str = "\
[[wall]]\npoints = [[50, 700], [200, 700]]\nthickness = 20\n#wall
[[bumper]]\nid = 'pop'\nat = [350, 700]\nradius = 40\n#bumper
[[post]]\nat = [250, 800]\nradius = 16\n#post
[[flipper]]\nid = 'bat'\nbutton = 'left'\npivot = [100, 900]\n#flipper
[[figure]]\nid = 'tree'\nat = [250, 500]\n#figure
[[paint]]\npoints = [[250, 500]]\nradius = 50\nfill = '#0f0'\npart_of = 'tree'
[[text]]\nwords = 'Words'\nat = [250, 600]\nsize = 60\n#text
";

#[test]
fn each_key_of_a_tables_look_changes_the_players_picture() {
    let plain = Drawn::of(PARTS, "--view player");
    for (part, key) in [
        ("#wall", "height = 60"),
        ("#wall", "finish = 'matte'"),
        ("#bumper", "look = 'target'"),
        ("#bumper", "look = 'mushroom'"),
        ("#bumper", "look = 'beacon'"),
        (
            "#bumper",
            "[[paint]]\npoints = [[350, 700]]\nradius = 30\nfill = '#f0f'\npart_of = 'pop'",
        ),
        ("#post", "look = 'metal'"),
        ("#post", "look = 'sleeve'"),
        ("#flipper", "look = 'chrome'"),
        ("#flipper", "look = 'solid'"),
        ("#flipper", "look = 'lightning'"),
        (
            "#flipper",
            "[[paint]]\npoints = [[100, 900], [150, 930]]\nthickness = 9\ncolor = '#00f'\npart_of = 'bat'",
        ),
        ("#figure", "stands = true"),
        ("#figure", "height = 50"),
        ("#text", "height = 50"),
        ("#text", "backglass = true"),
        ("#text", "typeface = 'block'"),
        ("#text", "typeface = 'chisel'"),
        ("#text", "typeface = 'deco'"),
        ("#text", "typeface = 'gothic'"),
        ("#text", "typeface = 'marquee'"),
        ("#text", "typeface = 'neon'"),
        ("#text", "typeface = 'slab'"),
    ] {
        let changed = Drawn::of(&PARTS.replace(part, key), "--view player");
        assert!(changed.pixels_unlike(&plain) > 10, "{part}: {key}");
    }
}

#[test]
fn lettering_is_set_in_a_font_file_that_the_level_names() {
    let drawn_in = |font: &[u8]| {
        let level = Scratch::level(&PARTS.replace("#text", "typeface = 'own.ttf'"));
        fs::write(level.path.with_file_name("own.ttf"), font).unwrap();
        Drawn::of_file(&level, "")
    };
    let plain = Drawn::of_file(&Scratch::level(PARTS), "");
    assert!(drawn_in(notosans::BOLD_TTF).pixels_unlike(&plain) < 60);
    assert!(drawn_in(notosans::ITALIC_TTF).pixels_unlike(&plain) > 600);
}

#[test]
fn a_file_that_is_no_font_is_named() {
    let level = Scratch::level("look.typeface = 'own.ttf'");
    fs::write(level.path.with_file_name("own.ttf"), "words").unwrap();
    assert!(findings(&level.path)[0].1.contains("`own.ttf` is not a TrueType or OpenType file"));
}

#[test]
fn an_unknown_typeface_is_refused_with_those_that_there_are() {
    let error =
        Level::parse(rig::level_text("look.typeface = 'Comic Sans'")).unwrap_err().to_string();
    assert!(error.contains("unknown typeface `Comic Sans`") && error.contains("`neon`"), "{error}");
}

#[test]
fn a_lit_view_is_refused_as_an_svg() {
    let (status, _, errors) =
        run(&Scratch::level("").path, "render mine.toml -o out.svg --view player");
    assert!(status == 1 && errors.contains("name a .png"), "{errors}");
}

#[test]
fn tables_at_the_limits_are_drawn_in_every_view() {
    let parts = "[[wall]]\npoints = [[-1e5, -1e5], [1e5, 1e5], [1e5, -1e5]]\nthickness = 1e4\nheight = 1e4\nclosed = true\nfill = '#fff'
[[lamp]]\nat = [1e5, -1e5]\nradius = 1000\nshape = 'flasher'\non = true
[[bumper]]\nat = [0, 0]\nradius = 1000\nheight = 1e4\n[[ball]]\nat = [1, 1]";
    for (size, radius) in
        [([1.0, 1.0], 1000.0), ([2e5, 1.0], 0.1), ([1.0, 2e5], 13.5), ([2e5, 2e5], 0.1)]
    {
        let text = format!(
            "format = 1\nname = ''\nsize = {size:?}\nphysics.ball_radius = {radius}\n{parts}"
        );
        let level = Scratch::named("mine.toml", text);
        for view in ["above", "player"] {
            let scale = 100.0 / f64::max(size[0], size[1]);
            let (status, _, errors) = run(
                &level.path,
                &format!("render mine.toml -o out.png --view {view} --scale {scale}"),
            );
            assert_eq!(status, 0, "{size:?}: {errors}");
        }
    }
}
