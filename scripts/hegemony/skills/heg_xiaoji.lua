local xiaoji = sgs.skill("heg_xiaoji")

xiaoji:on("cards_moved", {
  lost = "equipment",
  run = function(me)
    me:draw(xiaoji.params.cards)
  end,
})
