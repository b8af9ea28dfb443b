local swing = sgs.skill("kinds_swing", { switch = true }):on("damage_taken", {
  each = "point",
  yang = function(me)
    me:add_mark(me:skill_state("kinds_swing") == "yin" and "swung" or "unflipped")
  end,
  yin = function(me)
    me:add_mark("swung_back")
  end,
})
swing:active({ flips = true, run = function() end })

local halves = sgs.skill("kinds_halves", { switch = true })
halves:active({ state = "yang", limit = "phase", discard = 1, run = function() end })
halves:active({ state = "yin", limit = "phase", targets = 1, run = function() end })

sgs.skill("kinds_copy", { switch = true }):borrow(swing)

local errand = sgs.skill("kinds_errand", { mission = true })
errand:on("hp_lost", { success = true })
errand:on("hp_lost", { failure = true })
errand:on("damage_taken", { failure = true, continues = true })
errand:modify("hand_limit", { state = { "open", "failed" }, value = 1 })

sgs.skill("kinds_battery", { charge = { start = 2, max = 4 } }):convert({ into = "duel", cost = { charge = 2 } })
sgs.skill("kinds_cell", { charge = { start = 1, max = 1 } }):modify("hand_limit", 1)

sgs.skill("kinds_veil", { concealed = true, compulsory = true }):on("general_entered", {
  run = function(me)
    me:set_mark(me.in_turn and "in_own_turn" or "in_other_turn", me.hp)
  end,
})

local watcher = sgs.skill("kinds_watcher", { compulsory = true })
watcher:on("skill_state_changed", {
  whose = "any",
  name = "succeeded",
  run = function(me, change)
    me:add_mark("seen", change.player:skill_state(change.skill) == "succeeded" and 1 or 0)
  end,
})
watcher:on("charge_changed", {
  each = "point",
  run = function(me)
    me:add_mark("sparks")
  end,
})

-- Each of these is invoked by its name, on one player.
local deeds = {
  flip = function(target)
    target:flip_skill(swing)
  end,
  reopen = function(target)
    target:set_skill_state(errand, "open")
  end,
  regain = function(target)
    target:lose_skill(swing)
    target:gain_skill(swing)
  end,
  lend = function(target)
    target:gain_skill("kinds_battery", { lasts = "phase" })
  end,
  fill = function(target)
    target:set_mark("filled", target:add_charge(9))
  end,
  shrink = function(target)
    target:add_max_charge(target.charge - target.max_charge - 1)
  end,
  drain = function(target)
    target:lose_hp(3)
  end,
  wither = function(target)
    target:add_max_hp(-1)
  end,
  lower = function(target)
    target:set_hp(0)
  end,
  expose = function(target)
    target:set_mark("was_concealed", target.concealed and target.general == nil and 1 or 0)
    target:enter()
  end,
  hide = function(target)
    target:conceal()
  end,
  replace = function(target)
    target:become({ general = "zhang_fei" })
  end,
  count = function(target)
    target:set_mark("unused", #game.unused_generals)
  end,
}
for name, deed in pairs(deeds) do
  sgs.skill("kinds_" .. name):active({
    targets = 1,
    run = function(_, choice)
      deed(choice.target)
    end,
  })
end

sgs.skill("kinds_mute"):modify("skill_disabled", {
  whose = "other",
  value = function(_, query)
    local tags = game:tags(query.skill)
    return tags.switch or tags.mission or tags.charge or tags.concealed
  end,
})
