//! Warnings about actions on cards that do nothing, or not all that the script says.
//!
//! Each function warns only if its slip has been made. Nil, zero and dead players are no slips.

use super::call::Call;
use crate::base::Name;
use crate::engine::content::CardType;
use crate::engine::lua::input::Input;
use crate::engine::rules::{MoveOptions, Pattern};
use crate::engine::state::{Card, CardId, Place, Value};

/// `give` leaves out a card that another player holds.
pub(super) fn check_gift(call: &Call, card: CardId) {
    let giver = call.seat();
    let holder = call.place_of(card).holder();
    let is_anothers = holder.is_some_and(|seat| seat != giver && call.game.is_alive(seat));
    if is_anothers && call.game.is_alive(giver) {
        let message = text!(
            "`give` leaves out a card that another player holds",
            "`give` 不会交出其他角色持有的牌"
        );
        let help = text!(
            "have its holder `give` it, or the receiver `take` it",
            "请让持有者 `give`，或让接受者 `take`"
        );
        call.game.warn(message, help);
    }
}

/// `discard` and `recast` leave out a card that nobody holds.
pub(super) fn check_held(call: &Call, card: CardId) {
    let is_unheld = matches!(
        call.place_of(card),
        Place::DrawPile | Place::Processing | Place::GamePile(_)
    );
    if is_unheld && call.game.is_alive(call.seat()) {
        let message = text!(
            "a card that no player holds can't be discarded or recast, and stays where it is",
            "不属于任何角色的牌不能被弃置或重铸，它留在原处"
        );
        let help = text!(
            "write `game:move(cards, \"discard_pile\")`",
            "请写 `game:move(cards, \"discard_pile\")`"
        );
        call.game.warn(message, help);
    }
}

/// A played card that has been cleared away is left out of any move by a player.
pub(super) fn check_not_cleared_away(call: &Call, card: &Card) {
    let is_discarded = |part: &CardId| call.place_of(*part) == Place::DiscardPile;
    if card.parts.iter().any(is_discarded) && call.game.is_alive(call.seat()) {
        let message = text!(
            "this card has gone to the discard pile, so nothing is done with it",
            "此牌已进入弃牌堆，因此不会对它做任何事"
        );
        let help = text!(
            "judge or ask with `keep = true`, test `card.zone`, or name `card.parts`",
            "判定或询问时请加上 `keep = true`，或先检查 `card.zone`，或改用 `card.parts`"
        );
        call.game.warn(message, help);
    }
}

/// Only equipment and delayed tricks have a place in front of a player.
pub(super) fn check_placeable(call: &Call, card: &Card) {
    if !is_placed(call, card.kind) && call.game.is_alive(call.seat()) {
        warn_of_wrong_zone(call);
    }
}

/// A move leaves out a card that doesn't belong in its zone, and ignores options that can't apply.
pub(super) fn check_move(call: &Call, card: CardId, to: Place, options: MoveOptions) {
    check_zone(call, card, to);
    let is_always_face_up = matches!(
        to,
        Place::DiscardPile | Place::Equipment(_) | Place::Delayed(_)
    );
    if options.face_down && is_always_face_up {
        let message = text!(
            "`face_down` does nothing here: everybody sees the cards in that zone",
            "`face_down` 在此不起作用：该区域的牌对所有人可见"
        );
        let help = text!(
            "hide cards in a pile or in the processing zone",
            "要扣置牌，请将其放入武将牌上的牌堆或处理区"
        );
        call.game.warn(message, help);
    }
}

/// `bottom` is about the draw pile.
pub(super) fn check_bottom(call: &Call, moves: &[(CardId, Place)], options: MoveOptions) {
    let goes_to_draw_pile = moves.iter().any(|(_, to)| *to == Place::DrawPile);
    if options.bottom && !moves.is_empty() && !goes_to_draw_pile {
        let message = text!(
            "`bottom` does nothing unless cards go to the draw pile",
            "只有牌移入牌堆时 `bottom` 才起作用"
        );
        let help = text!("send them to `\"draw_pile\"`", "请把牌移至 `\"draw_pile\"`");
        call.game.warn(message, help);
    }
}

/// A card doesn't go to a zone that is not for its type.
pub(super) fn check_zone(call: &Call, card: CardId, to: Place) {
    let card_type = call
        .game
        .book
        .card(call.game.printed_card(card).kind)
        .card_type;
    let is_misplaced = match to {
        Place::Equipment(_) => card_type.slot().is_none(),
        Place::Delayed(_) => card_type != CardType::DelayedTrick,
        _ => false,
    };
    if is_misplaced {
        warn_of_wrong_zone(call);
    }
}

fn warn_of_wrong_zone(call: &Call) {
    let message = text!(
        "only equipment goes in a slot, and only a delayed trick in the judgement zone, so this \
         card stays where it is",
        "装备区只能放装备牌，判定区只能放延时锦囊牌，因此此牌留在原处"
    );
    let help = text!(
        "use `add_to_pile`, or `use_card` with a card's name and `parts`",
        "请使用 `add_to_pile`，或用 `use_card` 并给出牌名和 `parts`"
    );
    call.game.warn(message, help);
}

/// `parts` make up only a card that is given by name.
pub(super) fn check_parts(call: &Call, card: Input, parts: &[CardId]) {
    if !parts.is_empty() && !matches!(card.value, Value::Word(_)) {
        let message = text!(
            "`parts` is ignored, because the card is not given by name",
            "牌不是按牌名给出的，`parts` 被忽略"
        );
        let help = text!(
            "give the card's name, such as `card.name`",
            "请给出牌名，例如 `card.name`"
        );
        call.game.warn(message, help);
    }
}

/// A script can have a player use only a card that has targets, and must name any victim too.
/// `given` is how many players it names, unless it lets the user pick.
pub(super) fn check_scripted_use(call: &Call, card: &Card, given: Option<usize>, optional: bool) {
    let rules = call.game.book.card_rules(card.kind);
    if rules.aiming.is_none() {
        warn_of_answering_card(call, card.kind);
    } else if rules.victim.is_some() && given == Some(1) {
        let id = card.kind.bare();
        let message = text!(
            "`{id}` names a victim after its target, so with one player it is not used",
            "`{id}` 需要在目标之后再指定一名角色，只给出一名角色时不会被使用"
        );
        let help = text!(
            "pass `{{ target, victim }}`",
            "请传入 `{{ target, victim }}`"
        );
        call.game.warn(message, help);
    } else if optional && given.is_some_and(|count| count > 0) {
        let message = text!(
            "`optional` is ignored when targets are given, and the card is used unasked",
            "给出目标时 `optional` 被忽略，此牌不经询问就会被使用"
        );
        let help = text!("ask first with `confirm`", "请先用 `confirm` 询问");
        call.game.warn(message, help);
    }
}

/// Nobody is asked to use a card that has no targets.
pub(super) fn check_asked_use(call: &Call, wanted: &Pattern) {
    let only_answers = |kind: &Name| call.game.book.card_rules(*kind).aiming.is_none();
    if let Some(&kind) = wanted.names.first()
        && wanted.names.iter().all(only_answers)
    {
        warn_of_answering_card(call, kind);
    }
}

fn warn_of_answering_card(call: &Call, kind: Name) {
    let id = kind.bare();
    let message = text!(
        "`{id}` only answers another card, so it can't be used here",
        "`{id}` 只能用于响应其他牌，不能在此使用"
    );
    let help = text!(
        "ask for it with `ask_response`, or give it with `need:supply`",
        "请用 `ask_response` 要求打出，或用 `need:supply` 提供"
    );
    call.game.warn(message, help);
}

/// What answers a need should be of the family that is needed.
pub(super) fn check_supplied(call: &Call, card: &Card) {
    let Some(needed) = call.event(|need| need.card.as_ref().map(|card| card.kind)) else {
        return;
    };
    let book = &call.game.book;
    if book.card(card.kind).family != book.card(needed).family {
        let (supplied, needed) = (card.kind.bare(), needed.bare());
        let message = text!(
            "`{supplied}` is supplied where `{needed}` is needed",
            "需要的是 `{needed}`，提供的却是 `{supplied}`"
        );
        let help = text!(
            "convert it with `need:supply(need.card.name, card)`, or filter the need with `card`",
            "请用 `need:supply(need.card.name, card)` 转化，或用 `card` 筛选所需的牌"
        );
        call.game.warn(message, help);
    }
}

/// Equipment and delayed tricks go to their first target, once. `action` would make that more.
pub(super) fn check_takes_effect(call: &Call, action: &str) {
    let kind = call.event(|event| event.card.as_ref().map(|card| card.kind));
    if kind.is_some_and(|kind| is_placed(call, kind)) {
        let message = text!(
            "`{action}` can't make equipment or a delayed trick arrive more than once",
            "`{action}` 不能让装备牌或延时锦囊牌多次置入"
        );
        let help = text!(
            "leave them out with `card = {{ type = {{ \"basic\", \"trick\" }} }}`",
            "请用 `card = {{ type = {{ \"basic\", \"trick\" }} }}` 排除它们"
        );
        call.game.warn(message, help);
    }
}

/// A card that is only called equipment can't be put in a slot.
pub(super) fn check_changed_card(call: &Call, kind: Name) {
    let is_changed = call.event(|event| event.card.as_ref().is_some_and(|card| card.kind != kind));
    if is_changed && call.game.book.card(kind).card_type.slot().is_some() {
        let message = text!(
            "`change_card` can't make equipment",
            "`change_card` 不能得到装备牌"
        );
        let help = text!(
            "use the `default_equipment` modifier, or `game:create_card`",
            "请使用 `default_equipment` 修正，或 `game:create_card`"
        );
        call.game.warn(message, help);
    }
}

/// A virtual card has no physical card to keep a mark or a value.
pub(super) fn warn_of_virtual_holder(call: &Call) {
    let message = text!(
        "a virtual card keeps no marks or notes",
        "虚拟牌不能保存标记或记录值"
    );
    let help = text!(
        "keep it on the event, or test `#card.parts > 0` first",
        "请保存在事件上，或先检查 `#card.parts > 0`"
    );
    call.game.warn(message, help);
}

fn is_placed(call: &Call, kind: Name) -> bool {
    let card_type = call.game.book.card(kind).card_type;
    card_type.slot().is_some() || card_type == CardType::DelayedTrick
}

/// Only a card in the player's own hand can be turned face up or down.
pub(super) fn check_in_hand(call: &Call, card: CardId) {
    if call.place_of(card) != Place::Hand(call.seat()) && call.game.is_alive(call.seat()) {
        let message = text!(
            "a card that is not in this player's hand is not turned face up or down",
            "不在该角色手牌中的牌不能被明置或暗置"
        );
        let help = text!(
            "call this on its `holder`, or `show` a card that lies in a pile",
            "请对它的 `holder` 调用；牌堆中的牌请用 `show` 展示"
        );
        call.game.warn(message, help);
    }
}
