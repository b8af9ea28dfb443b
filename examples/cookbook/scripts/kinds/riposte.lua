local riposte = sgs.skill("riposte", { switch = true })

riposte:convert({ state = "yang", into = "slash", cards = { color = "red" } })
riposte:convert({ state = "yin", into = "jink", cards = { color = "black" } })
riposte:modify("distance_from_others", { state = "yin", value = 1 })

riposte:on("damage_taken", {
  state = "yin",
  flips = false,
  run = function(me)
    me:flip_skill(riposte)
  end,
})
