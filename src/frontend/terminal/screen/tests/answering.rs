use super::*;
use crate::protocol::{
    Bounds, Closing, Next, Offer, OfferKind, OfferOption, Picking, Place, PoolCard, Question,
    Selection, Zone,
};

const ID: u64 = 7;

fn offer(kind: OfferKind, label: &str) -> Offer {
    Offer {
        kind,
        label: Text::same(label),
        next: Next {
            complete: true,
            ..Next::default()
        },
        ..Offer::default()
    }
}

fn aimed(targets: &[u8]) -> Next {
    let target_count = Bounds { min: 1, max: 1 };
    Next {
        targets: targets.iter().copied().map(Seat).collect(),
        target_count,
        ..Next::default()
    }
}

fn play(key: usize, targets: &[u8]) -> Offer {
    let offer = offer(OfferKind::Play, "");
    let next = if targets.is_empty() {
        offer.next.clone()
    } else {
        aimed(targets)
    };
    Offer {
        pool: vec![key],
        start: Selection {
            cards: vec![key],
            ..Selection::default()
        },
        next,
        ..offer
    }
}

fn taking(kind: OfferKind, label: &str, pool: &[usize], min: usize, max: usize) -> Offer {
    let next = Next {
        cards: pool.into(),
        complete: min == 0,
        ..Next::default()
    };
    Offer {
        pool: pool.into(),
        cards: Bounds { min, max },
        picking: Picking::Free,
        next,
        ..offer(kind, label)
    }
}

/// Its cards are the three in hand and, if an offer mentions them, two that are face down.
fn question(topic: &str, mut offers: Vec<Offer>) -> ServerMessage {
    offers
        .iter_mut()
        .enumerate()
        .for_each(|(index, offer)| offer.start.offer = index);
    let count = offers
        .iter()
        .flat_map(|offer| &offer.pool)
        .max()
        .map_or(0, |key| key + 1);
    let card = |key: usize| PoolCard {
        key,
        card: table(2).seats[0].hand.get(key).cloned(),
        label: Text::default(),
        place: (key < 3).then(|| Place::new(Zone::Hand, Some(Seat(0)), Some(key))),
    };
    let (cards, decline) = (
        (0..count).map(card).collect(),
        Some(Text::same("No thanks")),
    );
    ServerMessage::Question(Box::new(Question {
        id: ID,
        topic: topic.into(),
        cards,
        offers,
        decline,
        ..Default::default()
    }))
}

fn asked(question: &ServerMessage) -> Rig {
    let mut rig = Rig::new(Lang::En, table(10));
    rig.tell(question.clone());
    rig.wait(1000);
    rig
}

fn selection(offer: usize, cards: &[usize], targets: &[u8]) -> Selection {
    Selection {
        offer,
        option: None,
        cards: cards.into(),
        targets: targets.iter().copied().map(Seat).collect(),
    }
}

fn answer(selection: Selection) -> [ClientMessage; 1] {
    [ClientMessage::Answer {
        question: ID,
        selection,
    }]
}

/// Each way of typing, and the clicks, must give the one answer.
#[track_caller]
fn check(question: &ServerMessage, typings: &[&str], clicks: &[&str], expected: Selection) {
    for keys in typings {
        let mut rig = asked(question);
        rig.keys(keys);
        assert_eq!(
            rig.sent(),
            answer(expected.clone()),
            "{keys}\n{}",
            rig.text()
        );
    }
    let mut rig = asked(question);
    clicks
        .iter()
        .chain(&["OK"])
        .for_each(|words| rig.click(words));
    assert_eq!(rig.sent(), answer(expected));
}

#[test]
fn a_card_is_played_on_a_target_and_either_can_be_changed() {
    let question = question("play", vec![play(0, &[1, 9]), play(2, &[])]);
    let typings = ["a0⏎", "⏎⇥⏎⏎", "a20y", "ca0⏎", "a2⎋0⏎", "a50⏎"];
    check(
        &question,
        &typings,
        &["Peach", "Slash", "General J"],
        selection(0, &[0], &[9]),
    );
    let mut rig = asked(&question);
    rig.shows(&["[a]Slash", "    Jink", "[c]Peach"]);
    rig.keys("a");
    rig.shows(&[
        "✓a Slash",
        "[2]General B",
        "3 General C",
        "[10]General J",
        "Targets 0/1",
    ]);
}

#[test]
fn the_only_target_is_filled_in_but_the_only_card_of_a_play_phase_is_not() {
    let question = question("play", vec![play(0, &[4])]);
    check(&question, &["a⏎"], &["Slash"], selection(0, &[0], &[4]));
    let mut rig = asked(&question);
    rig.keys("ya⎋y");
    assert_eq!(rig.sent(), []);
    rig.click("No thanks");
    assert_eq!(rig.sent(), [ClientMessage::Decline { question: ID }]);
}

#[test]
fn many_conversions_unfold_from_their_skill_or_from_a_card() {
    let skill = Some(Term::new("feint", Text::same("Feint")));
    let convert = |name| {
        taking(
            OfferKind::Convert,
            &format!("1 card as Trick{name:02}"),
            &[0, 1],
            1,
            1,
        )
    };
    let names = (0..30).map(|name| Offer {
        skill: skill.clone(),
        ..convert(name)
    });
    let question = question("play", names.chain([play(0, &[])]).collect());
    check(
        &question,
        &["bc⏎", "b⇥⇥⏎⏎", "ccb⏎"],
        &["Jink", "Trick02"],
        selection(2, &[1], &[]),
    );
    check(
        &question,
        &[&format!("b{}⏎⏎", "⇥".repeat(29))],
        &["Feint…", "Trick29", "Jink"],
        selection(29, &[1], &[]),
    );
    check(
        &question,
        &["ac⏎⏎"],
        &["Slash", "Feint…", "Trick00"],
        selection(0, &[0], &[]),
    );
}

#[test]
fn a_card_can_be_recast_instead() {
    let recast = Offer {
        kind: OfferKind::Recast,
        label: Text::same("Recast it"),
        ..play(0, &[])
    };
    check(
        &question("play", vec![play(0, &[1, 2]), recast]),
        &["b⏎", "ab⏎"],
        &["Slash", "Recast"],
        selection(1, &[0], &[]),
    );
}

#[test]
fn triggers_are_confirmed_or_chosen() {
    let [first, second] = ["Invoke One", "Invoke Two"].map(|label| offer(OfferKind::Invoke, label));
    check(
        &question("trigger", vec![first.clone()]),
        &["⏎", "y"],
        &[],
        selection(0, &[], &[]),
    );
    check(
        &question("trigger", vec![first, second]),
        &["b⏎", "→⏎⏎"],
        &["Invoke Two"],
        selection(1, &[], &[]),
    );
}

#[test]
fn a_general_or_any_other_option_is_chosen() {
    let option = |id| OfferOption {
        term: Term::new(id, Text::same(id)),
        details: vec![Text::same("Wei, 4 hp, and a skill or two or three")],
    };
    let options = ["Ann", "Bob", "Cyd"].map(option).into();
    let offer = Offer {
        options,
        picking: Picking::Free,
        next: Next::default(),
        ..Offer::default()
    };
    let expected = Selection {
        option: Some("Bob".into()),
        ..Selection::default()
    };
    check(
        &question("general", vec![offer]),
        &["b⏎", "↓⏎⏎", "cb⏎"],
        &["Bob"],
        expected,
    );
}

#[test]
fn cards_are_picked_blind_for_a_pindian_and_to_discard() {
    let choose = |topic, pool: &[usize], count| {
        question(
            topic,
            vec![taking(OfferKind::Choose, "", pool, count, count)],
        )
    };
    check(
        &choose("pick", &[3, 4], 1),
        &["e⏎", "de⏎"],
        &["[e]▒"],
        selection(0, &[4], &[]),
    );
    check(
        &choose("pindian", &[0, 1, 2], 1),
        &["b⏎", "→ ⏎"],
        &["Jink"],
        selection(0, &[1], &[]),
    );
    check(
        &choose("discard", &[0, 1, 2], 2),
        &["bc⏎", "→⏎⏎⏎", "abac⏎"],
        &["Jink", "Peach"],
        selection(0, &[1, 2], &[]),
    );
    check(
        &choose("discard", &[0, 1, 2], 3),
        &["⏎"],
        &[],
        selection(0, &[0, 1, 2], &[]),
    );
}

#[test]
fn ordered_cards_show_their_order() {
    let question = question(
        "arrange",
        vec![Offer {
            ordered: true,
            ..taking(OfferKind::Choose, "", &[0, 1, 2], 3, 3)
        }],
    );
    check(
        &question,
        &["ca⏎", "cb⎋a⏎"],
        &["Peach", "Slash"],
        selection(0, &[2, 0, 1], &[]),
    );
    let mut rig = asked(&question);
    rig.keys("ca");
    rig.shows(&["Slash ♠7 #2", "Jink ♦2 #3", "Peach ♥3 #1"]);
}

#[test]
fn sharing_asks_the_table_after_each_card_and_loses_no_input_meanwhile() {
    let offer = Offer {
        picking: Picking::Stepwise,
        ..taking(OfferKind::Choose, "", &[0, 1], 1, 2)
    };
    let question = question("share", vec![offer]);
    let by_mouse = |rig: &mut Rig| {
        ["Jink", "Slash", "General C", "OK"]
            .into_iter()
            .for_each(|words| rig.click(words))
    };
    for give in [|rig: &mut Rig| rig.keys("ba3⏎"), by_mouse] as [fn(&mut Rig); 2] {
        let mut rig = asked(&question);
        give(&mut rig);
        for (cards, left) in [(&[1][..], vec![0]), (&[1, 0], vec![])] {
            let selection = selection(0, cards, &[]);
            assert_eq!(
                rig.sent(),
                [ClientMessage::Select {
                    question: ID,
                    selection: selection.clone()
                }]
            );
            rig.tell(ServerMessage::Next {
                question: ID,
                selection,
                next: Next {
                    cards: left,
                    ..aimed(&[1, 2])
                },
            });
        }
        assert_eq!(rig.sent(), answer(selection(0, &[1, 0], &[2])));
    }
}

#[test]
fn a_key_meant_for_the_last_question_does_not_answer_the_next() {
    let question = question("confirm", vec![offer(OfferKind::Confirm, "Yes")]);
    let mut rig = asked(&question);
    rig.tell(ServerMessage::Closed {
        question: ID,
        reason: Closing::Timeout,
    });
    rig.tell(question);
    rig.wait(500);
    rig.click("OK");
    for _ in 0..20 {
        rig.wait(40);
        rig.keys("n⏎");
    }
    assert_eq!(rig.sent(), []);
    rig.wait(200);
    rig.keys("⏎⏎");
    assert_eq!(rig.sent(), answer(selection(0, &[], &[])));
}

#[test]
fn a_hint_is_picked_but_not_sent() {
    let mut rig = asked(&question("play", vec![play(0, &[1]), play(2, &[])]));
    rig.keys("H");
    rig.tell(ServerMessage::Hint {
        question: ID,
        selection: Some(selection(1, &[2], &[])),
    });
    assert_eq!(rig.sent(), [ClientMessage::Hint { question: ID }]);
    rig.shows(&["✓c Peach"]);
}

#[test]
fn the_last_card_of_a_huge_hand_can_be_reached() {
    let mut view = table(10);
    view.seats[0].hand = (0..120)
        .map(|number| card(&format!("Card{number}"), "", "♠7"))
        .collect();
    let place = Some(Place::new(Zone::Hand, Some(Seat(0)), Some(119)));
    let (cards, offers) = (
        vec![PoolCard {
            place,
            ..PoolCard::default()
        }],
        vec![play(0, &[])],
    );
    let mut rig = Rig::new(Lang::En, view);
    rig.shows(&["Card0 ", "▾more"]);
    rig.tell(ServerMessage::Question(Box::new(Question {
        topic: "play".into(),
        cards,
        offers,
        ..Default::default()
    })));
    rig.shows(&["▸[a]Card119"]);
}
