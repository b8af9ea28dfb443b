local qianxi = sgs.skill("qianxi")

local ambushed = qianxi:effect("ambushed")
local barred_cards = {
  card = { zone = "hand" },
  when = function(_, query)
    return query.card.color == ambushed.data
  end,
}
ambushed:modify("cannot_use", barred_cards)
ambushed:modify("cannot_respond", barred_cards)

qianxi:on("phase_start", {
  phase = "start",
  run = function(me)
    local color = me:judge().color
    local target = me:choose_player(me.others:filter(function(other)
      return me:distance_to(other) == 1
    end))
    if target and color then
      target:arm(ambushed, { lasts = "turn", data = color })
    end
  end,
})
