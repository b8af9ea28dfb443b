//! A player's members for two generals, and for hidden ones.

use super::call::{Call, MemberResult, ok};
use super::member::{Member, action, field, query};
use crate::base::Keyword;
use crate::engine::lua::errors::LuaCallError;
use crate::engine::lua::input::Input;
use crate::engine::lua::signature::params;
use crate::engine::lua::tables;
use crate::engine::rules::limits;
use crate::engine::state::{Stage, Value};

pub(super) static MEMBERS: &[Member] = &[
    field("deputy", "string?")
        .doc("Their second general's id; nil if they have none, or while it is a secret.")
        .code(|call| ok(call.player(|player| player.deputy))),
    field("hidden", "List<Position>")
        .doc("The positions at which their generals are hidden.")
        .code(hidden),
    field("can_reveal", "boolean")
        .doc("Whether they live and nothing keeps them from revealing a general.")
        .code(|call| ok(call.game.may_reveal(call.seat()))),
    query("hidden_general")
        .params(params![required("position", "Position")])
        .returns("string?")
        .doc("The id of the general that is hidden at a position. It is a secret.")
        .code(hidden_general),
    query("position_of")
        .params(params![required("skill", "string|Skill")])
        .returns("Position?")
        .doc("Which of their generals has a skill, even a hidden one.")
        .code(position_of),
    action("set_generals")
        .params(params![
            required("main", "string"),
            optional("deputy", "string"),
            optional("options", "SeatingOptions")
        ])
        .doc(
            "Gives them the generals that they start the game with. Kingdom and gender are \
             the main's, and hp is the average.",
        )
        .code(set_generals),
    action("set_starting_hp")
        .params(params![
            required("max_hp", "integer"),
            optional("hp", "integer")
        ])
        .returns("boolean")
        .doc("Sets max hp, and hp to the same by default, as if printed so. No timing fires.")
        .code(set_starting_hp),
    action("reveal")
        .params(params![required("position", "Position")])
        .returns("boolean")
        .doc("Reveals a hidden general, unless `cannot_reveal` holds.")
        .code(|call| ok(call.game.reveal_at(call.seat(), call.arg(0).keyword()?)?)),
    action("show_generals")
        .returns("boolean")
        .doc("Turns their hidden generals up as death does, which is not revealing them.")
        .code(|call| ok(call.game.show_generals(call.seat())?)),
    action("hide")
        .params(params![required("position", "Position")])
        .returns("boolean")
        .doc("Hides a revealed general. They lose its skills until it is revealed again.")
        .code(|call| {
            ok(call
                .game
                .hide_general(call.seat(), call.arg(0).keyword()?)?)
        }),
    action("look_at_general")
        .params(params![
            required("owner", "Player"),
            required("position", "Position")
        ])
        .returns("string?")
        .doc("They alone are shown another player's hidden general. Returns its id.")
        .code(look_at_general),
    action("lose_skills_of")
        .params(params![required("position", "Position")])
        .returns("boolean")
        .doc("They lose one general's skills for good. A hidden one stays hidden.")
        .code(lose_skills_of),
];

fn hidden(call: &Call) -> MemberResult {
    ok(call.player(|player| {
        let hidden = player.hidden.iter();
        Value::list(hidden.map(|general| general.position.name()))
    }))
}

fn hidden_general(call: &Call) -> MemberResult {
    let position = call.arg(0).keyword()?;
    ok(call.player(|player| player.hidden_at(position).map(|hidden| hidden.general)))
}

fn position_of(call: &Call) -> MemberResult {
    let skill = call.arg(0).skill()?;
    let position = call.player(|player| call.game.book.position_of_skill(player, skill));
    ok(position.map(Keyword::name))
}

fn set_generals(call: &Call) -> MemberResult {
    let main = call.arg(0).general()?;
    let deputy = call.arg(1).optional(Input::general)?;
    let options = call.table_arg(2, &tables::SEATING_OPTIONS)?;
    let is_hidden = options.get("hidden").flag()?;
    let game = call.game;
    if !game.read(|state| matches!(state.stage, Stage::Setup { .. })) {
        let message = text!(
            "`set_generals` works only before the game starts",
            "`set_generals` 只能在游戏开始前使用"
        );
        let help = text!(
            "to change a general later, use `become`",
            "之后更换武将请使用 `become`"
        );
        return Err(LuaCallError::new(message).help(help));
    }
    let seat = call.seat();
    // The log calls a player by their general, so the picks are told first.
    game.flush_log();
    game.write(|state| game.book.deal_pair(state, seat, main, deputy, is_hidden));
    game.refresh_listeners();
    ok(())
}

fn set_starting_hp(call: &Call) -> MemberResult {
    let max_hp = call.arg(0).integer(1..=limits::AMOUNT)?;
    let hp = call.arg(1).optional(|hp| hp.integer(1..=limits::AMOUNT))?;
    let hp = hp.unwrap_or(max_hp);
    ok(call.game.set_starting_hp(call.seat(), max_hp, hp))
}

fn look_at_general(call: &Call) -> MemberResult {
    let owner = call.arg(0).player()?;
    let position = call.arg(1).keyword()?;
    ok(call.game.look_at_general(call.seat(), owner, position))
}

fn lose_skills_of(call: &Call) -> MemberResult {
    let position = call.arg(0).keyword()?;
    ok(call.game.strike_general(call.seat(), position)?)
}
