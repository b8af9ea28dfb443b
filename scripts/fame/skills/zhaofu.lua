sgs.skill("zhaofu", { lord = true, compulsory = true }):modify("within_attack_range", {
  whose = "other",
  when = function(me, query)
    return query.player.kingdom == "wu" and me:distance_to(query.other) == 1
  end,
})
