local luoyi = sgs.skill("jie_luoyi")

local bared = luoyi:effect("bared"):on("dealing_damage", {
  card = { "slash", "duel" },
  when = function(_, damage)
    return not damage.chain and not damage.transferred
  end,
  run = function(_, damage)
    damage:add(1)
  end,
})

luoyi:on("phase_changing", {
  phase = "draw",
  run = function(me, phase)
    phase:skip()
    me:arm(bared, { lasts = "next_turn" })
    me:take(game:reveal(luoyi.params.cards):filter(function(card)
      return card:is({ type = { "basic", "weapon" } }) or card:is("duel")
    end))
  end,
})
