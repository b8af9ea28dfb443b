sgs.card("dismantlement", {
  targets = { others = true, holding = "zones" },
  effect = function(me, aim)
    me:discard(me:pick(aim.target, "zones"))
  end,
})
