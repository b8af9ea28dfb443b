sgs.card("archery_attack", {
  targets = { auto = "all", others = true },
  effect = function(me, aim)
    if not aim:demand("jink") then
      me:deal_damage(aim.target, 1)
    end
  end,
})
