//! The named moments at which skills can act.

use super::EventKind;

/// Whose own event it is at a timing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Player,
    Source,
    /// Both of those, or for a move everyone whose zones it touches.
    Involved,
    Everyone,
}

/// Each row has the variant, its name in scripts, its Chinese term, the kind of event that reaches
/// it, whose own event that is, and the description that the manual shows.
macro_rules! timings {
    ($($variant:ident $word:literal $zh:literal $kind:ident $subject:ident $when:literal,)+) => {
        keywords! {
            pub enum Timing {
                $($variant = $word $zh,)+
            }
        }

        impl Timing {
            pub const COUNT: usize = [$($word,)+].len();

            pub fn event_kind(self) -> EventKind {
                [$(EventKind::$kind,)+][self as usize]
            }

            pub fn subject(self) -> Subject {
                [$(Subject::$subject,)+][self as usize]
            }

            pub fn description(self) -> &'static str {
                [$($when,)+][self as usize]
            }
        }
    };
}

timings! {
    TableSet "table_set" "武将就位后" Moment Everyone "Everybody has generals, which are not yet shown. A mode gives hp, kingdoms and its roles' skills here, since a scenario's prepared table has this timing too.",
    GeneralsRevealed "generals_revealed" "亮出武将牌后" Moment Everyone "Generals are shown and have their kingdoms; no card is dealt yet.",
    InitialCards "initial_cards" "分发起始手牌时" Draw Player "The size of the player's opening hand is decided.",
    HandsDealt "hands_dealt" "分发起始手牌后" Moment Everyone "Everybody has been dealt their first hand, and may yet redraw it.",
    GameStart "game_start" "游戏开始时" Moment Everyone "The opening hands have been dealt. That is no move or draw, and fires none of their timings.",
    RoundStart "round_start" "每轮开始时" Moment Everyone "A lap of normal turns begins.",
    RoundEnd "round_end" "每轮结束时" Moment Everyone "A lap of normal turns is over.",
    TurnDue "turn_due" "轮到回合时" Moment Player "The player's normal turn has come, though they may yet lose it, as by being face down. A scenario's first turn has this too, whatever its phase.",
    BeforeTurn "before_turn" "回合开始前" Turn Player "The player is about to take a turn, which can be cancelled.",
    TurnStart "turn_start" "回合开始时" Turn Player "The player's turn starts.",
    PhaseChanging "phase_changing" "阶段开始前" Phase Player "A phase that is not yet skipped is next; it can be skipped or replaced.",
    PhaseSkipped "phase_skipped" "跳过阶段后" Phase Player "The player has skipped a phase.",
    PhaseStart "phase_start" "阶段开始时" Phase Player "A phase starts, before its body.",
    DrawCount "draw_count" "摸牌阶段摸牌时" Draw Player "The number of cards drawn in the draw phase is decided.",
    DrawDone "draw_done" "摸牌阶段摸牌后" Draw Player "The draw phase's cards have been drawn.",
    PlayAsked "play_asked" "出牌阶段空闲时" Moment Player "The player is about to be asked for their next play.",
    PhaseEnd "phase_end" "阶段结束时" Phase Player "A phase ends.",
    TurnEnd "turn_end" "回合结束时" Turn Player "The turn ends or is cut short; what lasts a turn still holds.",
    AfterTurn "after_turn" "回合结束后" Turn Player "The turn is over and it is nobody's turn.",
    CardNeeded "card_needed" "需要使用或打出牌时" Need Player "The player is about to be asked for a card, which a skill may supply; once for each kind of card that would do.",
    CardDeclared "card_declared" "声明使用牌后" Use Source "The user has named card and targets; the card can still be changed.",
    CardUsed "card_used" "使用牌时" Use Source "The card counts as used.",
    SpecifyingTarget "specifying_target" "指定目标时" Aim Source "For each target, on the user's side; targets can still change.",
    BecomingTarget "becoming_target" "成为目标时" Aim Player "For each target, on their side; targets can still change.",
    TargetSpecified "target_specified" "指定目标后" Aim Source "For each final target, on the user's side.",
    BecameTarget "became_target" "成为目标后" Aim Player "For each final target, on their side.",
    CardEffecting "card_effecting" "牌生效前" Aim Player "The card is about to affect this target and can be made ineffective.",
    CardOffset "card_offset" "牌被抵消时" Aim Source "The user's card was offset for one target.",
    CardTakingEffect "card_taking_effect" "牌生效时" Aim Player "The card was neither ineffective nor offset, and its effect on this target is next; a delayed trick has yet to judge.",
    CardEffected "card_effected" "牌生效后" Aim Player "The card has had its effect on this target.",
    CardFinished "card_finished" "使用结算结束后" Use Source "The card has resolved and is about to be cleared away.",
    CardResponded "card_responded" "打出牌时" Response Player "The player responds with a card.",
    DamageStarting "damage_starting" "伤害结算开始前" Damage Source "The source is about to deal the base amount; if it is prevented here, none of its other timings follow.",
    DamageCalculating "damage_calculating" "伤害结算开始时" Damage Player "Source and base amount are being fixed; the victim's event.",
    DealingDamage "dealing_damage" "造成伤害时" Damage Source "The source may change or prevent the damage.",
    TakingDamage "taking_damage" "受到伤害时" Damage Player "The victim may change, transfer or prevent the damage.",
    DamageDealt "damage_dealt" "造成伤害后" Damage Source "The source has dealt damage; any dying is over.",
    DamageTaken "damage_taken" "受到伤害后" Damage Player "The victim has taken damage and lives.",
    DamageFinished "damage_finished" "伤害结算结束后" Damage Player "The damage is over or was prevented, and has not yet spread.",
    LosingHp "losing_hp" "失去体力前" HpLoss Player "The player is about to lose hp.",
    HpLost "hp_lost" "失去体力后" HpLoss Player "The player has lost hp; any dying is over.",
    Recovering "recovering" "回复体力前" Recovery Player "The wounded player is about to recover.",
    Recovered "recovered" "回复体力后" Recovery Player "The player has recovered.",
    HpChanging "hp_changing" "体力值变化前" HpChange Player "The player's hp is about to change, for any reason.",
    HpChanged "hp_changed" "体力值变化后" HpChange Player "The player's hp has changed; dying has not yet begun.",
    MaxHpChanged "max_hp_changed" "体力上限变化后" Change Player "The player's max hp has changed.",
    ShieldChanged "shield_changed" "护甲变化后" Change Player "A script or a damage has changed the player's shield. In a damage it comes after any dying, and before `damage_dealt`.",
    Dying "dying" "进入濒死状态时" Dying Player "The player starts dying.",
    RescueAsked "rescue_asked" "濒死求桃时" Rescue Source "The rescuer's place in the rescue order has come.",
    RescueEnded "rescue_ended" "濒死结算结束后" Dying Player "The rescue is over, whether or not it worked.",
    VictoryCheck "victory_check" "判断胜负前" Death Player "The player is dead and the mode is about to look for winners.",
    Death "death" "死亡时" Death Player "The player is dead and still has their cards; their own skills fire at all three timings of a death.",
    AfterDeath "after_death" "死亡后" Death Player "The cards in the dead player's zones have been discarded, with no `by`, and their piles are gone; rewards are given here.",
    DeathSettled "death_settled" "死亡结算完毕后" Change Player "The player is dead, and the card, skill or delayed trick that led to it has finished. In their own turn this comes before `after_turn`.",
    Substituted "substituted" "替补登场后" Change Player "The player's substitute has entered, and has had its opening hand and its own set-up.",
    JudgeStart "judge_start" "判定开始时" Judgement Player "The player is about to judge; no card is revealed yet.",
    Judging "judging" "判定牌生效前" Judgement Player "The player's judgement card can be replaced.",
    Judged "judged" "判定牌生效后" Judgement Player "The result is final and the card can be taken.",
    PindianStart "pindian_start" "拼点开始时" Pindian Involved "No player has picked a card yet.",
    PindianShown "pindian_shown" "亮出拼点牌后" Pindian Involved "The cards are revealed and their ranks can be changed.",
    PindianDone "pindian_done" "拼点结果确定后" Pindian Involved "The winner, if any, is known. It comes once for each opponent, unless the pindian is joint.",
    Drawing "drawing" "摸牌前" Draw Player "The player is about to draw, for any reason.",
    CardsMoving "cards_moving" "牌移动前" Move Involved "Cards are about to move and can be redirected.",
    CardsMoved "cards_moved" "牌移动后" Move Involved "Cards have moved.",
    Unequipped "unequipped" "失去装备区里的此牌后" Change Player "A card has left the player's equipment; that card's own skill fires too.",
    Reshuffled "reshuffled" "洗牌后" Moment Everyone "The discard pile has been shuffled under the draw pile.",
    TurnedOver "turned_over" "翻面后" Change Player "The player has turned face down or face up.",
    ChainChanged "chain_changed" "连环状态变化后" Change Player "The player has become chained or unchained.",
    SlotsChanged "slots_changed" "装备栏废除或恢复后" Change Player "The player has lost or gained equipment slots of the kind `name`, and the cards that don't fit are gone.",
    AttributeChanged "attribute_changed" "属性变化后" Change Player "The player's general, kingdom, gender or role has changed.",
    GeneralEntered "general_entered" "登场时" Change Player "The player's concealed general has entered, and has its hp and skills.",
    GeneralTurnedUp "general_turned_up" "武将牌翻开时" Change Player "The player's hidden general is face up and gives its skills, or their generals are shown; a skill's cost is not yet paid. A player who has no kingdom afterwards gets the printed one.",
    GeneralRevealed "general_revealed" "明置武将牌后" Change Player "The player has revealed a hidden general, and paid for the skill that revealed it.",
    MarkChanged "mark_changed" "标记变化后" Change Player "A script or a cost has changed one of the player's marks.",
    ChargeChanged "charge_changed" "蓄力点变化后" Change Player "The player's charge points have changed, for any reason.",
    SkillGained "skill_gained" "获得技能后" Change Player "The player has gained a skill.",
    SkillLost "skill_lost" "失去技能后" Change Player "The player has lost a skill; that skill fires too.",
    SkillStateChanged "skill_state_changed" "技能状态变化后" Change Player "The player's switch has flipped, or their mission has had an outcome or is open again; the effect that did it has run.",
    SkillUsed "skill_used" "发动技能后" Skill Player "One of the player's skills has run.",
    ChoiceMade "choice_made" "作出选择后" Change Player "The player has chosen one of a script's options.",
    Raised "raised" "自定义事件" Custom Player "A script has raised an event of its own.",
}

impl Timing {
    /// Moments that exist only while a skill listens, since few skills do and other games must not pay
    /// for them. So the history doesn't have them.
    pub fn is_left_out_of_history(self) -> bool {
        matches!(
            self,
            Timing::CardNeeded
                | Timing::CardTakingEffect
                | Timing::DamageStarting
                | Timing::DeathSettled
                | Timing::Drawing
                | Timing::HandsDealt
                | Timing::PlayAsked
                | Timing::RescueAsked
                | Timing::ShieldChanged
                | Timing::SlotsChanged
                | Timing::TurnDue
                | Timing::TableSet
        )
    }
}
