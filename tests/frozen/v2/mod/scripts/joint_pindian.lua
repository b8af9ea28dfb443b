sgs.skill("brawl"):active({
  run = function(me)
    local pindian = assert(me:pindian(me.others, { joint = true }))
    for _, loser in ipairs(pindian.losers) do
      loser:lose_hp(1)
    end
  end,
})

sgs.skill("take_on"):active({
  run = function(me)
    local pindian = assert(me:pindian(me.others))
    for _, opponent in ipairs(pindian.opponents) do
      if pindian:winner_against(opponent) == me then
        me:take(pindian:card_of(opponent))
      end
    end
  end,
})

sgs.skill("loaded", { compulsory = true }):on("pindian_shown", {
  run = function(me, pindian)
    pindian:add_rank(me, 5)
  end,
})

sgs.skill("gloat", { compulsory = true }):on("pindian_done", {
  when = function(me, pindian)
    return pindian.winner == me
  end,
  run = function(me)
    me:add_shield(1)
  end,
})
