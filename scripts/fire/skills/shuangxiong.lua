local shuangxiong = sgs.skill("shuangxiong")

local duelling = shuangxiong:effect("duelling")
duelling:convert({
  into = "duel",
  cards = {
    from = "hand",
    where = function(_, card)
      return card.color and card.color ~= duelling.data
    end,
  },
})

shuangxiong:on("phase_start", {
  phase = "draw",
  instead = true,
  run = function(me)
    local card = me:judge({ keep = true })
    me:take(card)
    if card.color then
      me:arm(duelling, { data = card.color, lasts = "turn" })
    end
  end,
})
