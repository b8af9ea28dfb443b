//! Text that is pasted on Windows, where it arrives as keys.

use std::time::Duration;

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::fixtures::{PEACH, play_offer, question, table};
use super::harness::TestScreen;
use crate::base::Lang;
use crate::frontend::terminal::screen::burst::read_burst;
use crate::protocol::{ClientMessage, ServerMessage};

fn press(code: KeyCode) -> Event {
    Event::Key(code.into())
}

fn release(code: KeyCode) -> Event {
    let kind = KeyEventKind::Release;
    Event::Key(KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind))
}

/// A press and a release for each character.
fn strokes(text: &str) -> Vec<Event> {
    let mut events = Vec::new();
    for character in text.chars() {
        let code = match character {
            '\n' => KeyCode::Enter,
            _ => KeyCode::Char(character),
        };
        events.extend([press(code), release(code)]);
    }
    events
}

/// What becomes of events that are all waiting at once.
fn burst(events: Vec<Event>) -> Vec<Event> {
    let mut events = events.into_iter();
    let first = events.next().unwrap();
    read_burst(first, |_| Ok(events.next())).unwrap()
}

fn paste(test: &mut TestScreen, text: &str) {
    for event in burst(strokes(text)) {
        test.input(event);
    }
}

fn screen_with_question(takes_text: bool) -> TestScreen {
    let mut message = question("play", vec![play_offer(PEACH, &[])]);
    if let ServerMessage::Question(question) = &mut message {
        question.takes_text = takes_text;
    }
    let mut test = TestScreen::new(Lang::En, table(4));
    test.receive(message);
    test.wait_until_answerable();
    test
}

#[test]
fn a_paste_neither_answers_nor_quits() {
    for text in ["c\n", "no", "qq", "\n\n", "Rn", "杀n"] {
        let mut test = screen_with_question(false);
        paste(&mut test, text);
        assert_eq!(test.take_sent(), [], "{text}");
        assert!(!test.screen.should_exit, "{text}");
        test.assert_shows(&["Pasted text is ignored"]);
    }
}

#[test]
fn a_paste_fills_the_input_line_and_does_not_send_it() {
    let mut test = screen_with_question(false);
    paste(&mut test, "/");
    paste(&mut test, "曹操\n");
    assert_eq!(test.take_sent(), []);
    paste(&mut test, "\n");
    let text = "曹操".into();
    assert_eq!(test.take_sent(), [ClientMessage::LookUp { text }]);
}

#[test]
fn the_words_of_an_input_method_begin_a_typed_answer() {
    let mut test = screen_with_question(true);
    paste(&mut test, "小王大王");
    test.assert_shows(&["Answer: 小王大王"]);
}

#[test]
fn single_held_and_special_keys_stay_keys() {
    let [a, b] = ['a', 'b'].map(KeyCode::Char);
    assert_eq!(burst(strokes("a")), [press(a)]);
    assert_eq!(burst(strokes("？")), [press(KeyCode::Char('？'))]);
    assert_eq!(burst(vec![release(a), press(b)]), [press(b)]);
    assert_eq!(burst(vec![press(a); 3]), vec![press(a); 3]);
    let arrows = vec![press(KeyCode::Left), press(KeyCode::Up), press(a)];
    assert_eq!(burst(arrows.clone()), arrows);
}

#[test]
fn chinese_text_is_whole_with_only_presses_or_only_releases() {
    let code = KeyCode::Char('杀');
    for event in [press(code), release(code)] {
        assert_eq!(burst(vec![event; 2]), [Event::Paste("杀杀".into())]);
    }
}

#[test]
fn only_ctrl_c_and_other_input_get_through_a_paste() {
    let ctrl_c = Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL));
    let resize = Event::Resize(80, 24);
    let mut events = strokes("a");
    events.extend([resize.clone(), press(KeyCode::Esc), ctrl_c.clone()]);
    events.extend(strokes("b"));
    assert_eq!(burst(events), [Event::Paste("ab".into()), resize, ctrl_c]);
}

#[test]
fn a_gap_that_would_part_two_keys_does_not_part_a_paste() {
    let read_with_late_enter = |text| {
        let mut waiting = strokes(text).into_iter();
        let mut late = Some(press(KeyCode::Enter));
        let first = waiting.next().unwrap();
        let next_event = |timeout| {
            let has_come = timeout >= Duration::from_millis(30);
            Ok(waiting.next().or_else(|| late.take_if(|_| has_come)))
        };
        read_burst(first, next_event).unwrap()
    };
    assert_eq!(read_with_late_enter("a"), [press(KeyCode::Char('a'))]);
    assert_eq!(read_with_late_enter("ab"), [Event::Paste("ab\n".into())]);
}

#[test]
fn endless_other_input_does_not_hold_a_key_back() {
    let key = press(KeyCode::Enter);
    let events = read_burst(key.clone(), |_| Ok(Some(Event::FocusGained))).unwrap();
    assert_eq!(events[0], key);
}
