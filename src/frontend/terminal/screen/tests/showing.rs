//! What the screen shows, and the keys that don't answer a question.

use itertools::Itertools;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::style::Color;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::fixtures::{card, table};
use super::harness::TestScreen;
use crate::base::{Lang, Seat, Text};
use crate::protocol::{
    Aid, Badge, ClientMessage, Frame, Frames, Outcome, Pile, Rule, ServerMessage, Term, View,
    Viewpoint,
};

/// One seat of the crowded table has this many armours, more than a small screen has room for.
const ARMOR_COUNT: usize = 9;

/// Ten seats, with one of everything that a seat can show.
fn crowded_table() -> View {
    let mut view = table(10);
    for seat in &mut view.seats {
        seat.color = Some("#b8452f".into());
        seat.equipment = vec![card("Green Dragon Blade", "青龙偃月刀", "♠5")];
    }
    view.seats[3].delayed = vec![card("Lightning", "闪电", "♠A")];
    view.seats[4].badges = vec![Badge {
        term: Term::new("chained", text!("chained", "横置")),
        ..Badge::default()
    }];
    view.seats[5].piles = vec![Pile {
        name: text!("Field", "田"),
        count: 2,
        ..Pile::default()
    }];
    view.seats[6].equipment = vec![card("Eight Trigrams", "八卦阵", "♠2"); ARMOR_COUNT];
    view
}

/// The row must have the titles of these seats, evenly spaced over 80 columns.
#[track_caller]
fn assert_seat_titles(row: &str, numbers: [usize; 5], lang: Lang) {
    let view = crowded_table();
    let seat_width = 80 / numbers.len();
    for (position, number) in numbers.into_iter().enumerate() {
        let title = format!("{number} {}", view.seats[number - 1].name.get(lang));
        let (before_title, _) = row.split_once(&title).expect(row);
        assert_eq!(before_title.width(), seat_width * position + 1, "{row}");
    }
}

#[test]
fn ten_players_fit_80_by_24_in_both_languages() {
    for lang in [Lang::En, Lang::Zh] {
        let test = TestScreen::new(lang, crowded_table());
        test.assert_shows(&[
            lang.pick("♥3/4 ▤3 you", "♥3/4 牌3 你"),
            lang.pick("Lord", "主公"),
            lang.pick("Slash ♠7", "杀♠7"),
            lang.pick("·Green Dragon", "·青龙偃月刀"),
            lang.pick("!Lightning", "!闪电"),
            lang.pick("chained", "横置"),
            lang.pick("2×Field", "2×田"),
        ]);

        let text = test.text();
        let armors_shown = text.matches(lang.pick("·Eig", "·八")).count();
        test.assert_shows(&[&format!("+{}", ARMOR_COUNT - armors_shown)]);

        let rows: Vec<&str> = text.lines().filter(|line| line.contains('┌')).collect();
        assert_eq!(rows.len(), 2, "{text}");
        assert_seat_titles(rows[0], [8, 7, 6, 5, 4], lang);
        assert_seat_titles(rows[1], [9, 10, 1, 2, 3], lang);
    }
}

#[test]
fn every_size_is_drawn_and_a_small_one_says_so() {
    let mut test = TestScreen::new(Lang::Zh, crowded_table());
    for (width, height) in [(0, 0), (1, 1), (3, 40), (60, 20), (61, 21), (300, 90)] {
        test.resize(width, height);
    }
    test.resize(59, 24);
    test.assert_shows(&["终端太小：59x24"]);
    test.resize(120, 40);
    assert_eq!(test.text().matches("·八卦阵").count(), ARMOR_COUNT);
}

fn shows_color(test: &TestScreen) -> bool {
    test.buffer()
        .content
        .iter()
        .any(|cell| cell.fg != Color::Reset)
}

#[test]
fn colour_is_left_out_on_request() {
    let mut test = TestScreen::new(Lang::En, crowded_table());
    assert!(!shows_color(&test));
    test.screen.has_color = true;
    test.draw();
    assert!(shows_color(&test));
}

fn card_rule(name: &str) -> Rule {
    Rule {
        key: format!("card/{name}"),
        text: Text::same(format!("About {name}")),
        ..Rule::default()
    }
}

#[test]
fn rules_follow_the_mouse_and_the_keys() {
    let mut test = TestScreen::new(Lang::En, crowded_table());
    let rules = vec![card_rule("Jink"), card_rule("Lightning")];
    test.receive(ServerMessage::Rules { rules });
    test.hover("Jink");
    test.assert_shows(&["About Jink"]);
    test.press("4I");
    test.assert_shows(&["Delayed: Lightning ♠A", "About Lightning"]);
}

#[test]
fn the_log_scrolls_and_nobodys_words_act_on_the_terminal() {
    let mut view = table(2);
    view.seats[1].name = Text::same("\x1b]0;x\x07\r\n\u{202e}");
    let mut test = TestScreen::new(Lang::En, view);
    for number in 0..30 {
        let text = format!("\x1b[2J{number}.");
        test.receive_json(json!({"type": "chat", "name": "Ann", "text": text}));
    }
    test.assert_shows(&["Ann: \u{fffd}[2J29.", "\u{fffd}]0;x"]);
    assert!(!test.text().contains(['\x1b', '\x07', '\r', '\u{202e}']));
    test.press(&"⇞".repeat(20));
    test.assert_shows(&["[2J0."]);
}

#[test]
fn a_shared_screen_is_covered_until_the_next_person_looks() {
    let mut test = TestScreen::new(Lang::En, table(3));
    test.press("T");
    test.receive(ServerMessage::HandOver { seat: Seat(1) });
    test.press("⏎");
    test.assert_shows(&["press again"]);
    test.press("LT");
    let all_words = test.text().split_whitespace().join(" ");
    assert_eq!(
        all_words,
        "Pass the screen to player 2 [Enter] I am looking"
    );
    assert_eq!(test.take_sent(), []);

    test.wait_until_answerable();
    test.press("⏎");
    assert_eq!(test.take_sent(), [ClientMessage::Ready]);
}

#[test]
fn a_broken_file_is_shown_until_it_is_mended_and_aids_are_typed() {
    let report = Text::same("error\n --> a.lua:3");
    let problem = json!({"severity": "error", "report": report});
    let broken = json!({"type": "news", "kind": "problem", "lines": [], "problem": problem});

    let mut test = TestScreen::new(Lang::En, table(2));
    test.receive_json(broken.clone());
    test.assert_shows(&[" --> a.lua:3"]);
    test.receive_json(json!({"type": "news", "kind": "unchanged", "lines": []}));
    test.assert_shows(&["General B"]);

    test.receive_json(broken);
    test.assert_shows(&[" --> a.lua:3"]);
    let line = Text::same("Reloaded a.lua");
    test.receive_json(json!({"type": "news", "kind": "reloaded", "lines": [line]}));
    test.assert_shows(&["Reloaded a.lua", "General B"]);

    test.press(":give 2 duel⏎R");
    let give = Aid::Give {
        seat: Some(Seat(1)),
        what: "duel".into(),
    };
    assert_eq!(
        test.take_sent(),
        [give, Aid::Rewind].map(ClientMessage::Aid)
    );
}

fn press_and_release(test: &mut TestScreen, key: char, modifiers: KeyModifiers) {
    for kind in [KeyEventKind::Press, KeyEventKind::Release] {
        let event = KeyEvent::new_with_kind(KeyCode::Char(key), modifiers, kind);
        test.input(Event::Key(event));
    }
}

#[test]
fn keys_work_as_a_windows_console_reports_them() {
    let mut test = TestScreen::new(Lang::En, table(2));
    let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
    press_and_release(&mut test, '/', alt_gr);
    press_and_release(&mut test, 'a', KeyModifiers::NONE);
    test.press("⏎");
    assert_eq!(
        test.take_sent(),
        [ClientMessage::LookUp { text: "a".into() }]
    );
}

/// It offers one game, which has a setting of a number and two of lists.
fn welcome_message() -> Value {
    let players = json!({
        "key": "players", "name": Text::same("Players"),
        "kind": "number", "min": 2, "max": 9, "default": 2,
    });
    let bans = json!({
        "key": "ban", "name": Text::same("Bans"),
        "kind": "many", "choices": [], "default": [],
    });
    let basic_bot = json!({"id": "b", "name": Text::same("Basic"), "players": []});
    let bots = json!({
        "key": "bots", "name": Text::same("Bots"),
        "kind": "many", "choices": [basic_bot], "default": [],
    });
    let game = json!({"id": "g", "name": Text::same("G"), "settings": [players, bans, bots]});
    json!({"type": "welcome", "version": 1, "games": [game]})
}

fn lobby_message(stage: &str) -> Value {
    json!({
        "type": "lobby",
        "code": "K7QF2M",
        "game": "g",
        "options": {"bots": ["b"]},
        "time_limit_ms": 30_000,
        "pace_ms": 0,
        "stage": stage,
        "owner": 0,
        "seats": [
            {"occupant": "person", "name": "Ann", "connected": true},
            {"occupant": "nobody", "connected": false},
        ],
        "spectators": ["Bo"],
    })
}

#[test]
fn the_owner_fills_starts_chats_and_plays_again() {
    let mut view = table(2);
    view.result = Some(Outcome {
        winners: vec![Seat(0)],
        line: Text::same("The lord wins"),
    });
    let mut test = TestScreen::new(Lang::En, view);
    test.receive_json(welcome_message());
    test.receive_json(lobby_message("waiting"));
    test.assert_shows(&["Players: 2 · Bots: Basic · Time limit: 30 s"]);
    test.assert_shows(&["code K7QF2M", "1  Ann (you)", "2  free", "Watching: Bo"]);

    test.press("b");
    assert_eq!(test.take_sent(), [ClientMessage::FillBots]);
    test.press("Cquick!⏎");
    let text = "quick!".to_string();
    assert_eq!(test.take_sent(), [ClientMessage::Chat { text }]);
    test.click("Start");
    assert_eq!(test.take_sent(), [ClientMessage::Start]);

    test.receive_json(lobby_message("over"));
    test.assert_shows(&["You win! The lord wins"]);
    test.press("s");
    assert_eq!(test.take_sent(), [ClientMessage::Start]);
}

fn replay_request(from: usize, viewpoint: Viewpoint) -> ClientMessage {
    ClientMessage::Replay {
        code: None,
        viewpoint,
        from,
        count: None,
    }
}

#[test]
fn a_replay_steps_and_changes_seat() {
    let mut test = TestScreen::new(Lang::En, table(3));
    let frame = Frame {
        events: Vec::new(),
        view: table(3),
    };
    test.receive(ServerMessage::Frames(Box::new(Frames {
        from: 4,
        total: 50,
        turns: vec![2, 19],
        frames: vec![frame],
        ..Frames::default()
    })));
    test.assert_shows(&["all cards 5/50"]);

    test.press("→");
    assert_eq!(test.take_sent(), [replay_request(5, Viewpoint::Open)]);
    test.press("↓");
    assert_eq!(test.take_sent(), [replay_request(19, Viewpoint::Open)]);
    test.press("3");
    assert_eq!(
        test.take_sent(),
        [replay_request(4, Viewpoint::Seat(Seat(2)))]
    );
}

/// Lets the screen read what it will, and returns the length of its log.
fn log_length(test: &mut TestScreen) -> usize {
    test.receive(ServerMessage::Pong);
    test.screen.client.log.len()
}

#[test]
fn a_local_table_is_shown_an_action_at_a_time_unless_the_pauses_are_skipped() {
    let mut test = TestScreen::new(Lang::En, table(2));
    for line in ["first", "second", "third", "fourth"] {
        let event = json!({"kind": "use", "source": 1, "line": Text::same(line)});
        test.receive_json(json!({"type": "update", "events": [event], "view": table(2)}));
    }
    assert_eq!(log_length(&mut test), 1);
    test.wait_ms(600);
    assert_eq!(log_length(&mut test), 2);
    test.press(" ");
    assert_eq!(log_length(&mut test), 4);
}
