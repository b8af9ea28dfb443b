sgs.card("snatch", {
  targets = { others = true, range = 1, holding = "zones" },
  effect = function(me, aim)
    me:take(me:choose_from(aim.target, "zones"))
  end,
})
