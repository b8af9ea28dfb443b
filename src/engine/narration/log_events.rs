//! A line of the log for each notice.

use super::Narrator;
use super::moves::Movement;
use crate::base::{Name, Seat, printable};
use crate::engine::content::Element;
use crate::engine::rules::{LogEvent, PlayedCard};
use crate::engine::state::Ending;

impl Narrator {
    /// `None` for what another line already tells.
    pub fn notice(&self, notice: &LogEvent) -> Option<String> {
        self.sentence(notice).map(|line| self.addressed(line))
    }

    fn sentence(&self, notice: &LogEvent) -> Option<String> {
        let who = subject(notice)
            .map(|seat| self.seat(seat))
            .unwrap_or_default();
        Some(match notice {
            LogEvent::Round { number } => say!(self, "Round {number}", "第{number}轮"),
            LogEvent::Turn { extra: false, .. } => say!(self, "{who}'s turn", "{who}的回合"),
            LogEvent::Turn { extra: true, .. } => {
                say!(self, "{who}'s extra turn", "{who}的额外回合")
            }
            LogEvent::Phase {
                phase,
                skipped: false,
                ..
            } => {
                say!(self, "{who}'s {} phase", "{who}的{}", self.keyword(*phase))
            }
            LogEvent::Phase {
                phase,
                skipped: true,
                ..
            } => {
                say!(
                    self,
                    "{who} skips the {} phase",
                    "{who}跳过{}",
                    self.keyword(*phase)
                )
            }
            LogEvent::Use {
                player,
                card,
                targets,
                victim,
            } => {
                let victim =
                    victim.map(|victim| say!(self, ", against {}", "，指向{}", self.seat(victim)));
                let (card, victim) = (self.shown(card), victim.unwrap_or_default());
                if targets.is_empty() || targets[..] == [*player] {
                    say!(self, "{who} uses {card}{victim}", "{who}使用{card}{victim}")
                } else {
                    say!(
                        self,
                        "{who} uses {card} on {}{victim}",
                        "{who}对{}使用{card}{victim}",
                        self.seats(targets)
                    )
                }
            }
            LogEvent::Response { card, .. } => say!(
                self,
                "{who} responds with {}",
                "{who}打出{}",
                self.shown(card)
            ),
            LogEvent::Delayed { card, .. } => {
                say!(
                    self,
                    "{} comes up for {who}",
                    "{who}的{}开始结算",
                    self.shown(card)
                )
            }
            LogEvent::Target {
                card, added: true, ..
            } => {
                say!(
                    self,
                    "{who} becomes a target of {}",
                    "{who}成为{}的目标",
                    self.title(*card)
                )
            }
            LogEvent::Target {
                card, added: false, ..
            } => {
                say!(
                    self,
                    "{who} is no longer a target of {}",
                    "{who}不再是{}的目标",
                    self.title(*card)
                )
            }
            LogEvent::Offset { player: None, card } => {
                say!(self, "{} is offset", "{}被抵消", self.title(*card))
            }
            LogEvent::Offset { card, .. } => {
                say!(
                    self,
                    "{} is offset for {who}",
                    "{}对{who}的效果被抵消",
                    self.title(*card)
                )
            }
            LogEvent::Ineffective { player: None, card } => {
                say!(self, "{} has no effect", "{}无效", self.title(*card))
            }
            LogEvent::Ineffective { card, .. } => {
                say!(
                    self,
                    "{} has no effect on {who}",
                    "{}对{who}无效",
                    self.title(*card)
                )
            }
            LogEvent::Skill {
                skill,
                targets,
                card,
                ..
            } => {
                let card = card
                    .map(|card| say!(self, " for {}", "，声明{}", self.title(card)))
                    .unwrap_or_default();
                let skill = self.title(*skill);
                if targets.is_empty() {
                    say!(
                        self,
                        "{who} invokes {skill}{card}",
                        "{who}发动{skill}{card}"
                    )
                } else {
                    say!(
                        self,
                        "{who} invokes {skill}{card} on {}",
                        "{who}对{}发动{skill}{card}",
                        self.seats(targets)
                    )
                }
            }
            LogEvent::Chose { option, cause, .. } => {
                say!(
                    self,
                    "{who} chooses \"{}\"{}",
                    "{who}选择了“{}”{}",
                    self.word(*option),
                    self.cause(*cause)
                )
            }
            &LogEvent::Move {
                from,
                to,
                reason,
                by,
                bottom,
                count,
                ref cards,
                ..
            } => self.movement(
                Movement {
                    from,
                    to,
                    reason,
                    by,
                    bottom,
                },
                &self.seen_cards(cards, count),
            )?,
            LogEvent::Show {
                player,
                count,
                cards,
                seen_by,
            } => {
                let cards = self.seen_cards(cards, *count);
                if !seen_by.admits(None) {
                    let viewers = self.seats(&seen_by.iter().collect::<Vec<_>>());
                    let whose = self.aside(player.map(|_| say!(self, "{who}'s", "属于{who}")));
                    say!(
                        self,
                        "Shown to {viewers}: {cards}{whose}",
                        "{viewers}观看了{cards}{whose}"
                    )
                } else if player.is_some() {
                    say!(self, "{who} shows {cards}", "{who}展示{cards}")
                } else {
                    say!(self, "Revealed: {cards}", "亮出{cards}")
                }
            }
            LogEvent::Reshuffle => say!(
                self,
                "The discard pile is shuffled into the draw pile",
                "弃牌堆洗入牌堆"
            ),
            LogEvent::Damage {
                source,
                amount,
                element,
                hp,
                ..
            } => {
                let source = source
                    .map(|seat| say!(self, " from {}", "{}造成的", self.seat(seat)))
                    .unwrap_or_default();
                let element = (*element != Element::Normal)
                    .then(|| say!(self, "{} ", "{}", self.keyword(*element)));
                let element = element.unwrap_or_default();
                say!(
                    self,
                    "{who} takes {amount} {element}damage{source} (hp {hp})",
                    "{who}受到{source}{amount}点{element}伤害（体力{hp}）"
                )
            }
            LogEvent::Prevented { .. } => say!(
                self,
                "The damage to {who} is prevented",
                "{who}受到的伤害被防止"
            ),
            LogEvent::HpLoss { amount, hp, .. } => {
                say!(
                    self,
                    "{who} loses {amount} hp (hp {hp})",
                    "{who}失去{amount}点体力（体力{hp}）"
                )
            }
            LogEvent::Recovery { amount, hp, .. } => {
                say!(
                    self,
                    "{who} recovers {amount} hp (hp {hp})",
                    "{who}回复{amount}点体力（体力{hp}）"
                )
            }
            LogEvent::Hp { hp, max_hp, .. } => {
                say!(
                    self,
                    "{who} now has {hp}/{max_hp} hp",
                    "{who}的体力变为{hp}/{max_hp}"
                )
            }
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
            LogEvent::Death { killer, role, .. } => {
                let role = role
                    .map(|role| say!(self, ". Role: {}", "，身份是{}", self.role(role)))
                    .unwrap_or_default();
                match killer {
                    Some(killer) => {
                        say!(
                            self,
                            "{who} is killed by {}{role}",
                            "{who}被{}杀死{role}",
                            self.seat(*killer)
                        )
                    }
                    None => say!(self, "{who} dies{role}", "{who}阵亡{role}"),
                }
            }
            LogEvent::Presence { present: true, .. } => {
                say!(self, "{who} returns to the game", "{who}回到游戏")
            }
            LogEvent::Presence { present: false, .. } => {
                say!(self, "{who} leaves the game for now", "{who}暂离游戏")
            }
            LogEvent::Judgement {
                card, cause, by, ..
            } => {
                let (card, cause) = (self.face(*card), self.cause(*cause));
                match by.map(|by| self.seat(by)) {
                    Some(by) => say!(
                        self,
                        "{by} changes {who}'s judgement to {card}",
                        "{by}将{who}的判定牌改为{card}"
                    ),
                    None => say!(
                        self,
                        "{who}'s judgement{cause}: {card}",
                        "{who}的判定牌{cause}：{card}"
                    ),
                }
            }
            LogEvent::Pindian {
                players,
                cards,
                winner,
            } => {
                let side = |(seat, card): (&Seat, _)| {
                    say!(
                        self,
                        "{} with {}",
                        "{}出{}",
                        self.seat(*seat),
                        self.face(card)
                    )
                };
                let sides = self.list(players.iter().zip(cards.iter().copied()).map(side));
                let winner =
                    winner.map_or_else(|| say!(self, "nobody", "没有人"), |seat| self.seat(seat));
                say!(
                    self,
                    "Pindian: {sides}; {winner} wins",
                    "拼点：{sides}，{winner}赢"
                )
            }
            LogEvent::TurnOver {
                face_down: true, ..
            } => say!(self, "{who} turns face down", "{who}翻至背面"),
            LogEvent::TurnOver {
                face_down: false, ..
            } => say!(self, "{who} turns face up", "{who}翻回正面"),
            LogEvent::Chain { chained: true, .. } => say!(self, "{who} is chained", "{who}被横置"),
            LogEvent::Chain { chained: false, .. } => {
                say!(self, "{who} is unchained", "{who}被重置")
            }
            LogEvent::Attribute {
                attribute, value, ..
            } => self.attribute(&who, *attribute, *value),
            LogEvent::Slots { slot, count, .. } => {
                say!(
                    self,
                    "{who}'s {} slots: {count}",
                    "{who}的{}栏变为{count}个",
                    self.keyword(*slot)
                )
            }
            LogEvent::SeatSwap {
                players: [one, other],
            } => {
                say!(
                    self,
                    "{} and {} swap seats",
                    "{}与{}交换座位",
                    self.seat(*one),
                    self.seat(*other)
                )
            }
            LogEvent::Mark {
                mark, about, count, ..
            } => {
                let (mark, about) = (
                    self.word(*mark),
                    self.aside(about.map(|seat| self.seat(seat))),
                );
                say!(
                    self,
                    "{who}'s \"{mark}\" marks{about}: {count}",
                    "{who}的“{mark}”标记{about}变为{count}"
                )
            }
            LogEvent::SkillChange {
                skill,
                gained: true,
                ..
            } => {
                say!(
                    self,
                    "{who} gains the skill {}",
                    "{who}获得技能{}",
                    self.title(*skill)
                )
            }
            LogEvent::SkillChange {
                skill,
                gained: false,
                ..
            } => {
                say!(
                    self,
                    "{who} loses the skill {}",
                    "{who}失去技能{}",
                    self.title(*skill)
                )
            }
            LogEvent::Fault { script } => {
                say!(
                    self,
                    "The script of {} has failed",
                    "{}的脚本出错",
                    self.title(*script)
                )
            }
            LogEvent::GameOver {
                ending,
                winners,
                roles,
            } => self.game_over(*ending, winners, roles),
            LogEvent::Timing { timing, player } => self.timing(*timing, *player),
            LogEvent::NotFired {
                skill,
                place,
                reason,
                ..
            } => self.not_fired(&who, *skill, place, reason),
            LogEvent::Print { text } => format!("print: {}", printable(text)),
        })
    }

    fn shown(&self, PlayedCard { face, via, parts }: &PlayedCard) -> String {
        let (name, made_of) = (self.title(face.kind), self.faces(parts));
        match via.map(|skill| self.title(skill)) {
            None if parts[..] == [*face] || parts.is_empty() => self.face(*face),
            None => say!(self, "{name} (from {made_of})", "{name}（原为{made_of}）"),
            Some(skill) if parts.is_empty() => {
                say!(self, "{name} (by {skill})", "{name}（通过{skill}）")
            }
            Some(skill) => say!(
                self,
                "{name} (by {skill}, from {made_of})",
                "{name}（通过{skill}，原为{made_of}）"
            ),
        }
    }

    fn cause(&self, cause: Option<Name>) -> String {
        self.aside(cause.map(|cause| self.title(cause)))
    }

    fn attribute(&self, who: &str, attribute: Name, value: Option<Name>) -> String {
        let value = value.map(|value| match attribute.as_str() {
            "general" => self.general(value),
            "role" => self.role(value),
            _ => self.word(value),
        });
        let attribute = self.word(attribute);
        match value {
            Some(value) => say!(
                self,
                "{who}'s {attribute} is {value}",
                "{who}的{attribute}是{value}"
            ),
            None => say!(
                self,
                "{who}'s {attribute} changes",
                "{who}的{attribute}改变了"
            ),
        }
    }

    fn game_over(&self, ending: Ending, winners: &[Seat], roles: &[Option<Name>]) -> String {
        let with_role = |seat: &Seat| {
            let role = roles.get(seat.index()).copied().flatten();
            let who = self.seat(*seat);
            role.map_or(who.clone(), |role| {
                say!(self, "{} {who}", "{}{who}", self.role(role))
            })
        };
        let why = match ending {
            Ending::Victory => {
                return say!(
                    self,
                    "Game over. Won by {}",
                    "游戏结束，获胜者：{}",
                    self.list(winners.iter().map(with_role))
                );
            }
            Ending::NoWinner => say!(self, "nobody has won", "无人获胜"),
            Ending::OutOfCards => say!(self, "the cards have run out", "牌已耗尽"),
            Ending::TooLong => say!(self, "it has gone on too long", "达到局长上限"),
            Ending::ModeFault => say!(self, "the mode's script has failed", "模式脚本出错"),
        };
        say!(self, "Game over. A draw: {why}", "游戏结束，平局：{why}")
    }
}

/// The player that a notice is about.
pub fn subject(notice: &LogEvent) -> Option<Seat> {
    use LogEvent::*;
    match notice {
        Turn { player, .. }
        | Phase { player, .. }
        | Use { player, .. }
        | Response { player, .. }
        | Delayed { player, .. }
        | Target { player, .. }
        | Skill { player, .. }
        | Chose { player, .. }
        | Damage { player, .. }
        | Prevented { player }
        | HpLoss { player, .. }
        | Recovery { player, .. }
        | Hp { player, .. }
        | Shield { player, .. }
        | Dying { player, .. }
        | Death { player, .. }
        | Presence { player, .. }
        | Judgement { player, .. }
        | TurnOver { player, .. }
        | Chain { player, .. }
        | Attribute { player, .. }
        | Slots { player, .. }
        | Mark { player, .. }
        | SkillChange { player, .. }
        | NotFired { player, .. } => Some(*player),
        Offset { player, .. }
        | Ineffective { player, .. }
        | Show { player, .. }
        | Timing { player, .. } => *player,
        Round { .. } | Move { .. } | Reshuffle | Pindian { .. } | SeatSwap { .. } => None,
        Fault { .. } | GameOver { .. } | Print { .. } => None,
    }
}
