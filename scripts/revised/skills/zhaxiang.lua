local zhaxiang = sgs.skill("zhaxiang", { compulsory = true })

local red_slash = { name = "slash", color = "red" }

local onslaught = zhaxiang:effect("onslaught")
onslaught:modify("use_limit", { card = "slash", value = 1 })
onslaught:modify("card_range", { card = red_slash, value = math.huge })
onslaught:on("card_effecting", {
  whose = "any",
  card = red_slash,
  when = function(me, aim)
    return aim.user == me
  end,
  run = function(_, aim)
    aim:forbid_offset()
  end,
})

zhaxiang:on("hp_lost", {
  each = "point",
  run = function(me)
    me:draw(zhaxiang.params.cards)
    if me.in_turn and game.phase == "play" then
      me:arm(onslaught, { lasts = "turn" })
    end
  end,
})
