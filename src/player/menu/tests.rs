//! Every page fits every window, with the longest texts, and every device reaches all of it.

use bevy::{prelude::*, window::PrimaryWindow};

use super::{
    choices::Navigator,
    model::{Choice, Menu, Move, Page},
};
use crate::{
    game::{Challenge, Game, Phase},
    level::{BuiltIn, LevelSource, LevelSourcePlugin},
    player::{
        Device, Home, Opening, PlayerPlugin, Preferences, Screen,
        games::results::end_game,
        layout::screens,
        session::{self, NextGame},
        ui::{Label, Mark},
    },
    table::Table,
};

const PAGES: [Page; 13] = {
    use Page::*;
    [
        GameOver, Initials, Scores, Replays, Paused, NewGame, Rules, Practice, Settings, Keys,
        Suspended, Tables, Table,
    ]
};

/// A game for four on a table, which has just ended with scores of eleven digits. Its folders come with it.
fn finished(table: &'static BuiltIn) -> (App, tempfile::TempDir) {
    let (mut app, folder) = (App::new(), tempfile::tempdir().unwrap());
    app.insert_resource(Home::at(folder.path()))
        .add_plugins((
            MinimalPlugins,
            WindowPlugin::default(),
            LevelSourcePlugin,
            AssetPlugin::default(),
        ))
        .add_plugins(PlayerPlugin(Opening::Level(LevelSource::BuiltIn(table))))
        .insert_resource(NextGame { players: 4, challenge: Some(Challenge::ThreeMinutes) });
    while !app.world().contains_resource::<Table>() {
        app.update();
    }
    app.world_mut().resource_mut::<Preferences>().speed = 110.into();
    app.world_mut().resource_mut::<Preferences>().initials = "WWW".into();
    for _ in 0..3 {
        session::new_game(app.world_mut());
        app.update();
        let Some(game) = app.world().get_resource::<Game>() else { break };
        let mut game = serde_json::to_value(game).unwrap();
        (0..4).for_each(|player| game["players"][player]["score"] = 88_888_888_888_u64.into());
        let mut game: Game = serde_json::from_value(game).unwrap();
        game.phase = Phase::Over;
        app.insert_resource(game);
        end_game(app.world_mut());
        app.update();
    }
    (app, folder)
}

/// Opens a page in a window of this `size`, and calls `check` after each step down through its widgets.
fn visit(app: &mut App, page: Page, size: Vec2, device: Device, check: impl Fn(&Menu)) {
    let world = app.world_mut();
    let mut window =
        world.query_filtered::<&mut Window, With<PrimaryWindow>>().single_mut(world).unwrap();
    window.resolution.set(size.x, size.y);
    world.insert_resource(device);
    world.insert_resource(Menu::new(Page::GameOver, default()));
    world.resource_mut::<NextState<Screen>>().into_inner().set_if_neq(Screen::Menu);
    let open = |In(page): In<Page>, mut navigator: Navigator| match page {
        Page::Tables => navigator.menu.turn_to(page, None),
        page => navigator.choose(Choice::Go(page), false),
    };
    world.run_system_cached_with(open, page).unwrap();
    app.update();
    // A step through the tables would select another, so they are scrolled.
    let step = |mut navigator: Navigator| {
        let next = navigator.menu.scroll.first + 1;
        if navigator.menu.page == Page::Tables {
            navigator.scroll_to(next)
        } else {
            navigator.make(Move::Next)
        }
        navigator.lay_out();
    };
    for _ in 0..=app
        .world()
        .resource::<Menu>()
        .widgets
        .iter()
        .filter(|widget| widget.line.is_some())
        .count()
    {
        check(app.world().resource());
        app.world_mut().run_system_cached(step).unwrap();
    }
}

fn on_every_page(tables: &'static [BuiltIn], check: impl Fn(&Menu, Rect, Device, &str)) {
    for table in tables {
        let (mut app, _folder) = finished(table);
        for size in screens() {
            for (page, device) in
                PAGES.into_iter().flat_map(|page| [(page, Device::Touch), (page, Device::Keyboard)])
            {
                let (window, case) = (
                    Rect::from_corners(Vec2::ZERO, size).inflate(0.1),
                    format!("{page:?} of {} at {size} by {device:?}", table.name),
                );
                visit(&mut app, page, size, device, |menu| check(menu, window, device, &case));
            }
        }
    }
}

#[test]
fn no_words_are_cut_off_or_lie_on_others() {
    on_every_page(BuiltIn::ALL, |menu, window, _, case| {
        let labels = Vec::from_iter(
            menu.marks
                .iter()
                .filter_map(|mark| if let Mark::Words(label) = mark { Some(label) } else { None }),
        );
        for (place, label) in labels.iter().enumerate() {
            assert!(label.is_whole && window.union(label.area) == window, "{case}: {label:?}");
            let is_apart = |other: &&&Label| {
                other.lines == [""]
                    || label.lines == [""]
                    || label.area.inflate(-0.1).intersect(other.area).is_empty()
            };
            assert_eq!(
                labels[..place].iter().find(|other| !is_apart(other)),
                None,
                "{case}: {label:?}"
            );
        }
    });
}

#[test]
fn whatever_has_the_focus_is_in_view() {
    on_every_page(&BuiltIn::ALL[5..6], |menu, window, _, case| {
        let area = menu.focused().and_then(|widget| widget.area).expect(case);
        assert_eq!(window.union(area), window, "{case}");
    });
}

#[test]
fn whatever_a_finger_can_choose_suits_a_thumb() {
    on_every_page(&BuiltIn::ALL[5..6], |menu, _, device, case| {
        let does_something = |choice| !matches!(choice, Choice::Read(_) | Choice::ScrollTo(_));
        for widget in menu
            .widgets
            .iter()
            .filter(|widget| device == Device::Touch && does_something(widget.choice))
        {
            assert!(
                widget.area.is_none_or(|area| area.size().min_element() >= 43.9),
                "{case}: {widget:?}"
            );
        }
    });
}

#[test]
fn the_map_of_the_rules_is_most_of_a_phones_width() {
    let (mut app, _folder) = finished(&BuiltIn::ALL[6]);
    visit(&mut app, Page::Rules, Vec2::new(360.0, 548.0), Device::Touch, |menu| {
        assert!(menu.marks.iter().any(|mark| matches!(mark, Mark::Picture(area, _) if area.width() > 320.0 && area.height() > 230.0)));
    });
}

#[test]
fn the_arrows_or_a_gamepad_reach_whatever_can_be_chosen() {
    let (mut app, _folder) = finished(&BuiltIn::ALL[5]);
    // A step through the tables would select another.
    for page in PAGES.into_iter().filter(|page| *page != Page::Tables) {
        visit(&mut app, page, Vec2::new(1280.0, 720.0), Device::Gamepad, |_| {});
        let wander = |mut navigator: Navigator| {
            let (mut random, mut reached) = (fastrand::Rng::with_seed(1), Vec::new());
            let choices = |menu: &Menu| {
                Vec::from_iter(
                    menu.widgets
                        .iter()
                        .filter(|widget| widget.line.is_some())
                        .map(|widget| widget.choice),
                )
            };
            // Left and right also change values, and so what a page has.
            let mut wanted = choices(&navigator.menu);
            // It takes each way several times over, to get to the middle of a list.
            let run = |_| {
                vec![
                    [Move::Up, Move::Down, Move::Left, Move::Right][random.usize(..4)];
                    random.usize(1..7)
                ]
            };
            for step in (0..500).flat_map(run) {
                navigator.make(step);
                navigator.lay_out();
                reached.extend(navigator.menu.focused().map(|widget| widget.choice));
                let there = choices(&navigator.menu);
                wanted.retain(|choice| there.contains(choice));
            }
            assert!(!wanted.is_empty());
            Vec::from_iter(wanted.into_iter().filter(|choice| !reached.contains(choice)))
        };
        assert_eq!(app.world_mut().run_system_cached(wander).unwrap(), [], "{page:?}");
    }
}
