local rations = sgs.skill("rations")

rations:on("round_start", {
  ask = false,
  run = function(me)
    me:add_mark("supply", 2, { lasts = "round" })
  end,
})

rations:active({
  cost = { mark = "supply" },
  run = function(me)
    me:draw(1)
  end,
})

rations:on("round_end", {
  ask = false,
  when = function(me)
    return me:mark("supply") > 0
  end,
  run = function(me)
    me:add_shield(1)
  end,
})
