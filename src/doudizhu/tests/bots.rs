//! What the bots choose, and that they choose without seeing hidden cards.

use super::{DEFAULT_RULES, all_cards, cards, play};
use crate::base::{BotKind, Random, Seat};
use crate::doudizhu::{Cards, Deal, DealStage, DoudizhuBot, Move};

/// What a new bot with a fixed seed chooses.
fn choice_of(kind: BotKind, deal: &Deal) -> Move {
    DoudizhuBot::new(DEFAULT_RULES).choose(kind, &deal.view(), &mut Random::new(1, 0))
}

/// Checks that a guess agrees with all that is public about a deal.
fn assert_could_be(guess: &Deal, deal: &Deal) {
    let public = deal.public;
    let landlord = public.landlord.index();
    let unplayed_spare = public.spare.saturating_sub(public.played[landlord]);
    assert_eq!(guess.hands.map(Cards::len), public.hand_sizes);
    assert!(guess.hands[landlord].contains(unplayed_spare));
    assert_eq!(all_cards(guess.hands), all_cards(deal.hands));
}

#[test]
fn no_choice_depends_on_hidden_cards() {
    let mut bot = DoudizhuBot::new(DEFAULT_RULES);
    let mut random = Random::new(5, 0);
    let mut deal = Deal::shuffled(&mut random);
    deal.skip_auction();
    let mut wrong_guesses = 0;
    let mut move_number = 0;
    while deal.is_running() {
        move_number += 1;
        let guess = deal.view().guess_deal(&mut random);
        assert_could_be(&guess, &deal);
        if guess.hands != deal.hands {
            wrong_guesses += 1;
        }
        let mut kinds = vec![BotKind::Random, BotKind::Basic];
        // A search is slow in a debug build.
        if move_number % 5 == 0 {
            kinds.push(BotKind::Search);
        }
        for kind in kinds {
            let chosen = bot.choose(kind, &deal.view(), &mut Random::new(1, 0));
            assert_eq!(chosen, choice_of(kind, &guess));
            assert!(deal.allows(chosen));
        }
        deal.apply(bot.choose(BotKind::Basic, &deal.view(), &mut random));
    }
    assert!(wrong_guesses > 10);
}

/// Seat 0 is the landlord, and the seats have made these moves in turn. A pass is `-`.
fn position(hands: [&str; 3], moves: &[&str]) -> Deal {
    let mut deal = Deal::new(hands.map(cards), Seat(0));
    deal.public.stage = DealStage::Playing;
    for written in moves {
        match *written {
            "-" => deal.apply(Move::Pass),
            _ => deal.apply(Move::Play(play(written))),
        }
    }
    deal
}

#[test]
fn random_takes_each_move_and_the_pass_equally_often() {
    let view = position(["345", "4567", "89"], &["4"]).view();
    let mut random = Random::new(1, 0);
    let mut bot = DoudizhuBot::new(DEFAULT_RULES);
    let choices: Vec<Move> = (0..4000)
        .map(|_| bot.choose(BotKind::Random, &view, &mut random))
        .collect();
    let legal_moves = [
        Move::Play(play("5")),
        Move::Play(play("6")),
        Move::Play(play("7")),
        Move::Pass,
    ];
    for legal_move in legal_moves {
        let count = choices
            .iter()
            .filter(|chosen| **chosen == legal_move)
            .count();
        assert!((900..1100).contains(&count), "{legal_move:?}");
    }
}

#[test]
fn basic_keeps_a_bomb_until_the_landlord_is_nearly_out() {
    let early = position(["334578TJQKA2", "3469999", "56"], &["2"]);
    assert_eq!(choice_of(BotKind::Basic, &early), Move::Pass);
    let late = position(["32", "3469999", "56"], &["2"]);
    assert_eq!(choice_of(BotKind::Basic, &late), Move::Play(play("9999")));
}

#[test]
fn basic_works_with_its_partner() {
    let partner_is_ahead = position(["34567", "45K", "3462"], &["3", "K"]);
    assert_eq!(choice_of(BotKind::Basic, &partner_is_ahead), Move::Pass);
    let partner_has_one_card = position(["34567", "34455662", "K"], &["3", "2", "-", "-"]);
    assert_eq!(
        choice_of(BotKind::Basic, &partner_has_one_card),
        Move::Play(play("3"))
    );
}

#[test]
fn basic_bids_on_strength() {
    let bid = |hand| {
        let deal = Deal::new([cards(hand), Cards::NONE, Cards::NONE], Seat(0));
        choice_of(BotKind::Basic, &deal)
    };
    assert_eq!(bid("3456789KKKAA222BR"), Move::Bid(3));
    assert_eq!(bid("33455778899JJQKKA"), Move::Pass);
}
