local hoard = sgs.skill("hoard", { compulsory = true })

hoard:on("initial_cards", {
  run = function(_, deal)
    deal:set(6)
  end,
})

hoard:on("drawing", {
  whose = "other",
  when = function(me, draw)
    local use = game:enclosing("use")
    return use and use.card:is("ex_nihilo") and not draw.skill and draw.player.hand_size > me.hand_size
  end,
  run = function(_, draw)
    draw:prevent()
  end,
})
