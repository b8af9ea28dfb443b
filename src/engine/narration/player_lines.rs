//! Lines of the log for what happens to players: damage, death, attributes, marks and winning.

use super::Narrator;
use crate::base::{Name, Seat};
use crate::engine::content::Element;
use crate::engine::rules::GeneralChange;
use crate::engine::state::{Ending, GeneralPosition, SkillState};

impl Narrator {
    /// Such as "2 fire damage from B".
    pub(super) fn damage(&self, amount: i32, element: Element, source: Option<Seat>) -> String {
        let source = match source {
            Some(seat) => say!(self, " from {}", "{}造成的", self.seat(seat)),
            None => String::new(),
        };
        let element = match element {
            Element::Normal => String::new(),
            _ => say!(self, "{} ", "{}", self.keyword(element)),
        };
        say!(
            self,
            "{amount} {element}damage{source}",
            "{source}{amount}点{element}伤害"
        )
    }

    pub(super) fn death_line(&self, who: &str, killer: Option<Seat>, role: Option<Name>) -> String {
        let role = match role {
            Some(role) => say!(self, ". Role: {}", "，身份是{}", self.role(role)),
            None => String::new(),
        };
        let Some(killer) = killer else {
            return say!(self, "{who} dies{role}", "{who}阵亡{role}");
        };
        let killer = self.seat(killer);
        say!(
            self,
            "{who} is killed by {killer}{role}",
            "{who}被{killer}杀死{role}"
        )
    }

    /// `value` is `None` if the reader may not know it.
    pub(super) fn attribute_line(&self, who: &str, attribute: Name, value: Option<Name>) -> String {
        let label = self.word(attribute);
        let Some(value) = value else {
            return say!(self, "{who}'s {label} changes", "{who}的{label}改变了");
        };
        let value = match attribute.as_str() {
            "general" => self.general(value),
            "role" => self.role(value),
            _ => self.word(value),
        };
        say!(
            self,
            "{who}'s {label} is {value}",
            "{who}的{label}是{value}"
        )
    }

    /// `known` is empty if the generals are face-down to the reader.
    pub(super) fn generals_line(
        &self,
        holder: Option<Seat>,
        picker: Option<Seat>,
        count: usize,
        known: &[Name],
    ) -> String {
        let generals = match (known, count) {
            ([], 1) => say!(self, "a face-down general", "1张暗将"),
            ([], _) => say!(self, "{count} face-down generals", "{count}张暗将"),
            _ => self.list(known.iter().map(|general| self.general(*general))),
        };
        let Some(seat) = holder else {
            return say!(self, "Laid out: {generals}", "摆出{generals}");
        };
        let who = self.seat(seat);
        match picker {
            None => say!(self, "{who} is dealt {generals}", "{who}分到{generals}"),
            Some(picker) if picker == seat => {
                say!(self, "{who} picks {generals}", "{who}选择了{generals}")
            }
            Some(picker) => {
                let picker = self.seat(picker);
                say!(
                    self,
                    "{picker} picks {generals} for {who}",
                    "{picker}为{who}选择了{generals}"
                )
            }
        }
    }

    /// Such as "deputy general (Guan Yu)".
    pub(super) fn general_at(&self, position: GeneralPosition, general: Option<Name>) -> String {
        let position = self.keyword(position);
        let name = self.optional_in_brackets(general.map(|id| self.general(id)));
        say!(self, "{position} general{name}", "{position}{name}")
    }

    /// `general` is `None` if it stays hidden.
    pub(super) fn general_line(
        &self,
        who: &str,
        position: GeneralPosition,
        general: Option<Name>,
        change: GeneralChange,
    ) -> String {
        let which = self.general_at(position, general);
        match change {
            GeneralChange::Seated => {
                let which = self.general_at(position, None);
                match general.map(|id| self.general(id)) {
                    Some(name) => say!(self, "{who}'s {which} is {name}", "{who}的{which}是{name}"),
                    None => say!(self, "{who}'s {which} is hidden", "{who}的{which}暗置"),
                }
            }
            GeneralChange::Revealed => say!(self, "{who} reveals the {which}", "{who}明置{which}"),
            GeneralChange::Shown => say!(self, "{who}'s {which} is shown", "{who}亮出{which}"),
            GeneralChange::Hidden => {
                say!(self, "{who}'s {which} is hidden", "{who}的{which}被暗置")
            }
            GeneralChange::Struck => say!(
                self,
                "{who} loses the skills of the {which}",
                "{who}失去{which}的技能"
            ),
        }
    }

    /// `general` is `None` if the reader may not know it.
    pub(super) fn general_seen_line(
        &self,
        who: &str,
        owner: Seat,
        position: GeneralPosition,
        general: Option<Name>,
    ) -> String {
        let owner = self.seat(owner);
        let which = self.general_at(position, general);
        say!(
            self,
            "{who} looks at {owner}'s {which}",
            "{who}观看{owner}的{which}"
        )
    }

    pub(super) fn mark_line(
        &self,
        holder: Option<Seat>,
        mark: Name,
        about: Option<Seat>,
        count: i32,
    ) -> String {
        let mark = self.word(mark);
        let about = self.optional_in_brackets(about.map(|seat| self.seat(seat)));
        let Some(holder) = holder else {
            return say!(
                self,
                "The table's \"{mark}\" marks{about}: {count}",
                "场上的“{mark}”标记{about}变为{count}"
            );
        };
        let who = self.seat(holder);
        say!(
            self,
            "{who}'s \"{mark}\" marks{about}: {count}",
            "{who}的“{mark}”标记{about}变为{count}"
        )
    }

    pub(super) fn skill_state_line(
        &self,
        who: &str,
        skill: Name,
        state: SkillState,
        goes_on: bool,
    ) -> String {
        let skill = self.skill(skill);
        let half = self.keyword(state);
        let change = match state {
            SkillState::Yang | SkillState::Yin => say!(self, "turns to {half}", "转换为{half}"),
            SkillState::Open => say!(self, "is open again", "使命重新开始"),
            SkillState::Succeeded => say!(self, "succeeds", "使命成功"),
            SkillState::Failed if goes_on => say!(self, "fails, and goes on", "使命失败，但仍继续"),
            SkillState::Failed => say!(self, "fails", "使命失败"),
        };
        say!(self, "{who}'s {skill} {change}", "{who}的{skill}{change}")
    }

    /// `roles` is indexed by seat.
    pub(super) fn game_over_line(
        &self,
        ending: Ending,
        winners: &[Seat],
        roles: &[Option<Name>],
    ) -> String {
        let why = match ending {
            Ending::Victory => return self.victory_line(winners, roles),
            Ending::NoWinner => say!(self, "nobody has won", "无人获胜"),
            Ending::OutOfCards => say!(self, "the cards have run out", "牌已耗尽"),
            Ending::TooLong => say!(self, "it has gone on too long", "达到局长上限"),
            Ending::ModeFault => say!(self, "the mode's script has failed", "模式脚本出错"),
        };
        say!(self, "Game over. A draw: {why}", "游戏结束，平局：{why}")
    }

    fn victory_line(&self, winners: &[Seat], roles: &[Option<Name>]) -> String {
        let mut names = Vec::new();
        for seat in winners {
            let who = self.seat(*seat);
            if let Some(Some(role)) = roles.get(seat.index()) {
                let role = self.role(*role);
                names.push(say!(self, "{role} {who}", "{role}{who}"));
            } else {
                names.push(who);
            }
        }
        let names = self.list(names);
        say!(
            self,
            "Game over. Won by {names}",
            "游戏结束，获胜者：{names}"
        )
    }
}
