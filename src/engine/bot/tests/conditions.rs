//! Skills that help at some tables and not at others. Each is tried at one of either kind.

use super::*;
use crate::engine::state::Event;

const SCRIPT: &str = r#"
sgs.skill("disarm"):on("damage_taken", {
  discard = 1,
  run = function(me, damage) me:take(damage.source and damage.source:equipped("weapon")) end,
})

local rage = sgs.skill("rage")
local raging = rage:effect("raging"):on("dealing_damage", {
  card = "slash",
  run = function(_, damage) damage:add(1) end,
})
rage:on("draw_count", {
  run = function(me, draw) draw:add(-1) me:arm(raging, { lasts = "turn" }) end,
})

local stance = sgs.skill("stance")
local calm = stance:effect("calm"):modify("attack_range", { value = 1 })
local wild = stance:effect("wild"):modify("use_limit", { card = "slash", value = 3 })
stance:on("phase_start", {
  phase = "play",
  ask = false,
  run = function(me)
    me:arm(me:choose_option({ "calm", "wild" }) == "calm" and calm or wild, { lasts = "turn" })
  end,
})

sgs.skill("dawdle"):on("phase_changing", {
  phase = { "draw", "discard" },
  run = function(_, phase) phase:skip() end,
})

sgs.skill("thanks"):on("cards_moved", {
  whose = "any",
  when = function(me, move)
    return me.others:any(function(other) return #move:gained(other, "equipment") > 0 end)
  end,
  run = function(me, move)
    me.others:find(function(other) return #move:gained(other, "equipment") > 0 end):draw(1)
  end,
})

sgs.skill("plant"):on("cards_moving", {
  discarded = true,
  entering = "discard_pile",
  cards = { where = function(me, card, _, move) return move:discarded(me):contains(card) end },
  run = function(_, move, choice) move:redirect(choice.cards, "draw_pile") end,
})

sgs.skill("snare"):active({
  limit = "phase",
  cards = { from = "hand" },
  targets = {
    others = true,
    where = function(me, target, choice) return me:can_use("indulgence", target, { parts = choice.card }) end,
  },
  run = function(me, choice) me:use_card("indulgence", choice.target, { parts = choice.card }) end,
})

sgs.skill("barter"):active({
  limit = "phase",
  cards = { count = 2, from = "hand", pile = "stock" },
  valid = function(_, choice) return #choice.cards:filter({ zone = "hand" }) == 1 end,
  run = function(me, choice)
    game:move_together({
      { cards = choice.cards:filter({ zone = "hand" }), to = { player = me, pile = "stock" } },
      { cards = choice.cards:filter({ zone = "pile" }), to = me },
    })
  end,
})

sgs.skill("wager"):active({
  limit = "phase",
  targets = { where = function(me, target) return me:can_pindian(target) end },
  run = function(me, choice)
    local pindian = me:pindian(choice.target)
    if pindian and pindian.winner ~= me then choice.target:draw(5) end
  end,
})
"#;

static WITH_SKILLS: LazyLock<Program> = LazyLock::new(|| program_of_mod("", SCRIPT));

/// Seats 0 and 2 are friends, and so are 1 and 3.
fn table_with(seat: u8, skill: &str) -> TestTable {
    let mut table = TestTable::of(&WITH_SKILLS, "team", &["warm", "cool", "warm", "cool"]);
    let skill = Name::qualified(name!("new"), skill);
    table.state.grant(Seat(seat), skill);
    table
}

fn uses(state: &State, skill: &str) -> usize {
    let skill = Name::qualified(name!("new"), skill);
    let is_use = |event: &&Event| event.kind == EventKind::Skill && event.skill == Some(skill);
    state.history.iter().filter(is_use).count()
}

#[test]
fn a_gain_may_depend_on_what_the_other_player_has() {
    on_big_stack(|| {
        let table = || {
            table_with(1, "disarm")
                .with_hand(1, &["duel"])
                .with_hp(1, 2)
        };
        let armed = table().with_hand(0, &["slash", "crossbow"]).play_turn();
        assert_eq!(hand(&armed, 1), ["crossbow"]);
        let unarmed = table().with_hand(0, &["slash"]).play_turn();
        assert_eq!(unarmed.player(Seat(1)).hp, 1);
        assert_eq!(hand(&unarmed, 1), ["duel"]);
    });
}

#[test]
fn a_card_is_given_up_for_a_gain_later_in_the_turn() {
    on_big_stack(|| {
        let table = || table_with(0, "rage").starting_at(0, Phase::Draw);
        let ready = table().with_hand(0, &["slash", "slash", "jink", "jink"]);
        assert!(uses(&ready.play_turn(), "rage") > 0);
        assert_eq!(uses(&table().play_turn(), "rage"), 0);
    });
}

#[test]
fn options_that_each_arm_an_effect_are_told_apart() {
    on_big_stack(|| {
        let state = table_with(0, "stance")
            .with_hand(0, &["slash"; 3])
            .play_turn();
        assert_eq!(targets_of(&state, "slash").len(), 3);
    });
}

#[test]
fn a_trigger_is_learned_for_each_of_its_phases() {
    on_big_stack(|| {
        let table = table_with(0, "dawdle").with_hand(0, &["jink"; 6]);
        let table = table.with_cards(Place::DrawPile, &["jink"; 2], 7);
        let table = table.starting_at(0, Phase::Start);
        assert_eq!(hand(&table.play_turn(), 0).len(), 8);
    });
}

#[test]
fn the_other_player_of_a_move_is_helped_only_if_a_friend() {
    on_big_stack(|| {
        for (owner, is_friend) in [(2, true), (1, false)] {
            let state = table_with(owner, "thanks")
                .with_hand(0, &["axe"])
                .play_turn();
            assert_eq!(uses(&state, "thanks") > 0, is_friend);
        }
    });
}

#[test]
fn an_enemy_is_left_a_bad_card_to_draw_and_not_a_good_one() {
    on_big_stack(|| {
        for (card, expected_uses) in [("lightning", 1), ("peach", 0)] {
            let table = table_with(0, "plant").with_hand(0, &["peach", card]);
            let state = table
                .with_hp(0, 1)
                .starting_at(0, Phase::Discard)
                .play_turn();
            assert_eq!(uses(&state, "plant"), expected_uses, "{card}");
        }
    });
}

#[test]
fn a_card_that_becomes_a_delayed_trick_goes_to_an_enemy() {
    on_big_stack(|| {
        let state = table_with(0, "snare")
            .with_hand(0, &["jink", "jink"])
            .play_turn();
        assert!(matches!(targets_of(&state, "indulgence")[..], [1 | 3]));
    });
}

#[test]
fn cards_are_exchanged_only_for_better_ones() {
    on_big_stack(|| {
        let pile = Place::Pile(Seat(0), name!("new:stock"));
        for (held, piled) in [("jink", "peach"), ("peach", "jink")] {
            let table = table_with(0, "barter").with_hand(0, &[held]);
            let state = table.with_cards(pile, &[piled], 7).play_turn();
            assert_eq!(hand(&state, 0), ["peach"]);
        }
    });
}

#[test]
fn a_pindian_is_lost_on_purpose_if_that_helps_a_friend() {
    on_big_stack(|| {
        let own_hand = Place::Hand(Seat(0));
        let state = table_with(0, "wager")
            .with_cards(own_hand, &["jink"], 13)
            .with_cards(own_hand, &["jink"], 2)
            .with_hand(2, &["jink"])
            .play_turn();
        assert_eq!(hand(&state, 2).len(), 5);
    });
}
