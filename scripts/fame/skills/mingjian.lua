local mingjian = sgs.skill("mingjian")

local trusted = mingjian:effect("trusted")
trusted:modify("hand_limit", 1)
trusted:modify("use_limit", { card = "slash", value = 1 })

local chosen = mingjian:effect("chosen"):on("turn_start", {
  once = true,
  run = function(me)
    me:arm(trusted, { lasts = "turn" })
  end,
})

mingjian:active({
  limit = "phase",
  when = function(me)
    return me.hand_size > 0
  end,
  targets = { others = true },
  run = function(me, choice)
    me:give(me.hand, choice.target)
    choice.target:arm(chosen)
  end,
})
