//! What a scenario that starts from a real game's state can't hold of it.
//!
//! The state is taken apart with no `..`, so a new field doesn't compile until it is either
//! written or reported. A bare `field: _` says that the scenario has it.

use super::values::ValueWriter;
use crate::base::{Seat, Seats, Text};
use crate::engine::state::{Holder, Life, Note, Phase, Player, Stage, State, Turn, Window};

/// What is lost of every game. It matters to few scenarios, so only the file says it.
pub(super) fn usual_gaps() -> Text {
    text!(
        "A scenario starts with no earlier events, in round 1, with chance of its own, with every pile face up, and with nobody knowing others' hands, hidden roles or the draw pile.",
        "场景开始时没有此前的事件，处于第 1 轮，随机结果另行产生，武将牌上的牌均正面朝上，也无人知道其他角色的手牌、暗置的身份和牌堆。"
    )
}

/// What is lost of this state beyond the [`usual_gaps`], if the scenario starts at `phase`.
pub(super) fn gaps(writer: &ValueWriter, phase: Phase) -> Vec<Text> {
    let State {
        mode: _,
        options: _,
        general_pool: _,
        banned_skills,
        // The usual gaps.
        random: _,
        history: _,
        round: _,
        turns: _,

        players,
        order,
        // Who has seen each is a usual gap.
        cards: _,
        draw_pile: _,
        discard_pile: _,
        piles: _,
        general_piles,
        // Empty at a rest point.
        processing: _,
        stage,
        turn,
        lap_position,
        extra_turns,
        notes,
        broken_scripts,
        // Bookkeeping, which no rule reads.
        grants: _,
        questions: _,
        digest: _,
        // A scenario starts before the game has ended.
        outcome: _,
    } = writer.state;

    let mut gaps = Vec::new();
    for id in banned_skills {
        gaps.push(text!("the ban on `{id}`", "对 `{id}` 的禁用"));
    }
    for pile in general_piles {
        if !pile.key.is_reserves() && !pile.generals.is_empty() {
            let name = pile.key.name.bare();
            gaps.push(text!("the pile of generals `{name}`", "武将堆 `{name}`"));
        }
    }
    for id in broken_scripts {
        gaps.push(text!(
            "that `{id}` had failed and was off",
            "`{id}` 已因出错而停用这一事实"
        ));
    }
    let is_extra_turn = turn.running && order.get(*lap_position) != Some(&turn.player);
    if is_extra_turn || !extra_turns.is_empty() {
        gaps.push(text!("which turns are extra turns", "哪些回合是额外回合"));
    }
    if turn.running {
        gaps.extend(turn_gaps(turn, *stage, phase));
    }
    for note in notes {
        gaps.extend(note_gap(writer, note));
    }
    for (seat, player) in writer.state.seats().zip(players) {
        gaps.extend(player_gaps(writer, seat, player));
    }
    gaps.into_iter().map(left_out).collect()
}

fn left_out(what: Text) -> Text {
    let Text { en, zh } = what;
    text!("left out: {en}", "未写入：{zh}")
}

fn turn_gaps(turn: &Turn, stage: Stage, first_phase: Phase) -> Vec<Text> {
    let Turn {
        player,
        running: _,
        phase: _,
        plan,
        // The plan tells of this.
        paused_start: _,
        failed_conversions,
        // Earlier events.
        event: _,
        phase_event: _,
        // False at a play-phase question, and of no meaning between phases.
        phase_over: _,
        // They only stop a turn that runs away.
        phases_entered: _,
        actions: _,
    } = turn;

    let mut gaps = Vec::new();
    let mut usual_plan = Turn::new(*player, first_phase).plan;
    if stage == Stage::Playing {
        usual_plan.remove(0);
        for id in failed_conversions {
            gaps.push(text!(
                "that `{id}` was tried in vain in this phase",
                "本阶段 `{id}` 已转化失败这一事实"
            ));
        }
    }
    if *plan != usual_plan {
        gaps.push(text!(
            "which phases of this turn are skipped, added or over",
            "本回合哪些阶段被跳过、追加或已结束"
        ));
    }
    gaps
}

fn note_gap(writer: &ValueWriter, note: &Note) -> Option<Text> {
    let name = note.key.name;
    // A note with no pack is the engine's own, and is reported with its player.
    if name.pack().is_none() || writer.note_item(note).is_some() {
        return None;
    }
    let gap = match note.key.holder {
        Holder::Player(seat) => {
            let id = &writer.players[seat.index()];
            text!("{id}'s note `{name}`", "{id} 的记录值 `{name}`")
        }
        _ => text!("the note `{name}`", "记录值 `{name}`"),
    };
    Some(needs_the_past(gap))
}

fn needs_the_past(what: Text) -> Text {
    let Text { en, zh } = what;
    text!(
        "{en}, which refers to an event or to something that is gone",
        "{zh}（涉及某个事件，或已不存在的内容）"
    )
}

fn player_gaps(writer: &ValueWriter, seat: Seat, player: &Player) -> Vec<Text> {
    let Player {
        general: _,
        deputy: _,
        hidden,
        struck: _,
        fixed: _,
        kingdom: _,
        gender: _,
        role: _,
        // A usual gap.
        role_known: _,
        life,
        hp: _,
        max_hp: _,
        shield: _,
        chained: _,
        face_down: _,
        hand: _,
        equipment: _,
        slots: _,
        delayed: _,
        piles: _,
        skills,
        use_counts,
        concealed,
        skill_states: _,
        charge: _,
        extra_max_charge: _,
    } = player;

    let id = &writer.players[seat.index()];
    let mut gaps = Vec::new();
    if hidden.iter().any(|general| general.seen_by != Seats::NONE) {
        gaps.push(text!(
            "who has seen a hidden general of {id}",
            "谁看过 {id} 的暗置武将牌"
        ));
    }
    if concealed.is_some() && !writer.book.permanent_skills(player).is_empty() {
        gaps.push(text!(
            "that {id} has some skills even while concealed",
            "{id} 隐匿时也拥有部分技能这一事实"
        ));
    }
    if *life == Life::Benched {
        gaps.push(text!(
            "the cards and the return of {id}, who is benched and is written as dead",
            "{id} 的牌及其回归（该角色暂时离场，按已死亡写入）"
        ));
    }
    for grant in skills {
        if writer.grant_item(seat, grant).is_none() {
            let name = grant.skill;
            gaps.push(needs_the_past(text!("{id}'s `{name}`", "{id} 的 `{name}`")));
        }
    }
    for uses in use_counts {
        if let Some((Window::Phase, _)) = writer.limited_uses(uses) {
            let name = uses.name.bare();
            gaps.push(text!(
                "{id}'s uses of `{name}` in this phase",
                "{id} 本阶段使用 `{name}` 的次数"
            ));
        }
    }
    gaps
}
