//! The kinds of event. Each has its own [timings](super::Timing).

keywords! {
    pub enum EventKind {
        Moment = "moment" "时刻",
        Turn = "turn" "回合",
        Phase = "phase" "阶段",
        Draw = "draw" "摸牌",
        Need = "need" "需要牌",
        Use = "use" "使用",
        Aim = "aim" "目标",
        Response = "response" "打出",
        Damage = "damage" "伤害",
        HpLoss = "hp_loss" "失去体力",
        Recovery = "recovery" "回复",
        HpChange = "hp_change" "体力变化",
        Dying = "dying" "濒死",
        Rescue = "rescue" "求桃",
        Death = "death" "死亡",
        Judgement = "judgement" "判定",
        Pindian = "pindian" "拼点",
        Move = "move" "移动",
        Change = "change" "变化",
        Skill = "skill" "技能",
        Custom = "custom" "自定义",
    }
}
