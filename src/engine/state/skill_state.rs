//! What the rules keep for switches, missions and charge skills.

keywords! {
    /// The half that a switch is at, or how a mission stands.
    pub enum SkillState {
        Yang = "yang" "阳",
        Yin = "yin" "阴",
        Open = "open" "进行中",
        Succeeded = "succeeded" "成功",
        Failed = "failed" "失败",
    }
}

impl SkillState {
    /// Each of these lists begins with the state that a skill starts in.
    pub const OF_SWITCH: &[SkillState] = &[SkillState::Yang, SkillState::Yin];
    pub const OF_MISSION: &[SkillState] =
        &[SkillState::Open, SkillState::Succeeded, SkillState::Failed];

    /// The other half of a switch.
    pub fn flipped(self) -> SkillState {
        match self {
            SkillState::Yang => SkillState::Yin,
            SkillState::Yin => SkillState::Yang,
            of_mission => of_mission,
        }
    }
}

/// Charge points and their maximum: a player's pool, or what one skill brings to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Charge {
    pub points: i32,
    pub max: i32,
}
