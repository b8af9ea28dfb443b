//! What can be read of a player.

use super::call::Call;
use super::{Access, Class, Member, MemberOutput, field, ok, query};
use crate::base::{Keyword, Name, Seat};
use crate::engine::content::CardType;
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::input::Input;
use crate::engine::lua::tables;
use crate::engine::rules::Whose;
use crate::engine::state::{CardIds, Life, Place, SeatList, State, Timing, Value, Window, Zones};

#[rustfmt::skip]
pub(super) static MEMBERS: &[Member] = &[
    field("hp", "integer", "Hp, reading a negative value as 0.", |c| ok(c.player(|p| p.hp.max(0)))),
    field("true_hp", "integer", "Hp, which may be negative.", |c| ok(c.player(|p| p.hp))),
    field("max_hp", "integer", "Max hp.", |c| ok(c.player(|p| p.max_hp))),
    field("lost_hp", "integer", "Max hp minus hp.", |c| ok(c.player(|p| p.lost_hp()))),
    field("wounded", "boolean", "Whether hp is below max hp.", |c| ok(c.player(|p| p.hp < p.max_hp))),
    field("shield", "integer", "Points that damage takes before hp.", |c| ok(c.player(|p| p.shield))),
    field("alive", "boolean", "Neither dead nor benched.", |c| ok(c.game.is_alive(c.seat()))),
    field("dead", "boolean", "Whether they are dead; a benched player isn't.", |c| ok(c.player(|p| p.life == Life::Dead))),
    field("dying", "boolean", "Whether they are the player who is dying now.", |c| ok(c.game.dying_player() == Some(c.seat()))),
    field("seat", "integer", "Their place in turn order, from 1.", |c| ok(c.game.read(|state| state.position(c.seat())) + 1)),
    field("in_turn", "boolean", "Whether it is their turn.", |c| ok(c.game.read(State::current) == Some(c.seat()))),
    field("general", "string", "Their general's id.", |c| ok(c.player(|p| p.general))),
    field("kingdom", "string?", "Their kingdom.", |c| ok(c.player(|p| p.kingdom))),
    field("gender", "Gender", "Their gender.", |c| ok(c.player(|p| p.gender.name()))),
    field("role", "string?", "Their role, even while it is secret.", |c| ok(c.player(|p| p.role))),
    field("side", "string?", "Their role's side.", |c| ok(c.game.read(|state| c.game.book.role(state.mode, state.player(c.seat()).role).map(|role| role.side)))),
    field("chained", "boolean", "Whether they are chained.", |c| ok(c.player(|p| p.chained))),
    field("face_down", "boolean", "Whether they are face down.", |c| ok(c.player(|p| p.face_down))),
    field("hand", "List<Card>", "Their hand cards.", |c| ok(c.game.cards_at(Place::Hand(c.seat())))),
    field("hand_size", "integer", "How many hand cards they have.", |c| ok(c.game.cards_at(Place::Hand(c.seat())).len())),
    field("equipment", "List<Card>", "Their equipped cards.", |c| ok(c.game.cards_at(Place::Equipment(c.seat())))),
    field("delayed", "List<Card>", "Their judgement zone, oldest first.", |c| ok(c.game.cards_at(Place::Delayed(c.seat())))),
    field("cards", "List<Card>", "Their hand and equipment.", |c| ok(c.game.cards_in(c.seat(), Zones::OWNED))),
    field("hand_limit", "integer", "Their hand limit.", |c| ok(c.game.hand_limit(c.seat()))),
    field("attack_range", "integer", "Their attack range.", |c| ok(c.game.attack_range(c.seat()))),
    field("skills", "List<string>", "Their skills, without those of equipment.", |c| ok(Value::list(c.game.skills_of(c.seat())))),
    field("others", "List<Player>", "The other living players, in action order.", |c| {
        ok(c.game.read(State::action_order).into_iter().filter(|seat| *seat != c.seat()).collect::<SeatList>())
    }),
    field("next", "Player", "The next living player in seat order.", |c| {
        ok(c.game.read(|state| state.round_the_table(c.seat()).skip(1).find(|seat| state.player(*seat).is_alive())).unwrap_or(c.seat()))
    }),
    query("is", "fields: table", "boolean", "Whether their fields have these values, as in `{ kingdom = \"wei\" }`.", is),
    query("has_cards", "zones?: Zones", "boolean", "Whether they have a card in these zones; hand and equipment by default.", |c| {
        ok(!c.game.cards_in(c.seat(), c.arg(0).optional(Input::zones)?.unwrap_or(Zones::OWNED)).is_empty())
    }),
    query("pile", "name: string", "List<Card>", "The cards in one of their piles.", |c| ok(c.game.cards_at(Place::Pile(c.seat(), c.arg(0).label()?)))),
    query("equipped", "slot: Slot", "Card?", "The card in an equipment slot.", |c| {
        let slot = c.arg(0).slot()?;
        ok(c.game.cards_at(Place::Equipment(c.seat())).into_iter().find(|card| c.game.type_of(*card) == slot))
    }),
    query("slots", "slot: Slot", "integer", "How many cards fit in an equipment slot.", |c| {
        let index = c.arg(0).slot()?.slot().unwrap_or(0);
        ok(usize::from(c.player(|p| p.slots[index])))
    }),
    query("distance_to", "other: Player", "integer", "Their distance to another player.", |c| ok(c.game.distance(c.seat(), c.arg(0).player()?))),
    query("reaches", "other: Player", "boolean", "Whether another player is in their attack range.", |c| ok(c.game.reaches(c.seat(), c.arg(0).player()?))),
    query("has_skill", "skill: string|Skill", "boolean", "Whether they have a skill, or a named effect is armed on them.", |c| {
        let skill = c.holdable(c.arg(0))?;
        ok(c.player(|p| p.holds(skill)))
    }),
    query("can_use", "card: Card|string, target?: Player, options?: RangeOptions", "boolean", "Whether they could be made to use a card, on that target or on anyone. Count limits don't apply.", |c| {
        let ignore_range = c.options(2, &tables::RANGE_OPTIONS)?.get("ignore_range").flag()?;
        ok(c.game.can_use(c.seat(), &c.card_from(c.arg(0), &[])?, c.arg(1).optional(Input::player)?, ignore_range))
    }),
    query("can_receive", "card: Card|string", "boolean", "Whether equipment or a delayed trick could be placed with them, replacing nothing.", |c| {
        ok(c.game.can_receive(c.seat(), &c.card_from(c.arg(0), &CardIds::new())?))
    }),
    query("can_pindian", "other: Player", "boolean", "Whether they could pindian with another player.", |c| ok(c.game.can_pindian(c.seat(), c.arg(0).player()?))),
    query("has_phase_ahead", "phase: Phase", "boolean", "Whether this turn is theirs and that phase is still to come, unskipped.", |c| {
        ok(c.game.will_have_phase(c.seat(), c.arg(0).keyword()?))
    }),
    query("history", "timing: Timing|Timing[], filter?: HistoryFilter", "List<any>", "Their events that reached a timing, oldest first; this turn's by default.", |c| history(c, c.seat(), Whose::Own)),
];

impl Input<'_> {
    pub fn slot(self) -> Result<CardType> {
        self.one_of(&CardType::SLOTS.map(CardType::word))?;
        self.keyword()
    }
}

impl Call<'_> {
    /// A skill or a named effect.
    pub fn holdable(&self, id: Input) -> Result<Name> {
        if self.game.book.armable.get(id.word()?).is_some() {
            id.word()
        } else {
            id.skill()
        }
    }
}

fn is(c: &Call) -> Result<MemberOutput> {
    let Value::Record(wanted) = c.arg(0).value else {
        return Err(c.arg(0).wrong(text!("a table of fields", "字段表")));
    };
    let class = Class::of(c.game, &c.this);
    for (key, value) in wanted {
        let Some(member) = class
            .member(*key)
            .filter(|member| member.access == Access::Field)
        else {
            return Err(class.unknown_member(*key));
        };
        let equal = match ((member.run)(c)?, value) {
            (MemberOutput::Value(Value::Word(found)), Value::Word(word)) => {
                found == *word || found.bare() == *word
            }
            (MemberOutput::Value(found), _) => found == *value,
            (MemberOutput::Choice(..), _) => false,
        };
        if !equal {
            return ok(false);
        }
    }
    ok(true)
}

pub(super) fn history(c: &Call, me: Seat, whose: Whose) -> Result<MemberOutput> {
    const EVENTS_PER_STEP: u64 = 16;
    let timings: Vec<Timing> = c.arg(0).each(Input::keyword)?;
    if let Some(timing) = timings
        .iter()
        .find(|timing| timing.is_fleeting())
        .map(|timing| timing.word())
    {
        return Err(LuaCallError::new(text!(
            "the history doesn't keep `{timing}`",
            "历史记录不保存 `{timing}`"
        ))
        .word(timing));
    }
    let fields = c.options(1, &tables::HISTORY)?;
    let (filter, whose) = (
        fields.filter(&timings)?,
        fields
            .get("whose")
            .optional(Input::keyword)?
            .unwrap_or(whose),
    );
    let window = fields
        .get("within")
        .optional(Input::keyword)?
        .unwrap_or(Window::Turn);
    c.game.read(|state| {
        let start = state.history.start(window);
        c.game
            .spend_steps(u64::from(state.history.end().0 - start.0) / EVENTS_PER_STEP);
        let found = state.history.since(start).filter(|(_, event)| {
            timings.iter().any(|timing| {
                event.reached.contains(timing) && whose.admits(me, event.subjects(*timing))
            }) && c.game.admits_event(&filter, me, event).is_ok()
        });
        let found: Vec<_> = found.map(|(id, _)| id).collect();
        ok(Value::list(
            found[found
                .len()
                .saturating_sub(crate::engine::lua::marshal::LARGEST_VALUE)..]
                .iter()
                .copied(),
        ))
    })
}
