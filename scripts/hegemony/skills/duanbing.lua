sgs.skill("duanbing"):modify("extra_targets_among", {
  card = "slash",
  value = 1,
  when = function(me, query)
    return me:distance_to(query.other) == 1
  end,
})
