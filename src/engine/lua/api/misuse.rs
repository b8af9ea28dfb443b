//! The errors for misusing a member, which `sgs check` also gives when it reads a script.

use super::Member;
use crate::base::Keyword;
use crate::engine::lua::errors::LuaCallError;
use crate::engine::state::Timing;

pub fn needs_colon(method: &str) -> LuaCallError {
    LuaCallError::new(text!(
        "`{method}` is a method: write `:{method}(...)`, with a colon",
        "`{method}` 是方法：请用冒号写作 `:{method}(...)`"
    ))
    .word(method)
}

pub fn may_not_act(name: &str) -> LuaCallError {
    LuaCallError::new(text!(
        "`{name}` changes the game, which a condition or modifier may not do",
        "`{name}` 会改变游戏状态，条件和修正函数不能这样做"
    ))
    .help(text!("move it into `run`", "请把它移到 `run` 中"))
    .word(name)
}

pub fn too_many_arguments(Member { name, params, .. }: &Member) -> LuaCallError {
    LuaCallError::new(text!(
        "too many arguments for `{name}({params})`",
        "`{name}({params})` 的参数过多"
    ))
    .word(name)
}

pub fn not_a_list() -> LuaCallError {
    LuaCallError::new(text!(
        "this is one object, not a list",
        "这是单个对象，不是列表"
    ))
}

pub fn wrong_timing(name: &str, timings: &[Timing]) -> LuaCallError {
    let words = timings
        .iter()
        .map(|timing| format!("`{}`", timing.word()))
        .collect::<Vec<_>>()
        .join(", ");
    let help =
        (!timings.is_empty()).then(|| text!("it works at {words}", "它只在这些时机有效：{words}"));
    LuaCallError::new(text!(
        "`{name}` can't change this event at this point",
        "此时 `{name}` 已不能改变该事件"
    ))
    .help(help)
    .word(name)
}

pub fn not_assignable(key: &str) -> LuaCallError {
    let help = text!(
        "change the game with methods such as `damage:add(1)`, and keep values with `remember`",
        "请用 `damage:add(1)` 之类的方法改变游戏，用 `remember` 保存值"
    );
    LuaCallError::new(text!("`{key}` can't be assigned to", "不能给 `{key}` 赋值"))
        .help(help)
        .word(key)
}
