local function tried()
  return sgs.list(game:recall("tried"))
end

sgs.skill("novelty", { compulsory = true }):on("card_used", {
  when = function(_, use)
    return not tried():contains(use.card.family)
  end,
  run = function(me, use)
    game:remember("tried", tried():with(use.card.family))
    me:draw(1)
  end,
})
