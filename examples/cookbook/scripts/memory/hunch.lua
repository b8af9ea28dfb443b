local hunch = sgs.skill("hunch", { compulsory = true })

hunch:on("phase_start", {
  phase = "finish",
  run = function(me)
    local category = me:choose_option({ "basic", "trick", "equipment" }, { secret = true })
    me:remember("hunch", category, { visible = me, lasts = "next_turn" })
  end,
})

hunch:on("card_used", {
  whose = "other",
  when = function(me, use)
    return use.card.category == me:recall("hunch")
  end,
  run = function(me)
    me:remember("hunch", nil)
    me:draw(2)
  end,
})
