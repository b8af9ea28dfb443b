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
