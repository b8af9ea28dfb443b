//! Asking a player something. Each question is an ordinary call that returns the answer.

use itertools::Itertools;

use super::call::Call;
use super::{Member, MemberOutput, action, ok};
use crate::base::{Name, Seats};
use crate::engine::lua::errors::Result;
use crate::engine::lua::input::{Fields, Input};
use crate::engine::lua::tables;
use crate::engine::rules::{
    CardSelection, Count, Pool, Purpose, Request, Selection, SelectionRule, TargetRule, Topic,
};
use crate::engine::state::{Value, Zones};

#[rustfmt::skip]
pub(super) static MEMBERS: &[Member] = &[
    action("confirm", "prompt?: string", "boolean", "Asks yes or no. A scenario answers by invoking the skill.", |c| {
        ok(c.game.confirm(c.seat(), c.arg(0).optional(Input::term)?)?)
    }),
    action("choose_option", "among: (string|integer)[], options?: OptionQuestion", "any", "Has them choose one of some words or numbers: terms, suits, ids and so on.", choose_option),
    action("choose_player", "among: Player[], options?: AskOptions", "Player?", "Has them choose one of some players.", |c| {
        let rule = TargetRule { among: c.arg(0).each(Input::player)?, ..TargetRule::default() };
        let selection = SelectionRule { targets: Some((Count::Between(1, 1), rule)), ..SelectionRule::default() };
        ok(ask(c, Topic::Choose, &selection, &c.options(1, &tables::ASK_OPTIONS)?)?.and_then(|choice| choice.targets.first().copied()))
    }),
    action("choose_cards", "cards?: CardQuestion|integer", "List<Card>?", "Has them select some of their cards, or of a list.", |c| choose_cards(c, false)),
    action("ask_discard", "cards?: CardQuestion|integer", "List<Card>?", "Has them select cards and discard them.", |c| choose_cards(c, true)),
    action("choose", "question: ChoiceQuestion", "Choice?", "Has them select cards and targets together.", |c| {
        let fields = c.options(0, &tables::CHOICE_QUESTION)?;
        ask(c, Topic::Choose, &fields.selection()?, &fields)?.map_or(ok(()), |choice| Ok(MemberOutput::Choice(c.seat(), choice)))
    }),
    action("choose_from", "holder: Player?, zones?: Zones, options?: AskOptions", "Card?", "Has them pick a card from a player's zones, hand and equipment by default; hidden ones blind.", |c| {
        let Some(holder) = c.arg(0).optional(Input::player)? else { return ok(()) };
        let pool = Pool::Theirs(holder, c.arg(1).optional(Input::zones)?.unwrap_or(Zones::OWNED));
        let choice = ask(c, Topic::Pick, &CardSelection::new(1, 1, pool).into(), &c.options(2, &tables::ASK_OPTIONS)?)?;
        ok(choice.and_then(|choice| choice.cards.first().copied()))
    }),
    action("ask_arrange", "cards: Card[]?", "", "Has them put each card on the top or the bottom of the draw pile, in any order.", |c| {
        ok(c.game.arrange(c.seat(), &c.arg(0).cards()?)?)
    }),
    action("ask_share", "cards: Card[]?, among?: Player[]", "", "Has them hand cards out to any players, and take the rest.", |c| {
        let among = c.arg(1).optional(|among| among.each(Input::player))?.unwrap_or(Seats::ALL);
        ok(c.game.share(c.seat(), &c.arg(0).cards()?, among)?)
    }),
    action("ask_use", "card: Pattern, options?: AskUseOptions", "UseEvent?", "Lets them use such a card, outside any count limit.", |c| {
        let options = c.options(1, &tables::ASK_USE_OPTIONS)?;
        let request = Request {
            targets: options.get("targets").players()?,
            among: options.get("among").optional(|among| among.each(Input::player))?.unwrap_or(Seats::ALL),
            ignore_range: options.get("ignore_range").flag()?,
            ..Request::new(Purpose::Use, c.arg(0).pattern()?)
        };
        ok(c.game.ask_use(c.seat(), &request, prompt(&options)?)?)
    }),
    action("ask_response", "card: Pattern, options?: ResponseOptions", "Card?", "Lets them respond with such a card.", |c| {
        let (request, options) = (Request::new(Purpose::Respond, c.arg(0).pattern()?), c.options(1, &tables::RESPONSE_OPTIONS)?);
        ok(c.game.ask_response(c.seat(), &request, options.get("keep").flag()?, prompt(&options)?)?)
    }),
];

fn prompt(options: &Fields) -> Result<Option<Name>> {
    options.get("prompt").optional(Input::term)
}

fn ask(
    c: &Call,
    topic: Topic,
    selection: &SelectionRule,
    options: &Fields,
) -> Result<Option<Selection>> {
    Ok(c.game.choose(
        c.seat(),
        topic,
        selection,
        options.get("optional").flag()?,
        prompt(options)?,
    )?)
}

fn choose_cards(c: &Call, discard: bool) -> Result<MemberOutput> {
    let topic = if discard {
        Topic::Discard
    } else {
        Topic::Choose
    };
    let choice = c
        .arg(0)
        .card_selection(&tables::CARD_QUESTION, discard, |cards, fields| {
            ask(c, topic, &cards.into(), &fields)
        })?;
    ok(choice.map(|choice| choice.cards))
}

fn choose_option(c: &Call) -> Result<MemberOutput> {
    let word = |option: Input| match option.value {
        Value::Number(_) => Ok(Name::new(&option.change()?.to_string())),
        _ => option.term(),
    };
    let (words, settings): (Vec<Name>, _) = (
        c.arg(0).each(word)?,
        c.options(1, &tables::OPTION_QUESTION)?,
    );
    let options = words.iter().copied().unique().collect();
    let (optional, secret) = (
        settings.get("optional").flag()?,
        settings.get("secret").flag()?,
    );
    let chosen = c
        .game
        .choose_option(c.seat(), options, optional, secret, prompt(&settings)?)?;
    ok(words
        .iter()
        .position(|word| Some(*word) == chosen)
        .map(|position| c.arg(0).value.items()[position].clone()))
}
