//! Asking a player something. Each question is an ordinary call that returns the answer.

use itertools::Itertools;

use super::call::{Call, MemberOutput, MemberResult, ok};
use super::card_warnings::check_asked_use;
use super::member::{Member, action};
use crate::base::{Name, Seat};
use crate::engine::lua::errors::Result;
use crate::engine::lua::input::{AfterSelection, Fields, Input};
use crate::engine::lua::signature::params;
use crate::engine::lua::tables;
use crate::engine::rules::{
    CardSelection, Count, ExtraTargets, Pattern, Pool, Purpose, Request, Selection, SelectionRule,
    TargetRule, Topic,
};
use crate::engine::state::{Value, Zones};

pub(super) static MEMBERS: &[Member] = &[
    action("confirm")
        .params(params![optional("prompt", "string")])
        .returns("boolean")
        .doc("Asks yes or no. A scenario answers by invoking the skill.")
        .code(confirm),
    action("choose_option")
        .params(params![
            required("among", "(string|integer)[]"),
            optional("options", "OptionQuestion")
        ])
        .returns("any")
        .doc("Has them choose one of some words or numbers: terms, suits, ids and so on.")
        .code(choose_option),
    action("choose_player")
        .params(params![
            required("among", "Player[]"),
            optional("options", "AskOptions")
        ])
        .returns("Player?")
        .doc("Has them choose one of some players.")
        .code(choose_player),
    action("choose_cards")
        .params(params![optional("cards", "CardQuestion|integer")])
        .returns("List<Card>?")
        .doc("Has them select some of their cards, or of a list.")
        .code(choose_cards),
    action("ask_discard")
        .params(params![optional("cards", "CardQuestion|integer")])
        .returns("List<Card>?")
        .doc("Has them select cards and discard them.")
        .code(ask_discard),
    action("choose")
        .params(params![required("question", "ChoiceQuestion")])
        .returns("Choice?")
        .doc("Has them select cards and targets together.")
        .code(choose),
    action("choose_from")
        .params(params![
            maybe_nil("holder", "Player?"),
            optional("zones", "Zones"),
            optional("options", "PickOptions")
        ])
        .returns("Card?")
        .doc(
            "Has them pick a card from a player's zones, hand and equipment by default; hidden \
             ones blind.",
        )
        .code(choose_from),
    action("choose_cards_from")
        .params(params![
            maybe_nil("holder", "Player?"),
            required("count", "integer"),
            optional("zones", "Zones"),
            optional("options", "PickOptions")
        ])
        .returns("List<Card>?")
        .doc("Like `choose_from`, for several cards at once; all of them if there are fewer.")
        .code(choose_cards_from),
    action("ask_arrange")
        .params(params![
            maybe_nil("cards", "Card[]?"),
            optional("options", "ArrangeOptions")
        ])
        .doc("Has them put each card on the top or the bottom of the draw pile, in any order.")
        .code(ask_arrange),
    action("ask_share")
        .params(params![
            maybe_nil("cards", "Card[]?"),
            optional("among", "Player[]"),
            optional("options", "ShareOptions")
        ])
        .returns("List<Card>")
        .doc("Has them hand cards out to any players, and take the rest. Returns those that others got.")
        .code(ask_share),
    action("ask_use")
        .params(params![
            required("card", "Pattern"),
            optional("options", "AskUseOptions")
        ])
        .returns("UseEvent?")
        .doc("Lets them use such a card, outside any count limit.")
        .code(ask_use),
    action("ask_response")
        .params(params![
            required("card", "Pattern"),
            optional("options", "ResponseOptions")
        ])
        .returns("Card?")
        .doc("Lets them respond with such a card.")
        .code(ask_response),
];

fn confirm(call: &Call) -> MemberResult {
    let prompt = call.arg(0).optional(Input::term)?;
    ok(call.game.confirm(call.seat(), prompt)?)
}

fn choose_option(call: &Call) -> MemberResult {
    let among = call.arg(0);
    let words: Vec<Name> = among.list_of(option_word)?;
    let options = call.table_arg(1, &tables::OPTION_QUESTION)?;
    let default = options
        .get("default")
        .optional(|word| read_default(word, &words))?;
    let optional = options.get("optional").flag()?;
    let secret = options.get("secret").flag()?;
    let prompt = read_prompt(&options)?;

    let rule = SelectionRule {
        options: words.iter().copied().unique().collect(),
        default,
        even_if_dead: options.get("even_if_dead").flag()?,
        ..SelectionRule::default()
    };
    let game = call.game;
    let mut chosen = game.choose_option_by(call.seat(), &rule, optional, secret, prompt)?;
    if chosen.is_none()
        && let Some(default) = default
    {
        if game.is_alive(call.seat()) {
            game.announce_choice(call.seat(), default, secret)?;
        }
        chosen = Some(default);
    }
    // The script gets back the value that it passed, so that a number is still a number.
    match words.iter().position(|word| Some(*word) == chosen) {
        Some(position) => ok(among.value.items()[position].clone()),
        None => ok(()),
    }
}

fn read_default(default: Input, options: &[Name]) -> Result<Name> {
    let word = option_word(default)?;
    if options.contains(&word) {
        Ok(word)
    } else {
        Err(default.must_be(text!("one of the options", "选项之一")))
    }
}

fn option_word(option: Input) -> Result<Name> {
    match option.value {
        Value::Number(_) => Ok(Name::new(&option.signed_amount()?.to_string())),
        _ => option.term(),
    }
}

fn choose_player(call: &Call) -> MemberResult {
    let candidates = TargetRule {
        among: call.arg(0).player_set()?,
        ..TargetRule::default()
    };
    let rule = SelectionRule {
        targets: Some((Count::Between(1, 1), candidates)),
        ..SelectionRule::default()
    };
    let options = call.table_arg(1, &tables::ASK_OPTIONS)?;
    let selection = ask(call, Topic::Choose, &rule, &options)?;
    ok(selection.and_then(|selection| selection.targets.first().copied()))
}

fn choose_cards(call: &Call) -> MemberResult {
    ask_for_cards(call, Topic::Choose, AfterSelection::Leave)
}

fn ask_discard(call: &Call) -> MemberResult {
    ask_for_cards(call, Topic::Discard, AfterSelection::Discard)
}

fn ask_for_cards(call: &Call, topic: Topic, after: AfterSelection) -> MemberResult {
    let question = call.arg(0);
    question.with_table_or_count(&tables::CARD_QUESTION, |fields| {
        let rule = SelectionRule::from(fields.card_selection(after)?);
        let selection = ask(call, topic, &rule, &fields)?;
        ok(selection.map(|selection| selection.cards))
    })
}

fn choose(call: &Call) -> MemberResult {
    let question = call.table_arg(0, &tables::CHOICE_QUESTION)?;
    let rule = question.selection_rule()?;
    match ask(call, Topic::Choose, &rule, &question)? {
        Some(selection) => Ok(MemberOutput::Selection(call.seat(), selection)),
        None => ok(()),
    }
}

fn choose_from(call: &Call) -> MemberResult {
    let Some(holder) = call.arg(0).optional(Input::player)? else {
        return ok(());
    };
    let zones = call.arg(1).zones_or_owned()?;
    let options = call.table_arg(2, &tables::PICK_OPTIONS)?;
    let one_card = CardSelection::new(1, 1, pool_to_pick_from(holder, zones, &options)?);
    let selection = ask(call, Topic::Pick, &one_card.into(), &options)?;
    ok(selection.and_then(|selection| selection.cards.first().copied()))
}

fn choose_cards_from(call: &Call) -> MemberResult {
    let Some(holder) = call.arg(0).optional(Input::player)? else {
        return ok(());
    };
    let count = call.arg(1).amount()? as usize;
    let zones = call.arg(2).zones_or_owned()?;
    let options = call.table_arg(3, &tables::PICK_OPTIONS)?;
    let cards = CardSelection::new(count, count, pool_to_pick_from(holder, zones, &options)?);
    let selection = ask(call, Topic::Pick, &cards.into(), &options)?;
    ok(selection.map(|selection| selection.cards))
}

fn pool_to_pick_from(holder: Seat, zones: Zones, options: &Fields) -> Result<Pool> {
    if options.get("discardable").flag()? {
        Ok(Pool::Discardable(holder, zones))
    } else {
        Ok(Pool::Theirs(holder, zones))
    }
}

fn ask_arrange(call: &Call) -> MemberResult {
    let cards = call.arg(0).cards()?;
    let options = call.table_arg(1, &tables::ARRANGE_OPTIONS)?;
    options.refuse_both("top_only", "bottom_only")?;
    if options.get("bottom_only").flag()? {
        return ok(call.game.arrange_at_bottom(call.seat(), &cards)?);
    }
    let top_only = options.get("top_only").flag()?;
    ok(call.game.arrange(call.seat(), &cards, top_only)?)
}

fn ask_share(call: &Call) -> MemberResult {
    let among = call.arg(1).players_or_everyone()?;
    let cards = call.arg(0).cards()?;
    let options = call.table_arg(2, &tables::SHARE_OPTIONS)?;
    let count = options.get("count").optional(Input::amount)?;
    let count = count.map(|count| count as usize);
    let first_share = options
        .get("first")
        .optional(Input::moves)?
        .unwrap_or_default();
    ok(call
        .game
        .share(call.seat(), &cards, among, count, first_share)?)
}

fn ask_use(call: &Call) -> MemberResult {
    let options = call.table_arg(1, &tables::ASK_USE_OPTIONS)?;
    let request = Request {
        targets: options.get("targets").players()?,
        among: options.get("among").players_or_everyone()?,
        ..use_request(call.arg(0).pattern()?, &options)?
    };
    check_asked_use(call, &request.wanted);
    let prompt = read_prompt(&options)?;
    ok(call.game.ask_use(call.seat(), &request, prompt)?)
}

/// A request to use a card, with the options that say how it gets its targets.
pub(super) fn use_request(wanted: Pattern, options: &Fields) -> Result<Request> {
    let mut request = Request::new(Purpose::Use, wanted);
    request.ignore_range = options.get("ignore_range").flag()?;
    if options.get("no_extra_targets").flag()? {
        request.extra_targets = ExtraTargets::Forbidden;
    }
    Ok(request)
}

fn ask_response(call: &Call) -> MemberResult {
    let request = Request::new(Purpose::Respond, call.arg(0).pattern()?);
    let options = call.table_arg(1, &tables::RESPONSE_OPTIONS)?;
    let keep = options.get("keep").flag()?;
    let prompt = read_prompt(&options)?;
    ok(call
        .game
        .ask_response(call.seat(), &request, keep, prompt)?)
}

/// Has the player select, with the options that any question has.
fn ask(
    call: &Call,
    topic: Topic,
    rule: &SelectionRule,
    options: &Fields,
) -> Result<Option<Selection>> {
    let optional = options.get("optional").flag()?;
    let prompt = read_prompt(options)?;
    let game = call.game;
    Ok(game.choose(call.seat(), topic, rule, optional, prompt)?)
}

fn read_prompt(options: &Fields) -> Result<Option<Name>> {
    options.get("prompt").optional(Input::term)
}
