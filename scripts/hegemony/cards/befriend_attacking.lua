sgs.card("befriend_attacking", {
  targets = { enemies = true },
  effect = function(me, aim)
    aim.target:draw(1)
    me:draw(3)
  end,
})
