use ratatui::style::Color;
use serde_json::json;

use super::*;
use crate::protocol::{Aid, Badge, Frames, Outcome, Pile, Rule, Viewpoint};

fn crowded() -> View {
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
    view.seats[6].equipment = vec![card("Eight Trigrams", "八卦阵", "♠2"); 9];
    view
}

#[test]
fn ten_players_fit_80_by_24_in_both_languages() {
    let english = [
        "♥3/4 ▤3 you",
        "Lord",
        "Slash ♠7",
        "·Green Dragon",
        "!Lightning",
        "chained",
        "2×Field",
    ];
    let chinese = [
        "♥3/4 牌3 你",
        "主公",
        "杀♠7",
        "·青龙偃月刀",
        "!闪电",
        "横置",
        "2×田",
    ];
    for (lang, words) in [(Lang::En, english), (Lang::Zh, chinese)] {
        let rig = Rig::new(lang, crowded());
        rig.shows(&words);
        let text = rig.text();
        let left_out = 9 - text.matches(lang.pick("·Eig", "·八")).count();
        rig.shows(&[&format!("+{left_out}")]);
        let rows: Vec<&str> = text.lines().filter(|line| line.contains('┌')).collect();
        for (row, numbers) in rows.iter().zip([[8, 7, 6, 5, 4], [9, 10, 1, 2, 3]]) {
            for (place, number) in numbers.into_iter().enumerate() {
                let title = format!("{number} {}", crowded().seats[number - 1].name.get(lang));
                assert_eq!(
                    row[..row.find(&title).unwrap()].width(),
                    16 * place + 1,
                    "{text}"
                );
            }
        }
        assert_eq!(rows.len(), 2);
    }
}

#[test]
fn every_size_is_drawn_and_a_small_one_says_so() {
    let mut rig = Rig::new(Lang::Zh, crowded());
    for (width, height) in [
        (0, 0),
        (1, 1),
        (3, 40),
        (60, 20),
        (61, 21),
        (300, 90),
        (59, 24),
    ] {
        rig.resize(width, height);
    }
    rig.shows(&["终端太小：59x24"]);
    rig.resize(120, 40);
    assert_eq!(rig.text().matches("·八卦阵").count(), 9);
}

#[test]
fn colour_is_left_out_on_request() {
    let mut rig = Rig::new(Lang::En, crowded());
    let is_colored = |rig: &Rig| {
        rig.terminal
            .backend()
            .buffer()
            .content
            .iter()
            .any(|cell| cell.fg != Color::Reset)
    };
    assert!(!is_colored(&rig));
    rig.screen.has_color = true;
    rig.draw();
    assert!(is_colored(&rig));
}

#[test]
fn rules_follow_the_mouse_and_the_keys() {
    let mut rig = Rig::new(Lang::En, crowded());
    let rule = |name: &str| Rule {
        key: format!("card/{name}"),
        text: Text::same(format!("About {name}")),
        ..Rule::default()
    };
    rig.tell(ServerMessage::Rules {
        rules: ["Jink", "Lightning"].map(rule).into(),
    });
    rig.mouse(MouseEventKind::Moved, "Jink");
    rig.shows(&["About Jink"]);
    rig.keys("4I");
    rig.shows(&["Delayed: Lightning ♠A", "About Lightning"]);
}

#[test]
fn the_log_scrolls_and_nobodys_words_act_on_the_terminal() {
    let mut view = table(2);
    view.seats[1].name = Text::same("\x1b]0;x\x07\r\n\u{202e}");
    let mut rig = Rig::new(Lang::En, view);
    for number in 0..30 {
        rig.tell_json(json!({"type": "chat", "name": "Ann", "text": format!("\x1b[2J{number}.")}));
    }
    rig.shows(&["Ann: \u{fffd}[2J29."]);
    assert!(!rig.text().contains(['\x1b', '\x07', '\r', '\u{202e}']));
    rig.keys(&"⇞".repeat(20));
    rig.shows(&["[2J0."]);
}

#[test]
fn a_shared_screen_is_covered_until_the_next_person_looks() {
    let mut rig = Rig::new(Lang::En, table(3));
    rig.keys("T");
    rig.tell(ServerMessage::HandOver { seat: Seat(1) });
    rig.keys("⏎");
    rig.shows(&["press again"]);
    rig.keys("LT");
    assert_eq!(
        rig.text().split_whitespace().collect::<Vec<_>>().join(" "),
        "Pass the screen to player 2 [Enter] I am looking"
    );
    assert_eq!(rig.sent(), []);
    rig.wait(1000);
    rig.keys("⏎");
    assert_eq!(rig.sent(), [ClientMessage::Ready]);
}

#[test]
fn a_broken_file_is_shown_until_it_is_mended_and_aids_are_typed() {
    let mut rig = Rig::new(Lang::En, table(2));
    let problem = json!({"severity": "error", "report": Text::same("error\n --> a.lua:3")});
    rig.tell_json(json!({"type": "news", "kind": "problem", "lines": [], "problem": problem}));
    rig.shows(&[" --> a.lua:3"]);
    rig.tell_json(json!({"type": "news", "kind": "unchanged", "lines": []}));
    rig.shows(&["General B"]);
    rig.tell_json(json!({"type": "news", "kind": "problem", "lines": [], "problem": problem}));
    rig.tell_json(
        json!({"type": "news", "kind": "reloaded", "lines": [Text::same("Reloaded a.lua")]}),
    );
    rig.shows(&["Reloaded a.lua", "General B"]);
    rig.keys(":give 2 duel⏎R");
    let gift = Aid::Give {
        seat: Some(Seat(1)),
        what: "duel".into(),
    };
    assert_eq!(rig.sent(), [gift, Aid::Rewind].map(ClientMessage::Aid));
}

#[test]
fn keys_work_as_a_windows_console_reports_them() {
    use ratatui::crossterm::event::{KeyEvent, KeyEventKind};
    let mut rig = Rig::new(Lang::En, table(2));
    let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
    for (key, modifiers) in [('/', alt_gr), ('a', KeyModifiers::NONE)] {
        for kind in [KeyEventKind::Press, KeyEventKind::Release] {
            rig.event(Event::Key(KeyEvent::new_with_kind(
                KeyCode::Char(key),
                modifiers,
                kind,
            )));
        }
    }
    rig.keys("⏎");
    assert_eq!(rig.sent(), [ClientMessage::LookUp { text: "a".into() }]);
}

#[test]
fn the_owner_fills_starts_chats_and_plays_again() {
    let result = Some(Outcome {
        winners: vec![Seat(0)],
        line: Text::same("The lord wins"),
    });
    let mut rig = Rig::new(Lang::En, View { result, ..table(2) });
    let lobby = |stage: &str| {
        let seats = json!([{"occupant": "person", "name": "Ann", "connected": true}, {"occupant": "nobody", "connected": false}]);
        json!({"type": "lobby", "code": "K7QF2M", "game": "g", "options": {"bots": ["b"]}, "time_limit_ms": 30_000, "pace_ms": 0, "stage": stage, "owner": 0, "seats": seats, "spectators": ["Bo"]})
    };
    let choices = json!([{"id": "b", "name": Text::same("Basic"), "players": []}]);
    let settings = json!([
        {"key": "players", "name": Text::same("Players"), "kind": "number", "min": 2, "max": 9, "default": 2},
        {"key": "ban", "name": Text::same("Bans"), "kind": "many", "choices": [], "default": []},
        {"key": "bots", "name": Text::same("Bots"), "kind": "many", "choices": choices, "default": []},
    ]);
    let game = json!({"id": "g", "name": Text::same("G"), "settings": settings});
    rig.tell_json(json!({"type": "welcome", "version": 1, "games": [game]}));
    rig.tell_json(lobby("waiting"));
    rig.shows(&["Players: 2 · Bots: Basic · Time limit: 30 s"]);
    rig.shows(&["code K7QF2M", "1  Ann (you)", "2  free", "Watching: Bo"]);
    rig.keys("bCquick!⏎");
    rig.click("Start");
    rig.tell_json(lobby("over"));
    rig.shows(&["You win! The lord wins"]);
    rig.keys("s");
    let chat = ClientMessage::Chat {
        text: "quick!".into(),
    };
    assert_eq!(
        rig.sent(),
        [
            ClientMessage::FillBots,
            chat,
            ClientMessage::Start,
            ClientMessage::Start
        ]
    );
}

#[test]
fn a_replay_steps_and_changes_seat() {
    let mut rig = Rig::new(Lang::En, table(3));
    let frames = vec![Frame {
        events: Vec::new(),
        view: table(3),
    }];
    rig.tell(ServerMessage::Frames(Box::new(Frames {
        from: 4,
        total: 50,
        turns: vec![2, 19],
        frames,
        ..Frames::default()
    })));
    rig.shows(&["all cards 5/50"]);
    rig.keys("→↓3");
    let seek = |(from, viewpoint)| ClientMessage::Replay {
        code: None,
        viewpoint,
        from,
        count: None,
    };
    assert_eq!(
        rig.sent(),
        [
            (5, Viewpoint::Open),
            (19, Viewpoint::Open),
            (4, Viewpoint::Seat(Seat(2)))
        ]
        .map(seek)
    );
}

#[test]
fn a_local_table_is_shown_a_deed_at_a_time_unless_it_is_hurried() {
    let mut rig = Rig::new(Lang::En, table(2));
    for line in ["first", "second", "third", "fourth"] {
        let events = json!([{"kind": "use", "source": 1, "line": Text::same(line)}]);
        rig.tell_json(json!({"type": "update", "events": events, "view": table(2)}));
    }
    let lines_after = |rig: &mut Rig, milliseconds| {
        rig.wait(milliseconds);
        rig.tell(ServerMessage::Pong);
        rig.screen.client.log.len()
    };
    assert_eq!(
        [0, 600].map(|milliseconds| lines_after(&mut rig, milliseconds)),
        [1, 2]
    );
    rig.keys(" ");
    assert_eq!(lines_after(&mut rig, 0), 4);
}
