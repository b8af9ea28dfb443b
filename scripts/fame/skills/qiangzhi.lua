local qiangzhi = sgs.skill("qiangzhi")

local memorised = qiangzhi:effect("memorised")
memorised:on("card_used", {
  ask = true,
  prompt = "draw",
  when = function(_, use)
    return use.card.category == memorised.data
  end,
  run = function(me)
    me:draw(1)
  end,
})

qiangzhi:on("phase_start", {
  phase = "play",
  targets = { others = true, holding = "hand" },
  run = function(me, _, choice)
    local card = me:choose_from(choice.target, "hand")
    choice.target:show(card)
    me:arm(memorised, { lasts = "phase", data = card and card.category })
  end,
})
