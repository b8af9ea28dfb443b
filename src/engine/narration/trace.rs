//! Lines for the log events that only a trace has.

use super::Narrator;
use crate::base::{Keyword, Name, Seat, Text, printable};
use crate::engine::state::Timing;

impl Narrator {
    /// The timing's id is given in both languages, because it is what a script writes.
    pub(super) fn timing_line(&self, timing: Name, player: Option<Seat>) -> String {
        let term = Timing::parse(timing.as_str()).map_or("", Keyword::zh);
        let label = say!(self, "[{timing}]", "[{timing} {term}]");
        match player {
            Some(seat) => format!("{label} {}", self.seat(seat)),
            None => label,
        }
    }

    /// `place` is where the script declares the effect.
    pub(super) fn not_fired_line(
        &self,
        who: &str,
        skill: Name,
        place: &str,
        reason: &str,
    ) -> String {
        let id = skill.bare();
        let name = self.skill(skill);
        let why = self.why_not_fired(reason);
        printable(&say!(
            self,
            "{who}'s {id} does not fire: {why} ({place})",
            "{who}的{name}({id}) 未发动：{why}（{place}）"
        ))
    }

    pub(super) fn warning_line(&self, place: &str, message: &Text, help: &Text) -> String {
        let message = message.get(self.lang);
        let help = help.get(self.lang);
        printable(&say!(
            self,
            "warning: {message}; {help} ({place})",
            "警告：{message}；{help}（{place}）"
        ))
    }

    /// Explains each reason that the rules give for not firing a skill.
    fn why_not_fired(&self, reason: &str) -> String {
        match reason {
            "whose" => say!(
                self,
                "`whose` does not cover the player whose event this is",
                "`whose` 不包括此事件所属的角色"
            ),
            "phase" => say!(
                self,
                "this is not the `phase` that it names",
                "当前不是 `phase` 指定的阶段"
            ),
            "my_turn" => say!(
                self,
                "`my_turn` does not match whose turn it is",
                "当前回合不符合 `my_turn`"
            ),
            "name" => say!(
                self,
                "the event has another `name`",
                "事件的名称不符合 `name`"
            ),
            "skill" => say!(
                self,
                "the event is not about the `skill` that it names",
                "事件与 `skill` 指定的技能无关"
            ),
            "card" => say!(
                self,
                "no card of the event matches `card`",
                "事件中没有符合 `card` 的牌"
            ),
            "cards" => say!(self, "no card has moved", "没有牌移动"),
            "reason" => say!(
                self,
                "the event has another `reason`",
                "事件的原因不符合 `reason`"
            ),
            "element" => say!(
                self,
                "the damage has another `element`",
                "伤害的属性不符合 `element`"
            ),
            "direct" => say!(
                self,
                "`direct` does not match how the damage is dealt",
                "造成伤害的方式不符合 `direct`"
            ),
            "lost" => say!(
                self,
                "its owner lost no card from the zones in `lost`",
                "拥有者没有失去 `lost` 所指区域的牌"
            ),
            "gained" => say!(
                self,
                "its owner gained no card in the zones in `gained`",
                "拥有者的 `gained` 所指区域没有得到牌"
            ),
            "discarded" => say!(
                self,
                "no card was discarded from the zones in `discarded`",
                "`discarded` 所指区域没有牌被弃置"
            ),
            "entering" => say!(
                self,
                "no card went to the zones in `entering`",
                "没有牌进入 `entering` 所指的区域"
            ),
            "when" => say!(
                self,
                "`when` returned false or nil",
                "`when` 返回了 false 或 nil"
            ),
            "each" => say!(
                self,
                "`each` comes to no times at all",
                "`each` 得出的次数为零"
            ),
            "ask" => say!(
                self,
                "`ask` named no living player",
                "`ask` 没有给出存活的角色"
            ),
            "limit" => say!(self, "its `limit` is used up", "`limit` 规定的次数已用完"),
            "target_limit" => say!(
                self,
                "its `target_limit` is used up for this player",
                "`target_limit` 规定的对该角色的次数已用完"
            ),
            "limited" => say!(
                self,
                "it works once a game, and has been used",
                "每局限一次，且已发动过"
            ),
            "instead" => say!(
                self,
                "it acts `instead` of a phase that is already given up",
                "`instead` 所要替代的阶段内容已被放弃"
            ),
            "state" => say!(
                self,
                "the skill is not in a `state` in which this effect works",
                "技能当前不处于此效果生效的 `state`"
            ),
            "flipped" => say!(
                self,
                "the switch's other half has had this event",
                "转换技的另一面已响应过此事件"
            ),
            "cost" => say!(self, "its cost can't be paid", "无法支付消耗"),
            "selection" => say!(
                self,
                "there are not enough legal cards or targets to select",
                "没有足够的合法牌或目标可选"
            ),
            "declined" => say!(self, "the player declined", "玩家选择不发动"),
            "failed" => say!(
                self,
                "its script has failed, so it is off",
                "脚本出过错，技能已停用"
            ),
            "spent" => say!(
                self,
                "the equipment that gives it is being spent",
                "提供此技能的装备正被消耗"
            ),
            "hidden" => say!(self, "its general is hidden", "其武将牌处于暗置状态"),
            "armor_ignored" => say!(self, "the armor is being ignored", "防具被无视"),
            "skill_disabled" => say!(
                self,
                "another effect has disabled it",
                "技能因其他效果而失效"
            ),
            _ => say!(self, "`{reason}` does not hold", "不满足 `{reason}`"),
        }
    }
}
