use super::{USUAL, cards, play};
use crate::base::{BotKind, Random, Seat};
use crate::doudizhu::{Cards, Deal, DealStage, DoudizhuBot, Move};

#[test]
fn no_choice_depends_on_hidden_cards() {
    let (mut player, mut random) = (DoudizhuBot::new(USUAL), Random::new(5, 0));
    let mut deal = Deal::shuffled(&mut random);
    deal.skip_auction();
    let (mut differences, mut moves) = (0, 0);
    while deal.is_running() {
        let other = deal.sight().imagine(&mut random);
        let (landlord, public) = (deal.public.landlord.index(), deal.public);
        assert_eq!(other.hands.map(Cards::len), public.sizes);
        assert!(other.hands[landlord].contains(public.spare.beyond(public.played[landlord])));
        assert_eq!(
            other.hands[0] + other.hands[1] + other.hands[2],
            deal.hands[0] + deal.hands[1] + deal.hands[2]
        );
        differences += usize::from(other.hands != deal.hands);
        // A search is slow in a debug build.
        let search = (moves % 5 == 4).then_some(BotKind::Search);
        moves += 1;
        for bot in [BotKind::Random, BotKind::Basic].into_iter().chain(search) {
            let chosen = player.choose(bot, &deal.sight(), &mut Random::new(1, 0));
            assert_eq!(
                chosen,
                DoudizhuBot::new(USUAL).choose(bot, &other.sight(), &mut Random::new(1, 0))
            );
            assert!(deal.allows(chosen));
        }
        deal.apply(player.choose(BotKind::Basic, &deal.sight(), &mut random));
    }
    assert!(differences > 10);
}

/// Seat 0 is the landlord, and the seats have made these moves in turn.
fn position(hands: [&str; 3], moves: &[&str]) -> Deal {
    let mut deal = Deal::new(hands.map(cards), Seat(0));
    deal.public.stage = DealStage::Playing;
    moves.iter().for_each(|it| {
        deal.apply(if it.is_empty() {
            Move::Pass
        } else {
            Move::Play(play(it))
        })
    });
    deal
}

#[test]
fn random_takes_each_move_and_the_pass_equally_often() {
    let (deal, mut random) = (position(["345", "4567", "89"], &["4"]), Random::new(1, 0));
    let mut player = DoudizhuBot::new(USUAL);
    let choices: Vec<Move> = (0..4000)
        .map(|_| player.choose(BotKind::Random, &deal.sight(), &mut random))
        .collect();
    for chosen in ["5", "6", "7"]
        .map(|it| Move::Play(play(it)))
        .into_iter()
        .chain([Move::Pass])
    {
        assert!(
            (900..1100).contains(&choices.iter().filter(|it| **it == chosen).count()),
            "{chosen:?}"
        );
    }
}

#[test]
fn basic_keeps_bombs_and_works_with_its_partner() {
    let basic = |deal: Deal| {
        DoudizhuBot::new(USUAL).choose(BotKind::Basic, &deal.sight(), &mut Random::new(1, 0))
    };
    assert_eq!(
        basic(position(["334578TJQKA2", "3469999", "56"], &["2"])),
        Move::Pass
    );
    assert_eq!(
        basic(position(["32", "3469999", "56"], &["2"])),
        Move::Play(play("9999"))
    );
    assert_eq!(
        basic(position(["34567", "45K", "3462"], &["3", "K"])),
        Move::Pass
    );
    assert_eq!(
        basic(position(["34567", "34455662", "K"], &["3", "2", "", ""])),
        Move::Play(play("3"))
    );
}

#[test]
fn basic_bids_on_strength() {
    let bid = |hand| {
        let deal = Deal::new([cards(hand), Cards::NONE, Cards::NONE], Seat(0));
        DoudizhuBot::new(USUAL).choose(BotKind::Basic, &deal.sight(), &mut Random::new(1, 0))
    };
    assert_eq!(
        (bid("3456789KKKAA222BR"), bid("33455778899JJQKKA")),
        (Move::Bid(3), Move::Pass)
    );
}
