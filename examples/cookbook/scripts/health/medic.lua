local medic = sgs.skill("medic")

medic:on("dying", {
  whose = "other",
  ask = false,
  when = function(me, dying)
    return dying.killer ~= me
  end,
  run = function(me)
    me:draw(1)
  end,
})

medic:on("rescue_asked", {
  discard = 2,
  when = function(_, rescue)
    return rescue.player ~= rescue.rescuer
  end,
  run = function()
    game.dying:recover(1)
  end,
})
