//! When each timing comes, in either language.

use crate::base::Lang;
use crate::engine::state::Timing;

/// Says when a timing comes. The English is the timing's own documentation.
pub fn describe_timing(timing: Timing, lang: Lang) -> &'static str {
    let english = timing.description();
    let chinese = in_chinese(timing).unwrap_or(english);
    lang.pick(english, chinese)
}

fn in_chinese(timing: Timing) -> Option<&'static str> {
    IN_CHINESE
        .iter()
        .find(|(described, _)| *described == timing)
        .map(|(_, description)| *description)
}

const IN_CHINESE: &[(Timing, &str)] = &[
    (
        Timing::TableSet,
        "所有角色都已有武将，尚未亮出。模式在此给予体力、势力和身份技能，因为场景摆好的局面也有此时机。",
    ),
    (
        Timing::GeneralTurnedUp,
        "该角色暗置的武将牌已翻开并提供技能，或其武将牌被亮出；技能的消耗尚未支付。此后仍无势力的角色获得武将牌上的势力。",
    ),
    (
        Timing::GeneralRevealed,
        "该角色已明置一张武将牌，并已支付使其明置的技能的消耗。",
    ),
    (Timing::GeneralsRevealed, "武将已亮出并确定势力，尚未发牌。"),
    (Timing::InitialCards, "确定该角色起始手牌的张数。"),
    (
        Timing::HandsDealt,
        "所有角色都已拿到最初的手牌，此时还可以换牌。",
    ),
    (
        Timing::GameStart,
        "起始手牌已发完。分发起始手牌不是移动或摸牌，不触发它们的时机。",
    ),
    (Timing::RoundStart, "新的一轮开始。"),
    (Timing::RoundEnd, "一轮结束。"),
    (
        Timing::TurnDue,
        "轮到该角色的正常回合，但其仍可能因翻面等原因失去此回合。场景的第一个回合无论从哪个阶段开始都有此时机。",
    ),
    (
        Timing::BeforeTurn,
        "该角色即将进行回合，此时可以取消该回合。",
    ),
    (Timing::TurnStart, "该角色的回合开始。"),
    (
        Timing::PhaseChanging,
        "即将进入一个未被跳过的阶段，此时可以跳过或替换它。",
    ),
    (Timing::PhaseSkipped, "该角色跳过了一个阶段。"),
    (Timing::PhaseStart, "阶段开始，尚未执行其内容。"),
    (Timing::DrawCount, "确定摸牌阶段摸牌的张数。"),
    (Timing::DrawDone, "摸牌阶段的牌已摸完。"),
    (Timing::PlayAsked, "即将询问该角色的下一次出牌。"),
    (Timing::PhaseEnd, "阶段结束。"),
    (
        Timing::TurnEnd,
        "回合结束或被中止，持续到回合结束的效果仍然有效。",
    ),
    (Timing::AfterTurn, "回合已结束，此时不是任何角色的回合。"),
    (
        Timing::CardNeeded,
        "即将向该角色要一张牌，技能可以代为提供；每种符合要求的牌各一次。",
    ),
    (
        Timing::CardDeclared,
        "使用者已声明牌和目标，此时仍可改变这张牌。",
    ),
    (Timing::CardUsed, "这张牌已算作被使用。"),
    (
        Timing::SpecifyingTarget,
        "对每个目标各一次，属于使用者，目标仍可改变。",
    ),
    (
        Timing::BecomingTarget,
        "对每个目标各一次，属于该目标，目标仍可改变。",
    ),
    (
        Timing::TargetSpecified,
        "对每个最终目标各一次，属于使用者。",
    ),
    (Timing::BecameTarget, "对每个最终目标各一次，属于该目标。"),
    (
        Timing::CardEffecting,
        "牌即将对此目标生效，此时可以令其无效。",
    ),
    (Timing::CardOffset, "使用者的牌对一个目标的效果被抵消。"),
    (
        Timing::CardTakingEffect,
        "牌既未无效也未被抵消，即将对此目标执行效果；延时锦囊此时尚未判定。",
    ),
    (Timing::CardEffected, "牌已对此目标生效。"),
    (Timing::CardFinished, "牌已结算完毕，即将离开处理区。"),
    (Timing::CardResponded, "该角色打出一张牌。"),
    (
        Timing::DamageStarting,
        "来源即将造成基础点数的伤害；若在此时防止，此伤害的其余时机都不再发生。",
    ),
    (
        Timing::DamageCalculating,
        "确定伤害的来源和基础点数，属于受伤的角色。",
    ),
    (Timing::DealingDamage, "来源可以改变或防止伤害。"),
    (Timing::TakingDamage, "受伤的角色可以改变、转移或防止伤害。"),
    (Timing::DamageDealt, "来源已造成伤害，濒死结算已结束。"),
    (Timing::DamageTaken, "该角色已受到伤害且仍然存活。"),
    (Timing::DamageFinished, "伤害已结算完或被防止，尚未传导。"),
    (Timing::LosingHp, "该角色即将失去体力。"),
    (Timing::HpLost, "该角色已失去体力，濒死结算已结束。"),
    (Timing::Recovering, "已受伤的角色即将回复体力。"),
    (Timing::Recovered, "该角色已回复体力。"),
    (Timing::HpChanging, "该角色的体力值即将因任何原因变化。"),
    (Timing::HpChanged, "该角色的体力值已变化，尚未进入濒死。"),
    (Timing::MaxHpChanged, "该角色的体力上限已变化。"),
    (Timing::Dying, "该角色进入濒死状态。"),
    (Timing::RescueAsked, "轮到此救援者救援。"),
    (Timing::RescueEnded, "救援结束，无论是否成功。"),
    (Timing::VictoryCheck, "该角色已死亡，模式即将判断胜负。"),
    (
        Timing::Death,
        "该角色已死亡但仍持有牌；死亡的三个时机都会触发其自己的技能。",
    ),
    (
        Timing::AfterDeath,
        "死者区域里的牌已被弃置（没有 `by`），武将牌上的牌也已移去，此时执行奖惩。",
    ),
    (
        Timing::DeathSettled,
        "该角色已死亡，且导致其死亡的牌、技能或延时锦囊已结算完毕。若在其自己的回合，此时机早于 `after_turn`。",
    ),
    (
        Timing::Substituted,
        "该角色的替补已登场，已获得起始手牌并完成了自己的开局结算。",
    ),
    (Timing::JudgeStart, "该角色即将判定，尚未亮出判定牌。"),
    (Timing::Judging, "此时可以替换该角色的判定牌。"),
    (Timing::Judged, "判定结果已确定，此时可以获得判定牌。"),
    (Timing::PindianStart, "各方都还没有选择拼点牌。"),
    (Timing::PindianShown, "拼点牌已亮出，此时可以改变点数。"),
    (
        Timing::PindianDone,
        "拼点的输赢已确定。除共同拼点外，对每名对手各有一次。",
    ),
    (Timing::Drawing, "该角色即将因任何原因摸牌。"),
    (Timing::CardsMoving, "牌即将移动，此时可以改变去向。"),
    (Timing::CardsMoved, "牌已移动。"),
    (
        Timing::Unequipped,
        "一张牌离开了该角色的装备区，此牌自己的技能也会触发。",
    ),
    (Timing::Reshuffled, "弃牌堆已洗混并置于牌堆之下。"),
    (
        Timing::ShieldChanged,
        "脚本或伤害改变了该角色的护甲。在伤害中，此时机晚于濒死结算，早于 `damage_dealt`。",
    ),
    (
        Timing::SlotsChanged,
        "该角色失去或获得了 `name` 这一种装备栏，放不下的牌已移走。",
    ),
    (Timing::TurnedOver, "该角色已翻至背面或正面。"),
    (Timing::ChainChanged, "该角色已被横置或重置。"),
    (
        Timing::AttributeChanged,
        "该角色的武将、势力、性别或身份已改变。",
    ),
    (Timing::MarkChanged, "脚本或消耗改变了该角色的一种标记。"),
    (Timing::SkillGained, "该角色获得了一个技能。"),
    (
        Timing::SkillLost,
        "该角色失去了一个技能，该技能自己也会触发。",
    ),
    (
        Timing::GeneralEntered,
        "该角色隐匿的武将已登场，并已获得其体力和技能。",
    ),
    (
        Timing::ChargeChanged,
        "该角色的蓄力点因任何原因发生了变化。",
    ),
    (
        Timing::SkillStateChanged,
        "该角色的转换技已转换，或其使命技有了结果或重新开始；引起变化的效果已执行完。",
    ),
    (Timing::SkillUsed, "该角色的一个技能已执行完。"),
    (Timing::ChoiceMade, "该角色在脚本给出的选项中作出了选择。"),
    (Timing::Raised, "脚本发起了自己的事件。"),
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Keyword;

    #[test]
    fn every_timing_is_described_in_chinese() {
        let missing: Vec<&Timing> = Timing::ALL
            .iter()
            .filter(|timing| in_chinese(**timing).is_none())
            .collect();
        assert!(missing.is_empty(), "{missing:?}");
    }
}
