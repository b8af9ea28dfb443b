//! What to write in place of the names that authors know from Lua 5.4, FreeKill and QSanguosha.

use crate::base::Text;

/// Globals that other Lua hosts have, and that scripts are denied on purpose.
const WITHHELD_GLOBALS: &[&str] = &[
    "io",
    "os",
    "debug",
    "package",
    "load",
    "loadstring",
    "loadfile",
    "getfenv",
    "setfenv",
    "collectgarbage",
    "gcinfo",
    "buffer",
    "newproxy",
    "_G",
    "_ENV",
    "_VERSION",
];

/// The globals of FreeKill that no one piece of code stands in for.
const FREEKILL_GLOBALS: &[&str] = &[
    "fk",
    "Fk",
    "Util",
    "U",
    "Card",
    "Player",
    "General",
    "Package",
    "Skill",
    "GameEvent",
    "TargetGroup",
    "AimGroup",
    "Self",
    "class",
    "json",
];

/// Globals and the libraries' functions by their whole names, each with the code to write instead.
const FUNCTIONS: &[(&str, &str)] = &[
    ("dofile", "require(name)"),
    ("p", "print(value)"),
    ("printf", "print(string.format(...))"),
    ("warn", "print(message)"),
    ("math.maxinteger", "math.huge"),
    ("math.mininteger", "-math.huge"),
    ("math.ult", "a < b"),
    ("sgs.qlist", "ipairs(list)"),
    ("sgs.QList2Table", "list"),
    (
        "table.assign",
        "for key, value in pairs(from) do to[key] = value end",
    ),
    ("table.empty", "next(t) == nil"),
    (
        "table.hasIntersection",
        "sgs.list(a):any(function(item) return table.contains(b, item) end)",
    ),
    ("table.isEqual", "#a == #b and #sgs.list(a):without(b) == 0"),
];

/// Members of other engines' players, cards and events, each with the code to write instead.
const MEMBERS: &[(&str, &str)] = &[
    ("addMark", "player:add_mark(name, count)"),
    ("addPlayerMark", "player:add_mark(name, count)"),
    ("addToPile", "player:add_to_pile(name, cards)"),
    ("alive_players", "game.players"),
    ("distanceTo", "player:distance_to(other)"),
    ("drawCards", "player:draw(count)"),
    ("faceup", "not player.face_down"),
    ("getAlivePlayers", "game.players"),
    ("getAttackRange", "player.attack_range"),
    ("getCardIds", "player.hand"),
    ("getEquipment", "player:equipped(slot)"),
    ("getHandcardNum", "player.hand_size"),
    ("getHp", "player.hp"),
    ("getLostHp", "player.lost_hp"),
    ("getMark", "player:mark(name)"),
    ("getMaxCards", "player.hand_limit"),
    ("getNextAlive", "player.next"),
    ("getOtherPlayers", "player.others"),
    ("getPile", "player:pile(name)"),
    ("getRoom", "game"),
    ("getSuit", "card.suit"),
    ("getSuitString", "card.suit"),
    ("inMyAttackRange", "player:reaches(other)"),
    ("isAlive", "player.alive"),
    ("isAllNude", "not player:has_cards(\"zones\")"),
    ("isDead", "player.dead"),
    ("isKindOf", "card:is(pattern)"),
    ("isKongcheng", "player.hand_size == 0"),
    ("isNude", "not player:has_cards()"),
    ("isWounded", "player.wounded"),
    ("obtainCard", "player:take(cards)"),
    ("removeMark", "player:add_mark(name, -count)"),
    ("room", "game"),
    ("setMark", "player:set_mark(name, count)"),
    ("setPlayerMark", "player:set_mark(name, count)"),
    ("throwCard", "player:discard(cards)"),
    ("trueName", "card.family"),
    ("usedSkillTimes", "limit = \"turn\""),
];

/// Help for a name that is known from elsewhere. `owner` is a library or a class, or empty for a
/// global.
pub fn foreign_name_help(owner: &str, name: &str) -> Option<Text> {
    let whole_name = match owner {
        "" => name.to_string(),
        _ => format!("{owner}.{name}"),
    };
    let is_of_class = owner.starts_with(char::is_uppercase);
    let code = if is_of_class {
        code_for(MEMBERS, name)
    } else {
        code_for(FUNCTIONS, &whole_name)
    };
    match code {
        Some(code) => Some(text!("here, write `{code}`", "在这里请写作 `{code}`")),
        None => explanation(&whole_name),
    }
}

/// Help for any other member whose capital letters show that it comes from another engine.
pub fn foreign_spelling_help(name: &str) -> Option<Text> {
    name.contains(char::is_uppercase).then(see_porting_page)
}

fn code_for(entries: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    let (_, code) = entries.iter().find(|(known, _)| *known == name)?;
    Some(code)
}

fn explanation(name: &str) -> Option<Text> {
    Some(match name {
        "coroutine" => text!(
            "`coroutine` is not available: a question such as `me:confirm()` waits for its answer \
             by itself, and a loop can fill a list",
            "`coroutine` 不可用：`me:confirm()` 等询问会自行等待回答，要逐个产生值可以用循环填入列表"
        ),
        "room" => text!(
            "there is no room: players act, as in `me:draw(1)`, and the rest is on `game`",
            "没有 room：动作由角色执行，如 `me:draw(1)`，其余在 `game` 上"
        ),
        "math.type" => text!(
            "integers and floats are one type here; `x % 1 == 0` tests for a whole number",
            "这里整数和浮点数是同一种类型；判断整数请用 `x % 1 == 0`"
        ),
        "math.randomseed" => text!(
            "leave it out: `math.random` draws from the game's own seed",
            "请删去它：`math.random` 使用对局自己的种子"
        ),
        _ if name == "string.dump" || WITHHELD_GLOBALS.contains(&name) => text!(
            "`{name}` is not available: scripts can't reach files, the network, the clock or the \
             machine itself",
            "`{name}` 不可用：脚本不能访问文件、网络、时钟或虚拟机本身"
        ),
        _ if FREEKILL_GLOBALS.contains(&name) => text!(
            "`{name}` is FreeKill's: here a skill starts with `sgs.skill(id)`, timings and suits \
             are strings, and generals and texts go in TOML; see docs/porting.md",
            "`{name}` 是新月杀的写法：这里的技能以 `sgs.skill(id)` 开头，时机和花色是字符串，\
             武将和文本写在 TOML 中；见 docs/porting.md"
        ),
        _ => return None,
    })
}

fn see_porting_page() -> Text {
    text!(
        "docs/porting.md lists what to write for the names of FreeKill and QSanguosha",
        "新月杀和太阳神三国杀的名称在这里的写法见 docs/porting.md"
    )
}
