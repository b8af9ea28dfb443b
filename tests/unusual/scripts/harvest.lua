-- Each red card that you use sows a seed. In your finish phase, spend any of them one by one to draw.
local harvest = sgs.skill("harvest")

harvest:on("card_used", {
  card = { color = "red" },
  ask = false,
  run = function(me)
    me:add_mark("seed")
  end,
})

harvest:on("phase_start", {
  phase = "finish",
  each = function(me)
    return me:mark("seed")
  end,
  cost = { mark = "seed" },
  run = function(me)
    me:draw(1)
  end,
})
