local backwards = sgs.mode("backwards", {
  next_player = function(last)
    local player = last and last.previous or game.all_players[1]
    return player:mark("had_turn") == 0 and player or nil
  end,
  winners = function()
    return game.players
  end,
  score = function(player, has_won)
    return has_won and player.hp or -1
  end,
})

backwards:on("generals_revealed", {
  run = function()
    local last = game.all_players[3]
    last:go_first()
    last:gain_skill("mashu", { lasts = "role" })
  end,
})

backwards:on("turn_due", {
  run = function(player)
    player:add_mark("had_turn", 1, { lasts = "round" })
  end,
})

backwards:on("card_declared", {
  card = "archery_attack",
  run = function(user, use)
    use:set_direction(user:choose_option({ "clockwise", "counter_clockwise" }, { default = "clockwise" }))
  end,
})

backwards:modify("hand_shared")

local tag_team = sgs.mode("tag_team", { winners = function() end })

tag_team:on("death_settled", {
  run = function(dead)
    dead:substitute("zhang_fei")
  end,
})

tag_team:on("substituted", {
  run = function(player)
    player:add_mark("earlier_wounds", #player:history("hp_changed", { within = "game" }) + 1)
  end,
})

-- Its rounds have no turns.
sgs.mode("stuttering", {
  next_player = function() end,
  winners = function() end,
})

sgs.skill("abdicate"):active({
  run = function(me)
    me:become({ role = "chief" })
  end,
})

sgs.skill("renounce"):active({
  run = function(me)
    me:lose_skill({ "mashu", "paoxiao" })
  end,
})

sgs.skill("grudge_match"):active({
  targets = { others = true },
  target_limit = "game",
  run = function(me, choice)
    me:add_mark("feud", 1, { about = choice.target })
    choice.target:add_turn()
    choice.target:set_slots("weapon", 0)
    choice.target:lose_hp(1)
  end,
})
