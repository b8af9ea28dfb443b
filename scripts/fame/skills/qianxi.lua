local qianxi = sgs.skill("qianxi")

local ambushed = qianxi:effect("ambushed")

---@param query Query
---@return boolean
local function is_barred(_, query)
  return query.card.color == ambushed.data and query.card.parts:any({ zone = "hand" })
end

ambushed:modify("cannot_use", is_barred)
ambushed:modify("cannot_respond", is_barred)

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
