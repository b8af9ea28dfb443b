//! Tests of the linter, on a mod with one script.

use crate::base::Lang;
use crate::base::source::Diagnostic;
use crate::engine::content::Sources;
use crate::tools::check::ModCheck;

const PACK_TOML: &str = r#"[pack]
id = "trial"
version = "1"
api = 1
[general.g]
kingdom = "wei"
gender = "male"
hp = 4
skills = ["s"]
[skill.s]
params = { cards = 1 }
"#;

/// The script's line at which [`in_handler`] puts the first of its lines.
const FIRST_HANDLER_LINE: usize = 3;

#[derive(Debug, PartialEq)]
struct LintFinding {
    line: usize,
    /// The message, followed by the help.
    text: String,
}

impl LintFinding {
    fn new(problem: &Diagnostic) -> LintFinding {
        let mut text = problem.message.en.to_string();
        for help in &problem.help {
            text += &format!(" {}", help.en);
        }
        let line = problem.location.as_ref().unwrap().line();
        LintFinding { line, text }
    }
}

/// The problems of a mod with this script.
fn lint(script: &str) -> Vec<LintFinding> {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in [("data/pack.toml", PACK_TOML), ("scripts/s.lua", script)] {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let sources = Sources {
        mods: vec![folder.path().into()],
        sets: Vec::new(),
    };
    let check = ModCheck::read(sources, None, None);
    assert_eq!(check.packs, [name!("trial")]);
    check.problems.iter().map(LintFinding::new).collect()
}

fn lines_of(findings: &[LintFinding]) -> Vec<usize> {
    findings.iter().map(|finding| finding.line).collect()
}

/// A script whose one trigger runs these lines.
fn in_handler(lines: &[&str]) -> String {
    let body = lines.join("\n");
    format!(
        "local s, count, seen = sgs.skill('s'), 0, {{}}
        s:on('damage_taken', {{ run = function(me, damage, choice)
        {body}
        end }})"
    )
}

#[test]
fn every_mistake_in_a_handler_is_found_in_one_run() {
    let mistakes = [
        ("me:drwa(1)", "`draw`"),
        ("print(damage.sorce)", "`source`"),
        ("print(damage.source.hand[1].siut)", "`suit`"),
        (
            "for _, other in ipairs(game.players) do print(other.hpp) end",
            "`hp`",
        ),
        ("local card = me:judge(); print(card.colour)", "`color`"),
        (
            "me.others:filter(function(other) return other.woundd end)",
            "`wounded`",
        ),
        ("me.hand:fliter('slash')", "`filter`"),
        ("me.hand:filter({ suit = 'spdae' })", "`spade`"),
        ("me.others:any({ kingdom = 'wie' })", "`wei`"),
        ("me:history('damage_dealt')[1]:prevnt()", "`prevent`"),
        ("print(choice.targt)", "`target`"),
        ("print(gmae.round)", "`game`"),
        ("print(math.flor(1))", "`floor`"),
        ("print(os.time())", "not available"),
        ("me:draw(s.params.card)", "`cards`"),
        ("me:add_mark('rage', 1, { last = 'turn' })", "`lasts`"),
        ("me:add_mark('rage', 1, { lasts = 'trun' })", "`turn`"),
        ("me:skip_phase('drow')", "`draw`"),
        ("me:ask_use('slsh')", "`slash`"),
        ("me:gain_skill('mashuu')", "`mashu`"),
        (
            "me:choose_cards({ where = function(_, card) return card.rnak end })",
            "`rank`",
        ),
        (
            "me:choose_cards({ where = function() return me:recover(1) end })",
            "move it into `run`",
        ),
        ("me.deal_damage(damage.source, 1)", "colon"),
        ("if me.has_cards then end", "colon"),
        ("print(me:hp())", "is a field"),
        ("me:deal_damage(1)", "must be `Player?`"),
        ("me:draw(1, 2)", "too many"),
        ("me:set_mark('rage')", "`count` is missing"),
        ("damage:prevent()", "`taking_damage`"),
        ("damage.amount = 2", "can't be assigned"),
        ("print(damage.card.suit == 'hart')", "`heart`"),
        ("print('slsh' ~= damage.card.name)", "`slash`"),
        ("count = count + 1", "`add_mark`"),
        ("seen[me] = true", "`add_mark`"),
        ("table.insert(seen, me)", "`add_mark`"),
        ("total = 1", "`local total`"),
        ("print(me:mark('raeg'))", "`rage`"),
        (
            "local function help(player) player:recovr(1) end help(me)",
            "`recover`",
        ),
    ];
    let found = lint(&in_handler(&mistakes.map(|(code, _)| code)));
    for (index, (code, words)) in mistakes.iter().enumerate() {
        let line = FIRST_HANDLER_LINE + index;
        let is_found = found
            .iter()
            .any(|finding| finding.line == line && finding.text.contains(words));
        assert!(is_found, "{code}: {found:#?}");
    }
    assert_eq!(found.len(), mistakes.len(), "{found:#?}");
}

#[test]
fn sound_code_raises_no_alarm() {
    let lines = [
        "local it = me.hand; it = it[1]; print(it.suit)",
        "local mine = {}; mine[me] = 1; table.insert(mine, 2); print(seen[me], count, later)",
        "local total = 0; me.hand:map(function(card) total = total + card.rank end)",
        "do local me = 'text'; print(me:upper(), me.len) end",
        "me.draw(me, 1); pcall(me.draw, me, 1)",
        "local function size(event) if event.kind == 'use' then return #event.targets end end",
        "size(damage)",
        "local function all(x) if type(x) == 'table' then return x[1] end return x.hp end",
        "all(me)",
        "me:add_mark('rage'); print(me:mark('rage'), me:has_skill('other:mod'))",
        "print(me.hand:any({ type = 'equipment' }), me:has_cards('zones'), me.kingdom == 'wei')",
        "me:use_card(me.hand[1] or 'slash', me.others); me:choose_option({ 'any', 'words', 3 })",
    ];
    let after_handler = "
        later = 1
        s:on({ 'card_used', 'taking_damage' }, {
            run = function(_, event) print(event.user) event:add(1) end,
        })";
    assert_eq!(lint(&(in_handler(&lines) + after_handler)), []);
}

#[test]
fn the_bundled_scripts_raise_no_alarm() {
    let check = ModCheck::read(Sources::default(), None, None);
    assert!(check.packs.contains(&name!("standard")));
    let problems = check.problems.iter();
    let reports: Vec<String> = problems
        .map(|problem| problem.render(Lang::En, false))
        .collect();
    assert!(reports.is_empty(), "{}", reports.join("\n"));
}

#[test]
fn a_mistake_that_loading_finds_is_reported_once_and_hides_no_other() {
    let script = "sgs.skill('s'):on('phase_strat', {
            phse = 'draw',
            run = function(me) me:drwa() end,
        })";
    let found = lint(script);
    assert_eq!(lines_of(&found), [1, 2, 3], "{found:#?}");
}

#[test]
fn conditions_modifiers_and_annotated_helpers_are_typed() {
    let script = "local s = sgs.skill('s')
        s:modify('hand_limit', function(me, query) return me:draw(1) end)
        s:active({ targets = { where = function(_, target) return target.hpp end }, run = print })
        ---@param card Card
        function describe(card) return card.nmae end";
    let found = lint(script);
    assert_eq!(lines_of(&found), [2, 3, 5], "{found:#?}");
}

#[test]
fn recovering_up_to_some_hp_must_allow_for_a_dying_players_negative_hp() {
    let script = "sgs.skill('s')
        :on('dying', { run = function(me) me:recover(2 - me.hp) end })
        :on('rescue_asked', { run = function(_, rescue) rescue.player:recover(1 - rescue.player.hp) end })
        :on('dying', { run = function(me) me:recover(2 - me.true_hp) end })
        :on('turn_start', { run = function(me) me:recover(2 - me.hp) end })";
    let found = lint(script);
    assert_eq!(lines_of(&found), [2, 3], "{found:#?}");
}
