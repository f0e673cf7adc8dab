//! `pinball import`, and what `pinball edit` refuses before it opens a window.

use std::fs;

use pinball::{lab::Machine, level::Level};

use crate::{
    cli::{outcome, pinball},
    seat::Scratch,
};

const INKSCAPE: &str = include_str!("../drawings/inkscape.svg");

/// The status, the level's text and the messages.
fn import(drawing: impl AsRef<[u8]>, options: &str) -> (i32, String, String) {
    let scratch = Scratch::named("drawing.svg", drawing);
    let folder = scratch.path.parent().unwrap();
    let (status, output, messages) = outcome(
        pinball(&format!("import drawing.svg -o level.toml {options}")).current_dir(folder),
    );
    assert_eq!(output, "");
    if status == 0 {
        assert_eq!(outcome(pinball("check level.toml").current_dir(folder)).0, 0);
    }
    (status, fs::read_to_string(folder.join("level.toml")).unwrap_or_default(), messages)
}

/// A page of 200 by 100 mm, with a mm to the unit.
fn page(shapes: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='20cm' height='100mm' viewBox='0 0 200 100'>\n{shapes}</svg>"
    )
}

/// Each wall's keys on one line.
fn walls(shapes: &str) -> Vec<String> {
    let (status, text, messages) = import(page(shapes), "");
    assert_eq!(status, 0, "{messages}");
    text.split("[[wall]]\n").skip(1).map(|wall| wall.trim().replace('\n', "; ")).collect()
}

#[test]
fn a_drawing_from_inkscape_becomes_a_sandbox() {
    let (status, text, _) = import(INKSCAPE, "");
    let level = Level::parse(&text).unwrap();
    assert_eq!(
        (status, level.name(), level.size().to_array(), level.is_game()),
        (0, "Café", [520.0, 1080.0], false)
    );
    let ids: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("id = ")).collect();
    assert_eq!(ids, ["\"cabinet\"", "\"lane\"", "\"island\"", "\"right-island\"", "\"peg\""]);
    assert!(
        text.contains("points = [[471, 1077], [471, 303]]\nthickness = 6\ncolor = \"#8d9ac0\"\n")
    );
    assert!(
        text.contains("Q 398 370 420 300") && text.contains("fill = [\"#ff4f9a\", \"#3a2a66\"]"),
        "{text}"
    );
}

#[test]
fn what_an_import_skips_is_listed() {
    let (_, _, messages) = import(INKSCAPE, "");
    for skipped in [
        "drawing.svg:14: skipped the markers of <path> `lane`",
        "drawing.svg:16: skipped the direction of the gradient of <path> `island`",
        "drawing.svg:21: skipped a hidden layer: <g> `Sketch`",
        "drawing.svg:24: skipped text: <text> `text1` “Shoot here”",
        "drawing.svg:25: skipped an image: <image> `photo`",
    ] {
        assert!(messages.contains(skipped), "{messages}");
    }
}

#[test]
fn a_ball_bounces_off_an_imported_shape() {
    let (_, text, _) = import(INKSCAPE, "");
    // The peg's top is at 230, and a ball's centre stops 13.5 above that.
    let mut machine = Machine::new(&Level::parse(text + "[[ball]]\nat = [240, 100]\n").unwrap());
    assert!(machine.run_until(1.0, |machine| machine.ball().unwrap().velocity.y < 0.0));
    assert!((machine.ball().unwrap().position.y - 216.5).abs() < 0.3);
}

#[test]
fn units_and_the_view_box_give_millimetres() {
    for (page, options, size, points) in [
        (
            "width='2in' height='96' viewBox='10 0 20 10'",
            "",
            "[50.8, 25.4]",
            "[[0, 0], [25.4, 25.4]], 2.54",
        ),
        ("width='72pt' height='6pc'", "", "[25.4, 25.4]", "[[2.646, 0], [5.292, 2.646]], 0.265"),
        ("viewBox='0 0 50 100'", "--width 500", "[500, 1000]", "[[100, 0], [200, 100]], 10"),
        (
            "width='40mm' height='20mm' viewBox='0 0 20 20'",
            "",
            "[40, 20]",
            "[[20, 0], [30, 10]], 1",
        ),
    ] {
        let (_, text, _) = import(
            format!(
                "<svg {page}><path d='M 10 0 20 10' stroke='red' stroke-linecap='round'/></svg>"
            ),
            options,
        );
        assert!(
            text.contains(&format!("size = {size}"))
                && text.replace("\nthickness =", ",").contains(points),
            "{text}"
        );
    }
}

#[test]
fn basic_shapes_keep_their_forms_and_curves_stay_curves() {
    let walls = walls(
        "<g stroke='#fff' stroke-linecap='round' fill='none'><rect x='1' y='2' width='3' height='4'/><line x2='5' y2='6'/>\
        <polyline points='0,0 1,1 2,0'/><polygon points='0,0 1,1 2,0'/><path d='M0 0C1 2 3 4 5 0'/>\
        <ellipse cx='50' cy='50' rx='30' ry='20'/></g><path d='M0 0H9V9' fill='red' fill-opacity='.2'/>",
    );
    let white = "thickness = 1; color = \"#ffffff\"";
    assert_eq!(
        walls[0],
        format!("points = [[1, 2], [4, 2], [4, 6], [1, 6]]; closed = true; {white}")
    );
    assert_eq!(walls[1], format!("points = [[0, 0], [5, 6]]; {white}"));
    assert_eq!(walls[2], format!("points = [[0, 0], [1, 1], [2, 0]]; {white}"));
    assert_eq!(walls[3], format!("points = [[0, 0], [1, 1], [2, 0]]; closed = true; {white}"));
    assert_eq!(walls[4], format!("path = \"M 0 0 C 1 2 3 4 5 0\"; {white}"));
    assert_eq!(walls[5].matches("C ").count(), 4);
    let red = "color = \"#ff000033\"; fill = \"#ff000033\"";
    assert_eq!(walls[6], format!("points = [[0, 0], [9, 0], [9, 9]]; closed = true; {red}"));
}

#[test]
fn transforms_nest_and_clones_are_walls_of_their_own() {
    let walls = walls(
        "<defs><g id='pair' stroke='lime'><line id='a' x2='1'/><line id='b' y2='1'/></g></defs>\
        <g stroke-linecap='round' transform='translate(100 50)'><g transform='rotate(90) scale(4)'><use id='c' href='#pair' x='1'/></g></g>\
        <g stroke-linecap='round'><line id='c-2' x2='9' stroke='lime'/><use href='#pair'/></g>",
    );
    let starts = [
        "id = \"c\"; points = [[100, 54], [100, 58]]; thickness = 4",
        "id = \"c-2\"; points = [[100, 54], [96, 54]]; thickness = 4",
        "id = \"c-2-2\"; points = [[0, 0], [9, 0]]",
        "points = [[0, 0], [1, 0]]",
        "points = [[0, 0], [0, 1]]",
    ];
    assert!(
        walls.len() == 5 && walls.iter().zip(starts).all(|(wall, start)| wall.starts_with(start)),
        "{walls:#?}"
    );
}

#[test]
fn whatever_is_hidden_in_any_way_is_left_out_and_listed() {
    let hidden = [
        "class='off'",
        "visibility='hidden'",
        "opacity='0'",
        "fill='none'",
        "style='display:none'",
    ];
    let shapes = hidden.map(|how| format!("<circle r='5' {how}/>\n")).concat();
    let (_, text, messages) = import(
        page(&format!("<style>.off {{ display: none }}</style><circle r='9'/>\n{shapes}")),
        "",
    );
    assert_eq!(text.matches("[[wall]]").count(), 1);
    assert!(
        (3..8)
            .all(|line| messages.contains(&format!("svg:{line}: skipped a hidden or empty shape"))),
        "{messages}"
    );
}

#[test]
fn a_drawing_reads_the_same_however_it_was_saved() {
    let wide: Vec<_> = format!("\u{feff}{}", INKSCAPE.replace("UTF-8", "UTF-16"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let entities = INKSCAPE
        .replace("xmlns=\"http://www.w3.org/2000/svg\"", "xmlns=\"&ns;\"")
        .replace("?>", "?><!DOCTYPE svg [<!ENTITY ns \"http://www.w3.org/2000/svg\">]>");
    for saved in
        [wide, format!("\u{feff}{}", INKSCAPE.replace('\n', "\r\n")).into(), entities.into()]
    {
        assert_eq!(import(saved, ""), import(INKSCAPE, ""));
    }
}

#[test]
fn no_file_that_a_drawing_names_is_read() {
    let other = Scratch::named("other.svg", page("<circle id='secret' r='50'/>"));
    let path = other.path.display();
    let shapes = format!(
        "<circle r='9'/><image href='{path}' width='9' height='9'/><use href='{path}#secret'/>"
    );
    let (_, text, messages) = import(page(&shapes), "");
    assert_eq!(text.matches("[[wall]]").count(), 1);
    assert!(
        messages.contains("an image") && messages.contains("a clone from another file"),
        "{messages}"
    );
    let (status, text, _) =
        import(format!("<!DOCTYPE svg [<!ENTITY it SYSTEM '{path}'>]>{}", page("&it;")), "");
    assert_eq!((status, &text[..]), (1, ""));
}

#[test]
fn a_bad_drawing_is_refused_with_its_cause() {
    let doubling = |level| {
        format!("<g id='g{}'><use href='#g{level}'/><use href='#g{level}'/></g>", level + 1)
    };
    let entity = format!("<!DOCTYPE svg [<!ENTITY a '{}'>]>", "a".repeat(100_000));
    let cases: [(Vec<u8>, _); _] = [
        (Vec::new(), "not an SVG drawing"),
        (b"\x89PNG\r\n\x1a\n\0\0".into(), "not an SVG drawing"),
        (b"\x1f\x8b\x08".into(), "compressed"),
        ("<html/>".into(), "must start with <svg"),
        (INKSCAPE[..900].into(), "not an SVG drawing"),
        (
            page("<text>Hello</text>").into(),
            "no visible path or shape to make a wall of (line 2 has text",
        ),
        (page("<line x2='200000' stroke='red'/>").into(), "must be from -100000 to 100000"),
        (page(&"<g>".repeat(100_000)).into(), "nested at most"),
        (page("<g id='a'><use href='#a'/></g>").into(), "not in themselves"),
        (
            page(&format!("<circle id='g0' r='1'/>{}", (0..40).map(doubling).collect::<String>()))
                .into(),
            "clones and entities",
        ),
        ((entity + &page(&"&a;".repeat(100_000))).into(), "clones and entities"),
        (page(&"<circle r='9e4' fill='red'/>".repeat(200)).into(), "segments"),
        (page(&" ".repeat(16 << 20)).into(), "at most 16 MB"),
    ];
    for (drawing, cause) in cases {
        let (status, text, messages) = import(drawing, "");
        assert_eq!((status, &text[..]), (1, ""), "{cause}");
        assert!(
            messages.starts_with("error: drawing.svg: ") && messages.contains(cause),
            "{messages}"
        );
    }
}

#[test]
fn a_file_is_replaced_only_by_force_and_the_drawing_never() {
    let drawing = Scratch::named("a.svg", INKSCAPE);
    let level = drawing.path.with_file_name("a.toml");
    let mine = crate::rig::level_text("");
    fs::write(&level, &mine).unwrap();
    let run = |rest| {
        outcome(pinball(&format!("import a.svg {rest}")).current_dir(level.parent().unwrap()))
    };
    let (status, _, messages) = run("-o a.toml");
    assert!(
        status == 1 && messages.contains("--force") && fs::read(&level).unwrap() == mine.as_bytes()
    );
    assert_eq!((run("-o ./a.svg --force").0, run("-o a.toml --force").0), (1, 0));
    assert_eq!(
        (Level::load(&level).unwrap().name(), &fs::read_to_string(&drawing.path).unwrap()[..]),
        ("Café", INKSCAPE)
    );
}

#[cfg(feature = "window")]
#[test]
fn the_editor_refuses_only_what_it_cannot_show() {
    let picture = Scratch::named("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
    let refusal =
        |file: &str| outcome(pinball("edit").arg(file).current_dir(picture.path.parent().unwrap()));
    for (file, cause) in [
        ("a.png", "not a text file"),
        ("startr", "did you mean `starter`?"),
        ("no/a.toml", "no/a.toml"),
    ] {
        let (status, _, messages) = refusal(file);
        assert!(status == 1 && messages.contains(cause), "{messages}");
    }
}

#[test]
fn no_fill_hides_a_later_wall_and_a_hole_stays_a_hole() {
    let scratch = Scratch::named("level.toml", import(page(
        "<rect width='200' height='100' fill='#fff'/><rect x='10' y='10' width='80' height='80' fill='lime'/>\
         <path d='M20 50H80' stroke='red' stroke-width='20'/>\
         <path d='M110 10h80v80h-80z M130 30h40v40h-40z' fill='blue' fill-rule='evenodd'/>"), "").1);
    let png = scratch.path.with_extension("png");
    assert_eq!(outcome(pinball("render --scale 1 -o").arg(&png).arg(&scratch.path)).0, 0);
    let picture = resvg::tiny_skia::Pixmap::load_png(png).unwrap();
    let color = |(x, y)| {
        picture.pixel(x, y).map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).unwrap()
    };
    assert_eq!(
        [(50, 54), (50, 25), (120, 50), (150, 50)].map(color),
        [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255; 3]]
    );
}

#[test]
fn a_pages_background_is_no_wall() {
    let line = "<path d='M10 10H50' stroke='red'/>";
    let styled = page(line).replace("<svg ", "<svg style='background-color: rgb(9, 9, 9)' ");
    for drawing in [styled, page(&format!("<rect width='100%' height='100%'/>{line}"))] {
        let (_, text, messages) = import(drawing, "");
        assert!(
            text.matches("[[wall]]").count() == 1 && messages.contains("background"),
            "{messages}"
        );
    }
}

#[test]
fn a_gap_between_flat_ends_keeps_its_width() {
    let walls = walls(
        "<g stroke='#fff' stroke-width='12' fill='none'><path d='M0 50H83'/><path d='M117 50H119H200'/>\
         <path d='M0 9C30 9 60 9 90 9'/><path d='M0 90H83' stroke-linecap='square'/></g>",
    );
    let lines = [
        "[[6, 50], [77, 50]]",
        "[[123, 50], [194, 50]]",
        "M 6 9 C 32 9 58 9 84 9",
        "[[0, 90], [83, 90]]",
    ];
    assert!(walls.iter().zip(lines).all(|(wall, line)| wall.contains(line)), "{walls:#?}");
}

#[test]
fn a_value_is_read_rightly_or_listed_as_not_understood() {
    let sheet = "<style>.a { stroke: var(--ink, blue); transform: translate(5px, 0) }</style>";
    for (keys, wall, listed) in [
        ("style='transform: translate(100px, 50px) rotate(90deg)'", "[[100, 50], [100, 59]]", ""),
        ("style='stroke: light-dark(rgb(0, 0, 255), #fff)'", "#0000ff", ""),
        ("class='a'", "[[5, 0], [14, 0]]\nthickness = 1\ncolor = \"#0000ff", ""),
        ("style='stroke: oklch(0.5 0.1 90)'", "#808080", "`stroke: oklch(0.5 0.1 90)`"),
        ("style='--ink: red; stroke: var(--ink, blue)'", "#808080", "`stroke: var(--ink, blue)`"),
        ("style='stroke: url(#gone)'", "#808080", "`stroke: url(#gone)`"),
        ("style='transform: rotate(1turn)'", "[[0, 0], [9, 0]]", "`transform: rotate(1turn)`"),
        ("style='translate: 5px'", "[[0, 0], [9, 0]]", "`translate: 5px`"),
        ("stroke-width='calc(2px)'", "thickness = 1", "`stroke-width: calc(2px)`"),
        (
            "/><path d='M0 0H9 X 9 9 H20' stroke='red'",
            "[[0, 0], [9, 0]]",
            "the path after its step 2",
        ),
    ] {
        let shape = format!("{sheet}<path d='M0 0H9' stroke='red' stroke-linecap='round' {keys}/>");
        let (_, text, messages) = import(page(&shape), "");
        assert!(text.contains(wall), "{keys}: {text}");
        assert!(
            messages.contains(listed) && messages.contains("understood") != listed.is_empty(),
            "{messages}"
        );
    }
}

#[test]
fn a_size_that_is_probably_wrong_gets_the_width_to_use() {
    let drawing = |head: &str, width| {
        format!("{head}<svg width='{width}' height='900'><circle r='9'/></svg>")
    };
    let illustrator = "<!-- Generator: Adobe Illustrator 27 -->";
    assert!(import(drawing(illustrator, "595.28px"), "").2.contains("`--width 210`"));
    assert!(import(drawing("", "50"), "").2.contains("`--width 520`"));
    assert!(!import(drawing(illustrator, "210mm"), "").2.contains("--width"));
    assert!(!import(drawing("", "50"), "--width 50").2.contains("--width"));
}

#[test]
fn a_drawing_programs_invisible_boxes_share_one_line() {
    let boxes = "<rect width='9' height='9' fill='none' pointer-events='all'/>\n".repeat(40);
    let messages = import(page(&format!("<circle r='9'/>{boxes}")), "").2;
    assert!(
        messages.matches("skipped").count() == 1 && messages.contains("40 invisible"),
        "{messages}"
    );
}
