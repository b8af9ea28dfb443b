local MOST_CARDS = 3

sgs.skill("revise"):active({
  limit = "phase",
  run = function(me)
    local cards = me:recall("revised") or 1
    me:draw(cards)
    -- A visible note shows the present number at the table.
    me:remember("revised", math.min(cards + 1, MOST_CARDS), { lasts = "skill", visible = true })
  end,
})
