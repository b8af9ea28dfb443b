//! What bots do with skills that they have never seen, and that have no hints.

use std::ops::Range;

use super::*;
use crate::engine::rules::Fault;
use crate::engine::state::{Detail, EventId};

/// A skill with one effect.
#[derive(Clone, Copy)]
struct TestSkill {
    id: &'static str,
    /// The Lua that opens the effect's declaration, up to its `run` function.
    declaration: &'static str,
    /// The body of that function.
    body: &'static str,
}

const fn skill(id: &'static str, declaration: &'static str, body: &'static str) -> TestSkill {
    TestSkill {
        id,
        declaration,
        body,
    }
}

const AT_START: &str = r#"on("phase_start", { phase = "start","#;
const AT_FINISH: &str = r#"on("phase_start", { phase = "finish","#;
const HURT: &str = r#"on("damage_taken", {"#;
const ACTIVE: &str = r#"active({ limit = "phase","#;
const AIMED: &str = r#"active({ limit = "phase", targets = { count = 1 },"#;
const PAID: &str = r#"active({ limit = "phase", discard = { count = 1, from = "hand" },"#;
const PAID_AND_AIMED: &str =
    r#"active({ limit = "phase", discard = { count = 1 }, targets = { count = 1 },"#;
const AIMED_AT_FINISH: &str = r#"on("phase_start", { phase = "finish", targets = { count = 1 },"#;

const REVENGE: TestSkill = skill(
    "revenge",
    HURT,
    "if it.source and it.source ~= me then me:deal_damage(it.source, 1) end",
);
const GOOD_FOR_USER: &[TestSkill] = &[
    skill("gift", AT_START, "me:draw(1)"),
    skill("mend", AT_FINISH, "me:recover(1)"),
    skill("solace", HURT, "me:draw(2)"),
    REVENGE,
    skill("ward", r#"on("taking_damage", {"#, "it:prevent()"),
    skill("study", ACTIVE, "me:draw(1)"),
    skill("trade", PAID, "me:draw(3)"),
    skill(
        "sponsor",
        ACTIVE,
        r#"local man = me:choose_player(game.players:filter({ gender = "male" }))
           if man then man:draw(1) end"#,
    ),
];
const BAD_FOR_USER: &[TestSkill] = &[
    skill("curse", AT_START, "me:lose_hp(1)"),
    skill("bargain", AT_START, "me:draw(1) me:lose_hp(2)"),
    skill("bounty", HURT, "if it.source then it.source:draw(2) end"),
    skill("bleed", ACTIVE, "me:lose_hp(1)"),
    skill("waste", PAID, ""),
    skill("spill", AT_FINISH, "me:discard(me.hand)"),
    skill("doze", AT_FINISH, "me:turn_over()"),
    skill("fast", AT_START, r#"me:skip_phase("draw")"#),
    skill("idle", AT_START, r#"me:skip_phase("play")"#),
];
const BAD_FOR_TARGET: &[TestSkill] = &[
    skill("snipe", AIMED, "me:deal_damage(it.target, 1)"),
    skill("sling", PAID_AND_AIMED, "it.target:lose_hp(1)"),
    skill(
        "lull",
        AIMED_AT_FINISH,
        "if not choice.target.face_down then choice.target:turn_over() end",
    ),
];
const GOOD_FOR_TARGET: &[TestSkill] = &[
    skill("bless", AIMED, "it.target:draw(2)"),
    skill("nurse", AIMED_AT_FINISH, "choice.target:recover(1)"),
];
const DOES_NOTHING: &[TestSkill] = &[skill("fidget", "active({", "")];

const TURNS_PER_DUEL: u32 = 9;
const BASIC_GAMES: u64 = 8;
/// `search` is slow, so it stops after the first game in which it is offered the skill.
const MAX_SEARCH_GAMES: u64 = 8;

/// A program in which each skill has a general of the same id.
fn program_with(skills: &[TestSkill]) -> Program {
    let mut data = String::new();
    let mut script = String::new();
    for skill in skills {
        let TestSkill {
            id,
            declaration,
            body,
        } = skill;
        data += &format!("[general.{id}]\nskills = [\"{id}\"]\n");
        data += "kingdom = \"qun\"\ngender = \"male\"\nhp = 4\n";
        script += &format!("sgs.skill(\"{id}\"):{declaration} ");
        script += &format!("run = function(me, it, choice) {body} end }})\n");
    }
    program_of_mod(&data, &script)
}

/// What became of a skill in some games.
#[derive(Debug, Default)]
struct DuelResults {
    offered: u64,
    used: u64,
    used_on_oneself: u64,
    /// One for each game.
    digests: Vec<u64>,
    faults: Vec<Fault>,
}

/// Plays a skill's general against a soldier, once for each seed.
fn duels(program: &Program, skill_id: &str, kind: BotKind, seeds: Range<u64>) -> DuelResults {
    let skill = Name::qualified(name!("new"), skill_id);
    let game = program.game();
    let mut results = DuelResults::default();
    for seed in seeds {
        let state = deal(program, "free", 2, &[skill, id("soldier")], seed);
        let controller = BotsForTurns {
            bots: Bots::new(program, &[kind; 2], seed, NO_HINTS),
            turns_left: TURNS_PER_DUEL,
        };
        play(&game, state, controller);
        results.used_on_oneself += count_uses_on_oneself(&game.state(), skill);
        results.digests.push(game.state().digest.0);
        results.faults.extend(game.take_faults());
    }
    let usage = game.take_usage();
    let script_index = program.book.skills.get(skill).unwrap().0 as usize;
    results.offered = usage.offered[script_index];
    results.used = usage.used[script_index];
    results
}

fn count_uses_on_oneself(state: &State, skill: Name) -> u64 {
    let mut count = 0;
    for (_, event) in state.history.since(EventId(0)) {
        if let Detail::Skill { targets } = &event.detail
            && event.skill == Some(skill)
            && targets.first() == event.source.as_ref()
        {
            count += 1;
        }
    }
    count
}

/// The first duel of `search` in which the skill is offered or a script fails, or else the last.
fn first_search_duel_with_offer(program: &Program, skill_id: &str) -> DuelResults {
    let mut results = DuelResults::default();
    for seed in 0..MAX_SEARCH_GAMES {
        results = duels(program, skill_id, BotKind::Search, seed..seed + 1);
        if results.offered > 0 || !results.faults.is_empty() {
            break;
        }
    }
    results
}

/// Checks that `basic` and `search` are both offered each skill, and play it as `is_expected` says.
fn check_all(skills: &'static [TestSkill], is_expected: fn(&DuelResults) -> bool) {
    on_big_stack(move || {
        let program = program_with(skills);
        let mut failures = Vec::new();
        for skill in skills {
            let by_basic = duels(&program, skill.id, BotKind::Basic, 0..BASIC_GAMES);
            let by_search = first_search_duel_with_offer(&program, skill.id);
            for (bot, results) in [("basic", by_basic), ("search", by_search)] {
                if results.offered == 0 || !results.faults.is_empty() || !is_expected(&results) {
                    failures.push(format!("{}, {bot}: {results:?}", skill.id));
                }
            }
        }
        assert!(failures.is_empty(), "{failures:#?}");
    });
}

#[test]
fn what_helps_is_invoked() {
    check_all(GOOD_FOR_USER, |results| {
        results.used * 10 >= results.offered * 9
    });
}

#[test]
fn what_hurts_is_declined() {
    check_all(BAD_FOR_USER, |results| results.used * 10 <= results.offered);
}

#[test]
fn a_skill_that_hurts_its_target_is_aimed_at_the_enemy() {
    check_all(BAD_FOR_TARGET, |results| {
        results.used * 4 >= results.offered && results.used_on_oneself == 0
    });
}

#[test]
fn a_skill_that_helps_its_target_is_aimed_at_oneself() {
    check_all(GOOD_FOR_TARGET, |results| {
        results.used * 4 >= results.offered && results.used_on_oneself == results.used
    });
}

#[test]
fn a_free_skill_that_does_nothing_is_not_repeated() {
    check_all(DOES_NOTHING, |results| results.used * 2 <= results.offered);
}

#[test]
fn a_game_is_the_same_whatever_was_played_before() {
    on_big_stack(|| {
        // Each run loads a program of its own, which has learned nothing yet.
        let run = |seeds| duels(&program_with(&[REVENGE]), REVENGE.id, BotKind::Basic, seeds);
        let after_others = run(0..6);
        let alone = run(5..6);
        assert!(alone.used > 0, "the lesson played no part in the game");
        assert_eq!(after_others.digests[5], alone.digests[0]);
    });
}

#[test]
fn a_fault_met_only_in_training_is_reported_by_every_game() {
    on_big_stack(|| {
        // Only training tables have players with a max hp of 5.
        let body = r#"if me.max_hp == 5 then error("too strong") end"#;
        let program = program_with(&[skill("brittle", AT_START, body)]);
        let faults = duels(&program, "brittle", BotKind::Basic, 0..3).faults;
        let reports = faults
            .iter()
            .filter(|fault| fault.error.message.en.contains("too strong"));
        assert_eq!(reports.count(), 3);
    });
}
