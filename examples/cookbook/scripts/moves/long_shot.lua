sgs.skill("long_shot"):on("pindian_start", {
  run = function(me, pindian)
    pindian:supply(me, game:peek(1)[1])
  end,
})
