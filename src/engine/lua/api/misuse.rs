//! The errors for misusing the API, which `sgs check` also gives when it reads a script.

use itertools::Itertools;

use super::member::Member;
use crate::base::{Keyword, did_you_mean};
use crate::engine::lua::errors::LuaCallError;
use crate::engine::rules::Script;
use crate::engine::state::Timing;

pub fn needs_colon(method: &str) -> LuaCallError {
    let message = text!(
        "`{method}` is a method: write `:{method}(...)`, with a colon",
        "`{method}` 是方法：请用冒号写作 `:{method}(...)`"
    );
    LuaCallError::new(message).word(method)
}

pub fn may_not_act(name: &str) -> LuaCallError {
    let message = text!(
        "`{name}` changes the game, which a condition or modifier may not do",
        "`{name}` 会改变游戏状态，条件和修正函数不能这样做"
    );
    let help = text!("move it into `run`", "请把它移到 `run` 中");
    LuaCallError::new(message).help(help).word(name)
}

pub fn too_many_arguments(member: &Member) -> LuaCallError {
    let Member { name, params, .. } = member;
    let message = text!(
        "too many arguments for `{name}({params})`",
        "`{name}({params})` 的参数过多"
    );
    LuaCallError::new(message).word(name)
}

pub fn not_a_list() -> LuaCallError {
    LuaCallError::new(text!(
        "this is one object, not a list",
        "这是单个对象，不是列表"
    ))
}

/// `timings` are those at which the method works.
pub fn wrong_timing(name: &str, timings: &[Timing]) -> LuaCallError {
    let message = text!(
        "`{name}` can't change this event at this point",
        "此时 `{name}` 已不能改变该事件"
    );
    let error = LuaCallError::new(message).word(name);
    if timings.is_empty() {
        return error;
    }
    let words = timings
        .iter()
        .map(|timing| format!("`{}`", timing.word()))
        .join(", ");
    error.help(text!("it works at {words}", "它只在这些时机有效：{words}"))
}

pub fn not_assignable(key: &str) -> LuaCallError {
    let message = text!("`{key}` can't be assigned to", "不能给 `{key}` 赋值");
    let help = text!(
        "change the game with methods such as `damage:add(1)`, and keep values with `remember`",
        "请用 `damage:add(1)` 之类的方法改变游戏，用 `remember` 保存值"
    );
    LuaCallError::new(message).help(help).word(key)
}

pub fn declared_too_late() -> LuaCallError {
    let message = text!(
        "skills and effects are declared while a script loads",
        "技能和效果只能在脚本加载时声明"
    );
    let help = text!(
        "declare a named effect with `skill:effect(name)`, and `arm` it here",
        "请用 `skill:effect(name)` 声明具名效果，再在此处 `arm`"
    );
    LuaCallError::new(message).help(help)
}

pub fn unknown_param(script: &Script, key: &str) -> LuaCallError {
    let id = script.title.bare();
    let message = text!("`{id}` has no param `{key}`", "`{id}` 没有参数 `{key}`");
    let how_to_add = text!(
        "add it to `params` in the TOML table of `{id}`",
        "请把它加入 `{id}` 的 TOML 表中的 `params`"
    );
    let known = script.params.keys().map(String::as_str);
    let help = did_you_mean(key, known).unwrap_or(how_to_add);
    LuaCallError::new(message).help(help).word(key)
}
