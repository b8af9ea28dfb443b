//! The names and words that scripts may use, for tools that read a script without running it.

use std::sync::LazyLock;

use super::errors::{LuaCallError, Result};
pub use super::factories::{
    FIELDS as SKILL_FIELDS, Factory, FactoryDoc, METHODS as SKILL_METHODS, NAMESPACE,
    declared_too_late, unknown_param,
};
use super::input::{Input, Scope};
pub use super::sandbox::{ENGINE_GLOBALS, LUA_GLOBALS, unknown_name};
use super::sandbox::{PRELUDE, bare_lua};
use crate::base::source::Diagnostic;
use crate::base::{Keyword, Name};
use crate::engine::content::{CardType, Color, Element, Gender, Suit, suggest};
use crate::engine::rules::{Modifier, Quality, Rulebook, Whose};
use crate::engine::state::{EventKind, Phase, Reason, Timing, Value, Window, Zone};

impl From<LuaCallError> for Diagnostic {
    fn from(error: LuaCallError) -> Diagnostic {
        error.script_error().into()
    }
}

pub fn list_methods() -> Vec<&'static str> {
    PRELUDE
        .lines()
        .filter_map(|line| Some(line.strip_prefix("function List:")?.split_once('(')?.0))
        .collect()
}

/// What a library such as `math` holds; `None` for a global that is no library.
pub fn library(name: &str) -> Option<&'static [String]> {
    static LIBRARIES: LazyLock<Vec<(&str, Vec<String>)>> = LazyLock::new(|| {
        let lua = bare_lua();
        let members = |name: &&'static str| {
            let table: mlua::Table = lua.globals().get(*name).ok()?;
            let keys = table
                .pairs::<String, mlua::Value>()
                .flatten()
                .map(|(key, _)| key);
            Some((*name, keys.filter(|key| key != "randomseed").collect()))
        };
        let sgs = NAMESPACE
            .iter()
            .map(|function| function.name.to_string())
            .collect();
        LUA_GLOBALS
            .iter()
            .filter_map(members)
            .chain([("sgs", sgs)])
            .collect()
    });
    LIBRARIES
        .iter()
        .find(|(library, _)| *library == name)
        .map(|(_, members)| &members[..])
}

/// Whether a script of `pack` may write `word` for the value `name`; `None` if the type has no fixed words.
pub fn check_word(
    book: &Rulebook,
    pack: Name,
    name: &'static str,
    lua_type: &str,
    word: &str,
) -> Option<Result<()>> {
    fn keyword<K: Keyword>(input: Input) -> Result<()> {
        input.keyword::<K>().map(drop)
    }
    let content = &book.content;
    let value = &Value::Word(Name::bounded(word)?);
    let input = Input {
        value,
        name,
        scope: Scope {
            content,
            skills: &book.skills,
            pack,
        },
    };
    let among = |known: Vec<Name>| {
        let known: Vec<&str> = known.into_iter().map(Name::as_str).collect();
        if known.contains(&word) {
            Ok(())
        } else {
            Err(input.unknown(suggest(word, &known)))
        }
    };
    let roles = || content.modes.iter().flat_map(|(_, mode)| &mode.roles);
    Some(match lua_type {
        "Suit" => keyword::<Suit>(input),
        "Color" => keyword::<Color>(input),
        "Element" => keyword::<Element>(input),
        "Gender" => keyword::<Gender>(input),
        "Phase" => keyword::<Phase>(input),
        "Timing" => keyword::<Timing>(input),
        "EventKind" => keyword::<EventKind>(input),
        "Reason" => keyword::<Reason>(input),
        "Window" => keyword::<Window>(input),
        "Whose" => keyword::<Whose>(input),
        "Quality" => keyword::<Quality>(input),
        "Modifier" => keyword::<Modifier>(input),
        "Zone" => keyword::<Zone>(input),
        "CardType" => keyword::<CardType>(input),
        "CardTypes"
            if super::selections::TYPE_GROUPS
                .iter()
                .any(|(group, _)| *group == word) =>
        {
            Ok(())
        }
        "CardTypes" => keyword::<CardType>(input),
        "Zones" => input.zones().map(drop),
        "Slot" => input.slot().map(drop),
        "Lasts" => input.one_of(super::api::LASTS).map(drop),
        "Destination" => input.destination().map(drop),
        "Pattern" | "CardId" => input.card_kind().map(drop),
        "SkillId" if input.id(&book.armable).is_ok() => Ok(()),
        "SkillId" => input.skill().map(drop),
        "GeneralId" => input.id(&content.generals).map(drop),
        "ModeId" => input.id(&content.modes).map(drop),
        "KingdomId" => among(content.kingdoms.keys().copied().collect()),
        "RoleId" => among(roles().map(|role| role.id).collect()),
        "SideId" => among(roles().map(|role| role.side).collect()),
        _ if lua_type.starts_with('"') => among(
            lua_type
                .split('|')
                .map(|word| Name::new(word.trim_matches('"')))
                .collect(),
        ),
        _ => return None,
    })
}
