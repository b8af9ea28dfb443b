local stockpile = sgs.skill("stockpile")

stockpile:on("damage_taken", {
  ask = false,
  run = function(me, damage)
    me:add_mark("supplies", damage.amount)
  end,
})

stockpile:active({
  cost = { mark = "supplies" },
  run = function(me)
    me:draw(stockpile.params.cards)
  end,
})
