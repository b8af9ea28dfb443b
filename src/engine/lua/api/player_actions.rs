//! Actions on a player's hp, skills, posture and turn.

use super::call::Call;
use super::{Member, MemberOutput, action, ok};
use crate::base::{Name, Seat};
use crate::engine::content::suggest;
use crate::engine::lua::errors::{LuaCallError, Result};
use crate::engine::lua::input::Input;
use crate::engine::lua::tables;
use crate::engine::rules::{Attribute, limits};
use crate::engine::state::{Lasts, Value};

#[rustfmt::skip]
pub(super) static MEMBERS: &[Member] = &[
    action("deal_damage", "target: Player?, amount?: integer, options?: DamageOptions", "DamageEvent?", "Deals damage, 1 by default, and returns it if any was taken. In a card's effect it is that card's damage.", |c| {
        c.arg(0).optional(Input::player)?.map_or(ok(()), |target| damage(c, Some(c.seat()), target, 1))
    }),
    action("take_damage", "amount?: integer, options?: DamageOptions", "DamageEvent?", "Takes damage that has no source.", |c| damage(c, None, c.seat(), 0)),
    action("lose_hp", "amount?: integer", "boolean", "Loses hp, 1 by default.", |c| ok(c.game.lose_hp(c.seat(), c.arg(0).amount()?)?)),
    action("recover", "amount?: integer", "boolean", "Recovers hp, 1 by default.", |c| ok(c.game.recover(c.seat(), c.arg(0).amount()?)?)),
    action("set_hp", "hp: integer", "boolean", "Sets hp, which is neither damage, loss nor recovery.", |c| ok(c.game.set_hp(c.seat(), c.arg(0).change()?)?)),
    action("add_max_hp", "change: integer", "boolean", "Gains max hp, or with a negative change loses it.", |c| ok(c.game.change_max_hp(c.seat(), c.arg(0).change()?)?)),
    action("add_shield", "change: integer", "boolean", "Gains or loses shield points.", |c| ok(c.game.add_shield(c.seat(), c.arg(0).change()?))),
    action("start_dying", "", "", "Starts dying now, if at 0 hp or less.", |c| ok(c.game.resolve_dying(c.seat(), None)?)),
    action("die", "killer?: Player", "boolean", "Dies at once, with no rescue.", |c| ok(c.game.kill(c.seat(), c.arg(0).optional(Input::player)?)?)),
    action("bench", "options?: Lasting", "boolean", "Leaves the game with all their cards, for a time or until revived.", |c| {
        ok(c.game.bench(c.seat(), c.lasts(&c.options(0, &tables::LASTING)?)?.unwrap_or(Lasts::Game)))
    }),
    action("revive", "hp?: integer", "boolean", "Returns from death or the bench, with at least 1 hp.", |c| ok(c.game.revive(c.seat(), c.arg(0).optional(Input::amount)?))),
    action("turn_over", "", "boolean", "Turns face down, or face up again.", |c| ok(c.game.turn_over(c.seat())?)),
    action("set_chained", "chained: boolean", "boolean", "Becomes chained or unchained.", |c| ok(c.game.set_chained(c.seat(), c.arg(0).flag()?)?)),
    action("become", "attributes: Attributes", "boolean", "Changes general, kingdom, gender or role.", r#become),
    action("set_slots", "slot: Slot, count: integer", "boolean", "Sets how many cards fit in an equipment slot; 0 disables it.", |c| {
        ok(c.game.set_slots(c.seat(), c.arg(0).slot()?, c.arg(1).integer(0..=20)? as u8)?)
    }),
    action("swap_seats", "other: Player", "boolean", "Changes places with another player.", |c| ok(c.game.swap_seats(c.seat(), c.arg(0).player()?))),
    action("gain_skill", "skills: string|Skill|(string|Skill)[]?, options?: Lasting", "boolean", "Gains skills, for good or as a loan.", |c| {
        let skills: Vec<Name> = c.arg(0).each(Input::skill)?;
        let lasts = c.lasts(&c.options(1, &tables::LASTING)?)?;
        let gained: Vec<bool> = skills.into_iter().map(|skill| gain(c, skill, lasts, Value::Nil)).collect::<Result<_>>()?;
        ok(gained.contains(&true))
    }),
    action("lose_skill", "skills: string|Skill|(string|Skill)[]?, options?: Lasting", "boolean", "Loses skills, or with `lasts` only their loans of that length. Effects that they armed run their course.", |c| {
        let skills: Vec<Name> = c.arg(0).each(Input::skill)?;
        let loan = c.lasts(&c.options(1, &tables::LASTING)?)?;
        ok(c.game.revoke(c.seat(), |held| skills.contains(&held.skill) && loan.is_none_or(|lasts| held.lasts == lasts))?)
    }),
    action("arm", "effect: Skill, options?: ArmOptions", "boolean", "Gives them a named effect, in whose handlers they are `me`. Each arming counts separately.", |c| {
        let options = c.options(1, &tables::ARM_OPTIONS)?;
        ok(gain(c, named_effect(c)?, c.lasts(&options)?, options.get("data").plain()?)?)
    }),
    action("disarm", "effect: Skill", "boolean", "Takes every arming of a named effect away.", |c| {
        let effect = named_effect(c)?;
        ok(c.game.revoke(c.seat(), |held| held.skill == effect)?)
    }),
    action("reset_limit", "skill: string|Skill", "", "Forgets their uses of a skill, even a limited one.", |c| {
        let skill = c.holdable(c.arg(0))?;
        c.game.write(|state| state.player_mut(c.seat()).forget_uses(skill));
        ok(())
    }),
    action("skip_phase", "phase: Phase", "boolean", "Skips a phase that is still ahead in their turn.", |c| ok(c.game.skip_phase(c.seat(), c.arg(0).keyword()?))),
    action("add_phase", "phase: Phase", "boolean", "In their turn: has an extra phase after the present one.", |c| ok(c.game.add_phase(c.seat(), c.arg(0).keyword()?))),
    action("add_turn", "", "boolean", "Has an extra turn after the present one.", |c| ok(c.game.add_turn(c.seat()))),
];

/// `first` is the index of the amount among the arguments.
fn damage(c: &Call, source: Option<Seat>, target: Seat, first: usize) -> Result<MemberOutput> {
    let element = c
        .options(first + 1, &tables::DAMAGE_OPTIONS)?
        .get("element")
        .optional(Input::keyword)?;
    ok(c.game.deal_damage(c.game.damage_from_script(
        source,
        target,
        c.arg(first).amount()?,
        element,
    ))?)
}

fn named_effect(c: &Call) -> Result<Name> {
    let effect = c
        .arg(0)
        .word()
        .ok()
        .filter(|id| c.game.book.armable.get(*id).is_some());
    effect.ok_or_else(|| {
        c.arg(0).wrong(text!(
            "what `skill:effect(name)` returned",
            " `skill:effect(name)` 的返回值"
        ))
    })
}

fn gain(c: &Call, skill: Name, lasts: Option<Lasts>, data: Value) -> Result<bool> {
    let most = limits::SKILLS_PER_PLAYER;
    if c.player(|player| {
        player.skills.len() >= most && (player.holds(skill) || player.skills.len() >= 2 * most)
    }) {
        let help = text!(
            "give the effect a `lasts` or `once`",
            "请为效果设置 `lasts` 或 `once`"
        );
        return Err(LuaCallError::new(text!(
            "a player may hold {most} skills and armed effects",
            "一名角色最多持有 {most} 个技能和效果"
        ))
        .help(help)
        .fatal());
    }
    Ok(c.game
        .gain_skill(c.seat(), skill, lasts.unwrap_or(Lasts::Game), data)?)
}

fn r#become(c: &Call) -> Result<MemberOutput> {
    let (fields, book) = (c.options(0, &tables::ATTRIBUTES)?, &c.game.book);
    let among = |word: Input, known: Vec<Name>| {
        let (name, words) = (
            word.word()?,
            known.iter().map(|name| name.as_str()).collect::<Vec<_>>(),
        );
        if known.contains(&name) {
            Ok(name)
        } else {
            Err(word.unknown(suggest(name.as_str(), &words)))
        }
    };
    let kingdom = |word: Input| {
        word.value
            .is_truthy()
            .then(|| among(word, book.content.kingdoms.keys().copied().collect()))
            .transpose()
    };
    let roles = || {
        book.mode(c.game.read(|state| state.mode))
            .roles
            .iter()
            .map(|role| role.id)
            .collect()
    };
    let attributes = [
        fields
            .get("general")
            .optional(|id| id.id(&book.content.generals))?
            .map(Attribute::General),
        fields
            .get("kingdom")
            .optional(kingdom)?
            .map(Attribute::Kingdom),
        fields
            .get("gender")
            .optional(Input::keyword)?
            .map(Attribute::Gender),
        fields
            .get("role")
            .optional(|role| among(role, roles()))?
            .map(Attribute::Role),
    ];
    let alive = c.game.is_alive(c.seat());
    for attribute in attributes.into_iter().flatten().filter(|_| alive) {
        c.game.set_attribute(c.seat(), attribute)?;
    }
    ok(alive)
}
