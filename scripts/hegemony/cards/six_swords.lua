sgs.skill("six_swords", { compulsory = true }):modify("attack_range", {
  whose = "other",
  value = 1,
  when = function(me, query)
    return me:is_ally(query.player)
  end,
})
