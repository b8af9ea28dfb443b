local quanji = sgs.skill("quanji")

quanji:on("damage_taken", {
  each = "point",
  run = function(me)
    me:draw(1)
    me:add_to_pile("power", me:choose_cards({ from = "hand", prompt = "store_power" }))
  end,
})

quanji:modify("hand_limit", function(me)
  return #me:pile("power")
end)
