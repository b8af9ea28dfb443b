local keepsake = sgs.skill("keepsake", { compulsory = true })

keepsake:on("cards_moved", {
  gained = "hand",
  phase = "play",
  my_turn = true,
  silent = true,
  run = function(me, move)
    for _, card in ipairs(move:gained(me, "hand")) do
      card:set_mark("keepsake", 1, { lasts = "turn" })
    end
  end,
})

keepsake:modify("outside_hand_limit", {
  when = function(_, query)
    return query.card:mark("keepsake") > 0
  end,
})
