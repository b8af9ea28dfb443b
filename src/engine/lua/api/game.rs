//! The global `game`: what belongs to no one player.

use super::call::Call;
use super::{Member, MemberOutput, action, field, ok, player, query};
use crate::base::{Keyword, Name};
use crate::engine::content::Face;
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::input::Input;
use crate::engine::lua::tables;
use crate::engine::rules::{MoveOptions, Whose, limits};
use crate::engine::state::{CardId, Detail, Event, EventKind, Place, Reason, State, Timing, Value};

#[rustfmt::skip]
pub(super) static MEMBERS: &[Member] = &[
    field("players", "List<Player>", "The living players, in action order.", |c| ok(c.game.read(State::action_order))),
    field("all_players", "List<Player>", "Every player, dead ones too, in seat order.", |c| ok(c.game.read(|state| state.order.clone()))),
    field("current", "Player?", "Whose turn it is.", |c| ok(c.game.read(State::current))),
    field("dying", "Player?", "Who is dying.", |c| ok(c.game.dying_player())),
    field("phase", "Phase?", "The current phase.", |c| ok(c.game.read(|state| state.turn.phase).map(Keyword::name))),
    field("round", "integer", "The round, from 1.", |c| ok(c.game.read(|state| state.round as usize))),
    field("mode", "string", "The mode's id.", |c| ok(c.game.read(|state| state.mode))),
    field("draw_pile", "List<Card>", "The draw pile, top first.", |c| ok(Value::list(c.game.cards_at(Place::DrawPile).into_iter().rev()))),
    field("discard_pile", "List<Card>", "The discard pile, oldest first.", |c| ok(c.game.cards_at(Place::DiscardPile))),
    field("card_names", "List<string>", "The kinds of card in this game.", |c| ok(Value::list(c.game.kinds_in_play()))),
    field("unused_generals", "List<string>", "The generals in play that no player has.", |c| {
        ok(Value::list(c.game.unused_generals().into_iter().take(crate::engine::lua::marshal::LARGEST_VALUE)))
    }),
    query("general", "id: string", "{ kingdom: string?, kingdoms: List<string>, gender: Gender, hp: integer, skills: List<string> }", "A general's data. `kingdoms` are those that its player can count as.", general),
    query("card", "name: string", "Card", "A virtual card of a kind, to read its type or test it.", |c| ok(c.card_from(c.arg(0), &[])?)),
    query("tags", "skill: string|Skill", "Tags", "A skill's tags.", |c| {
        let tags = c.game.book.skills.get(c.arg(0).skill()?).map(|id| c.game.book.script(*id).tags).unwrap_or_default();
        ok(record([("awakening", tags.awakening.into()), ("compulsory", tags.compulsory.into()), ("limited", tags.limited.into()), ("lord", tags.lord.into())]))
    }),
    query("enclosing", "kind: EventKind", "any", "The innermost event of a kind that is in flight.", |c| ok(c.game.enclosing(c.arg(0).keyword()?))),
    query("history", "timing: Timing|Timing[], filter?: HistoryFilter", "List<any>", "Anyone's events that reached a timing, oldest first; this turn's by default.", |c| {
        player::history(c, c.actor(), Whose::Any)
    }),
    action("peek", "count: integer", "List<Card>", "The top cards of the draw pile, which stay there unseen. It reshuffles if it must.", |c| {
        ok(c.game.top_cards(c.arg(0).amount()? as usize)?)
    }),
    action("reveal", "count: integer", "List<Card>", "Turns the top cards face up into the processing zone. Those left there are discarded when the skill or card is done.", |c| {
        ok(c.game.move_to(&c.game.top_cards(c.arg(0).amount()? as usize)?, Place::Processing, c.game.how(Reason::Put))?)
    }),
    action("move", "cards: Card|Card[]?, to: Destination, options?: MoveOptions", "boolean", "Moves cards anywhere. `void` takes them out of the game.", |c| {
        ok(!c.game.move_to(&c.arg(0).cards()?, c.arg(1).destination()?, how(c, 2)?)?.is_empty())
    }),
    action("move_together", "moves: Move[], options?: MoveOptions", "boolean", "Moves cards to several places as one event.", |c| {
        let moves: Vec<Vec<(CardId, Place)>> = c.arg(0).each(|part| {
            let fields = part.table(&tables::MOVE)?;
            let to = fields.get("to").destination()?;
            Ok(fields.get("cards").cards()?.into_iter().map(|card| (card, to)).collect())
        })?;
        ok(!c.game.move_cards(&moves.concat(), how(c, 1)?)?.is_empty())
    }),
    action("create_card", "name: string, suit?: Suit, rank?: integer, to?: Destination", "Card", "Makes a new physical card, by default in the processing zone.", create_card),
    action("shuffle", "items: any[]", "List<any>", "A copy of a list in random order.", |c| {
        let mut items = c.arg(0).plain()?.items().to_vec();
        c.game.write(|state| state.random.shuffle(&mut items));
        ok(Value::List(items))
    }),
    action("random", "items: any[]", "any", "One of a list at random; nil if it is empty.", |c| {
        let items = c.arg(0).plain()?;
        ok(c.game.write(|state| state.random.pick(items.items()).cloned()))
    }),
    action("raise", "name: string, player: Player, data?: any", "CustomEvent", "Raises an event of one's own, which `on(\"raised\", { name = ... })` hears, and returns it once it is over.", |c| {
        let (name, detail) = (Some(c.arg(0).label()?), Detail::Custom(c.arg(2).plain()?));
        let event = Event { name, detail, skill: c.game.causing_skill(), ..Event::new(EventKind::Custom, c.arg(1).player()?) };
        ok(c.game.announce(Timing::Raised, event)?)
    }),
    action("end_phase", "", "", "Leaves out the rest of the phase's body. Events in flight complete.", |c| {
        c.game.cut_short(false);
        ok(())
    }),
    action("end_turn", "", "", "Ends the phase and leaves out those still to come.", |c| {
        c.game.cut_short(true);
        ok(())
    }),
    action("check_victory", "", "", "Has the mode look for winners now, as after a change of roles.", |c| ok(c.game.check_victory()?)),
    action("end_game", "winners: Player|Player[]", "", "Ends the game. With an empty list it is a draw.", |c| {
        Err(c.game.declare_winners(c.arg(0).each(Input::player)?).into())
    }),
    action("offer_generals", "players: Player|Player[], count: integer, always?: string[]", "", "In a mode: those with no general pick one in secret, from `always` and up to `count` random others.", |c| {
        let always: Vec<Name> = c.arg(2).each(|id| id.id(&c.game.book.content.generals))?;
        let mut players = c.arg(0).players()?;
        players.sort_by_key(|seat| c.game.read(|state| state.position(*seat)));
        players.dedup();
        ok(c.game.offer_generals(&players, &always, c.arg(1).amount()? as usize)?)
    }),
];

fn record<const N: usize>(fields: [(&str, Value); N]) -> Value {
    Value::Record(fields.map(|(key, value)| (Name::new(key), value)).into())
}

fn how(c: &Call, index: usize) -> Result<MoveOptions> {
    let options = c.options(index, &tables::MOVE_OPTIONS)?;
    let reason = options
        .get("reason")
        .optional(Input::keyword)?
        .unwrap_or(Reason::Put);
    options.sight(MoveOptions {
        bottom: options.get("bottom").flag()?,
        ..c.game.how(reason)
    })
}

fn general(c: &Call) -> Result<MemberOutput> {
    let content = &c.game.book.content;
    let Some(general) = content.generals.get(c.arg(0).id(&content.generals)?) else {
        return ok(());
    };
    let becomes = general
        .kingdom
        .and_then(|id| content.kingdoms.get(&id))
        .map(|kingdom| kingdom.becomes.clone());
    let kingdoms = becomes
        .filter(|becomes| !becomes.is_empty())
        .unwrap_or_else(|| general.kingdom.into_iter().collect());
    ok(record([
        ("gender", general.gender.name().into()),
        ("hp", general.hp.into()),
        ("kingdom", general.kingdom.into()),
        ("kingdoms", Value::list(kingdoms)),
        (
            "skills",
            Value::list(c.game.book.skills_of(general.id).iter().copied()),
        ),
    ]))
}

fn create_card(c: &Call) -> Result<MemberOutput> {
    let rank = c.arg(2).optional(|rank| Ok(rank.integer(1..=13)? as u8))?;
    let face = Face {
        kind: c.arg(0).card_kind()?,
        suit: c.arg(1).optional(Input::keyword)?,
        rank,
    };
    let (to, most) = (
        c.arg(3)
            .optional(Input::destination)?
            .unwrap_or(Place::Processing),
        limits::CARDS,
    );
    if c.game.read(|state| state.cards.len() >= most) {
        return Err(LuaCallError::new(text!(
            "a game may have {most} cards",
            "一局游戏最多只能有 {most} 张牌"
        ))
        .fatal());
    }
    let card = c.game.write(|state| state.create_card(face, Place::Void));
    c.game.move_to(&[card], to, c.game.how(Reason::Put))?;
    ok(card)
}
