local lottery = sgs.skill("lottery")

lottery:on("phase_start", {
  phase = "finish",
  run = function(me)
    me:add_to_pile("lot", game:peek(1), { hidden = true })
  end,
})

lottery:convert({ into = "slash", cards = { pile = "lot" } })
