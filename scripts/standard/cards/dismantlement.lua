sgs.card("dismantlement", {
  targets = { others = true, holding = "zones" },
  effect = function(me, aim)
    me:discard(me:choose_from(aim.target, "zones", { discardable = true }))
  end,
})
