local gambler = sgs.skill("gambler", { compulsory = true })

gambler:on("pindian_start", {
  run = function(me)
    me:draw(1)
  end,
})

gambler:on("pindian_shown", {
  run = function(me, pindian)
    pindian:add_rank(me, 3)
  end,
})

gambler:on("pindian_done", {
  when = function(me, pindian)
    return pindian.challenger == me and pindian.winner == me
  end,
  run = function(me, pindian)
    me:take(pindian.cards:filter({ zone = "processing" }))
  end,
})
