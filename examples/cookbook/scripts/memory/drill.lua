local FEWEST_CARDS = 3

local drill = sgs.skill("drill")

local drilling = drill:effect("drilling"):on("phase_end", {
  phase = "discard",
  when = function(me)
    local uses = me:history("card_used", { phase = "play" })
    for index = 2, #uses do
      if uses[index].card.rank <= uses[index - 1].card.rank then
        return false
      end
    end
    return #uses >= FEWEST_CARDS
  end,
  run = function(me)
    me:draw(2)
  end,
})

drill:on("phase_start", {
  phase = "play",
  run = function(me)
    me:arm(drilling, { lasts = "turn" })
  end,
})
