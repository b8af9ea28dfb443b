//! Skills that no bot has seen, and that have no hints.

use std::fs;

use super::*;
use crate::engine::rules::Fault;

/// A skill's id, its effect's kind and fields, and its body.
type Skill = (&'static str, &'static str, &'static str);

const AT_START: &str = r#"on("phase_start", { phase = "start","#;
const AT_FINISH: &str = r#"on("phase_start", { phase = "finish","#;
const HURT: &str = r#"on("damage_taken", {"#;
const ACTIVE: &str = r#"active({ limit = "phase","#;
const AIMED: &str = r#"active({ limit = "phase", targets = { count = 1 },"#;
const PAID: &str = r#"active({ limit = "phase", discard = { count = 1, from = "hand" },"#;
const PAID_AND_AIMED: &str =
    r#"active({ limit = "phase", discard = { count = 1 }, targets = { count = 1 },"#;
const AIMED_AT_FINISH: &str = r#"on("phase_start", { phase = "finish", targets = { count = 1 },"#;

const GOOD: &[Skill] = &[
    ("gift", AT_START, "me:draw(1)"),
    ("mend", AT_FINISH, "me:recover(1)"),
    ("solace", HURT, "me:draw(2)"),
    (
        "revenge",
        HURT,
        "if it.source and it.source ~= me then me:deal_damage(it.source, 1) end",
    ),
    ("ward", r#"on("taking_damage", {"#, "it:prevent()"),
    ("study", ACTIVE, "me:draw(1)"),
    ("trade", PAID, "me:draw(3)"),
];
const BAD: &[Skill] = &[
    ("curse", AT_START, "me:lose_hp(1)"),
    ("bargain", AT_START, "me:draw(1) me:lose_hp(2)"),
    ("bounty", HURT, "if it.source then it.source:draw(2) end"),
    ("bleed", ACTIVE, "me:lose_hp(1)"),
    ("waste", PAID, ""),
    ("spill", AT_FINISH, "me:discard(me.hand)"),
    ("doze", AT_FINISH, "me:turn_over()"),
    ("fast", AT_START, r#"me:skip_phase("draw")"#),
    ("idle", AT_START, r#"me:skip_phase("play")"#),
];
/// Each with whether it is good for its target.
const AIMED_SKILLS: &[(Skill, bool)] = &[
    (("snipe", AIMED, "me:deal_damage(it.target, 1)"), false),
    (("sling", PAID_AND_AIMED, "it.target:lose_hp(1)"), false),
    (
        (
            "lull",
            AIMED_AT_FINISH,
            "if not choice.target.face_down then choice.target:turn_over() end",
        ),
        false,
    ),
    (("bless", AIMED, "it.target:draw(2)"), true),
    (("nurse", AIMED_AT_FINISH, "choice.target:recover(1)"), true),
];

/// A program in which each skill has a general of the same id.
fn program(skills: impl IntoIterator<Item = Skill>) -> Program {
    let folder = tempfile::tempdir().unwrap();
    let (mut data, mut script) = (
        "[pack]\nid = \"new\"\nversion = \"1.0.0\"\napi = 1\n".to_string(),
        String::new(),
    );
    for (id, effect, body) in skills {
        data += &format!(
            "[general.{id}]\nkingdom = \"qun\"\ngender = \"male\"\nhp = 4\nskills = [\"{id}\"]\n"
        );
        script += &format!(
            "sgs.skill(\"{id}\"):{effect} run = function(me, it, choice) {body} end }})\n"
        );
    }
    for (path, text) in [("data/pack.toml", data), ("scripts/skills.lua", script)] {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    load(&Sources {
        mods: vec![folder.path().into()],
        sets: Vec::new(),
    })
}

#[derive(Debug, Default)]
struct SkillCounts {
    offered: u64,
    used: u64,
    at_oneself: u64,
    courses: Vec<u64>,
    faults: Vec<Fault>,
}

/// Games of a skill's general against a soldier.
fn duels(
    program: &Program,
    skill: &str,
    kind: BotKind,
    seeds: std::ops::Range<u64>,
) -> SkillCounts {
    let (skill, game, mut tally) = (
        Name::qualified(name!("new"), skill),
        program.game(),
        SkillCounts::default(),
    );
    for seed in seeds {
        play(
            &game,
            deal(program, "free", 2, &[skill, id("soldier")], seed),
            ForTurns(9, Bots::new(program, &[kind; 2], seed, NO_HINTS)),
        );
        let state = game.state();
        let uses = state
            .history
            .since(Default::default())
            .map(|(_, event)| event);
        let at_oneself = uses.filter(|event| match &event.detail {
            crate::engine::state::Detail::Skill { targets } => {
                event.skill == Some(skill) && targets.first() == event.source.as_ref()
            }
            _ => false,
        });
        tally.at_oneself += at_oneself.count() as u64;
        tally.courses.push(state.digest.0);
        tally.faults.extend(game.take_faults());
    }
    let (usage, script) = (
        game.take_usage(),
        program.book.skills.get(skill).unwrap().0 as usize,
    );
    SkillCounts {
        offered: usage.offered[script],
        used: usage.used[script],
        ..tally
    }
}

fn check_all(skills: Vec<Skill>, holds: fn(&str, &SkillCounts) -> bool) {
    on_big_stack(move || {
        let program = program(skills.clone());
        let mut wrong = Vec::new();
        for (skill, ..) in skills {
            for (kind, games) in [(BotKind::Basic, 8), (BotKind::Search, 1)] {
                let tally = duels(&program, skill, kind, 0..games);
                if (tally.offered == 0 && kind == BotKind::Basic)
                    || !tally.faults.is_empty()
                    || !holds(skill, &tally)
                {
                    wrong.push(format!("{skill}, {kind:?}: {tally:?}"));
                }
            }
        }
        assert!(wrong.is_empty(), "{wrong:#?}");
    });
}

#[test]
fn what_helps_is_invoked() {
    check_all(GOOD.to_vec(), |_, tally| {
        tally.used * 10 >= tally.offered * 9
    });
}

#[test]
fn what_hurts_is_declined() {
    check_all(BAD.to_vec(), |_, tally| tally.used * 10 <= tally.offered);
}

#[test]
fn skills_are_aimed_at_the_right_side() {
    check_all(
        AIMED_SKILLS.iter().map(|(skill, _)| *skill).collect(),
        |skill, tally| {
            let is_good = AIMED_SKILLS
                .iter()
                .any(|((id, ..), is_good)| *id == skill && *is_good);
            tally.used * 4 >= tally.offered
                && tally.at_oneself == if is_good { tally.used } else { 0 }
        },
    );
}

#[test]
fn a_free_skill_that_does_nothing_is_not_repeated() {
    check_all(vec![("fidget", "active({", "")], |_, tally| {
        tally.used * 2 <= tally.offered
    });
}

#[test]
fn a_game_is_the_same_whatever_was_played_before() {
    on_big_stack(|| {
        let course = |seeds| {
            duels(&program([GOOD[3]]), "revenge", BotKind::Basic, seeds)
                .courses
                .pop()
        };
        assert_eq!(course(0..6), course(5..6));
    });
}

#[test]
fn a_fault_met_only_in_training_is_reported_by_every_game() {
    on_big_stack(|| {
        let program = program([(
            "brittle",
            AT_START,
            r#"if me.max_hp == 5 then error("too strong") end"#,
        )]);
        let faults = duels(&program, "brittle", BotKind::Basic, 0..3).faults;
        assert_eq!(
            faults
                .iter()
                .filter(|fault| fault.error.message.en.contains("too strong"))
                .count(),
            3
        );
    });
}
