local tally = sgs.skill("tally", { compulsory = true })

tally:on("skill_lost", {
  skill = "mashu",
  run = function(me)
    me:add_mark("losses")
  end,
})

tally:active({
  run = function(me)
    me:gain_skill({ "mashu", "paoxiao" }, { lasts = "turn" })
    me:gain_skill("mashu")
    me:lose_skill({ "mashu", "paoxiao" })
  end,
})

sgs.skill("reborn"):active({
  run = function(me)
    me:become({ general = "dong_zhuo", kingdom = "wei", gender = "female" })
  end,
})

sgs.skill("census", { compulsory = true }):on({ "skill_lost", "skill_gained", "attribute_changed" }, {
  whose = "other",
  when = function(_, change)
    local player = change.player
    return player.kingdom ~= "wei" or player.gender ~= "female" or not player:has_skill("benghuai")
  end,
  run = function(me)
    me:add_mark("halfway")
  end,
})
