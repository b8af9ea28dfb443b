local fuhun = sgs.skill("fuhun")

fuhun:convert({ into = "slash", cards = { count = 2, from = "hand" } })

fuhun:on("damage_dealt", {
  card = { via = "fuhun" },
  phase = "play",
  my_turn = true,
  ask = false,
  run = function(me)
    me:gain_skill({ "wusheng", "paoxiao" }, { lasts = "turn" })
  end,
})
