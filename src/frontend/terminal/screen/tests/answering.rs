//! Each kind of question is answered with the keys and with the mouse.

use super::fixtures::{
    FACE_DOWN, JINK, PEACH, QUESTION_ID, SLASH, WHOLE_HAND, card, choose_offer, one_target_of,
    play_offer, question, selection, simple_offer, table,
};
use super::harness::TestScreen;
use crate::base::{Lang, Seat, Text};
use crate::protocol::{
    CardKey, ClientMessage, Closing, Offer, OfferKind, OfferOption, Picking, Place, PoolCard,
    Question, Selection, ServerMessage, Term, Zone,
};

/// A table of ten, with a question that is ready for its answer.
fn screen_with(question: &ServerMessage) -> TestScreen {
    let mut test = TestScreen::new(Lang::En, table(10));
    test.receive(question.clone());
    test.wait_until_answerable();
    test
}

fn answer(selection: &Selection) -> ClientMessage {
    ClientMessage::Answer {
        question: QUESTION_ID,
        selection: selection.clone(),
    }
}

/// Each sequence of keys, on a screen of its own, must send this answer and nothing else.
#[track_caller]
fn assert_keys_answer(question: &ServerMessage, sequences: &[&str], expected: &Selection) {
    for keys in sequences {
        let mut test = screen_with(question);
        test.press(keys);
        assert_eq!(
            test.take_sent(),
            [answer(expected)],
            "{keys}\n{}",
            test.text()
        );
    }
}

/// Clicks on these words, and then on OK, must send this answer and nothing else.
#[track_caller]
fn assert_clicks_answer(question: &ServerMessage, clicks: &[&str], expected: &Selection) {
    let mut test = screen_with(question);
    for words in clicks {
        test.click(words);
    }
    test.click("OK");
    assert_eq!(test.take_sent(), [answer(expected)]);
}

#[test]
fn a_card_is_played_on_a_target_and_either_can_be_changed() {
    let offers = vec![play_offer(SLASH, &[1, 9]), play_offer(PEACH, &[])];
    let question = question("play", offers);
    let expected = selection(0, &[SLASH], &[9]);
    let sequences = ["a0⏎", "⏎⇥⏎⏎", "a20y", "ca0⏎", "a2⎋0⏎", "a50⏎"];
    assert_keys_answer(&question, &sequences, &expected);
    assert_clicks_answer(&question, &["Peach", "Slash", "General J"], &expected);

    let mut test = screen_with(&question);
    test.assert_shows(&["[a]Slash", "    Jink", "[c]Peach"]);
    test.press("a");
    test.assert_shows(&["✓a Slash", "Targets 0/1"]);
    test.assert_shows(&["[2]General B", "3 General C", "[10]General J"]);
}

#[test]
fn the_only_target_is_filled_in_but_the_only_card_of_a_play_phase_is_not() {
    let question = question("play", vec![play_offer(SLASH, &[4])]);
    let expected = selection(0, &[SLASH], &[4]);
    assert_keys_answer(&question, &["a⏎"], &expected);
    assert_clicks_answer(&question, &["Slash"], &expected);

    let mut test = screen_with(&question);
    test.press("ya⎋y");
    assert_eq!(test.take_sent(), []);
    test.click("No thanks");
    assert_eq!(
        test.take_sent(),
        [ClientMessage::Decline {
            question: QUESTION_ID
        }]
    );
}

#[test]
fn many_conversions_open_from_their_skill_or_from_a_card() {
    let mut offers = Vec::new();
    for number in 0..30 {
        offers.push(Offer {
            kind: OfferKind::Convert,
            label: Text::same(format!("1 card as Trick{number:02}")),
            skill: Some(Term::new("feint", Text::same("Feint"))),
            ..choose_offer(&[SLASH, JINK], 1)
        });
    }
    offers.push(play_offer(SLASH, &[]));
    let question = question("play", offers);

    let third = selection(2, &[JINK], &[]);
    assert_keys_answer(&question, &["bc⏎", "b⇥⇥⏎⏎", "ccb⏎"], &third);
    assert_clicks_answer(&question, &["Jink", "Trick02"], &third);

    let last = selection(29, &[JINK], &[]);
    let tabs_to_last = format!("b{}⏎⏎", "⇥".repeat(29));
    assert_keys_answer(&question, &[&tabs_to_last], &last);
    assert_clicks_answer(&question, &["Feint…", "Trick29", "Jink"], &last);

    let first = selection(0, &[SLASH], &[]);
    assert_keys_answer(&question, &["ac⏎⏎"], &first);
    assert_clicks_answer(&question, &["Slash", "Feint…", "Trick00"], &first);
}

#[test]
fn a_card_can_be_recast_instead() {
    let recast = Offer {
        kind: OfferKind::Recast,
        label: Text::same("Recast it"),
        ..play_offer(SLASH, &[])
    };
    let question = question("play", vec![play_offer(SLASH, &[1, 2]), recast]);
    let expected = selection(1, &[SLASH], &[]);
    assert_keys_answer(&question, &["b⏎", "ab⏎"], &expected);
    assert_clicks_answer(&question, &["Slash", "Recast"], &expected);
}

#[test]
fn triggers_are_confirmed_or_chosen() {
    let first = simple_offer(OfferKind::Invoke, "Invoke One");
    let second = simple_offer(OfferKind::Invoke, "Invoke Two");

    let one_trigger = question("trigger", vec![first.clone()]);
    let expected = selection(0, &[], &[]);
    assert_keys_answer(&one_trigger, &["⏎", "y"], &expected);
    assert_clicks_answer(&one_trigger, &[], &expected);

    let two_triggers = question("trigger", vec![first, second]);
    let expected = selection(1, &[], &[]);
    assert_keys_answer(&two_triggers, &["b⏎", "→⏎⏎"], &expected);
    assert_clicks_answer(&two_triggers, &["Invoke Two"], &expected);
}

#[test]
fn a_general_or_any_other_option_is_chosen() {
    let mut offer = Offer {
        picking: Picking::Free,
        ..Offer::default()
    };
    for id in ["Ann", "Bob", "Cyd"] {
        offer.options.push(OfferOption {
            term: Term::new(id, Text::same(id)),
            details: vec![Text::same("Wei, 4 hp, and a skill or two or three")],
        });
    }
    let question = question("general", vec![offer]);
    let expected = Selection {
        option: Some("Bob".into()),
        ..Selection::default()
    };
    assert_keys_answer(&question, &["b⏎", "↓⏎⏎", "cb⏎"], &expected);
    assert_clicks_answer(&question, &["Bob"], &expected);
}

#[test]
fn a_face_down_card_is_picked() {
    let question = question("pick", vec![choose_offer(&FACE_DOWN, 1)]);
    let expected = selection(0, &[FACE_DOWN[1]], &[]);
    assert_keys_answer(&question, &["e⏎", "de⏎"], &expected);
    assert_clicks_answer(&question, &["[e]▒"], &expected);
}

#[test]
fn a_card_is_picked_for_a_pindian() {
    let question = question("pindian", vec![choose_offer(&WHOLE_HAND, 1)]);
    let expected = selection(0, &[JINK], &[]);
    assert_keys_answer(&question, &["b⏎", "→ ⏎"], &expected);
    assert_clicks_answer(&question, &["Jink"], &expected);
}

#[test]
fn some_or_all_cards_are_discarded() {
    let discard_two = question("discard", vec![choose_offer(&WHOLE_HAND, 2)]);
    let expected = selection(0, &[JINK, PEACH], &[]);
    assert_keys_answer(&discard_two, &["bc⏎", "→⏎⏎⏎", "abac⏎"], &expected);
    assert_clicks_answer(&discard_two, &["Jink", "Peach"], &expected);

    let discard_all = question("discard", vec![choose_offer(&WHOLE_HAND, 3)]);
    let expected = selection(0, &WHOLE_HAND, &[]);
    assert_keys_answer(&discard_all, &["⏎"], &expected);
    assert_clicks_answer(&discard_all, &[], &expected);
}

#[test]
fn ordered_cards_show_their_order() {
    let mut offer = choose_offer(&WHOLE_HAND, 3);
    offer.ordered = true;
    let question = question("arrange", vec![offer]);
    let expected = selection(0, &[PEACH, SLASH, JINK], &[]);
    assert_keys_answer(&question, &["ca⏎", "cb⎋a⏎"], &expected);
    assert_clicks_answer(&question, &["Peach", "Slash"], &expected);

    let mut test = screen_with(&question);
    test.press("ca");
    test.assert_shows(&["Slash ♠7 #2", "Jink ♦2 #3", "Peach ♥3 #1"]);
}

/// The screen must have asked what may follow `cards`. The reply offers `more_cards` and targets.
#[track_caller]
fn reply_to_select(test: &mut TestScreen, cards: &[CardKey], more_cards: &[CardKey]) {
    let selection = selection(0, cards, &[]);
    let select = ClientMessage::Select {
        question: QUESTION_ID,
        selection: selection.clone(),
    };
    assert_eq!(test.take_sent(), [select]);

    let mut next = one_target_of(&[1, 2]);
    next.cards = more_cards.into();
    test.receive(ServerMessage::Next {
        question: QUESTION_ID,
        selection,
        next,
    });
}

#[test]
fn sharing_asks_the_table_after_each_card_and_loses_no_input_meanwhile() {
    let mut offer = choose_offer(&[SLASH, JINK], 1);
    offer.cards.max = 2;
    offer.picking = Picking::Stepwise;
    let question = question("share", vec![offer]);

    let mut by_keys = screen_with(&question);
    by_keys.press("ba3⏎");
    let mut by_mouse = screen_with(&question);
    for words in ["Jink", "Slash", "General C", "OK"] {
        by_mouse.click(words);
    }

    let expected = selection(0, &[JINK, SLASH], &[2]);
    for mut test in [by_keys, by_mouse] {
        reply_to_select(&mut test, &[JINK], &[SLASH]);
        reply_to_select(&mut test, &[JINK, SLASH], &[]);
        assert_eq!(test.take_sent(), [answer(&expected)]);
    }
}

#[test]
fn a_key_meant_for_the_last_question_does_not_answer_the_next() {
    let question = question("confirm", vec![simple_offer(OfferKind::Confirm, "Yes")]);
    let mut test = screen_with(&question);
    test.receive(ServerMessage::Closed {
        question: QUESTION_ID,
        reason: Closing::Timeout,
    });
    test.receive(question);
    test.wait_ms(500);
    test.click("OK");
    // The keys are held down until well after the question's delay.
    for _ in 0..20 {
        test.wait_ms(40);
        test.press("n⏎");
    }
    assert_eq!(test.take_sent(), []);

    test.wait_ms(200);
    test.press("⏎⏎");
    assert_eq!(test.take_sent(), [answer(&selection(0, &[], &[]))]);
}

#[test]
fn a_hint_is_picked_but_not_sent() {
    let offers = vec![play_offer(SLASH, &[1]), play_offer(PEACH, &[])];
    let mut test = screen_with(&question("play", offers));
    test.press("H");
    test.receive(ServerMessage::Hint {
        question: QUESTION_ID,
        selection: Some(selection(1, &[PEACH], &[])),
    });
    assert_eq!(
        test.take_sent(),
        [ClientMessage::Hint {
            question: QUESTION_ID
        }]
    );
    test.assert_shows(&["✓c Peach"]);
}

#[test]
fn the_last_card_of_a_huge_hand_can_be_reached() {
    let mut view = table(10);
    view.seats[0].hand = (0..120)
        .map(|number| card(&format!("Card{number}"), "", "♠7"))
        .collect();
    let mut test = TestScreen::new(Lang::En, view);
    test.assert_shows(&["Card0 ", "▾more"]);

    let last_card = PoolCard {
        place: Some(Place::new(Zone::Hand, Some(Seat(0)), Some(119))),
        ..PoolCard::default()
    };
    test.receive(ServerMessage::Question(Box::new(Question {
        topic: "play".into(),
        offers: vec![play_offer(last_card.key, &[])],
        cards: vec![last_card],
        ..Question::default()
    })));
    test.assert_shows(&["▸[a]Card119"]);
}

#[test]
fn a_cost_at_the_end_of_a_long_label_or_prompt_is_shown() {
    let long = "and so on ".repeat(10);
    let offers = vec![
        simple_offer(OfferKind::Invoke, &format!("{long}(2hp)")),
        simple_offer(OfferKind::Invoke, "Free"),
    ];
    let mut message = question("trigger", offers);
    if let ServerMessage::Question(question) = &mut message {
        question.prompt = Text::same(format!("Begin {}(1hp)", long.repeat(4)));
    }
    screen_with(&message).assert_shows(&["Begin", "(1hp)", "(2hp)", "Free"]);
}
