//! A player moving, showing and using cards.

use super::call::Call;
use super::{Member, MemberOutput, action, ok};
use crate::base::Seats;
use crate::engine::lua::errors::Result;
use crate::engine::lua::tables;
use crate::engine::rules::{CardUse, MoveOptions, Purpose, Request, limits};
use crate::engine::state::{AimModifiers, CardIds, Place, Reason, SeatList};

#[rustfmt::skip]
pub(super) static MEMBERS: &[Member] = &[
    action("draw", "count?: integer", "List<Card>", "Draws cards, 1 by default, and returns them.", |c| ok(c.game.draw(c.seat(), c.arg(0).amount()?)?)),
    action("take", "cards: Card|Card[]?, options?: Sight", "boolean", "Takes cards from anywhere into their hand.", |c| {
        let how = c.options(1, &tables::SIGHT)?.sight(by_player(c, Reason::Take))?;
        moved(c, &c.present_cards(c.arg(0))?, Place::Hand(c.seat()), how)
    }),
    action("give", "cards: Card|Card[]?, to: Player, options?: Sight", "boolean", "Gives cards that no other player holds to a player.", |c| {
        let how = c.options(2, &tables::SIGHT)?.sight(by_player(c, Reason::Give))?;
        let mut cards = c.present_cards(c.arg(0))?;
        cards.retain(|card| c.place_of(*card).holder().is_none_or(|holder| holder == c.seat()));
        moved(c, &cards, Place::Hand(c.arg(1).player()?), how)
    }),
    action("discard", "cards: Card|Card[]?", "boolean", "Discards cards that they or other players hold.", |c| {
        moved(c, &held(c)?, Place::DiscardPile, by_player(c, Reason::Discard))
    }),
    action("recast", "cards: Card|Card[]?", "boolean", "Puts cards in the discard pile and draws as many.", |c| {
        ok(c.game.is_alive(c.seat()) && c.game.recast(c.seat(), &held(c)?)?)
    }),
    action("add_to_pile", "name: string, cards: Card|Card[]?, options?: Sight", "boolean", "Puts cards in one of their piles, face up by default.", |c| {
        let how = c.options(2, &tables::SIGHT)?.sight(c.game.how(Reason::Put))?;
        moved(c, &c.present_cards(c.arg(1))?, Place::Pile(c.seat(), c.arg(0).label()?), how)
    }),
    action("place", "card: Card?", "boolean", "Has equipment put in their slot, or a delayed trick in their judgement zone.", |c| {
        let present = !c.present_cards(c.arg(0))?.is_empty();
        ok(present && c.game.place(c.seat(), &c.card_from(c.arg(0), &[])?, c.game.how(Reason::Put))?)
    }),
    action("swap_hands", "other: Player", "boolean", "Swaps hands with another player.", |c| ok(c.game.swap_hands(c.seat(), c.arg(0).player()?)?)),
    action("show", "cards: Card|Card[]?, to?: Viewers", "", "Shows cards to everyone, or only to some players.", |c| {
        let (cards, viewers) = (c.arg(0).cards()?, c.arg(1).optional(|to| to.viewers())?);
        if !cards.is_empty() && c.game.is_alive(c.seat()) {
            c.game.show(Some(c.seat()), &cards, viewers.unwrap_or(Seats::ALL));
        }
        ok(())
    }),
    action("judge", "options?: KeepOptions", "Card", "Judges, and returns the final card as they see it; nil if they are dead.", |c| {
        ok(c.game.judge(c.seat(), c.options(0, &tables::KEEP_OPTIONS)?.get("keep").flag()?)?)
    }),
    action("pindian", "other: Player", "PindianEvent?", "Challenges another player. The cards stay in the processing zone until the calling skill is done.", |c| {
        ok(c.game.pindian(c.seat(), c.arg(0).player()?)?)
    }),
    action("use_card", "card: Card|string, targets?: Player|Player[], options?: UseOptions", "UseEvent?", "Uses a card, outside any count limit, on those of the targets that are legal. With none given, they pick.", use_card),
];

fn by_player(c: &Call, reason: Reason) -> MoveOptions {
    MoveOptions {
        by: Some(c.seat()),
        ..c.game.how(reason)
    }
}

fn held(c: &Call) -> Result<CardIds> {
    Ok(c.arg(0)
        .cards()?
        .into_iter()
        .filter(|card| c.place_of(*card).holder().is_some())
        .collect())
}

fn moved(c: &Call, cards: &CardIds, to: Place, how: MoveOptions) -> Result<MemberOutput> {
    ok(c.game.is_alive(c.seat()) && !c.game.move_to(cards, to, how)?.is_empty())
}

fn use_card(c: &Call) -> Result<MemberOutput> {
    let (game, seat, options) = (c.game, c.seat(), c.options(2, &tables::USE_OPTIONS)?);
    let card = c.card_from(c.arg(0), &options.get("parts").cards()?)?;
    let (ignore_range, optional) = (
        options.get("ignore_range").flag()?,
        options.get("optional").flag()?,
    );
    let terms = AimModifiers {
        cannot_be_offset: options.get("forbid_offset").flag()?,
        ..AimModifiers::default()
    };
    let mut targets: SeatList = c.arg(1).players()?;
    if c.arg(1).is_given() {
        let victim = targets
            .get(1)
            .copied()
            .filter(|_| game.book.card_rules(card.kind).victim.is_some());
        targets.truncate(if victim.is_some() { 1 } else { limits::REPEATS });
        targets.retain(|target| game.can_use(seat, &card, Some(*target), ignore_range));
        targets.extend(victim.filter(|_| !targets.is_empty()));
    } else if game.can_use(seat, &card, None, ignore_range) {
        let request = Request {
            ignore_range,
            ..Request::new(Purpose::Use, Default::default())
        };
        let Some(picked) = game.pick_targets(seat, &card, &request, optional)? else {
            return ok(());
        };
        targets = if picked.is_empty() {
            game.automatic_targets(seat, &card).collect()
        } else {
            picked
        };
    }
    if targets.is_empty() || (game.book.card_rules(card.kind).victim.is_some() && targets.len() < 2)
    {
        return ok(());
    }
    ok(game.use_card(CardUse {
        targets,
        terms,
        ..CardUse::new(seat, card)
    })?)
}
