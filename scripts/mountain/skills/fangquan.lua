local fangquan = sgs.skill("fangquan")

local delegation = fangquan:effect("delegation"):on("turn_end", {
  ask = true,
  once = true,
  prompt = "give_turn",
  discard = { from = "hand" },
  targets = { others = true },
  run = function(_, _, choice)
    choice.target:add_turn()
  end,
})

fangquan:on("phase_changing", {
  phase = "play",
  prompt = "skip_phase",
  run = function(me, phase)
    phase:skip()
    me:arm(delegation, { lasts = "turn" })
  end,
})
