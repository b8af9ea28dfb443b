local MOST_CARDS = 2

sgs.skill("poise", { compulsory = true }):on("phase_end", {
  phase = "play",
  run = function(me)
    me:draw(math.min(me:uses_left("slash"), MOST_CARDS))
  end,
})
