-- Skills of every kind, written with no thought of being hidden.

sgs.skill("notching"):on("damage_taken", {
  silent = true,
  run = function(me, damage)
    me:add_mark("notch", damage.amount)
    me:remember("last_wound", damage.amount, { visible = true })
  end,
})

sgs.skill("reckoning"):active({
  cost = { mark = "notch" },
  when = function(me)
    return me:has_skill("notching") and me.gender == "female"
  end,
  run = function(me)
    me:draw(1)
  end,
})

local blurting = sgs.skill("blurting")
blurting:on("damage_taken", {
  silent = true,
  run = function(me)
    me:remember("hurt", true)
    me:draw(1)
    me:remember("has_drawn", true)
  end,
})
blurting:on("damage_dealt", {
  ask = false,
  run = function(me)
    me:draw(1)
  end,
})

--- Stands for a mode's bonus.
sgs.skill("greeting", { compulsory = true }):on("general_revealed", {
  run = function(me)
    me:draw(2)
  end,
})

sgs.skill("patronage"):active({
  whose = "any",
  limit = "phase",
  run = function(_, choice)
    choice.player:draw(1)
  end,
})

sgs.skill("decree"):on("damage_taken", {
  ask = function(_, damage)
    return damage.source
  end,
  run = function(me)
    me:draw(1)
  end,
})

sgs.skill("hoarding", { compulsory = true }):modify("hand_limit", 2)
sgs.skill("elusive", { compulsory = true }):modify("cannot_be_targeted", { card = "duel" })
sgs.skill("censoring", { compulsory = true }):modify("cannot_use", { whose = "other", card = "jink", my_turn = true })
sgs.skill("piercing", { compulsory = true }):modify("ignore_armor")
sgs.skill("towering", { compulsory = true }):modify("card_rank", 13)
sgs.skill("far_sight", { compulsory = true }):modify("attack_range", 1)
sgs.skill("muting", { compulsory = true }):modify("cannot_reveal", { whose = "other" })
sgs.skill("seeing", { compulsory = true }):modify("hand_visible", { whose = "other" })

local sloth = sgs.skill("sloth", { compulsory = true })
sloth:modify("cannot_use", { card = "slash" })
sloth:modify("distance_from_others", {
  value = 1,
  reveal_at = { timing = "turn_end" },
})

sgs.skill("dynamo", { charge = { start = 1, max = 2 } }):active({
  cost = { charge = 1 },
  run = function(me)
    me:draw(1)
  end,
})

sgs.skill("weathercock", { switch = true }):active({
  limit = "phase",
  yang = function(me)
    me:draw(2)
  end,
  yin = function(me)
    me:draw(1)
  end,
})

sgs.skill("last_words", { compulsory = true }):on("death", {
  run = function(_, death)
    if death.killer then
      death.killer:lose_hp(1)
    end
  end,
})

local splurging = sgs.skill("splurging")
splurging:active({
  prompt = "whole_hand",
  run = function(me)
    me:discard(me.hand)
    me:draw(me.hand_size)
  end,
})
splurging:active({
  prompt = "by_count",
  pay = function(me)
    me:lose_hp(me.hand_size)
  end,
  run = function(me)
    me:draw(me.hand_size)
  end,
})
