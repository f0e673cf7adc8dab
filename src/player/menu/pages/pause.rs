//! The menu of a game that has been paused, and the pages that leave it or come back to it.

use super::{Canvas, way_out};
use crate::{
    format::{numerals::grouped, terminal::cut},
    lab::{Aim, Feed},
    level::Level,
    physics::Flipper,
    player::{
        menu::{
            form::{cut_bars, readable},
            item::{Item, Look, ROW},
            model::{Choice, Page, Setting},
        },
        platform_request::RequestKind,
        state::Session,
        ui::Cut,
    },
};

impl Canvas<'_, '_> {
    pub(super) fn paused(&mut self) {
        let options = self.options;
        let (is_replay, is_over) = (*options.session == Session::Replay, options.ending.is_some());
        let body = self.panel(if is_replay {
            "Replay"
        } else if is_over {
            "Menu"
        } else {
            "Paused"
        });
        let is_game = options.level().is_some_and(Level::is_game);
        let has_flipper =
            options.level().is_some_and(|level| level.parts_of::<Flipper>().next().is_some());
        let (last, way_out) = way_out();
        let rows = [
            (!is_over, "Resume", Choice::Resume),
            (is_replay, "Watch again", Choice::WatchAgain),
            (is_game, "New game", Choice::Go(Page::NewGame)),
            (!is_game, "Start again", Choice::Play),
            (true, "Choose a table", Choice::Go(Page::Tables)),
            (is_game, "Rules and goals", Choice::Go(Page::Rules)),
            (is_game, "High scores", Choice::Go(Page::Scores)),
            (is_game && has_flipper, "Practise a shot", Choice::Go(Page::Practice)),
            (is_replay || is_over, "Replays", Choice::Go(Page::Replays)),
            (options.may_edit(), "Edit this table", Choice::Edit),
            (
                options.platform.is_some(),
                "Share this table",
                Choice::PlatformRequest(RequestKind::Share),
            ),
            (true, "Settings", Choice::Go(Page::Settings)),
            (true, last, way_out),
        ];
        let item = |(_, label, choice)| {
            let row = Item::row(label, choice);
            match choice {
                Choice::Go(Page::Tables) if options.would_lose_game() => {
                    row.detailed("This ends your game")
                }
                Choice::Go(Page::Tables) | Choice::Quit
                    if options.stakes.has_game() && !options.would_lose_game() =>
                {
                    row.detailed("Your game will wait for you")
                }
                _ => row,
            }
        };
        self.form.list(body, &Vec::from_iter(rows.into_iter().filter(|row| row.0).map(item)));
    }

    /// It is also the question that comes before a game is given up.
    pub(super) fn new_game(&mut self) {
        let (options, has_game) = (self.options, self.options.stakes.has_game());
        let mut body = self.form.panel(self.area, "New game", None, self.usual_hint());
        let foot = body.cut_bottom(ROW);
        let warning = "A new game ends the one that you are playing.";
        let mut items = Vec::from_iter(has_game.then(|| Item::note(warning)));
        items.extend([
            Item::stepper("Game mode", options.next_list().mode(), Choice::Mode),
            Item::stepper("Players", options.next.players, Choice::Players),
            Item::stepper("Game speed", options.preferences.speed, Choice::Set(Setting::Speed)),
        ]);
        if has_game {
            self.form.say(warning);
            self.form.preferred = Some(Choice::Back);
        }
        self.form.list(body, &items);
        let back = Item::button(if has_game { "Keep my game" } else { "Back" }, Choice::Back);
        self.form.bar(foot, [back, Item::primary("Play", Choice::Play)]);
    }

    pub(super) fn suspended(&mut self) {
        let options = self.options;
        let mut body = self.panel("Go on with your game?");
        let bars = cut_bars(&mut body);
        let (mut items, mut lower) = (Vec::new(), Vec::new());
        if let Some(level) = options.level()
            && let Some(game) = options.suspended.on(level)
        {
            items.push(Item::new(Look::Row, level.name()).detailed(game.list.title()));
            items.extend((1..).zip(&game.scores).map(|(player, &score)| {
                Item::new(Look::Fact, format!("Player {player}")).valued(grouped(score))
            }));
            items.push(Item::note(
                "It goes on from where you left it, and is paused until you are ready.",
            ));
            self.form.say(level.name());
            lower.push(Item::primary("Go on", Choice::GoOn));
        }
        self.form.flow([body], &items);
        let give_up = if *options.session == Session::Attract { "Give it up" } else { "New game" };
        let upper = vec![
            Item::button("Choose a table", Choice::Go(Page::Tables)),
            Item::button(give_up, Choice::GiveUp),
        ];
        self.form.bars(bars, upper, lower);
    }

    pub(super) fn practice(&mut self) {
        let body = self.panel("Practise a shot");
        let drill = |(place, aim): (usize, &Aim)| {
            let running = if aim.delivery.feed == Feed::Cradle { "" } else { ", running" };
            let label = format!("{}{running}", cut(aim.part.as_str(), 30));
            Item::row(label, Choice::Drill(place)).valued(format!("{} ms", aim.window_ms))
        };
        let items = match self.options.drills() {
            None => readable([Item::note("Finding the shots…")]),
            Some([]) => readable([Item::note("No flip makes a shot")]),
            Some(aims) => aims.iter().enumerate().map(drill).collect(),
        };
        self.form.list(body, &items);
    }
}
