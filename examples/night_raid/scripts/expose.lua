local expose = sgs.skill("expose")

local exposed = expose:effect("exposed"):on("taking_damage", {
  once = true,
  run = function(_, damage)
    damage:add(1)
  end,
})

expose:active({
  limit = "phase",
  discard = 1,
  targets = { others = true },
  run = function(_, choice)
    choice.target:arm(exposed, { lasts = "turn" })
  end,
})
