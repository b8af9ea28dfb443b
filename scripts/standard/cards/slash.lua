sgs.card("slash", {
  limit = "phase",
  targets = { range = "attack" },
  effect = function(me, aim)
    me:deal_damage(aim.target, 1)
  end,
})
