//! A player moving, showing and using cards.

use super::call::{Call, MemberResult, ok};
use super::card_warnings::{
    check_gift, check_held, check_in_hand, check_not_cleared_away, check_parts, check_placeable,
    check_scripted_use,
};
use super::member::{Member, action};
use super::questions::use_request;
use crate::base::{Seat, Seats};
use crate::engine::lua::errors::Result;
use crate::engine::lua::input::Input;
use crate::engine::lua::signature::params;
use crate::engine::lua::tables;
use crate::engine::rules::{CardUse, Game, MoveOptions, Pattern, Purpose, Request, limits};
use crate::engine::state::{AimModifiers, Card, CardIds, Lasts, Place, Reason, SeatList, Value};

pub(super) static MEMBERS: &[Member] = &[
    action("draw")
        .params(params![optional("count", "integer")])
        .returns("List<Card>")
        .doc("Draws cards, 1 by default, and returns them.")
        .code(draw),
    action("draw_from_bottom")
        .params(params![optional("count", "integer")])
        .returns("List<Card>")
        .doc("Like `draw`, from the bottom of the draw pile.")
        .code(draw_from_bottom),
    action("take")
        .params(params![
            maybe_nil("cards", "Card|Card[]?"),
            optional("options", "Sight")
        ])
        .returns("boolean")
        .doc("Takes cards from anywhere into their hand.")
        .code(take),
    action("give")
        .params(params![
            maybe_nil("cards", "Card|Card[]?"),
            required("to", "Player"),
            optional("options", "Sight")
        ])
        .returns("boolean")
        .doc("Gives cards that no other player holds to a player.")
        .code(give),
    action("discard")
        .params(params![maybe_nil("cards", "Card|Card[]?")])
        .returns("boolean")
        .doc("Discards cards that they or other players hold.")
        .code(discard),
    action("recast")
        .params(params![maybe_nil("cards", "Card|Card[]?")])
        .returns("boolean")
        .doc("Puts cards in the discard pile and draws as many.")
        .code(recast),
    action("add_to_pile")
        .params(params![
            required("name", "string"),
            maybe_nil("cards", "Card|Card[]?"),
            optional("options", "Sight")
        ])
        .returns("boolean")
        .doc("Puts cards in one of their piles, face up by default.")
        .code(add_to_pile),
    action("place")
        .params(params![maybe_nil("card", "Card?")])
        .returns("boolean")
        .doc("Has equipment put in their slot, or a delayed trick in their judgement zone.")
        .code(place),
    action("swap_hands")
        .params(params![required("other", "Player")])
        .returns("boolean")
        .doc("Swaps hands with another player.")
        .code(swap_hands),
    action("show")
        .params(params![
            maybe_nil("cards", "Card|Card[]?"),
            optional("to", "Viewers")
        ])
        .doc("Shows cards to everyone, or only to some players.")
        .code(show),
    action("turn_face_up")
        .params(params![
            maybe_nil("cards", "Card|Card[]?"),
            optional("options", "Lasting")
        ])
        .returns("boolean")
        .doc("Lays hand cards face up, where everybody sees them until they leave the hand.")
        .code(turn_face_up),
    action("turn_face_down")
        .params(params![maybe_nil("cards", "Card|Card[]?")])
        .returns("boolean")
        .doc("Makes face-up hand cards ordinary ones again.")
        .code(turn_face_down),
    action("judge")
        .params(params![optional("options", "KeepOptions")])
        .returns("Card")
        .doc("Judges, and returns the final card as they see it; nil if they are dead.")
        .code(judge),
    action("pindian")
        .params(params![
            required("other", "Player|Player[]"),
            optional("options", "PindianOptions")
        ])
        .returns("PindianEvent?")
        .doc(
            "Challenges another player, or several with one card. The cards stay in the processing \
             zone until the calling skill is done.",
        )
        .code(pindian),
    action("use_card")
        .params(params![
            required("card", "Card|string"),
            optional("targets", "Player|Player[]"),
            optional("options", "UseOptions")
        ])
        .returns("UseEvent?")
        .doc(
            "Uses a card, outside any count limit, on those of the targets that are legal and any \
             extra ones that they add. With none given, they pick.",
        )
        .code(use_card),
];

fn draw(call: &Call) -> MemberResult {
    let count = call.arg(0).amount()?;
    ok(call.game.draw(call.seat(), count)?)
}

fn draw_from_bottom(call: &Call) -> MemberResult {
    let count = call.arg(0).amount()?;
    let from_bottom = true;
    ok(call.game.draw_from_end(call.seat(), count, from_bottom)?)
}

fn take(call: &Call) -> MemberResult {
    let visibility = call.table_arg(1, &tables::VISIBILITY)?;
    let options = visibility.add_visibility(moved_by_player(call, Reason::Take))?;
    let cards = available_cards(call, call.arg(0))?;
    move_if_alive(call, &cards, Place::Hand(call.seat()), options)
}

fn give(call: &Call) -> MemberResult {
    let visibility = call.table_arg(2, &tables::VISIBILITY)?;
    let options = visibility.add_visibility(moved_by_player(call, Reason::Give))?;
    let mut cards = available_cards(call, call.arg(0))?;
    for &card in &cards {
        check_gift(call, card);
    }
    cards.retain(|card| {
        let holder = call.place_of(*card).holder();
        holder.is_none() || holder == Some(call.seat())
    });
    let recipient = call.arg(1).player()?;
    move_if_alive(call, &cards, Place::Hand(recipient), options)
}

fn discard(call: &Call) -> MemberResult {
    let cards = held_cards(call, call.arg(0))?;
    let options = moved_by_player(call, Reason::Discard);
    move_if_alive(call, &cards, Place::DiscardPile, options)
}

fn recast(call: &Call) -> MemberResult {
    if !call.game.is_alive(call.seat()) {
        return ok(false);
    }
    let cards = held_cards(call, call.arg(0))?;
    ok(call.game.recast(call.seat(), &cards)?)
}

fn add_to_pile(call: &Call) -> MemberResult {
    let visibility = call.table_arg(2, &tables::VISIBILITY)?;
    let options = visibility.add_visibility(call.game.move_options(Reason::Put))?;
    let cards = available_cards(call, call.arg(1))?;
    let pile = call.arg(0).label()?;
    move_if_alive(call, &cards, Place::Pile(call.seat(), pile), options)
}

fn place(call: &Call) -> MemberResult {
    if available_cards(call, call.arg(0))?.is_empty() {
        return ok(false);
    }
    let card = call.card_or_name(call.arg(0), &[])?;
    check_placeable(call, &card);
    let options = call.game.move_options(Reason::Put);
    ok(call.game.place_card(call.seat(), &card, options)?)
}

fn swap_hands(call: &Call) -> MemberResult {
    let other = call.arg(0).player()?;
    ok(call.game.swap_hands(call.seat(), other)?)
}

fn show(call: &Call) -> MemberResult {
    let cards = call.arg(0).cards()?;
    let viewers = call.arg(1).optional(Input::viewers)?.unwrap_or(Seats::ALL);
    if !cards.is_empty() && call.game.is_alive(call.seat()) {
        call.game.show(Some(call.seat()), &cards, viewers);
    }
    ok(())
}

fn turn_face_up(call: &Call) -> MemberResult {
    let cards = call.arg(0).cards()?;
    let lasts = call.lasts(&call.table_arg(1, &tables::LASTING)?)?;
    for &card in &cards {
        check_in_hand(call, card);
    }
    ok(call
        .game
        .turn_face_up(call.seat(), &cards, lasts.unwrap_or(Lasts::Game)))
}

fn turn_face_down(call: &Call) -> MemberResult {
    let mut is_any_turned = false;
    for card in call.arg(0).cards()? {
        check_in_hand(call, card);
        let is_theirs = call.place_of(card) == Place::Hand(call.seat());
        if is_theirs && call.game.read(|state| state.is_face_up(card)) {
            call.game.write(|state| state.turn_face_down(card));
            is_any_turned = true;
        }
    }
    ok(is_any_turned)
}

fn judge(call: &Call) -> MemberResult {
    let options = call.table_arg(0, &tables::KEEP_OPTIONS)?;
    let keep = options.get("keep").flag()?;
    ok(call.game.judge(call.seat(), keep)?)
}

fn pindian(call: &Call) -> MemberResult {
    let opponents = match call.arg(0).value {
        Value::Nil => SeatList::from_slice(&[call.arg(0).player()?]),
        _ => call.arg(0).players()?,
    };
    let options = call.table_arg(1, &tables::PINDIAN_OPTIONS)?;
    let is_joint = options.get("joint").flag()?;
    if opponents.contains(&call.seat()) && call.game.is_alive(call.seat()) {
        let message = text!(
            "a player can't have a pindian with themselves",
            "角色不能与自己拼点"
        );
        let help = text!(
            "select the opponent with `others = true`",
            "请用 `others = true` 选择拼点对象"
        );
        call.game.warn(message, help);
    }
    ok(call.game.pindian(call.seat(), &opponents, is_joint)?)
}

fn use_card(call: &Call) -> MemberResult {
    let options = call.table_arg(2, &tables::USE_OPTIONS)?;
    let parts = options.get("parts").cards()?;
    let card = call.card_or_name(call.arg(0), &parts)?;
    check_parts(call, call.arg(0), &parts);
    let given_count = call
        .arg(1)
        .optional(Input::players)?
        .map(|given| given.len());
    check_scripted_use(call, &card, given_count, options.get("optional").flag()?);
    let targeting = ScriptedTargeting {
        game: call.game,
        user: call.seat(),
        card: &card,
        request: use_request(Pattern::default(), &options)?,
        may_decline: options.get("optional").flag()?,
    };
    let modifiers = AimModifiers {
        cannot_be_offset: options.get("forbid_offset").flag()?,
        ..AimModifiers::default()
    };
    let targets = match call.arg(1).optional(Input::players)? {
        Some(given) => targeting.with_extra_targets(targeting.legal_among(given))?,
        None => targeting.ask_user()?,
    };
    let players_needed = if targeting.has_victim() { 2 } else { 1 };
    if targets.len() < players_needed {
        return ok(());
    }
    let purpose = if options.get("rescuing").flag()? {
        Purpose::Rescue
    } else {
        Purpose::Use
    };
    let card_use = CardUse {
        targets,
        purpose,
        extra_targets: targeting.request.extra_targets,
        ignore_range: targeting.request.ignore_range,
        modifiers,
        ..CardUse::new(call.seat(), card)
    };
    ok(call.game.use_card(card_use)?)
}

/// Finds the targets of a card that a script has a player use.
struct ScriptedTargeting<'a> {
    game: &'a Game,
    user: Seat,
    card: &'a Card,
    request: Request,
    may_decline: bool,
}

impl ScriptedTargeting<'_> {
    /// Whether the card names a second player after its one target.
    fn has_victim(&self) -> bool {
        self.game.book.card_rules(self.card.kind).victim.is_some()
    }

    /// Whether the card can be used on this target, or with `None` on anyone.
    fn can_use_on(&self, target: Option<Seat>) -> bool {
        self.game
            .can_use(self.user, self.card, target, self.request.ignore_range)
    }

    /// The legal targets among those that the script gave. A victim is no target, and isn't tested.
    fn legal_among(&self, mut players: SeatList) -> SeatList {
        if let [target, victim, ..] = players[..]
            && self.has_victim()
        {
            if !self.can_use_on(Some(target)) {
                return SeatList::new();
            }
            return SeatList::from_slice(&[target, victim]);
        }
        players.truncate(limits::REPEATS);
        players.retain(|target| self.can_use_on(Some(*target)));
        players
    }

    /// Lets the user add the extra targets that their skills allow.
    fn with_extra_targets(&self, targets: SeatList) -> Result<SeatList> {
        let request = Request {
            targets,
            ..self.request.clone()
        };
        Ok(self
            .game
            .add_extra_targets(self.user, self.card, &request)?)
    }

    /// The targets that the user picks. There are none if the card can't be used or they decline.
    fn ask_user(&self) -> Result<SeatList> {
        if !self.can_use_on(None) {
            return Ok(SeatList::new());
        }
        let game = self.game;
        let picked = game.pick_targets(self.user, self.card, &self.request, self.may_decline)?;
        Ok(match picked {
            None => SeatList::new(),
            Some(picked) if picked.is_empty() => {
                game.automatic_targets(self.user, self.card).collect()
            }
            Some(picked) => picked,
        })
    }
}

/// The options of a move that the player causes.
fn moved_by_player(call: &Call, reason: Reason) -> MoveOptions {
    MoveOptions {
        by: Some(call.seat()),
        ..call.game.move_options(reason)
    }
}

/// Those of the cards that can still be acted on. A card that has left the game can't. Nor can a
/// played card, unless it is only declared as yet or all its parts are still being processed.
pub(super) fn available_cards(call: &Call, cards: Input) -> Result<CardIds> {
    if let Value::Played(card) = cards.value
        && !call.game.is_in_processing(card)
        && !call.game.is_declared(card)
    {
        check_not_cleared_away(call, card);
        return Ok(CardIds::new());
    }
    let mut cards = cards.cards()?;
    cards.retain(|card| call.place_of(*card) != Place::Void);
    Ok(cards)
}

/// Those of the cards that any player holds.
fn held_cards(call: &Call, cards: Input) -> Result<CardIds> {
    let mut cards = cards.cards()?;
    for &card in &cards {
        check_held(call, card);
    }
    cards.retain(|card| call.place_of(*card).holder().is_some());
    Ok(cards)
}

/// Returns whether any card moved.
fn move_if_alive(call: &Call, cards: &CardIds, to: Place, options: MoveOptions) -> MemberResult {
    if !call.game.is_alive(call.seat()) {
        return ok(false);
    }
    let moves: Vec<_> = cards.iter().map(|card| (*card, to)).collect();
    ok(call.game.move_for_script(&moves, options)?)
}
