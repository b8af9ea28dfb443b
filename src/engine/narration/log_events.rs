//! The line of the log for each log event. Short lines are written here, and those that have
//! several forms in `card_lines`, `player_lines`, `moves` and `trace`.

use super::Narrator;
use super::moves::Movement;
use crate::base::{Seat, printable};
use crate::engine::rules::{LogEntry, LogEvent};

impl Narrator {
    /// The line for a log event, or `None` if another line already says what happened.
    pub fn log_line(&self, log_event: &LogEvent) -> Option<String> {
        let line = self.third_person_line(log_event)?;
        Some(self.address_reader(line))
    }

    /// The line for a log entry, indented to show its place in the tree of events.
    pub fn indented_log_line(&self, log_entry: &LogEntry) -> Option<String> {
        let line = self.log_line(&log_entry.log_event)?;
        let indent = "  ".repeat(log_entry.depth);
        Some(indent + &line)
    }

    fn third_person_line(&self, log_event: &LogEvent) -> Option<String> {
        let who = match subject(log_event) {
            Some(seat) => self.seat(seat),
            None => String::new(),
        };
        let line = match *log_event {
            // The course of the game.
            LogEvent::Round { number } => say!(self, "Round {number}", "第{number}轮"),
            LogEvent::Turn { extra: false, .. } => say!(self, "{who}'s turn", "{who}的回合"),
            LogEvent::Turn { extra: true, .. } => {
                say!(self, "{who}'s extra turn", "{who}的额外回合")
            }
            LogEvent::Phase { phase, skipped, .. } => {
                let phase = self.keyword(phase);
                if skipped {
                    say!(self, "{who} skips the {phase} phase", "{who}跳过{phase}")
                } else {
                    say!(self, "{who}'s {phase} phase", "{who}的{phase}")
                }
            }
            LogEvent::SeatSwap { players } => {
                let [one, other] = players.map(|seat| self.seat(seat));
                say!(
                    self,
                    "{one} and {other} swap seats",
                    "{one}与{other}交换座位"
                )
            }
            LogEvent::Fault { script } => {
                let script = self.title(script);
                say!(
                    self,
                    "The script of {script} has failed",
                    "{script}的脚本出错"
                )
            }
            LogEvent::GameOver {
                ending,
                ref winners,
                ref roles,
            } => self.game_over_line(ending, winners, roles),

            // Cards and skills that are used.
            LogEvent::Use {
                player,
                ref card,
                ref targets,
                victim,
            } => self.use_line(player, card, targets, victim),
            LogEvent::Response { ref card, .. } => {
                let card = self.played_card(card);
                say!(self, "{who} responds with {card}", "{who}打出{card}")
            }
            LogEvent::Delayed { ref card, .. } => {
                let card = self.played_card(card);
                say!(self, "{card} comes up for {who}", "{who}的{card}开始结算")
            }
            LogEvent::Target { card, added, .. } => {
                let card = self.title(card);
                if added {
                    say!(
                        self,
                        "{who} becomes a target of {card}",
                        "{who}成为{card}的目标"
                    )
                } else {
                    say!(
                        self,
                        "{who} is no longer a target of {card}",
                        "{who}不再是{card}的目标"
                    )
                }
            }
            LogEvent::Offset { player, card } => self.offset_line(player, card),
            LogEvent::Ineffective { player, card } => self.ineffective_line(player, card),
            LogEvent::Skill {
                skill,
                ref targets,
                card,
                ..
            } => self.skill_line(&who, skill, targets, card),
            LogEvent::ArmedEffect {
                giver,
                skill,
                ref targets,
                ..
            } => self.armed_effect_line(&who, giver, skill, targets),
            LogEvent::Chose { option, cause, .. } => {
                let option = self.word(option);
                let cause = self.cause_in_brackets(cause);
                say!(
                    self,
                    "{who} chooses \"{option}\"{cause}",
                    "{who}选择了“{option}”{cause}"
                )
            }

            // Cards that move or are shown.
            LogEvent::Move {
                from,
                to,
                reason,
                by,
                bottom,
                is_scripted,
                count,
                ref cards,
                ..
            } => {
                let movement = Movement {
                    from,
                    to,
                    reason,
                    by,
                    bottom,
                    is_scripted,
                };
                return self.move_line(&movement, &self.faces_or_count(cards, count));
            }
            LogEvent::Show {
                player,
                count,
                ref cards,
                seen_by,
            } => self.show_line(player, &self.faces_or_count(cards, count), seen_by),
            LogEvent::Reshuffle => say!(
                self,
                "The discard pile is shuffled into the draw pile",
                "弃牌堆洗入牌堆"
            ),
            LogEvent::Judgement {
                card, cause, by, ..
            } => self.judgement_line(&who, card, cause, by),
            LogEvent::Pindian {
                ref players,
                ref cards,
                winner,
            } => self.pindian_line(players, cards, winner),

            // Health.
            LogEvent::Damage {
                source,
                amount,
                element,
                hp,
                ..
            } => {
                let damage = self.damage(amount, element, source);
                say!(
                    self,
                    "{who} takes {damage} (hp {hp})",
                    "{who}受到{damage}（体力{hp}）"
                )
            }
            LogEvent::Prevented { .. } => say!(
                self,
                "The damage to {who} is prevented",
                "{who}受到的伤害被防止"
            ),
            LogEvent::HpLoss { amount, hp, .. } => say!(
                self,
                "{who} loses {amount} hp (hp {hp})",
                "{who}失去{amount}点体力（体力{hp}）"
            ),
            LogEvent::Recovery { amount, hp, .. } => say!(
                self,
                "{who} recovers {amount} hp (hp {hp})",
                "{who}回复{amount}点体力（体力{hp}）"
            ),
            LogEvent::Hp { hp, max_hp, .. } => say!(
                self,
                "{who} now has {hp}/{max_hp} hp",
                "{who}的体力变为{hp}/{max_hp}"
            ),
            LogEvent::Shield { shield, .. } => say!(
                self,
                "{who}'s shield is now {shield}",
                "{who}的护甲变为{shield}"
            ),
            LogEvent::Dying { hp, .. } => say!(
                self,
                "{who} is dying (hp {hp})",
                "{who}进入濒死状态（体力{hp}）"
            ),
            LogEvent::Death { killer, role, .. } => self.death_line(&who, killer, role),

            // Other changes to a player.
            LogEvent::Presence { present: true, .. } => {
                say!(self, "{who} returns to the game", "{who}回到游戏")
            }
            LogEvent::Presence { present: false, .. } => {
                say!(self, "{who} leaves the game for now", "{who}暂离游戏")
            }
            LogEvent::Substitute { .. } => {
                say!(self, "{who} sends in a substitute", "{who}的替补登场")
            }
            LogEvent::Score { score, .. } => {
                say!(self, "{who} scores {score:+}", "{who}得分{score:+}")
            }
            LogEvent::TurnOver { face_down, .. } => {
                if face_down {
                    say!(self, "{who} turns face down", "{who}翻至背面")
                } else {
                    say!(self, "{who} turns face up", "{who}翻回正面")
                }
            }
            LogEvent::Chain { chained: true, .. } => say!(self, "{who} is chained", "{who}被横置"),
            LogEvent::Chain { chained: false, .. } => {
                say!(self, "{who} is unchained", "{who}被重置")
            }
            LogEvent::Attribute {
                attribute, value, ..
            } => self.attribute_line(&who, attribute, value),
            LogEvent::Slots { slot, count, .. } => {
                let slot = self.keyword(slot);
                say!(
                    self,
                    "{who}'s {slot} slots: {count}",
                    "{who}的{slot}栏变为{count}个"
                )
            }
            LogEvent::Mark {
                player,
                mark,
                about,
                count,
            } => self.mark_line(player, mark, about, count),
            LogEvent::SkillChange { skill, gained, .. } => {
                let skill = self.skill(skill);
                if gained {
                    say!(
                        self,
                        "{who} gains the skill {skill}",
                        "{who}获得技能{skill}"
                    )
                } else {
                    say!(
                        self,
                        "{who} loses the skill {skill}",
                        "{who}失去技能{skill}"
                    )
                }
            }
            LogEvent::SkillState {
                skill,
                state,
                goes_on,
                ..
            } => self.skill_state_line(&who, skill, state, goes_on),
            LogEvent::Charge { points, max, .. } => say!(
                self,
                "{who}'s charge is now {points}/{max}",
                "{who}的蓄力点变为{points}/{max}"
            ),
            LogEvent::Generals {
                holder,
                pile,
                picker,
                count,
                ref generals,
                ..
            } => {
                self.generals_line(holder, picker, count, generals)
                    + &self.in_brackets(&self.word(pile))
            }
            LogEvent::General {
                position,
                general,
                change,
                ..
            } => self.general_line(&who, position, general, change),
            LogEvent::GeneralSeen {
                owner,
                position,
                general,
                ..
            } => self.general_seen_line(&who, owner, position, general),
            LogEvent::Concealment { concealed, .. } => {
                if concealed {
                    say!(self, "{who}'s general is concealed", "{who}的武将隐匿")
                } else {
                    say!(self, "{who}'s general enters", "{who}的武将登场")
                }
            }

            // What only a trace has.
            LogEvent::Timing { timing, player } => self.timing_line(timing, player),
            LogEvent::NotFired {
                skill,
                ref place,
                ref reason,
                ..
            } => self.not_fired_line(&who, skill, place, reason),
            LogEvent::Print { ref text } => format!("print: {}", printable(text)),
            LogEvent::Warning {
                ref place,
                ref message,
                ref help,
            } => self.warning_line(place, message, help),
        };
        Some(line)
    }
}

/// The player that a log event is about.
pub fn subject(log_event: &LogEvent) -> Option<Seat> {
    match log_event {
        LogEvent::Turn { player, .. }
        | LogEvent::Phase { player, .. }
        | LogEvent::Use { player, .. }
        | LogEvent::Response { player, .. }
        | LogEvent::Delayed { player, .. }
        | LogEvent::Target { player, .. }
        | LogEvent::Skill { player, .. }
        | LogEvent::Chose { player, .. }
        | LogEvent::Damage { player, .. }
        | LogEvent::Prevented { player, .. }
        | LogEvent::HpLoss { player, .. }
        | LogEvent::Recovery { player, .. }
        | LogEvent::Hp { player, .. }
        | LogEvent::Shield { player, .. }
        | LogEvent::Dying { player, .. }
        | LogEvent::Death { player, .. }
        | LogEvent::Presence { player, .. }
        | LogEvent::Substitute { player }
        | LogEvent::Score { player, .. }
        | LogEvent::Judgement { player, .. }
        | LogEvent::TurnOver { player, .. }
        | LogEvent::Chain { player, .. }
        | LogEvent::Attribute { player, .. }
        | LogEvent::Slots { player, .. }
        | LogEvent::ArmedEffect { player, .. }
        | LogEvent::SkillChange { player, .. }
        | LogEvent::SkillState { player, .. }
        | LogEvent::Charge { player, .. }
        | LogEvent::Concealment { player, .. }
        | LogEvent::General { player, .. }
        | LogEvent::GeneralSeen { player, .. }
        | LogEvent::NotFired { player, .. } => Some(*player),
        LogEvent::Offset { player, .. }
        | LogEvent::Ineffective { player, .. }
        | LogEvent::Show { player, .. }
        | LogEvent::Mark { player, .. }
        | LogEvent::Generals { holder: player, .. }
        | LogEvent::Timing { player, .. } => *player,
        LogEvent::Round { .. }
        | LogEvent::Move { .. }
        | LogEvent::Reshuffle
        | LogEvent::Pindian { .. }
        | LogEvent::SeatSwap { .. }
        | LogEvent::Fault { .. }
        | LogEvent::GameOver { .. }
        | LogEvent::Print { .. }
        | LogEvent::Warning { .. } => None,
    }
}
