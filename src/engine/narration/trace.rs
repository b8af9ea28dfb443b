//! Words for the notices that only a trace has.

use super::Narrator;
use crate::base::{Keyword, Name, Seat, printable};
use crate::engine::state::Timing;

/// Each reason that the rules give for not firing, in English and Chinese.
const REASONS: &[(&str, &str, &str)] = &[
    (
        "whose",
        "`whose` does not cover the player whose event this is",
        "`whose` 不包括此事件所属的角色",
    ),
    (
        "phase",
        "this is not the `phase` that it names",
        "当前不是 `phase` 指定的阶段",
    ),
    (
        "my_turn",
        "`my_turn` does not match whose turn it is",
        "当前回合不符合 `my_turn`",
    ),
    (
        "name",
        "the event has another `name`",
        "事件的名称不符合 `name`",
    ),
    (
        "skill",
        "the event is not about the `skill` that it names",
        "事件与 `skill` 指定的技能无关",
    ),
    (
        "card",
        "no card of the event matches `card`",
        "事件中没有符合 `card` 的牌",
    ),
    ("cards", "no card has moved", "没有牌移动"),
    (
        "reason",
        "the event has another `reason`",
        "事件的原因不符合 `reason`",
    ),
    (
        "element",
        "the damage has another `element`",
        "伤害的属性不符合 `element`",
    ),
    (
        "direct",
        "`direct` does not match how the damage is dealt",
        "造成伤害的方式不符合 `direct`",
    ),
    (
        "lost",
        "its owner lost no card from the zones in `lost`",
        "拥有者没有失去 `lost` 所指区域的牌",
    ),
    (
        "gained",
        "its owner gained no card in the zones in `gained`",
        "拥有者的 `gained` 所指区域没有得到牌",
    ),
    (
        "discarded",
        "no card was discarded from the zones in `discarded`",
        "`discarded` 所指区域没有牌被弃置",
    ),
    (
        "entering",
        "no card went to the zones in `entering`",
        "没有牌进入 `entering` 所指的区域",
    ),
    (
        "when",
        "`when` returned false or nil",
        "`when` 返回了 false 或 nil",
    ),
    (
        "each",
        "`each` comes to no times at all",
        "`each` 得出的次数为零",
    ),
    (
        "ask",
        "`ask` named no living player",
        "`ask` 没有给出存活的角色",
    ),
    (
        "limit",
        "its `limit` is used up",
        "`limit` 规定的次数已用完",
    ),
    (
        "limited",
        "it works once a game, and has been used",
        "每局限一次，且已发动过",
    ),
    (
        "instead",
        "it acts `instead` of a phase that is already given up",
        "`instead` 所要替代的阶段内容已被放弃",
    ),
    ("cost", "its cost can't be paid", "无法支付消耗"),
    (
        "selection",
        "there are not enough legal cards or targets to select",
        "没有足够的合法牌或目标可选",
    ),
    ("declined", "the player declined", "玩家选择不发动"),
    (
        "failed",
        "its script has failed, so it is off",
        "脚本出过错，技能已停用",
    ),
    (
        "spent",
        "the equipment that gives it is being spent",
        "提供此技能的装备正被消耗",
    ),
    ("armor_ignored", "the armor is being ignored", "防具被无视"),
    (
        "skill_disabled",
        "another effect has disabled it",
        "技能因其他效果而失效",
    ),
];

impl Narrator {
    /// The id stands in both languages, because it is what a script writes.
    pub(super) fn timing(&self, timing: Name, player: Option<Seat>) -> String {
        let term = Timing::parse(timing.as_str()).map_or("", Keyword::zh);
        say!(self, "[{timing}]", "[{timing} {term}]")
            + &player.map_or(String::new(), |seat| format!(" {}", self.seat(seat)))
    }

    pub(super) fn not_fired(&self, who: &str, skill: Name, place: &str, reason: &str) -> String {
        let known = REASONS.iter().find(|(key, ..)| *key == reason);
        let why = known.map_or_else(
            || say!(self, "`{reason}` does not hold", "不满足 `{reason}`"),
            |(_, en, zh)| self.lang.pick(en, zh).to_string(),
        );
        let (id, name) = (skill.bare(), self.title(skill));
        printable(&say!(
            self,
            "{who}'s {id} does not fire: {why} ({place})",
            "{who}的{name}({id}) 未发动：{why}（{place}）"
        ))
    }
}
