sgs.card("savage_assault", {
  targets = { auto = "all", others = true },
  effect = function(me, aim)
    if not aim:demand("slash") then
      me:deal_damage(aim.target, 1)
    end
  end,
})
